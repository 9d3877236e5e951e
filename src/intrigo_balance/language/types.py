"""What the checker knows of a value: the set of kinds that it may have.

These are success types: a rule is refused where no value that it may have would do. What may or may not do, such as
an owner who could be nobody, is left to the interpreter, which checks the kind of every operand.
"""

import functools
import operator
from collections.abc import Iterable
from dataclasses import dataclass

from intrigo_balance.catalog.words import listed
from intrigo_balance.language import values as v

_DEEPEST_LIST = 4
_NAMES = {
    v.NUMBER: "a number", v.TRUTH: "a yes or no", v.PLAYER: "a player", v.ROOM: "a room", v.SLOT: "a slot",
    v.CARD: "a card", v.PILE: "a pile", v.SEAL: "a seal", v.WORD: "a word", v.BANK: "the bank", v.LIST: "a list",
    v.NOTHING: "None",
}  # fmt: skip


@dataclass(frozen=True)
class Type:
    kinds: frozenset[int] = frozenset()
    """Empty for as long as nothing is known."""
    words: frozenset[str] = frozenset()
    items: "Type | None" = None

    def __or__(self, other: "Type") -> "Type":
        items = self.item | other.item if self.items or other.items else None
        return Type(self.kinds | other.kinds, self.words | other.words, items)

    def __and__(self, other: "Type") -> "Type":
        kinds = self.kinds & other.kinds
        return Type(kinds, self.words if v.WORD in kinds else frozenset(), self.items if v.LIST in kinds else None)

    def __contains__(self, kind: int) -> bool:
        return kind in self.kinds

    def __str__(self) -> str:
        kinds = self.kinds - ({v.TRUTH} if v.NUMBER in self else set())
        return listed((name for kind, name in _NAMES.items() if kind in kinds), "or")

    def in_short(self) -> str:
        """Without the None that many things may be."""
        return str(Type(self.kinds - {v.NOTHING} or self.kinds))

    @property
    def item(self) -> "Type":
        return self.items or UNKNOWN

    def may_be(self, wanted: "Type") -> bool:
        """That both may be None is not enough, unless one can be nothing else."""
        shared = self.kinds & wanted.kinds
        return not self.kinds or bool(shared - {v.NOTHING}) or (bool(shared) and NOTHING in (self, wanted))

    def may_equal(self, other: "Type") -> bool:
        shared = self.kinds & other.kinds - {v.NOTHING} - ({v.WORD} if self.words.isdisjoint(other.words) else set())
        are_numbers = self.may_be(NUMBERS) and other.may_be(NUMBERS)
        return bool(shared) or are_numbers or any(each.kinds <= {v.NOTHING} for each in (self, other))

    def cut(self, depth: int) -> "Type":
        """Without what lies deeper in lists, so that a list which holds itself has a type."""
        return Type(self.kinds, self.words, self.items.cut(depth - 1) if self.items and depth else None)


def _of(kind: int) -> Type:
    return Type(frozenset([kind]))


def list_of(item: Type) -> Type:
    return Type(frozenset([v.LIST]), items=item).cut(_DEEPEST_LIST)


def union(types: Iterable[Type]) -> Type:
    return functools.reduce(operator.or_, types, UNKNOWN)


def kind_name(kind: int) -> str:
    return _NAMES[kind]


UNKNOWN = Type()
NUMBER, TRUTH, NOTHING, BANK, LIST = map(_of, (v.NUMBER, v.TRUTH, v.NOTHING, v.BANK, v.LIST))
PLAYER, ROOM, SLOT, CARD, PILE, SEAL, WORD = map(_of, (v.PLAYER, v.ROOM, v.SLOT, v.CARD, v.PILE, v.SEAL, v.WORD))
NUMBERS = NUMBER | TRUTH
PURSE = PLAYER | ROOM | BANK | NOTHING
SINGLE = NUMBERS | PURSE | SLOT | CARD | PILE | SEAL | WORD
ANYTHING = SINGLE | LIST
FALSE_AT_TIMES = NUMBERS | NOTHING | LIST
