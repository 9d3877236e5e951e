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

from intrigo_balance.native.bits import all_below, has, only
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
    THIEF,
    Rules,
    State,
)
from intrigo_balance.rules.table import note_contents, put, rooms_beside, seat_after, slots_beside

NO_PARTNER = 0


@inlined
def targets(rules: Rules, state: State, pile: int, slot: int) -> int:
    """No power touches an influence card, a face-down card or a face-down room [A6]."""
    if pile == COURTESAN:
        return slots_beside(rules, slot) & state.free_slots
    if pile != THIEF and pile != MERCHANT:
        return slots_beside(rules, slot) & state.family_slots
    return rooms_beside(rules, slot) & (state.seal_rooms | state.ducat_rooms) & ~state.hidden_rooms


@inlined
def partners(rules: Rules, state: State, pile: int, slot: int, target: int) -> int:
    if pile == COURTESAN:
        return distinct(rules, state.unplayed)
    if pile == GUARD:
        return state.free_slots & ~only(slot)
    if pile != GONDOLIER and pile != MERCHANT:
        return only(NO_PARTNER)
    others = state.family_slots if pile == GONDOLIER else _rooms_of_other_kind(state, target)
    # Where both halves of a swap lie beside the card, the swap counts once: with the lower as its target.
    return others & ~(targets(rules, state, pile, slot) & all_below(target + 1))


@kernel
def _rooms_of_other_kind(state: State, room: int) -> int:
    """The merchant swaps a room that holds a seal with one that holds ducats and no seal [A5]."""
    rooms = state.ducat_rooms & ~state.seal_rooms if has(state.seal_rooms, room) else state.seal_rooms
    return rooms & ~state.hidden_rooms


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
        note_contents(state, target)
        note_contents(state, partner)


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
