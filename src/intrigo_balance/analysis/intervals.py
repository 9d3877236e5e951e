"""Intervals across groups. Each group has its own training and its own deals, so they cover both kinds of noise."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from intrigo_balance.native.record import Floats, Ints

ALPHA = 0.05


@dataclass(frozen=True)
class Interval:
    """NaN where the games say nothing, such as the price paid for a card that nobody hired."""

    estimate: float
    low: float
    high: float

    def widened_to(self, low: float, high: float) -> "Interval":
        return Interval(self.estimate, min(self.low, low), max(self.high, high))

    def within(self, low: float, high: float) -> "Interval":
        return self if math.isnan(self.estimate) else Interval(self.estimate, max(self.low, low), min(self.high, high))

    def scaled(self, factor: float) -> "Interval":
        return Interval(self.estimate * factor, *sorted((self.low * factor, self.high * factor)))


UNKNOWN = Interval(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Figure:
    """A statistic of all groups, and the same with each group left out in turn (the jackknife).

    Figures of samples with the same groups can be combined, which keeps the pairing of their deals.
    """

    value: float
    without: Floats
    games: Ints  # by group

    @classmethod
    def of(cls, statistic: Callable[..., Floats], games: Ints, *counters: Ints) -> "Figure":
        """`statistic` takes the counters' sums."""
        sums = [np.append(counter.sum() - counter, counter.sum()).astype(float) for counter in counters]
        with np.errstate(divide="ignore", invalid="ignore"):
            values = statistic(*sums)
        return cls(float(values[-1]), values[:-1], games)

    def combined(self, other: "Figure", operation: Callable[[Floats, Floats], Floats]) -> "Figure":
        with np.errstate(divide="ignore", invalid="ignore"):
            values = operation(np.append(self.without, self.value), np.append(other.without, other.value))
        return Figure(float(values[-1]), values[:-1], self.games)

    def __sub__(self, other: "Figure") -> "Figure":
        return self.combined(other, np.subtract)

    def __truediv__(self, other: "Figure") -> "Figure":
        return self.combined(other, np.divide)

    def __mul__(self, factor: float) -> "Figure":
        return Figure(self.value * factor, self.without * factor, self.games)

    @property
    def error(self) -> float:
        """The standard error, or infinity where too few groups saw anything."""
        groups = len(self.without)
        if groups < 2 or not np.isfinite(self.without).all():
            return math.inf
        return math.sqrt((groups - 1) * np.var(self.without))

    @property
    def freedom(self) -> float:
        """Degrees of freedom. The small groups of a last, unfinished wave count for less than one each."""
        weights = self.games.astype(float) ** 2
        return max(1.0, weights.sum() ** 2 / (weights**2).sum() - 1)

    def half_width(self, alpha: float = ALPHA) -> float:
        return float(special.stdtrit(self.freedom, 1 - alpha / 2)) * self.error

    def interval(self, alpha: float = ALPHA) -> Interval:
        if not math.isfinite(self.value):
            return UNKNOWN
        half = self.half_width(alpha)
        return Interval(self.value, self.value - half, self.value + half)


def exact_share(events: int, trials: int, alpha: float = ALPHA) -> tuple[float, float]:
    """Clopper and Pearson's bounds."""
    low = special.betaincinv(events, trials - events + 1, alpha / 2) if events > 0 else 0.0
    high = special.betaincinv(events + 1, trials - events, 1 - alpha / 2) if events < trials else 1.0
    return float(low), float(high)


def exact_rate(events: int, exposure: int, alpha: float = ALPHA) -> tuple[float, float]:
    """Garwood's bounds, for a count that is no share."""
    low = special.gammaincinv(events, alpha / 2) if events > 0 else 0.0
    return float(low / exposure), float(special.gammaincinv(events + 1, 1 - alpha / 2) / exposure)
