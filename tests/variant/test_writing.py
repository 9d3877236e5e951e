"""What the tool writes from the schema: starter files, found variants, the JSON Schema and the manual."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playing import sized
from strategies import variants

from intrigo_balance.catalog.text import one_line
from intrigo_balance.errors import InputError
from intrigo_balance.variant import (
    RULE_KEYS,
    json_schema,
    load_variant,
    template,
    variant_text,
    write_json_schema,
)
from intrigo_balance.variant.finding import shipped, shipped_names
from intrigo_balance.variant.keys import TRAITS

MANUAL = Path(__file__).parents[2] / "docs" / "variants.md"
VALIDATOR = jsonschema.Draft7Validator(json_schema())


def test_the_template_changes_nothing_with_its_rules_off_or_on(load):
    text = template("No: #1", "more_money", "../schema.json")
    assert text.startswith("# yaml-language-server: $schema=../schema.json\n")
    switched_on, count = re.subn(r"(?m)^( *)#(?=\w)", r"\1", text)
    assert count == len(RULE_KEYS) + 6 + 2 + 1  # with the six powers, the two shorthands and the aims
    for each in (text, switched_on):
        VALIDATOR.validate(yaml.safe_load(each))
        variant = load(each)
        assert (variant.name, variant.rules()) == ("No: #1", load_variant("more_money").rules())


def test_the_template_shows_inherited_new_cards_and_every_key_of_a_card(load):
    text = template("x", "fan_cards")
    assert all(f"# - {trait}: " in text for trait in TRAITS)
    assert "  bishop:\n    #power: change_strength\n    #amount: 2\n" in text
    for each in (text, re.sub(r"(?m)^( *)#(?=\w)", r"\1", text)):
        assert load(each).rules() == load_variant("fan_cards").rules()


def test_the_template_may_extend_a_file_that_is_elsewhere(write):
    write("players: 3", "rules/our base.yaml")
    assert load_variant(write(template("x", "our base.yaml"), "rules/x.yaml")).players == 3


@settings(
    derandomize=True,
    max_examples=sized(15, 60),
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(variant=variants(), text=st.text(st.characters() | st.sampled_from('"\\\n\r\x85\u2028#: \xa0\ud800')))
def test_variant_text_loads_back(load, variant, text):
    changes = {key: variant.rule(key) for key in variant.rule_keys}
    loaded = load(variant_text(name=text, description=text, extends="standard", changes=changes, comments=[text]))
    assert loaded.rules() == variant.rules()
    assert (loaded.name, loaded.description) == (one_line(text) or "mine", one_line(text))
    VALIDATOR.validate(variant.rules())


def test_variant_text_keeps_shorthands_and_refuses_faults(load):
    changes = {"costs.shift": "-1", "costs.thief": 3, "costs.all": "2,4"}
    text = variant_text(name="a", description="", extends="more_money", changes=changes, comments=["by tune"])
    assert text.startswith("# by tune\n")
    assert load(text).rules() == load_variant("more_money").with_rules(changes).rules()
    with pytest.raises(InputError):
        variant_text(name="a", description="", extends="standard", changes={"players": 9})


def test_the_json_schema_takes_good_files_and_no_others():
    VALIDATOR.check_schema(json_schema())
    for name in shipped_names():
        VALIDATOR.validate(yaml.safe_load(shipped(name).path.read_bytes()))
    assert VALIDATOR.is_valid({"money.income": 1, "costs": {"shift": -1, "thief": 2}})
    assert VALIDATOR.is_valid({"cards.doge.reach": 2, "costs.doge": [1], "cards": {"all": {"reach": "anywhere"}}})
    for bad in ({"pass": {}}, {"doge": {"power": "fly"}}, {"doge": {"amount": 0}}, {"thief": {"price": 1}}):
        assert not VALIDATOR.is_valid({"cards": bad})
    for bad in ({"players": 7}, {"income": 1}, {"money": {"refill": "never"}}, {"costs": {"all": [-1]}}):
        assert not VALIDATOR.is_valid(bad)


def test_an_older_schema_file_is_replaced_and_a_users_own_is_not(tmp_path):
    path = tmp_path / "schema.json"
    for title, replaced in (("Intrigo variant", True), ("Mine", False)):
        before = {"title": title, "properties": {}}
        path.write_text(json.dumps(before, indent=1))
        write_json_schema(path)
        assert json.loads(path.read_text()) == (json_schema() if replaced else before)


def test_the_manuals_examples_load(load):
    examples = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    assert all(load(example).warnings == () for example in examples)
