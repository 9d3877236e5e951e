"""From the sums of training games to `Values`. Always done by the process that asked for the games."""

import numpy as np
from scipy.linalg import cholesky, solve, solve_triangular
from scipy.optimize import lsq_linear

from intrigo_balance.bots.greedy import values as v
from intrigo_balance.bots.greedy.constants import PATIENCE
from intrigo_balance.bots.greedy.guess import guess
from intrigo_balance.bots.greedy.sums import COUNT, TOTAL, UNIT, TrainingSums
from intrigo_balance.bots.trial.takes import fit_takes
from intrigo_balance.native.record import Floats, copy_of
from intrigo_balance.rules.state import Rules

_GRID = 4096  # learned values are whole multiples of 1 / _GRID, so no last-digit rounding reaches a game
_TRUST_IN_GUESS = 4.0  # in observations
_LARGEST_STEP = 1.0
_BACKUPS = 12
_KEPT = ("curvature", "carry", "best_scores", "patience", "hand_products", "hand_results")


class Learner:
    """One group's values, and the evidence behind them."""

    def __init__(self, rules: Rules) -> None:
        self._guess = guess(rules)
        self.values = guess(rules)
        self._sums = dict.fromkeys(_KEPT, np.zeros(1))
        self._take_counts = np.zeros(1)
        self._pull = np.zeros(v.FEATURES)

    def learn(self, sums: TrainingSums, memory: float) -> None:
        """Adds a pass of games played with `self.values`. Earlier passes keep the share `memory` of their weight."""
        for name in self._sums:
            self._sums[name] = memory * self._sums[name] + getattr(sums, name)
        self._pull = memory * self._pull + (sums.carry @ self.values.standing + sums.slope) / UNIT
        self._take_counts = memory * self._take_counts + sums.takes.counts
        values = copy_of(self._guess)
        values.standing = _on_grid(self._standing())
        values.takes = _on_grid(fit_takes(self._take_counts, self._guess.takes, _TRUST_IN_GUESS))
        values.later = _on_grid(self._later())
        values.patience = _on_grid(self._patience())
        values.picks = _on_grid(self._picks())
        self.values = values

    def _standing(self) -> Floats:
        """Least-squares temporal differences, in which no seal or ducat may do harm.

        Each round of the loop fits the earlier standings to the later ones, which move with the weights.
        """
        curvature = self._sums["curvature"] / UNIT
        curvature = (curvature + curvature.T) / 2 + _TRUST_IN_GUESS * np.eye(v.FEATURES)
        pull = self._pull + _TRUST_IN_GUESS * self._guess.standing
        lowest = self.values.standing - _LARGEST_STEP
        helpful = [feature for feature in range(v.FEATURES) if feature not in v.MAY_BE_NEGATIVE]
        lowest[helpful] = np.maximum(lowest[helpful], 0)
        root = cholesky(curvature)
        lean = (self._sums["curvature"] - self._sums["carry"]) / UNIT
        standing = self.values.standing
        for _ in range(_BACKUPS):
            target = solve_triangular(root, pull + lean @ standing, trans="T")
            standing = lsq_linear(root, target, (lowest, self.values.standing + _LARGEST_STEP), method="bvls").x
        return standing

    def _later(self) -> Floats:
        """With t turns left, the mean of a card's best score over the turns after this one."""
        scores = self._sums["best_scores"]
        by_turn = scores[..., TOTAL] / UNIT / (scores[..., COUNT] + _TRUST_IN_GUESS)
        later = np.zeros_like(by_turn)
        later[2:] = np.cumsum(by_turn[1:-1], axis=0) / np.arange(1, v.TURNS - 1)[:, None]
        return later

    def _patience(self) -> Floats:
        sums = self._sums["patience"]
        return PATIENCE * sums[:, TOTAL] / UNIT / (sums[:, COUNT] + _TRUST_IN_GUESS)

    def _picks(self) -> Floats:
        """Ridge regression towards the guess."""
        products = self._sums["hand_products"] + _TRUST_IN_GUESS * np.eye(v.ROLES)
        return solve(products, self._sums["hand_results"] / UNIT + _TRUST_IN_GUESS * self._guess.picks)


def _on_grid(numbers: Floats) -> Floats:
    return np.round(numbers * _GRID) / _GRID + 0.0  # the addition turns -0 into 0
