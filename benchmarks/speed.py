"""The engine's speed against OpenSpiel's C++ hearts, in one run. Needs the `bench` extra.

Each ratio is the median of several rounds in which both sides are timed back to back, since a shared machine's
speed drifts.
"""

import multiprocessing
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pyspiel

from intrigo_balance import load_variant
from intrigo_balance.simulation.batch import Outcome, batch_of, play_batch, stop_flag
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.settings import Settings

ROUNDS = 9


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


def hearts_simulations(count=10_000):
    _, state = dealt_hearts()
    policy, evaluator = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT, pyspiel.RandomRolloutEvaluator(1, 1)
    pyspiel.ISMCTSBot(1, evaluator, 2.0, count, -1, policy, False, False).step(state)
    return count


def tally(batch):
    return Outcome.unpack(play_batch(batch, stop_flag())).tally


def games_in(batch):
    return int(tally(batch).games)


def main():
    standard = load_variant("standard")
    with Workshop() as workshop:
        learned = workshop.learned(Settings().matchup(standard), 0)
    greedy = batch_of(Settings().matchup(standard), range(1_000), learned)  # the size that a run uses
    search = batch_of(Settings(bots="search").matchup(standard), range(16), learned)
    one_thread, two_threads = ThreadPoolExecutor(1), ThreadPoolExecutor(2)
    two_processes = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))

    def on(pool):
        return lambda: sum(pool.map(games_in, [greedy] * 12))

    contests = {
        "greedy games/s : hearts playouts/s": (lambda: games_in(greedy), hearts_playouts),
        "search rollouts/s : hearts ISMCTS simulations/s": (lambda: tally(search).rollouts, hearts_simulations),
        "games/s on two threads : on one": (on(two_threads), on(one_thread)),
        # Processes share nothing, so this shows what the machine's second core has to give.
        "games/s in two processes : on one thread": (on(two_processes), on(one_thread)),
    }
    on(two_threads)(), on(two_processes)()  # loads the engine
    for name, (ours, theirs) in contests.items():
        pairs = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
        ratio = statistics.median(one / other for one, other in pairs)
        one, other = (statistics.median(side) for side in zip(*pairs, strict=True))
        print(f"{name}: {one:,.0f} : {other:,.0f}, ratio {f'{ratio:.2f}' if ratio > 0.5 else f'1/{1 / ratio:.1f}'}")


if __name__ == "__main__":
    main()
