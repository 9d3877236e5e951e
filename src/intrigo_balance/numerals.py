"""Numbers as people type them, in files and in options alike."""

import re
from decimal import Decimal

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
"""What word processors and phones put in place of a hyphen."""

_HYPHENS = str.maketrans(dict.fromkeys(DASHES, "-"))
_LONGEST = 40
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([,_ '\u2019\xa0\u202f])[0-9]{3}(?:\1[0-9]{3})*(?=(?:\.0+)?\Z)")
_POINT_OR_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_NUMBER = re.compile(r"([+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?) ?([km%]?)")
_SCALES: dict[str, int | Decimal] = {"": 1, "k": 1_000, "m": 1_000_000, "%": Decimal("0.01")}


def with_hyphens(text: str) -> str:
    return text.translate(_HYPHENS)


def fraction(text: str) -> float | None:
    """`0.5`, `0,5`, `5e-1` or `50%`. None for anything else, and for `1,500`, where the comma may mean two things."""
    number = None if "," in text and has_thousands(text) else _read(text)
    return None if number is None else float(number)


def whole(text: str) -> int | None:
    """`10000`, `10,000`, `10 000`, `10k`, `1e4` or `2.0`. None for anything else, and for what `is_ambiguous`."""
    number = None if is_ambiguous(text) or "%" in text or ("," in text and not has_thousands(text)) else _read(text)
    return int(number) if number is not None and number == int(number) else None


def is_ambiguous(text: str) -> bool:
    """`10.000` is ten to some, and ten thousand to others."""
    return bool(_POINT_OR_THOUSANDS.fullmatch(_plain(text)))


def has_thousands(text: str) -> bool:
    return bool(_THOUSANDS.match(_plain(text)))


def _plain(text: str) -> str:
    return with_hyphens(text).strip().lower()


def _read(text: str) -> Decimal | None:
    plain = _plain(text)
    if grouped := _THOUSANDS.match(plain):
        plain = plain.replace(grouped[1], "")
    found = _NUMBER.fullmatch(plain) if len(plain) <= _LONGEST else None
    return Decimal(found[1].replace(",", ".")) * _SCALES[found[2]] if found else None
