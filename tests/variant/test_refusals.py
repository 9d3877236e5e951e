"""A bad file is refused with its name, the line, the key and the cause."""

import os
import pickle

import pytest

from intrigo_balance.errors import InputError
from intrigo_balance.variant import load_variant


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("players: 3\nplayers: 4", 2, "players: is given twice, first on line 1"),
        ("money:\n  income: 1\nMoney.Income: 1", 3, "money.income: is given twice, first on line 2"),
        ("money:\n  income: 1\nmoney:\n  bank: 9", 3, "money: is given twice"),
        ("playres: 3", 1, "playres: unknown key; did you mean 'players'?"),
        ("money:\n  starting_ducat: 2", 2, "did you mean 'money.starting_ducats'?"),
        ("mony:\n  income: 2", 1, "did you mean 'money'?"),
        ("influence:\n  colour: red", 2, "the keys under 'influence' are powers, reuse and hires_per_round"),
        ("income: 1", 1, "income: is in the wrong place; it belongs under 'money'"),
        ("victory:\n  bank: 9", 2, "it belongs under 'money', as money.bank"),
        ("money:\n  players: 3", 2, "it belongs at the top level"),
        ("money:\n  income:\n", 2, "money.income: has no value; it must be a whole number from 0 to 1,000"),
        ("victory:\n  same_area:\n", 2, "victory.same_area: has no value"),
        ("name:", 1, "name: has no value"),
        ("name: [red]", 1, "put it in quotes"),
        ("money:\n\tincome: 1", 2, "indented with a tab"),
        ("money:\n  bank: 9\n  \tincome: 1", 3, "indented with a tab"),
        ("money.income: true", 1, "must be a whole number from 0 to 1,000, not 'true'"),
        ("money.income: 1.5", 1, "not '1.5'"),
        ("money.income: 1,5", 1, "not '1,5'"),
        ("money.income: 0x10", 1, "not '0x10'"),
        ("money.income: [1]", 1, "not a list"),
        ("money.income: {a: 1}", 1, "not further keys"),
        ("money.income: " + "9" * 5000, 1, "from 0 to 1,000"),
        ("money.bank: 1.000", 1, "decimals or thousands"),
        ("money.bank: none", 1, "from 0 to 100,000, or unlimited"),
        ("money.bank: unlimted", 1, "did you mean 'unlimited'?"),
        ("money.refill: allways", 1, "must be empty or always, not 'allways'; did you mean 'always'?"),
        ("influence.reuse: 1", 1, "true or false"),
        ("victory.same_area: false", 1, "from 1 to 20, or none"),
        ("costs.thief: [1, -2, 4]", 1, "from 0 to 1,000, not '-2'"),
        ("costs.thief: -1", 1, "from 0 to 1,000"),
        ("costs.thief: 1,,4", 1, "not ''"),
        ("costs.thief: 1,000", 1, "one number or a list"),
        ("costs.thief: [1,000]", 1, "write a thousand as 1000"),
        ("costs.thief: none", 1, "write []"),
        ("costs.thief: [1, 1, 1, 1, 1, 1, 1, 1, 1]", 1, "not a list of 9"),
        ("costs:\n  shift: 997", 2, "costs.shift: shifts a price to 1,001"),
        ("costs: none", 1, "is a section"),
        ("deck.family_values: []", 1, "a list of 1 to 16"),
        ("deck.family_values: 3", 1, "a list of 1 to 16"),
        ("deck.family_values: [10]", 1, "from 1 to 9"),
        ("\ndeck.neutral_values: [2, 3]", 2, "a deck of 14 cards (12 owned, 2 neutral) does not deal out"),
        ("players: 3\ndeck.neutral_values: []", 2, "a list of 3, 9 or 15 cards"),
        ("deck.family_values: [1, 1, 1, 1, 1, 1, 1, 1, 2]", 1, "shorten deck.family_values"),
        ("name: x\nplayers: 5", 2, "players: the neutral cards are automatic only for 3 or 4"),
        ("money:\n  bank: 3", 2, "money.bank: the players start with 4 ducats in all, but the bank has 3"),
        ("money:\n  starting_ducats: 9\n  bank: 32", 2, "36 ducats in all"),
        ("money.starting_ducats: [1, 2]", 1, "2 purses for 4 players"),
        ("money.starting_ducats: 3\nmoney.purse_limit: 2", 2, "a purse holds at most 2"),
        ("victory:\n  same_area: none\n  different_areas: off", 3, "at least one way to win"),
        ("deck:\n  keep_own: [4, 4]", 2, "deck.keep_own: a player cannot keep [4, 4] out of a family of [2, 3, 4]"),
        ("deck.keep_own: 4", 1, "a list of one is written [4]"),
        ("victory.pattern: [1, 1, 1, 1, 1, 1]", 1, "a list of 1 to 5 whole numbers from 1 to 20, or none"),
        ("ties: both", 1, "it belongs under 'scoring', as scoring.ties"),
        ("costs.all: -1", 1, "write costs.shift: -1"),
        ("players: 3\n---\nplayers: 4", 2, "a second YAML document"),
        ("players: !!python/object/apply:os.getcwd []", 1, "YAML tags such as '!!python/object"),
        ("players:3", None, "with a colon and then a space"),
        ("money:\n  income = 1", 1, "with a colon and then a space"),
        ("- players: 3", None, "expected keys with values"),
        ("name: x\nplayers 3\ndraft: left", 2, "with a colon and a space"),
        ("```yaml\nplayers: 3\n```", 1, "remove the backticks"),
        ("description: Note: this", 1, "in quotes"),
        ('name: "open\nplayers: 3', 1, "never closed"),
        ("costs:\n  thief: [1, 2\n  guard: [1]", 2, "a bracket is opened here"),
        ("money:\n    income: 1\n  bank: 9", 3, "indent the keys of a section equally"),
        ('extends: "C:\\Users\\me.yaml"', 1, "backslash"),
        ('name: "\\UFFFFFFFF"', 1, "not valid YAML"),
        ("costs.thief: *cheap", 1, "names no finished &anchor"),
        ("costs.thief: &a [*a]", 1, "names no finished &anchor"),
        ("players: 3\n\x00", 2, "U+0000 is not text"),
        ("{\\rtf1\\ansi players: 3}", None, "formatted document"),
        ("players: 3".encode("utf-16")[:-1], None, "not readable text"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_one_fault(refusal, text, line, words):
    (message,) = refusal(text).splitlines()
    assert message.startswith(f"mine.yaml, line {line}: " if line else "mine.yaml: ")
    assert words in message


@pytest.mark.parametrize(
    ("key", "low", "high"),
    [
        ("players", 2, 6),
        ("seals_per_area", 1, 20),
        ("money.starting_ducats", 0, 1000),
        ("money.ducats_per_room", 0, 1000),
        ("money.income", 0, 1000),
        ("money.consolation", 0, 1000),
        ("money.tie_payout", 0, 1000),
        ("money.purse_limit", 1, 100_000),
        ("money.bank", 0, 100_000),
        ("costs.guard", 0, 1000),
        ("influence.hires_per_round", 1, 20),
        ("victory.same_area", 1, 20),
        ("victory.different_areas", 1, 5),
        ("victory.max_rounds", 1, 200),
        ("victory.total_points", 1, 100),
        ("board.door_moves", 0, 31),
        ("board.same_seals", 1, 20),
        ("money.boost_price", 0, 1000),
        ("money.trailing_bonus", 0, 1000),
        ("market.point_price", 1, 1000),
        ("market.trade", 1, 5),
        ("cards.thief.amount", -9, 9),
        ("cards.thief.reach", 1, 16),
        ("cards.thief.strength", 0, 9),
        ("cards.all.needs_free_slots", 1, 32),
    ],
)
def test_limits_of_counts(refusal, key, low, high):
    for value in (low - 1, high + 1):
        assert f"{key}: must be a whole number from {low} to {high:,}" in refusal(f"{key}: {value}")


@pytest.mark.parametrize("key", ["money.starting_ducats", "costs.thief", "costs.all", "money.income", "money.bank"])
@pytest.mark.parametrize("typed", ["2 ducats", "2ducats", "2 ducats, for everyone", "two ducats", "1.5", "+ 1"])
def test_one_number_with_words_is_not_told_about_lists(refusal, key, typed):
    message = refusal(f"{key}: {typed}")
    assert f"not '{typed}'" in message and "list" not in message
    assert ("write the number alone" in message) == typed.startswith("2")


def test_words_where_a_list_belongs_are_quoted_whole(refusal):
    assert "or auto, not 'no cards'" in refusal("deck.neutral_values: no cards")


def test_every_fault_of_a_stage_is_given_at_once(refusal, write):
    write("drfat: left", "parent.yaml")
    lines = refusal("extends: parent.yaml\nplayers: 9\nmoney:\n  refil: always\n  bank: x").splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "parent.yaml, line 1",
        "mine.yaml, line 2",
        "mine.yaml, line 4",
        "mine.yaml, line 5",
    ]
    assert len(refusal("players: 5\nmoney.bank: 2").splitlines()) == 2


