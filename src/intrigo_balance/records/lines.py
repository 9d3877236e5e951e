"""The lines of a record file, however it was saved, without holding the file in memory."""

import contextlib
import io
import re
import stat
from collections.abc import Iterator
from pathlib import Path

from intrigo_balance.records.faults import RecordError
from intrigo_balance.variant.decoding import INVISIBLE, ODD_SPACE, likely_encodings
from intrigo_balance.variant.faults import Place
from intrigo_balance.variant.wording import one_line

MAX_GAME_MB = 10
MAX_GAME_SIZE = MAX_GAME_MB * 1024 * 1024

_SAMPLE_SIZE = 4096
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_SAVE_IT = "save it as plain text, in UTF-8"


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
    """Each line with its number, and with plain spaces."""
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(mode := path.stat().st_mode):
            found = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise RecordError(f"{place_in(path)}: this is {found}, not a record file")
        with path.open("rb") as stream:
            yield from _decoded(stream, path)
    except RecordError:
        raise
    except UnicodeError:
        raise RecordError(f"{place_in(path)}: this is not readable text; {_SAVE_IT}") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RecordError(f"{place_in(path)}: cannot be read: {cause}") from None


def _decoded(stream: io.BufferedReader, path: Path) -> Iterator[tuple[int, str]]:
    sample = stream.read(_SAMPLE_SIZE)
    stream.seek(0)
    if sample.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):
        raise RecordError(f"{place_in(path)}: this is a formatted document; {_SAVE_IT}")
    encoding = likely_encodings(sample)[0]
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    with io.TextIOWrapper(stream, encoding, errors) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_GAME_SIZE + 1), ""), 1):
            line = line.removesuffix("\n")
            raw = line.encode("utf-8", "surrogateescape")
            if len(raw) > MAX_GAME_SIZE:
                raise RecordError(f"{place_in(path, number)}: too long: a line may hold {MAX_GAME_MB} MB")
            if _NOT_TEXT.search(line):
                raise RecordError(f"{place_in(path, number)}: this is not readable text; {_SAVE_IT}")
            # Line by line, since the first letter that is not UTF-8 may lie far into the file.
            if _UNDECODED.search(line):
                line = raw.decode("cp1252", "replace")
            yield number, ODD_SPACE.sub(" ", INVISIBLE.sub("", line))
