"""Samples with made-up counts, and what a report says of them. No game is played."""

import numpy as np
from playing import in_groups, matchup_of

from intrigo_balance import load_variant
from intrigo_balance.analysis.by_skill import hold_against
from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.analysis.findings import Findings
from intrigo_balance.catalog.game import CONDITIONS
from intrigo_balance.language.program import MOST_RULES
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.aims import Assessment, judge
from intrigo_balance.studies.grid import game_key
from intrigo_balance.studies.targets import read_aims

MINE = load_variant("standard").with_rules({"money.income": 1}, label="mine")
GAMES = 1_000  # in each of eight groups
WOBBLE = np.array([1, -1] * 4)  # by group
USUAL = {
    "games": GAMES, "finished": GAMES, "rounds": 5_000, "player_rounds": 20_000, "turns": 80_000, "hires": 12_000,
    "at_start": 4_000, "won": 23_000, "spent": 20_000, "never_spent": 7_000, "from_bank": 30_000,
    "asked_turns": 10_000, "coin_turns": 3_000, "kingmaker": 60, "close_finish": 900, "last_mover_wins": 250,
    "seat_wins": [250] * 4 + [0, 0], "place_wins": [250] * 4 + [0, 0],
}  # fmt: skip


def ways(**counts):
    return [counts.get(name, 0) for name in CONDITIONS] + [0] * MOST_RULES


def planted(variant=MINE, bots="random", **counters):
    """The counts are for each group."""
    sample = Sample(in_groups(matchup_of(variant, bots, 8 * GAMES // 2), 8))
    for name, counts in (USUAL | {"conditions": ways(same_area=400, different_areas=600)} | counters).items():
        sample.tallies[name] = counts
    for name in {"winners", "measured", "traced"} - set(counters):
        sample.tallies[name] = sample.tallies["finished"]
    return sample


def assessed(ours, aims=(), theirs=None, casual=None):
    """`casual` are the casual tables' samples of both sets of rules."""
    theirs = theirs or planted("standard")
    targets = read_aims(ours.matchup.variant, aims, theirs.matchup.variant, load_variant)
    aimed_at = [each.metric for each in targets]
    (differences,) = compare_pairs([(ours, theirs)], aimed_at=aimed_at)
    tables = casual and hold_against([ours, theirs], casual, [(0, 1)], aimed_at=aimed_at)
    played = {game_key(theirs.matchup.variant): theirs}
    return Assessment(
        Findings(ours, theirs, differences, tables), [judge(e, ours, played, differences) for e in targets]
    )
