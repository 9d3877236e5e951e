"""Chooses the bots' constants head to head, and writes them into their source files.

    python benchmarks/constants.py [--scale 1] [--dry-run]

One seat plays by each candidate value, on the same deals, under several rules and against several kinds of table. A
value is replaced only by one that wins more by over two standard errors, so that noise moves nothing. All bots were
trained with the present values: after a change, run this again.
"""

import argparse
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np

from intrigo_balance import load_variant
from intrigo_balance.bots.greedy import constants as greedy
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.bots.search import constants as search
from intrigo_balance.simulation.batch import BatchRun, batch_of
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings

RULES = (
    {},
    {"money.starting_ducats": 3, "money.ducats_per_room": 2, "money.bank": "unlimited"},
    {"victory": {"same_area": 3, "finish": "end_of_round"}, "money": {"spent_to": "room", "income": 1}}
    | {"influence.reuse": True, "costs.all": [2, 3, 5]},
    {"turn_order": "snake", "scoring.ties": "first_placed", "deck.keep_own": [4], "market.point_price": 4},
)
GROUPS = 2


def set_urgency(mind, value):
    mind.values.urgency = value


def set_patience(mind, value):
    mind.values.patience *= value / greedy.PATIENCE


def set_hunch(mind, value):
    mind.hunch = value


@dataclass(frozen=True)
class Constant:
    module: ModuleType
    name: str
    candidates: tuple[float, ...]
    set_in: Callable
    bot: str
    deals: dict[str, int]  # for each group and set of rules, by the kind of table


AGAINST_GREEDY = {"greedy": 250, "casual": 125, "untrained": 125}
CONSTANTS = (
    Constant(greedy, "URGENCY", (0.04, 0.08, 0.15, 0.3, 0.6), set_urgency, "greedy", AGAINST_GREEDY),
    Constant(greedy, "PATIENCE", (1.0, 2.0, 3.0, 4.5, 7.0), set_patience, "greedy", AGAINST_GREEDY),
    Constant(search, "HUNCH", (0.0, 0.1, 0.5), set_hunch, "search", {"greedy": 20, "casual": 20}),
)


def win_shares(constant, value, scale, scheduler):
    """Of the seat that plays by `value`, for each deal over its four seatings."""
    shares = []
    for rules in RULES:
        variant = load_variant("standard").with_rules(rules)
        for table, deals in constant.deals.items():
            # A mind is shared by all equal bots, so the first is made to differ by a slip that never happens.
            matchup = Settings().one_against_many(variant, f"{constant.bot}:slips=1e-12", table)
            for group in range(GROUPS):
                deals_of_group = range(group, GROUPS * max(1, round(deals * scale)), GROUPS)
                run = BatchRun(batch_of(matchup, deals_of_group, scheduler.learned(matchup, group)))
                constant.set_in(next(iter(run.bindings.values())).context, value)
                list(run.steps(stop_flag()))
                shares.append((run.rows.winner == run.rows.game % variant.players).reshape(-1, variant.players).mean(1))
    return np.concatenate(shares)


def choose(constant, scale, scheduler):
    present = getattr(constant.module, constant.name)
    values = sorted({present, *constant.candidates})
    shares = {value: win_shares(constant, value, scale, scheduler) for value in values}
    print(f"\n| {constant.name} | Wins of {4 * len(shares[present]):,} | Gain, in points |\n|--:|--:|--:|")
    better = []
    for value in values:
        gain = shares[value] - shares[present]
        error = gain.std(ddof=1) / np.sqrt(len(gain))
        print(f"| {value} | {shares[value].mean():.1%} | {100 * gain.mean():+.1f} ±{200 * error:.1f} |", flush=True)
        better += [value] if gain.mean() > 2 * error else []
    return max(better, key=lambda value: shares[value].mean(), default=present)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scale", type=float, default=1.0, help="so many times the games")
    parser.add_argument("--dry-run", action="store_true", help="write nothing")
    options = parser.parse_args()
    with Scheduler() as scheduler:
        chosen = [choose(constant, options.scale, scheduler) for constant in CONSTANTS]
    for constant, value in zip(CONSTANTS, chosen, strict=True):
        print(f"{constant.name} = {value}")
        if not options.dry_run:
            file = Path(constant.module.__file__)
            file.write_text(re.sub(rf"(?m)^{constant.name} = .*", f"{constant.name} = {value}", file.read_text()))


if __name__ == "__main__":
    main()
