"""Under `deals: ducats`, rivals may pay the mover for a particular move. The code calls that a bargain, since a deal is
of cards. The ducats change hands just before the move, so they are part of it: they stand in its upper bits.
"""

from intrigo_balance.native.jit import inlined, rare
from intrigo_balance.rules.bank import pocket
from intrigo_balance.rules.state import Rules, State

_MOVE_BITS, _SEAT_BITS = 32, 5
MOST_PAID = (1 << _SEAT_BITS) - 1  # by one rival for one move


@inlined
def payment(payer: int, ducats: int) -> int:
    """Add this to a move."""
    return ducats << _MOVE_BITS + _SEAT_BITS * payer


@inlined
def paid_by(move: int, payer: int) -> int:
    return move >> _MOVE_BITS + _SEAT_BITS * payer & MOST_PAID


@inlined
def is_paid(move: int) -> bool:
    return move >> _MOVE_BITS > 0


@inlined
def unpaid(move: int) -> int:
    return move & (1 << _MOVE_BITS) - 1


@inlined
def most_to_pay(rules: Rules, state: State, payer: int) -> int:
    return min(state.purses[payer], MOST_PAID) if rules.has_bargains and payer != state.turn else 0


@rare
def take_payments(rules: Rules, state: State, move: int) -> None:
    """None of them may be more than `most_to_pay`."""
    for payer in range(rules.players):
        ducats = paid_by(move, payer)
        state.purses[payer] -= ducats
        state.ledger.bargains += ducats > 0
        state.ledger.paid_for_moves += ducats
        pocket(rules, state, state.turn, ducats)
