"""Single games of a matchup, played again: to count each by itself, or to write one down as a record."""

import functools
import json
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from intrigo_balance.bots.player import stop_flag
from intrigo_balance.cache import key_of
from intrigo_balance.native.record import Ints, clear, to_bytes
from intrigo_balance.simulation.batch import Batch, BatchRun, batch_of
from intrigo_balance.simulation.matchup import Matchup, game_cost


def record_game(matchup: Matchup, game: int, learned: bytes | None = None) -> dict[str, Any]:
    """`game` counts from 0."""
    return json.loads(Recording(batch_of(matchup, range(1), learned), game).play(stop_flag()))


@dataclass(frozen=True)
class Recording:
    """`Work` that returns a record, as JSON."""

    batch: Batch
    game: int

    @functools.cached_property
    def key(self) -> str:
        return key_of("record", self.batch.key, self.game)

    @property
    def cost(self) -> float:
        return game_cost(self.batch.bots)

    def play(self, stop: Ints) -> bytes:
        return json.dumps(BatchRun(self.batch, np.array([self.game])).record(stop)).encode()


@dataclass(frozen=True)
class OneByOne:
    """`Work` that returns a `Tally` for each of the batch's games, compressed."""

    batch: Batch

    @functools.cached_property
    def key(self) -> str:
        return key_of("one by one", self.batch.key)

    @property
    def cost(self) -> float:
        return self.batch.cost

    def play(self, stop: Ints) -> bytes:
        run, tallies = BatchRun(self.batch), []
        for games in range(1, len(run.rows) + 1):
            for _ in run.steps(stop, games):
                pass
            tallies.append(to_bytes(run.loop.counters.tally))
            clear(run.loop.counters.tally)
        return zlib.compress(b"".join(tallies), 1)