def test_size_limit(load, refusal):
    assert load("players: 3\n#".ljust(256 * 1024)).players == 3
    assert "at most 256 KB" in refusal("#" * (256 * 1024 + 1))


def test_nesting_limit(refusal):
    assert "nested" not in refusal("players: " + "[" * 19 + "]" * 19)
    assert "nested more than 20" in refusal("players: " + "[" * 20 + "]" * 20)
    assert "nested more than 20" in refusal("- " * 100_000)
    through_aliases = "".join(f"k{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30))
    assert "nested more than 20" in refusal("k0: &a0 1\n" + through_aliases)


def test_node_limit(refusal):
    tenfold = "".join(f"k{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(9))
    assert "line 5: more than 10,000 keys and values" in refusal("k0: &a0 1\n" + tenfold)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("folder", "this is a folder"),
        (os.devnull, "a device or a pipe"),
        ("more_mony", "did you mean 'more_money'?"),
        ("more_money.yaml", "did you mean 'more_money'?"),
        ("folder/mien.yaml", "mine.yaml'?"),
        ("notes.yaml", "did you mean 'notes.yaml.txt'?"),
        ("zzz", "the shipped ones are standard, always_refill"),
        ("", "no variant is named"),
        ("a\0b", "there is no file"),
        ("x" * 5000, "there is no file"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_sources_that_are_no_variant_file(write, source, words):
    write("", "folder/mine.yaml")
    write("", "notes.yaml.txt")
    with pytest.raises(InputError) as caught:
        load_variant(source)
    assert words in str(caught.value)


def test_a_file_that_may_not_be_read(write, monkeypatch):
    def denied(*_):
        raise PermissionError(13, "Permission denied")

    name = write("")
    monkeypatch.setattr("pathlib.Path.open", denied)
    with pytest.raises(InputError, match=r"mine\.yaml: cannot be read: Permission denied"):
        load_variant(name)


def test_a_refusal_can_be_sent_between_processes(write):
    with pytest.raises(InputError) as caught:
        load_variant(write("a: 1\nb: 2"))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
