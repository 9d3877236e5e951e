"""How well the bots play:  python benchmarks/strength.py [targets] [rivals] [options] [variants] [bargain]

One bot sits at a table of another kind, in every seat in turn, prepared as at normal effort.
Brackets are 95% intervals. `targets` holds the player against release 1.1's, which are slow to ask.
"""

import sys
from dataclasses import replace
from pathlib import Path

from intrigo_balance import load_variant
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import shipped_variants

STANDARD, MORE_MONEY = load_variant("standard"), load_variant("more_money")
FAR = STANDARD.with_rules(
    {"victory": {"same_area": 3, "finish": "end_of_round"}, "money": {"spent_to": "room", "income": 1}}
    | {"influence.reuse": True, "costs.all": [2, 3, 5]},
    label="far",
)
REVERSED = STANDARD.with_rules(
    {"house_rules.reversed": {"says": "Low cards are strong.", "strength": "5 - usual if usual else 0"}},
    label="reversed",
)
OLD = f"{Path(__file__).with_name('release_1_1.py')}:"
RIVALS = [
    ("expert", "casual", 2_400),
    ("expert", "greedy", 2_400),
    ("expert", "judge", 400),
    ("greedy", "casual", 2_400),
    ("casual", "expert", 2_400),
    ("search", "expert", 2_400),
]
OPTIONS = [*(f"ban={card}" for card in (*INFLUENCE_CARDS, "all")), "draft=random", "extra=1", "extra=5"]


def distant(points):
    goal = {"total_points": points, "same_area": None, "different_areas": None}
    return STANDARD.with_rules({"victory": goal}, label=f"total_points: {points}")


def share(variant, one, many, games):
    usual = Settings(games=games).one_against_many(variant, one, many)
    with Scheduler() as scheduler:
        (sample,) = scheduler.play([replace(usual, effort=replace(usual.effort, games=games, patience=10**6))])
    found = estimate(sample, "bot_1_wins")
    return f"{found.estimate:.1%} ({100 * found.low:.1f} to {100 * found.high:.1f})"


def print_duels(duels, variants):
    labels = " | ".join(f"`{variant.label}`" for variant in variants)
    print(f"\n| One bot | Against three | Games | {labels} |\n|---|---|--:|{'--:|' * len(variants)}")
    for one, many, games in duels:
        cells = " | ".join(share(variant, one, many, games) for variant in variants)
        print(f"| `{one}` | `{many.replace(OLD, '1.1 ')}` | {games:,} | {cells} |", flush=True)


def targets():
    """`expert.py exploit` has the copy that is trained to beat it."""
    print_duels([("expert", OLD + "Expert", 400)], (REVERSED,))
    print_duels([("expert", OLD + "Greedy", 200)], (distant(12), distant(20)))
    print_duels([("expert", OLD + "Expert", 1_000)], (STANDARD, MORE_MONEY, FAR))
    print_duels([("greedy", OLD + "Greedy", 1_000)], (STANDARD,))
    print_duels([("search:budget=128", "expert", 2_000)], (STANDARD,))


def rivals():
    print_duels(RIVALS, (STANDARD, MORE_MONEY, FAR))


def options():
    print_duels([(f"expert:{option}", "expert", 3_600) for option in OPTIONS], (STANDARD,))


def variants():
    print_duels([("expert", "greedy", 1_440)], shipped_variants())


def bargain():
    """Eight cards at 1 ducat that each claim any room."""
    rules = {"cards.doge": {"power": "claim_room", "reach": "anywhere"}, "costs.doge": [1] * 8}
    duels = [(f"{bot}:ban=doge", bot, 3_600) for bot in ("greedy", "expert")]
    print_duels(duels, (STANDARD.with_rules(rules, label="bargain"),))


if __name__ == "__main__":
    tables = {table.__name__: table for table in (targets, rivals, options, variants, bargain)}
    if not set(sys.argv[1:]) <= tables.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or tables:
        tables[name]()
