"""Legal settings that are hardly meant: those that can have no effect, and those that may mean something else."""

import json

import pytest

from intrigo_balance.errors import InputError
from intrigo_balance.variant import load_variant, parse_settings, variant_from_rules


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("market.can_win: true", "there is no market"),
        ("cards.thief.needs_free_slots: 17", "nobody can ever hire the thief"),
        ("board.door_moves: 16", "a whole lap"),
        ("{players: 3, board.door_moves: 24}", "a whole lap"),
        ("board.same_seals: 3", "the bag holds only 3 seals"),
        ("{cards.spy: {protects: true, reach: 2}, costs.spy: [1]}", "a card protects only the two slots beside it"),
        ("{scoring.neutrals: lose, deck.neutral_values: []}", "the deck has no yellow cards"),
        ("{money.tie_payout: 1, scoring: {ties: both, neutrals: lose}}", "nobody ever gets the tie_payout"),
        ("{market.trade: 2, victory: {max_rounds: 1, at_max_rounds: most_points}}", "the market never opens"),
        ("market.trade: 4", "already won by victory.same_area"),
        ("{market.trade: 3, victory.total_points: 3}", "already won by victory.total_points"),
        ("{market.trade: 2, victory.pattern: [2]}", "already won by victory.pattern"),
        ("{market.trade: 1, victory.different_areas: 1}", "already won by victory.different_areas"),
        ("{market.point_price: 5, money.purse_limit: 4}", "nobody can ever pay 5 for a point"),
        ("money.boost_price: 33", "nobody can ever pay 33 for a boost"),
        ("cards.all.amount: 2", "no card takes it"),
        ("{cards.spy.power: call, costs.spy: [2, 1]}", "in the spy pile is not cheapest first"),
        ("victory: {same_area: none, different_areas: none, total_points: 30, max_rounds: 5}", "unfinished"),
    ],
)
def test_one_warning(load, text, words):
    (warning,) = load(text).warnings
    assert warning.startswith("mine.yaml, line 1: ")
    assert words in warning


@pytest.mark.parametrize(
    "text",
    [
        "costs.shift: +1",
        "cards.guard: {power: change_strength, amount: +2}",
        "market: {can_win: true, trade: 3}",
        "{market.trade: 3, victory.pattern: [2, 2]}",
        "cards.thief.needs_free_slots: 16",
        "{extends: fan_cards, cards.all.reach: 2}",
        "{money.tie_payout: 1, scoring.ties: both}",
        "{money.tie_payout: 1, scoring: {ties: richer, neutrals: lose}}",
        "board: {door_moves: 17, same_seals: 2}",
        "victory: {total_points: 3, max_rounds: 4}",
    ],
)
def test_no_warning(load, text):
    assert load(text).warnings == ()


@pytest.mark.parametrize(
    ("text", "plain", "more"),
    [
        ("costs: {all: +1}", "costs.all: 1", "costs.shift: 1"),
        ("costs.thief: +1", "costs.thief: 1", "costs.thief: [2, 3, 5]"),
        ("costs.thief: +1, +1, 9", "costs.thief: [1, 1, 9]", "costs.thief: [2, 3, 9]"),
        ("money.starting_ducats: +1", "money.starting_ducats: 1", "money.starting_ducats: 2"),
        ("money.starting_ducats: [+0, +0, +1, +1]", "money.starting_ducats: [0, 0, 1, 1]", "[1, 1, 2, 2]"),
        ("cards.all.reach: '+2'", "cards.all.reach: 2", "cards.all.reach: 3"),
        ("{cards.spy: {power: call, reach: +1}, costs.spy: [1]}", "cards.spy.reach: 1", "cards.spy.reach: 2"),
    ],
)
def test_a_plus_that_could_mean_more_is_refused_with_both_spellings(refusal, text, plain, more):
    said = refusal(text)
    assert said.startswith("mine.yaml, line 1: ") and f"write {plain};" in said and said.endswith(more)


@pytest.mark.parametrize(("key", "value"), [("money.income", 2), ("victory.total_points", 9)])
def test_a_plus_is_read_where_there_is_nothing_to_add_to(load, key, value):
    variant = load(f"{key}: +{value}")
    assert (variant.rule(key), variant.warnings) == (value, ())


def test_a_plus_in_an_option_counts_from_the_inherited_value():
    with pytest.raises(InputError, match=r"^--set: .*for 1 more, write money.starting_ducats: 3$"):
        load_variant("more_money").with_rules(parse_settings(["money.starting_ducats=+1"]), where="--set")


@pytest.mark.parametrize("key", ["thief", "all"])
def test_one_price_for_no_cards_is_refused(refusal, key):
    assert f"line 2: costs.{key}: the inherited pile has no cards" in refusal(f"extends: no_influence\ncosts.{key}: 2")


def test_a_misspelt_card_is_no_new_one_unless_it_was_played(refusal):
    rules = {"cards.theif.power": "call", "costs.theif": [1]}
    assert "would be a new card; did you mean 'cards.thief'?" in refusal(json.dumps(rules))
    assert "theif" in variant_from_rules(rules).with_rules({"costs.theif": [2]}).card_names
