"""Variants as Python objects, and rules that come from records and options."""

import json
import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from playing import sized
from strategies import variants

from intrigo_balance.errors import InputError
from intrigo_balance.variant import (
    Variant,
    canonical_key,
    load_variant,
    parse_settings,
    parse_value,
    variant_from_rules,
)

STANDARD = load_variant("standard")

# Stored records leave keys out and rely on these. A new rule may join them; none may change.
FORMAT_1_DEFAULTS = {
    "players": 4,
    "deck.family_values": (2, 3, 4),
    "deck.neutral_values": "auto",
    "draft": "left",
    "first_player": "rotate",
    "unclaimed": "stay",
    "seals_per_area": 3,
    "money.starting_ducats": 1,
    "money.refill": "empty",
    "money.ducats_per_room": 1,
    "money.income": 0,
    "money.consolation": 0,
    "money.tie_payout": 0,
    "money.spent_to": "bank",
    "money.purse_limit": None,
    "money.bank": 32,
    **{f"costs.{card}": (1, 2, 4) for card in ("assassin", "courtesan", "gondolier")},
    **{f"costs.{card}": (1, 2, 4) for card in ("guard", "thief", "merchant")},
    "influence.powers": "required",
    "influence.reuse": False,
    "influence.hires_per_round": None,
    "victory.same_area": 4,
    "victory.different_areas": 5,
    "victory.finish": "door_order",
    "victory.max_rounds": 50,
    "victory.at_max_rounds": "unfinished",
    "deck.keep_own": (),
    "turn_order": "clockwise",
    "board.door_moves": 0,
    "board.same_seals": None,
    "scoring.ties": "nobody",
    "scoring.neutrals": "block",
    "scoring.low_beats_high": False,
    "money.boost_price": None,
    "money.trailing_bonus": 0,
    "market.point_price": None,
    "market.trade": None,
    "market.can_win": False,
    "victory.total_points": None,
    "victory.pattern": None,
}


def test_format_1_defaults_never_change():
    variant = variant_from_rules({})
    assert {key: variant.rule(key) for key in FORMAT_1_DEFAULTS} == FORMAT_1_DEFAULTS


def test_worked_out_values_follow_the_players():
    three = STANDARD.with_rules({"players": 3})
    assert (STANDARD.neutral_cards, STANDARD.starting_purses) == ((2, 3, 3, 4), (1, 1, 1, 1))
    assert (three.neutral_cards, three.starting_purses, three.room_count) == ((2, 3, 4), (1, 1, 1), 12)


@settings(derandomize=True, max_examples=sized(15, 60), deadline=None)
@given(variants())
def test_variants_survive_json_and_pickle(variant):
    assert json.loads(json.dumps(variant.rules())) == variant.rules()
    assert variant_from_rules(variant.rules(), label=variant.label) == variant
    assert {pickle.loads(pickle.dumps(variant))} == {variant}


def test_a_variant_is_frozen_and_always_valid():
    with pytest.raises(ValueError, match="frozen"):
        STANDARD.money.income = 1
    for rules in ({"players": 5}, {"players": True}, {"costs": {"thief": 2}}):
        with pytest.raises(ValueError, match="validation error"):
            Variant(**rules)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"extends": "standard"}, "extends: is not a rule"),
        ({"money": {"income": True}}, "money.income: must be"),
        ({"money": {"income": 10**5000}}, "a huge number"),
        ({"money": {"income": float("nan")}}, "not 'nan'"),
        ({"money": {"income": 1}, "money.income": 1}, "given twice"),
        ({"money": None}, "is a section"),
        ({"players": 2}, "automatic only"),
        ([], "expected keys"),
        (None, "expected keys"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_rules_in_a_record(rules, words):
    with pytest.raises(InputError, match=r"^game 3: ") as caught:
        variant_from_rules(rules, where="game 3")
    assert words in str(caught.value)


def test_with_rules_takes_text_and_python_values():
    changed = STANDARD.with_rules(
        {"Money.Refill": "Always", "costs.all": "[1,2,3]", "costs.thief": 2, "costs.shift": "1"}
        | {"victory.same_area": "none", "draft": None, "costs.guard": "1, 5", "money.bank": 1000.0}
    )
    assert (changed.money.refill, changed.victory.same_area, changed.draft) == ("always", None, "none")
    assert (changed.costs.assassin, changed.costs.thief, changed.costs.guard) == ((2, 3, 4), (3,) * 3, (2, 6))
    assert changed.money.bank == 1000
    assert load_variant("standard") == STANDARD


def test_with_rules_judges_all_the_changes_together():
    assert STANDARD.with_rules({"players": 2, "deck.neutral_values": []}).room_count == 6
    with pytest.raises(InputError, match=r"^--set: players: "):
        STANDARD.with_rules({"players": 2}, where="--set")


def test_with_rules_keeps_the_names_and_the_parent():
    variant = load_variant("more_money")
    kept, renamed = variant.with_rules({"players": 3}), variant.with_rules({}, label="other")
    assert (kept.label, kept.name, kept.parent) == ("more_money", "More money", STANDARD)
    assert (renamed.label, renamed.name, renamed.parent) == ("other", "other", STANDARD)


def test_warnings_follow_the_changes(load):
    variant = load("costs.thief: [2, 1]")
    assert variant.with_rules({"players": 3}).warnings == variant.warnings != ()
    assert variant.with_rules({"costs.thief": [1, 2]}).warnings == ()


def test_parse_settings():
    texts = ["Money.Starting-Ducats = 0..4", "costs.all=[1,2,3]"]
    assert parse_settings(texts) == {"money.starting_ducats": "0..4", "costs.all": "[1,2,3]"}


def test_parse_settings_gives_every_fault():
    texts = ["players=3", "Players=4", "money.incme=1", "income=1", "draft", "draft=", "money=1", "name=x"]
    with pytest.raises(InputError) as caught:
        parse_settings(texts, "--set-all")
    causes = [
        "twice",
        "mean 'money.income'",
        "as money.income",
        "KEY=VALUE",
        "no value",
        "section",
        "not a rule",
    ]
    for line, cause in zip(str(caught.value).splitlines(), causes, strict=True):
        assert line.startswith("--set-all: ")
        assert cause in line


def test_single_keys_and_values():
    assert canonical_key("Costs.Shift") == "costs.shift"
    assert parse_value("players", "5") == 5
    assert (parse_value("costs.all", "1,2"), parse_value("costs.all", "2")) == ((1, 2), 2)
    for attempt in (
        lambda: parse_value("players", 7),
        lambda: canonical_key("player"),
        lambda: STANDARD.rule("costs.all"),
    ):
        with pytest.raises(InputError):
            attempt()


def test_loading_imports_nothing_heavy():
    code = (
        "import sys; from intrigo_balance.variant import load_variant; load_variant('more_money');"
        "assert not {'numpy', 'numba', 'pandas'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
