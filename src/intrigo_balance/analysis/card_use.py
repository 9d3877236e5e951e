"""How often each influence card is hired, beside the others."""

from functools import reduce
from operator import add

from intrigo_balance.analysis.estimates import estimate, jackknife
from intrigo_balance.catalog.metrics import Metric, card_metric
from intrigo_balance.simulation.sample import Sample

_NEGLECTED = 0.5  # of the hires of an average other pile


def hires_by_pile(sample: Sample) -> list[Metric]:
    """The most hired first."""
    hires = [card_metric(pile.name, "hires") for pile in sample.matchup.variant.piles if pile.prices]
    return sorted(hires, key=lambda metric: -estimate(sample, metric).estimate)


def is_neglected(sample: Sample, card: str) -> bool | None:
    """Whether it is hired under half as often as the average other pile. None where the games can't tell."""
    others = {metric.card: jackknife(sample, metric) for metric in hires_by_pile(sample)}
    if (own := others.pop(card, None)) is None or not others:
        return None
    bar = reduce(lambda one, other: one.combined(other, add), others.values()) * (_NEGLECTED / len(others))
    lead = (own - bar).interval()
    return True if lead.high < 0 else False if lead.low > 0 else None
