"""The entries of `cookbook.yaml`, as they stand there."""

import functools
from dataclasses import dataclass
from importlib.resources import files

import yaml

from intrigo_balance.catalog.hints import bare


@dataclass(frozen=True)
class Recipe:
    name: str
    topic: str
    wish: str
    """In a player's words."""
    text: str
    """A whole variant file."""
    note: str = ""
    sounds_like: tuple[str, ...] = ()
    """Keys that somebody with this wish might try."""


@functools.cache
def recipes() -> dict[str, Recipe]:
    """By name, in the order of the manual."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    topics = yaml.load(files(__package__).joinpath("cookbook.yaml").read_text(encoding="utf-8"), loader)
    return {
        name: Recipe(name, topic, entry["wish"], entry["rules"], entry.get("note", ""), tuple(entry.get("like", ())))
        for topic, entries in topics.items()
        for name, entry in entries.items()
    }


def wished_for(key: str) -> Recipe | None:
    """The recipe that an unknown key sounds like."""
    return next((each for each in recipes().values() if bare(key) in map(bare, (each.name, *each.sounds_like))), None)
