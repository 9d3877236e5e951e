"""Whole record files: read them, check them, or pick one game."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from intrigo_balance.catalog.words import counted
from intrigo_balance.native.ahead import compile_ahead
from intrigo_balance.progress import Progress, warn
from intrigo_balance.records.checking import play_record
from intrigo_balance.records.faults import RecordError
from intrigo_balance.records.lines import count_lines, place_in
from intrigo_balance.records.log import GameLog
from intrigo_balance.records.parsing import parse_file
from intrigo_balance.records.slips import lost_rules, slips_in
from intrigo_balance.rules.referee import referee

MAX_FAULTS = 30


def read_records(path: Path | str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each record with the number of its first line, read only when it is asked for."""
    for line, record in _entries(Path(path)):
        if isinstance(record, RecordError):
            raise record
        yield line, record


def record_at(path: Path | str, number: int) -> tuple[dict[str, Any], str]:
    """The game with this number, counted from 1, and its place for messages."""
    games = 0
    for games, (line, record) in enumerate(read_records(path), 1):
        if games == number:
            return record, place_in(Path(path), line)
    raise RecordError(
        f"{place_in(Path(path))}: there is no game {number}; the file holds {counted(games, 'game')}, counted from 1"
    )


def check_file(path: Path | str, progress: Progress | None = None, *, to_judge: bool = False) -> int:
    """Plays every game again and returns how many there are, or raises with the first fault of each."""
    games = 0
    faults: list[RecordError] = []
    closing = []
    for fault in _verdicts(Path(path), Checker(progress or Progress(), to_judge=to_judge)):
        if fault is None:
            games += 1
        elif len(faults) < MAX_FAULTS:
            faults.append(fault)
        else:
            closing.append(f"There are more faults; these are the first {MAX_FAULTS}.")
            break
    if faults:
        message = "\n".join([*map(str, faults), *closing])
        raise RecordError(message, faults[0].round_number, faults[0].move_number)
    return games


class Checker:
    """Plays the records of one file, and warns once of each kind of slip in them.

    Where the games are `to_judge`, a slip that would change the verdicts is a fault.
    """

    def __init__(self, progress: Progress, *, to_judge: bool = False) -> None:
        self.progress, self._to_judge = progress, to_judge
        self._told: set[str] = set()
        compile_ahead([referee], progress)

    def play(self, record: Mapping[str, Any], where: str, *, watched: bool = True) -> GameLog:
        if self._to_judge and (slip := next(lost_rules(record), None)):
            raise RecordError(f"{where}: the review would judge another game than this, since {slip}")
        self._warn(where, slips_in(record))  # first, since a slip may be why the game is refused
        log = play_record(record, where, watched=watched)
        self._warn(where, (f"{cause}, so that key is passed over" for cause in log.passed_over))
        return log

    def _warn(self, where: str, slips: Iterator[str]) -> None:
        for slip in slips:
            if slip not in self._told and len(self._told) < MAX_FAULTS:
                self._told.add(slip)
                warn(self.progress, f"Warning: {where}: {slip}")


def _verdicts(path: Path, checker: Checker) -> Iterator[RecordError | None]:
    try:
        checker.progress.plan(lines := count_lines(path))
        done = 0
        for line, record in _entries(path):
            yield record if isinstance(record, RecordError) else _fault_in(record, place_in(path, line), checker)
            checker.progress.doing("Checking the games")
            checker.progress.advance(min(line, lines) - done)
            done = min(line, lines)
        checker.progress.advance(lines - done)
    except RecordError as unreadable:
        yield unreadable


def _fault_in(record: dict[str, Any], where: str, checker: Checker) -> RecordError | None:
    try:
        checker.play(record, where, watched=False)
    except RecordError as error:
        return error
    return None


def _entries(path: Path) -> Iterator[tuple[int, dict[str, Any] | RecordError]]:
    entries = parse_file(path)
    if (first := next(entries, None)) is None:
        raise RecordError(f"{place_in(path)}: the file holds no games")
    yield first
    yield from entries
