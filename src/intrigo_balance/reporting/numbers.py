"""Numbers as a player reads them."""

import math

from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import Metric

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
    return f"{100 * value:{sign}z.{2 if 0 < nearest_end < 0.0005 else 1}f}"


def number(value: float, metric: Metric) -> str:
    """`41.2%` or `5.61`."""
    return MISSING if math.isnan(value) else _bare(value, metric) + ("%" if metric.unit == "share" else "")


def rough(value: float, metric: Metric) -> str:
    """For a sentence: `41%` or `5.6`."""
    if math.isnan(value) or (metric.unit == "share" and not 0.01 <= value <= 0.99):
        return number(value, metric)
    return f"{value:.0%}" if metric.unit == "share" else f"{value:z,.{1 if abs(value) >= 0.15 else 2}f}"


def with_interval(interval: Interval, metric: Metric) -> str:
    """`41.2% (40.1 to 42.3)`."""
    if math.isnan(interval.estimate):
        return MISSING
    return f"{number(interval.estimate, metric)} ({_bare(interval.low, metric)} to {_bare(interval.high, metric)})"


def signed(value: float, metric: Metric) -> str:
    """A difference: `+4.1 pts` between shares, or `+0.32`."""
    return MISSING if math.isnan(value) else _bare(value, metric, "+") + (" pts" if metric.unit == "share" else "")


def signed_with_interval(interval: Interval, metric: Metric) -> str:
    if math.isnan(interval.estimate):
        return MISSING
    low, high = _bare(interval.low, metric, "+"), _bare(interval.high, metric, "+")
    return f"{signed(interval.estimate, metric)} ({low} to {high})"
