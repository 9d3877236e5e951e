"""The engine's speed against OpenSpiel's C++ hearts, in one run. Needs the `bench` extra.

Each ratio is the median of several rounds in which both sides are timed back to back, since a shared machine's
speed drifts.
"""

import multiprocessing
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pyspiel

from intrigo_balance import load_variant
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.simulation.batch import batch_of
from intrigo_balance.studies.settings import Settings

ROUNDS = 9
EVERY_RULE = Path(__file__).parent.parent / "tests" / "data" / "every_rule.yaml"


def rate(job):
    """`job` returns how many things it did."""
    began = time.perf_counter()
    return job() / (time.perf_counter() - began)


def dealt_hearts():
    game, chance = pyspiel.load_game("hearts"), random.Random(0)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(chance.choice(state.legal_actions()))
    return game, state


def hearts_playouts(count=20_000):
    game, state = dealt_hearts()
    pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(count, 1), 2.0, 1, 1000, False, 1, False).step(state)
    return count


def games_in(work):
    work.play(stop_flag())
    return len(work.deals)


def batch(variant, bot, games):
    return batch_of(Settings(bots=bot).matchup(load_variant(variant)), range(games))


def main():
    greedy = batch("standard", "greedy", 400)  # the size that a run uses
    house_rules = batch(EVERY_RULE, "greedy", 400)
    expert = batch("standard", "expert", 200)
    one_thread, two_threads = ThreadPoolExecutor(1), ThreadPoolExecutor(2)
    two_processes = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))

    def on(pool):
        return lambda: sum(pool.map(games_in, [greedy] * 4))

    contests = {
        "expert games/s : hearts playouts/s": (lambda: games_in(expert), hearts_playouts),
        "greedy games/s : hearts playouts/s": (lambda: games_in(greedy), hearts_playouts),
        "greedy games/s with every house rule : with none": (lambda: games_in(house_rules), lambda: games_in(greedy)),
        "games/s on two threads : on one": (on(two_threads), on(one_thread)),
        # Processes share nothing, so this shows what the machine's second core has to give.
        "games/s in two processes : on one thread": (on(two_processes), on(one_thread)),
    }
    on(two_threads)(), on(two_processes)(), games_in(expert)  # loads the engine
    for name, (ours, theirs) in contests.items():
        pairs = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
        ratio = statistics.median(one / other for one, other in pairs)
        one, other = (statistics.median(side) for side in zip(*pairs, strict=True))
        print(f"{name}: {one:,.0f} : {other:,.0f}, ratio {f'{ratio:.2f}' if ratio > 0.5 else f'1/{1 / ratio:.1f}'}")


if __name__ == "__main__":
    main()
