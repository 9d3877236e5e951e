"""Small pieces of English for messages."""

from collections.abc import Iterable

from intrigo_balance.catalog.text import one_line

_LONGEST_QUOTE = 60


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'no ducats', '1 ducat', '2 ducats'."""
    return f"1 {noun}" if number == 1 else f"{f'{number:,}' if number else 'no'} {plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """'1, 2 and 4'."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def shortened(text: str) -> str:
    return one_line(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")


def quoted(text: str) -> str:
    return f"'{shortened(text)}'"
