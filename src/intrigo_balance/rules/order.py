"""Who starts a round, and whose turn it is."""

from intrigo_balance.native.bits import all_below, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.points import total
from intrigo_balance.rules.state import (
    FIXED,
    NO_LIMIT,
    ROTATE,
    TRAILING,
    TRAILING_CHOOSES,
    TRAILING_LAST,
    Rules,
    State,
)
from intrigo_balance.rules.table import seat_after


@kernel
def next_first_player(rules: Rules, state: State) -> int:
    """Of the round after this one. Under `trailing_chooses`, this is the player who names the first."""
    if state.round_number == 0:
        return state.first_player
    if rules.first_player == FIXED:
        return 0
    next_seat = seat_after(rules, state.first_player, 1)
    if rules.first_player == ROTATE:
        return next_seat
    if rules.first_player == TRAILING or rules.first_player == TRAILING_CHOOSES:
        return _first_of(rules, fewest_points(rules, state), next_seat)
    if rules.first_player == TRAILING_LAST:
        return seat_after(rules, _first_of(rules, fewest_points(rules, state), state.first_player), 1)
    raise ValueError("unknown rule for the first player")


@kernel
def fewest_points(rules: Rules, state: State) -> int:
    """The set of seats with the fewest points."""
    seats, fewest = 0, NO_LIMIT
    for seat in range(rules.players):
        points = total(state.points[seat])
        if points <= fewest:
            seats, fewest = only(seat) | (seats if points == fewest else 0), points
    return seats


@inlined
def everybody(rules: Rules) -> int:
    return all_below(rules.players)


@inlined
def _first_of(rules: Rules, seats: int, start: int) -> int:
    while not has(seats, start):
        start = seat_after(rules, start, 1)
    return start


@inlined
def place_in_order(rules: Rules, first_player: int, seat: int) -> int:
    return seat - first_player if seat >= first_player else seat - first_player + rules.players


@inlined
def _place_to_move(rules: Rules, lap: int, turns_in_lap: int) -> int:
    """Under `snake`, every other lap runs back: 1 2 3 4 4 3 2 1."""
    return rules.players - 1 - turns_in_lap if rules.snakes and lap & 1 else turns_in_lap


@inlined
def start_turns(state: State, seat: int) -> None:
    state.turn, state.lap, state.turns_in_lap = seat, 0, 0


@inlined
def end_turn(rules: Rules, state: State) -> None:
    state.turns_in_lap += 1
    if state.turns_in_lap == rules.players:
        state.lap, state.turns_in_lap = state.lap + 1, 0
    state.turn = seat_after(rules, state.first_player, _place_to_move(rules, state.lap, state.turns_in_lap))


@inlined
def turns_taken(rules: Rules, state: State) -> int:
    """By the whole table, since the placing began."""
    return state.lap * rules.players + state.turns_in_lap


@kernel
def turns_to_come(rules: Rules, first_player: int, seat: int, taken: int, turns: int) -> tuple[int, int, int]:
    """Of the next so many `turns`, after `taken`: how many come before the first of `seat`, how many it has, and how
    many others follow its last.
    """
    place, waits, own, followers = place_in_order(rules, first_player, seat), turns, 0, turns
    lap, turn = 0, place
    while turn < taken + turns:
        if turn >= taken:
            waits, own, followers = min(waits, turn - taken), own + 1, taken + turns - turn - 1
        lap += 1
        turn = lap * rules.players + _place_to_move(rules, lap, place)
    return waits, own, followers
