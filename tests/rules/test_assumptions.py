"""Each power and each assumption, on a table small enough to follow."""

import pytest
from rules.tables import Table

from intrigo_balance.records.notation import IllegalMove


def test_a1_a_pile_gets_dearer():
    table = Table("thief 1 1", "thief 3 3")
    assert list(table.state.purses[:2]) == [3 - 1, 3 - 2]
    with pytest.raises(IllegalMove, match="too dear at 4 ducats"):
        table.play("thief 5 5")


def test_a2_a_short_bank_pays_the_rooms_nearest_the_door():
    table = Table(rules={"money.bank": 9, "money.ducats_per_room": 2})
    assert [table.room(room)[1] for room in (2, 4, 6, 8)] == [2, 1, 0, 0]


def test_a3_only_an_empty_hand_may_pass():
    table = Table("pink2 1", "courtesan 7 8 pink4", "green2 2", "pink2 3", "yellow3 4")
    with pytest.raises(IllegalMove, match="only with an empty hand"):
        table.play("pass")
    table.play("green2 5", "pass")


def test_a4_the_courtesan_asks_the_hirer_first():
    table = Table("courtesan 1 2 yellow3")
    assert table.card(2) == "yellow3"
    assert "yellow3" not in table.hand(1)
    assert "yellow3" in table.hand(2)


def test_a4_giving_up_a_card_costs_no_turn():
    table = Table("courtesan 1 2 green4")
    assert "green4" not in table.hand(2)
    assert table.state.turn == 1


def test_a5_the_merchant_moves_a_pile_whole():
    table = Table("merchant 1 1 6", rules={"money.ducats_per_room": 3})
    assert (table.room(1), table.room(6)) == ((None, 3), ("trade", 0))


@pytest.mark.parametrize("move", ["gondolier 4 3 1", "guard 4 3 6", "assassin 1 2", "merchant 6 7 2"])
def test_a6_no_power_touches_what_is_face_down_or_hired(move):
    table = Table("pink4 3", "assassin 2 3", "thief 7 7")
    with pytest.raises(IllegalMove, match="no power touches"):
        table.play(move)


def test_a7_a_power_must_be_used_unless_the_rules_say_otherwise():
    with pytest.raises(IllegalMove, match="require the power"):
        Table("guard 1")
    Table("guard 1", rules={"influence.powers": "optional"})


def test_a8_a_family_ties_with_itself():
    table = Table("pink2 1", "pink2 2")
    table.score()
    assert table.room(2) == (None, 1)


def test_a9_what_the_thief_hid_is_there_to_win_in_the_next_round():
    table = Table("pink4 3", "thief 2 3")
    table.score()
    table.deal()
    assert table.room(3) == ("military", 0)
    table.play("green4 3")
    table.score()
    assert table.room(3) == (None, 0)


def test_the_assassin_leaves_a_card_without_strength():
    table = Table("pink4 2", "green2 1", "assassin 3 2")
    table.score()
    assert list(table.state.purses[:2]) == [3 - 1, 3 + 1]


def test_the_gondolier_swaps_two_cards():
    table = Table("pink4 1", "green2 5", "gondolier 2 1 5")
    assert (table.card(1), table.card(5)) == ("green2", "pink4")


def test_the_guard_frees_the_slot_that_he_empties():
    table = Table("pink4 1", "guard 2 1 5", "pink2 1")
    assert (table.card(1), table.card(5)) == ("pink2", "pink4")
