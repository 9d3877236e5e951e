"""Who sits next to whom, and what lies beside what. Slot k lies between room k and room k + 1."""

from intrigo_balance.native.bits import only
from intrigo_balance.native.jit import kernel
from intrigo_balance.rules.state import AREA_COUNT, FREE, NO_SEAL, Rules, State


@kernel
def seat_after(rules: Rules, seat: int, steps: int) -> int:
    """The seat that lies `steps` on clockwise, for up to one turn of the table."""
    return seat + steps if seat + steps < rules.players else seat + steps - rules.players


@kernel
def before(rules: Rules, place: int) -> int:
    return place - 1 if place > 0 else rules.rooms - 1


@kernel
def after(rules: Rules, place: int) -> int:
    return place + 1 if place + 1 < rules.rooms else 0


@kernel
def slots_beside(rules: Rules, slot: int) -> int:
    return only(before(rules, slot)) | only(after(rules, slot))


@kernel
def rooms_beside(rules: Rules, slot: int) -> int:
    return only(slot) | only(after(rules, slot))


@kernel
def flanking_cards(rules: Rules, state: State, room: int) -> tuple[int, int]:
    return state.slots[before(rules, room)], state.slots[room]


@kernel
def has_coin_mark(room: int) -> bool:
    return room & 1 == 1


@kernel
def coin_room_beside(rules: Rules, slot: int) -> int:
    return slot if has_coin_mark(slot) else after(rules, slot)


@kernel
def is_empty(state: State, room: int) -> bool:
    return state.seals[room] == NO_SEAL and state.ducats[room] == 0


@kernel
def note_contents(state: State, room: int) -> None:
    """Keeps the sets of rooms in step, after a change to what lies on `room`."""
    state.seal_rooms = state.seal_rooms & ~only(room) | (only(room) if state.seals[room] != NO_SEAL else 0)
    state.ducat_rooms = state.ducat_rooms & ~only(room) | (only(room) if state.ducats[room] > 0 else 0)


@kernel
def put(state: State, slot: int, card: int) -> None:
    """Makes `slot` hold a family card, or be BLANK or FREE."""
    state.slots[slot] = card
    state.free_slots = state.free_slots & ~only(slot) | (only(slot) if card == FREE else 0)
    state.family_slots = state.family_slots & ~only(slot) | (only(slot) if card < FREE else 0)


@kernel
def total_points(state: State, seat: int) -> int:
    total = 0
    for area in range(AREA_COUNT):
        total += state.points[seat, area]
    return total
