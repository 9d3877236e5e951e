"""All that the counters know of the ways in which a game can end. A new way is taught to them here.

A game is a race to some way to win, or it is won on points at the round limit. Whoever is near, level or ahead is so by
the measure that ended it.
"""

from intrigo_balance.native.bits import has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.market import first_to_buy_win
from intrigo_balance.rules.points import in_area, one_point, total
from intrigo_balance.rules.scoring import FULL, score_round
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BY_RULE,
    MARKET,
    MOST_POINTS,
    NOBODY,
    TOTAL_POINTS,
    UNFINISHED,
    Rules,
    State,
)
from intrigo_balance.rules.victory import condition_of, front_runner, seals_short

RACE, ON_POINTS = range(MEASURES := 2)


@inlined
def measure_of(state: State) -> int:
    """Of a game that is over. One without a winner was a race that nobody finished."""
    return ON_POINTS if state.condition == MOST_POINTS else RACE


@inlined
def is_won_in_market(state: State) -> bool:
    return state.stage == FULL and measure_of(state) == RACE and state.arrived_by[state.winner] == UNFINISHED


@inlined
def has_arrived(state: State) -> bool:
    """Whether the winner met a way to win, and was not just named by a written rule."""
    return is_won_in_market(state) or state.arrived_by[state.winner] != UNFINISHED


@kernel
def is_by_points(rules: Rules, state: State) -> bool:
    """Whether points ended it, so that they say how near the others were. A written rule's `wins` goes by points if
    losing those of some area would undo the win.
    """
    if state.condition < BY_RULE or (state.arrived_by[state.winner] < UNFINISHED and has_arrived(state)):
        return True
    points, matter = state.points[state.winner], False
    for area in range(AREA_COUNT if has_arrived(state) else 0):
        state.points[state.winner] = points - in_area(points, area) * one_point(area)
        matter |= condition_of(rules, state, state.winner) == UNFINISHED
    state.points[state.winner] = points
    return matter


@kernel
def leader_by(rules: Rules, state: State, measure: int) -> int:
    """The winner, once there is one. NOBODY where two rivals are level."""
    if state.winner != NOBODY:
        return state.winner
    if measure == RACE:
        return front_runner(rules, state)
    leader, most = NOBODY, -1
    for seat in range(rules.players):
        points = total(state.points[seat])
        if points >= most:
            leader, most = seat if points > most else leader if has(rules.teams[leader], seat) else NOBODY, points
    return leader


@inlined
def shortfall(rules: Rules, state: State, loser: int) -> int:
    """The points that a loser lacked: to meet a way to win, or at the round limit to draw level with the winner."""
    if measure_of(state) == ON_POINTS:
        return total(state.points[state.winner]) - total(state.points[loser])
    return seals_short(rules, state, loser)


@inlined
def is_level(rules: Rules, state: State, loser: int) -> bool:
    """With the winner, on what ended the game. Of two who pass `total_points`, one may have gone further."""
    if state.condition == TOTAL_POINTS and total(state.points[loser]) != total(state.points[state.winner]):
        return False
    return shortfall(rules, state, loser) == 0


@inlined
def purses_compared(rules: Rules, state: State) -> int:
    """The set of seats that points could not tell apart, so that the win went by their ducats."""
    seats = 0
    for seat in range(rules.players):
        has_as_many = total(state.points[seat]) == total(state.points[state.winner])
        seats |= only(seat) if has_as_many and shortfall(rules, state, seat) == 0 else 0
    return 0 if seats == only(state.winner) else seats


@inlined
def is_decided_by_door(rules: Rules, full_rules: Rules, state: State, board: State, full: State) -> bool:
    """Another player got there later in the scoring of `board`, or would have, and lost for that reason alone.

    `full_rules` are the same rules with `finish: end_of_round`.
    """
    copy_into(full, board)
    score_round(full_rules, full)
    claim = (total(state.points[state.winner]), state.purses[state.winner])
    for seat in range(rules.players):
        got_there = not has(state.winners, seat) and full.arrived_by[seat] != UNFINISHED
        if got_there and (rules.door_order or claim == (total(state.points[seat]), state.purses[seat])):
            return True
    return False


@inlined
def winners_in_sight(rules: Rules, scored: State) -> int:
    """Who has won at this scoring, or has the win for the taking in the market after it."""
    return rules.teams[first_to_buy_win(rules, scored)] if scored.phase == MARKET else scored.winners
