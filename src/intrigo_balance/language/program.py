"""A variant's written rules, translated: the bytecode, the memory that it starts with, and what its numbers mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from intrigo_balance.catalog.game import AREAS, FAMILIES
from intrigo_balance.errors import InputError
from intrigo_balance.language import types as t
from intrigo_balance.language import values as v
from intrigo_balance.language.instructions import WIN

MOST_RULES = 32
MOST_LINES = 2_000
MOST_INSTRUCTIONS = 40_000
MOST_REGISTERS = 500
MOST_WAITS = 2_000
MOST_CELLS = 2_048  # of memory and decks
MOST_NEW_SEALS = 10
FIRST_NEW_SEAL = len(AREAS) + 1  # the number between stands for no seal
INDEXES = {"player": t.PLAYER, "room": t.ROOM, "slot": t.SLOT, "area": t.SEAL, "pile": t.PILE}


@dataclass(frozen=True)
class Parts:
    """What the translator must know of the variant's keys."""

    players: int
    rooms: int
    piles: tuple[str, ...]
    has_unseen_cards: bool = False


@dataclass(frozen=True)
class Source:
    """Some of a rule's text. `key` is the moment or question, or a dotted key such as `numbers.bonus`."""

    rule: str
    key: str
    line: int = 0
    """From 1, within the text of `key`. 0 for all of it."""
    text: str = ""
    """That whole line."""
    start: int = 0
    end: int = 0

    def marked(self) -> str:
        """The line with carets under the part that is meant, or nothing."""
        start = max(len(self.text) - len(self.text.lstrip()), self.start - 60)
        shown = self.text[start : start + 110].rstrip()
        carets = " " * (self.start - start) + "^" * max(1, min(self.end, start + len(shown)) - self.start)
        return f"    {shown}\n    {carets}" if shown else ""


class RuleError(InputError):
    """The message is the problem alone. Whoever catches this knows the file."""

    def __init__(self, source: Source, problem: str) -> None:
        super().__init__(problem)
        self.source = source


@dataclass
class Memory:
    """A name that a rule remembers."""

    rule: str
    name: str
    index: str
    """One of `INDEXES`, or nothing for a single value."""
    size: int
    is_secret: bool
    start: int
    type: t.Type
    cell: int = 0

    @property
    def keys(self) -> list[int]:
        """The things for each of which it holds a value."""
        return [v.thing(kind, at) for kind in INDEXES.get(self.index, t.UNKNOWN).kinds for at in range(self.size)]

    @property
    def is_yes_or_no(self) -> bool:
        return v.TRUTH in self.type and v.NUMBER not in self.type


@dataclass
class Deck:
    """From its `cell` on, each distinct item has a row of four: the item, how many the deck has, how many are left,
    and how many the table thinks are left. A row with no copies ends it.
    """

    rule: str
    name: str
    items: dict[int, int]
    type: t.Type
    cell: int = 0


@dataclass(frozen=True)
class Wait:
    """One `ask`, `roll` or `draw` in the text."""

    question: str
    shows: tuple[tuple[str, int], ...]
    """The names that the question shows in { }, up to two, with their registers."""
    is_secret: bool
    is_yes_or_no: bool
    live: int
    """The registers from here on hold nothing that is still needed."""
    private: tuple[int, ...]
    """The registers that may hold something which the asked player must not see."""

    def asked(self, *words: str) -> str:
        """The question, with words for the names that it shows."""
        return with_numbers(self.question, {name: word for (name, _), word in zip(self.shows, words, strict=False)})


def with_numbers(text: str, numbers: Mapping[str, object]) -> str:
    """`{name}` shows one of a rule's numbers."""
    return re.sub(r"\{(\w+)\}", lambda found: str(numbers.get(found[1], found[0])), text)


@dataclass(eq=False)
class Program:
    parts: Parts
    rules: tuple[str, ...]
    code: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    """Of each instruction."""
    entries: dict[int, int] = field(default_factory=dict)
    """By hook, where its code starts."""
    waits: list[Wait] = field(default_factory=list)
    memories: list[Memory] = field(default_factory=list)
    decks: list[Deck] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)
    """As a game starts: the secrets, two cells of belief for each, the rest of the memory, and the decks."""
    seals: dict[str, int] = field(default_factory=dict)
    """The new kinds, and how many of each go into the bag."""
    words: dict[str, int] = field(default_factory=lambda: {"": v.EMPTY_WORD})

    @property
    def seal_names(self) -> tuple[str, ...]:
        return (*AREAS, "", *self.seals)

    @property
    def secrets(self) -> int:
        """How many cells they take."""
        return sum(memory.size for memory in self.memories if memory.is_secret)

    @property
    def meaning(self) -> object:
        """Equal for programs that play alike."""
        secrecy = (
            [(each.index, each.is_secret) for each in self.memories],
            [(each.is_secret, each.private) for each in self.waits],
        )
        return self.code, self.entries, self.cells, secrecy

    @property
    def winning_rules(self) -> list[int]:
        """The numbers of those that have a say in who wins."""
        sources = (
            source
            for step, source in zip(self.code, self.sources, strict=True)
            if step[0] == WIN or source.key == "wins"
        )
        return sorted({self.rules.index(source.rule) for source in sources})

    def names_of(self, kind: int) -> tuple[str, ...]:
        """Of the things of one kind that have names, by their index."""
        players, words = FAMILIES[: self.parts.players], tuple(self.words)
        return {v.PLAYER: players, v.PILE: self.parts.piles, v.SEAL: self.seal_names, v.WORD: words}.get(kind, ())

    def uses(self, *operations: int) -> bool:
        return any(instruction[0] in operations for instruction in self.code)
