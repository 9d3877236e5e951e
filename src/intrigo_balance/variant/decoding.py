"""The text of a variant file, however it was saved."""

import codecs
import re
import stat
from pathlib import Path

from intrigo_balance.variant.faults import Place, VariantError

MAX_FILE_KB = 256

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_LINE_BREAK = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
ODD_SPACE = re.compile("[\x0b\x0c\xa0\u2000-\u200a\u202f\u205f\u3000]")
INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]|\x1a\\Z")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_SAVE_IT = "save it as plain text, in UTF-8"


def read_text(path: Path, file: Place) -> str:
    """The file's text, with plain spaces and `\\n` line ends."""
    text = _decode(_read_bytes(path, file), file)
    text = ODD_SPACE.sub(" ", INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)))
    if text.startswith(("{\\rtf", "PK\x03\x04", "%PDF")):
        raise VariantError.at(file, f"this is a formatted document; {_SAVE_IT}")
    if junk := _NOT_TEXT.search(text):
        line = text.count("\n", 0, junk.start()) + 1
        raise VariantError.at(file.at(line), f"character U+{ord(junk[0]):04X} is not text; {_SAVE_IT}")
    return text


def _read_bytes(path: Path, file: Place) -> bytes:
    limit = MAX_FILE_KB * 1024
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(mode := path.stat().st_mode):
            found = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise VariantError.at(file, f"this is {found}, not a variant file")
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise VariantError.at(file, f"cannot be read: {error.strerror or error}") from None
    if len(data) > limit:
        raise VariantError.at(file, f"too large: a variant file may hold at most {MAX_FILE_KB} KB")
    return data


def _decode(data: bytes, file: Place) -> str:
    for encoding in likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise VariantError.at(file, f"this is not text in UTF-8, UTF-16 or Windows-1252; {_SAVE_IT}")


def likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    # Without a mark, UTF-16 shows by the zero that fills every other byte of Latin letters.
    even_zeros, odd_zeros = data[::2].count(0), data[1::2].count(0)
    if max(even_zeros, odd_zeros) > len(data) / 4:
        return ["utf-16-le" if odd_zeros > even_zeros else "utf-16-be"]
    return ["utf-8", "cp1252"]
