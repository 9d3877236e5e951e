"""A round's `deals`, as people write them."""

import pytest

from intrigo_balance.records import IllegalMove, RecordError, Table, check_record
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.reporting.replay.words import move_in_words

SEALS = ["trade", "church", "craft", "trade", "military", "agriculture"]


def record(deals, moves=("pink4 1", "green4 3", "assassin 2 1"), **rules):
    rules = {"players": 3, "deals": "ducats", "money": {"starting_ducats": [2, 2, 0]}} | rules
    return {
        "format": 1,
        "rules": rules,
        "rounds": [{"seals": SEALS, "moves": moves, "deals": deals, "unfinished": True}],
    }


def deal(move=3, payer=2, ducats=1):
    return {"move": move, "payer": payer, "ducats": ducats}


def test_the_mover_is_paid_first_and_can_hire_with_that():
    game = check_record(record([deal()]), "here")
    assert game.rounds[0].purses == (2, 1, 0)
    told = move_in_words(game.rounds[0].moves[2], Cast(), game.variant)
    assert told.endswith("pink4 in slot 1 is turned face down; green pays 1 ducat for this move")
    with pytest.raises(RecordError, match="move 3"):
        check_record(record([]), "here")


def test_two_rivals_may_club_together_and_a_full_purse_hands_back():
    given = record([deal(1, 2, 2), deal(3, 1), {"Move": "2", "Payer": 1, "Ducats": 1}])
    assert check_record(given, "here").rounds[0].purses == (2, 1, 0)
    assert check_record(record([deal(3, 1), deal(3, 2, 2)]), "here").rounds[0].purses == (1, 0, 2)
    limited = record([deal(1, 2, 2)], ["pink4 1"], money={"starting_ducats": 2, "purse_limit": 3})
    assert check_record(limited, "here").rounds[0].purses == (3, 0, 2)


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        ([deal(ducats=3)], r"move 3: seat 2 \(green\) has 2 ducats, and cannot pay 3"),
        ([deal(payer=3)], "move 3: only a rival of the mover"),
        ([deal(payer=4)], "'payer' must be from 1 to 3"),
        ([deal(move=4)], "a deal is for move 4, but 'moves' lists 3"),
        ([deal(ducats=0)], "'ducats' must be from 1 to 31"),
        ([deal(), deal()], "pays twice for move 3"),
        ([{"move": 3, "payer": 2}], "the key 'ducats' is missing"),
        ("green paid", "'deals' must be a list"),
    ],
)
def test_a_faulty_deal_is_refused_with_its_cause(deals, cause):
    with pytest.raises(RecordError, match=cause):
        check_record(record(deals), "here")


def test_rules_without_deals_refuse_one_but_pass_over_a_note():
    with pytest.raises(RecordError, match="these rules have no deals"):
        check_record(record([deal(1)], ["pink4 1"]) | {"rules": {"players": 3}}, "here")
    assert check_record(record("Anna promised", ["pink4 1"]) | {"rules": {"players": 3}}, "here").rounds[0].moves


def test_a_table_writes_a_deal_down_and_takes_it_back():
    before = Table(record([], ["pink4 1", "green4 3"]))
    after = before.choose("assassin 2 1 for 1 from seat 2")
    assert after.record["rounds"][0]["deals"] == [deal()]
    assert [each.text(each.choice) for each in after.decisions()][-1] == "assassin 2 1 for 1 from seat 2"
    assert after.undo().record["rounds"][0]["deals"] == [] and after.undo().purses == before.purses
    with pytest.raises(IllegalMove, match="cannot pay 3"):
        before.choose("assassin 2 1 for 3 from seat 2")
