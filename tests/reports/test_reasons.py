"""The reason for a move, on boards where it is plain."""

import pytest

from intrigo_balance.records import Table
from intrigo_balance.records.aftermath import after_move
from intrigo_balance.records.objections import find_choice
from intrigo_balance.reporting.reasons import reason
from intrigo_balance.reporting.replay.cast import Cast


def why(move, instead=None, cards=("green3 4",), points=({}, {}, {}, {})):
    """Pink is to move. Room 5 lies between slots 4 and 5."""
    position = {
        "rooms": {"5": "trade", "8": 2},
        "cards": cards,
        "points": points,
        "turn": 1,
        "first": -len(cards) % 4 + 1,
    }
    hands = [["pink4", "blue4", "yellow4", "red2"], None, None, None]
    table = Table({"format": 1, "position": position, "rounds": [{"picks": hands, "unfinished": True}]})
    best, other = (text and find_choice(table.notation, table.state, text) for text in (move, instead))
    return reason(*(after_move(table.notation, table.state, each) for each in (best, other)), Cast())


@pytest.mark.parametrize(
    ("move", "instead", "expected"),
    [
        ("pink4 5", None, "takes the trade seal in room 5 from green"),
        ("yellow4 5", None, "keeps green from the trade seal in room 5"),
        ("pink4 8", None, "goes for 2 ducats in room 8"),
        ("blue4 12", None, "wastes blue's card, and gives no seal away"),
        ("yellow4 12", "pink4 12", "keeps pink4 for later"),
        ("blue4 8", None, "gives blue ducats, but no seal"),
        ("yellow4 12", "blue4 8", "keeps blue from 2 ducats in room 8"),
        ("yellow4 12", "yellow4 13", "pays off only later, as the expert sees it"),
    ],
)
def test_what_a_move_takes_and_denies(move, instead, expected):
    assert why(move, instead) == expected


def test_a_seal_that_both_moves_give_away_is_not_said_to_be_kept():
    assert why("blue4 4", "blue4 5", cards=()) == "gives away what matters least"


def test_a_win_comes_before_all_else():
    nearly = {"trade": 3}
    assert why("yellow4 5", points=({}, nearly, {}, {})) == "stops green from taking room 5, which would win"
    assert why("pink4 5", points=(nearly, {}, {}, {})) == "takes room 5, which would win"
