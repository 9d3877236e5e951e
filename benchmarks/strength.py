"""How well the bots play:  python benchmarks/strength.py [targets] [rivals] [options] [variants] [bargain]

One bot sits at a table of another kind, in every seat in turn, prepared as at normal effort.
Brackets are 95% intervals. `targets` holds the player against release 1.1's, whose expert does not adapt.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from intrigo_balance import load_variant
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.simulation.batch import BatchResult, BatchRun, batch_of
from intrigo_balance.simulation.sample import Sample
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
OLD = "1.1 "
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


def against_old(matchup, learned, bot):
    from yardstick import old_bot  # importing it unpacks the release

    bindings, sample = old_bot(matchup.variant, bot), Sample(matchup)

    def play(deals):
        run, kept = BatchRun(batch_of(matchup, deals, learned)), bindings()
        for seat in run.loop.seats[1:]:
            kept[0].write_to(seat.bot)
        list(run.steps(stop_flag()))
        return BatchResult(run.loop.counters.tally, b"")

    groups = {deals: group for group in range(matchup.group_count) for deals in matchup.batches_of(group)}
    with ThreadPoolExecutor(2) as threads:
        for group, result in zip(groups.values(), threads.map(play, groups), strict=True):
            sample.add(group, result)
    return sample


def share(variant, one, many, games):
    usual = Settings(games=games).one_against_many(variant, one, "random" if many.startswith(OLD) else many)
    matchup = replace(usual, effort=replace(usual.effort, games=games, patience=10**6))
    with Scheduler() as scheduler:
        if many.startswith(OLD):
            sample = against_old(matchup, scheduler.prepared(matchup).learned, many.removeprefix(OLD))
        else:
            (sample,) = scheduler.play([matchup])
    found = estimate(sample, "bot_1_wins")
    return f"{found.estimate:.1%} ({100 * found.low:.1f} to {100 * found.high:.1f})"


def print_duels(duels, variants):
    labels = " | ".join(f"`{variant.label}`" for variant in variants)
    print(f"\n| One bot | Against three | Games | {labels} |\n|---|---|--:|{'--:|' * len(variants)}")
    for one, many, games in duels:
        cells = " | ".join(share(variant, one, many, games) for variant in variants)
        print(f"| `{one}` | `{many}` | {games:,} | {cells} |", flush=True)


def targets():
    """`expert.py exploit` has the copy that is trained to beat it."""
    print_duels([("expert", OLD + "expert", 6_000)], (STANDARD, MORE_MONEY, FAR, REVERSED))
    print_duels([("expert", OLD + "greedy", 4_000)], (STANDARD, distant(12), distant(20)))
    print_duels([("greedy", OLD + "greedy", 4_000)], (STANDARD,))
    print_duels([("search:budget=128", "expert", 800)], (STANDARD,))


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
