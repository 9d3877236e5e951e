"""Reviews and forecasts under teams, unseen cards and written rules."""

import pytest
from playing import matchup_of

from intrigo_balance import load_variant
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.records import Table
from intrigo_balance.reporting.render.markdown import to_markdown
from intrigo_balance.reporting.review import review_report
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.deciding import look_ahead
from intrigo_balance.studies.judging import judge
from intrigo_balance.studies.levels import LEVELS
from intrigo_balance.studies.review import review_game
from intrigo_balance.studies.settings import Settings

STANDARD = load_variant("standard")
TEAMS = {"teams": [[1, 3], [2, 4]]}
FIRST_SEAL = {"house_rules.first.says": "One point wins.", "house_rules.first.wins": "player.total_points > 0"}
BARRED = {"house_rules.barred.says": "Nobody takes a room.", "house_rules.barred.taker": "nobody"}
NEARLY = {"craft": STANDARD.victory.same_area - 1}
HIRE = "thief 1 1"


def ending(rules, points, held, played, before="yellow2 16"):
    """Red and then pink fill the two slots round room 1, the only one with a seal. Pink's move is judged."""
    variant = STANDARD.with_rules(rules)
    notation = Table.start(variant).notation
    others = [notation.cards[card] for card in notation.deck]
    for card in (held, "yellow2"):
        others.remove(card)
    cards = [f"{card} {slot}" for slot, card in enumerate(others, 2)]
    position = {"first": 2, "points": points, "rooms": {"1": "craft"}, "cards": cards}
    table = Table.start(variant, position=position).choose(before).choose(played)
    return table, judge([*table.decisions()][-1], Adviser(variant))


@pytest.mark.parametrize(
    ("rules", "points", "held"), [(TEAMS, [{}, {}, NEARLY, {}], "blue4"), (FIRST_SEAL, [{}] * 4, "pink4")]
)
def test_the_rules_say_which_move_wins(rules, points, held):
    _, won = ending(rules, points, held, f"{held} 1")
    assert (won.is_mistake, won.chance_played, won.loss) == (False, 1, 0)
    _, thrown = ending(rules, points, held, HIRE)
    assert (thrown.throws_win, thrown.best) == (True, f"{held} 1")


@pytest.mark.parametrize(
    ("rules", "before", "throws_win"),
    [
        ({"secret_plays": 1}, "yellow2 16", True),
        ({"secret_plays": 1}, "yellow2* 16", False),
        (BARRED, "yellow2 16", False),
    ],
)
def test_a_win_that_was_not_to_be_seen_or_had_is_not_thrown_away(rules, before, throws_win):
    _, judged = ending(rules, [NEARLY, {}, {}, {}], "pink4", HIRE, before)
    assert judged.throws_win == throws_win


def reviewed(table, is_sound=True):
    bots = {name: BuiltInBot(table.variant, parse_bot(name), None, 0) for name in LEVELS}
    game = review_game(table, Adviser(table.variant, None, is_sound), bots)
    return to_markdown(review_report("a game", {1: game}, Settings()))


def test_the_review_names_all_winners_and_says_when_the_expert_is_out_of_its_depth():
    table, _ = ending(TEAMS, [{}, {}, NEARLY, {}], "blue4", "blue4 1")
    assert "Pink and blue won in round 1. No move can be called a mistake." in reviewed(table, is_sound=False)
    assert "out of its depth" in reviewed(table, is_sound=False) and "out of its depth" not in reviewed(table)


def test_an_answer_to_a_rule_is_judged():
    code = 'if ask(player, "Take two points?"):\n  player.points[craft] += 2'
    variant = STANDARD.with_rules({"house_rules.gift": {"says": "A gift.", "card_placed": code}})
    text = reviewed(Table.start(variant, position={"rooms": {"1": "craft"}}).choose("pink4 1").choose("no"))
    assert "The dearest mistake was pink's in round 1, answer 1" in text and "yes was better" in text


@pytest.mark.parametrize(("rules", "fair"), [(TEAMS, 0.5), (FIRST_SEAL, 0.25)])
def test_chances_are_forecast_for_any_goal(rules, fair):
    with Scheduler() as scheduler:
        outlook = look_ahead(scheduler, matchup_of(STANDARD.with_rules(rules), "expert", 100))
    assert outlook.fair_share == fair
    assert sum(outlook.seat(seat, 1).estimate for seat in (1, 2, 3, 4)) == pytest.approx(4 * fair, abs=0.1)
