"""Chains of files, the user's own box, and the shipped variants."""

import re
from pathlib import Path

import pytest

from intrigo_balance.errors import InputError
from intrigo_balance.variant import (
    ASSUMPTIONS,
    RULE_KEYS,
    box_keys,
    changed_keys,
    load_variant,
    shipped_variants,
    variant_from_rules,
)
from intrigo_balance.variant.finding import shipped

BOX = "name: Ours\nmoney: {bank: 35}\ncosts: {thief: [2, 3, 4], shift: 1}"


def test_sections_merge_and_lists_are_replaced(write):
    write("name: P\ndescription: D\nextends: more_money\ncosts.thief: [1, 2, 3, 4]", "parent.yaml")
    child = load_variant(write("extends: parent.yaml\nmoney.income: 1\ncosts.thief: [5]"))
    assert (child.money.income, child.money.starting_ducats, child.costs.thief) == (1, 2, (5,))
    assert (child.name, child.description) == ("mine", "")
    assert child.parent == load_variant("parent.yaml")
    assert child.parent.parent == load_variant("more_money")
    assert child.parent.parent.parent == load_variant("standard")
    assert load_variant("standard").parent is None


def test_shorthands_work_on_inherited_piles(write):
    write("costs: {all: [2, 5], shift: 1}", "parent.yaml")
    costs = load_variant(write("extends: parent\ncosts: {thief: 4, shift: -1}")).costs
    assert (costs.thief, costs.guard) == ((3, 3), (2, 5))


@pytest.mark.parametrize("spelling", ["../på bordet/base.yml", "..\\på bordet\\base.yml", "../på bordet/base"])
def test_extends_starts_from_the_files_folder(write, spelling):
    write("money.income: 7", "rules/på bordet/base.yml")
    assert load_variant(write(f"extends: {spelling}", "rules/ours/mine.yaml")).money.income == 7


def test_only_the_merged_rules_must_make_a_game(write):
    write("extends: more_money\nplayers: 5", "five.yaml")
    child = load_variant(write("extends: five.yaml\ndeck.neutral_values: [1, 2, 3, 4, 5]"))
    assert (child.players, child.room_count, child.parent.label) == (5, 20, "more_money")


def test_a_conflict_is_laid_at_the_latest_key(write, refusal):
    write("money.bank: 8", "parent.yaml")
    message = refusal("extends: parent.yaml\nmoney.starting_ducats: 3")
    assert message.startswith("mine.yaml, line 2: money.starting_ducats: ")


def test_a_missing_parent(refusal):
    assert refusal("\nextends: more_mony").startswith("mine.yaml, line 2: extends: there is no file")


def test_cycles(write, refusal):
    assert "cycle: mine.yaml -> mine.yaml" in refusal("extends: mine.yaml")
    write("extends: ../mine.yaml", "sub/other.yaml")
    assert "other.yaml, line 1: extends: the files extend each other" in refusal("extends: sub/other.yaml")


def test_chain_limit(write):
    write("money.income: 1", "1.yaml")
    for number in range(2, 22):
        write(f"extends: {number - 1}.yaml", f"{number}.yaml")
    assert load_variant("20.yaml").money.income == 1
    with pytest.raises(InputError, match="longer than 20"):
        load_variant("21.yaml")


def test_a_shipped_name_is_refused_beside_a_file_of_that_name_with_other_rules(write):
    own = load_variant(write("extends: more_money\nmoney.income: 1", "more_money.yaml"))
    assert (own.money.income, own.money.refill, own.warnings) == (1, "always", ())
    for source in ("more_money", write("extends: more_money")):
        with pytest.raises(InputError, match=r"write \./more_money\.yaml; for the shipped one"):
            load_variant(source)
    assert "more_money" in [variant.label for variant in shipped_variants()]
    write("name: A copy\nmoney: {refill: always, starting_ducats: 2}", "more_money.yaml")
    assert load_variant("more_money").warnings == ()


def test_standard_always_means_the_printed_game(write):
    write("players: 3", "standard.yaml")
    assert load_variant("standard").players == 4
    assert "write ./standard.yaml" in load_variant(write("extends: standard")).warnings[0]


def test_the_box_lies_under_every_variant(write):
    box = write(BOX, "box.yaml")
    standard, variant = load_variant("standard", box=box), load_variant("more_money", box=box)
    assert (standard.label, standard.parent, standard.money.bank) == ("standard", None, 35)
    assert (variant.money.bank, variant.money.starting_ducats, variant.costs.thief) == (35, 2, (3, 4, 5))
    assert variant.parent == standard
    assert variant.parent.parent is None
    assert load_variant(write("extends: Standard\nmoney.bank: 9"), box=box).money.bank == 9


def test_standard_by_path_does_not_override_the_box(write):
    box, original = write(BOX, "box.yaml"), shipped("standard").path
    for source in (original, write(original.read_bytes(), "variants/standard.yaml")):
        assert load_variant(source, box=box) == load_variant("standard", box=box)


def test_the_box_counts_once(write):
    box = write(BOX, "box.yaml")
    assert load_variant(box, box=box).costs.thief == (3, 4, 5)
    assert load_variant(write("extends: box.yaml"), box=box).costs.thief == (3, 4, 5)


def test_box_keys(write):
    assert box_keys(write("extends: two_ducats\nmoney.bank: 32")) == {"money.bank", "money.starting_ducats"}
    assert box_keys(write("costs.all: 1")) == {key for key in RULE_KEYS if key.startswith("costs.")}
    assert box_keys("standard") == frozenset()


def test_a_bad_box_is_named(write):
    box = write("bank: 35", "box.yaml")
    for attempt in (lambda: load_variant("standard", box=box), lambda: box_keys(box)):
        with pytest.raises(InputError, match=r"box\.yaml, line 1"):
            attempt()


def test_shipped_variants_load_from_any_folder(write):
    standard, *others = shipped_variants()
    changes = {variant.label: changed_keys(variant, standard) for variant in others}
    assert changes["more_money"] == changes["two_ducats"] + changes["always_refill"]
    assert changes["catch_up"] == ["first_player", "money.consolation"]
    assert {"cheap_cards", "dear_cards", "three_players", "no_influence", "fair_finish"} < changes.keys()
    assert {"real_thief", "snake", "own_four", "no_ties", "market", "fan_cards"} < changes.keys()
    assert all(changes.values())
    assert all(variant.description and not variant.warnings for variant in (standard, *others))
    assert load_variant("More-Money") == load_variant(Path(shipped("more_money").path))


def test_standard_spells_out_every_default_and_assumption():
    text = shipped("standard").path.read_text(encoding="utf-8")
    assert load_variant("standard").rules() == variant_from_rules({}).rules()
    assert all(re.search(rf"^ *{key.rpartition('.')[2]}: ", text, re.MULTILINE) for key in RULE_KEYS)
    assert [name for name, _ in ASSUMPTIONS if f"[{name}]" in text] == [f"A{n}" for n in range(1, 10)]
