"""The end of a round: rooms are scored from the door, and somebody may have won."""

from intrigo_balance.native.bits import has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.bank import pocket, withdraw
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BETWEEN_ROUNDS,
    DIFFERENT_AREAS,
    MOST_POINTS,
    NO_SEAL,
    NOBODY,
    OVER,
    SAME_AREA,
    UNFINISHED,
    Rules,
    State,
)
from intrigo_balance.rules.table import flanking_cards, seat_after, total_points


@kernel
def stronger_family(rules: Rules, left: int, right: int) -> int:
    """The owner of the stronger card. Nobody owns yellow, and a tie goes to nobody, even in one family [A8]."""
    lead = rules.strength[left] - rules.strength[right]
    return NOBODY if lead == 0 else rules.owner[left if lead > 0 else right]


@kernel
def room_winner(rules: Rules, state: State, room: int) -> int:
    left, right = flanking_cards(rules, state, room)
    return NOBODY if has(state.hidden_rooms, room) else stronger_family(rules, left, right)


@kernel
def is_tied(rules: Rules, state: State, room: int) -> bool:
    """Two face-up family cards of equal strength flank the room."""
    left, right = flanking_cards(rules, state, room)
    return rules.strength[left] == rules.strength[right] and rules.strength[left] > 0


@kernel
def seals_short(rules: Rules, state: State, seat: int) -> tuple[int, int]:
    """How many seals `seat` still needs to win in one area, and in different areas."""
    best = areas = 0
    for area in range(AREA_COUNT):
        best = max(best, state.points[seat, area])
        areas += 1 if state.points[seat, area] > 0 else 0
    return max(0, rules.same_area - best), max(0, rules.different_areas - areas)


@kernel
def condition_met(rules: Rules, state: State, seat: int) -> int:
    in_one_area, in_different_areas = seals_short(rules, state, seat)
    return SAME_AREA if in_one_area == 0 else DIFFERENT_AREAS if in_different_areas == 0 else UNFINISHED


@kernel
def give_free_point(rules: Rules, state: State, seat: int, area: int) -> None:
    """A head start for an experiment. A point that would win is not given."""
    state.points[seat, area] += 1
    if condition_met(rules, state, seat) != UNFINISHED:
        state.points[seat, area] -= 1


@inlined
def score_room(rules: Rules, state: State, room: int) -> int:
    """Returns the seat that won a seal there, or NOBODY."""
    seat = room_winner(rules, state, room)
    if seat == NOBODY:
        if rules.tie_payout > 0 and state.ducats[room] > 0 and not has(state.hidden_rooms, room):
            _pay_for_tie(rules, state, room)
        return NOBODY
    state.ledger.won[seat] += state.ducats[room]
    pocket(rules, state, seat, state.ducats[room])
    state.ducats[room] = 0
    area = state.seals[room]
    if area == NO_SEAL:
        return NOBODY
    state.points[seat, area] += 1
    state.bag[area] += 1
    state.seals[room] = NO_SEAL
    state.seal_winners |= only(seat)
    return seat


@kernel
def _pay_for_tie(rules: Rules, state: State, room: int) -> None:
    if is_tied(rules, state, room):
        for card in flanking_cards(rules, state, room):
            if rules.owner[card] != NOBODY:
                paid = withdraw(state, rules.tie_payout)
                state.ledger.tie_payouts += paid
                pocket(rules, state, rules.owner[card], paid)


@kernel
def score_round(rules: Rules, state: State) -> None:
    state.seal_winners = 0
    for seat in range(rules.players):
        state.arrived_by[seat] = UNFINISHED
    for room in range(rules.rooms):
        seat = score_room(rules, state, room)
        if seat != NOBODY and state.arrived_by[seat] == UNFINISHED:
            state.arrived_by[seat] = condition_met(rules, state, seat)
            state.arrived_at[seat] = room
            if rules.door_order and state.arrived_by[seat] != UNFINISHED:
                break
    _find_winner(rules, state)
    over = state.winner != NOBODY or state.round_number == rules.max_rounds
    state.phase = OVER if over else BETWEEN_ROUNDS


@kernel
def _find_winner(rules: Rules, state: State) -> None:
    best = (-1, 0, 0)
    for seat in range(rules.players):
        if state.arrived_by[seat] != UNFINISHED:
            claim = (total_points(state, seat), state.purses[seat], -state.arrived_at[seat])
            if claim > best:
                best, state.winner, state.condition = claim, seat, state.arrived_by[seat]
    if state.winner == NOBODY and state.round_number == rules.max_rounds and rules.most_points_wins:
        for place in range(rules.players):
            seat = seat_after(rules, state.first_player, place)
            claim = (total_points(state, seat), state.purses[seat], -place)
            if claim > best:
                best, state.winner, state.condition = claim, seat, MOST_POINTS


@kernel
def rooms_scored(rules: Rules, state: State) -> int:
    """How far from the door the last scoring got."""
    stopped = rules.door_order and state.condition in (SAME_AREA, DIFFERENT_AREAS)
    return state.arrived_at[state.winner] + 1 if stopped else rules.rooms
