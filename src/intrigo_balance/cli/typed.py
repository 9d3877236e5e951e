"""Options that take a number or a rule."""

from intrigo_balance import numerals
from intrigo_balance.errors import InputError


def count(text: str, option: str) -> int:
    if (number := numerals.whole(text)) is None or number < 0:
        raise InputError(f"{option} must be a whole number, such as 10000, 10,000 or 10k, not {text!r}.")
    return number


def share(text: str, option: str) -> float:
    if (number := numerals.fraction(text)) is None:
        raise InputError(f"{option} must be a number, such as 0.01 or 1%, not {text!r}.")
    return number


def settings(texts: list[str] | None, option: str) -> dict[str, str]:
    from intrigo_balance.variant import parse_settings

    return parse_settings(texts or [], option)
