"""Legal settings that are hardly meant: a leading plus, and house rules that can have no effect."""

import pytest

from intrigo_balance.variant import load_variant, parse_settings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("costs: {all: +1}", "costs.all: +1 is read as a price of 1 for each card, not as 1 more"),
        ("costs: {all: +2}", "write costs.shift: 2"),
        ("costs.thief: +1", "for 1 more than [1, 2, 4], write [2, 3, 5]"),
        ("money.starting_ducats: +1", "+1 is read as 1, not as 1 more; for 1 more than 1, write 2"),
        ("money.starting_ducats: [+0, +0, +1, +1]", "is read as [0, 0, 1, 1]"),
        ("victory.total_points: +9", "without the plus"),
        ("cards.all.reach: '+2'", "+2 is read as 2"),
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
        ("{cards.theif.power: call, costs.theif: [1]}", "is read as a new card; did you mean 'cards.thief'?"),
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


def test_a_plus_in_an_option_counts_from_the_inherited_value():
    variant = load_variant("more_money").with_rules(parse_settings(["money.starting_ducats=+1"]), where="--set")
    assert variant.money.starting_ducats == 1
    assert variant.warnings == (
        "--set: money.starting_ducats: +1 is read as 1, not as 1 more; "
        "for 1 more than 2, write 3, or else drop the plus",
    )
