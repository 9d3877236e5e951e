"""Even prices: the shift at which going without a pile costs as much as going without the median pile."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from intrigo_balance.analysis.intervals import Figure, Interval
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.shares import SHARE, gap, loss_figure
from intrigo_balance.variant.schema import DUCATS

Outcome = Literal["even", "unclear", "nearest", "none in range"]
FARTHEST_SHIFT = 4


@dataclass(frozen=True)
class Step:
    """One pile at one shift, with bots trained for it."""

    shift: int
    prices: tuple[int, ...]
    sample: Sample
    over_median: Interval

    @property
    def is_even(self) -> bool:
        return -SHARE.margin < self.over_median.low and self.over_median.high < SHARE.margin

    @property
    def is_apart(self) -> bool:
        return self.over_median.low > 0 or self.over_median.high < 0


@dataclass(frozen=True)
class Walk:
    """The shifts tried for one pile, from 0 outwards."""

    card: str
    steps: list[Step]

    @property
    def has_crossed(self) -> bool:
        return self.steps[0].over_median.estimate * self.steps[-1].over_median.estimate <= 0

    @property
    def nearest(self) -> Step:
        return min(self.steps, key=lambda step: abs(step.over_median.estimate))

    @property
    def outcome(self) -> Outcome:
        if self.nearest.is_even:
            return "even"
        if not self.nearest.is_apart:
            return "unclear"
        return "nearest" if self.has_crossed else "none in range"

    @property
    def next_shift(self) -> int | None:
        """A pile that is missed too much gets dearer, and one that is missed too little gets cheaper."""
        first, last = self.steps[0], self.steps[-1]
        if first.is_even or not first.is_apart or self.has_crossed:
            return None
        shift = last.shift + (1 if first.over_median.estimate > 0 else -1)
        return shift if abs(shift) <= FARTHEST_SHIFT and shifted(first.prices, shift) != last.prices else None


@dataclass(frozen=True)
class EvenPrices:
    median: float  # the loss to aim for, under the unshifted rules
    walks: list[Walk]


def shifted(prices: tuple[int, ...], shift: int) -> tuple[int, ...]:
    return tuple(min(max(price + shift, DUCATS.low), DUCATS.high) for price in prices)


def find_even_prices(workshop: Workshop, bans: Mapping[str, Sample]) -> EvenPrices:
    """`bans` holds, for each pile in the game, the games in which one player never hired it."""
    if not bans:
        return EvenPrices(np.nan, [])
    median = _median([loss_figure(sample) for sample in bans.values()])

    def step(card: str, shift: int, sample: Sample) -> Step:
        return Step(shift, sample.matchup.variant.rule(f"costs.{card}"), sample, gap(loss_figure(sample), median))

    walks = [Walk(card, [step(card, 0, sample)]) for card, sample in bans.items()]
    while going := [(walk, shift) for walk in walks if (shift := walk.next_shift) is not None]:
        samples = workshop.play([_repriced(walk, shift) for walk, shift in going])
        for (walk, shift), sample in zip(going, samples, strict=True):
            walk.steps.append(step(walk.card, shift, sample))
    return EvenPrices(median.value, walks)


def _median(losses: list[Figure]) -> Figure:
    """The middle piles are picked once, since a jackknife can't follow a median that changes hands."""
    ranked = sorted(losses, key=lambda each: each.value)
    return ranked[(len(ranked) - 1) // 2].combined(ranked[len(ranked) // 2], np.add) * 0.5


def _repriced(walk: Walk, shift: int) -> Matchup:
    first = walk.steps[0]
    variant, prices = first.sample.matchup.variant, list(shifted(first.prices, shift))
    label = f"{variant.label} ({walk.card} {shift:+})"
    return replace(first.sample.matchup, variant=variant.with_rules({f"costs.{walk.card}": prices}, label=label))
