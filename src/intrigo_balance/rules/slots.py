"""What lies in a slot, as one integer: which card, whose, how strong, and when it came onto the board.

Moving or swapping a card moves that integer, so the card keeps a changed strength and its order of arrival.
"""

from intrigo_balance.native.bits import only
from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.state import MAX_CARDS, NOBODY, Rules, State

FIRST_HIRED = MAX_CARDS  # an influence card's number is this plus its pile's
NO_CARD = 63
_OWNER, _FAMILY, _ARRIVAL, _STRENGTH = 6, 9, 10, 16  # where each part starts

FREE = NO_CARD | NOBODY << _OWNER


@inlined
def family_card(rules: Rules, card: int, arrival: int) -> int:
    return (
        int(card) | rules.owner[card] << _OWNER | 1 << _FAMILY | arrival << _ARRIVAL | rules.strength[card] << _STRENGTH
    )


@inlined
def hired_card(rules: Rules, pile: int, hirer: int, arrival: int) -> int:
    return FIRST_HIRED + pile | hirer << _OWNER | arrival << _ARRIVAL | rules.hired_strength[pile] << _STRENGTH


@inlined
def any_card(owner: int, strength: int, of_family: bool) -> int:
    """For asking who takes a room between cards that need not exist."""
    return owner << _OWNER | (1 if of_family else 0) << _FAMILY | strength << _STRENGTH


@inlined
def with_strength(laid: int, strength: int) -> int:
    return laid & (1 << _STRENGTH) - 1 | strength << _STRENGTH


@inlined
def strengthened(laid: int, amount: int) -> int:
    return with_strength(laid, max(0, strength_of(laid) + amount))


@inlined
def turned_down(laid: int) -> int:
    return with_strength(laid, 0) & ~(1 << _FAMILY)


@inlined
def card_of(laid: int) -> int:
    return int(laid) & NO_CARD


@inlined
def owner_of(laid: int) -> int:
    return int(laid) >> _OWNER & 7


@inlined
def is_family(laid: int) -> bool:
    """Whether it is a family card that lies face up."""
    return laid >> _FAMILY & 1 != 0


@inlined
def arrival_of(laid: int) -> int:
    return int(laid) >> _ARRIVAL & 63


@inlined
def strength_of(laid: int) -> int:
    return int(laid) >> _STRENGTH


@inlined
def put(state: State, slot: int, laid: int) -> None:
    state.slots[slot] = laid
    state.free_slots = state.free_slots & ~only(slot) | (only(slot) if laid == FREE else 0)
    state.family_slots = state.family_slots & ~only(slot) | (only(slot) if is_family(laid) else 0)
