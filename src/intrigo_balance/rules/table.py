"""Who sits next to whom, and what lies beside what. Slot k lies between room k and room k + 1."""

from intrigo_balance.native.bits import only
from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.state import NO_SEAL, Rules, State


@inlined
def seat_after(rules: Rules, seat: int, steps: int) -> int:
    """The seat that lies `steps` on clockwise, for up to one lap of the table."""
    return seat + steps if seat + steps < rules.players else seat + steps - rules.players


@inlined
def before(rules: Rules, place: int) -> int:
    return place - 1 if place > 0 else rules.rooms - 1


@inlined
def after(rules: Rules, place: int) -> int:
    return place + 1 if place + 1 < rules.rooms else 0


@inlined
def room_after(rules: Rules, room: int, steps: int) -> int:
    """The room that lies `steps` on clockwise, for up to one lap of the palace."""
    return room + steps if room + steps < rules.rooms else room + steps - rules.rooms


@inlined
def steps_between(rules: Rules, start: int, room: int) -> int:
    return room - start if room >= start else room - start + rules.rooms


@inlined
def slots_beside(rules: Rules, slot: int) -> int:
    return only(before(rules, slot)) | only(after(rules, slot))


@inlined
def rooms_touching(rules: Rules, slots: int) -> int:
    """The rooms that any of a set of slots flanks."""
    return (slots | slots << 1 | slots >> rules.rooms - 1) & (1 << rules.rooms) - 1


@inlined
def slots_round(rules: Rules, rooms: int) -> int:
    """The slots that flank any of a set of rooms."""
    return rooms | rooms >> 1 | (rooms & 1) << rules.rooms - 1


@inlined
def flanking_cards(rules: Rules, state: State, room: int) -> tuple[int, int]:
    return state.slots[before(rules, room)], state.slots[room]


@inlined
def has_coin_mark(room: int) -> bool:
    return room & 1 == 1


@inlined
def coin_room_beside(rules: Rules, slot: int) -> int:
    return slot if has_coin_mark(slot) else after(rules, slot)


@inlined
def is_empty(state: State, room: int) -> bool:
    return state.seals[room] == NO_SEAL and state.ducats[room] == 0


@inlined
def fill(state: State, room: int, seal: int, ducats: int) -> None:
    """Makes `room` hold just this."""
    state.seals[room], state.ducats[room] = seal, ducats
    state.seal_rooms = state.seal_rooms & ~only(room) | (only(room) if seal != NO_SEAL else 0)
    state.ducat_rooms = state.ducat_rooms & ~only(room) | (only(room) if ducats > 0 else 0)
