"""Each limit of the language, in one process whose memory and time are capped. And what a rule's failure tells."""

import json
import re
import subprocess
import sys

import pytest
from language.test_reading import garbled_rules
from playing import changed, outcome_of

from intrigo_balance.errors import InputError

CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (240, 240))
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.batch import batch_of
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import variant_from_rules
for rules in json.load(sys.stdin):
    try:
        matchup = Settings(bots="random").matchup(variant_from_rules({"house_rules": rules}))
        batch_of(matchup, range(1)).play(stop_flag())
        print("plays")
    except InputError as error:
        print(str(error).splitlines()[0])
"""


def rule(code, hook="round_start", **more):
    return {"mine": {"says": "It tests a limit.", hook: code, **more}}


LIMITS = [
    (rule("x = 1000000000\nx = -x"), "plays"),
    (rule("x = 1000000001"), "numbers go up to 1,000,000,000"),
    (rule("x = 1000000000\nx += 1"), "line 2: fails in play: a number goes beyond ±1,000,000,000"),
    (rule("x = 2\nfor n in range(99): x *= x"), "a number goes beyond"),
    (rule("x = range(1000)\ny = [n for n in x]\nz = [0] * 1000"), "plays"),
    (rule("x = range(1001)"), "a list has more than 1,000 items"),
    (rule("x = range(1000000000)"), "a list has more than 1,000 items"),
    (rule("x = [1]\nfor n in range(99): x += x"), "a list has more than 1,000 items"),
    (rule("x = [1]\nfor n in x: x += [n]"), "a list has more than 1,000 items"),
    (rule("x = [0] * 1000000000"), "a list has more than 1,000 items"),
    (rule("x = [range(1000) for n in range(9)]"), "the rule's lists hold more than 3,000 items together"),
    (rule("x = []\nx += [x]\nfor n in range(50): y = [x] * 900"), "plays"),
    (rule("for a in range(100):\n for b in range(100): pass"), "plays"),
    (rule("for a in range(999):\n for b in range(999):\n  for c in range(999): pass"), "more than 100,000 steps"),
    (rule("return sum(a for a in range(999) for b in range(999))", "price"), "more than 100,000 steps"),
    (rule("skip_turn()", "turn_start"), "line 1: fails in play: the round has more than 200 turns"),
    (rule("pink.points[trade] = 1000000"), "more than 1,000 points in one area"),
    (rule("for a in areas: bag[a] = 1000000000\nx = draw(bag)"), "a number goes beyond"),
    (rule("x = roll(1000000000)"), "plays"),
    (rule("x = 1\n" * 2000), "plays"),
    (rule("x = 1\n" * 2001), "up to 2,000 lines"),
    (rule("x = " + "1 + " * 20_000 + "1"), "nested"),
    (rule("x = " + "[" * 5_000 + "]" * 5_000), "cannot be read"),
    (rule("x = [" + "1, " * 45_000 + "]"), "too long to be played"),
    (rule("pass", remembers={f"x{n}[room]": 0 for n in range(200)}), "remember too much"),
    ({f"r{n}": rule("pass")["mine"] for n in range(32)}, "plays"),
    ({f"r{n}": rule("pass")["mine"] for n in range(33)}, "up to 32 written rules"),
]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_each_limit_holds_under_a_cap_on_memory_and_time():
    outcome_of(changed({"house_rules": rule("pass")}), "random", range(1))  # compiles
    given = json.dumps([rules for rules, _ in LIMITS])
    done = subprocess.run([sys.executable, "-c", CAPPED], input=given, capture_output=True, text=True, check=True)
    for said, (_, expected) in zip(done.stdout.splitlines(), LIMITS, strict=True):
        assert expected in said


@pytest.mark.slow
def test_a_garbled_rule_that_loads_plays_or_fails_in_words():
    played = 0
    for garbled in garbled_rules(1_500):
        try:
            variant = changed({"house_rules": {"mine": garbled}, "victory.max_rounds": 3})
            played += not outcome_of(variant, "random", range(2)).tally.unbalanced
        except InputError as error:
            assert "house_rules.mine" in str(error)
    assert played > 50


@pytest.mark.parametrize(
    ("hook", "code", "cause"),
    [
        ("card_placed", "x = card.owner.ducats", "it needs a player, a room or the bank, and got nobody"),
        ("card_placed", "x = 1 // (round - 2)", "it divides by 0"),
        ("card_placed", "move(card, card.slot)", "that slot is taken"),
        ("card_hired", "card.strength = 1", "that is a hired card"),
        ("round_end", "if round == 9: x = 1\ny = x", "this has not been given a value yet"),
        ("may_place", "slot.beside[0].card.value < 9", "it needs a card, and got nobody"),
    ],
)
def test_a_rule_that_fails_stops_the_run_and_names_its_line_and_a_game_to_replay(cli, tmp_path, hook, code, cause):
    lines = code.replace("\n", "\n      ")
    (tmp_path / "mine.yaml").write_text(f"house_rules:\n  mine:\n    says: x\n    {hook}: |\n      {lines}\n")
    answer = cli("run", "mine.yaml", "--bots", "random", "--games", 20)
    where = f"mine.yaml, line {5 + code.count(chr(10))}: house_rules.mine.{hook}: fails in play: {cause}"
    assert answer.status == 2
    assert where in " ".join(answer.err.split())
    assert not (tmp_path / "reports").exists()
    shown = cli("replay", re.search(r"replay (\S+)", answer.err)[1], "--game", 1)
    assert shown.status == 0
    assert cause in " ".join(shown.out.split())
