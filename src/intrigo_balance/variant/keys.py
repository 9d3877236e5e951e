"""The dotted keys of the schema, and which of them a typed key means."""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.variant.faults import Unreadable
from intrigo_balance.variant.kinds import Count, Kind
from intrigo_balance.variant.schema import DUCATS, PRICES, Rule, Rules, Section
from intrigo_balance.variant.wording import bare, closest, did_you_mean, listed


def _rules_in(section: type[Section], prefix: str = "") -> Iterator[tuple[str, Rule]]:
    for name, field in section.model_fields.items():
        if isinstance(field.default, Section):
            yield from _rules_in(type(field.default), f"{name}.")
        else:
            yield prefix + name, next(each for each in field.metadata if isinstance(each, Rule))


RULES = dict(_rules_in(Rules))
RULE_KEYS = tuple(RULES)
SECTIONS = {
    name: type(field.default).__doc__ or ""
    for name, field in Rules.model_fields.items()
    if isinstance(field.default, Section)
}
PILE_KEYS = tuple(f"costs.{card}" for card in INFLUENCE_CARDS)
ALL_PILES, SHIFT = "costs.all", "costs.shift"
SHORTHANDS = {
    ALL_PILES: "The prices of every pile that is not named beside it.",
    SHIFT: "Added to every price. It takes none below 1, and a free card stays free when prices fall.",
}
KINDS: dict[str, Kind] = {key: rule.kind for key, rule in RULES.items()} | {
    ALL_PILES: PRICES,
    SHIFT: Count(-DUCATS.high, DUCATS.high),
}
HEADINGS = {
    "name": "The title in reports. Without one, the file's name is used.",
    "description": "Why someone would play these rules.",
    "extends": "The variant to start from: a shipped name, or a path from this file's folder.",
}

_KNOWN = {bare(key): key for key in (*HEADINGS, *SECTIONS, *KINDS)}
_BY_LAST_PART = {key.rpartition(".")[2]: key for key in _KNOWN.values()}


def about(key: str) -> str:
    """What a rule, a shorthand, a section or a heading means."""
    return RULES[key].about if key in RULES else (SHORTHANDS | SECTIONS | HEADINGS)[key]


def values_of(rules: Rules) -> dict[str, Any]:
    return {key: attrgetter(key)(rules) for key in RULE_KEYS}


def nested(values: Mapping[str, object]) -> dict[str, Any]:
    """Dotted keys sorted into their sections."""
    tree: dict[str, Any] = {}
    for key, value in values.items():
        section, _, name = key.rpartition(".")
        (tree.setdefault(section, {}) if section else tree)[name] = value
    return tree


def known_key(typed: str) -> str:
    """The rule, shorthand, section or heading that `typed` spells. Raises `Unreadable`."""
    if key := _KNOWN.get(bare(typed)):
        return key
    section, _, name = typed.rpartition(".")
    for last_part, key in _BY_LAST_PART.items():
        if bare(last_part) == bare(name):
            home = key.rpartition(".")[0]
            where = f"under '{home}', as {key}" if home else "at the top level, not indented"
            raise Unreadable(f"is in the wrong place; it belongs {where}")
    raise Unreadable(f"unknown key{_advice(typed, _KNOWN.get(bare(section), ''), name)}")


def rule_key(typed: str) -> str:
    """As `known_key`, where only a rule or a shorthand will do."""
    key = known_key(typed)
    if key in SECTIONS:
        raise Unreadable(f"is a section; name one of its rules: {listed(keys_under(key), 'or')}")
    if key in HEADINGS:
        raise Unreadable("is not a rule, and can be given only in a variant file")
    return key


def keys_under(section: str) -> list[str]:
    return [key for key in _KNOWN.values() if key.rpartition(".")[0] == section]


def _advice(typed: str, section: str, name: str) -> str:
    nearby = {key.rpartition(".")[2]: key for key in keys_under(section)}
    for candidates in (nearby, _BY_LAST_PART):
        if guess := closest(name, candidates):
            return did_you_mean(candidates[guess])
    if not section and (guess := closest(typed, KINDS)):
        return did_you_mean(guess)
    if not nearby:
        return f"; '{section}' takes a value, not further keys"
    return f"; the keys {f'under {section!r}' if section else 'at the top level'} are {listed(nearby)}"
