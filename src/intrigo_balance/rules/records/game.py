"""A replayed game as plain data. Seats, slots and rooms count from 1, as at the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from intrigo_balance.variant import Variant


@dataclass(frozen=True)
class Room:
    seal: str | None
    ducats: int
    face_down: bool = False


@dataclass(frozen=True)
class Slot:
    """`card` is a family card such as `blue3`, or an influence card such as `thief`."""

    card: str
    face_down: bool = False


@dataclass(frozen=True)
class PlayedMove:
    seat: int
    text: str
    card: str | None = None
    """What was placed or hired. None for a pass."""
    slot: int | None = None
    price: int | None = None
    """None unless the card was hired."""
    places: tuple[int, ...] = ()
    """The slots or rooms that the power named. Empty if it was not used."""
    cards: tuple[str, ...] = ()
    """The family cards that the power touched."""
    rooms: tuple[Room, ...] = ()
    """The rooms that the power touched, as they were before."""
    called_from: int | None = None
    """The seat that gave up a card to the courtesan."""


class Outcome(Enum):
    WON = auto()
    TIED = auto()
    NEUTRAL = auto()  # a yellow card is the stronger
    UNCONTESTED = auto()  # neither card has any strength
    FACE_DOWN = auto()
    NOT_SCORED = auto()  # the game was won nearer the door


@dataclass(frozen=True)
class ScoredRoom:
    room: Room
    """As it lay when the last slot was filled."""
    outcome: Outcome
    winner: int | None = None
    tie_payouts: tuple[tuple[int, int], ...] = ()
    """Seats, each with what its purse gained from a tie."""
    over_limit: int = 0
    """The ducats that went back to the bank because a purse was full."""


@dataclass(frozen=True)
class ReplayedRound:
    number: int
    first_player: int
    rooms: tuple[Room, ...]
    """After the refill, as are `opening_purses`."""
    opening_purses: tuple[int, ...]
    hands: tuple[tuple[str, ...], ...]
    moves: tuple[PlayedMove, ...]
    slots: tuple[Slot, ...]
    scoring: tuple[ScoredRoom, ...]
    purses: tuple[int, ...]
    points: tuple[Mapping[str, int], ...]
    """Without the areas in which a seat has none."""


@dataclass(frozen=True)
class ReplayedGame:
    variant: Variant
    rounds: tuple[ReplayedRound, ...]
    winner: int | None
    condition: str | None
    """None where nobody has won."""
    over: bool
    """False where the record stops before the game does."""
