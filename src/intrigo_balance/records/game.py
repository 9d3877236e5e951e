"""A replayed game as plain data. Seats, slots and rooms count from 1, as at the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from intrigo_balance.records.events import Event
from intrigo_balance.variant import Variant


@dataclass(frozen=True)
class Room:
    seal: str | None
    ducats: int
    face_down: bool = False
    claimed_by: int | None = None
    """The seat that will take a room that lies face down."""


@dataclass(frozen=True)
class Slot:
    """`card` is a family card such as `blue3`, or an influence card such as `thief`."""

    card: str
    face_down: bool = False
    strength: int = field(default=0, compare=False)
    """What it counts as it lies, after any boost or power."""
    owner: int | None = field(default=None, compare=False)
    """The seat whose family it is, or that hired it."""
    protected: bool = field(default=False, compare=False)
    arrival: int = field(default=0, compare=False)
    """1 for the first card that came onto the board in this round."""
    unseen: bool = field(default=False, compare=False)
    """Under `secret_plays`. To a rival, `card` is then `?`."""


@dataclass(frozen=True)
class Palace:
    """The rooms and slots at one moment, from room 1 and slot 1. A free slot is None."""

    rooms: tuple[Room, ...] = ()
    slots: tuple[Slot | None, ...] = ()
    door: int = 1
    scoring_start: int = 1


@dataclass(frozen=True)
class Player:
    colour: str
    """At the table. In a record, the seats' cards are always pink, green, blue, red, white and black, in that order."""
    name: str | None = None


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
    """The seat that gave up a card that was called. None too where the record leaves that open."""
    power: str | None = None
    """Of the hired card, as a variant file names it."""
    boost_price: int | None = None
    """None unless the placed card was boosted."""
    gains: tuple[tuple[int, int], ...] = ()
    """Seats, each with what its purse gained: a thief's loot, or a price paid to the victim."""
    strength: int | None = None
    """What a boost or a power made of the card's strength."""
    victim: int | None = None
    """The seat that the price was paid to."""
    laid_on_room: int | None = None
    """The room that the price was laid on."""
    over_limit: int = 0
    """The ducats that went back to the bank because a purse was full."""
    brings_nothing: bool = False
    """Of a call of a card that lay unseen."""
    deals: tuple[tuple[int, int], ...] = ()
    """Seats, each with the ducats that it paid the mover for this move."""


@dataclass(frozen=True)
class MarketChoice:
    seat: int
    text: str
    area: str | None = None
    """Of the point gained. None for a pass."""
    price: int | None = None
    """In ducats, where the point was bought."""
    given_up: str | None = None
    """The area whose points were traded away."""


class Outcome(Enum):
    WON = auto()
    TIED = auto()
    NEUTRAL = auto()  # a yellow card is the stronger
    UNCONTESTED = auto()  # neither card has any strength
    FACE_DOWN = auto()
    OVERRULED = auto()  # by a written rule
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
    shared_with: int | None = None
    """Under `ties: both`, the second seat. The ducats that it got are in `tie_payouts`."""
    handed_back: int = 0
    """The winner's part of `over_limit`."""
    is_by_rule: bool = False
    """Whether the cards as they lie would have settled it otherwise."""


@dataclass(frozen=True)
class ReplayedRound:
    number: int
    first_player: int
    rooms: tuple[Room, ...]
    """After the refill, as are `opening_purses`."""
    opening_purses: tuple[int, ...]
    hands: tuple[tuple[str, ...], ...]
    """The cards that are known, of `hand_sizes`."""
    moves: tuple[PlayedMove, ...]
    slots: tuple[Slot, ...]
    """The full board. Empty, as is `scoring`, where the record stops before that."""
    scoring: tuple[ScoredRoom, ...]
    """By room, from room 1."""
    purses: tuple[int, ...]
    """After the scoring and any market, as are `points`."""
    points: tuple[Mapping[str, int], ...]
    """Without the areas in which a seat has none."""
    door: int = 1
    scoring_start: int = 1
    """The door, unless a power moved it."""
    market: tuple[MarketChoice, ...] = ()
    named_by: int | None = None
    """The seat that named the first player."""
    hand_sizes: tuple[int, ...] = ()
    opening: Palace = Palace()
    """Before the first move. Cards lie there only where the game starts from a position."""
    closing: Palace = Palace()
    """After the last move, and before any scoring."""
    opening_points: tuple[Mapping[str, int], ...] = ()
    finished: bool = True
    """False where the record stops among the moves, or in the market."""
    events: tuple[Event, ...] = ()
    """What written rules did."""


@dataclass(frozen=True)
class ReplayedGame:
    variant: Variant
    rounds: tuple[ReplayedRound, ...]
    winner: int | None
    condition: str | None
    """None where nobody has won, unless a written rule has ended the game so."""
    over: bool
    """False where the record stops before the game does."""
    players: tuple[Player, ...] = ()
    from_position: bool = False
    """Whether the record gives a starting position."""
    opening_piles: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The prices of the cards that were in each pile when the record began."""
    waiting_for: str | None = None
    """Where the last round is unfinished, what comes next: `naming`, `dealing`, `drafting`, `placing` or `market`.

    A round is among `rounds` once its hands are drafted.
    """
    turn: int | None = None
    """The seat whose choice that is."""
    last_round: int = 1
    """The number of the round in which the record ends."""
    winners: tuple[int, ...] = ()
    """All who won, partners too."""
    failure: str | None = None
    """How a written rule failed, where the record ends with that."""
