"""What one file, one record or one set of options says: each key known, and each value within its limits."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from intrigo_balance.catalog.words import listed, quoted, shortened
from intrigo_balance.variant.faults import Fault, Place, Unreadable
from intrigo_balance.variant.keys import AIMS, ALL_PILES, HEADINGS, card_of, is_section, keys_under, kind_of
from intrigo_balance.variant.kinds import Switch, scalar_text
from intrigo_balance.variant.spelling import known_key, misplaced
from intrigo_balance.variant.swallowed import swallowed_line
from intrigo_balance.variant.tree import Blank, Block, Entry, Items, LongText
from intrigo_balance.variant.written import HOUSE_RULES, is_switch, is_table, is_written, parts_of

MAX_FAULTS = 30


@dataclass
class Layer:
    settings: dict[str, Any] = field(default_factory=dict)
    """Rules and shorthands, by dotted key."""
    typed: dict[str, object] = field(default_factory=dict)
    """The same, before they were read."""
    cards: dict[str, Place] = field(default_factory=dict)
    """The cards that it names under `cards`, and where it first does."""
    rules: dict[str, Place] = field(default_factory=dict)
    """Likewise under `house_rules`."""
    headings: dict[str, str] = field(default_factory=dict)
    aims: list[tuple[str, Place]] = field(default_factory=list)
    places: dict[str, Place] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    notes: list[Fault] = field(default_factory=list)
    """Warnings about how it was written, which the merged rules no longer show."""


def read_layer(tree: object, source: Place, headings: Collection[str] = ()) -> Layer:
    """Read a parsed file or a Python mapping, in which `headings` are allowed beside the rules."""
    layer = Layer()
    _read_section(layer, "", tree, source, headings)
    for key, text in layer.headings.items():
        if isinstance(text, LongText) and (found := swallowed_line(text, layer.places)):
            problem = (
                f"{quoted(found[1])} is indented, so it is read as more of the {key}, and not as a rule; "
                f"move it left to start below '{key}', or put the text in quotes if it is meant as text"
            )
            layer.faults.append(Fault(source.at(found[0]), key, problem))
    return layer


def _read_section(layer: Layer, section: str, tree: object, place: Place, headings: Collection[str]) -> None:
    entries: Iterable[Entry]
    if isinstance(tree, Block):
        entries = tree.entries
    elif isinstance(tree, Mapping):
        entries = (Entry(key, value) for key, value in tree.items())
    else:
        if not isinstance(tree, Blank):
            layer.faults.append(Fault(place, section, misplaced(section) or _not_a_section(section, tree)))
        return
    for typed, value, line in entries:
        here = place.at(line)
        if len(layer.faults) >= MAX_FAULTS:  # advice on each of thousands would take long
            layer.faults[MAX_FAULTS:] = [Fault(here, "", f"reading stops here, after {MAX_FAULTS} faults")]
            return
        key = (f"{section}." if section else "") + (scalar_text(typed) or "?")
        try:
            key = known_key(key)
            _claim(layer, key, place.at(value.line) if is_written(key) and isinstance(value, LongText) else here)
            if is_written(key):
                layer.rules.setdefault(parts_of(key)[0], here)
            if key.startswith("cards.") and card_of(key):
                layer.cards.setdefault(card_of(key), here)
            if is_section(key) or (is_switch(key) and isinstance(value, Block | Mapping)):
                _read_section(layer, key, value, here, headings)
            elif key == AIMS and key in headings:
                _read_aims(layer, value, here)
            elif key in HEADINGS:
                layer.headings[key] = _heading(key, value, headings)
            else:
                layer.settings[key], layer.typed[key] = read_value(key, value), value
        except Unreadable as fault:
            layer.faults.append(Fault(here, shortened(key), misplaced(key) or str(fault)))


def read_value(key: str, value: object) -> object:
    # Arrays and their numbers come from callers who work with NumPy, which is too slow to import here.
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    text = scalar_text(value)
    if key == ALL_PILES and re.fullmatch("-[1-9][0-9]{0,2}", text or ""):
        raise Unreadable(f"no price can be {text}; to lower every price, write costs.shift: {text}")
    if is_switch(key) and not Switch().can_read(value):
        raise Unreadable("takes on or off, or the keys of a rule on the lines below, starting with 'says'")
    return kind_of(key).read(Blank() if text == "" else value)


def _claim(layer: Layer, key: str, place: Place) -> None:
    if first := layer.places.get(key):
        raise Unreadable(f"is given twice{f', first on line {first.line}' if first.line else ''}; keep one")
    layer.places[key] = place


def _heading(key: str, value: object, allowed: Collection[str]) -> str:
    if key not in allowed:
        raise Unreadable("is not a rule, and can be given only in a variant file")
    if isinstance(value, Blank):
        raise Unreadable("has no value; write some text after it, or remove the line")
    text = value if isinstance(value, str) else scalar_text(value)
    if text is None:
        raise Unreadable("must be text; put it in quotes if it starts with a bracket or holds a colon")
    return text


def _read_aims(layer: Layer, value: object, place: Place) -> None:
    """Only as texts: what they ask for is read with the metrics."""
    items = value if isinstance(value, list | tuple) else [value]
    lines = value.lines if isinstance(value, Items) else [place.line] * len(items)
    for item, line in zip(items, lines, strict=True):
        if text := scalar_text(item):
            layer.aims.append((text, place.at(line)))
        else:
            problem = "an aim is a word or a target, without a colon; write them like [shorter, rounds=4..5]"
            layer.faults.append(Fault(place.at(line), AIMS, problem))


def _not_a_section(section: str, value: object) -> str:
    text = scalar_text(value)
    found = "a list" if isinstance(value, list | tuple) else quoted(text or type(value).__name__)
    if text and (":" in text or "=" in text):
        return f"expected 'key: value', with a colon and then a space, not {found}"
    if not section:
        return f"expected keys with values, such as 'players: 3', not {found}"
    if section == HOUSE_RULES or is_table(section):
        example = "pity: on" if section == HOUSE_RULES else "name: 2"
        return f"takes names with values, such as '{example}' on the line below and indented, not {found}"
    names = listed((key.rpartition(".")[2] for key in keys_under(section)), "or")
    return f"is a section, and takes keys ({names}), not {found}"
