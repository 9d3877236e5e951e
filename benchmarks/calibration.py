"""Do the intervals and verdicts keep their promises? Plays many independent comparisons, and counts.

Each has the games of quick effort, and the second look of normal effort. Takes the number of seeds (100 by default) and
then the bot (`expert`) as arguments.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from unittest import mock

import numpy as np

from intrigo_balance import cache, load_variant
from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import HEADLINE
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies import compare
from intrigo_balance.studies.settings import Settings

FIRST_SEED = 1_000
TWIN = "twin"  # the label of rules that get bots with other luck
OTHER_BOTS = 10**6  # added to a seed, for that luck


def play(*matchups):
    with Scheduler() as scheduler:
        samples = scheduler.play(matchups)
    cache.tidy(scheduler.work_folders)
    return samples


class TwoLooks(Settings):
    def seated(self, *arguments):
        matchup = super().seated(*arguments)
        bot_seed = matchup.bot_seed + OTHER_BOTS * (matchup.variant.label == TWIN)
        return replace(matchup, effort=replace(matchup.effort, looks=2), bot_seed=bot_seed)


def compared(settings, variant, baseline):
    """As `run` does it, but without the casual tables."""
    with Scheduler() as scheduler, mock.patch.object(compare, "_casual_tables", return_value=[]):
        comparison = compare.compare(scheduler, settings, [variant], baseline)
    cache.tidy(scheduler.work_folders)
    return comparison.samples


def headline(variant, baseline):
    return {each.metric.name: each for each in compare_pairs([(variant, baseline)])[0] if each.metric.headline}


def coverage(intervals):
    """How often the pooled mean is covered, and the median half-width in units of 1.96 standard deviations."""
    estimates, lows, highs = np.array([(each.estimate, each.low, each.high) for each in intervals]).T
    covered = np.sum((lows <= estimates.mean()) & (estimates.mean() <= highs))
    return f"{covered}, {np.median(highs - lows) / 2 / (1.96 * estimates.std(ddof=1)):.2f}"


def main(seeds=100, bots="expert"):
    seeds = int(seeds)
    standard, more_money = load_variant("standard"), load_variant("more_money")
    intervals, false_alarms, went_on = defaultdict(list), 0, 0
    for number in range(seeds):
        settings = TwoLooks("quick", seed=FIRST_SEED + number, bots=bots)
        variant, baseline = compared(settings, more_money, standard)
        went_on += baseline.matchup.games > settings.matchup(standard).games
        for name, difference in headline(variant, baseline).items():
            intervals[name].append((estimate(baseline, name), estimate(variant, name), difference.change))
        if number < seeds // 2:
            twins = headline(*compared(settings, standard.with_rules({}, label=TWIN), standard))
            false_alarms += any(each.verdict in ("higher", "lower") for each in twins.values())
        print(f"seed {number + 1} of {seeds}", end="\r", file=sys.stderr)

    print(f"Times covered in {seeds} seeds, of which {went_on} went on to a second look; and width:\n")
    print("| Metric | `standard` | `more_money` | Difference |\n|---|--:|--:|--:|")
    for metric in HEADLINE:
        print(f"| `{metric.name}` | {' | '.join(map(coverage, zip(*intervals[metric.name], strict=True)))} |")
    print(f"\nThe same rules against themselves: a headline verdict in {false_alarms} of {seeds // 2} runs.")

    rich = standard.with_rules({"money.starting_ducats": [6, 1, 1, 1]})
    planted = headline(*play(*map(Settings("quick", bots=bots).matchup, (rich, standard))))["seat_1_wins"]
    print(f"Seat 1 with 6 ducats: {planted.estimate:.1%} against {planted.baseline:.1%}, {planted.verdict}.")
    for sample in play(*map(Settings(bots=bots).matchup, (standard, more_money))):
        found = {name: estimate(sample, name) for name in ("won_by_same_area", "won_by_different_areas", "rounds")}
        widths = ", ".join(f"{name} ±{(each.high - each.low) / 2:.3f}" for name, each in found.items())
        print(f"With default settings, {sample.matchup.variant.label}: {widths}")


if __name__ == "__main__":
    main(*sys.argv[1:])
