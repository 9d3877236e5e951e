"""A batch: some games, described so fully that any thread or machine plays them the same."""

import functools
import json
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from intrigo_balance.bots.bot import style_of
from intrigo_balance.bots.guess import guess
from intrigo_balance.bots.own import OwnBot
from intrigo_balance.bots.values import Values
from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.native.record import (
    Ints,
    array_from_bytes,
    dtype_of,
    from_bytes,
    new,
    new_array,
    to_bytes,
)
from intrigo_balance.rules.setup import rules_of
from intrigo_balance.rules.state import Rules
from intrigo_balance.simulation.lessons import Lessons
from intrigo_balance.simulation.loop import ASKING, DONE, STEPPED, Host, play
from intrigo_balance.simulation.matchup import ROUNDS_A_GAME, Matchup, game_cost
from intrigo_balance.simulation.tally import Row, Tally
from intrigo_balance.variant import Variant

_LEARNED, _GUESSED = range(2)


class Stopped(Exception):
    """The job was told to stop before the batch was done."""


@dataclass(frozen=True)
class Batch:
    rules: bytes
    written_rules: str  # as JSON, for a user's bot to read
    bots: tuple[BotSpec, ...]
    learned: bytes | None  # from `pack_values`
    seed: int
    bot_seed: int
    deals: range
    rotations: int = 1
    keeps_rows: bool = False
    training_rounds: int = 0  # a training batch stops after so many rounds, and returns its lessons

    @property
    def key(self) -> str:
        return key_of(self)

    @property
    def cost(self) -> float:
        if self.training_rounds:
            return self.training_rounds / ROUNDS_A_GAME
        return len(self.deals) * self.rotations * game_cost(self.bots)


@dataclass(frozen=True)
class Outcome:
    tally: Tally
    rest: bytes

    @classmethod
    def unpack(cls, packed: bytes) -> "Outcome":
        content, size = zlib.decompress(packed), dtype_of(Tally).itemsize
        return cls(from_bytes(Tally, content[:size]), content[size:])

    @property
    def lessons(self) -> Lessons:
        return from_bytes(Lessons, self.rest)

    @property
    def rows(self) -> Any:
        return array_from_bytes(Row, self.rest)


@functools.lru_cache(maxsize=64)
def pack_rules(variant: Variant) -> tuple[bytes, str]:
    return to_bytes(rules_of(variant)), json.dumps(variant.rules())


def pack_values(values: Values) -> bytes:
    return zlib.compress(to_bytes(values), 1)


def unpack_values(packed: bytes) -> Values:
    return from_bytes(Values, zlib.decompress(packed))


def batch_of(matchup: Matchup, deals: range, learned: bytes | None) -> Batch:
    return Batch(
        *pack_rules(matchup.variant),
        matchup.bots,
        learned if matchup.learns else None,
        matchup.seed,
        matchup.bot_seed,
        deals,
        matchup.rotations,
        matchup.keeps_rows,
    )


@functools.lru_cache(maxsize=8)
def _guess(rules: bytes) -> Values:
    return guess(from_bytes(Rules, rules))


class Sitting:
    """A batch set up for the game loop."""

    def __init__(self, batch: Batch, games: Ints | None = None) -> None:
        self._batch = batch
        self.rules = from_bytes(Rules, batch.rules)
        all_games = np.add.outer(np.array(batch.deals) * batch.rotations, np.arange(batch.rotations)).ravel()
        self._games = (all_games if games is None else games).astype(np.int64)
        self.rows = new_array(Row, len(self._games))
        self.values = new_array(Values, 2)
        self.values[_GUESSED] = self.values[_LEARNED] = _guess(batch.rules)
        if batch.learned is not None:
            self.values[_LEARNED] = unpack_values(batch.learned)
        host = self.host = new(Host)
        host.seed, host.bot_seed, host.rotations = batch.seed, batch.bot_seed, batch.rotations
        host.learning, host.round_limit = batch.training_rounds > 0, batch.training_rounds
        for listed, bot in enumerate(batch.bots):
            host.styles[listed] = style_of(bot)
            host.beliefs[listed] = _LEARNED if bot.learns else _GUESSED
        self._own_bots: dict[int, tuple[int, OwnBot]] = {}

    def steps(self, stop: Ints) -> Iterator[None]:
        """Plays the games. With `host.stepping` it yields after every deal, choice and scoring."""
        while (status := play(self.rules, self.values, self.host, self._games, self.rows, stop)) != DONE:
            if status == ASKING:
                self.host.answer = self._own_bot().choose(self.rules, self.host.state, self.host.moves_made + 1)
            elif status == STEPPED:
                yield
            else:
                raise Stopped

    def _own_bot(self) -> OwnBot:
        game, seat = int(self.host.game), int(self.host.state.turn)
        if seat not in self._own_bots or self._own_bots[seat][0] != game:
            spec, written = self._batch.bots[self.host.seated[seat]], json.loads(self._batch.written_rules)
            self._own_bots[seat] = game, OwnBot(spec, written, self._batch.bot_seed, game, seat)
        return self._own_bots[seat][1]


def stop_flag() -> Ints:
    """Compiled code ignores Ctrl-C, but looks at this before every move."""
    return np.zeros(1, np.int64)


def play_batch(batch: Batch, stop: Ints) -> bytes:
    """Returns a packed `Outcome`."""
    sitting = Sitting(batch)
    for _ in sitting.steps(stop):
        pass
    host = sitting.host
    rest = to_bytes(host.lessons) if host.learning else sitting.rows.tobytes() if batch.keeps_rows else b""
    return zlib.compress(to_bytes(host.tally) + rest, 1)


def time_batch(batch: Batch, stop: Ints) -> float:
    """Seconds, on the machine that plays it."""
    play_batch(replace(batch, deals=batch.deals[:1]), stop)  # loads the engine
    began = time.perf_counter()
    play_batch(batch, stop)
    return time.perf_counter() - began
