"""How many ducats to bring, so that the bank pays in full in 99% of games."""

import math
from dataclasses import replace

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler

_RARELY = 0.01
_GAMES, _GROUPS = 800, 20  # with fewer than 368 games, no bank is sure to last in 99%


def ducats_needed(scheduler: Scheduler, sample: Sample) -> Interval:
    """The estimate is the advice. The upper bound is infinite where the games could not confirm it.

    A bank that runs dry hides how many more were wanted, so some games are then played with an endless one. Bots that
    have adapted to being poor would play as the poor do, so those are prepared afresh.
    """
    if estimate(sample, "bank_ran_dry").estimate > _RARELY:
        matchup = sample.matchup
        effort = replace(matchup.effort, groups=_GROUPS, games=_GAMES, looks=1)
        few = replace(matchup, effort=effort, keeps_rows=False, looks=1)
        endless = replace(
            few,
            variant=matchup.variant.with_rules({"money.bank": "unlimited"}),
            games=min(few.wave_deals * few.rotations, matchup.games),
            trained_on=None if sample.preparation.learned else matchup.variant,
        )
        (sample,) = scheduler.play([endless])
    found = estimate(sample, "ducats_in_play")
    # The upper end of the interval, since its middle would fall short every other time.
    return replace(found, estimate=found.high) if math.isfinite(found.high) else found
