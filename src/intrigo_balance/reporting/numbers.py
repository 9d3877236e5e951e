"""Numbers as a player reads them."""

import math
from collections.abc import Sequence

from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.reporting.render.document import Cell

MISSING = "n/a"


def _digits(metric: Metric) -> int:
    if not metric.is_compared:
        return 0
    return 1 if metric.unit == "share" or metric.margin >= 0.75 else 2


def _bare(value: float, metric: Metric, sign: str = "") -> str:
    if math.isinf(value):
        return "?"
    if metric.unit != "share":
        return f"{value:{sign}z,.{_digits(metric)}f}"
    # A bound of 0.02% must not read as a certain 0.0%.
    nearest_end = min(abs(value), abs(1 - value))
    digits = min(4, -math.floor(math.log10(100 * nearest_end))) if 1e-9 < nearest_end < 0.0005 else 1
    return f"{100 * value:{sign}z.{digits}f}"


def number(value: float, metric: Metric) -> str:
    """`41.2%` or `5.61`."""
    return MISSING if math.isnan(value) else _bare(value, metric) + ("%" if metric.unit == "share" else "")


def rough(value: float, metric: Metric) -> str:
    """For a sentence: `41%` or `5.6`."""
    if value == 0:
        return "0%" if metric.unit == "share" else "0"
    if math.isnan(value) or (metric.unit == "share" and not 0.01 <= value <= 0.99 and value != 1):
        return number(value, metric)
    if 0 < value < 0.005:
        return "under 0.01"
    digits = 0 if metric.unit == "minutes" else 1 if abs(value) >= 0.15 and metric.topic != "rates" else 2
    return f"{value:.0%}" if metric.unit == "share" else f"{value:z,.{digits}f}"


def told_apart(one: float, other: float, metric: Metric) -> tuple[str, str]:
    """Two figures for one sentence, with more decimals if they would read the same."""
    form = rough if rough(one, metric) != rough(other, metric) else number
    return form(one, metric), form(other, metric)


def tenths_that_add_up(amounts: Sequence[float], total: float) -> list[float]:
    """Each rounded up or down so that together they make `total`, their rounded sum (the largest remainder method)."""
    tenths = [math.floor(10 * amount) for amount in amounts]
    by_remainder = sorted(range(len(amounts)), key=lambda at: tenths[at] - 10 * amounts[at])
    for at in by_remainder[: round(10 * total) - sum(tenths)]:
        tenths[at] += 1
    return [each / 10 for each in tenths]


def with_interval(interval: Interval, metric: Metric) -> Cell:
    """`41.2% (40.1 to 42.3)`."""
    if math.isnan(interval.estimate):
        return Cell(MISSING)
    return Cell(number(interval.estimate, metric), f"{_bare(interval.low, metric)} to {_bare(interval.high, metric)}")


def signed(value: float, metric: Metric) -> str:
    """A difference: `+4.1 in 100` between shares, or `+0.32`."""
    return MISSING if math.isnan(value) else _bare(value, metric, "+") + (" in 100" if metric.unit == "share" else "")


def signed_with_interval(interval: Interval, metric: Metric) -> Cell:
    """A verdict turns on whether the interval holds zero, so no bound is rounded to zero."""

    def bound(value: float) -> str:
        text = _bare(value, metric, "+")
        if value and not text.strip("+-0."):
            size = value * (100 if metric.unit == "share" else 1)
            return f"{size:+.{min(6, -math.floor(math.log10(abs(size))))}f}"
        return text

    if math.isnan(interval.estimate):
        return Cell(MISSING)
    return Cell(signed(interval.estimate, metric), f"{bound(interval.low)} to {bound(interval.high)}")
