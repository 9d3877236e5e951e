"""Whole record files: read them, check them, or pick one game."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from intrigo_balance.rules.records.checking import check_record
from intrigo_balance.rules.records.faults import RecordError
from intrigo_balance.rules.records.lines import place_in
from intrigo_balance.rules.records.parsing import parse_file
from intrigo_balance.variant.wording import counted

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


def check_file(path: Path | str) -> int:
    """Plays every game again and returns how many there are, or raises with the first fault of each."""
    games = 0
    faults: list[RecordError] = []
    closing = []
    for fault in _verdicts(Path(path)):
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


def _verdicts(path: Path) -> Iterator[RecordError | None]:
    try:
        for line, record in _entries(path):
            yield record if isinstance(record, RecordError) else _fault_in(record, place_in(path, line))
    except RecordError as unreadable:
        yield unreadable


def _fault_in(record: dict[str, Any], where: str) -> RecordError | None:
    try:
        check_record(record, where)
    except RecordError as error:
        return error
    return None


def _entries(path: Path) -> Iterator[tuple[int, dict[str, Any] | RecordError]]:
    entries = parse_file(path)
    if (first := next(entries, None)) is None:
        raise RecordError(f"{place_in(path)}: the file holds no games")
    yield first
    yield from entries
