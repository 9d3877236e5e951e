"""The inputs for each room with a prize: what it is to each seat, the cards beside it, and how settled it is."""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.distance import seal_prize
from intrigo_balance.bots.expert.position import BY_ROOM_CARDS, BY_ROOM_LEAD, Position
from intrigo_balance.bots.expert.setting import Setting, money_class, rank_of
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.vectors import differing_lanes, row
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.rooms import goes_by_faces, room_takers
from intrigo_balance.rules.slots import FREE, owner_of, strength_of
from intrigo_balance.rules.state import NO_SEAL, NOBODY, Rules, State
from intrigo_balance.rules.table import before, rooms_touching, steps_between

_DUCAT_CLASSES = (0, 0, 1, 2, 3, 3, 4, 4, 4, 4, 4)  # by money class


@inlined
def _slots_next_to(rules: Rules, slots: int) -> int:
    return (slots << 1 | slots >> 1 | slots >> rules.rooms - 1 | (slots & 1) << rules.rooms - 1) & (
        1 << rules.rooms
    ) - 1


@inlined
def _exposed_cards(rules: Rules, state: State) -> int:
    return (state.family_slots & ~state.protected_slots) & _slots_next_to(rules, state.free_slots)


@inlined
def changed_rooms(rules: Rules, one: State, other: State) -> int:
    """Those whose inputs may differ between two tables, at the same stage of one round, ties aside."""
    slots = differing_lanes(row(one.slots, 0), row(other.slots, 0)) | one.protected_slots ^ other.protected_slots
    slots |= _exposed_cards(rules, one) ^ _exposed_cards(rules, other)
    contents = differing_lanes(row(one.seals, 0), row(other.seals, 0))
    contents |= differing_lanes(row(one.ducats, 0), row(other.ducats, 0)) | one.hidden_rooms ^ other.hidden_rooms
    return rooms_touching(rules, slots) | contents


@kernel
def encode_rooms(rules: Rules, state: State, setting: Setting, rooms: int, position: Position) -> None:
    exposed, stage = _exposed_cards(rules, state), min(position.stage, i.BOARD_STAGES - 1)
    for room in each(rooms):
        if has(position.counted_rooms, room):
            _add_to_sums(position, room, -1)
        left_slot, seal, ducats = before(rules, room), state.seals[room], state.ducats[room]
        left, right = state.slots[left_slot], state.slots[room]
        taker, sharer = room_takers(rules, state, room)
        has_prize = (seal != NO_SEAL or ducats > 0) and (taker != NOBODY or not has(state.hidden_rooms, room))
        openness = _openness(state, exposed, room, left_slot, taker)
        position.counted_rooms = position.counted_rooms & ~only(room) | has_prize << room
        position.closed_rooms = position.closed_rooms & ~only(room) | (openness > i.ONE_FREE) << room
        position.tied_rooms = position.tied_rooms & ~only(room) | (not goes_by_faces(rules, left, right)) << room
        if not has_prize:
            for seat in range(rules.players):
                position.rows[seat, BY_ROOM_CARDS, room] = position.rows[seat, BY_ROOM_LEAD, room] = 0
            continue
        position.takers[room], position.sharers[room] = taker, sharer
        position.seals[room], position.ducats[room] = seal, ducats
        _add_to_sums(position, room, 1)

        prize = i.DUCAT_PRIZE + _DUCAT_CLASSES[money_class(setting, ducats)] if seal == NO_SEAL else 0
        quarter = 0 if seal == NO_SEAL else 4 * steps_between(rules, state.scoring_start, room) // rules.rooms
        (left_side, left_owner), (right_side, right_owner) = _side(setting, left), _side(setting, right)
        for seat in range(rules.players):
            if seal != NO_SEAL:
                prize = seal_prize(position.distances[seat], seal)
                prize += quarter if prize == i.WINNING_PRIZE else 0
            one = left_side - (i.RANKS if left_owner == seat else 0)
            other = right_side - (i.RANKS if right_owner == seat else 0)
            pair = max(one, other) * (max(one, other) + 1) // 2 + min(one, other)
            lead = i.NO_LEAD if taker == NOBODY else i.RIVAL_LEAD
            if seat == taker or seat == sharer:
                lead = i.OWN_LEAD if sharer == NOBODY else i.SHARED_LEAD
            is_up = not has(state.hidden_rooms, room)
            position.rows[seat, BY_ROOM_CARDS, room] = i.at(i.ROOM_CARDS, prize, pair, 0, 0) if is_up else 0
            position.rows[seat, BY_ROOM_LEAD, room] = i.at(i.ROOM_LEAD, stage, prize, lead, openness)


@inlined
def _side(setting: Setting, laid: int) -> tuple[int, int]:
    """As a seat sees it that does not own it, and the seat that does."""
    if strength_of(laid) == 0:
        return 0 if laid == FREE else 1, NOBODY
    role = i.YELLOW if owner_of(laid) == NOBODY else i.RIVAL
    return 2 + role * i.RANKS + rank_of(setting, strength_of(laid)), owner_of(laid)


@inlined
def _openness(state: State, exposed: int, room: int, left_slot: int, taker: int) -> int:
    slots = only(left_slot) | only(room)
    if has(state.hidden_rooms, room):
        return i.SETTLED
    if slots & state.free_slots != 0:
        return i.BOTH_FREE if slots & ~state.free_slots == 0 else i.ONE_FREE
    if slots & exposed == 0:
        return i.SHELTERED if slots & (state.family_slots & ~state.protected_slots) != 0 else i.SETTLED
    left, right = state.slots[left_slot], state.slots[room]
    left_leads = strength_of(left) > strength_of(right) if taker == NOBODY else owner_of(left) == taker
    is_level = strength_of(left) == strength_of(right)
    return i.LEADER_EXPOSED if is_level or has(exposed, left_slot if left_leads else room) else i.OTHER_EXPOSED


@inlined
def _add_to_sums(position: Position, room: int, sign: int) -> None:
    points = 0 if position.seals[room] == NO_SEAL else sign * one_point(position.seals[room])
    for seat in (position.takers[room], position.sharers[room]):
        position.led_points[seat] += points
        position.closed_points[seat] += points if has(position.closed_rooms, room) else 0
        position.led_ducats[seat] += sign * int(position.ducats[room])
