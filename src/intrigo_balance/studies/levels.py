"""Which bot a person plays most like, by what their moves lose beside that bot's in the same positions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from intrigo_balance.studies.judging import Judgement

LEVELS = ("casual", "expert", "random", "greedy")  # in the order of review.csv
FEWEST_MOVES = 10
_DRAWS, _MOST_MOVES = 1_000, 2_000


@dataclass(frozen=True)
class Likeness:
    level: str
    sureness: float


def likeness(moves: Sequence[Judgement]) -> Likeness | None:
    """The level whose mean loss is nearest. The sureness is how often it stays so when the moves are weighted afresh
    (Rubin's Bayesian bootstrap). None with too few moves that had a choice.
    """
    rows = [[each.loss - each.bot_losses[level] for level in LEVELS] for each in moves if each.choices > 1]
    gaps = np.array([row for row in rows if np.isfinite(row).all()][-_MOST_MOVES:])
    if len(gaps) < FEWEST_MOVES:
        return None
    weights = np.random.default_rng(0).dirichlet(np.ones(len(gaps)), _DRAWS)
    times_nearest = np.bincount(np.abs(weights @ gaps).argmin(axis=1), minlength=len(LEVELS))
    # Laplace's rule of succession, as a few moves may just have missed a player's rare blunders.
    shares = (len(gaps) * times_nearest / _DRAWS + 1) / (len(gaps) + len(LEVELS))
    return Likeness(LEVELS[int(shares.argmax())], float(shares.max()))
