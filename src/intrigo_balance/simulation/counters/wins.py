"""Counters for how games are won."""

from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.native.bits import count, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.moves import ALL_PURCHASES, PASS, list_last_moves, make_move, parts
from intrigo_balance.rules.order import place_in_order
from intrigo_balance.rules.points import total
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import MOST_POINTS, NO_LIMIT, NOBODY, OVER, UNFINISHED, Rules, State
from intrigo_balance.rules.victory import front_runner, points_short
from intrigo_balance.simulation.counters.tally import GameCounters, Scratch, Tally


@kernel
def count_lead(rules: Rules, state: State, game: GameCounters, tally: Tally) -> None:
    """After each round."""
    leader = state.winner if state.winner != NOBODY else front_runner(rules, state)
    if leader != NOBODY:
        tally.lead_changes += game.leader != NOBODY and leader != game.leader
        game.leader = leader
    if state.round_number == EARLY_ROUND and state.phase != OVER:
        game.early_leader = leader


@kernel
def count_ending(
    rules: Rules, full_rules: Rules, state: State, game: GameCounters, scratch: Scratch, tally: Tally
) -> None:
    """`full_rules` are the same rules with `finish: end_of_round`."""
    tally.games += 1
    tally.rounds += state.round_number
    tally.rounds_squared += state.round_number**2
    tally.player_rounds += state.round_number * rules.players
    tally.length[state.round_number] += 1
    tally.conditions[state.condition] += 1
    if game.early_leader != NOBODY:
        tally.early_leaders += 1
        tally.early_leader_wins += game.early_leader == state.winner
    if state.winner == NOBODY:
        return
    place = place_in_order(rules, state.first_player, state.winner)
    tally.finished += 1
    tally.seat_wins[state.winner] += 1
    tally.place_wins[place] += 1
    tally.last_mover_wins += place == rules.players - 1
    _count_runners_up(rules, state, tally)
    if state.condition != MOST_POINTS:
        tally.winning_seals[state.arrived_with[state.winner]] += 1
    if state.condition != MOST_POINTS and state.arrived_by[state.winner] == UNFINISHED:
        tally.decided_in_market += 1
        return
    _count_last_round(rules, state.winner, game, scratch, tally)
    if state.condition != MOST_POINTS:
        tally.door_decided += _door_decided(rules, full_rules, state, game.before_scoring, scratch.trial)


@inlined
def _count_runners_up(rules: Rules, state: State, tally: Tally) -> None:
    nearest, near = NO_LIMIT, 0
    for seat in range(rules.players):
        if seat != state.winner:
            short = points_short(rules, state.points[seat])
            nearest = min(nearest, short)
            near += short <= 1
    tally.runner_up_short += nearest
    tally.close_finish += near >= 1
    tally.crowded_finish += near >= 2


@inlined
def _door_decided(rules: Rules, full_rules: Rules, state: State, board: State, full: State) -> bool:
    """Another player would have got there later in the same scoring, and lost for that reason alone."""
    copy_into(full, board)
    score_round(full_rules, full)
    claim = (total(state.points[state.winner]), state.purses[state.winner])
    for seat in range(rules.players):
        got_there = seat != state.winner and full.arrived_by[seat] != UNFINISHED
        if got_there and (rules.door_order or claim == (total(state.points[seat]), state.purses[seat])):
            return True
    return False


@inlined
def _count_last_round(rules: Rules, winner: int, game: GameCounters, scratch: Scratch, tally: Tally) -> None:
    """Plays the last round again, and scores a copy before each move, to find the move that made the winner."""
    table, deciding, decider = scratch.table, -1, NOBODY
    copy_into(table, game.after_draft)
    for index in range(game.move_count):
        if _winner_after(rules, table, PASS, scratch.trial) != winner:
            deciding, decider = index, table.turn
        if index == game.move_count - 1:
            tally.kingmaker += _has_kingmaker(rules, table, scratch)
        else:
            make_move(rules, table, game.moves[index])
    if deciding >= 0:  # else the winner led on points all through the last round
        action = parts(game.moves[deciding])[0]
        tally.decided_by[action] += 1
        tally.decided_by_last_move += deciding == game.move_count - 1
        if decider == winner and place_in_order(rules, table.first_player, winner) == rules.players - 1:
            tally.last_mover_won_by[action] += 1


@kernel
def _winner_after(rules: Rules, state: State, move: int, trial: State) -> int:
    copy_into(trial, state)
    make_move(rules, trial, move)
    score_round(rules, trial)
    return trial.winner


@inlined
def _has_kingmaker(rules: Rules, state: State, scratch: Scratch) -> bool:
    """No move that ended the round could win for the last mover, yet they led to different winners."""
    winners = 0
    for index in range(list_last_moves(rules, state, ALL_PURCHASES, scratch.moves)):
        winners |= only(_winner_after(rules, state, scratch.moves[index], scratch.trial))
    return not has(winners, state.turn) and count(winners & ~only(NOBODY)) > 1
