"""How far each key of a sweep moves each metric: between the two of its values that differ most."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from intrigo_balance.analysis.comparison import (
    Difference,
    Pair,
    Verdict,
    change,
    compared_metrics,
    default_games,
    paired,
    possible_change,
)
from intrigo_balance.analysis.estimates import is_rare, jackknife
from intrigo_balance.analysis.findings import Finding
from intrigo_balance.analysis.intervals import ALPHA, EQUIVALENCE_ALPHA, Interval, Jackknife
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.grid import Axis, Cell, Grid

Line = dict[int, Sample]  # the playable values of one key, with the other keys held still


@dataclass(frozen=True)
class Effect:
    key: str
    difference: Difference  # of the later value against the earlier, averaged over the settings of the other keys
    least: float  # of the single differences behind that average
    most: float

    @property
    def metric(self) -> Metric:
        return self.difference.metric

    @property
    def verdict(self) -> Verdict:
        """An average near zero can hide effects that cancel, and those are not `same`."""
        cancels = self.difference.verdict == "same" and max(-self.least, self.most) >= self.metric.margin
        return "unclear" if cancels else self.difference.verdict

    @property
    def finding(self) -> Finding:
        found = self.difference
        if self.verdict != found.verdict:  # drawn as wide as the differences that cancel
            wide = found.adjusted.widened_to(min(self.least, 0), max(self.most, 0))
            found = replace(found, adjusted=wide, narrow=wide)
        return Finding(self.metric, Interval(found.estimate, math.nan, math.nan), found, found.baseline)

    @property
    def is_clear(self) -> bool:
        return self.verdict in ("higher", "lower")

    def surely_exceeds(self, other: "Effect") -> bool:
        ours, theirs = self.difference.adjusted, other.difference.adjusted
        return max(ours.low, -ours.high) > max(-theirs.low, theirs.high)


def key_effects(grid: Grid, samples: Mapping[Cell, Sample], focus: Sequence[Metric] = ()) -> list[Effect]:
    """The two values are picked after the games, so Bonferroni's rule counts every pair that might have been."""
    by_size = sorted(samples.values(), key=lambda sample: sample.matchup.variant.players)
    metrics = compared_metrics(by_size[0], by_size[-1], focus)
    value_pairs = sum(math.comb(len(axis.values), 2) for axis in grid.axes)
    family_size = {kind: value_pairs * sum(metric.headline == kind for metric in metrics) for kind in (True, False)}
    effects = []
    for number, axis in enumerate(grid.axes):
        lines: dict[Cell, Line] = defaultdict(dict)
        for cell, sample in samples.items():
            lines[cell[:number] + cell[number + 1 :]][cell[number]] = sample
        for metric in metrics:
            if found := _furthest_apart(axis, list(lines.values()), metric):
                effects.append(_effect(axis, *found, metric, ALPHA / family_size[metric.headline]))
    return effects


def _furthest_apart(axis: Axis, lines: Sequence[Line], metric: Metric) -> tuple[int, int, list[Pair]] | None:
    """Two values are held against each other only at those settings of the other keys at which both make a game."""
    levels = np.full((len(lines), len(axis.values)), np.nan)
    for row, line in enumerate(lines):
        first = next(iter(line.values()))
        for place, sample in line.items():
            level = paired(sample, first, metric)[0] if axis.key == "players" else jackknife(sample, metric)
            levels[row, place] = level.value
    known = np.isfinite(levels)
    sums, shared = np.where(known, levels, 0).T @ known, known.T.astype(float) @ known
    gaps = np.where(np.triu(shared, 1) > 0, np.abs(sums - sums.T) / np.maximum(shared, 1), -1)
    if gaps.max() < 0:
        return None
    # Rounded, so that a tie is not broken by the order in which a machine adds.
    earlier, later = divmod(int(gaps.round(9).argmax()), len(axis.values))
    both = known[:, earlier] & known[:, later]
    return earlier, later, [(line[later], line[earlier]) for line, has in zip(lines, both, strict=True) if has]


def _effect(axis: Axis, earlier: int, later: int, pairs: list[Pair], metric: Metric, adjusted_alpha: float) -> Effect:
    singles, bases = zip(*(paired(*pair, metric) for pair in pairs), strict=True)
    values = [each.value for each in singles]
    mean = Jackknife(fmean(values), np.mean([each.without for each in singles], axis=0), singles[0].games)
    has_rare = any(is_rare(sample, metric) for pair in pairs for sample in pair)
    least, most = np.mean([possible_change(*pair, metric) for pair in pairs], axis=0).tolist()

    def interval(alpha: float) -> Interval:
        found = mean.interval(alpha).within(least, most)
        if not has_rare:
            return found
        exact = [change(*pair, metric, alpha) for pair in pairs]
        return found.widened_to(fmean(each.low for each in exact), fmean(each.high for each in exact))

    after, texts = fmean(jackknife(sample, metric).value for sample, _ in pairs), axis.texts
    difference = Difference(
        metric, texts[later], texts[earlier], after, after - mean.value, max(bases),
        interval(ALPHA), interval(adjusted_alpha), interval(EQUIVALENCE_ALPHA),
        pairs[0][0].matchup.games, pairs[0][0].matchup.variant.players, default_games(pairs[0][0]),
    )  # fmt: skip
    return Effect(axis.key, difference, min(values), max(values))
