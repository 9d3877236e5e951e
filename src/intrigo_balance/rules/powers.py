"""The powers: what each may aim at, and what it does.

A power has a target within reach of the hired card, and some have a second thing to name, the partner:

| Power           | Printed on | Target               | Partner                                        |
|-----------------|------------|----------------------|------------------------------------------------|
| turn_down       | assassin   | a family card's slot |                                                |
| call            | courtesan  | a free slot          | the card that is called there                  |
| swap_cards      | gondolier  | a family card's slot | the slot of the family card that it swaps with |
| move_card       | guard      | a family card's slot | the free slot that it moves to                 |
| hide_room       | thief      | a room               |                                                |
| swap_rooms      | merchant   | a room               | the room that it swaps with                    |
| steal_ducats    |            | a room               |                                                |
| claim_room      |            | a room               |                                                |
| change_strength |            | a family card's slot |                                                |
| move_door       |            | any room             |                                                |
| none            |            |                      |                                                |
"""

from intrigo_balance.language.hooks import MAY_TOUCH
from intrigo_balance.native.bits import all_below, each, has, only
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.rules.bank import take_ducats
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.hands import callable_cards, play_from_hand, show_called_card
from intrigo_balance.rules.hooks import has_code, may_touch
from intrigo_balance.rules.slots import FREE, arrival_of, put, strengthened, turned_down
from intrigo_balance.rules.state import (
    CALL,
    CHANGE_STRENGTH,
    CLAIM_ROOM,
    HIDE_ROOM,
    MOVE_CARD,
    MOVE_DOOR,
    NO_POWER,
    NOBODY,
    STEAL_DUCATS,
    SWAP_CARDS,
    SWAP_ROOMS,
    TURN_DOWN,
    Rules,
    State,
)
from intrigo_balance.rules.table import fill, seat_after, slots_round

NO_PARTNER = 0
# Sets of powers.
AIM_AT_CARDS = 1 << TURN_DOWN | 1 << SWAP_CARDS | 1 << MOVE_CARD | 1 << CHANGE_STRENGTH
AIM_AT_PRIZES = 1 << HIDE_ROOM | 1 << SWAP_ROOMS | 1 << STEAL_DUCATS | 1 << CLAIM_ROOM
NAME_A_PARTNER = 1 << CALL | 1 << SWAP_CARDS | 1 << MOVE_CARD | 1 << SWAP_ROOMS


@inlined
def touchable_cards(rules: Rules, state: State, pile: int) -> int:
    """No power touches an influence card, a face-down card [A6] or a protected one."""
    slots = state.family_slots & ~state.protected_slots
    is_asked = has_code(rules, MAY_TOUCH) and has(AIM_AT_CARDS, rules.power[pile])
    return _allowed_to_touch(rules, state, pile, slots) if is_asked else slots


@rare
def _allowed_to_touch(rules: Rules, state: State, pile: int, slots: int) -> int:
    for slot in each(slots):
        slots &= -1 if may_touch(rules, state, pile, slot) else ~only(slot)
    return slots


@inlined
def open_prizes(state: State) -> int:
    """The rooms that are face up [A6] and not empty [A5]."""
    return (state.seal_rooms | state.ducat_rooms) & ~state.hidden_rooms


@inlined
def targets(rules: Rules, state: State, pile: int, slot: int, touchable: int) -> int:
    """`touchable` is what `touchable_cards` gives for this pile."""
    power = rules.power[pile]
    if has(AIM_AT_CARDS, power):
        return rules.slots_in_reach[pile, slot] & touchable
    if has(AIM_AT_PRIZES, power):
        return rules.rooms_in_reach[pile, slot] & open_prizes(state)
    if power == CALL:
        return rules.slots_in_reach[pile, slot] & state.free_slots
    if power == MOVE_DOOR:
        return rules.rooms_in_reach[pile, slot] & ~only(state.scoring_start)
    if power == NO_POWER:
        return 0
    raise ValueError("unknown power")


@inlined
def partners(rules: Rules, state: State, pile: int, slot: int, target: int, touchable: int) -> int:
    """Where both halves of a swap are within reach, the swap counts once: with the lower as its target."""
    power = rules.power[pile]
    if not has(NAME_A_PARTNER, power):
        return only(NO_PARTNER)
    if power == CALL:
        return distinct(rules, callable_cards(rules, state))
    if power == MOVE_CARD:
        return state.free_slots & ~only(slot)
    if power == SWAP_CARDS:
        return touchable & ~(rules.slots_in_reach[pile, slot] & all_below(target + 1))
    if power == SWAP_ROOMS:  # a room that holds a seal, with one that holds ducats and no seal [A5]
        others = ~state.seal_rooms if has(state.seal_rooms, target) else state.seal_rooms
        return others & open_prizes(state) & ~(rules.rooms_in_reach[pile, slot] & all_below(target + 1))
    raise ValueError("unknown power")


