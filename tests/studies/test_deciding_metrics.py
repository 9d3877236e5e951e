"""The metrics of the deciding move."""

from types import SimpleNamespace

import pytest

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import METRICS, card_metric, metrics_for
from intrigo_balance.rules.moves import BOOST, PLACE
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant


def test_the_catalog_numbers_actions_as_the_rules_do():
    assert (METRICS["decided_by_boost"].index, METRICS["decided_by_placement"].index) == (BOOST, PLACE)


def test_a_new_card_takes_no_name_that_is_in_use():
    names = [
        metric.name
        for metric in metrics_for(
            variants=[SimpleNamespace(card_names=["bishop", "market", "boost", "winner"], house_rules={})]
        )
    ]
    assert len(set(names)) == len(names)
    assert {"decided_by_bishop", "last_mover_won_by_bishop", "decided_by_card_market"} <= set(names)


def test_the_ways_to_decide_a_game_add_up_to_the_games_with_a_winner():
    changes = {"money.income": 2, "money.boost_price": 1, "market.point_price": 4, "market.can_win": True}
    changes |= {"cards.doge.power": "claim_room", "costs.doge": [1, 2], "influence.reuse": True}  # or he sells out
    variant = load_variant("standard").with_rules(changes)
    with Scheduler() as scheduler:
        (sample,) = scheduler.play([Settings("quick", 400, bots="untrained").matchup(variant)])

    def share(topic):
        metrics = [each for each in metrics_for(variants=[variant]) if each.topic == topic]
        return sum(estimate(sample, each).estimate for each in metrics)

    assert share("deciding") == pytest.approx(1 - estimate(sample, "unfinished").estimate)
    assert 0 < share("last_mover") < estimate(sample, "last_mover_wins").estimate
    assert estimate(sample, card_metric("doge", "decided")).estimate > 0
