"""A metric of one sample, with its interval."""

import math
import weakref

import numpy as np

from intrigo_balance.analysis.amounts import ceiling, payment_sizes
from intrigo_balance.analysis.intervals import (
    ALPHA,
    UNKNOWN,
    Interval,
    Jackknife,
    at_each_look,
    exact_rate,
    exact_share,
)
from intrigo_balance.catalog.game import CONDITIONS, WAYS_TO_WIN
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.simulation.counters.tally import most_ducats_in
from intrigo_balance.simulation.sample import Sample

RARE = 50  # with fewer events than this, a few groups' spread is no guide
# A report asks for each figure many times.
_known: weakref.WeakKeyDictionary[Sample, dict[object, Interval]] = weakref.WeakKeyDictionary()


def counters(sample: Sample, metric: Metric) -> tuple[Ints, Ints]:
    def by_group(name: str) -> Ints:
        counts, cards = sample.counter(name), sample.matchup.variant.card_names if metric.card else ()
        if counts.ndim == 1:
            return counts
        if metric.card:  # one that these rules lack was never hired
            return counts[:, cards.index(metric.card)] if metric.card in cards else np.zeros_like(counts[:, 0])
        if metric.rule:
            rules, first = list(sample.matchup.variant.house_rules), len(CONDITIONS) * (name == "conditions")
            return counts[:, first + rules.index(metric.rule)] if metric.rule in rules else np.zeros_like(counts[:, 0])
        return counts[:, metric.index]

    weighted = [weight * by_group(name) for name, weight in metric.weights]
    return np.sum(weighted, axis=0) if weighted else by_group(metric.count), by_group(metric.per)


def jackknife(sample: Sample, metric: Metric) -> Jackknife:
    games = sample.counter("games")
    if metric.statistic == "spread":
        rounds, squares = sample.counter("rounds"), sample.counter("rounds_squared")
        return Jackknife.of(
            lambda n, x, xx: np.sqrt(np.maximum(0, xx / n - (x / n) ** 2)), games, games, rounds, squares
        )
    if metric.statistic == "gap":
        return _gap(sample, metric)
    return Jackknife.of(np.divide, games, *counters(sample, metric))


def _gap(sample: Sample, metric: Metric) -> Jackknife:
    """The largest share less the smallest: of the ways to win, or of the seats or places, whichever is more."""
    games, variant = sample.counter("games"), sample.matchup.variant
    if metric.count == "conditions":
        ways = [
            sample.counter("conditions", at) for at, way in enumerate(WAYS_TO_WIN) if variant.rule(f"victory.{way}")
        ]
        by_rules = [sample.counter("conditions", len(CONDITIONS) + at) for at in variant.program.winning_rules]
        ways = [*ways, *by_rules] or [sample.counter("finished")]
        families = [ways if ways[1:] else [*ways, 0 * games]]  # a lone way is as one-sided as can be
    else:
        families = [list(sample.counter(name).T[: variant.players]) for name in ("seat_wins", "place_wins")]

    def widest(*sums: Floats) -> Floats:
        wins = np.reshape(sums, (len(families), -1, len(sums[0])))
        return np.asarray((np.ptp(wins, axis=1) / wins.sum(axis=1)).max(axis=0))

    return Jackknife.of(widest, games, *(wins for family in families for wins in family))


def is_fixed(sample: Sample, metric: Metric) -> bool:
    """The same in every group, as what the rules alone decide is."""
    return metric.is_compared and jackknife(sample, metric).error < 1e-9


def is_in_doubt(sample: Sample, metric: Metric) -> bool:
    """The bots are out of their depth. Only the start is safe: all their games may go alike for the same fault."""
    return bool(sample.upset) and not (metric.count == "at_start" and is_fixed(sample, metric))


def is_rare(sample: Sample, metric: Metric) -> bool:
    if metric.statistic != "ratio" or metric.per == "card_hires" or metric.weights:  # these count no events
        return False
    count, per = counters(sample, metric)
    if metric.unit == "share":
        return bool(min(count.sum(), per.sum() - count.sum()) < RARE)
    return bool(count.sum() < RARE * payment_sizes(sample, metric, count, per)[0])


def exact_bounds(sample: Sample, metric: Metric, alpha: float) -> tuple[float, float]:
    count, per = counters(sample, metric)
    if metric.unit == "share":
        return exact_share(int(count.sum()), int(per.sum()), alpha)
    return exact_rate(int(count.sum()), int(per.sum()), alpha, *payment_sizes(sample, metric, count, per))


def estimate(sample: Sample, metric: Metric | str, alpha: float = ALPHA) -> Interval:
    """For a share or a rare count, the wider of the interval across groups and an exact one."""
    metric = METRICS[metric] if isinstance(metric, str) else metric
    known, key = _known.setdefault(sample, {}), (metric, alpha, int(sample.counter("games").sum()))  # it may grow
    if key not in known:
        known[key] = _estimate(sample, metric, at_each_look(alpha, sample.matchup.looks))
    return known[key]


def _estimate(sample: Sample, metric: Metric, alpha: float) -> Interval:
    if not metric.exists_at(sample.matchup.variant.players):
        return UNKNOWN
    if not isinstance(metric.statistic, str):
        return _quantile(sample, metric.count, metric.statistic, alpha)
    interval = jackknife(sample, metric).interval(alpha)
    is_share = metric.unit == "share" and metric.statistic == "ratio"
    if not math.isnan(interval.estimate) and (is_share or is_rare(sample, metric)):
        interval = interval.widened_to(*exact_bounds(sample, metric, alpha))
    return interval.within(0, ceiling(sample, metric))


def _quantile(sample: Sample, histogram: str, share: float, alpha: float) -> Interval:
    """Woodruff's way: the values at which the interval for the share of games at or below them holds `share`."""
    games, at_most = sample.counter("games"), np.cumsum(sample.counter(histogram), axis=1)
    seen = np.flatnonzero(sample.counter(histogram).sum(axis=0))
    shares = [
        Jackknife.of(np.divide, games, at_most[:, value], games)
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
