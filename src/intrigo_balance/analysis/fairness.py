"""Whether a seat, or a place in the turn order, wins more or less than its share."""

from collections.abc import Sequence

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import ALPHA, EQUIVALENCE_ALPHA, Interval
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.language.instructions import SET_FIRST_PLAYER
from intrigo_balance.rules.state import UNFINISHED
from intrigo_balance.simulation.sample import Sample

TOPICS = ("seats", "order", "places")


def fair_share(sample: Sample) -> float:
    """Of all games, unfinished ones too."""
    return float(sample.counter("winners").sum() / sample.counter("games").sum() / sample.matchup.variant.players)


def winners_a_win(sample: Sample) -> float:
    """More than 1 with teams or shared wins."""
    return float(max(1, sample.counter("winners").sum()) / max(1, sample.counter("finished").sum()))


def winners_an_ending(sample: Sample) -> float:
    """As `winners_a_win`, but the games that a written rule ends with no winner count too."""
    ended = sample.counter("games").sum() - sample.counter("conditions", UNFINISHED).sum()
    return float(max(1, sample.counter("winners").sum()) / max(1, ended))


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


def furthest_from_fair(sample: Sample, metrics: Sequence[Metric]) -> Metric | None:
    """Of those with a clear edge."""
    edges = {metric: abs(found) for metric in metrics if (found := clear_edge(sample, metric))}
    return max(edges, key=edges.__getitem__, default=None)


def is_level(sample: Sample, metrics: Sequence[Metric]) -> bool:
    return all(edge(sample, metric, EQUIVALENCE_ALPHA).is_inside(metric.margin) for metric in metrics)


def score_sets_order(sample: Sample) -> bool:
    """Then a place's wins show who was behind as much as what the place is worth."""
    variant = sample.matchup.variant
    return variant.first_player.startswith("trailing") or variant.program.uses(SET_FIRST_PLAYER)
