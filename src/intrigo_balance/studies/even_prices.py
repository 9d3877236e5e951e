"""Even prices: the shift at which going without a pile costs as much as going without the median pile."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval, Jackknife
from intrigo_balance.catalog.metrics import card_metric
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.shares import SHARE, gap, loss_jackknife
from intrigo_balance.variant.schema import DUCATS

PriceVerdict = Literal["even", "unclear", "nearest", "none in range"]
FARTHEST_SHIFT = 4
RARE_HIRES = 0.5  # a game, by the whole table
_EARNINGS = ("at_start", "won", "income", "consolation", "trailing_bonus", "tie_payouts", "paid_to_victims")


@dataclass(frozen=True)
class Step:
    """One pile at one shift."""

    shift: int
    prices: tuple[int, ...]
    sample: Sample
    over_median: Interval
    is_rare: bool = False

    @property
    def is_idle(self) -> bool:
        """A card that is hardly hired has no even price, however near to the median its loss is."""
        return self.is_rare and not self.over_median.low > 0

    @property
    def side(self) -> int:
        """1 where it is missed too much, and -1 where too little."""
        return -1 if self.is_idle else int(np.sign(np.nan_to_num(self.over_median.estimate)))

    @property
    def is_even(self) -> bool:
        return not self.is_idle and -SHARE.margin < self.over_median.low and self.over_median.high < SHARE.margin

    @property
    def is_apart(self) -> bool:
        return self.is_idle or self.over_median.low > 0 or self.over_median.high < 0


@dataclass(frozen=True)
class Walk:
    """The shifts tried for one pile, from 0 outwards."""

    card: str
    steps: list[Step]
    ceiling: int = DUCATS.high  # on the prices that are tried

    @property
    def has_crossed(self) -> bool:
        return self.steps[0].side * self.steps[-1].side <= 0

    @property
    def nearest(self) -> Step:
        """Of those at which the card is in use. If it never is, the last that was tried."""
        in_use = [step for step in self.steps if not step.is_idle]
        return min(in_use, key=lambda step: abs(step.over_median.estimate), default=self.steps[-1])

    @property
    def outcome(self) -> PriceVerdict:
        if self.nearest.is_even:
            return "even"
        if not self.nearest.is_apart:
            return "unclear"
        return "nearest" if self.has_crossed else "none in range"

    @property
    def needs_another_power(self) -> bool:
        """No price mends it: it is too weak when free, or too strong at all that a player earns."""
        end = self.ceiling if self.steps[0].side > 0 else DUCATS.low
        at_the_end = all(self.steps[0].side * (price - end) >= 0 for price in self.steps[-1].prices)
        return self.outcome == "none in range" and at_the_end

    @property
    def next_shift(self) -> int | None:
        """A pile that is missed too much gets dearer, and one that is missed too little gets cheaper."""
        first, last = self.steps[0], self.steps[-1]
        if first.is_even or not first.is_apart or self.has_crossed:
            return None
        shift = last.shift + first.side
        moves = first.side * (sum(shifted(first.prices, shift, self.ceiling)) - sum(last.prices)) > 0
        return shift if abs(shift) <= FARTHEST_SHIFT and moves else None


@dataclass(frozen=True)
class EvenPrices:
    median: float  # the loss to aim for, under the unshifted rules
    walks: list[Walk]


def shifted(prices: tuple[int, ...], shift: int, ceiling: int = DUCATS.high) -> tuple[int, ...]:
    """A rise stops at the ceiling, and leaves alone what is above it already. A fall starts from there."""
    if shift >= 0:
        return tuple(max(price, min(price + shift, ceiling)) for price in prices)
    return tuple(max(min(price, ceiling + 1) + shift, DUCATS.low) for price in prices)


def earnings(sample: Sample) -> int:
    """All that one player gets in an average game, in whole ducats, as far as a purse can hold it."""
    variant = sample.matchup.variant
    each = sum(sample.counter(name).sum() for name in _EARNINGS) // (sample.matchup.games * variant.players)
    limit = variant.money.purse_limit
    return min(int(each), DUCATS.high if limit is None else limit)


def find_even_prices(scheduler: Scheduler, bans: Mapping[str, Sample], rare: Collection[str] = ()) -> EvenPrices:
    """`bans` holds, for each pile in the game, the games in which one player never hired it.

    `rare` are the cards that a table hardly hires at the prices that they have.
    """
    if not bans:
        return EvenPrices(np.nan, [])
    median = _median([loss_jackknife(sample) for sample in bans.values()])

    def step(card: str, shift: int, sample: Sample) -> Step:
        variant = sample.matchup.variant
        for_all = variant.players / (variant.players - 1)  # one of them never hired it
        is_rare = for_all * estimate(sample, card_metric(card, "hires")).high < RARE_HIRES if shift else card in rare
        return Step(shift, variant.rule(f"costs.{card}"), sample, gap(loss_jackknife(sample), median), is_rare)

    ceiling = min(map(earnings, bans.values()))
    walks = [Walk(card, [step(card, 0, sample)], ceiling) for card, sample in bans.items()]
    if np.isnan(median.value):
        return EvenPrices(median.value, walks)
    while going := [(walk, shift) for walk in walks if (shift := walk.next_shift) is not None]:
        samples = scheduler.play([_repriced(walk, shift) for walk, shift in going])
        for (walk, shift), sample in zip(going, samples, strict=True):
            walk.steps.append(step(walk.card, shift, sample))
    return EvenPrices(median.value, walks)


def _median(losses: list[Jackknife]) -> Jackknife:
    """The middle piles are picked once, since a jackknife can't follow a median that changes hands."""
    ranked = sorted(losses, key=lambda each: each.value)
    return ranked[(len(ranked) - 1) // 2].combined(ranked[len(ranked) // 2], np.add) * 0.5


def _repriced(walk: Walk, shift: int) -> Matchup:
    first = walk.steps[0]
    variant, prices = first.sample.matchup.variant, list(shifted(first.prices, shift, walk.ceiling))
    label = f"{variant.label} ({walk.card} {shift:+})"
    return replace(first.sample.matchup, variant=variant.with_rules({f"costs.{walk.card}": prices}, label=label))
