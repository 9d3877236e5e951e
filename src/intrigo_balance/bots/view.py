"""What a player sees, copied into plain Python values for a user's own bot."""

from dataclasses import dataclass, field
from typing import Any

from intrigo_balance.catalog.game import AREAS, FAMILIES
from intrigo_balance.native.bits import has
from intrigo_balance.native.record import new
from intrigo_balance.records.game import Room, Slot
from intrigo_balance.records.memories import remembered
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.records.snapshots import room_of, seat_number, slot_of
from intrigo_balance.rules.draft import passing, place_of
from intrigo_balance.rules.points import in_area
from intrigo_balance.rules.rooms import room_takers
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import ASKING, DRAFTING, MARKET, NAMING, NO_LIMIT, PLACING, State
from intrigo_balance.rules.victory import points_short
from intrigo_balance.variant import Pile

PHASES = {NAMING: "first_player", DRAFTING: "draft", PLACING: "placing", MARKET: "market", ASKING: "question"}


@dataclass(frozen=True)
class View:
    """Seats, rooms and slots are numbered from 1, as in a record, and are the keys of the mappings."""

    rules: dict[str, Any]
    seat: int
    family: str
    round_number: int
    first_player: int
    """While the first player is being named, that of the round before."""
    drafting: bool
    hand: tuple[str, ...]
    packs_seen: tuple[tuple[str, ...], ...]
    """This round's packs, each as it reached this seat."""
    rooms: dict[int, Room]
    slots: dict[int, str | None]
    """A family card's name, "blank" for an influence card or a face-down one, or None for a free slot."""
    played: dict[int, tuple[str, ...]]
    """The cards that have left each hand, those given up to a call included."""
    shown_to_lack: dict[int, tuple[str, ...]]
    purses: dict[int, int]
    points: dict[int, dict[str, int]]
    prices: dict[str, tuple[int, ...]]
    """What is left of each pile, from the top."""
    hires_this_round: dict[int, int]
    bank: int | None
    phase: str = "placing"
    """What is being chosen: "first_player", "draft", "placing", "market", or a written rule's "question"."""
    board: dict[int, Slot | None] = field(default_factory=dict)
    """As `slots`, with each card's name, owner, strength as it lies, order of arrival, and protection."""
    leaders: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """By room, the seats that would take it if it were scored now."""
    points_short: dict[int, int] = field(default_factory=dict)
    """By seat, the fewest further points that would win."""
    cards: dict[str, Pile] = field(default_factory=dict)
    known_cards: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """By seat, what this player knows it to hold: the own hand, and unplayed cards of `keep_own`."""
    has_boosted: dict[int, bool] = field(default_factory=dict)
    door: int = 1
    scoring_start: int = 1
    question: tuple[str, str] | None = None
    """The written rule that asks, and what."""
    remembered: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By written rule and by name, in the words of a record. A secret that this seat cannot see is None."""


def view_of(notation: Notation, table: State) -> View:
    """For the player whose turn it is."""
    rules, variant, state, seat = notation.rules, notation.variant, new(State), int(table.turn)
    show_to(rules, table, seat, state)
    seats, rooms, names = range(variant.players), range(rules.rooms), notation.card_names
    steps = 0 if state.phase == NAMING else rules.pack_size if passing(rules, state) else min(1, rules.pack_size)
    packs = (state.packs[place_of(rules, seat, step)] for step in range(steps))
    board = {slot + 1: slot_of(notation, state, slot) for slot in rooms}
    points = state.points.tolist()
    return View(
        rules=variant.rules(),
        seat=seat + 1,
        family=FAMILIES[seat],
        round_number=int(state.round_number),
        first_player=int(state.first_player) + 1,
        drafting=bool(state.phase == DRAFTING),
        hand=names(state.hands[seat]),
        packs_seen=tuple(names(pack) for pack in packs if pack),
        rooms={room + 1: room_of(notation, state, room) for room in rooms},
        slots={
            slot: None if laid is None else laid.card if has(state.family_slots, slot - 1) else "blank"
            for slot, laid in board.items()
        },
        played={other + 1: names(state.played[other]) for other in seats},
        shown_to_lack={other + 1: names(state.shown_to_lack[other]) for other in seats},
        purses={other + 1: int(state.purses[other]) for other in seats},
        points={other + 1: {name: in_area(points[other], area) for area, name in enumerate(AREAS)} for other in seats},
        prices={pile.name: pile.prices[state.hired[number] :] for number, pile in enumerate(variant.piles)},
        hires_this_round={other + 1: int(state.hires_this_round[other]) for other in seats},
        bank=None if rules.bank == NO_LIMIT else int(state.bank),
        phase=PHASES[state.phase],
        board=board,
        leaders={room + 1: tuple(filter(None, map(seat_number, room_takers(rules, state, room)))) for room in rooms},
        points_short={other + 1: int(points_short(rules, points[other])) for other in seats},
        cards={pile.name: pile for pile in variant.piles},
        known_cards={other + 1: names(state.hands[other]) for other in seats},
        has_boosted={other + 1: bool(has(state.boosters, other)) for other in seats},
        door=int(state.door) + 1,
        scoring_start=int(state.scoring_start) + 1,
        question=((asked := Prompt(notation, table)).rule, asked.question) if table.phase == ASKING else None,
        remembered=remembered(notation, state),
    )
