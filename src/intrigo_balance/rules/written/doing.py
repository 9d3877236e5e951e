"""What a moment can do to the table. Each gives 0 if that changes nothing, or a FAULT."""

from intrigo_balance.language import instructions as op
from intrigo_balance.language import values as v
from intrigo_balance.language.machine import index_of, is_true, item_of, kind_of, length_of
from intrigo_balance.native.bits import has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules import slots
from intrigo_balance.rules.bank import pocket, withdraw
from intrigo_balance.rules.cards import copies_of, with_card, without_card
from intrigo_balance.rules.hands import play_from_hand, show_cards
from intrigo_balance.rules.points import in_area, one_point
from intrigo_balance.rules.state import AREA_COUNT, BANK, BY_RULE, NO_SEAL, NOBODY, PURSES, ROOMS, Rules, State
from intrigo_balance.rules.table import fill
from intrigo_balance.rules.victory import end_game
from intrigo_balance.rules.written.things import (
    NOT_LAID,
    ONE_COPY,
    as_laid,
    card_in_hand,
    card_on_board,
    holder_of,
    is_loose,
    name_of,
    slot_of,
)

_MOST_POINTS = 1_000
_SET_ASIDE = v.UNSET + 100  # stands for a card while two change places


@kernel
def do(rules: Rules, state: State, operation: int, x: int, y: int, z: int) -> int:
    if operation == op.PAY:
        return _pay(rules, state, x, y, z)
    if _could_be_either(rules, state, x) or (operation == op.SWAP and _could_be_either(rules, state, y)):
        return v.TWINS
    if operation == op.MOVE:
        return _move(rules, state, x, index_of(y))
    if operation == op.SWAP:
        return _swap(rules, state, x, y)
    if operation == op.LOOK:
        state.written.known[index_of(x), index_of(y)] = state.hands[index_of(y)]
        return 1 if x != y and state.hands[index_of(y)] != 0 else 0
    if operation == op.SKIP_TURN:
        state.written.skips_turn = True
        return 1
    if operation == op.WIN:
        return _win(rules, state, x)
    if kind_of(x) == v.CARD:
        return _change_card(rules, state, operation, x, y)
    return _set(rules, state, operation, index_of(x), y, z)


@kernel
def _could_be_either(rules: Rules, state: State, card: int) -> bool:
    """Whether it is only a name, and equal cards lie in more than one place."""
    places = 0
    for seat in range(rules.players if is_loose(card) and name_of(card) < rules.rooms else 0):
        places += has(state.hands[seat], name_of(card))
    for slot in range(rules.rooms if is_loose(card) else 0):
        places += slots.card_of(state.slots[slot]) == name_of(card)
    return places > 1


@inlined
def _pay(rules: Rules, state: State, source: int, target: int, asked: int) -> int:
    """As far as the source has ducats. Gives what left it."""
    giver, taker, start, end = index_of(source), index_of(target), _where(source), _where(target)
    if source == v.NONE or target == v.NONE or asked < 1:
        return 0
    paid = min(asked, state.bank if start == BANK else state.purses[giver] if start == PURSES else state.ducats[giver])
    if end != BANK and paid + (state.purses[taker] if end == PURSES else state.ducats[taker]) > v.LARGEST:
        return v.TOO_LARGE
    if start == BANK:
        withdraw(state, asked)
    elif start == PURSES:
        state.purses[giver] -= paid
    else:
        fill(state, giver, state.seals[giver], state.ducats[giver] - paid)
    if end == BANK:
        state.bank += paid
    elif end == PURSES:
        pocket(rules, state, taker, paid)
    else:
        fill(state, taker, state.seals[taker], state.ducats[taker] + paid)
    state.written.payments[start, end] += paid if source != target else 0
    state.written.ducats_moved[state.written.rule] += paid if source != target else 0
    return paid


@inlined
def _where(purse: int) -> int:
    return PURSES if kind_of(purse) == v.PLAYER else ROOMS if kind_of(purse) == v.ROOM else BANK


