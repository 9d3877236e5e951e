"""The ducats that a report says to bring."""

import math

import pytest
from playing import matchup_of, played

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.bank import ducats_needed
from intrigo_balance.variant import load_variant


def with_bank(bank):
    return load_variant("standard").with_rules({"money.bank": bank})


def advice(matchup):
    with Scheduler() as scheduler:
        return ducats_needed(scheduler, *scheduler.play([matchup]))


@pytest.mark.slow
def test_the_advice_holds_for_bots_that_learn_the_advised_bank():
    bring = int(advice(matchup_of(with_bank(4), "greedy")).estimate)
    (followed,) = played(matchup_of(with_bank(bring), "greedy", seed=1))
    assert estimate(followed, "bank_ran_dry").estimate <= 0.01
    assert bring <= estimate(followed, "ducats_in_play").estimate + 3, "it is more than is needed"


def test_too_few_games_promise_nothing():
    found = advice(matchup_of(with_bank(4), "untrained", games=16))
    assert found.estimate > 4
    assert found.high == math.inf
