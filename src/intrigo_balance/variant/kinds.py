"""The kinds of value that a rule can have, and how each is read from what a person typed.

Files give every scalar as text, so that the rule, and not YAML, decides what `010` or `No` means.
Python and JSON values are turned into the same text first, so there is one way of reading.
"""

import numbers
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from intrigo_balance import numerals
from intrigo_balance.catalog.hints import bare, closest, did_you_mean
from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.variant.faults import Unreadable
from intrigo_balance.variant.tree import Blank, Block

JsonSchema = dict[str, Any]

_NONE = ("none", "off", "null", "~")
_FALSE = ("false", "no", *_NONE)
_TRUE = ("true", "yes", "on")
_QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_WITH_UNIT = re.compile(r"([+-]?[0-9]{1,12}) ?[^\W\d_][^0-9]*")
_SEPARATOR = re.compile(r" ?[,;] ?| ")


def scalar_text(value: object) -> str | None:
    """`value` as it would be typed, or None if it is not a single value."""
    if isinstance(value, str):
        return numerals.with_hyphens(" ".join(value.split()).strip(_QUOTES).strip())
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Integral):
        # Python refuses to spell out numbers of thousands of digits.
        return str(int(value)) if abs(int(value)) < 10**50 else "a huge number"
    return str(float(value)) if isinstance(value, float) else None


def _word(value: object) -> str | None:
    text = scalar_text(value)
    return None if text is None else bare(text)


def _is_phrase(text: str) -> bool:
    """Spaces and commas part the items of a list, but also the words of '2 ducats, for everyone'."""
    return len(re.findall("[0-9]+(?:[.][0-9]+)?", text)) < 2 and not re.fullmatch("[+-]?[0-9.]* ?[,;]", text)


def list_items(value: object) -> list[object] | None:
    """The items of a list, which may have been typed without brackets. None for a single value."""
    if isinstance(value, list | tuple):
        return list(value)
    text = scalar_text(value) or ""
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1].strip()
    elif not _SEPARATOR.search(text) or _is_phrase(text):
        return None
    text = text.removesuffix(",").strip()
    return list(_SEPARATOR.split(text)) if text else []


