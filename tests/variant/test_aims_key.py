"""A variant's aims: kept as texts with their lines, and no rule."""

import pickle

import pytest

from intrigo_balance.variant import variant_text


def test_aims_keep_their_lines_and_are_no_rule(load):
    variant = load("players: 3\naims:\n  - shorter\n\n  - hires>=baseline\n")
    assert variant.aims == ("shorter", "hires>=baseline")
    assert list(map(str, variant.aim_places)) == ["mine.yaml, line 3", "mine.yaml, line 5"]
    assert variant.rules() == load("players: 3").rules()
    assert pickle.loads(pickle.dumps(variant)).aim_places == variant.aim_places


def test_a_single_aim_is_a_list_of_one(load):
    assert load("Aims: rounds=4..5").aims == ("rounds=4..5",)


def test_aims_outlast_changes_and_writing_but_are_not_inherited(load, write):
    variant = load('aims: [shorter, "hires>=baseline"]')
    changed = variant.with_rules({"players": 3})
    assert (changed.aims, changed.aim_places) == (variant.aims, variant.aim_places)
    written = variant_text(name="a", description="", extends="standard", changes={}, aims=variant.aims)
    assert load(written).aims == variant.aims
    write(written, "base.yaml")
    assert load("extends: base.yaml").aims == ()


@pytest.mark.parametrize("text", ["players: 3\naims:", "aims:\n  - rounds: 4..5", "aims: [shorter,\n  [longer]]"])
def test_an_aim_that_is_no_text_is_refused(refusal, text):
    assert refusal(text).startswith("mine.yaml, line 2: aims: an aim is a word or a target")
