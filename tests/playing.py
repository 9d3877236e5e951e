"""Playing games in tests: whole matchups, or one step at a time."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml

from intrigo_balance import Progress
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.catalog.bots import KINDS
from intrigo_balance.rules.referee import Referee
from intrigo_balance.simulation.batch import BatchResult, BatchRun, batch_of
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant

# Each kind at its cheapest, so that a new kind comes into the tests by itself.
EVERY_KIND = [name + ":budget=4" * ("budget" in kind.options) for name, kind in KINDS.items()]
EVERYTHING = yaml.safe_load((Path(__file__).parent / "data" / "every_rule.yaml").read_text())


def sized(quick, full):
    """How many examples or games a test takes: few in the quick run, and all under --slow."""
    return full if os.environ.get("INTRIGO_SLOW_TESTS") else quick


def slow_but(cases, *quick):
    """For `parametrize`: all cases but the quick ones are left to --slow."""
    cases = list(cases)
    assert all(each in cases for each in quick)
    return [each if each in quick else pytest.param(each, marks=pytest.mark.slow) for each in cases]


def changed(rules):
    return load_variant("standard").with_rules(rules)


def matchup_of(variant, bots="untrained", games=None, seed=0, keeps_rows=False):
    variant = load_variant(variant) if isinstance(variant, str) else variant
    return Settings("quick", games, seed, bots).matchup(variant, keeps_rows=keeps_rows)


def in_groups(matchup, groups):
    return replace(matchup, effort=replace(matchup.effort, groups=groups))


def played(*matchups):
    with Scheduler() as scheduler:
        return scheduler.play(matchups)


def outcome_of(variant, bots, deals, seed=0):
    """One batch, in which no bot has adapted."""
    matchup = matchup_of(variant, bots, seed=seed, keeps_rows=True)
    return BatchResult.unpack(batch_of(matchup, deals).play(stop_flag()))


def stepping(variant, bots="untrained", games=1, seed=0):
    """Yields the same `BatchRun` after every step of the rules, and every choice. Its table is `loop.state`."""
    run = BatchRun(batch_of(matchup_of(variant, bots, seed=seed), range(1)), np.arange(games))
    run.loop.stepping = True
    for _ in run.steps(stop_flag()):
        yield run


def shortened(variant, rounds):
    return variant.with_rules({"victory.max_rounds": min(rounds, variant.victory.max_rounds)})


def legal_choices(rules, state):
    return Referee(rules, state).choices()


def winner_after(rules, state, last_move):
    referee = Referee(rules, state)
    assert referee.choose(last_move)
    referee.advance()
    return referee.state.winner


class Counted(Progress):
    def __init__(self):
        self.plans, self.done = [], 0.0

    def plan(self, work):
        self.plans.append(work)

    def advance(self, work):
        self.done += work
