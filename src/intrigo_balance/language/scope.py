"""The names that a rule can use: the game's own, and its numbers, decks and memory."""

import keyword
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from intrigo_balance.catalog.hints import closest, did_you_mean
from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.language import instructions as op
from intrigo_balance.language import types as t
from intrigo_balance.language import values as v
from intrigo_balance.language.hooks import HOOKS
from intrigo_balance.language.program import INDEXES, Deck, Memory, Program, RuleError, Source, with_numbers

_LITERALS = {"nobody": None, "none": None, "true": True, "false": False}
_REMEMBERED = re.compile(r"(\w+)(?:\[(\w+)\])?")


@dataclass(frozen=True)
class Value:
    """An operand: a constant, or a register."""

    operand: int
    type: t.Type


def constant(program: Program, given: object) -> Value:
    """Of a number, a truth value, None or a word. A word that names a part of the game is that part."""
    if given is None:
        return Value(v.NONE, t.NOTHING)
    if isinstance(given, int):
        return Value(int(given), t.TRUTH if isinstance(given, bool) else t.NUMBER)
    word = str(given)
    if part := part_named(program, word):
        return part
    value = program.words.setdefault(word, v.thing(v.WORD, len(program.words)))
    return Value(value, t.Type(t.WORD.kinds, frozenset([word])))


def part_named(program: Program, name: str) -> Value | None:
    for kind in (v.PLAYER, v.SEAL, v.PILE):
        if name and name in (names := program.names_of(kind)):
            return Value(v.thing(kind, names.index(name)), t.Type(frozenset([kind])))
    return None


def game_names(program: Program) -> list[str]:
    parts = (name for kind in (v.PLAYER, v.SEAL, v.PILE) for name in program.names_of(kind) if name)
    return [*op.NAMES, "bank", "bag", "usual", *_LITERALS, *parts]


def check_new_name(program: Program, name: str, source: Source, taken: Mapping[str, str] = {}) -> None:
    if not re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) or keyword.iskeyword(name):
        raise RuleError(source, f"{quoted(name)} cannot be a name; use a word of letters, digits and _")
    if name in game_names(program) or name in taken:
        raise RuleError(
            source, f"'{name}' means something {taken.get(name, 'in the game')} already; choose another name"
        )


class Scope:
    """One rule's names. Its memory and decks join the program's, and get their cells later."""

    def __init__(self, program: Program, name: str, rule: Mapping[str, Any]) -> None:
        self.program, self.name = program, name
        self.numbers: dict[str, int] = dict(rule.get("numbers", {}))
        self.memories: dict[str, Memory] = {}
        self.decks: dict[str, Deck] = {}
        self._taken = {known: f"in {hook}" for hook in HOOKS if hook in rule for known in HOOKS[hook].knows}
        for number in self.numbers:
            self._claim(number, f"numbers.{number}")
        for key, start in rule.get("remembers", {}).items():
            self._remember(key, start, rule.get("secret", ()))
        for deck, items in rule.get("decks", {}).items():
            self._claim(deck, f"decks.{deck}")
            values = [constant(program, item) for item in items]
            kinds = t.union(value.type for value in values)
            self.decks[deck] = Deck(name, deck, Counter(value.operand for value in values), kinds)
        for secret in rule.get("secret", ()):
            if secret not in self.memories:
                hint = did_you_mean(closest(secret.partition("[")[0], self.memories))
                raise RuleError(Source(name, "secret"), f"{quoted(secret)} is not a name under 'remembers'{hint}")
        for key in ("says", "needs"):
            self.filled(rule.get(key, ""), Source(name, key))
        program.memories += self.memories.values()
        program.decks += self.decks.values()

    def constant_named(self, name: str) -> Value | None:
        if name in self.numbers or name in _LITERALS:
            return constant(self.program, (_LITERALS | self.numbers)[name])
        return Value(v.THE_BANK, t.BANK) if name == "bank" else part_named(self.program, name)

    def filled(self, text: str, source: Source, others: Collection[str] = ()) -> str:
        for name in re.findall(r"\{(\w+)\}", text):
            if name not in self.numbers and name not in others:
                hint = did_you_mean(closest(name, [*self.numbers, *others]))
                raise RuleError(source, f"{{{name}}} is not one of the rule's numbers{hint}")
        return with_numbers(text, self.numbers)

    def _claim(self, name: str, key: str) -> None:
        check_new_name(self.program, name, Source(self.name, key), self._taken)
        self._taken[name] = f"under '{key.partition('.')[0]}'"

    def _remember(self, key: str, start: object, secrets: list[str]) -> None:
        program, found = self.program, _REMEMBERED.fullmatch(key)
        name, index = (found[1], found[2] or "") if found else (key, "")
        self._claim(name, f"remembers.{key}")
        if index and index not in INDEXES:
            problem = f"a rule remembers one value, or one for each {listed(INDEXES, 'or')}"
            raise RuleError(Source(self.name, f"remembers.{key}"), problem + did_you_mean(closest(index, INDEXES)))
        sizes = {"player": program.parts.players, "area": len(program.seal_names), "pile": len(program.parts.piles)}
        value = constant(program, start)
        size = sizes.get(index, program.parts.rooms) if index else 1
        self.memories[name] = Memory(self.name, name, index, size, name in secrets, value.operand, value.type)
