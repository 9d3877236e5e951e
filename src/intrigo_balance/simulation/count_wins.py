"""Counters for how games are won."""

from intrigo_balance.bots.bot import Desk
from intrigo_balance.bots.last_slot import list_last_moves
from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.native.bits import count, has, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.moves import ALL_PILES, make_move
from intrigo_balance.rules.scoring import condition_met, rooms_scored, score_room, score_round, seals_short
from intrigo_balance.rules.state import MOST_POINTS, NO_LIMIT, NOBODY, OVER, UNFINISHED, Rules, State
from intrigo_balance.rules.table import total_points
from intrigo_balance.simulation.tally import Story, Tally


@kernel
def front_runner(rules: Rules, state: State) -> int:
    """Who needs the fewest seals, or else has the most points. NOBODY where two are level."""
    leader, best = NOBODY, (-NO_LIMIT, 0)
    for seat in range(rules.players):
        claim = (-min(seals_short(rules, state, seat)), total_points(state, seat))
        if claim >= best:
            leader, best = NOBODY if claim == best else seat, claim
    return leader


@kernel
def count_lead(rules: Rules, state: State, story: Story, tally: Tally) -> None:
    """After each scoring."""
    leader = state.winner if state.winner != NOBODY else front_runner(rules, state)
    if leader != NOBODY:
        tally.lead_changes += story.leader != NOBODY and leader != story.leader
        story.leader = leader
    if state.round_number == EARLY_ROUND and state.phase != OVER:
        story.early_leader = leader


@kernel
def count_ending(rules: Rules, state: State, story: Story, desk: Desk, tally: Tally) -> None:
    tally.games += 1
    tally.rounds += state.round_number
    tally.rounds_squared += state.round_number**2
    tally.player_rounds += state.round_number * rules.players
    tally.length[state.round_number] += 1
    tally.conditions[state.condition] += 1
    if story.early_leader != NOBODY:
        tally.early_leaders += 1
        tally.early_leader_wins += story.early_leader == state.winner
    if state.winner == NOBODY:
        return
    tally.finished += 1
    tally.seat_wins[state.winner] += 1
    tally.place_wins[(state.winner - state.first_player) % rules.players] += 1
    tally.kingmaker += _had_kingmaker(rules, story.before_last_move, desk)
    _count_runners_up(rules, state, tally)
    if state.condition != MOST_POINTS:
        tally.winning_seals[story.before_scoring.seals[state.arrived_at[state.winner]]] += 1
        tally.door_decided += _door_decided(rules, state, desk)


@kernel
def _count_runners_up(rules: Rules, state: State, tally: Tally) -> None:
    nearest, near = NO_LIMIT, 0
    for seat in range(rules.players):
        if seat != state.winner:
            short = min(seals_short(rules, state, seat))
            nearest = min(nearest, short)
            near += short <= 1
    tally.runner_up_short += nearest
    tally.close_finish += near >= 1
    tally.crowded_finish += near >= 2


@kernel
def _door_decided(rules: Rules, state: State, desk: Desk) -> bool:
    """Another player would have got there later in the same scoring, and lost for that reason alone."""
    rest = desk.trial
    copy_into(rest, state)
    for room in range(rooms_scored(rules, state), rules.rooms):
        score_room(rules, rest, room)
    claim = (total_points(state, state.winner), state.purses[state.winner])
    for seat in range(rules.players):
        got_there = seat != state.winner and condition_met(rules, rest, seat) != UNFINISHED
        if got_there and (rules.door_order or claim == (total_points(state, seat), state.purses[seat])):
            return True
    return False


@kernel
def _had_kingmaker(rules: Rules, state: State, desk: Desk) -> bool:
    """No move that ended the round could win for the last mover, yet they led to different winners."""
    winners = 0
    for index in range(list_last_moves(rules, state, ALL_PILES, desk)):
        copy_into(desk.trial, state)
        make_move(rules, desk.trial, desk.moves[index])
        score_round(rules, desk.trial)
        winners |= only(desk.trial.winner)
    return not has(winners, state.turn) and count(winners & ~only(NOBODY)) > 1
