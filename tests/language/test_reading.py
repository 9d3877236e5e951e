"""What is refused on loading, and how the author is told."""

import re
from random import Random

import pytest
import yaml
from rules.tables import CONFORMANCE

from intrigo_balance.language import HOOKS, Parts, RuleError, translate
from intrigo_balance.variant import VariantError, describe_changes, load_variant, missing_parts, variant_from_rules
from intrigo_balance.variant.describing import changes_from
from intrigo_balance.variant.writing import variant_text

STANDARD = load_variant("standard")
EXAMPLES = yaml.safe_load((CONFORMANCE / "rule_examples.yaml").read_text("utf-8"))
HEAD = """\
house_rules:
  mine:
    says: It pays {bonus}.
    numbers: {bonus: 2}
    remembers: {"debt[player]": 0, today: sun}
    decks: {sky: [fog, sun]}
"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="mine"):
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
        return load_variant(tmp_path / f"{name}.yaml")

    return load


def refusal(load, text):
    with pytest.raises(VariantError) as refused:
        load(text)
    return str(refused.value)


def test_a_fault_has_the_line_of_the_file_a_caret_and_a_suggestion(load):
    said = refusal(load, HEAD + "    room_won: |\n      if seal:\n          pay(bank, playr, bonus)\n")
    assert said.partition("mine.yaml, ")[2].splitlines() == [
        "line 9: house_rules.mine.room_won: there is no name 'playr'; did you mean 'player'?",
        "    pay(bank, playr, bonus)",
        "              ^^^^^",
    ]


@pytest.mark.parametrize(
    ("hook", "code", "cause"),
    [
        ("room_won", "player.coins += 1", "has no 'coins'; did you mean 'ducats'?"),
        ("room_won", "player.ducats += 1", "cannot be set; ducats move with pay"),
        ("room_won", "pay(bank, 2, player)", "'2' is a number, but this needs a player, a room, the bank or None"),
        ("room_won", "pay(bank, player)", "write it like pay(bank, player, 2)"),
        ("room_won", "pay(bank, player, ducats / 2)", "divide with //"),
        ("room_won", "pay(bank, player, 0.5)", "numbers are whole"),
        ("room_won", "debt = 1", "holds a value for each player"),
        ("room_won", "debt[room] = 1", "'room' is a room, but this needs a player"),
        ("room_won", "count += 1", "put it under 'remembers'"),
        ("room_won", "player.points += 1", "say in which area"),
        ("room_won", "first_player = player", "works only in game_start, round_start, refilled or drafted"),
        ("room_won", "skip_turn()", "works only in turn_start"),
        ("room_won", "today == 'sun'", "this line does nothing"),
        ("room_won", "reveal(today)", "lists under 'secret'"),
        ("room_won", "x = draw(skye)", "did you mean 'sky'?"),
        ("room_won", 'x = ask(player, "Pay {bonsu}?")', "did you mean 'bonus'?"),
        ("room_won", "while ducats: pass", "there is no 'while'"),
        ("room_won", "import os", "not part of the rule language"),
        ("room_won", "x = player.__class__", "has no '__class__'"),
        ("room_won", "exec('1')", "there is no function 'exec'"),
        ("room_won", "if ducats = 1: pass", "to compare two things, write =="),
        ("room_won", "if ducats > 1\n          pass", "end the line with a colon"),
        ("room_won", "if ducats > 1:\n      pass", "indent the lines"),
        ("round_start", "win(players)", "win works only in board_full, room_won, room_missed or round_end"),
        ("round_end", "pay(bank, player, 1)", "round_end knows no 'player', only the table; for each in turn"),
        ("price", "usual + roll(2)", "a question changes nothing"),
        ("price", "today = 'fog'\n      return usual", "a question changes nothing"),
        ("price", "if round > 1:\n          usual + 1", "gives no answer"),
        ("price", "player", "is a player, but this needs a number"),
        ("price", "usual + 1 if round > 1", "needs an 'else'"),
        ("may_place", "card == 4", "a card is never equal to a number; for a number, use its .value or .strength"),
        ("may_place", "card.owner != yellow", "a yellow card is one whose owner is nobody"),
        ("may_hire", "pile != 'theif'", "did you mean 'thief'?"),
        ("may_hire", "today == 'sunn'", "did you mean 'sun'?"),
        ("may_hire", "today == sun", 'written in quotes: "sun"'),
        ("taker", "white", "there is no name 'white'"),
    ],
)
def test_what_reading_can_find_is_refused(load, hook, code, cause):
    assert cause in refusal(load, f"{HEAD}    {hook}: |\n      {code}\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "    room_won: if seal: pay(bank, player, 1)\n", "put a | after the key's colon"),
        (HEAD + "    room_won:\n      if seal: pay(bank, player, 1)\n", "YAML has taken these lines apart"),
        (HEAD + "    room_win: pass\n", "did you mean 'room_won'?"),
        (HEAD, "the rule mine does nothing"),
        (HEAD + "    secret: [dept]\n    room_won: pass\n", "did you mean 'debt'?"),
        (
            HEAD.replace("bonus: 2", "ducats: 2") + "    room_won: pass\n",
            "'ducats' means something in room_won already",
        ),
        ("house_rules:\n  mine:\n    price: '1'\n", "needs 'says'"),
        ("house_rules:\n  says: x\n", "give the rule a name"),
        ("house_rules:\n  my rule: on\n", "did you mean 'my_rule'?"),
        ("house_rules:\n  pitty: on\n", "did you mean 'pity'?"),
        ("house_rules:\n  pity: {numbers: {alsm: 3}}\n", "no such number; did you mean 'alms'?"),
        ("starting_points: 1\n", "write 'head_start: on' under 'house_rules'"),
        ("pity: on\n", "write 'pity: on' under 'house_rules'"),
        ("teams: [[1, 2], [2, 3]]\n", "each of the seats 1 to 4 must be in just one team"),
        ("victory: {same_area: none, different_areas: none}\n", "leave at least one way to win"),
    ],
)
def test_a_file_that_is_put_together_wrongly_is_refused_with_the_cause(load, text, cause):
    assert cause in refusal(load, text)


def test_a_word_processors_quotes_and_dashes_do_no_harm(load):
    typed, clean = (
        load(f"{HEAD}    price: usual {minus} 1 if today == {fog} else usual\n    round_start: today = draw(sky)\n")
        for minus, fog in (("–", "“fog”"), ("-", '"fog"'))
    )
    assert typed.program.code == clean.program.code


def test_a_game_needs_no_goal_if_points_or_a_rule_end_it(load):
    no_goal = "victory: {same_area: none, different_areas: none, max_rounds: 4"
    assert load(no_goal + ", at_max_rounds: most_points}").warnings == ()
    assert load(no_goal + "}\nhouse_rules: {rich: {says: Ten ducats win., wins: player.ducats >= 10}}").warnings == ()


def test_rules_merge_key_by_key_and_keep_their_order(load):
    load(HEAD + "    price: usual + bonus\n    round_start: today = draw(sky)\n  pity: on\n  banker: on\n", "parent")
    child = load(
        "extends: parent.yaml\nhouse_rules:\n  wealth_tax: {numbers: {free: 6}}\n"
        "  banker: off\n  mine: {numbers: {bonus: 3}, round_start: off}\n"
    )
    assert list(child.house_rules) == ["mine", "pity", "wealth_tax"]
    assert "banker" not in child.card_names
    assert (child.says("mine"), "round_start" in child.house_rules["mine"]) == ("It pays 3.", False)
    assert child.rule("house_rules.wealth_tax.numbers.free") == 6
    assert describe_changes(child.with_rules({"house_rules.pity": "off"}), child) == [
        f"Drop this rule: {child.says('pity')}"
    ]


def test_what_the_code_never_uses_is_named(load):
    (warning,) = load(HEAD + "    round_start: today = draw(sky)\n    price: usual + debt[player]\n").warnings
    assert "line 4: house_rules.mine.numbers.bonus: changes nothing" in warning


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_rule_survives_a_record_and_a_written_file(load, name):
    variant = STANDARD.with_rules(EXAMPLES[name])
    assert variant_from_rules(variant.rules()).rules() == variant.rules()
    text = variant_text(name=name, description="", extends="standard", changes=changes_from(STANDARD, variant))
    assert load(text).program.meaning == variant.program.meaning
    assert variant.says(name) in describe_changes(variant, STANDARD)


def test_the_parts_that_a_rule_needs_are_named():
    assert missing_parts(STANDARD.with_rules(EXAMPLES["pearl"])) == ["two beads"]


def garbled_rules(count):
    """The examples with some words changed, and soups of their words."""
    rules = [rule for keys in EXAMPLES.values() for rule in keys["house_rules"].values()]
    texts = [
        (rule, hook, re.findall(r'"[^"]*"|\w+|\s+|.', rule[hook])) for rule in rules for hook in rule if hook in HOOKS
    ]
    words = [word for _, _, some in texts for word in some] + [
        *"\0\\{}*@~;é𝟙\t",
        "lambda",
        "9" * 5000,
        "(" * 300,
        ":=",
        "1e9",
    ]
    for seed in range(count):
        luck = Random(seed)
        rule, hook, some = luck.choice(texts)
        some = luck.choices(words, k=luck.randint(1, 30)) if seed % 10 == 0 else list(some)
        for _ in range(luck.randint(1, 2)):
            at = luck.randrange(len(some))
            some[at] = luck.choice(
                [word for word in luck.sample(words, 30) if word.isidentifier() == some[at].isidentifier()] or words
            )
        yield {**rule, hook: "".join(some)}


def test_any_text_is_translated_or_gets_a_clear_error():
    refused = 0
    for rule in garbled_rules(3_000):
        try:
            translate({"garbled": rule}, Parts(4, 16, (*STANDARD.card_names, "pickpocket")))
        except RuleError as error:
            refused += 1
            assert "\n" not in str(error)
            assert len(str(error) + error.source.marked()) < 700
    assert 2_000 < refused < 2_950
