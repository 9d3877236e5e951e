"""Changes in plain words, and the parts to bring."""

import pytest
from hypothesis import given, settings
from strategies import variants

from intrigo_balance.variant import changed_keys, describe_changes, load_variant, missing_parts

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


@settings(derandomize=True, max_examples=60, deadline=None)
@given(variants())
def test_every_change_has_a_sentence_in_both_directions(variant):
    for sentence in describe_changes(variant, STANDARD) + describe_changes(STANDARD, variant):
        assert sentence[0].isupper() and sentence.endswith(".")
        assert not any(mark in sentence for mark in ("None", "_", "{", "[", "("))
    assert missing_parts(variant, variant) == []


@pytest.mark.parametrize(
    ("changes", "parts"),
    [
        ({"players": 3, "money.bank": 99, "costs.all": [9]}, []),
        ({"players": 2, "deck.neutral_values": [2, 2, 4, 4]}, []),
        ({"deck.family_values": [2, 4, 4]}, ["1 more card of strength 4 for each family"]),
        ({"seals_per_area": 5}, ["2 more seals of each area"]),
        ({"costs.all": [1] * 4}, ["1 more card for each influence pile"]),
        ({"costs.thief": [1] * 5}, ["2 more thief cards"]),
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
