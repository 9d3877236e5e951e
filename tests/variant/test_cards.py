"""Influence cards as data: changing the six, adding new ones, and what files inherit."""

import pickle

import pytest
from hypothesis import given, settings
from strategies import variants

from intrigo_balance.catalog import game
from intrigo_balance.errors import InputError
from intrigo_balance.variant import (
    POWERS,
    Pile,
    Variant,
    box_keys,
    load_variant,
    parse_settings,
    variant_from_rules,
    variant_text,
)

STANDARD = load_variant("standard")
BISHOP = "cards:\n  bishop: {power: change_strength, amount: 2, paid_to: victim, reach: 2}\ncosts:\n  bishop: [2, 3]\n"


def test_the_printed_cards():
    powers = ("turn_down", "call", "swap_cards", "move_card", "hide_room", "swap_rooms")
    names = ("assassin", "courtesan", "gondolier", "guard", "thief", "merchant")
    expected = tuple(
        Pile(name, (1, 2, 4), power, 1, 1, 0, False, 1, "usual") for name, power in zip(names, powers, strict=True)
    )
    assert STANDARD.piles == variant_from_rules({}).piles == Variant(cards={"thief": {"reach": 1}}).piles == expected


def test_new_cards_follow_the_printed_ones_by_the_alphabet(load):
    variant = load("cards:\n  Spy: {power: Call}\n  abbess:\ncosts: {spy: [1], abbess: [0, 2], thief: []}")
    assert variant.card_names == (*STANDARD.card_names, "abbess", "spy")
    assert [(pile.power, pile.prices) for pile in variant.piles[4:]] == [
        ("hide_room", ()),
        ("swap_rooms", (1, 2, 4)),
        ("none", (0, 2)),
        ("call", (1,)),
    ]
    assert (variant.rule("cards.spy.power"), variant.rule("costs.spy")) == ("call", (1,))
    assert variant.rules()["cards"]["abbess"] == {
        "power": "none",
        "reach": 1,
        "strength": 0,
        "protects": False,
        "needs_free_slots": 1,
    }
    with pytest.raises(InputError, match="did you mean 'thief'"):
        variant.rule("costs.theif")


@pytest.mark.parametrize("name", ["copy", "json", "none", "no", "income", "reach", "winner", "chief", "bodyguard"])
def test_any_free_word_names_a_card(load, name):
    changes = {"cards": {name: {}}, f"costs.{name}": [1]}
    variant = load(variant_text(name="x", description="", extends="standard", changes=changes))
    assert (variant.piles[-1].name, variant.piles[-1].prices, variant.warnings) == (name, (1,), ())
    assert pickle.loads(pickle.dumps(variant)).piles == variant_from_rules(variant.rules()).piles == variant.piles


def test_a_cards_name_is_part_of_the_variant():
    spy, doge = (STANDARD.with_rules({f"cards.{name}.power": "call", f"costs.{name}": [1]}) for name in ("spy", "doge"))
    assert len({spy, doge}) == 2


def test_several_options_make_a_card(load):
    texts = ["costs.bishop=2,3", "cards.bishop.amount=+2", "Cards.Bishop.Power=change-strength", "cards.bishop.reach=2"]
    variant = STANDARD.with_rules(parse_settings([*texts, "cards.bishop.paid_to=victim"]))
    assert (variant.rules(), variant.warnings) == (load(BISHOP).rules(), ())


def test_all_sets_every_card_that_can_use_it_and_has_not_its_own(load):
    variant = load(
        "cards:\n  all: {amount: -1, paid_to: victim, reach: 3}\n  guard: {reach: 2, paid_to: usual}\n"
        "  spy: {power: change_strength}\ncosts.spy: [1]"
    )
    assert [pile.reach for pile in variant.piles] == [3, 3, 3, 2, 3, 3, 3]
    assert [pile.name for pile in variant.piles if pile.paid_to == "victim"] == ["assassin", "spy"]
    assert [pile.amount for pile in variant.piles] == [1] * 6 + [-1]
    assert {pile.amount for pile in load("cards.all: {amount: 3, power: change_strength}").piles} == {3}


def test_shorthands_and_inherited_cards(write):
    write(BISHOP + "cards.all.strength: 1", "parent.yaml")
    child = "extends: parent\ncards: {all: {reach: 4}, spy: {}}\ncosts: {all: [5], shift: 1, spy: [1]}"
    *printed, bishop, spy = load_variant(write(child)).piles
    assert ({pile.prices for pile in printed}, bishop.prices, spy.prices) == ({(6,)}, (3, 4), (2,))
    assert (bishop.reach, bishop.strength, spy.reach, spy.strength) == (4, 1, 4, 0)
    assert load_variant(write("extends: parent\ncosts.bishop: 7")).piles[-1].prices == (7, 7)
    assert load_variant(write("extends: parent\ncosts.bishop: []")).piles[-1].prices == ()


