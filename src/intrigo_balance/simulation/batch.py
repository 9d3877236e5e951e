"""A batch: some games, described so fully that any thread or machine plays them the same."""

import functools
import hashlib
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from intrigo_balance.bots.kind import Stopped, Work
from intrigo_balance.bots.own import OwnBot
from intrigo_balance.bots.player import Player, bind, signal_of, take_seat
from intrigo_balance.bots.written import read_rules, write_rules
from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bots import OWN, BotSpec
from intrigo_balance.native.callback import Binding
from intrigo_balance.native.record import (
    Ints,
    array_from_bytes,
    copy_of,
    dtype_of,
    from_bytes,
    new,
    new_array,
    to_bytes,
)
from intrigo_balance.records.events import failure_of
from intrigo_balance.records.head_starts import head_starts_of
from intrigo_balance.records.notation import notation_of
from intrigo_balance.records.writing import RecordWriter
from intrigo_balance.rules.hooks import has_failed
from intrigo_balance.rules.setup import rules_of
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DEALING, OVER, SCORING, State
from intrigo_balance.simulation.counters.tally import Row, Tally
from intrigo_balance.simulation.failure import RuleFailure
from intrigo_balance.simulation.loop import ASKING, DONE, FAILED, STEPPED, LoopState, play
from intrigo_balance.simulation.matchup import Matchup, game_cost
from intrigo_balance.variant import Variant


@dataclass(frozen=True)
class Batch:
    """`Work` that returns a packed `BatchResult`."""

    written_rules: str
    bots: tuple[BotSpec, ...]
    learned: tuple[bytes | None, ...]  # by each of those bots
    seed: int
    bot_seed: int
    deals: range
    rotations: int = 1
    keeps_rows: bool = False

    @functools.cached_property
    def key(self) -> str:
        digests = {each: hashlib.sha256(each or b"").digest() for each in set(self.learned)}
        return key_of(replace(self, learned=tuple(digests[each] for each in self.learned)))

    @property
    def cost(self) -> float:
        return len(self.deals) * self.rotations * game_cost(self.bots)

    def play(self, stop: Ints) -> bytes:
        run = BatchRun(self)
        for _ in run.steps(stop):
            pass
        return zlib.compress(to_bytes(run.loop.counters.tally) + (run.rows.tobytes() if self.keeps_rows else b""), 1)


@dataclass(frozen=True)
class BatchResult:
    tally: Tally
    packed_rows: bytes

    @classmethod
    def unpack(cls, packed: bytes) -> "BatchResult":
        content, size = zlib.decompress(packed), dtype_of(Tally).itemsize
        return cls(from_bytes(Tally, content[:size]), content[size:])

    @property
    def rows(self) -> Any:
        return array_from_bytes(Row, self.packed_rows)


@functools.lru_cache(maxsize=64)
def pack_rules(variant: Variant) -> bytes:
    """Equal for rules that are written differently but play alike."""
    rules = rules_of(variant, loads_program=False)
    return to_bytes(rules) + (repr(variant.program.meaning).encode() if variant.house_rules else b"")


def batch_of(matchup: Matchup, deals: range, learned: bytes | None = None) -> Batch:
    return Batch(
        write_rules(matchup.variant),
        matchup.bots,
        tuple(learned if bot.learns else None for bot in matchup.bots),
        matchup.seed,
        matchup.bot_seed,
        deals,
        matchup.rotations,
        matchup.keeps_rows,
    )


class BatchRun:
    """A batch set up for the game loop."""

    def __init__(self, batch: Batch, games: Ints | None = None) -> None:
        self._batch = batch
        self.notation = notation_of(read_rules(batch.written_rules))
        self.rules, variant = self.notation.rules, self.notation.variant
        all_games = np.add.outer(np.array(batch.deals) * batch.rotations, np.arange(batch.rotations)).ravel()
        self._games = (all_games if games is None else games).astype(np.int64)
        self.rows = new_array(Row, len(self._games))
        loop = self.loop = new(LoopState)
        loop.seed, loop.bot_seed, loop.rotations = batch.seed, batch.bot_seed, batch.rotations
        self.bindings: dict[tuple[BotSpec, bytes | None], Binding] = {}
        for listed, (bot, learned) in enumerate(zip(batch.bots, batch.learned, strict=True)):
            alike = (bot.way_of_thinking, learned)
            if bot.kind != OWN and alike not in self.bindings:
                self.bindings[alike] = bind(variant, bot, learned)
            take_seat(loop.seats[listed], variant, bot, self.bindings.get(alike))
        self._players: dict[int, tuple[int, Player]] = {}

    def steps(self, stop: Ints, games: int | None = None) -> Iterator[None]:
        """Plays the games, or until so many are over. With `loop.stepping` it yields after every step and choice."""
        signal = signal_of(stop)
        while (status := play(self.rules, self.loop, self._games[:games], self.rows, signal)) != DONE:
            if status == ASKING:
                self.loop.answer = self._player(stop).choose(self.loop.state)
            elif status == STEPPED:
                yield
            elif status == FAILED and not self.loop.stepping:
                record = BatchRun(self._batch, np.array([self.loop.game])).record(stop)
                raise RuleFailure(failure_of(self.notation, self.loop.state) or "", record)
            elif status == FAILED:
                return
            else:
                raise Stopped

    def record(self, stop: Ints) -> dict[str, Any]:
        """Plays its one game step by step, and writes it down, as far as it goes."""
        loop, state, writer = self.loop, self.loop.state, RecordWriter(self.notation)
        loop.stepping, before = True, new(State)
        for _ in self.steps(stop):
            if before.phase == BETWEEN_ROUNDS:
                writer.open_round()
            elif before.phase == DEALING:
                writer.deal(before, loop.deal.seals[: loop.deal.seal_count].tolist(), loop.deal.cards.tolist())
            elif before.phase not in (SCORING, OVER):
                writer.choice(before, loop.last_choice)
            if state.phase in (BETWEEN_ROUNDS, OVER) and before.phase != OVER and not has_failed(self.rules, state):
                writer.end_round(state)
            before = copy_of(state)
        bots = [self._batch.bots[listed] for listed in loop.seated[: self.rules.players]]
        notes = {"game": int(loop.game) + 1, "bots": [bot.text for bot in bots]}
        notes |= {"names": [bot.name or None for bot in bots]} if any(bot.name for bot in bots) else {}
        if any(bot.extra or bot.seals for bot in bots):
            notes["head_starts"] = head_starts_of([bot.extra for bot in bots], loop.free_points.tolist())
        return writer.record(state, **notes, fingerprint=int(self.rows[0].fingerprint))

    def _player(self, stop: Ints) -> Player:
        game, seat = int(self.loop.game), int(self.loop.state.turn)
        if seat not in self._players or self._players[seat][0] != game:
            spec = self._batch.bots[self.loop.seated[seat]]
            self._players[seat] = game, OwnBot(spec, self.notation, self._batch.bot_seed, game, seat, stop)
        return self._players[seat][1]


def play_work(work: Work, stop: Ints) -> bytes:
    return work.play(stop)


def time_batch(batch: Batch, stop: Ints) -> float:
    """Seconds, on the machine that plays it."""
    replace(batch, deals=batch.deals[:1]).play(stop)  # loads the engine
    run, began = BatchRun(batch), time.perf_counter()
    for _ in run.steps(stop):
        pass
    return time.perf_counter() - began
