"""Intervals across groups. Each group has its own deals, and they are independent of each other."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from intrigo_balance.native.record import Floats, Ints

ALPHA = 0.05
EQUIVALENCE_ALPHA = 2 * ALPHA  # two one-sided tests at 5% each are one 90% interval (Schuirmann)


def at_each_look(alpha: float, looks: int) -> float:
    """An interval that errs so seldom at each of two equal looks errs at either with a chance of at most `alpha`, so
    play may stop on what the first shows (Pocock). His factor rises with alpha: 0.54 at 0.001, and 0.588 at 0.05.
    """
    return alpha if looks == 1 else alpha * (0.588 if alpha >= ALPHA else 0.54 if alpha >= 0.001 else 0.5)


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

    def is_inside(self, margin: float) -> bool:
        return -margin < self.low and self.high < margin

    def scaled(self, factor: float) -> "Interval":
        return Interval(self.estimate * factor, *sorted((self.low * factor, self.high * factor)))

    def minus(self, other: "Interval") -> "Interval":
        """For figures that do not go together, by Newcombe's square-and-add. Shared deals only make it cautious."""
        gap = self.estimate - other.estimate
        below = math.hypot(self.estimate - self.low, other.high - other.estimate)
        return Interval(gap, gap - below, gap + math.hypot(self.high - self.estimate, other.estimate - other.low))


UNKNOWN = Interval(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Jackknife:
    """A statistic of all groups, and the same with each group left out in turn (the jackknife).

    Figures of samples with the same groups can be combined, which keeps the pairing of their deals.
    """

    value: float
    without: Floats
    games: Ints  # by group

    @classmethod
    def of(cls, statistic: Callable[..., Floats], games: Ints, *counters: Ints) -> "Jackknife":
        """`statistic` takes the counters' sums."""
        sums = [np.append(counter.sum() - counter, counter.sum()).astype(float) for counter in counters]
        with np.errstate(divide="ignore", invalid="ignore"):
            values = statistic(*sums)
        return cls(float(values[-1]), values[:-1], games)

    def combined(self, other: "Jackknife", operation: Callable[[Floats, Floats], Floats]) -> "Jackknife":
        with np.errstate(divide="ignore", invalid="ignore"):
            values = operation(np.append(self.without, self.value), np.append(other.without, other.value))
        return Jackknife(float(values[-1]), values[:-1], self.games)

    def __sub__(self, other: "Jackknife") -> "Jackknife":
        return self.combined(other, np.subtract)

    def __truediv__(self, other: "Jackknife") -> "Jackknife":
        return self.combined(other, np.divide)

    def __mul__(self, factor: float) -> "Jackknife":
        return Jackknife(self.value * factor, self.without * factor, self.games)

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


def exact_rate(
    total: int, exposure: int, alpha: float = ALPHA, size: float = 1.0, largest: float = 1.0
) -> tuple[float, float]:
    """Garwood's bounds for a count that is no share, and Fay and Feuer's for a sum over events of `size` each.

    They are quantiles of the gamma distribution with mean `total` and variance `total` * `size`. The upper one
    allows for one more event, of the `largest` size.
    """

    def quantile(mean: float, variance: float, share: float) -> float:
        return float(special.gammaincinv(mean**2 / variance, share)) * variance / mean / exposure

    low = quantile(total, total * size, alpha / 2) if total > 0 else 0.0
    return low, quantile(total + largest, total * size + largest**2, 1 - alpha / 2)
