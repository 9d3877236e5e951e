"""Plain text, made harmless before any renderer sees it."""

import unicodedata

from intrigo_balance.catalog.text import one_line as one_line
from intrigo_balance.catalog.text import printable as printable

_ASCII = {
    **dict.fromkeys("−–—‑─╸╺·", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”«»", '"'),
    **dict.fromkeys("•●◆★", "*"),
    **dict.fromkeys("│┃", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼┿╭╮╰╯", "+"),
    **{"±": "+/-", "×": "x", "≈": "~", "≤": "<=", "≥": ">=", "→": "->", "←": "<-", "⁄": "/"},
    **{"▲": "^", "↑": "^", "▼": "v", "↓": "v", "✓": "ok", "✗": "x", "∞": "inf", "█": "#"},
    **{"━": "=", "░": ":", "†": "+", "‡": "!"},
    **{"ß": "ss", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "œ": "oe", "ł": "l", "Ł": "L"},
}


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
