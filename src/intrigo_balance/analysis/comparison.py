"""Differences between two samples on the same deals, and what may be said of them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from intrigo_balance.analysis.amounts import ceiling
from intrigo_balance.analysis.estimates import estimate, exact_bounds, is_in_doubt, is_rare, jackknife
from intrigo_balance.analysis.fairness import winners_an_ending
from intrigo_balance.analysis.intervals import ALPHA, EQUIVALENCE_ALPHA, Interval, Jackknife, at_each_look
from intrigo_balance.catalog.metrics import METRICS, Metric, metrics_for
from intrigo_balance.simulation.sample import Sample

Verdict = Literal["higher", "lower", "same", "unclear"]
Pair = tuple[Sample, Sample]  # a variant, and what it is held against
_PER_ROUND = "per player and round"


@dataclass(frozen=True)
class Difference:
    metric: Metric
    variant: str
    against: str
    estimate: float
    baseline: float  # restated for the variant's table where the two differ in size
    basis: str  # how it was restated, or ""
    change: Interval
    adjusted: Interval  # for the number of comparisons in its family
    narrow: Interval  # at 90%, for the test of equivalence
    games: int
    players: int  # at the variant's table
    default_games: int | None = None  # given where the games were too few to fill one wave's groups
    is_lacking: bool = False  # the baseline has no such card or written rule
    is_in_doubt: bool = False  # it depends on play, and the bots are out of their depth

    @property
    def verdict(self) -> Verdict:
        """`same` needs no correction: to claim it of a whole family, every member must pass (Berger's rule)."""
        if self.is_in_doubt:
            return "unclear"
        if self.narrow.is_inside(self.metric.margin):
            return "same"
        return "higher" if self.adjusted.low > 0 else "lower" if self.adjusted.high < 0 else "unclear"

    @property
    def is_new(self) -> bool:
        """A card, a written rule, a payment or an ending that the baseline does not have."""
        is_a_rule = self.metric.topic in ("ledger", "extras", "conditions") and not self.metric.card
        return self.baseline == 0 < self.estimate and (self.is_lacking or (is_a_rule and self.verdict == "higher"))

    @property
    def shown_as(self) -> str:
        """In the tables of a report."""
        return "new" if self.is_new else self.verdict

    @property
    def tested(self) -> Interval:
        """The interval that the verdict rests on."""
        return self.narrow if self.verdict == "same" else self.adjusted

    @property
    def size(self) -> float:
        """In margins."""
        return abs(self.change.estimate) / self.metric.margin

    @property
    def games_needed(self) -> int | None:
        """For an unclear verdict: the games that should settle it, if the difference is what it seems."""
        if self.is_in_doubt:
            return None
        if self.verdict == "unclear" and self.default_games:
            return self.default_games  # so few groups say nothing of the spread
        wide, narrow = ((each.high - each.low) / 2 for each in (self.adjusted, self.narrow))
        if self.verdict != "unclear" or not math.isfinite(wide):
            return None
        gap = abs(self.change.estimate)
        shrink = max(gap / wide, (self.metric.margin - gap) / narrow)  # to which either test would just pass
        # At the bare number the odds of a verdict are even, so ask for twice that.
        needed = 2 * self.games / min(1.0, shrink) ** 2
        step = 10 ** max(0, int(math.log10(needed)) - 1)
        return math.ceil(needed / step) * step


def paired(variant: Sample, baseline: Sample, metric: Metric) -> tuple[Jackknife, str]:
    """The difference, and the basis on which tables of different sizes were made comparable."""
    ours, theirs = jackknife(variant, metric), jackknife(baseline, metric)
    factor, basis = _restating(variant, baseline, metric)
    if basis != _PER_ROUND:
        return ours - theirs * factor, basis
    rounds, their_rounds = jackknife(variant, METRICS["rounds"]), jackknife(baseline, METRICS["rounds"])
    table = factor * their_rounds.value / rounds.value
    return (ours / rounds - theirs / their_rounds * table) * rounds.value, basis


def _restating(variant: Sample, baseline: Sample, metric: Metric) -> tuple[float, str]:
    """The factor that restates the baseline's figure for the variant's table, and its basis.

    Where that would give more than the variant's rules allow, the plain figures are compared. With shared wins
    those would show every seat as winning more, so the most that the rules allow is taken.
    """
    table = variant.matchup.variant.players / baseline.matchup.variant.players
    sharing = winners_an_ending(variant) / winners_an_ending(baseline) if metric.basis == "seat" else 1
    if (table == 1 and sharing == 1) or not metric.basis:
        return 1.0, ""
    if metric.basis == "seat":
        factor, basis = sharing / table, "fair share"
    elif metric.count == "at_start":  # paid once, however long the game
        factor, basis = table, "per player"
    else:
        length = jackknife(variant, METRICS["rounds"]).value / jackknife(baseline, METRICS["rounds"]).value
        factor, basis = length * (table if metric.basis == "table" else 1), _PER_ROUND
    before, most = jackknife(baseline, metric).value, ceiling(variant, metric)
    if not before * factor > most:
        return factor, basis
    return (1.0, "") if sharing == 1 else (most / before, basis)


def change(variant: Sample, baseline: Sample, metric: Metric, alpha: float = ALPHA) -> Interval:
    alpha = at_each_look(alpha, variant.matchup.looks)
    return _bounded(variant, baseline, metric, paired(variant, baseline, metric)[0].interval(alpha), alpha)


def _bounded(variant: Sample, baseline: Sample, metric: Metric, interval: Interval, alpha: float) -> Interval:
    """Within what is possible. For rare events, as wide as the exact intervals make it (Newcombe's square-and-add)."""
    possible = possible_change(variant, baseline, metric)
    if math.isnan(interval.estimate):
        return interval
    # Pairs of games that all went alike don't show that others would: -log(alpha) in as many might differ (the rule of
    # three), each by two standard deviations of one game's figure.
    unseen = -math.log(alpha) * 2 * jackknife(variant, metric).error / math.sqrt(variant.matchup.games)
    interval = interval.widened_to(interval.estimate - unseen, interval.estimate + unseen)
    if not (is_rare(variant, metric) or is_rare(baseline, metric)):
        return interval.within(*possible)
    ours, theirs = jackknife(variant, metric).value, jackknife(baseline, metric).value
    (our_low, our_high), (their_low, their_high) = (exact_bounds(each, metric, alpha) for each in (variant, baseline))
    factor = _restating(variant, baseline, metric)[0]
    return interval.widened_to(
        interval.estimate - math.hypot(ours - our_low, factor * (their_high - theirs)),
        interval.estimate + math.hypot(our_high - ours, factor * (theirs - their_low)),
    ).within(*possible)


def possible_change(variant: Sample, baseline: Sample, metric: Metric) -> tuple[float, float]:
    """The least and the most that the rules allow. Few groups give intervals that reach far beyond."""
    return -ceiling(baseline, metric) * _restating(variant, baseline, metric)[0], ceiling(variant, metric)


def compared_metrics(variant: Sample, baseline: Sample, focus: Sequence[Metric] = ()) -> list[Metric]:
    """Those in `focus` join the headline family."""
    players = {each.matchup.variant.players for each in (variant, baseline)}
    skipped = set() if variant.matchup.is_mixed else {"bots"}  # they would repeat the seats
    if len(players) > 1:
        skipped.add("places")  # the third mover of three is the last, and of four is not
    both = [each.matchup.variant for each in (variant, baseline)]
    metrics = [each for each in metrics_for(min(players), both) if each.is_compared and each.topic not in skipped]
    asked = {each.name: each for each in focus}
    return [replace(asked[each.name], headline=True) if each.name in asked else each for each in metrics]


def compare_pairs(
    pairs: Sequence[Pair],
    first_stages: Sequence[Pair] = (),
    focus: Sequence[Metric] = (),
    aimed_at: Sequence[Metric] = (),
) -> list[list[Difference]]:
    """Every metric. Bonferroni's rule holds the chance of any false `higher` or `lower` in a family to 5%.

    The families are the headline metrics and the rest, and before both those that the rules are `aimed_at`: these
    were named before any game, as a trial's primary outcomes are.
    After `precision`, `first_stages` are the pairs whose spread decided how many games were played.
    """
    metrics, aims = [compared_metrics(*pair, [*focus, *aimed_at]) for pair in pairs], {each.name for each in aimed_at}
    sizes = Counter((each.name in aims, each.headline) for some in metrics for each in some)
    firsts: Sequence[Pair | None] = first_stages if first_stages else [None for _ in pairs]
    return [
        [_difference(pair, metric, ALPHA / sizes[metric.name in aims, metric.headline], first) for metric in some]
        for pair, some, first in zip(pairs, metrics, firsts, strict=True)
    ]


def _difference(pair: Pair, metric: Metric, adjusted_alpha: float, first_stage: Pair | None) -> Difference:
    variant, baseline = pair
    difference, basis = paired(variant, baseline, metric)

    def interval(alpha: float) -> Interval:
        alpha = at_each_look(alpha, variant.matchup.looks)
        found = difference.interval(alpha)
        if first_stage is not None and metric.headline and math.isfinite(difference.value):
            # Stein's rule keeps its error rate only with the first stage's spread and degrees of freedom.
            shrink = math.sqrt(first_stage[0].matchup.games / variant.matchup.games)
            half = paired(*first_stage, metric)[0].half_width(alpha) * shrink
            found = Interval(difference.value, difference.value - half, difference.value + half)
        return _bounded(variant, baseline, metric, found, alpha)

    ours = estimate(variant, metric).estimate
    return Difference(
        metric,
        variant.matchup.variant.label,
        baseline.matchup.variant.label,
        ours,
        ours - difference.value if basis else jackknife(baseline, metric).value,
        basis,
        interval(ALPHA),
        interval(adjusted_alpha),
        interval(EQUIVALENCE_ALPHA),
        variant.matchup.games,
        variant.matchup.variant.players,
        default_games(variant),
        _lacks(baseline, metric),
        any(is_in_doubt(each, metric) for each in pair),
    )


def _lacks(sample: Sample, metric: Metric) -> bool:
    rules = sample.matchup.variant
    if metric.card:
        return not any(pile.name == metric.card and pile.prices for pile in rules.piles)
    if metric.name.startswith("ducats_by_rules"):
        return not rules.house_rules
    return bool(metric.rule) and metric.rule not in rules.house_rules


def default_games(sample: Sample) -> int | None:
    matchup = sample.matchup
    return matchup.wave_deals * matchup.rotations if matchup.group_count < matchup.effort.groups else None
