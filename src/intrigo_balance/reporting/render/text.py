"""Plain text, made harmless before any renderer sees it."""

import re
import unicodedata

_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# Control characters but tab and newline, overrides of the writing direction, and undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029]")
_INTERVAL = re.compile(r"(.*\S) (\((?:[^()]*\d[^()]* to [^()]*\d|± ?\d)[^()]*\))")

_ASCII = {
    **dict.fromkeys("−–—‑─━╸╺·", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”«»", '"'),
    **dict.fromkeys("•●◆★", "*"),
    **dict.fromkeys("│┃", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯", "+"),
    **{"±": "+/-", "×": "x", "≈": "~", "≤": "<=", "≥": ">=", "→": "->", "←": "<-", "⁄": "/"},
    **{"▲": "^", "↑": "^", "▼": "v", "↓": "v", "✓": "ok", "✗": "x", "∞": "inf", "█": "#"},
    **{"ß": "ss", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "œ": "oe", "ł": "l", "Ł": "L"},
}


def printable(text: str) -> str:
    """`text` without escape codes and control characters. Lines and tabs stay."""
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", _ESCAPE_CODE.sub("", text)))


def one_line(text: str) -> str:
    """Printable, on one line, with single spaces."""
    return re.sub(r"[ \t\n]+", " ", printable(text)).strip()


def split_interval(cell: str) -> tuple[str, str]:
    """`41% (40 to 42)` as its figure and its interval. Any other cell has an empty interval."""
    cell = one_line(cell)
    found = _INTERVAL.fullmatch(cell)
    return (found[1], found[2]) if found else (cell, "")


def encodable(text: str, encoding: str) -> str:
    """`text`, with the nearest ASCII for each character that `encoding` lacks."""
    if _encodes(text, encoding):
        return text
    return "".join(sign if _encodes(sign, encoding) else _nearest_ascii(sign) for sign in text)


def _encodes(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def _nearest_ascii(sign: str) -> str:
    parts = (part for part in unicodedata.normalize("NFKD", sign) if not unicodedata.combining(part))
    return "".join(part if part.isascii() else _ASCII.get(part, "?") for part in parts)
