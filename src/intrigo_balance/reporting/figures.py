"""Metrics as the rows of tables and the series of charts."""

import itertools
import re
from collections.abc import Iterable, Sequence

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import Metric, metrics_for, wins_of
from intrigo_balance.reporting.numbers import number, signed_with_interval, with_interval
from intrigo_balance.reporting.render.document import Block, Cell, Note, Table
from intrigo_balance.reporting.render.plots import Series
from intrigo_balance.simulation.sample import Sample

_EACH = {"Seat 1": "Each seat", "seat 1": "each seat"}


def label_of(sample: Sample) -> str:
    return sample.matchup.variant.label


def topic(name: str, samples: Sequence[Sample]) -> list[Metric]:
    players = max(sample.matchup.variant.players for sample in samples)
    variants = [sample.matchup.variant for sample in samples]
    found = [metric for metric in metrics_for(players, variants) if metric.topic == name]
    return (
        [wins_of(samples[0].matchup.bots, at) for at in range(len(samples[0].matchup.bots))]
        if name == "bots"
        else found
    )


def series(label: str, intervals: Iterable[Interval], muted: bool = False) -> Series:
    found = list(intervals)
    return Series(label, [i.estimate for i in found], [i.low for i in found], [i.high for i in found], muted)


def series_by_sample(samples: Sequence[Sample], metrics: Sequence[Metric], baseline: Sample | None) -> list[Series]:
    return [series(label_of(each), (estimate(each, m) for m in metrics), each is baseline) for each in samples]


def occurs(metric: Metric, samples: Sequence[Sample]) -> bool:
    """False for what never happened in any of the games, such as all that belongs to a rule that is off."""
    return any(estimate(sample, metric).estimate > 0 for sample in samples)


def metric_table(
    samples: Sequence[Sample], metrics: Sequence[Metric], differences: Sequence[Difference] = ()
) -> list[Block]:
    """A column for each sample, and a row for each metric that occurs, with the interval that its verdict rests on."""
    by_name = {difference.metric.name: difference for difference in differences}
    extra = ["Difference", "Verdict"] if by_name else []
    rows = []
    for _, members in itertools.groupby(metrics, key=lambda metric: metric.family or metric.name):
        family = [metric for metric in members if metric.topic == "bots" or occurs(metric, samples)]
        changes = [by_name.get(metric.name) for metric in family]
        if _are_alike(family, samples, changes):
            rows.append(_one_row(family, samples, changes))
            continue
        for metric, found in zip(family, changes, strict=True):
            row = [Cell(metric.label), *(with_interval(estimate(sample, metric), metric) for sample in samples)]
            if found:
                row += [
                    signed_with_interval(found.tested, metric),
                    Cell(verdict=found.shown_as + "*" * bool(found.basis)),
                ]
            rows.append(row)
    header = ["", *map(label_of, samples), *extra]
    filled = [[*row, *[Cell()] * (len(header) - len(row))] for row in rows]
    blocks: list[Block] = [Table(header, filled, "l" + "r" * len(samples) + "rl" * bool(extra))] if rows else []
    if any(row[-1].verdict.endswith("*") for row in rows):
        blocks.append(
            Note("* Against the baseline, scaled: wins by the fair share, money and hires per player and round.")
        )
    return blocks


def _are_alike(family: Sequence[Metric], samples: Sequence[Sample], changes: Sequence[Difference | None]) -> bool:
    """Seats or areas that nothing tells apart: their intervals overlap, and none changes in another way."""
    if not (family[1:] and (family[0].family.startswith("seat_N") or family[0].topic == "areas")):
        return False
    by_sample = [[each for m in family if (each := estimate(sample, m)).estimate >= 0] for sample in samples]
    verdicts = {each.verdict for each in changes if each}
    is_one_change = len(verdicts) < 2 or verdicts == {"same", "unclear"}
    return is_one_change and all(max(e.low for e in some) <= min(e.high for e in some) for some in by_sample if some)


def _one_row(family: Sequence[Metric], samples: Sequence[Sample], changes: Sequence[Difference | None]) -> list[Cell]:
    """With the least and the most of their figures."""
    label = re.sub(r"^Seat 1|(?<=: )\w+|seat 1", lambda at: _EACH.get(at[0], "each area"), family[0].label)
    row = [Cell(label)]
    for sample in samples:
        values = [value for metric in family if (value := estimate(sample, metric).estimate) >= 0]
        row.append(Cell(" to ".join(dict.fromkeys(number(pick(values), family[0]) for pick in (min, max)))))
    if known := [each for each in changes if each]:
        verdict = known[0].verdict if len({each.verdict for each in known}) == 1 else "unclear"
        row += [Cell(), Cell(verdict=verdict + "*" * bool(known[0].basis))]
    return row
