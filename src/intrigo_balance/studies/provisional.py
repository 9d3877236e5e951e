"""The headline figures while games are still being played."""

import copy
import time
from collections.abc import Sequence
from dataclasses import astuple

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.progress import Progress, Provisional
from intrigo_balance.simulation.sample import Sample

_SECONDS_BETWEEN = 0.5


class Watcher:
    """Called when a group of a sample has been played. Only whole groups count, so the intervals are sound."""

    def __init__(self, progress: Progress, metrics: Sequence[Metric]) -> None:
        self._progress, self._metrics, self._due = progress, metrics, 0.0

    def __call__(self, sample: Sample) -> None:
        games, variant = sample.counter("games"), sample.matchup.variant
        if time.monotonic() < self._due and not games.all():
            return
        so_far = copy.copy(sample)
        so_far.tallies = sample.tallies[games > 0]
        self._progress.provisional(
            [
                Provisional(
                    variant.label, int(games.sum()), each.name, each.label, each.unit, *astuple(estimate(so_far, each))
                )
                for each in self._metrics
                if each.exists_at(variant.players)
            ]
        )
        self._due = time.monotonic() + _SECONDS_BETWEEN
