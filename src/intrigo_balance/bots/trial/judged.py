"""The path for any rule: make the move on a copy, and judge the whole table that results."""

from intrigo_balance.bots.trial.board import TrialBoard, payees_stake
from intrigo_balance.bots.trial.takes import ANYONE, LEADER, room_class, slot_class
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.moves import BOOST, make_move, parts
from intrigo_balance.rules.rooms import room_takers
from intrigo_balance.rules.state import MAX_CARDS, NOBODY, Rules, State
from intrigo_balance.rules.table import flanking_cards


@kernel
def judge_move(rules: Rules, state: State, board: TrialBoard, move: int) -> float:
    """The worth of the table after `move`, less what the move uses up. Take `judge_table` of `state` from it."""
    table, action = board.trial, parts(move)[0]
    copy_into(table, state)
    make_move(rules, table, move)
    worth = judge_table(rules, state, board, table) - (board.purchase_costs[action] if action <= BOOST else 0.0)
    for copy in each(state.hands[state.turn] & ~table.hands[state.turn]):
        worth -= board.card_costs[rules.deck[copy]]
    return worth


@kernel
def judge_table(rules: Rules, state: State, board: TrialBoard, table: State) -> float:
    """The worth of `table`, by the stakes that were set for `state`."""
    worth, all_ducat_stakes = board.start_stakes[table.scoring_start], 0.0
    for seat in range(rules.players):
        worth += (table.purses[seat] - state.purses[seat]) * board.ducat_stakes[seat]
        all_ducat_stakes += board.ducat_stakes[seat]
    for room in each(table.seal_rooms | table.ducat_rooms):
        seal, ducats = _origin_of_seal(state, table, room), min(table.ducats[room], rules.purse_limit)
        taker, sharer = room_takers(rules, table, room)
        leading = board.seal_stakes[seal, taker] + board.seal_stakes[seal, sharer]
        leading += ducats * (board.ducat_stakes[taker] + board.ducat_stakes[sharer])
        if has(table.hidden_rooms, room):
            worth += leading
            continue
        everyone = ducats * all_ducat_stakes
        for seat in range(rules.players):
            everyone += board.seal_stakes[seal, seat]
        left, right = flanking_cards(rules, table, room)
        if taker == NOBODY and ducats > 0:
            leading += rules.tie_payout * payees_stake(board, left, right)
        kind, first, second = room_class(rules, table, room), slot_class(left), slot_class(right)
        worth += board.takes[board.stage, kind, first, second, LEADER] * leading
        worth += board.takes[board.stage, kind, first, second, ANYONE] * everyone
    return worth


@inlined
def _origin_of_seal(state: State, table: State, room: int) -> int:
    """A seal takes its stakes along when it moves. MAX_CARDS, whose stakes are 0, where `room` has none."""
    if not has(table.seal_rooms, room):
        return MAX_CARDS
    if table.seals[room] != state.seals[room]:
        for origin in each(state.seal_rooms):
            if state.seals[origin] == table.seals[room] and table.seals[origin] != state.seals[origin]:
                return origin
    return room
