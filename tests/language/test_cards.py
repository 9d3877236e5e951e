"""Rules that move cards between hands and the board, where equal cards could be mixed up."""

import pytest
from playing import changed, matchup_of

from intrigo_balance.errors import InputError
from intrigo_balance.records import Table
from intrigo_balance.simulation.recording import record_game

ALL_ALIKE = {"deck.family_values": [3, 3], "deck.neutral_values": [3] * 8, "victory.max_rounds": 2}


def games(bots="random", keys=ALL_ALIKE, **rule):
    matchup = matchup_of(changed({**keys, "house_rules": {"mine": {"says": "x", **rule}}}), bots)
    return [Table(record_game(matchup, game)).game for game in range(4)]


def test_a_card_that_is_remembered_and_passed_on_is_the_one_that_was_picked():
    code = """
before = [[c.owner for c in p.hand] for p in players]
for p in players:
    gift[p] = ask(p, "Which?", p.hand)
for p in players[1:]:
    swap(gift[players[0]], gift[p])
for seat in range(4):
    p = players[seat]
    yellow = len([c for c in p.hand if not c.owner]) - len([o for o in before[seat] if not o])
    if yellow != (not gift[p.left].owner) - (not gift[p].owner):
        pay(bank, p, 1)
"""
    played = [each for game in games(remembers={"gift[player]": None}, drafted=code) for each in game.rounds]
    told = [event.told() for each in played for event in each.events]
    assert any("from pink and" in text for text in told)
    assert not any("pays" in text for text in told)


def test_a_name_that_two_cards_have_is_not_guessed_at():
    rule = {
        "remembers": {"kept": None},
        "drafted": "kept = [c for p in players for c in p.hand if not c.owner][0]",
        "turn_start": "move(kept, free_slots[0])",
    }
    with pytest.raises(InputError, match="there are two such"):
        games(**rule)


@pytest.mark.parametrize("bots", ["random", "judge:budget=4"])
def test_a_card_from_the_board_can_be_taken_back_for_one_from_the_hand(bots):
    code = """
mine, laid = player.hand, [c for c in cards if not c.pile]
if mine and laid:
    old, new = laid[0], mine[-1]
    slot, values = old.slot, [old.value, new.value]
    swap(old, new)
    if slot.card != new or old not in player.hand or values != [old.value, new.value] or len(player.hand) != len(mine):
        pay(bank, player, 1)
"""
    played = [each for game in games(bots, {"victory.max_rounds": 2}, turn_start=code) for each in game.rounds]
    told = [event.told() for each in played for event in each.events]
    assert any(text.startswith("the card in slot") and text.endswith("change places") for text in told)
    assert not any("pays" in text for text in told)


def test_a_rule_can_read_a_piles_price():
    (game, *_) = games(keys={"costs.thief": [5, 7], "victory.max_rounds": 1}, game_start="pay(bank, pink, thief.price)")
    assert game.rounds[0].events[0].told() == "the bank pays 5 ducats to pink"
