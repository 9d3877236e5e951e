"""The most that a call or a swap of rooms could gain at a target. They make up three quarters of all moves, and most
cannot repay their price, so this bound saves a closer look (branch and bound).

A room is never worth more than the bot's own stake in it and a `tie_payout`, since all others' stakes count against it.
"""

from intrigo_balance.bots.trial.board import TrialBoard, chances_in, leaders_of
from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.powers import open_prizes
from intrigo_balance.rules.state import Rules, State
from intrigo_balance.rules.table import after


@inlined
def slot_ceiling(state: State, board: TrialBoard, slot: int) -> float:
    """What the bot would gain if it were sure of both rooms beside `slot`."""
    onward = board.after[slot]
    most = board.stakes[slot, state.turn] + board.stakes[onward, state.turn] + board.most_from_ties
    return most - board.worth[slot] - board.worth[onward]


@inlined
def call_ceiling(state: State, board: TrialBoard, target: int) -> float:
    """A bot may be glad to be rid of the card that it calls, and then that has a cost below 0."""
    return slot_ceiling(state, board, target) - board.least_card_cost


@kernel
def survey(rules: Rules, state: State, board: TrialBoard) -> None:
    """Finds the extremes of the board that `swap_ceiling` needs, apart for rooms with and without a seal."""
    for seal in range(2):
        stake = worth = hold = 0.0
        for room in each(open_prizes(state) & (state.seal_rooms if seal else ~state.seal_rooms)):
            stake, worth = max(stake, board.stakes[room, state.turn]), min(worth, board.worth[room])
            hold = max(hold, _own_chance(rules, state, board, 1 - seal, room))
        board.best_stake[seal], board.worst_worth[seal], board.best_hold[seal] = stake, worth, hold


@inlined
def _own_chance(rules: Rules, state: State, board: TrialBoard, seal: int, room: int) -> float:
    for_leader, for_anyone = chances_in(board, seal, room)
    taker, sharer = leaders_of(rules, state, board, room)
    return for_anyone + for_leader * ((taker == state.turn) | (sharer == state.turn))


@inlined
def swap_ceiling(rules: Rules, state: State, board: TrialBoard, slot: int, target: int) -> float:
    """With the hired card in `slot` of the trial board. Its rooms have changed since the survey, and count apart."""
    seal = board.has_seal[target]
    hold, worst = board.best_hold[1 - seal], board.worst_worth[1 - seal]
    for room in (slot, after(rules, slot)):
        if board.has_seal[room] != seal:
            hold, worst = max(hold, _own_chance(rules, state, board, seal, room)), min(worst, board.worth[room])
    coming = _own_chance(rules, state, board, 1 - seal, target) * board.best_stake[1 - seal] + board.most_from_ties
    return coming + hold * board.stakes[target, state.turn] - board.worth[target] - worst
