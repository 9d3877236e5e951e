"""The games of one matchup, once played: counters by group, and the rows of games.csv on disk."""

import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.record import Ints, array_from_bytes, new_array, to_bytes
from intrigo_balance.simulation.batch import BatchResult
from intrigo_balance.simulation.counters.tally import Row, Tally
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.preparing import Match, Preparation


class Spool:
    """Pieces of bytes in a temporary file, which goes when this object does, however the process ends."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._pieces: dict[int, list[tuple[int, int]]] = defaultdict(list)
        weakref.finalize(self, self._file.close)

    def add(self, chapter: int, piece: bytes) -> None:
        try:
            self._pieces[chapter].append((self._file.seek(0, 2), len(piece)))
            left = memoryview(piece)
            while left:
                left = left[self._file.write(left) :]
        except OSError as error:
            raise IntrigoError(
                f"Cannot write to {tempfile.gettempdir()}: {error.strerror}. "
                "Make room there and give the same command again to go on."
            ) from error

    def chapters(self) -> Iterator[bytes]:
        for chapter in sorted(self._pieces):
            yield b"".join(self._read(*piece) for piece in self._pieces[chapter])

    def _read(self, start: int, length: int) -> bytes:
        self._file.seek(start)
        return self._file.read(length)


class Sample:
    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        self.tallies = new_array(Tally, matchup.group_count)
        self.preparation = Preparation()
        self._rows = Spool() if matchup.keeps_rows else None

    @property
    def upset(self) -> Match | None:
        """The check, if any, which shows that its bots play these rules badly."""
        return self.preparation.upset_for(self.matchup.bots)

    def add(self, group: int, result: BatchResult) -> None:
        if result.tally.unbalanced:
            raise RuntimeError("A game's ledger does not balance. This is a fault in the engine.")
        sums = self.tallies[group : group + 1].view(np.int64, np.ndarray)
        sums += np.frombuffer(to_bytes(result.tally), np.int64)
        if self._rows is not None:
            self._rows.add(group // self.matchup.effort.groups, result.packed_rows)

    def counter(self, name: str, index: int | None = None) -> Ints:
        """By group."""
        counts = np.asarray(self.tallies)[name]
        return counts if index is None else counts[:, index]

    def rows(self) -> Iterator[Any]:
        """Arrays of `Row` in the order of the games, a wave at a time."""
        for wave in self._rows.chapters() if self._rows else ():
            rows = array_from_bytes(Row, wave)
            yield rows[np.argsort(rows.game)]
