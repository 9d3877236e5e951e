"""Counters for how games are won."""

from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.native.bits import count, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.moves import ALL_PURCHASES, PASS, list_last_moves, make_move, parts
from intrigo_balance.rules.order import everybody, fewest_points, place_in_order
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import NO_LIMIT, NOBODY, OVER, Rules, State
from intrigo_balance.simulation.counters import endings
from intrigo_balance.simulation.counters.tally import GameCounters, Scratch, Tally


@kernel
def count_lead(rules: Rules, state: State, game: GameCounters) -> None:
    """After each round. Which measure counts is not known until the game ends, so all are followed."""
    is_early = state.round_number == EARLY_ROUND and state.phase != OVER
    for measure in range(endings.MEASURES):
        leader, lead = endings.leader_by(rules, state, measure), game.leads[measure]
        if leader != NOBODY:
            lead.changes += lead.now != 0 and lead.now != only(leader)
            lead.now = only(leader)
            lead.early = lead.now if is_early else lead.early
    if is_early and fewest_points(rules, state) != everybody(rules):
        game.early_trailers = fewest_points(rules, state)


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
    lead = game.leads[endings.measure_of(state)]
    tally.lead_changes += lead.changes
    tally.early_leaders += count(lead.early)
    tally.early_leader_wins += has(lead.early, state.winner)
    tally.early_trailers += count(game.early_trailers)
    tally.early_trailer_wins += has(game.early_trailers, state.winner)
    if state.winner == NOBODY:
        return
    place = place_in_order(rules, state.first_player, state.winner)
    tally.finished += 1
    tally.seat_wins[state.winner] += 1
    tally.place_wins[place] += 1
    tally.last_mover_wins += place == rules.players - 1
    _count_runners_up(rules, state, tally)
    _count_last_round(rules, state, game, scratch, tally)
    if endings.measure_of(state) == endings.RACE:
        tally.winning_seals[state.arrived_with[state.winner]] += 1
        tally.door_decided += endings.is_decided_by_door(rules, full_rules, state, game.before_scoring, scratch.trial)


@inlined
def _count_runners_up(rules: Rules, state: State, tally: Tally) -> None:
    nearest, near, level = NO_LIMIT, 0, 0
    for seat in range(rules.players):
        if seat != state.winner:
            short = endings.shortfall(rules, state, seat)
            nearest = min(nearest, short)
            near += short <= 1
            level += endings.is_level(rules, state, seat)
    tally.runner_up_short += nearest
    tally.close_finish += near >= 1
    tally.crowded_finish += near >= 2
    tally.won_by_tie_break += level >= 1


@inlined
def _count_last_round(rules: Rules, state: State, game: GameCounters, scratch: Scratch, tally: Tally) -> None:
    """Plays the last round again, and scores a copy before each move, to find the move that made the winner."""
    table, winner, deciding, decider = scratch.table, state.winner, -1, NOBODY
    copy_into(table, game.after_draft)
    for index in range(game.move_count):
        _score_after(rules, table, PASS, scratch.trial)
        if scratch.trial.winner != winner:
            deciding, decider = index, table.turn
        if index == game.move_count - 1:
            tally.kingmaker += _has_kingmaker(rules, table, scratch)
        else:
            make_move(rules, table, game.moves[index])
    if endings.is_won_in_market(state):
        tally.decided_in_market += 1
    elif deciding < 0:
        tally.decided_earlier += 1
    else:
        action = parts(game.moves[deciding])[0]
        tally.decided_by[action] += 1
        tally.decided_by_last_move += deciding == game.move_count - 1
        if decider == winner and place_in_order(rules, table.first_player, winner) == rules.players - 1:
            tally.last_mover_won_by[action] += 1


@kernel
def _score_after(rules: Rules, state: State, move: int, trial: State) -> None:
    copy_into(trial, state)
    make_move(rules, trial, move)
    score_round(rules, trial)


@inlined
def _has_kingmaker(rules: Rules, state: State, scratch: Scratch) -> bool:
    """No move that ended the round could win for the last mover, yet they led to different winners."""
    winners = 0
    for index in range(list_last_moves(rules, state, ALL_PURCHASES, scratch.moves)):
        _score_after(rules, state, scratch.moves[index], scratch.trial)
        winners |= only(endings.winner_in_sight(rules, scratch.trial))
    return not has(winners, state.turn) and count(winners & ~only(NOBODY)) > 1
