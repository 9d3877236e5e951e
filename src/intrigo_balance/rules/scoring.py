"""The end of a round: rooms are scored from the door, and somebody may have won."""

from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.bank import pocket, take_ducats, withdraw
from intrigo_balance.rules.order import place_in_order, start_turns
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.rooms import paid_for_tie, room_takers
from intrigo_balance.rules.state import (
    BETWEEN_ROUNDS,
    MARKET,
    MOST_POINTS,
    NO_LIMIT,
    NO_SEAL,
    NOBODY,
    OVER,
    UNFINISHED,
    Rules,
    State,
)
from intrigo_balance.rules.table import fill, flanking_cards, room_after
from intrigo_balance.rules.victory import claim_on_points, claim_to_win, condition_met


@kernel
def score_round(rules: Rules, state: State) -> None:
    begin_scoring(rules, state)
    stopped = False
    while state.rooms_scored < rules.rooms and not stopped:
        stopped = score_next_room(rules, state)
    _find_winner(rules, state)
    if state.winner != NOBODY or state.round_number == rules.max_rounds:
        state.phase = OVER
    else:
        state.phase = MARKET if rules.has_market else BETWEEN_ROUNDS
        start_turns(state, state.first_player)


@inlined
def begin_scoring(rules: Rules, state: State) -> None:
    """Ties go by the purses and points of this moment, so all rooms are settled before any pays out."""
    for room in each(state.seal_rooms | state.ducat_rooms):
        state.takers[room], state.sharers[room] = room_takers(rules, state, room)
    state.seal_winners = state.rooms_scored = 0
    for seat in range(rules.players):
        state.arrived_by[seat] = UNFINISHED


@inlined
def score_next_room(rules: Rules, state: State) -> bool:
    """Returns whether the scoring stops here, as somebody has won under `door_order`."""
    room = room_after(rules, state.scoring_start, state.rooms_scored)
    state.rooms_scored += 1
    if not has(state.seal_rooms | state.ducat_rooms, room):
        return False
    taker, sharer, area, ducats = state.takers[room], state.sharers[room], state.seals[room], int(state.ducats[room])
    if taker == NOBODY:
        if rules.tie_payout > 0 and ducats > 0 and not has(state.hidden_rooms, room):
            _pay_for_tie(rules, state, room)
        return False
    take_ducats(rules, state, taker, room)
    if area != NO_SEAL:
        state.bag[area] += 1
        fill(state, room, NO_SEAL, 0)
        if _win_seal(rules, state, taker, area, 2 * state.rooms_scored):
            return True
    if sharer != NOBODY:
        _pay_from_bank(rules, state, sharer, ducats)
        return area != NO_SEAL and _win_seal(rules, state, sharer, area, 2 * state.rooms_scored + 1)
    return False


@kernel
def _win_seal(rules: Rules, state: State, seat: int, area: int, order: int) -> bool:
    state.points[seat] += one_point(area)
    state.seal_winners |= only(seat)
    if state.arrived_by[seat] != UNFINISHED:
        return False
    state.arrived_by[seat] = condition_met(rules, state.points[seat])
    state.arrived_with[seat], state.arrived_at[seat] = area, order
    return rules.door_order and state.arrived_by[seat] != UNFINISHED


@kernel
def _pay_for_tie(rules: Rules, state: State, room: int) -> None:
    left, right = flanking_cards(rules, state, room)
    for owner in paid_for_tie(left, right):
        if owner != NOBODY:
            _pay_from_bank(rules, state, owner, rules.tie_payout)


@inlined
def _pay_from_bank(rules: Rules, state: State, seat: int, owed: int) -> None:
    paid = withdraw(state, owed)
    state.ledger.tie_payouts += paid
    pocket(rules, state, seat, paid)


@inlined
def _find_winner(rules: Rules, state: State) -> None:
    best = -NO_LIMIT
    for seat in range(rules.players):
        if state.arrived_by[seat] != UNFINISHED:
            claim = claim_to_win(rules, state.points[seat], state.purses[seat], int(state.arrived_at[seat]))
            if claim > best:
                best, state.winner, state.condition = claim, seat, state.arrived_by[seat]
    if state.winner == NOBODY and state.round_number == rules.max_rounds and rules.most_points_wins:
        for seat in range(rules.players):
            place = place_in_order(rules, state.first_player, seat)
            claim = claim_on_points(state.points[seat], state.purses[seat], place)
            if claim > best:
                best, state.winner, state.condition = claim, seat, MOST_POINTS


@kernel
def give_free_point(rules: Rules, state: State, seat: int, area: int) -> None:
    """A head start for an experiment. A point that would win is not given."""
    if condition_met(rules, state.points[seat] + one_point(area)) == UNFINISHED:
        state.points[seat] += one_point(area)
