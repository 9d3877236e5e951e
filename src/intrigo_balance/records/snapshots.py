"""The parts of one table, as the plain objects of `records.game`."""

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.native.bits import each, has
from intrigo_balance.records.game import Palace, Room, Slot
from intrigo_balance.records.notation import Notation
from intrigo_balance.rules.points import in_area
from intrigo_balance.rules.slots import (
    FIRST_HIRED,
    FREE,
    UNKNOWN_CARD,
    arrival_of,
    card_of,
    is_face_down,
    is_family,
    is_unseen,
    owner_of,
    strength_of,
)
from intrigo_balance.rules.state import NOBODY, UNFINISHED, Rules, State


def seat_number(seat: int) -> int | None:
    return None if seat == NOBODY else int(seat) + 1


def room_of(notation: Notation, state: State, room: int) -> Room:
    seal = notation.program.seal_names[state.seals[room]] or None
    if has(state.hidden_rooms, room):
        return Room(seal, int(state.ducats[room]), True, seat_number(state.claimed_by[room]))
    return Room(seal, int(state.ducats[room]))


def slot_of(notation: Notation, state: State, slot: int) -> Slot | None:
    """None for a free slot."""
    if (laid := int(state.slots[slot])) == FREE:
        return None
    card = card_of(laid)
    return Slot(
        "?"
        if card == UNKNOWN_CARD
        else notation.cards[card]
        if card < FIRST_HIRED
        else notation.piles[card - FIRST_HIRED],
        face_down=is_face_down(laid),
        strength=0 if card == UNKNOWN_CARD else strength_of(laid),
        owner=seat_number(owner_of(laid)),
        protected=is_family(laid) and bool(has(state.protected_slots, slot)),
        arrival=arrival_of(laid) + 1,
        unseen=is_unseen(laid),
    )


def purses_of(rules: Rules, state: State) -> tuple[int, ...]:
    return tuple(state.purses[: rules.players].tolist())


def points_of(rules: Rules, state: State) -> tuple[dict[str, int], ...]:
    return tuple(
        {name: held for area, name in enumerate(AREAS) if (held := in_area(points, area))}
        for points in state.points[: rules.players].tolist()
    )


def palace_of(notation: Notation, state: State) -> Palace:
    places = range(len(notation.deck))
    rooms, slots = (
        (room_of(notation, state, room) for room in places),
        (slot_of(notation, state, slot) for slot in places),
    )
    return Palace(tuple(rooms), tuple(slots), int(state.door) + 1, int(state.scoring_start) + 1)


def piles_of(notation: Notation, state: State) -> dict[str, tuple[int, ...]]:
    """The prices of the cards that are left, top card first."""
    piles = zip(notation.piles, notation.variant.piles, state.hired.tolist(), strict=False)
    return {name: tuple(pile.prices[gone:]) for name, pile, gone in piles}


def ending_of(notation: Notation, state: State) -> tuple[int | None, str | None]:
    """The winner and the condition."""
    return seat_number(state.winner), None if state.condition == UNFINISHED else notation.conditions[state.condition]


def winners_of(state: State) -> tuple[int, ...]:
    return tuple(seat + 1 for seat in each(state.winners))
