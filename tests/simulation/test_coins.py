"""`coin_fight` follows what ducats are good for. `benchmarks/coins.py` holds it against a seat that ignores them."""

import pytest
from playing import EVERY_KIND, changed, matchup_of, outcome_of, stepping

from intrigo_balance.records import Table
from intrigo_balance.rules.state import PLACING
from intrigo_balance.simulation.loop import COIN_QUESTION_SHARE
from intrigo_balance.simulation.recording import record_game

NOTHING_FOR_SALE = {"costs.all": []}
HEAPS = {"money.ducats_per_room": 5, "money.refill": "always", "money.bank": "unlimited"}
ON_POINTS = {"victory.max_rounds": 2, "victory.at_max_rounds": "most_points"}


def coin_fight(rules, bots, games=6):
    tally = outcome_of(changed(rules), bots, range(0, games * COIN_QUESTION_SHARE, COIN_QUESTION_SHARE)).tally
    assert tally.asked_turns == tally.turns
    return tally.coin_turns / tally.asked_turns


@pytest.mark.parametrize("bots", [*EVERY_KIND, "casual"])
def test_nobody_fights_over_ducats_that_buy_nothing(bots):
    for rules in (NOTHING_FOR_SALE, NOTHING_FOR_SALE | HEAPS, {"costs.all": [1_000]}, {"money.ducats_per_room": 0}):
        assert coin_fight(rules, bots, games=3) == 0


def test_a_bot_with_no_judgement_fights_over_nothing():
    assert coin_fight({}, "random") == 0


def test_scarce_ducats_are_fought_over_and_heaps_are_not():
    """With heaps, a seat that ignores ducats loses nothing."""
    scarce = coin_fight({}, "expert", games=20)
    assert scarce > 0.05 and coin_fight(HEAPS, "expert", games=20) < scarce / 2


def test_ducats_that_only_break_ties_are_fought_over():
    assert coin_fight(NOTHING_FOR_SALE | ON_POINTS, "expert") > 0
    assert coin_fight(NOTHING_FOR_SALE | {"scoring.ties": "richer"}, "expert") > 0


def turns_before_a_need(record):
    """Every turn of a round before the last in which its player ran short, or up to a tie-break that it was in."""
    piles, rounds = {card: list(prices) for card, prices in record["rules"]["costs"].items()}, record["rounds"]
    moves = [(number, move.split()[0]) for number, each in enumerate(rounds) for move in each["moves"]]
    tables = [each.state for each in Table(record).decisions() if each.state.phase == PLACING]
    needed_in = [0] * 4
    for (number, word), table in zip(moves, tables, strict=True):
        if word in piles:
            price = piles[word].pop(0)
            if table.purses[table.turn] - price < min((pile[0] for pile in piles.values() if pile), default=price):
                needed_in[table.turn] = number
    totals = [sum(points.values()) for points in rounds[-1]["points"]]
    if record["condition"] == "most_points" and totals.count(max(totals)) > 1:
        needed_in = [len(rounds) if each == max(totals) else at for each, at in zip(totals, needed_in, strict=True)]
    return sum(number < needed_in[table.turn] for (number, _), table in zip(moves, tables, strict=True))


@pytest.mark.parametrize("rules", [{}, {"costs.all": [2, 3, 5]}, {"money.ducats_per_room": 2}, ON_POINTS], ids=str)
def test_a_move_for_ducats_counts_once_its_player_needs_them(rules):
    """Here every move is taken to be made for ducats."""
    variant, games = changed(rules), 6
    for run in stepping(variant, "random", games):
        state = run.loop.state
        run.loop.counters.game.coin_moves[state.turn] += state.phase == PLACING
    expected = sum(turns_before_a_need(record_game(matchup_of(variant, "random"), game)) for game in range(games))
    assert 0 < run.loop.counters.tally.coin_turns == expected < run.loop.counters.tally.turns
