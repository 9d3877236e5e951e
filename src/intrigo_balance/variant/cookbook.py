"""House rules that players wish for, each with the settings that make it. The recipes are in `cookbook.yaml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

import yaml

from intrigo_balance.variant.faults import Place, VariantError
from intrigo_balance.variant.layer import read_layer
from intrigo_balance.variant.tree import parse


@dataclass(frozen=True)
class Recipe:
    name: str
    topic: str
    wish: str
    """In a player's words."""
    text: str
    """A whole variant file."""
    changes: Mapping[str, object]
    """The same by dotted keys, for `Variant.with_rules`. They make a game on `standard`, but not on every variant."""
    note: str = ""


def recipes() -> list[Recipe]:
    """In the order of the manual."""
    topics = yaml.safe_load(files(__package__).joinpath("cookbook.yaml").read_text(encoding="utf-8"))
    return [_recipe(name, topic, entry) for topic, entries in topics.items() for name, entry in entries.items()]


def _recipe(name: str, topic: str, entry: Mapping[str, str]) -> Recipe:
    source = Place(f"the recipe {name}")
    layer = read_layer(parse(entry["rules"], source), source)
    if layer.faults:
        raise VariantError(*layer.faults)
    return Recipe(name, topic, entry["wish"], entry["rules"], layer.settings, entry.get("note", ""))
