"""Files as people type and save them are read as meant."""

import codecs

import pytest

from intrigo_balance.variant import changed_keys, load_variant

CLEAN = "name: Håndverk\nmoney:\n  starting_ducats: 2\n  refill: always\ncosts:\n  thief: [1, 2, 3]\n"

SAVED = {
    "utf-8 mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "two marks": codecs.BOM_UTF8 * 2 + CLEAN.encode(),
    "utf-16 le": codecs.BOM_UTF16_LE + CLEAN.encode("utf-16-le"),
    "utf-16 be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 le, no mark": CLEAN.encode("utf-16-le"),
    "utf-16 be, no mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "end-of-file sign": CLEAN + "\x1a",
    "non-breaking spaces": CLEAN.replace(" ", "\xa0"),
    "non-breaking spaces in windows-1252": CLEAN.replace(" ", "\xa0").encode("cp1252"),
    "zero-width spaces": CLEAN.replace(":", "\u200b:"),
    "blank lines": CLEAN.replace("\n", "\n\n \t \n"),
    "tabs that do not indent": CLEAN.replace(": ", ":\t").replace("\n", "\t# note\n\t# more\n"),
    "document marks": f"---\n{CLEAN}...\n",
    "closing dashes": f"---\n{CLEAN}---\n",
    "all indented": "".join(f"  {line}\n" for line in CLEAN.splitlines()),
    "json with tabs": '{\n\t"name": "H\\u00e5ndverk",\n\t"money": {"starting_ducats": 2, "refill": "always"},'
    '\n\t"costs": {"thief": [1, 2, 3]}\n}',
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_is_saved(load, content):
    variant = load(content)
    assert (variant.name, variant.money.starting_ducats, variant.costs.thief) == ("Håndverk", 2, (1, 2, 3))
    assert variant == load(CLEAN)


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("Money:\n  Starting Ducats: 2", "money.starting_ducats", 2),
        ("MONEY:\n  starting-ducats: 2", "money.starting_ducats", 2),
        ("money: {startingDucats: 2}", "money.starting_ducats", 2),
        ("money: {refill: Always}", "money.refill", "always"),
        ("victory: {finish: End of Round}", "victory.finish", "end_of_round"),
        ("victory: {finish: end-of-round}", "victory.finish", "end_of_round"),
        ("money.refill: \u201calways\u201d", "money.refill", "always"),
        ("money.refill: ａｌｗａｙｓ", "money.refill", "always"),
        ("money.income: 1", "money.income", 1),
        ("money:\nmoney.income: 1", "money.income", 1),
        ('money.income: "2"', "money.income", 2),
        ("money.income: 2.0", "money.income", 2),
        ("money.income: +2", "money.income", 2),
        ("money.income: !!int 2", "money.income", 2),
        ("money.income: 010", "money.income", 10),
        ("money.income: 08", "money.income", 8),
        ("money.bank: 1,000", "money.bank", 1000),
        ("money.bank: 10 000", "money.bank", 10_000),
        ("money.bank: 100_000", "money.bank", 100_000),
        ("money.bank: Unlimited", "money.bank", "unlimited"),
        ("money.starting_ducats: 1, 1, 2, 2", "money.starting_ducats", (1, 1, 2, 2)),
        ("costs.thief: 1, 2, 5", "costs.thief", (1, 2, 5)),
        ("costs.thief: 1,2,5", "costs.thief", (1, 2, 5)),
        ("costs.thief: 1; 2; 5", "costs.thief", (1, 2, 5)),
        ("costs.thief: 1 2 5", "costs.thief", (1, 2, 5)),
        ("costs.thief:\n  - 1\n  - '010'", "costs.thief", (1, 10)),
        ("costs.thief:\n  \u2013 1\n  \u2013 5", "costs.thief", (1, 5)),
        ("costs.thief:\n\u2022 1\n\u2014 5", "costs.thief", (1, 5)),
        ("money.bank: 1e3", "money.bank", 1000),
        ("costs.thief: []", "costs.thief", ()),
        ("costs.thief: [3]", "costs.thief", (3,)),
        ("costs.thief: 3", "costs.thief", (3, 3, 3)),
        ("victory.same_area: none", "victory.same_area", None),
        ("victory.same_area: Off", "victory.same_area", None),
        ("victory.same_area: null", "victory.same_area", None),
        ("victory.same_area: ~", "victory.same_area", None),
        ("draft: none", "draft", "none"),
        ("draft: off", "draft", "none"),
        ("draft: null", "draft", "none"),
        ("influence.reuse: Yes", "influence.reuse", True),
        ("influence.reuse: TRUE", "influence.reuse", True),
    ],
)
def test_spellings(load, text, key, value):
    variant = load(text)
    assert variant.rule(key) == value
    assert type(variant.rule(key)) is type(value)
    assert changed_keys(variant, variant.parent) == [key]


@pytest.mark.parametrize("name", ["No", "2024", "010", "1.50", "null", "2024-01-01", "=1+1", "a | b", "../x"])
def test_a_name_is_text(load, name):
    variant = load(f"name: {name}")
    assert (variant.name, variant.label) == (name, "mine")


