"""What a rule is made of: the kind of its value, its meaning, and how to say it aloud."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from intrigo_balance.catalog.words import counted
from intrigo_balance.variant.kinds import Choice, Count, Counts, Kind, Switch

DUCATS = Count(0, 1000)
PRICES = Counts(DUCATS, 0, 8, or_one=True)


@dataclass(frozen=True, eq=False)
class Rule:
    kind: Kind
    about: str
    sentence: Callable[[Any], str] = str
    """The rule with a given value, as a player would read it out. Those of cards are in `card_words`."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.kind.read, handler(source))


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def number(kind: Kind, about: str, sentence: str, noun: str, special: Mapping[object, str] = {}) -> Rule:
    """A rule whose sentence holds an amount of `noun`, apart from the `special` values."""
    return Rule(kind, about, lambda value: special.get(value) or sentence.format(counted(value, noun)))


def choice(about: str, **sentences: str) -> Rule:
    return Rule(Choice(tuple(sentences)), about, sentences.__getitem__)


def switch(about: str, *, on: str, off: str) -> Rule:
    return Rule(Switch(), about, lambda value: on if value else off)
