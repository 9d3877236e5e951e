"""`--precision`: Stein's two stages. The first stage's spread alone decides how many waves are played."""

import math
from collections.abc import Sequence
from numbers import Real

from intrigo_balance.analysis.comparison import Pair, change
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import SHARE_MARGIN, Metric
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.sample import Sample

_FINEST = 0.0005
_SPARE = 1.2  # the variants' own intervals use the spread of all games, which may turn out a little larger


def check_precision(precision: float) -> None:
    if not isinstance(precision, Real) or not _FINEST <= precision < 1:
        raise InputError(
            f"--precision is the widest ± allowed on a share, from {_FINEST} to below 1 (0.01 or 1% is one "
            f"percentage point), not {precision!r}."
        )


def allowed_half_width(metric: Metric, precision: float) -> float:
    """A metric that is no share gets the same fraction of its own margin."""
    return precision if metric.unit == "share" else precision / SHARE_MARGIN * metric.margin


def times_the_games(
    samples: Sequence[Sample], pairs: Sequence[Pair], metrics: Sequence[Metric], precision: float
) -> int:
    """How many first stages it takes to make every interval of `metrics` narrow enough."""
    needed = 1.0
    for metric in (each for each in metrics if each.is_compared):  # a quantile's interval shrinks in jumps
        seated = [sample for sample in samples if metric.exists_at(sample.matchup.variant.players)]
        intervals = [(_SPARE, estimate(sample, metric)) for sample in seated]
        intervals += [(1.0, change(*pair, metric)) for pair in pairs if all(each in seated for each in pair)]
        for spare, interval in intervals:
            half = max(interval.high - interval.estimate, interval.estimate - interval.low)
            if math.isfinite(half) and half > allowed_half_width(metric, precision):
                needed = max(needed, spare * (half / allowed_half_width(metric, precision)) ** 2)
    return math.ceil(needed)
