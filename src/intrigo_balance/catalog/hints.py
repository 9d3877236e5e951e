"""Help with a mistyped name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_LONGEST_NAME = 60  # matching is quadratic, and a file may hold a word of any length


def bare(word: str) -> str:
    """What is left of a key or a word when letter case, spaces, hyphens and underscores do not count."""
    return re.sub(r"[\s_\-\u00ad\u2010-\u2015]", "", unicodedata.normalize("NFKC", word)).casefold()


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name most like `word`, if their share of matching letters (difflib's ratio) reaches `cutoff`."""
    by_bare = {bare(each): each for each in known}
    matches = difflib.get_close_matches(bare(word[:_LONGEST_NAME]), by_bare, n=1, cutoff=cutoff)
    return by_bare[matches[0]] if matches else None


def did_you_mean(guess: str | None) -> str:
    """A clause to end a message with, or nothing."""
    return f"; did you mean '{guess}'?" if guess else ""


def hint(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, or nothing where no name is close."""
    guess = closest(word, known)
    return f" Did you mean {guess}?" if guess else ""
