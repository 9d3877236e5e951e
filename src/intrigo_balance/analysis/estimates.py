"""A metric of one sample, with its interval."""

import math

import numpy as np

from intrigo_balance.analysis.intervals import ALPHA, Figure, Interval, exact_rate, exact_share
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.native.record import Ints
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.tally import most_ducats_in

RARE = 50  # with fewer events than this, a few groups' spread is no guide


def counters(sample: Sample, metric: Metric) -> tuple[Ints, Ints]:
    count, per = sample.counter(metric.count), sample.counter(metric.per)
    return count if count.ndim == 1 else count[:, metric.index], per if per.ndim == 1 else per[:, metric.index]


def figure(sample: Sample, metric: Metric) -> Figure:
    games = sample.counter("games")
    if metric.statistic == "spread":
        rounds, squares = sample.counter("rounds"), sample.counter("rounds_squared")
        return Figure.of(lambda n, x, xx: np.sqrt(np.maximum(0, xx / n - (x / n) ** 2)), games, games, rounds, squares)
    return Figure.of(np.divide, games, *counters(sample, metric))


def is_rare(sample: Sample, metric: Metric) -> bool:
    if metric.statistic != "ratio" or metric.per == "card_hires":  # a mean price or round counts no events
        return False
    events, trials = (int(counter.sum()) for counter in counters(sample, metric))
    return (min(events, trials - events) if metric.unit == "share" else events) < RARE


def exact_bounds(sample: Sample, metric: Metric, alpha: float) -> tuple[float, float]:
    events, trials = (int(counter.sum()) for counter in counters(sample, metric))
    return (exact_share if metric.unit == "share" else exact_rate)(events, trials, alpha)


def estimate(sample: Sample, metric: Metric | str, alpha: float = ALPHA) -> Interval:
    """For a share or a rare count, the wider of the interval across groups and an exact one."""
    metric = METRICS[metric] if isinstance(metric, str) else metric
    if not isinstance(metric.statistic, str):
        return _quantile(sample, metric.count, metric.statistic, alpha)
    interval = figure(sample, metric).interval(alpha)
    if not math.isnan(interval.estimate) and (metric.unit == "share" or is_rare(sample, metric)):
        interval = interval.widened_to(*exact_bounds(sample, metric, alpha))
    return interval.within(0, 1 if metric.unit == "share" else math.inf)


def _quantile(sample: Sample, histogram: str, share: float, alpha: float) -> Interval:
    """Woodruff's way: the values at which the interval for the share of games at or below them holds `share`."""
    games, at_most = sample.counter("games"), np.cumsum(sample.counter(histogram), axis=1)
    seen = np.flatnonzero(sample.counter(histogram).sum(axis=0))
    shares = [
        Figure.of(np.divide, games, at_most[:, value], games)
        .interval(alpha)
        .widened_to(*exact_share(int(at_most[:, value].sum()), int(games.sum()), alpha))
        for value in seen
    ]
    values = [most_ducats_in(int(value)) if histogram == "most_in_play" else int(value) for value in seen]

    def first(reached: list[float]) -> float:
        return next((value for value, at in zip(values, reached, strict=True) if at >= share), math.inf)

    return Interval(
        first([each.estimate for each in shares]),
        first([each.high for each in shares]),
        first([each.low for each in shares]),
    )
