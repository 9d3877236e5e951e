"""The dotted keys of the schema, and what each one holds.

Most keys are fixed. Those of influence cards have a card's name in them: `costs.NAME` and `cards.NAME.TRAIT`.
Those of written rules are in `written`.
"""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.variant.cards import Card, can_use, in_pile_order, prices_rule
from intrigo_balance.variant.kinds import Count, Kind
from intrigo_balance.variant.rule import DUCATS, PRICES, Rule, Section
from intrigo_balance.variant.schema import Rules
from intrigo_balance.variant.written import (
    HOUSE_RULES,
    PARTS,
    is_switch,
    is_table,
    is_written,
    kind_of_written,
    parts_of,
    written_values,
)


def _rules_in(section: type[Section], prefix: str = "") -> Iterator[tuple[str, Rule]]:
    for name, field in section.model_fields.items():
        if name == HOUSE_RULES:
            continue
        if not isinstance(field.default, Section):
            yield prefix + name, next(each for each in field.metadata if isinstance(each, Rule))
        elif name != "cards":
            yield from _rules_in(type(field.default), f"{name}.")


RULES = dict(_rules_in(Rules))
RULE_KEYS = tuple(RULES)
"""The keys that every variant has, those under `cards` aside. `Variant.rule_keys` lists all of one variant's."""
TRAITS = dict(_rules_in(Card))
"""The keys of one card."""
SECTIONS = {
    name: type(field.default).__doc__ or ""
    for name, field in Rules.model_fields.items()
    if isinstance(field.default, Section)
} | {HOUSE_RULES: "Rules of your own, each under a name. NAME: on takes one from the cookbook."}
PILE_KEYS = tuple(f"costs.{card}" for card in INFLUENCE_CARDS)
ALL = "all"
ALL_CARDS, ALL_PILES, SHIFT = "cards.all", "costs.all", "costs.shift"
SHORTHANDS = {
    ALL_PILES: "The prices of each of the six printed piles that is not named beside it.",
    SHIFT: "Added to every price. It takes none below 1, and a free card stays free when prices fall.",
}
KINDS: dict[str, Kind] = {key: rule.kind for key, rule in RULES.items()} | {
    ALL_PILES: PRICES,
    SHIFT: Count(-DUCATS.high, DUCATS.high),
}
AIMS = "aims"
HEADINGS = {
    "name": "The title in reports. Without one, the file's name is used.",
    "description": "Why someone would play these rules.",
    AIMS: "What the rules are meant to do, such as shorter or rounds=4..5. A report says whether they do.",
    "extends": "The variant to start from: a shipped name, or a path from this file's folder.",
}
_ABOUT_ALL_CARDS = "Keys for every card, new ones too, that is not given its own beside it."
_TOP_LEVEL = tuple(Rules.model_fields)
_FIXED_KEYS = [key for key in RULES if key not in PILE_KEYS]
_fixed_values = attrgetter(*_FIXED_KEYS)


def card_of(key: str) -> str:
    """The card that a key is about, or nothing. Shorthands are about no one card."""
    section, name, *_ = (*key.split("."), "")
    return name if section in ("cards", "costs") and name not in (ALL, "shift") else ""


def trait_of(key: str) -> str:
    """`reach` for `cards.thief.reach` and for `cards.all.reach`, and nothing for other keys."""
    return key.rpartition(".")[2] if key.startswith("cards.") and key.count(".") == 2 else ""


def is_section(key: str) -> bool:
    return key in SECTIONS or (key.startswith("cards.") and not trait_of(key)) or is_table(key)


def is_shorthand(key: str) -> bool:
    return key in SHORTHANDS or key.startswith(f"{ALL_CARDS}.")


def is_pile(key: str) -> bool:
    return key.startswith("costs.") and key not in SHORTHANDS


def kind_of(key: str) -> Kind:
    if is_written(key):
        return kind_of_written(key)
    return PRICES if is_pile(key) else TRAITS[trait_of(key)].kind if trait_of(key) else KINDS[key]


def about(key: str) -> str:
    """What a rule, a shorthand, a section or a heading means."""
    if is_written(key):
        return "A rule, switched on or off." if is_switch(key) else PARTS[parts_of(key)[1]][1]
    if trait := trait_of(key):
        return TRAITS[trait].about
    if card := card_of(key):
        return prices_rule(card).about if is_pile(key) else f"What the {card} does."
    return RULES[key].about if key in RULES else ({ALL_CARDS: _ABOUT_ALL_CARDS} | SHORTHANDS | SECTIONS | HEADINGS)[key]


def keys_under(section: str) -> list[str]:
    """The keys that a section always has. The top level is the section with no name."""
    if section == "cards":
        return [f"cards.{name}" for name in (*INFLUENCE_CARDS, ALL)]
    if section.startswith("cards.") and is_section(section):
        return [f"{section}.{trait}" for trait in TRAITS]
    return [key for key in (*HEADINGS, *SECTIONS, *KINDS) if key.rpartition(".")[0] == section]


def in_file_order(keys: Iterable[str]) -> list[str]:
    """Rules and shorthands in the order of `standard.yaml`, with new cards after the printed ones."""
    keys = list(keys)
    cards = [*in_pile_order(filter(None, map(card_of, keys))), ALL, "shift"]

    def place(key: str) -> tuple[int, ...]:
        top, *rest = key.split(".")
        if top == HOUSE_RULES:  # they keep their order
            return (_TOP_LEVEL.index(top),)
        if top not in ("cards", "costs"):
            return _TOP_LEVEL.index(top), RULE_KEYS.index(key)
        return _TOP_LEVEL.index(top), cards.index(rest[0]), *map(list(TRAITS).index, rest[1:])

    return sorted(keys, key=place)


def values_of(rules: Rules) -> dict[str, Any]:
    """Every rule by its key, in file order. A card's keys that its power cannot use are left out."""
    values = dict(zip(_FIXED_KEYS, _fixed_values(rules), strict=True))
    for pile in rules.piles:
        values[f"costs.{pile.name}"] = pile.prices
        values |= {f"cards.{pile.name}.{trait}": getattr(pile, trait) for trait in TRAITS if can_use(pile.power, trait)}
    values |= written_values(rules.house_rules)
    return dict(sorted(values.items(), key=lambda item: _TOP_LEVEL.index(item[0].partition(".")[0])))


def unset_value(key: str) -> Any:
    """What a card's key counts as where `values_of` leaves it out: the default, or no prices."""
    if is_written(key):
        return None
    return () if is_pile(key) else Card.model_fields[trait_of(key)].default


def as_lists(value: object) -> object:
    return [as_lists(item) for item in value] if isinstance(value, tuple) else value


def nested(values: Mapping[str, object]) -> dict[str, Any]:
    """Dotted keys sorted into their sections."""
    tree: dict[str, Any] = {}
    for key, value in values.items():
        *sections, name = key.split(".")
        branch = tree
        for section in sections:
            branch = branch.setdefault(section, {})
        branch[name] = value
    return tree
