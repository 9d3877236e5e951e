"""Playing a numbered game again, step by step, and writing it down as a record."""

from typing import Any

import numpy as np

from intrigo_balance.bots.player import stop_flag
from intrigo_balance.records.writing import RecordWriter
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DEALING, MARKET, OVER, SCORING
from intrigo_balance.simulation.batch import BatchRun, Learned, batch_of
from intrigo_balance.simulation.matchup import Matchup


def record_game(matchup: Matchup, game: int, learned: Learned) -> dict[str, Any]:
    """`game` counts from 0, and `learned` is its group's."""
    run = BatchRun(batch_of(matchup, range(1), learned), np.array([game]))
    loop, state, writer = run.loop, run.loop.state, RecordWriter(run.notation)
    loop.stepping = True
    phase, seat = BETWEEN_ROUNDS, 0
    for _ in run.steps(stop_flag()):
        if phase == DEALING:
            writer.deal(state, loop.deal.seals[: loop.deal.seal_count].tolist(), loop.deal.cards.tolist())
        elif phase not in (BETWEEN_ROUNDS, SCORING, OVER):
            writer.choice(phase, seat, loop.last_choice)
        if phase in (SCORING, MARKET) and state.phase != MARKET:
            writer.end_round(state)
        phase, seat = state.phase, state.turn
    bots = [matchup.bots[listed].text for listed in loop.seated[: matchup.variant.players]]
    return writer.record(state, game=game + 1, bots=bots, fingerprint=int(run.rows[0].fingerprint))
