import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import legal_choices, sized
from rules.tables import Table

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.records.notation import IllegalMove

# Slots 1, 6 and 8 are free, the card in slot 3 and room 5 are face down, and seat 2 is to move.
BUSY = ("pink4 3", "assassin 4 3", "thief 5 5", "green4 2", "pink2 7")
FULL = ("pink2 1", "pink2 2", "pink4 3", "green2 4", "green2 5", "green4 6", "yellow3 7", "yellow3 8")


@pytest.mark.parametrize("powers", ["required", "optional"])
def test_every_legal_move_is_found_by_its_text(powers):
    table = Table("pink4 3", "green4 5", rules={"influence.powers": powers})
    moves = table.referee.choices()
    texts = [table.notation.move_text(move) for move in moves]
    assert [table.find(text) for text in texts] == moves
    assert {text.split()[0] for text in texts} >= set(INFLUENCE_CARDS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  Pink 2\t1 ", "pink2 1"),
        ("PINK2\xa001", "pink2 1"),
        ("gondolier 2 5 3", "gondolier 2 3 5"),
        ("gondolier 4 5 3", "gondolier 4 3 5"),
        ("Merchant 1, 6, 1", "merchant 1 1 6"),
        ("courtesan 1 2 Yellow 3", "courtesan 1 2 yellow3"),
    ],
)
def test_moves_are_read_as_meant(typed, meant):
    table = Table("pink4 3", "green4 5")
    assert table.notation.move_text(table.find(typed)) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("green2 2", "slot 2 is taken"),
        ("pink4 1", "pink4 is not in the hand of seat 2 (green), who holds pink2, green2 and yellow3"),
        ("pink3 1", "no card 'pink3'; it has pink2 and pink4"),
        ("green2 9", "no slot '9'; the slots are numbered 1 to 8"),
        ("green2 0", "no slot '0'"),
        ("green2 -1", "write it like"),
        ("green2 1.5", "write it like"),
        ("green2 " + "1" * 5000, "no slot"),
        ("", "a move starts with a card"),
        ("asassin 1 2", "did you mean 'assassin'?"),
        ("pass 1", "nothing after it"),
        ("guard 1 2", "write it like 'guard 4 3 9'"),
        ("guard 1 2 1", "taken by the guard itself"),
        ("guard 1 8 6", "slot 8 holds no family card"),
        ("guard 1 6 2", "slot 6 is not beside the guard in slot 1; slots 2 and 8 are"),
        ("gondolier 1 2 2", "slot 2 is named twice"),
        ("courtesan 1 2 pink2", "slot 2 is taken"),
        ("courtesan 1 8 green4", "green4 is in nobody's hand"),
        ("thief 1 9", "no room '9'"),
        ("merchant 1 2 4", "both hold only ducats"),
        ("merchant 1 3 4", "neither room 3 nor room 4 is beside"),
        (5, "a move is text"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_illegal_move_is_told_its_cause(text, cause):
    with pytest.raises(IllegalMove, match=re.escape(cause)):
        Table(*BUSY).find(text)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"costs.thief": []}, "these rules have no thief"),
        ({"costs.thief": [1]}, "the thief pile is empty"),
        ({"influence.hires_per_round": 1}, "already hired 1 card"),
        ({"money.ducats_per_room": 0}, "room 6 is empty"),
    ],
)
def test_a_hire_that_the_rules_forbid(rules, cause):
    with pytest.raises(IllegalMove, match=cause):
        Table("thief 1 1", "green4 3", "thief 6 6", rules=rules)


def test_a_full_board_has_no_moves():
    table = Table(*FULL)
    assert table.referee.choices() == []
    with pytest.raises(IllegalMove, match="nobody has a choice"):
        table.find("pass")


def test_threads_list_moves_at_once():
    def listing(table):
        return legal_choices(table.rules, table.state)

    tables = [Table(*BUSY[:played]) for played in range(len(BUSY))] * 40
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(listing, tables)) == [listing(table) for table in tables]


_PLACES = st.integers(0, 9).map(str)
_CARDS = st.sampled_from([*Table.HANDS, "red9"])
_NEAR_MOVES = st.builds(
    lambda card, rest: " ".join([card, *rest]),
    st.sampled_from([*INFLUENCE_CARDS, "pass"]) | _CARDS,
    st.lists(_PLACES, max_size=4) | st.tuples(_PLACES, _PLACES, _CARDS | st.text(max_size=3)),
)


@settings(derandomize=True, deadline=None, max_examples=sized(100, 600))
@given(st.integers(0, len(BUSY)), _NEAR_MOVES | st.text())
def test_any_text_is_a_legal_move_or_has_a_cause(played, text):
    table = Table(*BUSY[:played])
    try:
        assert table.find(text) in table.referee.choices()
    except IllegalMove as error:
        assert "do not allow this move" not in str(error)
