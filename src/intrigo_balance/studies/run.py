"""`run`: one variant against its baseline, with what a table needs to know beside the comparison."""

import json
from dataclasses import dataclass, replace
from itertools import cycle, islice

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.simulation.sample import Sample, Spool
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.variant import Variant, changed_keys

_RARELY = 0.01


@dataclass(frozen=True)
class Run:
    comparison: Comparison
    box: Variant
    standard: Sample  # the box's own rules, by which minutes are reckoned
    ducats_needed: Interval  # for the bank never to run dry in 99% of games
    records: Spool | None

    @property
    def sample(self) -> Sample:
        return self.comparison.variants[0]


def complete_run(workshop: Workshop, comparison: Comparison, box: Variant, record: int) -> Run:
    sample = comparison.variants[0]
    return Run(
        comparison,
        box,
        _standard_games(workshop, comparison, box),
        _ducats_needed(workshop, sample),
        _record(workshop, sample.matchup, record) if record else None,
    )


def _standard_games(workshop: Workshop, comparison: Comparison, box: Variant) -> Sample:
    for sample in comparison.samples:
        if not changed_keys(sample.matchup.variant, box):
            return sample
    matchup = comparison.variants[0].matchup
    bots = matchup.bots
    if box.players != len(bots):
        bots = tuple(islice(cycle(sorted(bots, key=lambda bot: bot.text)), box.players))
    return workshop.play([_one_wave(replace(matchup, variant=box, bots=bots))])[0]


def _ducats_needed(workshop: Workshop, sample: Sample) -> Interval:
    """A bank that runs dry hides how many more were wanted, so the same bots then play with an endless one."""
    matchup = sample.matchup
    if estimate(sample, "bank_ran_dry").estimate > _RARELY:
        endless = matchup.variant.with_rules({"money.bank": "unlimited"})
        (sample,) = workshop.play([_one_wave(replace(matchup, variant=endless, trained_on=matchup.variant))])
    return estimate(sample, "ducats_in_play")


def _one_wave(matchup: Matchup) -> Matchup:
    deals = min(matchup.wave_deals, max(1, matchup.games // matchup.rotations))
    return replace(matchup, games=deals * matchup.rotations, keeps_rows=False)


def _record(workshop: Workshop, matchup: Matchup, games: int) -> Spool:
    records, games = Spool(), min(games, matchup.games)
    learned: dict[int, bytes | None] = {}
    workshop.progress.doing("Recording games")
    for game in range(games):
        group = matchup.group_of(game)
        if group not in learned:
            learned[group] = workshop.learned(matchup, group)
            learned.pop(group - matchup.effort.groups, None)
        line = json.dumps(record_game(matchup, game, learned[group]), separators=(",", ":")) + "\n"
        records.add(game // 100, line.encode())
    return records
