"""For each large finding, one of the first games that shows it, and is otherwise as ordinary as can be."""

import copy
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from intrigo_balance.analysis.estimates import counters
from intrigo_balance.analysis.findings import LARGE, Finding, Findings
from intrigo_balance.catalog.bots import OWN
from intrigo_balance.native.record import array_from_bytes
from intrigo_balance.simulation.batch import batch_of
from intrigo_balance.simulation.counters.tally import Tally
from intrigo_balance.simulation.recording import OneByOne, Recording
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler

_GAMES, _PIECES = 64, 2
_FOR_A_NEW_GAME = 0.5  # standard deviations. One that shows several findings saves the reader another.


@dataclass(frozen=True)
class Examples:
    games: Mapping[str, int]  # by the metric's name; from 1, as in games.csv
    records: Mapping[int, dict[str, Any]]


def examples(scheduler: Scheduler, findings: Findings) -> Examples:
    """None where a user's own bot plays, which need not play a game the same way twice."""
    matchup = replace(findings.ours.matchup, keeps_rows=False)
    large = [each for each in findings.changes if each.size >= LARGE and each.metric.statistic == "ratio"]
    if not large or any(bot.kind == OWN for bot in matchup.bots):
        return Examples({}, {})
    deals, learned = min(_GAMES, matchup.games) // matchup.rotations, findings.ours.preparation.learned
    pieces = (range(deals * at // _PIECES, deals * (at + 1) // _PIECES) for at in range(_PIECES))
    works, doing = [OneByOne(batch_of(matchup, some, learned)) for some in pieces if some], "Finding typical games"
    singles = copy.copy(findings.ours)
    singles.tallies = array_from_bytes(Tally, b"".join(map(zlib.decompress, scheduler.results(matchup, works, doing))))
    games: dict[str, int] = {}
    for finding in large:
        if game := _most_typical(singles, finding, list(games.values())):
            games[finding.metric.name] = game
    chosen, batch = sorted(set(games.values())), batch_of(matchup, range(1), learned)
    records = scheduler.results(matchup, [Recording(batch, game - 1) for game in chosen], doing) if chosen else []
    return Examples(games, dict(zip(chosen, map(json.loads, records), strict=True)))


def _most_typical(singles: Sample, finding: Finding, known: list[int]) -> int | None:
    """Of the games that lie on the finding's side of the baseline, the nearest to the mean in that and in length."""
    (count, per), rounds = counters(singles, finding.metric), singles.counter("rounds")
    values = count / np.maximum(per, 1)
    distance = abs(values - finding.figure.estimate) / (values.std() or 1)
    distance += abs(rounds - rounds.mean()) / (2 * rounds.std() or 1)
    distance += _FOR_A_NEW_GAME * ~np.isin(np.arange(len(values)) + 1, known)
    shows = (per > 0) & (finding.direction * (values - finding.before) > 0)
    return int(np.where(shows, distance, np.inf).argmin()) + 1 if shows.any() else None
