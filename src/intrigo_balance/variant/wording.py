"""Small pieces of English, and users' text made fit to print."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_LONGEST_QUOTE = 60
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'no ducats', '1 ducat', '2 ducats'."""
    return f"1 {noun}" if number == 1 else f"{f'{number:,}' if number else 'no'} {plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """'1, 2 and 4'."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def one_line(text: str) -> str:
    """`text` without line breaks, terminal control codes, or halves of characters that cannot be encoded."""
    # JSON writes an emoji as two escapes, which YAML leaves as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def shortened(text: str) -> str:
    return one_line(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")


def quoted(text: str) -> str:
    return f"'{shortened(text)}'"


def bare(word: str) -> str:
    """What is left of a key or a word when letter case, spaces, hyphens and underscores do not count."""
    return re.sub(r"[\s_\-\u00ad\u2010-\u2015]", "", unicodedata.normalize("NFKC", word)).casefold()


def closest(word: str, known: Iterable[str]) -> str | None:
    by_bare = {bare(each): each for each in known}
    matches = difflib.get_close_matches(bare(word[:_LONGEST_QUOTE]), by_bare, n=1, cutoff=0.7)
    return by_bare[matches[0]] if matches else None


def did_you_mean(guess: str | None) -> str:
    return f"; did you mean '{guess}'?" if guess else ""
