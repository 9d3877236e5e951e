"""The keys under `house_rules`, and how their values are read. What a rule's code means is for `language` to say.

`house_rules.NAME` is a section, or the switch `on` or `off`. Its keys are `says`, `needs`, `secret`, the moments and
the questions, and four sections of names: `house_rules.NAME.numbers.bonus`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from intrigo_balance import numerals
from intrigo_balance.catalog.game import CONDITIONS
from intrigo_balance.catalog.hints import bare, closest, did_you_mean
from intrigo_balance.catalog.text import one_line, printable
from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.language import HOOKS
from intrigo_balance.language.values import LARGEST
from intrigo_balance.variant.faults import Unreadable
from intrigo_balance.variant.kinds import Count, JsonSchema, Kind, Switch, scalar_text
from intrigo_balance.variant.tree import BAR_ADVICE, Blank, Block

HOUSE_RULES = "house_rules"
OFF = "off"  # in place of a moment or a question, takes the inherited one out
_NAME = re.compile("[A-Za-z0-9_]{1,40}")
_NUMBER = Count(-LARGEST, LARGEST)
_LONGEST_DECK = 500
_MEANT = {
    "description": "says", "text": "says", "memory": "remembers", "cost": "price", "winner": "taker",
    "start": "game_start", "setup": "game_start", "endofround": "round_end", "startofround": "round_start",
}  # fmt: skip


@dataclass(frozen=True)
class _Sentence(Kind):
    allowed: str = "text"

    def read(self, value: object) -> str:
        if isinstance(value, Block | list):
            raise Unreadable("must be text; put it in quotes if it starts with a bracket or holds a colon")
        return one_line(value if isinstance(value, str) else scalar_text(value) or "") or self.refuse(Blank())

    def json_schema(self) -> JsonSchema:
        return {"type": "string"}


@dataclass(frozen=True)
class _Code(Kind):
    allowed: str = "lines of the rule language"

    def read(self, value: object) -> str:
        if isinstance(value, Block | Mapping | list):
            raise Unreadable(f"YAML has taken these lines apart; {BAR_ADVICE}")
        text = printable(str(value)) if isinstance(value, str | int) else ""
        return text if text.strip() else self.refuse(Blank())

    def json_schema(self) -> JsonSchema:
        return {"type": ["string", "integer", "boolean"]}


@dataclass(frozen=True)
class _Start(Kind):
    allowed: str = "a whole number, true, false, nobody or a word"

    def read(self, value: object) -> int | str | None:
        text = scalar_text(value) or self.refuse(value)
        words = {"none": None, "nobody": None, "null": None, "~": None, "true": True, "false": False}
        if (word := {"yes": "true", "no": "false"}.get(text.lower(), text.lower())) in words:
            return words[word]
        is_number = numerals.whole(text) is not None or re.fullmatch("[-+0-9.,]+", text)
        return _NUMBER.read(value) if is_number else one_line(text)

    def json_schema(self) -> JsonSchema:
        return {"type": ["integer", "boolean", "string", "null"]}


@dataclass(frozen=True)
class _Items(Kind):
    each: Kind
    allowed: str = "a list"

    def read(self, value: object) -> tuple[object, ...]:
        items = (
            value
            if isinstance(value, list | tuple)
            else (scalar_text(value) or self.refuse(value)).strip("[]").split(",")
        )
        if len(items) > _LONGEST_DECK or (not items and isinstance(self.each, _Start)):
            raise Unreadable(f"must be a list of 1 to {_LONGEST_DECK} items, not of {len(items):,}")
        return tuple(map(self.each.read, items))

    def json_schema(self) -> JsonSchema:
        return {"type": "array", "items": self.each.json_schema()}


PARTS: dict[str, tuple[Kind, str]] = {
    "says": (_Sentence(), "The rule for the table, in your words. {name} shows one of its numbers."),
    "needs": (_Sentence(), "Parts that the box lacks, in words, for the sheet."),
    "numbers": (_NUMBER, "Named whole numbers, which --set, sweep and tune can change."),
    "remembers": (_Start(), "What the rule keeps through a game, with its start, as in loans[player]: 0."),
    "secret": (_Items(_Sentence(), "a list of names"), "The remembered names that are hidden."),
    "decks": (_Items(_Start(), "a list of numbers or words"), "Named lists of numbers or words, for draw."),
    "seals": (Count(0, 100), "New kinds of seal, and how many of each go into the bag."),
    **{name: (_Code(), hook.about) for name, hook in HOOKS.items()},
}
TABLES = ("numbers", "remembers", "decks", "seals")
"""The parts that hold names of the user's own."""


def is_written(key: str) -> bool:
    return key.startswith(f"{HOUSE_RULES}.")


def parts_of(key: str) -> tuple[str, str, str]:
    """The rule, its part and the name in that, as far as the key goes."""
    _, rule, part, name, *_ = (*key.split("."), "", "", "")
    return (rule, part, name) if is_written(key) else ("", "", "")


def is_switch(key: str) -> bool:
    return is_written(key) and not parts_of(key)[1]


def is_table(key: str) -> bool:
    return parts_of(key)[1] in TABLES and not parts_of(key)[2]


def kind_of_written(key: str) -> Kind:
    return Switch() if is_switch(key) else PARTS[parts_of(key)[1]][0]


def written_key(rule: str, *rest: str) -> str:
    """The key that these typed words spell. Raises `Unreadable`."""
    rule, parts = rule.strip(), {bare(part): part for part in PARTS}
    if rule in PARTS and (rule in HOOKS or rule in ("says", "numbers", "remembers")):
        raise Unreadable(f"is a key of a rule; give the rule a name on the line above, and indent '{rule}' under that")
    if not _NAME.fullmatch(rule):
        plain = "_".join(re.findall("[A-Za-z0-9]+", rule))[:40]
        raise Unreadable(f"a rule's name is up to 40 of the letters a to z, digits and _{did_you_mean(plain)}")
    if rule in (*CONDITIONS, "tie_break"):
        raise Unreadable("reports use this name for a way in which games end; choose another")
    if not rest:
        return f"{HOUSE_RULES}.{rule}"
    if (part := parts.get(bare(rest[0]))) is None:
        guess = _MEANT.get(bare(rest[0])) or closest(rest[0], PARTS, 0.6)
        raise Unreadable(f"unknown key{did_you_mean(guess) or f'; the keys of a rule are {listed(PARTS)}'}")
    if len(rest) > 1 + (part in TABLES):
        raise Unreadable(f"{quoted(rest[-1])} is one level too deep; '{'.'.join(rest[:-1])}' takes a value")
    return ".".join([HOUSE_RULES, rule, part, *("".join(name.split()) for name in rest[1:])])


def written_values(house_rules: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, Any]]:
    for rule, parts in house_rules.items():
        for part, value in parts.items():
            key = f"{HOUSE_RULES}.{rule}.{part}"
            yield from ((f"{key}.{name}", each) for name, each in value.items()) if part in TABLES else [(key, value)]


def rules_among(keys: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(parts_of(key)[0] for key in keys if is_written(key)))
