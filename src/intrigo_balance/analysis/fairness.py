"""Whether a seat, or a place in the turn order, wins more or less than its share."""

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import ALPHA, Interval
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.simulation.sample import Sample

TOPICS = ("seats", "order", "places")


def fair_share(sample: Sample) -> float:
    """Of all games, unfinished ones too."""
    return (1 - estimate(sample, "unfinished").estimate) / sample.matchup.variant.players


def edge(sample: Sample, metric: Metric, alpha: float = ALPHA) -> Interval:
    """The share of the wins, less a fair one."""
    fair = fair_share(sample)
    return estimate(sample, metric, alpha).minus(Interval(fair, fair, fair))


def adjusted_edge(sample: Sample, metric: Metric) -> Interval:
    """A report picks the seat or place furthest from fair, so their intervals allow for that choice (Bonferroni)."""
    return edge(sample, metric, ALPHA if metric.topic == "order" else ALPHA / sample.matchup.variant.players)


def clear_edge(sample: Sample, metric: Metric) -> float | None:
    """The edge, if it is clear and large enough to notice."""
    found = adjusted_edge(sample, metric)
    return found.estimate if found.low * found.high > 0 and abs(found.estimate) >= metric.margin else None
