"""How well the bots play:  python benchmarks/strength.py [rivals] [options] [variants] [bargain]

One bot sits at a table of another kind, in every seat in turn. Bots train as at normal effort, in fewer groups.
"""

import sys
from dataclasses import replace

from intrigo_balance import load_variant
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import shipped_variants

GROUPS = 6
STANDARD, MORE_MONEY = load_variant("standard"), load_variant("more_money")
FAR = STANDARD.with_rules(
    {"victory": {"same_area": 3, "finish": "end_of_round"}, "money": {"spent_to": "room", "income": 1}}
    | {"influence.reuse": True, "costs.all": [2, 3, 5]},
    label="far",
)
RIVALS = [
    ("expert", "casual", 2_400),
    ("expert", "greedy", 4_800),
    ("expert", "search", 1_200),
    *((bot, "expert", 1_200) for bot in ("random", "untrained", "casual")),
    ("greedy", "expert", 2_400),
    ("search", "expert", 2_400),
    ("greedy", "untrained", 2_400),
    ("casual", "greedy", 2_400),
    ("search", "greedy", 720),
]
OPTIONS = [*(f"ban={card}" for card in (*INFLUENCE_CARDS, "all")), "draft=random", "extra=1", "extra=5"]


def shares(duels):
    """Each duel is a variant, the one bot, the others and the games."""
    matchups = []
    for variant, one, many, games in duels:
        usual = Settings(games=games).one_against_many(variant, one, many)
        matchups.append(replace(usual, effort=replace(usual.effort, groups=GROUPS, games=games, patience=10**6)))
    with Scheduler() as scheduler:
        found = [estimate(sample, "bot_1_wins") for sample in scheduler.play(matchups)]
    return [f"{each.estimate:.1%} ({100 * each.low:.1f} to {100 * each.high:.1f})" for each in found]


def print_duels(duels, variants):
    labels = " | ".join(f"`{variant.label}`" for variant in variants)
    print(f"\n| One bot | Against three | Games | {labels} |\n|---|---|--:|{'--:|' * len(variants)}")
    for one, many, games in duels:
        cells = shares((variant, one, many, games) for variant in variants)
        print(f"| `{one}` | `{many}` | {games:,} | {' | '.join(cells)} |", flush=True)


def rivals():
    print_duels(RIVALS, (STANDARD, MORE_MONEY, FAR))


def options():
    print_duels([(f"expert:{option}", "expert", 3_600) for option in OPTIONS], (STANDARD,))


def variants():
    print("\n| Variant | Fair share | One `expert` among `greedy` bots, in 1,440 games |\n|---|--:|--:|")
    for variant in shipped_variants():
        (cell,) = shares([(variant, "expert", "greedy", 1_440)])
        print(f"| `{variant.label}` | {1 / variant.players:.0%} | {cell} |", flush=True)


def bargain():
    """Eight cards at 1 ducat that each claim any room."""
    rules = {"cards.doge": {"power": "claim_room", "reach": "anywhere"}, "costs.doge": [1] * 8}
    duels = [(f"{bot}:ban=doge", bot, 3_600) for bot in ("greedy", "expert")]
    print_duels(duels, (STANDARD.with_rules(rules, label="bargain"),))


if __name__ == "__main__":
    tables = {table.__name__: table for table in (rivals, options, variants, bargain)}
    if not set(sys.argv[1:]) <= tables.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or tables:
        tables[name]()
