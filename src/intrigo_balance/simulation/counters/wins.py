"""Counters for how games are won."""

from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.native.bits import count, each, has, nth, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.game import make_choice
from intrigo_balance.rules.hooks import has_failed, is_waiting
from intrigo_balance.rules.moves import ALL_PURCHASES, PASS, PLACE, fills_last_slot, list_last_moves, make_move, parts
from intrigo_balance.rules.order import everybody, fewest_points, place_in_order
from intrigo_balance.rules.scoring import score_as_it_lies, score_round
from intrigo_balance.rules.state import NO_LIMIT, NOBODY, OVER, PLACING, SCORING, UNFINISHED, Rules, State
from intrigo_balance.rules.victory import OUT_OF_REACH
from intrigo_balance.simulation.counters import endings
from intrigo_balance.simulation.counters.tally import MOST_STEPS, GameCounters, Scratch, Tally

_UNTRACED = -1  # where an answer or luck has a say in the outcome, nobody can tell which move settled it


@kernel
def count_lead(rules: Rules, state: State, game: GameCounters) -> None:
    """After each round. Which measure counts is not known until the game ends, so all are followed."""
    is_early = state.round_number == EARLY_ROUND and state.phase != OVER
    for measure in range(endings.MEASURES):
        leader, lead = endings.leader_by(rules, state, measure), game.leads[measure]
        if leader != NOBODY:
            lead.changes += lead.now != 0 and not has(rules.teams[leader], nth(lead.now, 0))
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
    tally.early_leader_wins += count(lead.early & state.winners)
    tally.early_trailers += count(game.early_trailers)
    tally.early_trailer_wins += count(game.early_trailers & state.winners)
    if state.winner == NOBODY:
        tally.measured += state.condition == UNFINISHED
        tally.traced += 1
        return
    tally.finished += 1
    tally.winners += count(state.winners)
    for winner in each(state.winners):
        place = place_in_order(rules, state.first_player, winner)
        tally.seat_wins[winner] += 1
        tally.place_wins[place] += 1
        tally.last_mover_wins += place == rules.players - 1
    _count_last_round(rules, state, game, scratch, tally)
    copy_into(scratch.table, state)  # asking written rules leaves traces
    if endings.is_by_points(rules, scratch.table):
        _count_runners_up(rules, scratch.table, tally)
    if endings.measure_of(state) == endings.RACE and endings.has_arrived(state):
        tally.winning_seals[state.arrived_with[state.winner]] += 1
        tally.door_decided += endings.is_decided_by_door(
            rules, full_rules, state, scratch.before_scoring, scratch.trial
        )


@inlined
def _count_runners_up(rules: Rules, state: State, tally: Tally) -> None:
    nearest, near, level = NO_LIMIT, 0, 0
    for seat in each(everybody(rules) & ~state.winners):
        short = endings.shortfall(rules, state, seat)
        nearest = min(nearest, short)
        near += short <= 1
        level += endings.is_level(rules, state, seat)
    tally.measured += 1
    tally.measured_wins += nearest < OUT_OF_REACH
    tally.runner_up_short += nearest if nearest < OUT_OF_REACH else 0
    tally.close_finish += near >= 1
    tally.crowded_finish += near >= 2
    tally.won_by_tie_break += level >= 1


@inlined
def _count_last_round(rules: Rules, state: State, game: GameCounters, scratch: Scratch, tally: Tally) -> None:
    """Plays the last round again, and scores a copy before each move, to find the move that made the winner."""
    table, deciding, decider, is_last = scratch.table, PASS, NOBODY, False
    copy_into(table, scratch.after_draft)
    kingmaker = 0 if 0 < game.step_count <= MOST_STEPS else _UNTRACED
    for index in range(game.step_count if kingmaker == 0 else 0):
        step = game.steps[index]
        if table.phase == PLACING:
            copy_into(scratch.trial, table)
            score_as_it_lies(rules, scratch.trial)
            is_last = scratch.trial.winners != state.winners
            deciding, decider = (parts(step)[0], table.turn) if is_last else (deciding, decider)
            if is_waiting(scratch.trial) or has_failed(rules, scratch.trial):
                kingmaker = _UNTRACED
                break
            kingmaker = _has_kingmaker(rules, table, scratch) if fills_last_slot(rules, table, step) else 0
        make_choice(rules, table, step)
    if kingmaker == _UNTRACED:
        return
    tally.traced += 1
    tally.kingmaker += kingmaker
    if endings.is_won_in_market(state):
        tally.decided_in_market += 1
    elif decider == NOBODY:
        tally.decided_earlier += 1
    else:
        action = min(deciding, PLACE)  # a pass can decide only through a written rule
        tally.decided_by[action] += 1
        tally.decided_by_last_move += is_last
        if has(state.winners, decider) and place_in_order(rules, table.first_player, decider) == rules.players - 1:
            tally.last_mover_won_by[action] += 1


@inlined
def _has_kingmaker(rules: Rules, state: State, scratch: Scratch) -> int:
    """1 if no move that ended the round could win for the last mover, yet they led to different winners."""
    trial, winners, first, differ = scratch.trial, 0, 0, False
    for index in range(list_last_moves(rules, state, ALL_PURCHASES, scratch.moves)):
        copy_into(trial, state)
        make_move(rules, trial, scratch.moves[index])
        if trial.phase == SCORING:
            score_round(rules, trial)
        if is_waiting(trial):
            return _UNTRACED
        found = endings.winners_in_sight(rules, trial)
        winners, first, differ = (
            winners | found,
            first or found,
            differ or (found != 0 and first != 0 and found != first),
        )
    return 1 if differ and not has(winners, state.turn) else 0
