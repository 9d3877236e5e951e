"""The six powers: what each may aim at, and what it does.

A power has a target beside the hired card, and most have a second thing to name, the partner:

| Card      | Target                | Partner                                        |
|-----------|-----------------------|------------------------------------------------|
| assassin  | a family card's slot  |                                                |
| courtesan | a free slot           | the card that she calls there                  |
| gondolier | a family card's slot  | the slot of the family card that it swaps with |
| guard     | a family card's slot  | the free slot that it moves to                 |
| thief     | a room                |                                                |
| merchant  | a room                | the room that it swaps with                    |
"""

from intrigo_balance.native.bits import all_below, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.cards import distinct, with_card, without_card
from intrigo_balance.rules.state import (
    ASSASSIN,
    BLANK,
    COURTESAN,
    FREE,
    GONDOLIER,
    GUARD,
    MERCHANT,
    NO_SEAL,
    THIEF,
    Rules,
    State,
)
from intrigo_balance.rules.table import is_empty, put, rooms_beside, seat_after, slots_beside

NO_PARTNER = 0


@inlined
def targets(rules: Rules, state: State, pile: int, slot: int) -> int:
    """No power touches an influence card, a face-down card or a face-down room [A6]."""
    if pile == COURTESAN:
        return slots_beside(rules, slot) & state.free_slots
    if pile != THIEF and pile != MERCHANT:
        return slots_beside(rules, slot) & state.family_slots
    rooms = 0
    for room in each(rooms_beside(rules, slot) & ~state.hidden_rooms):
        if not is_empty(state, room):
            rooms |= only(room)
    return rooms


@inlined
def partners(rules: Rules, state: State, pile: int, slot: int, target: int) -> int:
    if pile == COURTESAN:
        return distinct(rules, state.unplayed)
    if pile == GUARD:
        return state.free_slots & ~only(slot)
    if pile != GONDOLIER and pile != MERCHANT:
        return only(NO_PARTNER)
    others = state.family_slots if pile == GONDOLIER else _rooms_of_other_kind(rules, state, target)
    # Where both halves of a swap lie beside the card, the swap counts once: with the lower as its target.
    return others & ~(targets(rules, state, pile, slot) & all_below(target + 1))


@kernel
def _rooms_of_other_kind(rules: Rules, state: State, room: int) -> int:
    """The merchant swaps a room that holds a seal with one that holds ducats and no seal [A5]."""
    with_seal = with_ducats = 0
    for other in range(rules.rooms):
        with_seal |= only(other) if state.seals[other] != NO_SEAL else 0
        with_ducats |= only(other) if state.ducats[other] > 0 else 0
    return (with_ducats & ~with_seal if has(with_seal, room) else with_seal) & ~state.hidden_rooms


@kernel
def use_power(rules: Rules, state: State, pile: int, target: int, partner: int) -> None:
    if pile == ASSASSIN:
        put(state, target, BLANK)
    elif pile == COURTESAN:
        play_from_hand(rules, state, _ask_for(rules, state, partner), partner, target)
    elif pile == GONDOLIER:
        state.slots[target], state.slots[partner] = state.slots[partner], state.slots[target]
    elif pile == GUARD:
        put(state, partner, state.slots[target])
        put(state, target, FREE)
    elif pile == THIEF:
        state.hidden_rooms |= only(target)
    else:
        state.seals[target], state.seals[partner] = state.seals[partner], state.seals[target]
        state.ducats[target], state.ducats[partner] = state.ducats[partner], state.ducats[target]


@kernel
def _ask_for(rules: Rules, state: State, card: int) -> int:
    """The first holder of `card`, clockwise from the hirer [A4]. The table learns who had none."""
    seat = state.turn
    while not has(state.hands[seat], card):
        state.shown_to_lack[seat] |= only(card)
        seat = seat_after(rules, seat, 1)
    return seat


@kernel
def play_from_hand(rules: Rules, state: State, seat: int, card: int, slot: int) -> None:
    state.hands[seat] = without_card(rules, state.hands[seat], card)
    state.unplayed = without_card(rules, state.unplayed, card)
    state.played[seat] = with_card(rules, state.played[seat], card)
    put(state, slot, card)
