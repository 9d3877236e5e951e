"""How bots strike a bargain. The mover says what it is about to do, and what else it could do. Each rival says what it
would pay for, and the mover what it would take. Each goes by its own evaluation, from what it sees and has been told.
"""

from intrigo_balance.bots.seat import Seat, Signal, compare
from intrigo_balance.bots.shortlist import Shortlist, begin, offer
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.bargains import most_to_pay, payment, take_payments, unpaid
from intrigo_balance.rules.game import list_choices
from intrigo_balance.rules.hooks import limit_choices
from intrigo_balance.rules.moves import ALL_PURCHASES, is_placed_unseen
from intrigo_balance.rules.state import Rules, State

LEAST_GAIN = 0.005  # in the chance of winning, for each side
HIGHEST_BID = 3
_MOST_NAMED = 8
_SAME_SCORE = 1e-4  # such moves differ only in where on the board they do the same


class Talks:
    announced: int
    named: Shortlist  # the mover's other moves
    wanted: Shortlist  # those that one rival would pay for, with what it would gain
    best: Shortlist  # by the product of both gains (Nash's bargain)
    seen: State


@kernel
def open_talks(talks: Talks, mover: Seat, announced: int) -> None:
    """Just after the mover has chosen. A card that is to lie unseen is not spoken of."""
    talks.announced, runners_up = announced, mover.runners_up
    begin(talks.best, 1, announced)
    begin(talks.named, _MOST_NAMED, announced)
    for index in range(runners_up.length if mover.bargains and not is_placed_unseen(announced) else 0):
        move, score = runners_up.moves[index], runners_up.scores[index]
        is_new = index == 0 or score < runners_up.scores[index - 1] - _SAME_SCORE
        if is_new and move != announced and not is_placed_unseen(move):
            offer(talks.named, move, score)


@kernel
def haggle(rules: Rules, state: State, talks: Talks, mover: Seat, payer: int, rival: Seat, signal: Signal) -> None:
    """With one rival, who bids a ducat more for each move that the mover turns down, for as long as it would gain."""
    wanted = talks.wanted
    copy_into(wanted, talks.named)
    for ducats in range(1, min(HIGHEST_BID, most_to_pay(rules, state, payer) if rival.bargains else 0) + 1):
        paid, kept = payment(payer, ducats), 0
        _weigh(rules, state, talks, paid, rival, payer, signal)
        for index in range(wanted.length):
            wanted.moves[kept], wanted.scores[kept] = wanted.moves[index], rival.compared.scores[index + 1]
            kept += wanted.scores[kept] >= LEAST_GAIN
        wanted.length, kept = kept, 0
        _weigh(rules, state, talks, paid, mover, state.turn, signal)
        for index in range(wanted.length):
            move, gain = wanted.moves[index], mover.compared.scores[index + 1]
            if gain < LEAST_GAIN:
                wanted.moves[kept] = move
                kept += 1
            elif not limit_choices(rules) or _stays_legal(rules, state, move + paid, talks.seen, mover):
                offer(talks.best, move + paid, gain * wanted.scores[index])
        wanted.length = kept


@inlined
def agreed(talks: Talks) -> int:
    """The move that is made, with any payment for it."""
    return talks.best.moves[0] if talks.best.length > 0 else talks.announced


@kernel
def _weigh(rules: Rules, state: State, talks: Talks, paid: int, seat: Seat, viewer: int, signal: Signal) -> None:
    seat.compared.length, seat.compared.moves[0] = 1 + talks.wanted.length, talks.announced
    for index in range(talks.wanted.length):
        seat.compared.moves[1 + index] = talks.wanted.moves[index] + paid
    if talks.wanted.length > 0:
        compare(rules, state, talks.seen, seat, viewer, viewer, signal)


@inlined
def _stays_legal(rules: Rules, state: State, move: int, trial: State, mover: Seat) -> bool:
    """A written rule may go by the purses, which the payment changes."""
    copy_into(trial, state)
    take_payments(rules, trial, move)
    is_listed = False
    for index in range(list_choices(rules, trial, ALL_PURCHASES, mover.choices)):
        is_listed |= mover.choices[index] == unpaid(move)
    return is_listed
