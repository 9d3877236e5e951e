"""`compare --together`: two house rules at once, and how that differs from the sum of what each does alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from intrigo_balance.analysis.by_skill import gap_in_change
from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.intervals import ALPHA, EQUIVALENCE_ALPHA, Interval
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.catalog.words import listed
from intrigo_balance.errors import InputError
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.variant import Variant, changed_keys, changes_from

Kind = Literal["strengthen", "cancel", "overlap", "offset", "add up", "unclear"]


@dataclass(frozen=True)
class Interaction:
    """Changes from the baseline. `beyond` is that of both rules at once, less the other two."""

    first: Difference
    second: Difference
    together: Difference
    beyond: Interval
    adjusted: Interval  # for the number of metrics in its family
    narrow: Interval  # for the test of equivalence

    @property
    def metric(self) -> Metric:
        return self.together.metric

    @property
    def summed(self) -> float:
        return self.first.change.estimate + self.second.change.estimate

    @property
    def kind(self) -> Kind:
        """To `cancel` is to undo some of what either does alone. To `offset` is to pull opposite ways, and meet. Rules
        that `overlap` pull one way, about as far as the stronger or further, but less far than their sum.
        """
        alone, both, margin = (self.first, self.second), abs(self.together.change.estimate), self.metric.margin
        if any(each.is_in_doubt for each in (*alone, self.together)):
            return "unclear"
        is_clear = (self.adjusted.low > 0 or self.adjusted.high < 0) and abs(self.beyond.estimate) >= margin
        pulls_apart = {each.verdict for each in alone if each.size >= 1} == {"higher", "lower"}
        if pulls_apart and both < min(abs(each.change.estimate) for each in alone):
            return "offset"
        against = [each.change.estimate * -math.copysign(1, self.beyond.estimate) for each in (*alone, self.together)]
        if is_clear and min(against) >= margin and against[2] > max(against[:2]) - margin:
            return "overlap"
        if is_clear:
            effects = (self.summed, *(each.change.estimate for each in alone))
            return "cancel" if any(e * self.beyond.estimate < 0 and abs(e) >= margin for e in effects) else "strengthen"
        return "add up" if self.narrow.is_inside(margin) else "unclear"

    @property
    def size(self) -> float:
        """In margins."""
        return (
            min(self.first.size, self.second.size)
            if self.kind == "offset"
            else abs(self.beyond.estimate) / self.metric.margin
        )


def joined(variants: Sequence[Variant], baseline: Variant | None) -> Variant:
    """The baseline with the changes of both."""
    if len(variants) != 2 or baseline is None:
        raise InputError("--together needs two variants and a baseline that is neither of them.")
    one, other = variants
    ours, theirs = (changes_from(baseline, each) for each in variants)
    if clashes := [key for key in changed_keys(one, other) if key in ours and key in theirs]:
        raise InputError(
            f"--together: {one.label} and {other.label} set {listed(clashes[:5])} differently, so they can't both hold."
        )
    both = baseline.with_rules(ours | theirs, label=f"{one.label} + {other.label}", where="--together")
    return both.model_copy(update={"aims": (), "aim_places": ()})


def shared_keys(comparison: Comparison) -> list[str]:
    """Those that the first two variants change alike. With both at once, such a change counts only once."""
    assert comparison.baseline
    ours, theirs = (
        changes_from(comparison.baseline.matchup.variant, e.matchup.variant) for e in comparison.variants[:2]
    )
    return [key for key in ours if key in theirs]


def interactions(comparison: Comparison) -> list[Interaction]:
    """Its variants are the first, the second and both. Figures that had to be restated for a table don't add up."""
    assert comparison.baseline
    first, second = ({each.metric.name: each for each in some} for some in comparison.against_baseline[:2])
    rows = [
        (_of(first, each), _of(second, each), each)
        for each in comparison.against_baseline[2]
        if each.metric.name in first.keys() | second.keys()
    ]
    rows = [row for row in rows if not any(each.basis or math.isnan(each.change.estimate) for each in row)]
    one, other, both = comparison.variants
    family = {kind: sum(row[2].metric.headline == kind for row in rows) for kind in (True, False)}
    return [
        Interaction(*row, *(
            gap_in_change((both, one), (other, comparison.baseline), row[2].metric, alpha)
            for alpha in (ALPHA, ALPHA / family[row[2].metric.headline], EQUIVALENCE_ALPHA)
        ))
        for row in rows
    ]  # fmt: skip


def _of(differences: dict[str, Difference], both: Difference) -> Difference:
    """A card or a written rule of the other variant does nothing under this one."""
    none = Interval(0.0, 0.0, 0.0)
    label = next(iter(differences.values())).variant
    nothing = replace(both, variant=label, estimate=0, change=none, adjusted=none, narrow=none)
    return differences.get(both.metric.name, nothing)
