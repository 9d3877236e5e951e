"""What a written rule can read of the table."""

from intrigo_balance.language import instructions as op
from intrigo_balance.language import values as v
from intrigo_balance.language.machine import append, index_of, item_of, kind_of, length_of, new_list, number, thing
from intrigo_balance.native.bits import all_below, count, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules import slots
from intrigo_balance.rules.order import fewest_points
from intrigo_balance.rules.points import in_area, total
from intrigo_balance.rules.rooms import takers_of
from intrigo_balance.rules.state import AREA_COUNT, NO_LIMIT, NOBODY, UNFINISHED, Rules, State
from intrigo_balance.rules.table import after, before, flanking_cards, has_coin_mark, seat_after
from intrigo_balance.rules.victory import winning_areas
from intrigo_balance.rules.written.things import (
    NOT_LAID,
    are_equal,
    as_laid,
    card_in_hand,
    card_on_board,
    player,
    seal,
    slot_of,
)


@inlined
def compare(rules: Rules, state: State, operation: int, x: int, y: int) -> int:
    if operation == op.WITHIN or (kind_of(x) == v.LIST and kind_of(y) == v.LIST):
        return _compare_items(rules, state, operation, x, y)
    return 1 if are_equal(rules, state, x, y) == (operation == op.EQUAL) else 0


@kernel
def _compare_items(rules: Rules, state: State, operation: int, x: int, y: int) -> int:
    machine, equal = state.written.machine, 0
    length = length_of(machine, y)
    machine.steps += length
    if operation != op.WITHIN and length_of(machine, x) != length:
        return 0 if operation == op.EQUAL else 1
    for position in range(length):
        wanted = x if operation == op.WITHIN else item_of(machine, x, position)
        equal += 1 if are_equal(rules, state, wanted, item_of(machine, y, position)) else 0
    return min(equal, 1) if operation == op.WITHIN else 1 if (equal == length) == (operation == op.EQUAL) else 0


@kernel
def read(rules: Rules, state: State, operation: int, x: int, y: int) -> int:
    kind, index = kind_of(x), index_of(x)
    if operation < op.POINTS:
        return _of_table(rules, state, operation, x)
    if kind == v.PLAYER:
        return _of_player(rules, state, operation, index, index_of(y))
    if kind == v.ROOM:
        return _of_room(rules, state, operation, index)
    if kind == v.CARD:
        return _of_card(rules, state, operation, x)
    if kind == v.PILE:
        left = rules.pile_size[index] - state.hired[index]
        return rules.prices[index, state.hired[index]] if operation == op.TOP_PRICE and left > 0 else left
    if kind == v.BANK:
        return v.LARGEST if rules.bank == NO_LIMIT else number(state.bank)
    if operation == op.CARD:
        return card_on_board(state.slots[index])
    if operation == op.ROOMS:
        return _pair(state, thing(v.ROOM, index), thing(v.ROOM, after(rules, index)))
    if operation == op.BESIDE:
        return _pair(state, thing(v.SLOT, before(rules, index)), thing(v.SLOT, after(rules, index)))
    return index + 1


@inlined
def _of_table(rules: Rules, state: State, operation: int, x: int) -> int:
    everybody, everywhere = all_below(rules.players), all_below(rules.rooms)
    if operation == op.ROUND:
        return state.round_number
    if operation == op.FIRST_PLAYER:
        return player(state.first_player)
    if operation == op.DOOR or operation == op.SCORING_START:
        return thing(v.ROOM, state.door if operation == op.DOOR else state.scoring_start)
    if operation == op.PLAYERS:
        return _things(state, v.PLAYER, everybody, state.first_player)
    if operation == op.LEADERS or operation == op.TRAILERS:
        seats = _most_points(rules, state) if operation == op.LEADERS else fewest_points(rules, state)
        return _things(state, v.PLAYER, seats, state.first_player)
    if operation == op.ARRIVED:
        return _arrived(rules, state)
    if operation == op.AREAS:
        return _things(state, v.SEAL, all_below(AREA_COUNT), 0)
    if operation == op.PILES:
        return _things(state, v.PILE, all_below(rules.piles), 0)
    if operation == op.ALL_ROOMS:
        return _things(state, v.ROOM, everywhere, state.door)
    if operation == op.ALL_SLOTS or operation == op.FREE_SLOTS:
        return _things(state, v.SLOT, everywhere if operation == op.ALL_SLOTS else state.free_slots, 0)
    if operation == op.ALL_CARDS or operation == op.TOUCHED:
        cards = new_list(state.written.machine, rules.rooms)
        for slot in each(everywhere & ~state.free_slots):
            if operation == op.ALL_CARDS or has(state.written.touched, slots.arrival_of(state.slots[slot])):
                append(state.written.machine, cards, card_on_board(state.slots[slot]))
        return cards
    if operation == op.BAG:
        return number(int(state.bag[index_of(x)]))
    if operation == op.PLAYER_AT:
        return player((x - 1) % rules.players)
    return thing(v.ROOM if operation == op.ROOM_AT else v.SLOT, (x - 1) % rules.rooms)


