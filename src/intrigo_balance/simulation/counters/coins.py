"""Counters for `coin_fight`: the moves that a player made for ducats, and whether it went on to need them.

A bot's own word is not enough, since it also chases ducats that it can never spend. So a move for ducats waits, and
counts once the rules show that its player's purse mattered in a later round.
"""

from intrigo_balance.bots.seat import Seat, Signal, ask, compare, show
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.moves import is_sold_out
from intrigo_balance.rules.rooms import goes_by_faces
from intrigo_balance.rules.slots import owner_of
from intrigo_balance.rules.state import NO_LIMIT, NOBODY, TO_RICHER, Rules, State
from intrigo_balance.rules.table import flanking_cards
from intrigo_balance.simulation.counters.endings import purses_compared
from intrigo_balance.simulation.counters.tally import GameCounters, Tally

_LEAST_STAKE = 0.01  # of winning chance; by less, ducats only tip the balance between equal moves


@kernel
def is_for_ducats(rules: Rules, state: State, move: int, seat: Seat, seen: State, signal: Signal) -> bool:
    """The bot, with the same luck, is asked about a board whose ducats are worth nothing, and then what that blind move
    would cost it on the real board.
    """
    show(rules, state, seen, seat)
    for room in range(rules.rooms):
        seen.ducats[room] = 0  # `ducat_rooms` stays, so the same moves are legal
    blind = ask(rules, seen, seat, signal)
    if blind == move:
        return False
    seat.compared.length, seat.compared.moves[0], seat.compared.moves[1] = 2, blind, move
    compare(rules, state, seen, seat, state.turn, state.turn, signal)
    return seat.compared.scores[1] >= _LEAST_STAKE


@kernel
def count_payment(rules: Rules, state: State, seat: int, paid: int, game: GameCounters, tally: Tally) -> None:
    """Just after it. Running short is affording nothing on sale or, where nothing is, not the same price again."""
    cheapest = min(rules.boost_price or NO_LIMIT, rules.point_price)  # what is free needs no ducats
    for pile in range(rules.piles):
        if not is_sold_out(rules, state, pile):
            cheapest = min(cheapest, rules.prices[pile, state.hired[pile]] or NO_LIMIT)
    if state.purses[seat] < (paid if cheapest == NO_LIMIT else cheapest):
        _count_need(seat, game, tally)


@kernel
def count_scoring(rules: Rules, state: State, board: State, game: GameCounters, tally: Tally) -> None:
    """Just after it. A purse can also count unspent: in a tie over a room or over the game, or for a written rule."""
    for room in each((board.seal_rooms | board.ducat_rooms) & ~board.hidden_rooms if rules.ties == TO_RICHER else 0):
        left, right = flanking_cards(rules, board, room)
        if not goes_by_faces(rules, left, right):
            _count_need(owner_of(left), game, tally)
            _count_need(owner_of(right), game, tally)
    compared = purses_compared(rules, state) if state.winner != NOBODY else 0
    for seat in range(rules.players):
        game.coin_moves_paid[seat] += game.coin_moves[seat]
        game.coin_moves[seat] = 0
        if has(compared, seat) or rules.reads_purses:
            _count_need(seat, game, tally)


@inlined
def _count_need(seat: int, game: GameCounters, tally: Tally) -> None:
    tally.coin_turns += game.coin_moves_paid[seat]
    game.coin_moves_paid[seat] = 0
