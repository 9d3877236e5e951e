"""No input gives anything but a variant or an `InputError`."""

import contextlib

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playing import sized

from intrigo_balance.errors import InputError
from intrigo_balance.variant import (
    describe_changes,
    load_variant,
    parse_settings,
    variant_from_rules,
)
from intrigo_balance.variant.finding import shipped

STANDARD = load_variant("standard")
STANDARD_FILE = shipped("standard").path.read_bytes()

fuzz = settings(
    derandomize=True,
    max_examples=sized(40, 200),
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

keys = st.sampled_from(
    [
        *STANDARD.rule_keys,
        *("costs.all", "costs.shift", "money", "costs", "name", "extends", "income"),
        *("cards", "cards.all", "cards.all.amount", "cards.doge", "cards.doge.power", "costs.doge", "doge", "power"),
    ]
)
signs = st.sampled_from(
    [
        *"[]{},:-?#&*!|>'\"%@`~\\/. \t\n\r\xa0\ufeff0123456789",
        *(
            ": ",
            "- ",
            "\n  ",
            "\n---\n",
            "...",
            "&a ",
            "*a",
            "<<: ",
            "!!python/name:x ",
            "%YAML 1.1\n",
            "\\U",
        ),
        *('"\\0"', '"\\ud800"', "none", "auto", "true", "1e999", "9" * 30, "mine.yaml", "standard", "[1, 2]"),
    ]
)
soup = st.lists(signs | keys, max_size=8).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.integers() | st.floats() | soup,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys | st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@contextlib.contextmanager
def only_input_errors():
    try:
        yield
    except InputError as error:
        assert str(error).encode()
        assert len(str(error).splitlines()) == len(error.faults)


def use(variant):
    assert " ".join([variant.name, *variant.warnings, *describe_changes(variant, STANDARD)]).encode()


@fuzz
@given(content=st.binary() | st.lists(signs | keys, max_size=30).map("".join))
def test_junk(load, content):
    with only_input_errors():
        use(load(content))


@fuzz
@given(lines=st.lists(st.tuples(keys, soup), max_size=3))
def test_known_keys_with_junk_values(load, lines):
    with only_input_errors():
        use(load("".join(f"{key}: {value}\n" for key, value in lines)))


@fuzz
@given(start=st.integers(0, len(STANDARD_FILE)), cut=st.integers(0, 40), patch=soup)
def test_a_damaged_file(load, start, cut, patch):
    with only_input_errors():
        use(load(STANDARD_FILE[:start] + patch.encode() + STANDARD_FILE[start + cut :]))


@fuzz
@given(st.dictionaries(keys, json_values, max_size=3) | json_values)
def test_junk_rules_in_a_record(rules):
    with only_input_errors():
        use(variant_from_rules(rules))


@fuzz
@given(st.lists(st.tuples(keys | soup, soup).map("=".join) | st.text(), max_size=3))
def test_junk_settings(texts):
    with only_input_errors():
        use(STANDARD.with_rules(parse_settings(texts)))