@inlined
def within_power(rules: Rules, state: State, pile: int) -> tuple[int, int, int, int]:
    """What a hire into any free slot could change: slots and rooms as its target, and the same as its partner."""
    power, touchable, aimed = rules.power[pile], touchable_cards(rules, state, pile), 0
    for slot in each(state.free_slots):
        aimed |= targets(rules, state, pile, slot, touchable)
    if aimed == 0 or power == MOVE_DOOR:
        return 0, 0, 0, 0
    if power == SWAP_ROOMS:
        others = ~state.seal_rooms if aimed & state.seal_rooms != 0 else 0
        return 0, aimed, 0, (others | (state.seal_rooms if aimed & ~state.seal_rooms != 0 else 0)) & open_prizes(state)
    if has(AIM_AT_PRIZES, power):
        return 0, aimed, 0, 0
    return aimed, 0, touchable if power == SWAP_CARDS else state.free_slots if power == MOVE_CARD else 0, 0


@inlined
def bearing_on(rules: Rules, pile: int, rooms: int) -> tuple[int, int]:
    """The targets, and the partners, of which a hire must name one to change who takes any of these rooms."""
    power = rules.power[pile]
    named = rooms if has(AIM_AT_PRIZES, power) else slots_round(rules, rooms) if power != MOVE_DOOR else 0
    return named, named if has(NAME_A_PARTNER, power) and power != CALL else 0


@kernel
def use_power(rules: Rules, state: State, pile: int, target: int, partner: int) -> None:
    power, hirer = rules.power[pile], state.turn
    if power == TURN_DOWN:
        put(state, target, turned_down(state.slots[target]))
    elif power == CALL:
        holder = _ask_for(rules, state, partner)
        if holder != NOBODY or not show_called_card(rules, state, partner):
            play_from_hand(rules, state, holder, partner, target, hirer, False)
    elif power == SWAP_CARDS:
        state.slots[target], state.slots[partner] = state.slots[partner], state.slots[target]
    elif power == MOVE_CARD:
        put(state, partner, state.slots[target])
        put(state, target, FREE)
    elif power == HIDE_ROOM:
        _turn_room_down(state, target, NOBODY)
    elif power == SWAP_ROOMS:
        seal, ducats = state.seals[target], state.ducats[target]
        fill(state, target, state.seals[partner], state.ducats[partner])
        fill(state, partner, seal, ducats)
    elif power == STEAL_DUCATS:
        state.ledger.stolen += state.ducats[target]
        take_ducats(rules, state, hirer, target)
        if has(state.seal_rooms, target):
            _turn_room_down(state, target, NOBODY)
    elif power == CLAIM_ROOM:
        _turn_room_down(state, target, hirer)
    elif power == CHANGE_STRENGTH:
        change_strength(state, target, rules.amount[pile])
    elif power == MOVE_DOOR:
        state.scoring_start = target
    else:
        raise ValueError("unknown power")


@inlined
def _turn_room_down(state: State, room: int, claimer: int) -> None:
    state.hidden_rooms |= only(room)
    state.claimed_by[room] = claimer


@inlined
def change_strength(state: State, slot: int, amount: int) -> None:
    state.slots[slot] = strengthened(state.slots[slot], amount)


@inlined
def _ask_for(rules: Rules, state: State, card: int) -> int:
    """The first holder of `card`, clockwise from the hirer [A4]. The table learns who had none.

    On a player's own copy of the table the other hands are blank, and the holder may be NOBODY that it knows of.
    """
    for steps in range(rules.players):
        seat = seat_after(rules, state.turn, steps)
        if has(state.hands[seat], card):
            return seat
        state.shown_to_lack[seat] |= only(card)
    return NOBODY


@rare
def touched_by(rules: Rules, state: State, pile: int, target: int, partner: int) -> int:
    """Once the power is used: the set of family cards, by their arrival, that it aimed at, swapped or called."""
    power, touched = rules.power[pile], 0
    slots = only(partner) if power == MOVE_CARD else only(target) | (only(partner) if power == SWAP_CARDS else 0)
    for slot in each(slots & ~state.free_slots if has(AIM_AT_CARDS | 1 << CALL, power) else 0):
        touched |= only(arrival_of(state.slots[slot]))
    return touched
