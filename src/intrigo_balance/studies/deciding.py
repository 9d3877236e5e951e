"""How games are decided: chances of winning by round, what a ducat adds to them, and the part that the deals play."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from intrigo_balance.analysis.intervals import UNKNOWN, Interval, Jackknife, exact_share
from intrigo_balance.bots.written import write_rules
from intrigo_balance.native.record import Floats, array_from_bytes
from intrigo_balance.native.streams import derive
from intrigo_balance.simulation.forecast import EXPERT, OTHER_DEALS, ForecastGames, Forecasts
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.scheduler import Scheduler

_FORECASTS = 2_000  # sets these deals apart from the run's
_SHARE_OF_GAMES = 10  # one game for so many of the run's first wave
_LEAST_REACHED = 0.1  # a round that fewer games get to is left out
_NO_LUCK = 1e-18  # a variance of mere rounding


@dataclass(frozen=True)
class Outlook:
    """Rounds and seats count from 1. Each figure for a round is over the games that got that far."""

    groups: Any  # an array of `Forecasts`
    players: int

    @property
    def games(self) -> int:
        return int(self.groups.games.sum())

    @property
    def fair_share(self) -> float:
        return float(self.groups.wins.sum() / max(1, self.groups.finished.sum()) / self.players)

    @property
    def rounds(self) -> range:
        return range(1, 1 + int((self.groups.round_games.sum(axis=0) >= _LEAST_REACHED * self.games).sum()))

    def reached(self, number: int) -> int:
        return int(self.groups.round_games[:, number - 1].sum())

    def favourite(self, number: int) -> Interval:
        return self._mean(self.groups.favourite_chance, number).within(0, 1)

    def favourite_wins(self, number: int) -> Interval:
        """What came of it, as a check on `favourite`."""
        exact = exact_share(int(self.groups.favourite_wins[:, number - 1].sum()), self.reached(number))
        return self._mean(self.groups.favourite_wins, number).widened_to(*exact).within(0, 1)

    def winner(self, number: int) -> Interval:
        return self._mean(self.groups.winner_chance, number, "round_finished").within(0, 1)

    def seat(self, seat: int, number: int) -> Interval:
        return self._mean(self.groups.seat_chance[:, :, seat - 1], number).within(0, 1)

    def ducat(self, number: int) -> Interval:
        """What one more ducat adds to a player's chance."""
        return self._mean(self.groups.ducat_gain, number).within(-1, 1)

    def _mean(self, sums: Any, number: int, per: str = "round_games") -> Interval:
        counts = self.groups[per][:, number - 1]
        return Jackknife.of(np.divide, self.groups.games, sums[:, number - 1], counts).interval()

    @property
    def luck_share(self) -> Interval:
        """R² of a seat's win on its luck: a lower bound on the share of the outcome's variance that the deals make.

        The mean of K other deals adds 1/K to the variance of luck and nothing to the covariance, so that is taken out.
        The interval is found for the correlation, whose errors are nearer to normal, and then squared. Its sign does
        not matter: where the expert takes good deals for bad ones, the deal foretells the winner all the same.
        """
        groups = self.groups
        if not groups.finished.any():
            return UNKNOWN

        def correlation(games: Floats, wins: Floats, luck: Floats, squares: Floats, winners: Floats) -> Floats:
            seats = games * self.players
            share, mean = wins / seats, luck / seats
            variance = (squares / seats - mean**2) / (1 + 1 / OTHER_DEALS)
            found = (winners / seats - share * mean) / np.sqrt(variance * share * (1 - share))
            return np.where(variance > _NO_LUCK, found, 0.0)

        sums = (groups.games, groups.wins, groups.luck, groups.luck_squared, groups.winner_luck)
        found = Jackknife.of(correlation, groups.games, *sums).interval()
        found = found.scaled(-1) if found.estimate < 0 else found
        return Interval(*(float(np.clip(end, 0, 1)) ** 2 for end in (found.estimate, found.low, found.high)))


def has_outlook(matchup: Matchup) -> bool:
    return any(bot.kind == EXPERT.kind for bot in matchup.bots)


def look_ahead(scheduler: Scheduler, matchup: Matchup) -> Outlook | None:
    """From further games, with an expert in every seat. None where the matchup has none, or they fail their check."""
    if not has_outlook(matchup) or (prepared := scheduler.prepared(matchup)).upset_for([EXPERT]):
        return None
    groups, rules = min(matchup.group_count, matchup.effort.groups), write_rules(matchup.variant)
    games = math.ceil(min(matchup.games, matchup.effort.games) / _SHARE_OF_GAMES / groups)
    learned, seed = prepared.learned, derive(matchup.seed, _FORECASTS)
    works = [ForecastGames(rules, learned, int(derive(seed, group)), games) for group in range(groups)]
    results = scheduler.results(matchup, works, f"Weighing the chances under {matchup.variant.label}")
    return Outlook(array_from_bytes(Forecasts, b"".join(results)), matchup.variant.players)
