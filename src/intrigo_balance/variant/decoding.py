"""The text of a variant file or a record file, however it was saved."""

import io
import re
import stat
from collections.abc import Iterator
from pathlib import Path

import chardet

from intrigo_balance.variant.faults import Place, VariantError

MAX_FILE_KB = 256

_LINE_END = re.compile("[\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\x0b\x0c\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]|\x1a\\Z")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_NOT_YAML = re.compile("[\x1a\x7f-\x9f\ufffe\uffff]")
_LONG_ASCII = re.compile(rb"([\t-~]{6})[\t-~]+([\t-~]{6})")
_SAMPLE_SIZE = 1 << 16
_SAVE_IT = "save it as plain text, in UTF-8"


def read_text(path: Path, file: Place) -> str:
    """A variant file, with plain spaces and `\\n` line ends."""
    lines = read_lines(path, file, "variant", MAX_FILE_KB * 1024, MAX_FILE_KB * 1024)
    text = _LINE_END.sub("\n", "".join(lines))
    if junk := _NOT_YAML.search(text):
        raise _not_text(junk[0], file.at(text.count("\n", 0, junk.start()) + 1))
    return text


def read_lines(path: Path, file: Place, kind: str, longest: int, largest: int | None = None) -> Iterator[str]:
    """Each line with its end, and with plain spaces. One of more than `longest` letters comes in pieces."""
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG((status := path.stat()).st_mode):
            found = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
            raise VariantError.at(file, f"this is {found}, not a {kind} file")
        if largest and status.st_size > largest:
            raise VariantError.at(file, f"too large: a {kind} file may hold at most {largest // 1024} KB")
        with path.open("rb") as stream:
            if stream.peek().startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):
                raise VariantError.at(file, f"this is a formatted document; {_SAVE_IT}")
            with io.TextIOWrapper(stream, _encoding(stream)) as text:
                for number, line in enumerate(iter(lambda: text.readline(longest), ""), 1):
                    if junk := _NOT_TEXT.search(line):
                        raise _not_text(junk[0], file.at(number))
                    yield _ODD_SPACE.sub(" ", _INVISIBLE.sub("", line))
    except UnicodeError:
        raise VariantError.at(file, f"this is not readable text; {_SAVE_IT}") from None
    except VariantError:
        raise
    except (OSError, ValueError) as error:
        raise VariantError.at(file, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None


def _encoding(stream: io.BufferedReader) -> str:
    """Long stretches of ASCII are left out of the sample: keys and moves would drown the few letters of a name."""
    sample = b""
    while len(sample) < _SAMPLE_SIZE and (piece := stream.read(1 << 20)):
        sample = _LONG_ASCII.sub(rb"\1 \2", sample + piece)
    stream.seek(0)
    found = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
    return found["encoding"] or "utf-8"


def _not_text(character: str, place: Place) -> VariantError:
    return VariantError.at(place, f"character U+{ord(character):04X} is not text; {_SAVE_IT}")
