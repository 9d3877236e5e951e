"""Compiled code: it plays what its source says, fails loudly, and is made again when that source changes."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from playing import EVERYTHING, changed, matchup_of, shortened
from strategies import variants

from intrigo_balance.bots.player import stop_flag
from intrigo_balance.native import sources
from intrigo_balance.native.record import copy_of
from intrigo_balance.rules.moves import PASS
from intrigo_balance.rules.state import PLACING
from intrigo_balance.simulation.batch import BatchRun, batch_of
from intrigo_balance.variant.recipes import recipes

_PLAY = """
import hashlib, json, sys
from playing import matchup_of
from intrigo_balance.bots.expert import adapting, trainer
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.simulation.batch import batch_of
from intrigo_balance.variant import variant_from_rules
trainer.EXAMPLES_A_BATCH, trainer.BATCH = 40, 8
for rules, bot, deals in json.load(sys.stdin):
    variant = variant_from_rules(rules)
    if bot == "training":
        work = adapting.Pass(json.dumps(rules), None, 1, len(deals))
    else:
        work = batch_of(matchup_of(variant, bot, keeps_rows=True), range(deals[0], deals[-1] + 1))
    print(hashlib.sha256(work.play(stop_flag())).hexdigest())
"""


def games_in_a_new_process(cases, **environment):
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent.parent), os.getenv("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", _PLAY], input=json.dumps(cases), text=True,
        capture_output=True, env={**os.environ, "PYTHONPATH": path, **environment},
    )  # fmt: skip
    assert done.returncode == 0, done.stderr[-3000:]
    assert len(done.stdout.splitlines()) == len(cases)
    return done.stdout.splitlines()


def random_cases(count, rounds, deals, bots):
    cases = []

    @settings(max_examples=count)
    @given(variants())
    def collect(variant):
        cases.append((shortened(variant, rounds).rules(), bots[len(cases) % len(bots)], deals))

    collect()
    return cases


def cookbook_cases(names, rounds, bot):
    variants = [changed({f"house_rules.{name}": "on"}) for name in names]
    return [(shortened(variant, rounds).rules(), bot, [0]) for variant in variants]


@pytest.mark.slow
def test_games_are_the_same_with_the_jit_off():
    small = EVERYTHING | {"players": 2, "deck": {"family_values": [2, 4, 4], "neutral_values": [3, 3], "keep_own": [4]}}
    short = small | {"victory": {"same_area": 2, "pattern": [1, 1, 1], "max_rounds": 3}}
    bots = ("random", "casual", "training", "search:budget=2", "expert")
    cases = [(changed(short).rules(), bot, [1]) for bot in bots]
    cases += random_cases(6, 2, [1], ["random", "random", "untrained"])
    cases += cookbook_cases(["secret_bet", "special_offer", "hidden_card", "wild_seals"], 1, "random")
    assert games_in_a_new_process(cases, NUMBA_DISABLE_JIT="1") == games_in_a_new_process(cases)


@pytest.mark.slow
def test_no_index_is_out_of_bounds():
    """This compiles all over again, and so without optimising."""
    bots = ["random", "casual", "training", "expert", "search:budget=4:careless=1"]
    cases = [(changed(EVERYTHING).rules(), bot, [0, 1]) for bot in bots] + random_cases(60, 12, [0, 1], bots)
    endless = changed({"victory": {"same_area": 20, "different_areas": None, "max_rounds": 200}}).rules()
    cases += [(endless, bot, [0]) for bot in bots[:4]]  # longer than the rounds that are counted one by one
    cases += cookbook_cases(recipes(), 6, "random") + cookbook_cases(["secret_bet", "favours"], 2, "judge:budget=4")
    cases += cookbook_cases(recipes(), 2, "expert") + cookbook_cases(recipes(), 2, "training")
    assert games_in_a_new_process(cases, NUMBA_BOUNDSCHECK="1", NUMBA_OPT="0") == games_in_a_new_process(cases)


def run_of(bot):
    run = BatchRun(batch_of(matchup_of("standard", bot), range(1)))
    run.rules = copy_of(run.rules)
    return run


@pytest.mark.parametrize("bot", ["random", "untrained", "search:budget=4"])
def test_an_unknown_power_fails_loudly_through_a_bots_callback(bot):
    run = run_of(bot)
    run.rules.power[0] = 40
    with pytest.raises(ValueError, match="unknown power"):
        list(run.steps(stop_flag()))


@pytest.mark.parametrize("action", [6, PASS + 1], ids=["a pile that is not there", "no action at all"])
def test_an_unknown_action_fails_loudly(action):
    run = run_of("random")
    run.loop.stepping = True
    steps = run.steps(stop_flag())
    while run.loop.state.phase != PLACING:
        next(steps)
    run.loop.seats[0].bot.context, run.loop.answer = 0, action
    with pytest.raises(ValueError, match="unknown action"):
        next(steps)


KEYED = {
    "loop": "simulation.loop",
    "player": "bots.expert.choice",
    "judge": "bots.judge",
    "learning": "bots.expert.learning",
}


def keys_of(package):
    spec = importlib.util.spec_from_file_location("copied_sources", package / "native" / "sources.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    keys = {name: module.module_fingerprint(f"intrigo_balance.{path}") for name, path in KEYED.items()}
    return keys | {"games": module.code_fingerprint()}


@pytest.mark.parametrize(
    ("file", "outdated"),
    [
        ("rules/powers.py", {"loop", "player", "judge", "games"}),
        ("catalog/game.py", {"loop", "player", "judge", "learning", "games"}),
        ("catalog/bots.py", {"loop", "player", "judge", "games"}),
        ("bots/expert/threats.py", {"player", "games"}),
        ("bots/expert/network.py", {"player", "learning", "games"}),
        ("bots/expert/weights.npz", {"games"}),
        ("simulation/counters/wins.py", {"loop", "games"}),
        ("reporting/numbers.py", set()),
    ],
)
def test_an_edit_outdates_what_depends_on_it_and_no_more(tmp_path, file, outdated):
    package = shutil.copytree(sources.ROOT, tmp_path / "intrigo_balance", ignore=shutil.ignore_patterns("__pycache__"))
    before = keys_of(package)
    with (package / file).open("a") as source:
        source.write("# edited\n")
    assert {name for name, key in keys_of(package).items() if key != before[name]} == outdated
