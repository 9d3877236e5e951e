"""What written rules cost: games a second without any, against release 1.1, and under each example, against none.

    python benchmarks/written.py [BOT ...]

Each ratio is the median of several rounds in which both sides are timed back to back, by the processor's time.
"""

import importlib
import statistics
import sys
import time
from pathlib import Path

import release_1_1  # noqa: F401  # makes `intrigo_1_1` importable
import yaml

EXAMPLES = Path(__file__).parent.parent / "tests" / "data" / "conformance" / "rule_examples.yaml"
# The keys that are no more than a short written rule, each with that rule.
KEYS = {
    "money.income": ("round_start", "for p in players:\n pay(bank, p, round > 1)"),
    "money.consolation": ("round_start", "for p in players:\n pay(bank, p, round > 1 and not p.seals_won)"),
    "money.trailing_bonus": ("round_start", "for p in trailers:\n pay(bank, p, trailers != players)"),
    "board.door_moves": ("round_start", "door = room_at(round)"),
    "influence.hires_per_round": ("may_hire", "player.hires < 1"),
}
GAMES = {"random": 1_000, "greedy": 200}


def timer(package, rules, bot):
    """A function that plays one batch, and gives its rounds a second: a rule that lengthens the game is no slower."""
    batch, player, settings, variant = (
        importlib.import_module(f"{package}.{name}")
        for name in ("simulation.batch", "bots.player", "studies.settings", "variant")
    )
    matchup = settings.Settings(bots=bot).matchup(variant.load_variant("standard").with_rules(rules))
    work = batch.batch_of(matchup, range(GAMES.get(bot, 40)), {} if package == "intrigo_1_1" else None)

    def timed():
        began = time.thread_time()
        result = work.play(player.stop_flag())
        return batch.BatchResult.unpack(result).tally.rounds / (time.thread_time() - began)

    timed()
    return timed


def ratio(ours, theirs, rounds):
    return statistics.median(ours() / theirs() for _ in range(rounds))


def main(bots):
    examples = yaml.safe_load(EXAMPLES.read_text("utf-8"))
    for bot in bots:
        plain = timer("intrigo_balance", {}, bot)
        print(f"{bot}, no written rules : release 1.1: {ratio(plain, timer('intrigo_1_1', {}, bot), 15):.2f}")
        ratios = {name: ratio(timer("intrigo_balance", rules, bot), plain, 3) for name, rules in examples.items()}
        slowest, median = min(ratios, key=ratios.get), statistics.median(ratios.values())
        print(f"{bot}, {len(ratios)} examples : none: median {median:.2f}, least {ratios[slowest]:.2f} ({slowest})")
        for key, (hook, code) in KEYS.items():
            written = timer("intrigo_balance", {"house_rules": {"same": {"says": key, hook: code}}}, bot)
            print(
                f"{bot}, {key} written out : as a key: {ratio(written, timer('intrigo_balance', {key: 1}, bot), 3):.2f}"
            )


if __name__ == "__main__":
    main(sys.argv[1:] or ["random", "greedy", "expert"])