class Kind(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str:
        """The values of this kind, in words."""

    @abstractmethod
    def read(self, value: object) -> object:
        """The value that is meant. Raises `Unreadable`."""

    @abstractmethod
    def json_schema(self) -> JsonSchema:
        """The plain spellings, for editors."""

    def refuse(self, value: object, *words: str) -> NoReturn:
        text = scalar_text(value)
        if text is not None:
            raise Unreadable(f"must be {self.allowed}, not {quoted(text)}{did_you_mean(closest(text, words))}")
        if isinstance(value, list | tuple):
            raise Unreadable(f"must be {self.allowed}, not a list")
        if isinstance(value, Blank):
            raise Unreadable(f"has no value; it must be {self.allowed}")
        found = "further keys" if isinstance(value, Mapping | Block) else f"a {type(value).__name__}"
        raise Unreadable(f"must be {self.allowed}, not {found}")


@dataclass(frozen=True)
class Count(Kind):
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def read(self, value: object) -> int:
        text = scalar_text(value) or ""
        if (number := numerals.whole(text)) is not None and self.low <= number <= self.high:
            return number
        if isinstance(value, str) and numerals.is_ambiguous(text):
            raise Unreadable(f"is {quoted(text)}, where the point may mark decimals or thousands; drop it")
        if number is None and (unit := _WITH_UNIT.fullmatch(text)) and self.low <= int(unit[1]) <= self.high:
            raise Unreadable(f"must be {self.allowed}, not {quoted(text)}; write the number alone")
        return self.refuse(value)

    def json_schema(self) -> JsonSchema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


@dataclass(frozen=True)
class Change(Count):
    """A step up or down, so not 0."""

    @property
    def allowed(self) -> str:
        return f"{super().allowed} other than 0"

    def read(self, value: object) -> int:
        return super().read(value) or self.refuse(value)

    def json_schema(self) -> JsonSchema:
        return super().json_schema() | {"not": {"const": 0}}


@dataclass(frozen=True)
class Counts(Kind):
    """A list of numbers; with `or_one`, a number alone is allowed too, and stays a number."""

    each: Count
    fewest: int
    most: int
    or_one: bool = False

    @property
    def allowed(self) -> str:
        several = f"a list of {self.fewest} to {self.most}"
        if self.or_one:
            return f"{self.each.allowed}, or {several} such numbers"
        return f"{several} whole numbers from {self.each.low:,} to {self.each.high:,}"

    def read(self, value: object) -> tuple[int, ...] | int:
        items = list_items(value)
        if items is None:
            if _word(value) in _NONE and self.fewest == 0:
                raise Unreadable(f"must be {self.allowed}; for no cards at all, write []")
            if not self.or_one:
                if re.fullmatch("[1-9]", text := scalar_text(value) or ""):
                    raise Unreadable(f"must be {self.allowed}, not {quoted(text)}; a list of one is written [{text}]")
                self.refuse(value)
            try:
                return self.each.read(value)
            except Unreadable:
                # Whoever wrote '2 ducats', '1.5' or 'two' meant one number, and is not helped by talk of lists.
                if scalar_text(value) is not None:
                    raise
                self.refuse(value)
        if numerals.has_thousands(text := scalar_text(value) or ""):
            raise Unreadable(f"{quoted(text)} may be one number or a list; write it like 1000 or [1, 100]")
        if not self.fewest <= len(items) <= self.most:
            raise Unreadable(f"must be {self.allowed}, not a list of {len(items):,}")
        if any(isinstance(item, str) and item == "000" for item in items):
            raise Unreadable("a comma parts the numbers of a list; write a thousand as 1000")
        try:
            return tuple(self.each.read(item) for item in items)
        except Unreadable as fault:
            raise Unreadable(f"an item in the list {fault}") from None

    def json_schema(self) -> JsonSchema:
        each = self.each.json_schema()
        several = {"type": "array", "items": each, "minItems": self.fewest, "maxItems": self.most}
        return {"anyOf": [each, several]} if self.or_one else several


@dataclass(frozen=True)
class Teams(Kind):
    @property
    def allowed(self) -> str:
        return "a list of teams by their seats, such as [[1, 3], [2, 4]]"

    def read(self, value: object) -> tuple[tuple[int, ...], ...]:
        teams = value if isinstance(value, list | tuple) else re.findall(r"\[[^][]*\]", scalar_text(value) or "")
        if not teams or len(teams) > 6 or any(list_items(team) is None for team in teams):
            raise Unreadable(f"must be {self.allowed}")
        return tuple(sorted(tuple(sorted(map(Count(1, 6).read, list_items(team) or ()))) for team in teams))

    def json_schema(self) -> JsonSchema:
        return {"type": "array", "items": Counts(Count(1, 6), 1, 6).json_schema()}


@dataclass(frozen=True)
class Choice(Kind):
    words: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return listed(self.words, "or")

    def read(self, value: object) -> str:
        typed = "none" if _word(value) in _FALSE else _word(value)
        meant = next((word for word in self.words if bare(word) == typed), None)
        if meant is None:
            self.refuse(value, *self.words)
        return meant

    def json_schema(self) -> JsonSchema:
        return {"enum": [*self.words, *(["off", None] if "none" in self.words else [])]}


@dataclass(frozen=True)
class Switch(Kind):
    @property
    def allowed(self) -> str:
        return "true or false"

    def can_read(self, value: object) -> bool:
        return _word(value) in _TRUE + _FALSE

    def read(self, value: object) -> bool:
        if not self.can_read(value):
            self.refuse(value, "true", "false")
        return _word(value) in _TRUE

    def json_schema(self) -> JsonSchema:
        return {"type": "boolean"}


@dataclass(frozen=True)
class OrWord(Kind):
    """Another kind, or one word. The word `none` is read as None."""

    kind: Kind
    word: str
    synonyms: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        return f"{self.kind.allowed}, or {self.word}"

    def read(self, value: object) -> object:
        if self.word == "none" and _word(value) in _NONE + self.synonyms:
            return None
        if _word(value) in (self.word, *self.synonyms):
            return self.word
        try:
            return self.kind.read(value)
        except Unreadable as fault:
            guess = did_you_mean(closest(scalar_text(value) or "", [self.word]))
            raise Unreadable(str(fault).replace(self.kind.allowed, self.allowed) + guess) from None

    def json_schema(self) -> JsonSchema:
        words = ["none", "off", None] if self.word == "none" else [self.word]
        return {"anyOf": [self.kind.json_schema(), {"enum": words}]}
