"""Win shares in experiments on one player.

They are shares of the games that had a winner, so a fair share is one over the players whatever the round limit.
"""

import math
from dataclasses import replace

from intrigo_balance.analysis.estimates import estimate, jackknife
from intrigo_balance.analysis.fairness import winners_a_win
from intrigo_balance.analysis.intervals import ALPHA, UNKNOWN, Interval, Jackknife, exact_share
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.simulation.sample import Sample

SHARE = replace(METRICS["bot_1_wins"], per="finished")


def fair_share(sample: Sample) -> float:
    return winners_a_win(sample) / sample.matchup.variant.players


def share(sample: Sample, metric: str = SHARE.name, alpha: float = ALPHA) -> Interval:
    """By default, that of the one bot."""
    return estimate(sample, replace(METRICS[metric], per="finished"), alpha)


def gain(sample: Sample, metric: str = SHARE.name, alpha: float = ALPHA) -> Interval:
    """Over a fair share."""
    found, fair = share(sample, metric, alpha), fair_share(sample)
    return Interval(found.estimate - fair, found.low - fair, found.high - fair)


def loss(sample: Sample, alpha: float = ALPHA) -> Interval:
    lost = gain(sample, alpha=alpha).scaled(-1)
    return Interval(lost.estimate + 0.0, lost.low + 0.0, lost.high + 0.0)  # no -0.0 in a CSV file


def gain_jackknife(sample: Sample) -> Jackknife:
    found, fair = jackknife(sample, SHARE), fair_share(sample)
    return Jackknife(found.value - fair, found.without - fair, found.games)


def loss_jackknife(sample: Sample) -> Jackknife:
    return gain_jackknife(sample) * -1


def gap(one: Jackknife, other: Jackknife, alpha: float = ALPHA) -> Interval:
    """Between two shares on the same deals. Groups that happen to agree exactly don't make it certain."""
    found = (one - other).interval(alpha)
    if math.isnan(found.estimate):
        return found
    _, unseen = exact_share(0, int(one.games.sum()), alpha)
    return found.widened_to(found.estimate - unseen, found.estimate + unseen).within(-1, 1)


def ratio(top: Jackknife, bottom: Jackknife) -> Interval:
    """Fieller's interval, which allows for a noisy divisor. Unknown unless `bottom` is clearly above zero."""
    above, below, between = (each.half_width() ** 2 for each in (top, bottom, top - bottom))
    if not (bottom.value > 0 and bottom.value**2 > below and math.isfinite(above)):
        return UNKNOWN
    square, cross = bottom.value**2 - below, top.value * bottom.value - (above + below - between) / 2
    root = math.sqrt(max(0.0, cross**2 - square * (top.value**2 - above)))
    return Interval(top.value / bottom.value, (cross - root) / square, (cross + root) / square)
