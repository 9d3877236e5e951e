"""Whether two kinds of player, on the same deals and in the same groups, disagree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from intrigo_balance.analysis.comparison import Difference, Pair, change, compare_pairs, paired
from intrigo_balance.analysis.estimates import is_rare
from intrigo_balance.analysis.intervals import ALPHA, Interval, at_each_look
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.simulation.sample import Sample

_Key = tuple[str, str, str]  # the labels of a variant and of what it is held against, and a metric's name


@dataclass(frozen=True)
class CasualTables:
    """The same study, played by casual bots."""

    samples: dict[str, Sample]  # by label
    changes: dict[tuple[str, str], list[Difference]]  # by the labels of the pair
    figures_in_dispute: frozenset[tuple[str, str]]  # labels and metrics' names
    changes_in_dispute: frozenset[_Key]


def hold_against(
    samples: Sequence[Sample],
    casual: Sequence[Sample],
    pairs: Sequence[tuple[int, int]],
    focus: Sequence[Metric] = (),
    aimed_at: Sequence[Metric] = (),
) -> CasualTables:
    """`pairs` are places in both lists. Figures and changes each have Bonferroni's two families, as verdicts do."""
    figures = compare_pairs(list(zip(samples, casual, strict=True)), focus=[*focus, *aimed_at])
    changes = compare_pairs([(casual[one], casual[other]) for one, other in pairs], (), focus, aimed_at)
    family_size = {
        kind: sum(each.metric.headline == kind for some in changes for each in some) for kind in (True, False)
    }
    in_dispute = set()
    for (one, other), differences in zip(pairs, changes, strict=True):
        for each in differences:
            alpha = ALPHA / family_size[each.metric.headline]
            gap = gap_in_change((samples[one], samples[other]), (casual[one], casual[other]), each.metric, alpha)
            if is_disagreement(gap, each.metric):
                in_dispute.add((each.variant, each.against, each.metric.name))
    return CasualTables(
        {sample.matchup.variant.label: sample for sample in casual},
        {(some[0].variant, some[0].against): some for some in changes},
        frozenset(
            (e.variant, e.metric.name) for some in figures for e in some if is_disagreement(e.adjusted, e.metric)
        ),
        frozenset(in_dispute),
    )


def is_disagreement(gap: Interval, metric: Metric) -> bool:
    """The gap itself must be clear, and large enough to notice. A clear result beside an unclear one is not enough."""
    return (gap.low > 0 or gap.high < 0) and abs(gap.estimate) >= metric.margin


def gap_in_change(ours: Pair, theirs: Pair, metric: Metric, alpha: float = ALPHA) -> Interval:
    """A difference of differences, taken group by group. For rare events, no narrower than their exact bounds allow."""
    gap = (paired(*ours, metric)[0] - paired(*theirs, metric)[0]).interval(at_each_look(alpha, ours[0].matchup.looks))
    if math.isnan(gap.estimate) or not any(is_rare(sample, metric) for sample in (*ours, *theirs)):
        return gap
    exact = change(*ours, metric, alpha).minus(change(*theirs, metric, alpha))
    return gap.widened_to(exact.low, exact.high)
