"""How well the bots play: one bot against three of another kind, seats rotated, at normal effort."""

from intrigo_balance import load_variant
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings

CHANGES = [
    *(f"ban={card}" for card in (*INFLUENCE_CARDS, "all")),
    *("goal=same_area", "goal=different_areas", "draft=random", "rivals=even", "money=0", "money=0.5", "money=2"),
    *("extra=1", "extra=3", "extra=5"),
]
DUELS = [
    ("greedy", "random", 4_000),
    ("greedy", "untrained", 4_000),
    ("casual", "greedy", 4_000),
    ("search", "greedy", 800),
    ("search:budget=128", "search", 1_600),
    *((f"greedy:{change}", "greedy", 20_000) for change in CHANGES),
]


def main():
    columns = []
    for name in ("standard", "more_money"):
        matchups = [Settings(games=games).one_against_many(load_variant(name), *duel) for *duel, games in DUELS]
        with Scheduler() as scheduler:
            shares = [estimate(sample, "bot_1_wins") for sample in scheduler.play(matchups)]
        columns.append([f"{each.estimate:.1%} ({100 * each.low:.1f} to {100 * each.high:.1f})" for each in shares])
    print("| One bot | Against three | Games | `standard` | `more_money` |\n|---|---|--:|--:|--:|")
    for (one, many, games), *cells in zip(DUELS, *columns, strict=True):
        print(f"| `{one}` | `{many}` | {games:,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
