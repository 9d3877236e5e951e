"""`run`: one variant against its baseline, with what a table needs to know beside the comparison."""

import json
from dataclasses import dataclass

from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.simulation.sample import Sample, Spool
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.bank import ducats_needed
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.studies.deciding import Outlook, look_ahead
from intrigo_balance.variant import Variant


@dataclass(frozen=True)
class Run:
    comparison: Comparison
    box: Variant
    ducats_needed: Interval  # for the bank never to run dry in 99% of games
    records: Spool | None
    outlook: Outlook | None  # where experts played

    @property
    def sample(self) -> Sample:
        return self.comparison.variants[0]


def complete_run(scheduler: Scheduler, comparison: Comparison, box: Variant, record: int) -> Run:
    sample = comparison.variants[0]
    return Run(
        comparison,
        box,
        ducats_needed(scheduler, sample),
        _record(scheduler, sample.matchup, record) if record else None,
        look_ahead(scheduler, sample.matchup),
    )


def _record(scheduler: Scheduler, matchup: Matchup, games: int) -> Spool:
    records, games = Spool(), min(games, matchup.games)
    learned = scheduler.prepared(matchup).learned
    scheduler.progress.doing("Recording games")
    for game in range(games):
        line = json.dumps(record_game(matchup, game, learned), separators=(",", ":")) + "\n"
        records.add(game // 100, line.encode())
    return records
