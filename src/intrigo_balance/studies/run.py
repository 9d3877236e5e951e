"""`run`: one variant against its baseline, with what a table needs to know beside the comparison."""

import json
from dataclasses import dataclass, replace
from typing import Any

from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.native.jit import Entry
from intrigo_balance.rules.referee import referee
from intrigo_balance.simulation.forecast import forecast
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.simulation.sample import Sample, Spool
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.bank import ducats_needed
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.studies.deciding import Outlook, has_outlook, look_ahead
from intrigo_balance.studies.neighbours import Place, neighbours
from intrigo_balance.studies.settings import Settings, cut
from intrigo_balance.variant import Variant


@dataclass(frozen=True)
class Run:
    comparison: Comparison
    box: Variant
    ducats_needed: Interval  # for the bank never to run dry in 99% of games
    records: Spool | None
    outlook: Outlook | None  # where experts played
    neighbours: tuple[Place, Place] | None
    holdout: Sample | None  # one player who won't deal, at a table that does

    @property
    def sample(self) -> Sample:
        return self.comparison.variants[0]


def entries_for(matchup: Matchup, has_baseline: bool) -> list[Entry[..., Any]]:
    """The compiled code that a run needs after its games: for the outlook, and to tell typical games."""
    return [*[forecast] * has_outlook(matchup), *[referee] * has_baseline]


def complete_run(scheduler: Scheduler, comparison: Comparison, box: Variant, record: int) -> Run:
    """Bots that are out of their depth can't tell whom to sit beside, or whether it pays to deal."""
    sample = comparison.variants[0]
    return Run(
        comparison,
        box,
        ducats_needed(scheduler, sample),
        _record(scheduler, sample.matchup, record) if record else None,
        look_ahead(scheduler, sample.matchup),
        None if sample.upset else neighbours(scheduler, sample),
        None if sample.upset else _hold_out(scheduler, comparison.settings, sample.matchup),
    )


def _hold_out(scheduler: Scheduler, settings: Settings, matchup: Matchup) -> Sample | None:
    bot = matchup.bots[0]
    if matchup.variant.deals == "none" or matchup.is_mixed or not bot.bargains:
        return None
    refuser = f"{bot.text.replace(':deals=on', '')}:deals=off"
    trial = replace(settings, seating=None).one_against_many(matchup.variant, refuser, bot.text)
    return scheduler.play([trial if settings.games else cut(trial, 2)])[0]


def _record(scheduler: Scheduler, matchup: Matchup, games: int) -> Spool:
    records, games = Spool(), min(games, matchup.games)
    learned = scheduler.prepared(matchup).learned
    scheduler.progress.doing("Recording games")
    for game in range(games):
        line = json.dumps(record_game(matchup, game, learned), separators=(",", ":")) + "\n"
        records.add(game // 100, line.encode())
    return records
