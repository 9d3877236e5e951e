"""`sweep`: every combination of the values given, on the same deals."""

import copy
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.recfunctions import repack_fields

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.catalog.metrics import METRICS, Metric, metrics_for, wins_of
from intrigo_balance.native.record import Floats
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.effects import Effect, key_effects
from intrigo_balance.studies.grid import Cell, Grid, Unplayable, game_key
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant

MOST_COMBINATIONS = 2_000
_AT_ONCE = 32  # combinations whose full counters are in memory together
_COMPARED_COUNTERS = sorted(
    {"rounds_squared", "finished", "rule_acts", "rule_ducats"}
    | {*(name for each in METRICS.values() if each.is_compared for name in each.counter_names)}
)


@dataclass(frozen=True)
class Point:
    """One combination, once played. Its sample keeps only the counters that comparisons need."""

    sample: Sample
    intervals: Floats  # estimate, low and high for each metric of the catalog

    @functools.cached_property
    def rows(self) -> dict[str, int]:
        return {each.name: row for row, each in enumerate(metrics_for(variants=[self.sample.matchup.variant]))}

    def __getitem__(self, metric: Metric) -> Interval:
        row = self.rows.get(metric.name)
        return UNKNOWN if row is None else Interval(*map(float, self.intervals[row]))


@dataclass(frozen=True)
class Sweep:
    settings: Settings
    grid: Grid
    points: dict[Cell, Point]
    unplayable: list[Unplayable]
    effects: list[Effect]

    @property
    def samples(self) -> list[Sample]:
        return [point.sample for point in self.points.values()]


def sweep(scheduler: Scheduler, settings: Settings, grid: Grid) -> Sweep:
    outcomes = {cell: grid.rules(cell, settings) for cell in grid.cells()}
    unplayable = [each for each in outcomes.values() if isinstance(each, Unplayable)]
    variants = {cell: each for cell, each in outcomes.items() if isinstance(each, Variant)}
    if not variants:
        raise grid.nothing_to_play(unplayable[0])
    settings = settings.for_rules(variants.values())
    matchups = {cell: grid.matchup(cell, variant, settings) for cell, variant in variants.items()}
    keys = {cell: (game_key(each.variant), each.bots) for cell, each in matchups.items()}
    distinct = {keys[cell]: matchups[cell] for cell in reversed(matchups)}
    played = dict(zip(reversed(distinct), _play(scheduler, list(distinct.values())[::-1]), strict=True))
    points = {
        cell: replace(played[key], sample=as_sample_of(variants[cell], played[key].sample))
        for cell, key in keys.items()
    }
    if not settings.focus:  # whoever varies a player asks how that one fares
        varied = dict.fromkeys(axis.bots[0] for axis in grid.axes if len(axis.bots) == 1)
        settings = replace(settings, focus=tuple(wins_of(next(iter(matchups.values())).bots, at) for at in varied))
    scheduler.progress.doing("Weighing the keys")
    effects = key_effects(grid, {cell: point.sample for cell, point in points.items()}, settings.focus)
    return Sweep(settings, grid, points, unplayable, effects)


def as_sample_of(variant: Variant, sample: Sample) -> Sample:
    """The same games, under the name of a variant that plays alike."""
    renamed = copy.copy(sample)
    renamed.matchup = replace(sample.matchup, variant=variant)
    return renamed


def _play(scheduler: Scheduler, matchups: Sequence[Matchup]) -> list[Point]:
    scheduler.expect(matchups)
    starts = range(0, len(matchups), _AT_ONCE)
    return [_point(sample) for start in starts for sample in scheduler.play(matchups[start : start + _AT_ONCE])]


def _point(sample: Sample) -> Point:
    found = [estimate(sample, metric) for metric in metrics_for(variants=[sample.matchup.variant])]
    sample = copy.copy(sample)  # without the estimates that are remembered for it
    sample.tallies = repack_fields(np.asarray(sample.tallies)[_COMPARED_COUNTERS])
    return Point(sample, np.array([(each.estimate, each.low, each.high) for each in found]))
