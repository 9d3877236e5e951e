"""How many ducats to bring, so that the bank pays in full in 99% of games."""

import math
from dataclasses import replace

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.bots import effort_for
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler

_RARELY = 0.01
_OFTEN = 0.1  # bots whose bank ran dry less often than this have not learned to be poor
_MOST_TRIES = 3


def ducats_needed(scheduler: Scheduler, sample: Sample) -> Interval:
    """The estimate is the advice. The upper bound is infinite where the games could not confirm it.

    A bank that runs dry hides how many more were wanted, so the same bots then play with an endless one. But bots
    that grew up poor play as the poor do. So new bots learn the advised bank, and it is raised until it lasts them.
    """
    if _lasts(sample):
        return _advice(sample)
    matchup = _few_groups(sample.matchup)
    grew_up_poor = matchup.learns and estimate(sample, "bank_ran_dry").estimate > _OFTEN
    for _ in range(_MOST_TRIES):
        endless = matchup.variant.with_rules({"money.bank": "unlimited"})
        advice = _advice(scheduler.play([replace(matchup, variant=endless, trained_on=matchup.variant)])[0])
        if math.isinf(advice.high) or not grew_up_poor:
            return advice
        bank = max(int(advice.estimate), int(matchup.variant.money.bank) + 1)
        try:
            matchup = replace(matchup, variant=matchup.variant.with_rules({"money.bank": bank}))
        except InputError:  # more than a variant's bank can hold
            break
        (followed,) = scheduler.play([matchup])
        if _lasts(followed):
            return Interval(bank, estimate(followed, "ducats_in_play").low, bank)
    return replace(advice, high=math.inf)


def _lasts(sample: Sample) -> bool:
    return estimate(sample, "bank_ran_dry").estimate <= _RARELY


def _advice(sample: Sample) -> Interval:
    """The upper end of the interval, since its middle would fall short every other time."""
    found = estimate(sample, "ducats_in_play")
    return replace(found, estimate=found.high) if math.isfinite(found.high) else found


def _few_groups(matchup: Matchup) -> Matchup:
    """The same kind of bots, in no more groups and games than at quick effort."""
    effort, quick = matchup.effort, effort_for(matchup.bots, "quick")
    few = replace(matchup, effort=replace(effort, groups=quick.groups, games=quick.games), keeps_rows=False)
    return replace(few, games=min(few.wave_deals * few.rotations, matchup.games))
