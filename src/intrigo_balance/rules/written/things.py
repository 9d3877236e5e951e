"""The parts of the game as values of the rule language.

A card on the board goes by its arrival, so it stays the same card when it is moved. A card in a hand goes by its
holder, and by a count among equal cards there. A loose card is only a name such as blue3: one in a pack, or one that
a rule remembers from a hand or from an earlier round. It equals any card of that name.
"""

from intrigo_balance.language import values as v
from intrigo_balance.language.machine import index_of, kind_of, thing
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.slots import FIRST_HIRED, FREE, arrival_of, card_of, family_card, hired_card
from intrigo_balance.rules.state import NO_SEAL, NOBODY, Rules, State

NOT_LAID = -1
_COPY, _PLACE = 6, 12  # where those parts of a card's index start
_LOOSE, _ON_BOARD = 0, 7  # the places; a hand is its seat + 1
ONE_COPY = 1 << _COPY


@inlined
def player(seat: int) -> int:
    return v.NONE if seat == NOBODY else thing(v.PLAYER, seat)


@inlined
def seal(kind: int) -> int:
    return v.NONE if kind == NO_SEAL else thing(v.SEAL, kind)


@inlined
def card_on_board(laid: int) -> int:
    return v.NONE if laid == FREE else thing(v.CARD, arrival_of(laid) | _ON_BOARD << _PLACE)


@inlined
def card_in_hand(seat: int, card: int, copy: int) -> int:
    return thing(v.CARD, int(card) | copy << _COPY | seat + 1 << _PLACE)


@inlined
def loose_card(card: int) -> int:
    return thing(v.CARD, card)


@inlined
def is_on_board(value: int) -> bool:
    return kind_of(value) == v.CARD and index_of(value) >> _PLACE == _ON_BOARD


@inlined
def is_loose(value: int) -> bool:
    return kind_of(value) == v.CARD and index_of(value) >> _PLACE == _LOOSE


@inlined
def name_of(card: int) -> int:
    """The engine's number, of a card that is loose or in a hand."""
    return card & ONE_COPY - 1


@inlined
def slot_of(rules: Rules, state: State, card: int) -> int:
    """Or NOT_LAID."""
    if is_on_board(card) or is_loose(card):
        for slot in range(rules.rooms):
            laid = state.slots[slot]
            if laid != FREE and (arrival_of(laid) if is_on_board(card) else card_of(laid)) == name_of(card):
                return slot
    return NOT_LAID


@kernel
def holder_of(rules: Rules, state: State, card: int) -> int:
    """Or NOBODY."""
    place = index_of(card) >> _PLACE
    for seat in each((1 << rules.players) - 1 if place == _LOOSE else 1 << place >> 1 if place != _ON_BOARD else 0):
        if name_of(card) < rules.rooms and has(state.hands[seat], name_of(card)):
            return seat
    return NOBODY


@inlined
def as_laid(rules: Rules, state: State, card: int, slot: int) -> int:
    """As `rules.slots` has it, or would if the card lay there."""
    if slot != NOT_LAID:
        return state.slots[slot]
    if not is_on_board(card) and name_of(card) < rules.rooms:
        return family_card(rules, name_of(card), 0)
    pile = name_of(card) - FIRST_HIRED
    return hired_card(rules, pile, NOBODY, 0) if not is_on_board(card) and 0 <= pile < rules.piles else FREE


@kernel
def loosened(rules: Rules, state: State, card: int) -> int:
    return loose_card(card_of(as_laid(rules, state, card, slot_of(rules, state, card))))


@inlined
def are_equal(rules: Rules, state: State, one: int, other: int) -> bool:
    if one == other or kind_of(one) != v.CARD or kind_of(other) != v.CARD:
        return one == other
    return (is_loose(one) or is_loose(other)) and loosened(rules, state, one) == loosened(rules, state, other)


@kernel
def label_of(rules: Rules, state: State, value: int) -> int:
    """What people call it: a card on the board goes by its slot, and any other by its name."""
    if kind_of(value) != v.CARD:
        return value
    slot = slot_of(rules, state, value) if is_on_board(value) else NOT_LAID
    return loosened(rules, state, value) if slot == NOT_LAID else thing(v.SLOT, slot)