@inlined
def _move(rules: Rules, state: State, card: int, slot: int) -> int:
    start, holder = slot_of(rules, state, card), holder_of(rules, state, card)
    if slots.is_hired(as_laid(rules, state, card, start)):
        return v.NOT_FAMILY
    if not has(state.free_slots, slot):
        return v.SLOT_TAKEN
    if start != NOT_LAID:
        slots.put(state, slot, state.slots[start])
        slots.put(state, start, slots.FREE)
    elif holder != NOBODY:
        play_from_hand(rules, state, holder, name_of(card), slot, holder, False)
        _follow(state, card, card_on_board(state.slots[slot]))
    else:
        return v.NOT_ON_BOARD
    return 1


@kernel
def _follow(state: State, card: int, now: int) -> None:
    """A card has left a hand. Names, lists and memories go on meaning that card, and its equals theirs."""
    machine = state.written.machine
    for cell in range(machine.top if not is_loose(card) else 0):
        later = int(machine.cells[cell]) - card
        if later == 0:
            machine.cells[cell] = now
        elif 0 < later < ONE_COPY * ONE_COPY // 2 and later % ONE_COPY == 0 and kind_of(card) == v.CARD:
            machine.cells[cell] -= ONE_COPY


@inlined
def _swap(rules: Rules, state: State, one: int, other: int) -> int:
    if kind_of(one) != kind_of(other):
        return v.NO_SWAP
    if kind_of(one) == v.ROOM:
        first, second = index_of(one), index_of(other)
        seal, ducats = state.seals[first], state.ducats[first]
        fill(state, first, state.seals[second], state.ducats[second])
        fill(state, second, seal, ducats)
        return 1 if state.seals[first] != seal or state.ducats[first] != ducats else 0
    first, second = slot_of(rules, state, one), slot_of(rules, state, other)
    if first == NOT_LAID and second == NOT_LAID:
        return _swap_in_hands(rules, state, one, other)
    if first == NOT_LAID or second == NOT_LAID:
        return _swap_with_hand(rules, state, max(first, second), one if first == NOT_LAID else other)
    laid, other_laid = state.slots[first], state.slots[second]
    if slots.is_hired(laid) or slots.is_hired(other_laid):
        return v.NOT_FAMILY
    slots.put(state, first, other_laid)
    slots.put(state, second, laid)
    return 1 if first != second else 0


@kernel
def _swap_with_hand(rules: Rules, state: State, slot: int, card: int) -> int:
    """The card from the board is taken back before all eyes, and the other counts as played in its stead."""
    holder, laid, known = holder_of(rules, state, card), state.slots[slot], state.written.known
    back, given = slots.card_of(laid), name_of(card)
    if holder == NOBODY or back >= rules.rooms:
        return v.NO_SWAP if holder == NOBODY else v.NOT_FAMILY
    show_cards(rules, state, only(slot) if slots.is_unseen(laid) else 0)
    slots.put(state, slot, slots.brought_by(slots.family_card(rules, given, slots.arrival_of(laid)), holder))
    state.hands[holder] = without_card(rules, state.hands[holder], given)
    _follow(state, card, _SET_ASIDE)
    _follow(state, card_on_board(laid), card_in_hand(holder, back, copies_of(rules, state.hands[holder], back)))
    _follow(state, _SET_ASIDE, card_on_board(laid))
    state.hands[holder], state.shown_to_lack[holder] = with_card(rules, state.hands[holder], back), 0
    state.unplayed = with_card(rules, without_card(rules, state.unplayed, given), back)
    state.written.hands_are_mixed = True
    for viewer in range(NOBODY + 1):
        known[viewer, holder] = with_card(rules, without_card(rules, int(known[viewer, holder]), given), back)
    for seat in range(rules.players):
        if has(state.played[seat], back):
            state.played[seat] = with_card(rules, without_card(rules, state.played[seat], back), given)
            break
    return 1


