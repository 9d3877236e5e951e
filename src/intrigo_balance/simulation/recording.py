"""Playing a numbered game again, step by step, and writing it down as a record."""

from typing import Any

import numpy as np

from intrigo_balance.bots.player import stop_flag
from intrigo_balance.simulation.batch import BatchRun, batch_of
from intrigo_balance.simulation.matchup import Matchup


def record_game(matchup: Matchup, game: int, learned: bytes | None = None) -> dict[str, Any]:
    """`game` counts from 0."""
    return BatchRun(batch_of(matchup, range(1), learned), np.array([game])).record(stop_flag())
