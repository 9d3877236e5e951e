"""A record that has been played, in the engine's terms: the table at the start of each phase, and the choices made."""

from dataclasses import dataclass, field

from intrigo_balance.native.record import copy_of
from intrigo_balance.records.board import Board
from intrigo_balance.records.events import Event
from intrigo_balance.records.game import Player
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.unknown_hands import UnknownHands
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import State


@dataclass
class RoundLog:
    board: Board
    watched: bool
    """Otherwise no table is kept."""
    refilled: bool
    """Whether a starting position has filled the rooms."""
    unfinished: bool = False
    has_packs: bool = False
    """Otherwise the draft is invented."""
    unknown_hands: UnknownHands | None = None
    """Where the record does not give every hand. The tables then hold hands that merely fit the play."""
    naming: State | None = None
    undealt: State | None = None
    dealt: State | None = None
    picks: list[int] = field(default_factory=list)
    opening: State | None = None
    moves: list[int] = field(default_factory=list)
    orders: list[int] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    """What written rules did before the `opening`."""
    outcomes: list[int] = field(default_factory=list)
    """The answers and the luck that they got after it."""
    questions: list[tuple[State, int]] = field(default_factory=list)
    """Each that a player answered: the table, and the answer."""
    steps: list[str] = field(default_factory=list)
    """For each entry of the round, in the order of play, the key under which it stands."""

    def snapshot(self, state: State) -> State | None:
        return copy_of(state) if self.watched else None


@dataclass
class GameLog:
    notation: Notation
    referee: Referee
    """It stands where the record ends."""
    players: tuple[Player, ...]
    passed_over: list[str]
    """Why the names or the colours could not be used."""
    from_position: bool
    rounds: list[RoundLog] = field(default_factory=list)
    failure: str | None = None
    """How a written rule failed, where the record ends with that."""