def test_texts_are_one_printable_line(load):
    variant = load('name: "a\\e[2Jb \\ud83c\\udfb2 \\ud800"\ndescription: |\n  one\n  two\n')
    assert (variant.name, variant.description) == ("ab \U0001f3b2", "one two")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Więcej pieniędzy", "cp1250"), ("Больше денег", "cp1251"), ("Große Börse", "cp1252"), ("お金を増やす", "cp932")],
)
def test_a_name_in_any_code_page(load, name, encoding):
    assert load(CLEAN.replace("Håndverk", name).encode(encoding)).name == name


def test_dashes_in_a_text_stay(load):
    variant = load("name: \u2013 4\u20135 \u2013\ndescription: >\n  \u2013 cheap\n  \u2013 quick\n")
    assert (variant.name, variant.description) == ("\u2013 4\u20135 \u2013", "\u2013 cheap \u2013 quick")


@pytest.mark.parametrize(
    "rule",
    [
        "money:\n    income: 1",
        "players: 3  # for us",
        "Money: {income: 1}",
        "costs.thief:\n  - 1",
        "extends: two_ducats",
    ],
)
@pytest.mark.parametrize("sign", ">|")
def test_a_rule_swallowed_by_the_description_is_refused(refusal, sign, rule):
    said = refusal(f"name: Ours\ndescription: {sign}\n  More money.\n\n  {rule}\n")
    assert said.startswith("mine.yaml, line 5: description: ") and "is indented, so it is read as more of" in said


@pytest.mark.parametrize("line", ["Money: it should matter", "Players: 3", "Draft: as we like it", "Money:\n  - more"])
def test_a_description_may_speak_of_rules(load, line):
    assert load(f"description: >\n  {line}\nplayers: 3").description == " ".join(line.split())


def test_aliases_of_a_long_text_are_refused_before_they_are_read(refusal):
    assert "line 6: more than 10,000 keys" in refusal(f"name: &k {'x' * 190_000}\n" + "*k : 1\n" * 3_700)


def test_the_list_of_faults_has_an_end(refusal):
    *faults, last = refusal("".join(f"key{number}: 1\n" for number in range(3_000))).splitlines()
    assert (len(faults), last) == (30, "mine.yaml, line 31: reading stops here, after 30 faults")


def test_an_anchor_serves_several_piles(load):
    costs = load("costs:\n  thief: &dear [2, 3]\n  guard: *dear\n  merchant: *dear").costs
    assert (costs.thief, costs.guard, costs.merchant, costs.assassin) == ((2, 3), (2, 3), (2, 3), (1, 2, 4))


@pytest.mark.parametrize("text", ["", "\n", "# nothing\n", "---\n", "{}", "money:\n", "money: {}\ncosts:\n"])
def test_emptiness_changes_nothing(load, text):
    variant = load(text)
    assert variant.rules() == load_variant("standard").rules()
    assert (variant.name, variant.description) == ("mine", "")


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("a.yml", "a"),
        ("A.YAML", "A"),
        ("a.yaml.txt", "a"),
        ("v1.2.yaml", "v1.2"),
        ("på bordet/vår regel.yaml", "vår regel"),
        ("...yaml", "variant"),
    ],
)
def test_the_label_is_the_files_name(write, name, label):
    variant = load_variant(write("players: 3", name))
    assert (variant.label, variant.players) == (label, 3)


@pytest.mark.parametrize(
    ("costs", "thief", "guard"),
    [
        ("{all: [1, 3]}", (1, 3), (1, 3)),
        ("{thief: [5], all: [1, 3]}", (5,), (1, 3)),
        ("{all: [1, 3], thief: 2}", (2, 2, 2), (1, 3)),
        ("{all: 2}", (2, 2, 2), (2, 2, 2)),
        ("{shift: -1}", (1, 1, 3), (1, 1, 3)),
        ("{shift: \u22122, thief: [0, 2, 9]}", (0, 1, 7), (1, 1, 2)),
        ("{shift: \u20131}", (1, 1, 3), (1, 1, 3)),
        ("{shift: 1, all: [0, 3], thief: []}", (), (1, 4)),
    ],
)
def test_shorthands(load, costs, thief, guard):
    piles = load(f"costs: {costs}").costs
    assert (piles.thief, piles.guard) == (thief, guard)


@pytest.mark.parametrize(
    ("text", "start", "words"),
    [
        ("\ncosts.thief: [4, 2, 1]", "line 2: costs.thief", "not cheapest first"),
        ("costs.all: [2, 1]", "line 1: costs.merchant", "in every pile is not cheapest first"),
        ("victory.max_rounds: 4", "line 1: victory.max_rounds", "unfinished after 4 rounds"),
        ("victory: {same_area: 20, different_areas: none, max_rounds: 9}", "line 1", "unfinished"),
        ("money.purse_limit: 3\ncosts.guard: [4]", "line 2: costs.guard", "nobody can ever hire"),
        ("deck: {family_values: [2], neutral_values: []}\nvictory.max_rounds: 99", "line 1", "equally"),
    ],
)
def test_slips_are_warned_of(load, text, start, words):
    (warning,) = load(text).warnings
    assert warning.startswith(f"mine.yaml, {start}")
    assert words in warning


@pytest.mark.parametrize(
    "victory",
    [
        "{max_rounds: 5}",
        "{max_rounds: 2, at_max_rounds: most_points}",
        "{max_rounds: 1, same_area: 1}",
        "{max_rounds: 2, different_areas: 2}",
    ],
)
def test_short_games_that_can_finish_get_no_warning(load, victory):
    assert load(f"victory: {victory}").warnings == ()
