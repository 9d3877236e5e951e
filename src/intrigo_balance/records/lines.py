"""The lines of a record file, however it was saved, without holding the file in memory."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from intrigo_balance.catalog.text import one_line
from intrigo_balance.records.faults import RecordError
from intrigo_balance.variant import decoding
from intrigo_balance.variant.faults import Place, VariantError

MAX_GAME_MB = 10
MAX_GAME_SIZE = MAX_GAME_MB * 1024 * 1024


def place_in(path: Path, line: int | None = None) -> str:
    return one_line(str(Place(str(path), line)))


def count_lines(path: Path) -> int:
    """Roughly and quickly, for a progress bar. 0 for a file that `read_lines` will refuse."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as stream:
                return sum(piece.count(b"\n") for piece in iter(lambda: stream.read(1 << 20), b""))
    return 0


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with its number."""
    try:
        for number, line in enumerate(decoding.read_lines(path, Place(str(path)), "record", MAX_GAME_SIZE + 1), 1):
            if len(line := line.removesuffix("\n")) > MAX_GAME_SIZE:
                raise RecordError(f"{place_in(path, number)}: too long: a line may hold {MAX_GAME_MB} MB")
            yield number, line
    except VariantError as error:
        raise RecordError(str(error)) from None
