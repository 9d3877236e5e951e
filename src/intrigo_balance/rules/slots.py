"""What lies in a slot, as one integer: which card, whose, how strong, and when and how it came onto the board.

Moving or swapping a card moves that integer, so the card keeps a changed strength and its order of arrival.
"""

from intrigo_balance.native.bits import only
from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.state import MAX_CARDS, NOBODY, Rules, State

FIRST_HIRED = MAX_CARDS  # an influence card's number is this plus its pile's
UNKNOWN_CARD = 62  # what a rival sees of a card that was played unseen
NO_CARD = 63
_OWNER, _FAMILY, _ARRIVAL, _PLAYED_BY, _UNSEEN, _STRENGTH = 6, 9, 10, 16, 19, 32  # where each part starts
_FACE_DOWN = -(1 << 63)  # the sign, so that the card keeps its strength and counts as having none

FREE = NO_CARD | NOBODY << _OWNER


@inlined
def family_card(rules: Rules, card: int, arrival: int) -> int:
    return (
        int(card) | rules.owner[card] << _OWNER | 1 << _FAMILY | arrival << _ARRIVAL | rules.strength[card] << _STRENGTH
    )


@inlined
def hired_card(rules: Rules, pile: int, hirer: int, arrival: int) -> int:
    laid = FIRST_HIRED + pile | hirer << _OWNER | arrival << _ARRIVAL | rules.hired_strength[pile] << _STRENGTH
    return brought_by(laid, hirer)


@inlined
def blank(arrival: int) -> int:
    """Nobody's card, of no strength."""
    return brought_by(UNKNOWN_CARD | NOBODY << _OWNER | arrival << _ARRIVAL, NOBODY)


@inlined
def brought_by(laid: int, seat: int) -> int:
    return laid & ~(7 << _PLAYED_BY) | seat << _PLAYED_BY


@inlined
def with_owner(laid: int, owner: int) -> int:
    return laid & ~(7 << _OWNER) | owner << _OWNER


@inlined
def with_face(laid: int, face: int) -> int:
    """The card, owner and strength of `face`, where and as `laid` lies."""
    laid = laid & ~NO_CARD | card_of(face)
    return with_strength(with_owner(laid, owner_of(face)), strength_of(face))


@inlined
def as_unseen(laid: int, unseen: bool) -> int:
    return laid & ~(1 << _UNSEEN) | (1 if unseen else 0) << _UNSEEN


@inlined
def any_card(owner: int, strength: int, of_family: bool) -> int:
    """For asking who takes a room between cards that need not exist."""
    return owner << _OWNER | (1 if of_family else 0) << _FAMILY | strength << _STRENGTH


@inlined
def with_strength(laid: int, strength: int) -> int:
    return laid & ((1 << _STRENGTH) - 1 | _FACE_DOWN) | strength << _STRENGTH


@inlined
def strengthened(laid: int, amount: int) -> int:
    return with_strength(laid, max(0, strength_of(laid) + amount))


@inlined
def turned_down(laid: int) -> int:
    return laid & ~(1 << _FAMILY) | _FACE_DOWN


@inlined
def turned_up(laid: int) -> int:
    return laid & ~_FACE_DOWN | 1 << _FAMILY


@inlined
def is_face_down(laid: int) -> bool:
    return laid < 0


@inlined
def is_unseen(laid: int) -> bool:
    return laid >> _UNSEEN & 1 != 0


@inlined
def is_hired(laid: int) -> bool:
    return FIRST_HIRED <= card_of(laid) < UNKNOWN_CARD


@inlined
def played_by(laid: int) -> int:
    return int(laid) >> _PLAYED_BY & 7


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
    return max(0, int(laid) >> _STRENGTH)


@inlined
def put(state: State, slot: int, laid: int) -> None:
    state.slots[slot] = laid
    state.free_slots = state.free_slots & ~only(slot) | (only(slot) if laid == FREE else 0)
    state.family_slots = state.family_slots & ~only(slot) | (only(slot) if is_family(laid) else 0)
