"""Compiles every `Entry` on two cores before the tests start, or one worker would wait while another compiles."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from playing import changed, outcome_of

from intrigo_balance.bots.expert import adapting
from intrigo_balance.bots.greedy import training
from intrigo_balance.bots.greedy.guess import guess
from intrigo_balance.bots.greedy.values import pack_values
from intrigo_balance.bots.player import bind, stop_flag
from intrigo_balance.bots.written import write_rules
from intrigo_balance.catalog.bots import KINDS, parse_bot
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.setup import rules_of
from intrigo_balance.simulation.forecast import ForecastGames
from intrigo_balance.variant import load_variant

STANDARD = load_variant("standard")


def game_loop():
    outcome_of(STANDARD, "random", range(1))


def referee():
    Referee(rules_of(STANDARD))


def interpreter():
    rules_of(changed({"house_rules.secret_bet": "on"}))


def bot(kind):
    bind(STANDARD, parse_bot(kind), None)


def expert():
    """These all need its `choose`, so they share a process."""
    adapting.Pass(write_rules(STANDARD), None, 0, 3).play(stop_flag())
    ForecastGames(write_rules(STANDARD), None, 0, 1).play(stop_flag())


def greedy():
    training.Pass(write_rules(STANDARD), pack_values(guess(rules_of(STANDARD))), 0, 1).play(stop_flag())


def compile_all():
    """Returns what went wrong. The tests go on regardless, since they tell more of a fault."""
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        jobs = [pool.submit(job) for job in (expert, game_loop, greedy, interpreter, referee)]
        jobs += [pool.submit(bot, kind) for kind in KINDS]
    return [job.exception() for job in jobs if job.exception()]
