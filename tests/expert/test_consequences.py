"""What the player works out by trying moves on the rules. None of it depends on its weights."""

import pytest
from playing import changed, legal_choices, stepping

from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.expert.inputs import LED
from intrigo_balance.rules.moves import is_hire, parts
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import PLACING

RICH = {"money.income": 3, "money.bank": "unlimited", "influence.reuse": True, "victory.same_area": 3}


def seals_short(adviser, state):
    """By seat, after a real scoring of the board as it lies."""
    adviser.chances(state, int(state.turn))
    return adviser._mind.threats.shorts[LED].tolist()


def late_tables(variant, games):
    for run in stepping(variant, "greedy", games=games):
        if run.loop.state.phase == PLACING and 3 <= int(run.loop.state.free_slots).bit_count() <= 5:
            yield run.rules, run.loop.state


def slots_that(adviser, rules, state, moves, is_wanted):
    found = 0
    for move in moves:
        after = Referee(rules, state)
        after.choose(move)
        found |= is_wanted(seals_short(adviser, after.state)) << parts(move)[1]
    return found


def test_it_finds_the_slots_from_which_one_move_would_reach_the_goal():
    variant, tables, missed = changed(RICH), [], 0
    adviser = Adviser(variant)
    for rules, state in late_tables(variant, 5):
        mover = int(state.turn)
        if seals_short(adviser, state)[mover] == 1:
            found = int(adviser._mind.threats.swings[mover])
            true = slots_that(adviser, rules, state, legal_choices(rules, state), lambda short, at=mover: not short[at])
            assert found & ~true == 0
            missed += found != true  # as where one hire gains two seals, neither of which would do alone
            tables.append(true)
    assert len(tables) > 10 and 0 in tables and any(tables) and missed <= len(tables) / 10


def test_it_finds_the_slots_from_which_a_hire_would_stop_a_winner():
    variant, tables = changed(RICH), []
    adviser = Adviser(variant)
    for rules, state in late_tables(variant, 8):
        shorts, mover = seals_short(adviser, state)[:4], int(state.turn)
        if shorts.count(0) == 1 and shorts[mover] > 0:
            found, winner = int(adviser._mind.threats.stops[mover]), shorts.index(0)
            hires = filter(is_hire, legal_choices(rules, state))
            tables.append((found, slots_that(adviser, rules, state, hires, lambda short, at=winner: short[at] > 0)))
    assert len(tables) > 5 and all(found & ~true == 0 for found, true in tables)
    assert sum(found == true for found, true in tables) >= 0.8 * len(tables)


def punches(rules):
    variant = changed(rules)
    adviser = Adviser(variant)
    adviser.chances(next(stepping(variant, "random")).loop.state)
    return {card: tuple(adviser._mind.sight.punches[1 << pile]) for pile, card in enumerate(variant.card_names)}


def test_a_pile_is_known_by_what_its_hires_do():
    cards = {"cards.doge": {"power": "claim_room", "reach": "anywhere"}, "cards.fool.power": "none"}
    found = punches(cards | {"costs.doge": [1], "costs.fool": [1]})
    assert found["fool"] == (0, 0) and found["doge"][0] == pytest.approx(1, abs=0.02)
    assert found["thief"][0] == 0 and found["thief"][1] > 0.5


def test_rules_about_money_leave_the_piles_as_they_were():
    assert punches({"money.starting_ducats": 4, "costs.all": [2, 3, 5]}) == punches({})