@kernel
def _swap_in_hands(rules: Rules, state: State, one: int, other: int) -> int:
    """Each of the two knows what it gave. The others no longer know anything of these hands."""
    giver, taker, given, taken = (
        holder_of(rules, state, one),
        holder_of(rules, state, other),
        name_of(one),
        name_of(other),
    )
    if giver == NOBODY or taker == NOBODY:
        return v.NO_SWAP
    if giver == taker:
        return 0
    known, state.written.hands_are_mixed = state.written.known, True
    _follow(state, one, _SET_ASIDE)
    _follow(state, other, _SET_ASIDE + 1)
    for seat, rival, gone, come, stand_in in ((giver, taker, given, taken, 1), (taker, giver, taken, given, 0)):
        state.hands[seat] = without_card(rules, state.hands[seat], gone)
        _follow(state, _SET_ASIDE + stand_in, card_in_hand(seat, come, copies_of(rules, state.hands[seat], come)))
        state.hands[seat], state.shown_to_lack[seat] = with_card(rules, state.hands[seat], come), 0
        for viewer in range(NOBODY + 1):
            kept = with_card(rules, without_card(rules, int(known[viewer, seat]), gone), come)
            known[viewer, seat] = kept if viewer == rival else 0
    return 1


@inlined
def _win(rules: Rules, state: State, named: int) -> int:
    machine, is_list, first, winners = state.written.machine, kind_of(named) == v.LIST, NOBODY, 0
    for position in range(length_of(machine, named) if is_list else 1):
        winner = item_of(machine, named, position) if is_list else named
        if kind_of(winner) != v.PLAYER:
            return v.WRONG_KIND
        first, winners = index_of(winner) if position == 0 else first, winners | rules.teams[index_of(winner)]
    end_game(rules, state, first, BY_RULE + state.written.rule)
    state.winners = winners
    return 1


@inlined
def _change_card(rules: Rules, state: State, operation: int, card: int, value: int) -> int:
    slot = slot_of(rules, state, card)
    if slot == NOT_LAID:
        return v.NOT_ON_BOARD
    laid = state.slots[slot]
    if slots.is_hired(laid):
        return v.NOT_FAMILY
    if operation == op.SET_OWNER:
        changed = slots.with_owner(laid, NOBODY if value == v.NONE else index_of(value))
    elif operation == op.SET_STRENGTH:
        changed = laid if slots.is_face_down(laid) else slots.with_strength(laid, max(0, value))
    else:
        changed = slots.turned_down(laid) if is_true(state.written.machine, value) else slots.turned_up(laid)
    slots.put(state, slot, changed)
    return 1 if changed != laid else 0


@inlined
def _set(rules: Rules, state: State, operation: int, index: int, value: int, points: int) -> int:
    if operation == op.SET_FIRST_PLAYER:
        old, new, state.first_player = state.first_player, index, index
    elif operation == op.SET_DOOR:
        old, new, state.door, state.scoring_start = state.door, index, index, index
    elif operation == op.SET_SCORING_START:
        old, new, state.scoring_start = state.scoring_start, index, index
    elif operation == op.SET_BAG:
        old, new = int(state.bag[index]), max(0, value)
        state.bag[index] = new
    elif operation == op.SET_CARDS_LEFT:
        old, new = int(state.hired[index]), rules.pile_size[index] - min(max(0, value), rules.pile_size[index])
        state.hired[index] = new
    elif operation == op.SET_SEAL:
        old, new = int(state.seals[index]), NO_SEAL if value == v.NONE else index_of(value)
        fill(state, index, new, state.ducats[index])
    elif operation == op.SET_FACE_DOWN:
        old, new = state.hidden_rooms >> index & 1, 1 if is_true(state.written.machine, value) else 0
        state.hidden_rooms = state.hidden_rooms & ~only(index) | new << index
        state.claimed_by[index] = state.claimed_by[index] if old == new else NOBODY
    elif index_of(value) >= AREA_COUNT or points > _MOST_POINTS:
        return v.NO_AREA if index_of(value) >= AREA_COUNT else v.TOO_MANY_POINTS
    else:
        old, new = in_area(state.points[index], index_of(value)), max(0, points)
        state.points[index] += (new - old) * one_point(index_of(value))
    return 1 if old != new else 0
