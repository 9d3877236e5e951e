"""Does `coin_fight` follow what ducats are worth?  python benchmarks/coins.py [BOT ...]

The check is an experiment: one seat plays whole games as if the ducats on the board were worthless, and its wins fall
short of a fair share by what those ducats are good for. It takes some ten minutes.
"""

import sys

import numpy as np

from intrigo_balance import load_variant
from intrigo_balance.analysis.intervals import exact_share
from intrigo_balance.bots.player import bind, stop_flag, take_seat
from intrigo_balance.bots.seat import Seat, Signal, ask, show
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import new
from intrigo_balance.native.streams import derive
from intrigo_balance.rules.chance import Deal, deal_round
from intrigo_balance.rules.game import make_choice, set_up
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.setup import rules_of
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DEALING, OVER, PLACING, SCORING, Rules, State
from intrigo_balance.simulation.batch import BatchResult, batch_of
from intrigo_balance.simulation.loop import COIN_QUESTION_SHARE
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings

GAMES, ASKED_GAMES = 4_000, 300
HEAPS = {"money.ducats_per_room": 5, "money.refill": "always", "money.bank": "unlimited"}
RULES = {
    "standard": ("standard", {}),
    "more_money": ("more_money", {}),
    "no_influence": ("no_influence", {}),
    "no_influence, heaps": ("no_influence", HEAPS),
    "heaps": ("standard", HEAPS),
    "income: 1": ("standard", {"money.income": 1}),
    "income: 4": ("standard", {"money.income": 4, "money.bank": "unlimited"}),
    "reuse": ("standard", {"influence.reuse": True}),
}


class Table:
    seat: Seat  # serves every player in turn
    state: State
    seen: State
    deal: Deal
    signal: Signal


@Entry
def blind_wins(rules: Rules, table: Table, games: int) -> int:
    """Each deal is played with the blind player in every seat."""
    state, wins = table.state, 0
    for game in range(games):
        seed, blind = derive(1, game // rules.players), game % rules.players
        set_up(rules, state)
        while state.phase != OVER:
            if state.phase == BETWEEN_ROUNDS:
                open_round(rules, state)
            elif state.phase == DEALING:
                deal_round(rules, state, table.deal, seed)
            elif state.phase == SCORING:
                score_round(rules, state)
            else:
                table.seat.luck = derive(seed, state.turn)
                show(rules, state, table.seen, table.seat)
                for room in range(rules.rooms if state.turn == blind and state.phase == PLACING else 0):
                    table.seen.ducats[room] = 0
                make_choice(rules, state, ask(rules, table.seen, table.seat, table.signal))
        wins += state.winner == blind
    return wins


blind_wins.stored.read = lambda: None  # the cache would not notice a change to this file


def measure(variant, bots):
    """`coin_fight`, and the blind seat's loss with half the width of its interval."""
    matchup = Settings("quick", 1, bots=bots).matchup(variant)
    with Scheduler(1) as scheduler:
        learned = scheduler.prepared(matchup).learned
    asked = range(0, ASKED_GAMES * COIN_QUESTION_SHARE, COIN_QUESTION_SHARE)
    tally = BatchResult.unpack(batch_of(matchup, asked, learned).play(stop_flag())).tally
    bot, table = matchup.bots[0], new(Table)
    binding = bind(variant, bot, learned)
    take_seat(table.seat, variant, bot, binding)
    wins = blind_wins(rules_of(variant), table, GAMES)
    low, high = exact_share(wins, GAMES)
    return tally.coin_turns / tally.asked_turns, 1 / variant.players - wins / GAMES, (high - low) / 2


if __name__ == "__main__":
    for bots in sys.argv[1:] or ("expert", "greedy", "casual"):
        print(f"\n{bots}\n\n| Rules | `coin_fight` | A blind seat loses, in 100 games |\n|---|--:|--:|")
        rows = []
        for label, (name, changes) in RULES.items():
            rows.append(row := measure(load_variant(name).with_rules(changes), bots))
            print(f"| {label} | {row[0]:.1%} | {100 * row[1]:.1f} ± {100 * row[2]:.1f} |", flush=True)
        print(f"\nCorrelation: {np.corrcoef(np.array(rows)[:, :2].T)[0, 1]:.2f}")