@inlined
def _of_player(rules: Rules, state: State, operation: int, seat: int, area: int) -> int:
    if operation == op.POINTS:
        return in_area(state.points[seat], area) if area < AREA_COUNT else 0
    if operation == op.DUCATS:
        return number(state.purses[seat])
    if operation == op.TOTAL_POINTS:
        return total(state.points[seat])
    if operation == op.WINNING_AREAS:
        return _things(state, v.SEAL, winning_areas(rules, state.points[seat]), 0)
    if operation == op.HAND:
        return _hand(rules, state, seat)
    if operation == op.LEFT or operation == op.RIGHT:
        return player(seat_after(rules, seat, 1 if operation == op.LEFT else rules.players - 1))
    if operation == op.PARTNERS:
        return _things(state, v.PLAYER, rules.teams[seat] & ~only(seat), 0)
    if operation == op.HIRES:
        return int(state.hires_this_round[seat])
    return int(state.seals_won[seat]) if operation == op.SEALS_WON else seat + 1


@inlined
def _of_room(rules: Rules, state: State, operation: int, room: int) -> int:
    left, right = flanking_cards(rules, state, room)
    if operation == op.DUCATS:
        return number(int(state.ducats[room]))
    if operation == op.SEAL:
        return seal(state.seals[room])
    if operation == op.COIN_MARK:
        return 1 if has_coin_mark(room) else 0
    if operation == op.FACE_DOWN:
        return state.hidden_rooms >> room & 1
    if operation == op.SLOTS:
        return _pair(state, thing(v.SLOT, before(rules, room)), thing(v.SLOT, room))
    if operation == op.CARDS:
        return _pair(state, card_on_board(left), card_on_board(right))
    if operation == op.LEADER:
        _note_face(state, left)
        _note_face(state, right)
        return player(takers_of(rules, state, room, left, right)[0])
    return room + 1


@inlined
def _of_card(rules: Rules, state: State, operation: int, card: int) -> int:
    slot = slot_of(rules, state, card)
    laid = as_laid(rules, state, card, slot)
    name = slots.card_of(laid)
    if operation == op.PILE:
        return thing(v.PILE, name - slots.FIRST_HIRED) if slots.is_hired(laid) else v.NONE
    if operation == op.FACE_DOWN:
        return 1 if slots.is_face_down(laid) else 0
    if operation == op.SLOT:
        return v.NONE if slot == NOT_LAID else thing(v.SLOT, slot)
    if operation == op.PLAYED_BY:
        return player(NOBODY if slot == NOT_LAID else slots.played_by(laid))
    if operation == op.BESIDE:
        if slot == NOT_LAID:
            return _pair(state, v.NONE, v.NONE)
        return _pair(
            state, card_on_board(state.slots[before(rules, slot)]), card_on_board(state.slots[after(rules, slot)])
        )
    _note_face(state, laid)
    if operation == op.OWNER:
        return player(NOBODY if slots.is_hired(laid) and slots.strength_of(laid) == 0 else slots.owner_of(laid))
    if operation == op.STRENGTH:
        return number(slots.strength_of(laid))
    return rules.strength[name] if name < rules.rooms else 0


@inlined
def _note_face(state: State, laid: int) -> None:
    state.written.known_to &= only(slots.played_by(laid)) if slots.is_unseen(laid) else -1


@inlined
def _hand(rules: Rules, state: State, seat: int) -> int:
    written, hand = state.written, state.hands[seat]
    for viewer in range(rules.players):
        written.known_to &= -1 if viewer == seat or written.known[viewer, seat] == hand else ~only(viewer)
    cards = new_list(written.machine, count(hand))
    for place in each(hand):
        append(written.machine, cards, card_in_hand(seat, rules.deck[place], place - rules.deck[place]))
    return cards


@kernel
def _things(state: State, kind: int, members: int, start: int) -> int:
    """A set as a list, from `start` and round."""
    made = new_list(state.written.machine, count(members))
    for part in (members & ~all_below(start), members & all_below(start)):
        for member in each(part):
            append(state.written.machine, made, thing(kind, member))
    return made


@kernel
def _pair(state: State, one: int, other: int) -> int:
    """A list of those that are not None."""
    made = new_list(state.written.machine, 2)
    for item in (one, other):
        if item != v.NONE:
            append(state.written.machine, made, item)
    return made


@inlined
def _most_points(rules: Rules, state: State) -> int:
    seats, most = 0, 0
    for seat in range(rules.players):
        points = total(state.points[seat])
        if points >= most:
            seats, most = only(seat) | (seats if points == most else 0), points
    return seats


@inlined
def _arrived(rules: Rules, state: State) -> int:
    made = new_list(state.written.machine, state.arrived)
    for order in range(state.arrived):
        for seat in range(rules.players):
            if state.arrived_by[seat] != UNFINISHED and state.arrived_after[seat] == order:
                append(state.written.machine, made, player(seat))
    return made
