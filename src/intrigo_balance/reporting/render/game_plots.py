"""What the charts of a single game show. A family is a colour of the game, or "" for none."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Course:
    """One player's chances, with the times of the moves that are marked."""

    label: str
    family: str
    chances: Sequence[float]
    marks: Sequence[float] = ()


@dataclass(frozen=True)
class Chances:
    """Round 2 runs from the time 2 to the time 3."""

    times: Sequence[float]
    courses: Sequence[Course]
    mark_label: str = ""


@dataclass(frozen=True)
class Tile:
    """A room or a slot. One that is `changed` stands out, and a slot with no `text` is free."""

    text: str
    family: str = ""
    note: str = ""
    changed: bool = False


@dataclass(frozen=True)
class Board:
    """From room 1 and slot 1. `start` is the number of the room that is scored first."""

    rooms: Sequence[Tile]
    slots: Sequence[Tile]
    start: int = 1
    start_label: str = "door"
