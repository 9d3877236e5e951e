"""How the expert plays. `tests/bots` holds it to legality and secrecy with the other kinds."""

import pytest
from playing import changed, legal_choices, matchup_of, outcome_of, played, sized, stepping, winner_after

from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.errors import InputError
from intrigo_balance.native.bits import count
from intrigo_balance.native.record import copy_of
from intrigo_balance.records import Table
from intrigo_balance.rules.bank import are_ducats_worthless
from intrigo_balance.rules.moves import fills_last_slot
from intrigo_balance.rules.setup import rules_of
from intrigo_balance.rules.state import ASKING, PLACING
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.variant import load_variant

STANDARD = load_variant("standard")


def share_of(one, many, variant, deals):
    tally = outcome_of(variant, [one] + [many] * (variant.players - 1), range(deals)).tally
    return tally.bot_wins[0] / tally.games


def written(**code):
    return changed({"house_rules.new": {"says": "A rule.", **code}})


@pytest.mark.parametrize(
    "variant", [STANDARD, written(strength="5 - usual if usual else 0")], ids=["printed", "written"]
)
def test_the_policy_head_seldom_hides_the_best_move(variant):
    adviser, bot, losses = Adviser(variant), BuiltInBot(variant, parse_bot("expert"), None, 0), []
    for run in stepping(variant, "greedy", games=sized(2, 10)):
        if run.loop.state.phase == PLACING:
            chances = dict(adviser.best(run.loop.state, 10**6))
            losses.append(max(chances.values()) - chances[bot.choose(run.loop.state)])
    assert sum(loss > 0.01 for loss in losses) < 0.1 * len(losses)


@pytest.mark.parametrize(
    ("effect", "answer"),
    [
        ("pay(bank, player, 1)", "yes"),
        ("player.points[military] += 1", "yes"),
        ("player.left.points[military] += 1", "no"),
        ("pay(bank, player.left, 2)", "no"),
    ],
)
def test_it_takes_a_gift_and_refuses_a_trap(effect, answer):
    code = f'player = players[round % 4]\nif round < 4 and ask(player, "Do you?"):\n  {effect}'
    matchup = matchup_of(written(round_start=code), "expert")
    tables = (Table(record_game(matchup, game)) for game in range(sized(7, 40)))
    answers = [each.text(each.choice) for table in tables for each in table.decisions() if each.state.phase == ASKING]
    assert answers.count(answer) >= 0.95 * len(answers) > 15


def test_partners_have_one_chance():
    variant = changed({"teams": [[1, 3], [2, 4]]})
    adviser = Adviser(variant)
    for run in stepping(variant, "random"):
        one, two, three, four = adviser.chances(run.loop.state)
        assert (one, two, one + two) == pytest.approx((three, four, 1), abs=1e-3)


@pytest.mark.parametrize("bots", ["expert", "expert:look=1:goal=same_area"])
def test_the_last_move_throws_no_win_away(bots):
    before, chances = None, 0
    for run in stepping("more_money", bots, games=30):
        if before is not None:
            endings = [move for move in legal_choices(run.rules, before) if fills_last_slot(run.rules, before, move)]
            if any(winner_after(run.rules, before, move) == before.turn for move in endings):
                chances += 1
                assert winner_after(run.rules, before, run.loop.last_choice) == before.turn
        state = run.loop.state
        is_late = state.phase == PLACING and count(state.free_slots) <= 2 and state.round_number > 2
        before = copy_of(state) if is_late else None
    assert chances > 0


def test_a_change_of_currency_changes_nothing():
    def in_currency(unit):
        prices = {"costs.all": [unit, 2 * unit, 4 * unit], "market.point_price": 4 * unit, "money.bank": 32 * unit}
        sums = dict.fromkeys(("starting_ducats", "ducats_per_room", "income", "boost_price"), unit)
        return STANDARD.with_rules(prices | {f"money.{key}": value for key, value in sums.items()})

    one, three = played(*(matchup_of(in_currency(unit), "expert", games=2) for unit in (1, 3)))
    for counter in ("seat_wins", "rounds", "card_hires", "boosts", "points_bought", "turns"):
        assert (one.counter(counter) == three.counter(counter)).all()
    assert (3 * one.counter("spent") == three.counter("spent")).all()


