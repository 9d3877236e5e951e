"""Cards that leave a hand, and what the table learns of that. A card that is played unseen tells nothing till it is
shown, so up to then it stays among `State.unplayed`.
"""

from intrigo_balance.native.bits import all_below, each
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.rules.cards import with_card, without_card
from intrigo_balance.rules.slots import as_unseen, brought_by, card_of, family_card, is_unseen, played_by, put
from intrigo_balance.rules.state import NOBODY, Rules, State


@inlined
def play_from_hand(rules: Rules, state: State, holder: int, card: int, slot: int, mover: int, unseen: bool) -> None:
    if holder != NOBODY:
        state.hands[holder] = without_card(rules, state.hands[holder], card)
    put(state, slot, as_unseen(brought_by(family_card(rules, card, state.arrivals), mover), unseen))
    state.arrivals += 1
    if unseen:
        state.unseen_plays[holder] += 1
        state.unseen_cards += 1
    else:
        _show(rules, state, holder, card)


@inlined
def _show(rules: Rules, state: State, holder: int, card: int) -> None:
    state.unplayed = without_card(rules, state.unplayed, card)
    if holder != NOBODY:
        state.played[holder] = with_card(rules, state.played[holder], card)
        for viewer in range(NOBODY + 1 if rules.hooks != 0 else 0):
            state.written.known[viewer, holder] = without_card(rules, int(state.written.known[viewer, holder]), card)


@kernel
def unseen_slots(rules: Rules, state: State) -> int:
    slots = 0
    for slot in each(all_below(rules.rooms) & ~state.free_slots if state.unseen_cards > 0 else 0):
        slots |= (1 if is_unseen(state.slots[slot]) else 0) << slot
    return slots


@rare
def show_cards(rules: Rules, state: State, slots: int) -> None:
    for slot in each(slots):
        laid = state.slots[slot]
        state.slots[slot] = as_unseen(laid, False)
        state.unseen_cards -= 1
        if card_of(laid) < rules.rooms:  # on a player's own copy of the table it may be unknown
            _show(rules, state, played_by(laid), card_of(laid))


@inlined
def callable_cards(rules: Rules, state: State) -> int:
    """A call may name a card that a rival placed unseen."""
    cards = state.unplayed
    for slot in each(unseen_slots(rules, state) if state.unseen_cards > 0 else 0):
        if played_by(state.slots[slot]) == state.turn:
            cards = without_card(rules, cards, card_of(state.slots[slot]))
    return cards


@rare
def show_called_card(rules: Rules, state: State, card: int) -> bool:
    """For a card that no hand holds: whether a rival has placed it unseen. Then nothing comes, and it is shown."""
    for slot in each(unseen_slots(rules, state)):
        if card_of(state.slots[slot]) == card and played_by(state.slots[slot]) != state.turn:
            show_cards(rules, state, 1 << slot)
            return True
    return False
