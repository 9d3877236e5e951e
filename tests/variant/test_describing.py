"""Changes in plain words, and the parts to bring."""

import pytest
from hypothesis import given, settings
from playing import sized
from strategies import variants

from intrigo_balance.variant import (
    POWERS,
    changed_keys,
    changes_from,
    describe_changes,
    describe_power,
    load_variant,
    missing_parts,
)

STANDARD = load_variant("standard")


def test_other_ways_of_writing_the_same_game_are_no_change():
    same = {"deck.neutral_values": [4, 3, 3, 2], "money.starting_ducats": [1] * 4, "costs.shift": 0}
    assert changed_keys(STANDARD.with_rules(same), STANDARD) == []
    assert changed_keys(load_variant("three_players"), STANDARD) == ["players", "deck.neutral_values"]


@pytest.mark.parametrize(
    ("changes", "sentences"),
    [
        ({"money.starting_ducats": 0}, ["Each player starts with no ducats."]),
        ({"victory.same_area": None}, ["Points in a single area no longer win the game."]),
        ({"costs.shift": 1}, ["Every influence pile has 3 cards, at 2, 3 and 5 ducats from the top."]),
        ({"victory.pattern": [2, 3]}, ["A player wins with 3 and 2 points in 2 different areas."]),
        ({"cards.all.reach": 2}, ["Every influence card reaches 2 slots and 2 rooms on each side."]),
        (
            {"cards.guard.needs_free_slots": 5, "cards.thief.needs_free_slots": 5},
            ["Every guard and thief card can be hired only while at least 5 slots are free."],
        ),
        (
            {"cards.guard": {"power": "change_strength", "amount": -2, "reach": 3}},
            [
                "The guard loses its old power. Instead it takes 2 off the strength of a family card "
                "up to 3 slots away, down to 0."
            ],
        ),
        (
            {"cards.spy": {"power": "turn_down", "paid_to": "victim"}, "costs.spy": [2]},
            [
                "A new card, the spy, turns a family card beside it face down. "
                "It has its price paid to the rival whose card it aims at.",
                "The spy pile has 1 card, at 2 ducats.",
            ],
        ),
        (
            {"market.point_price": 4},
            [
                "After each scoring but the last, each player has one turn in a market, "
                "starting with the round's first player, and may buy a point in any area for 4 ducats.",
                "The winning point cannot come from the market.",
            ],
        ),
        ({"costs.all": []}, ["Play without the influence cards."]),
        (
            {"costs.guard": 1, "costs.thief": [], "costs.merchant": 1, "costs.assassin": [0]},
            [
                "The assassin pile has 1 free card.",
                "The guard and merchant piles each have 3 cards, at 1 ducat each.",
                "Play without the thief.",
            ],
        ),
    ],
)
def test_sentences(changes, sentences):
    assert describe_changes(STANDARD.with_rules(changes), STANDARD) == sentences


@settings(derandomize=True, max_examples=sized(15, 60), deadline=None)
@given(variants())
def test_every_change_has_a_sentence_in_both_directions(variant):
    for sentence in describe_changes(variant, STANDARD) + describe_changes(STANDARD, variant):
        assert sentence[0].isupper() and sentence.endswith(".")
        assert not any(mark in sentence for mark in ("None", "_", "{", "[", "("))
    assert missing_parts(variant, variant) == []
    assert STANDARD.with_rules(changes_from(STANDARD, variant)).rules() == variant.rules()


def test_each_power_has_its_own_words_at_each_reach():
    changes = ({"cards.thief": {"power": power, "reach": reach}} for power in POWERS for reach in (1, 2, "anywhere"))
    words = {describe_power(STANDARD.with_rules(each).piles[4]) for each in changes}
    assert len(words) == 10 * 3 + 1  # a card with no power reaches nothing
    assert describe_power(STANDARD.piles[0]) == "Turns a family card beside it face down."


def test_a_card_that_only_the_other_variant_has():
    fans = load_variant("fan_cards")
    assert describe_changes(STANDARD, fans) == ["Play without the bishop, the bodyguard, the doge and the herald."]
    assert all(STANDARD.rule(key) == () for key in changed_keys(STANDARD, fans) if key.startswith("costs."))
    assert not any(pile.prices for pile in fans.with_rules(changes_from(fans, STANDARD)).piles[6:])
    assert "Play without the influence cards." not in describe_changes(fans.with_rules({"costs.all": []}), fans)


def test_a_card_that_neither_table_plays_with_is_not_named():
    unused = STANDARD.with_rules({"cards.doge.power": "claim_room", "costs.doge": []})
    assert describe_changes(unused, STANDARD) == describe_changes(STANDARD, unused) == []
    assert describe_changes(unused.with_rules({"costs.all": []}), STANDARD) == ["Play without the influence cards."]


@pytest.mark.parametrize(
    ("changes", "exception"),
    [
        *(({"scoring.ties": ties}, "two players' cards") for ties in ("both", "first_placed", "richer", "trailing")),
        ({"money.tie_payout": 1}, "and nobody takes it"),
        ({"money.boost_price": 1}, "where a hired card's would"),
        ({"market.trade": 2}, "but the last"),
    ],
)
def test_a_sentence_stays_true_beside_other_house_rules(changes, exception):
    """A tie with yellow, a tie that is settled, `spent_to: room` and a last round would each belie a shorter one."""
    assert exception in describe_changes(STANDARD.with_rules(changes), STANDARD)[0]


@pytest.mark.parametrize(
    ("changes", "parts"),
    [
        ({"players": 3, "money.bank": 99, "costs.all": [9]}, []),
        ({"players": 2, "deck.neutral_values": [2, 2, 4, 4]}, []),
        ({"deck.family_values": [2, 4, 4]}, ["1 more card of strength 4 for each family"]),
        ({"seals_per_area": 5}, ["2 more seals of each area"]),
        ({"costs.all": [1] * 4}, ["1 more card for each influence pile"]),
        ({"costs.thief": [1] * 5}, ["2 more thief cards"]),
        ({"cards.spy.power": "call", "costs.spy": [1, 2]}, ["2 spy cards"]),
        ({"board.door_moves": 1, "money.boost_price": 0}, ["a marker for the door", "counters for changed strengths"]),
        (
            {"players": 5, "deck.neutral_values": [2, 3, 3, 4, 5]},
            [
                "1 more family with 3 cards of strength 2, 3 and 4",
                "1 more neutral card of strength 5",
                "4 more rooms",
            ],
        ),
    ],
)
def test_missing_parts(changes, parts):
    assert missing_parts(STANDARD.with_rules(changes)) == parts


def test_missing_parts_go_by_the_users_box():
    box = STANDARD.with_rules({"players": 3, "costs.guard": [1, 2]})
    assert missing_parts(STANDARD, box) == ["1 more guard card"]