@pytest.mark.parametrize(
    ("rules", "many", "deals", "least"),
    [
        ({}, "casual", 40, 0.45),
        ({}, "greedy", 60, 0.3),
        ({"players": 3}, "casual", 40, 0.5),
        ({"victory": {"total_points": 20, "same_area": None, "different_areas": None}}, "judge:budget=8", 5, 0.7),
        ({"house_rules.low": {"says": "Low wins.", "strength": "5 - usual if usual else 0"}}, "judge:budget=8", 5, 0.7),
        ({"teams": [[1, 3], [2, 4]]}, "random", 10, 0.8),
    ],
)
def test_it_beats_the_other_bots(rules, many, deals, least):
    assert share_of("expert", many, changed(rules), deals) > least


def test_its_handicaps_cost_it():
    assert share_of("expert:ban=all", "expert", STANDARD, 40) < 0.15
    assert share_of("expert:slips=1", "expert", STANDARD, 40) < 0.18


@pytest.mark.slow
@pytest.mark.parametrize("handicap", ["ban=all", "draft=random", "money=0", "slips=0.5", "careless=3"])
def test_a_handicap_costs_greedy_games(handicap):
    assert share_of(f"greedy:{handicap}", "greedy", STANDARD, 600) < 0.235


@pytest.mark.slow
def test_more_ducats_win_more_games():
    one, five = (share_of(f"greedy:extra={ducats}", "greedy", STANDARD, 600) for ducats in (1, 5))
    assert 0.25 < one < five > 0.32


@pytest.mark.parametrize(
    "use",
    [
        {"costs.thief": [0, 1]}, {"money.boost_price": 1}, {"market.point_price": 9}, {"scoring.ties": "richer"},
        {"victory.finish": "end_of_round"}, {"victory.at_max_rounds": "most_points"}, {"house_rules.pity": "on"},
    ],
)  # fmt: skip
def test_any_use_makes_ducats_worth_something(use):
    assert are_ducats_worthless(rules_of(changed({"costs.all": [0], "market.trade": 2})))
    assert not are_ducats_worthless(rules_of(changed({"costs.all": [0], **use})))


def test_it_does_not_chase_worthless_ducats():
    """Or one who cares nothing for them would win more than a fair share."""
    assert share_of("greedy:money=0", "greedy", changed({"costs.all": []}), 100) == pytest.approx(0.25, abs=0.02)


@pytest.mark.slow
def test_it_notices_a_bargain_and_a_waste():
    bargain = changed({"cards.doge": {"power": "claim_room", "reach": "anywhere"}, "costs.doge": [1] * 8})
    assert share_of("expert:ban=doge", "expert", bargain, 200) < 0.15
    waste = changed({"cards.fool.power": "none", "costs.fool": [4] * 8})
    assert outcome_of(waste, "expert", range(200)).tally.card_hires[waste.card_names.index("fool")] < 0.5 * 200


@pytest.mark.parametrize(("bot", "option"), [("expert", "budget"), ("search", "look"), ("casual", "look")])
def test_an_option_of_another_setting_is_refused_by_name(bot, option):
    with pytest.raises(InputError, match=f"{bot} has no option '{option}'"):
        parse_bot(f"{bot}:{option}=8")


def test_advice_is_exact_where_the_rules_settle_the_game():
    adviser = Adviser(STANDARD)
    for run in stepping("standard", "random"):
        assert sum(adviser.chances(run.loop.state)) == pytest.approx(1)
    assert adviser.chances(run.loop.state)[run.loop.state.winner] == 1