@pytest.mark.parametrize(
    ("power", "kept"), [("change_strength", (2, "victim")), ("turn_down", (1, "victim")), ("call", (1, "usual"))]
)
def test_a_new_power_keeps_only_the_inherited_keys_that_it_can_use(write, power, kept):
    parent = load_variant(write(BISHOP, "parent.yaml"))
    child = load_variant(write(f"extends: parent\ncards.bishop.power: {power}", "child.yaml"))
    assert child.piles == parent.with_rules({"cards.bishop.power": power}).piles
    back = load_variant(write("extends: child\ncards.bishop.power: change_strength"))
    for bishop in (child.piles[-1], back.piles[-1]):
        assert (bishop.amount, bishop.paid_to, bishop.reach) == (*kept, 2)


def test_a_card_may_be_spread_over_a_parent_and_a_child(write):
    write("cards.bishop: {amount: 2, paid_to: victim, reach: 2}\ncosts.bishop: [2, 3]", "parent.yaml")
    child = load_variant(write("extends: parent\ncards.bishop.power: change_strength"))
    assert (child.piles, child.parent) == (load_variant(write(BISHOP)).piles, STANDARD)


def test_a_box_may_hold_a_new_card(write):
    box = write("cards: {spy: {reach: 2}, all: {paid_to: victim}}\ncosts: {spy: [1]}", "box.yaml")
    assert load_variant("more_money", box=box).card_names[-1] == "spy"
    paid = {"cards.assassin.paid_to", "cards.guard.paid_to"}
    assert box_keys(box) == {"cards.spy.power", "cards.spy.reach", "costs.spy", *paid}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("cards:\n  thief:\n    power: steal", 3, "cards.thief.power: must be turn_down, call, swap_cards"),
        ("cards:\n  spy:\n    power: call", 2, "cards.spy: a new card needs prices under 'costs'"),
        ("cards:\n  theif:\n    reach: 2", 2, "did you mean 'cards.thief'?"),
        ("costs:\n  theif: [1]", 2, "did you mean 'costs.thief'?"),
        ("costs:\n  shfit: 1", 2, "did you mean 'costs.shift'?"),
        ("costs:\n  spy: [1]", 2, "a new one also needs cards.spy.power"),
        ("cards.spy.power: call\ncosts:\n  spy: 2\n  shift: 1", 3, "a new card needs a list"),
        (
            "cards:\n  thief:\n    amount: 1",
            3,
            "works only with the power change_strength, and the thief's is hide_room",
        ),
        ("cards.guard: {power: call, paid_to: victim}", 1, "turn_down, move_card or change_strength"),
        ("cards.guard: {power: change_strength, amount: 0}", 1, "other than 0"),
        ("cards:\n  thief: steal_ducats", 2, "takes keys (power, amount"),
        ("cards:\n  thief:\n    price: [1]", 3, "prices belong under 'costs', as costs.thief"),
        ("cards:\n  thief:\n    powers: call", 3, "did you mean 'cards.thief.power'?"),
        ("cards:\n  thief:\n    colour: red", 3, "the keys of a card are power, amount"),
        ("cards:\n  reach: 2", 2, "it belongs under a card"),
        ("influence:\n  reach: 2", 2, "it belongs under a card"),
        ("costs:\n  income: 1", 2, "it belongs under 'money'"),
        ("costs:\n  refill: always", 2, "it belongs under 'money'"),
        (
            "cards:\n  body guard: {}",
            2,
            "one word of the letters a to z, such as bishop; did you mean 'cards.bodyguard'?",
        ),
        ("cards:\n  évêque: {}", 2, "did you mean 'cards.eveque'?"),
        *(
            (f"cards:\n  {word}: {{}}", 2, "cannot have this name")
            for word in ("blue", "yellow", "pass", "buy", "craft")
        ),
        *((f"cards:\n  {word}: {{reach: 2}}", 2, "cannot have this name") for word in ("trade", "shift")),
        (
            "cards:\n  a:\n  b:\n  c:\n  d:\n  e:\ncosts: {a: [1], b: [1], c: [1], d: [1], e: []}",
            6,
            "the most allowed is 4",
        ),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_card(refusal, text, line, words):
    (message,) = refusal(text).splitlines()
    assert message.startswith(f"mine.yaml, line {line}: ")
    assert words in message


def test_the_shared_strategy_draws_every_key_and_power_and_plain_games_too():
    drawn = []

    @settings(derandomize=True, max_examples=150, deadline=None, database=None)
    @given(variants())
    def draw(variant):
        drawn.append(variant)

    draw()
    assert {pile.power for variant in drawn for pile in variant.piles} == set(POWERS)
    assert {len(variant.piles) for variant in drawn} == {6, 7, 8, 9, 10}
    assert any(variant.cards == STANDARD.cards and variant.market == STANDARD.market for variant in drawn)
    rules = [variant.rules() for variant in drawn]
    for section in ("deck", "board", "scoring", "money", "market", "victory"):
        assert all(len({str(each[section][key]) for each in rules}) > 1 for key in rules[0][section])


def test_files_allow_the_powers_that_the_engine_has():
    assert POWERS == game.POWERS
