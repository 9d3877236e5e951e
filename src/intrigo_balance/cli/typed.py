"""Numbers as people type them."""

import re
from decimal import Decimal

from intrigo_balance.errors import InputError

_GROUPED = re.compile(r"[0-9]{1,3}(?:([,_ '\u00a0\u202f])[0-9]{3})(?:\1[0-9]{3})*|[0-9]+(?:_[0-9]+)*")
_SHORT = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?([km])")


def count(text: str, option: str) -> int:
    """`10000`, `10,000`, `10_000` or `10k`. `10.000` is ten to some and ten thousand to others, so it is refused."""
    plain = text.strip().lower()
    if len(plain) <= 30 and _GROUPED.fullmatch(plain):
        return int(re.sub(r"\D", "", plain))
    if len(plain) <= 30 and (short := _SHORT.fullmatch(plain)):
        number = Decimal(short[1]) * (1_000 if short[2] == "k" else 1_000_000)
        if number == int(number):
            return int(number)
    raise InputError(f"{option} must be a whole number, such as 10000, 10,000 or 10k, not {text!r}.")


def share(text: str, option: str) -> float:
    """`0.01`, `0,01` or `1%`."""
    plain = text.strip().replace(",", ".")
    try:
        return float(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)
    except ValueError:
        raise InputError(f"{option} must be a number, such as 0.01 or 1%, not {text!r}.") from None
