"""From one turn to the next, until the board is full."""

from intrigo_balance.language import values as v
from intrigo_balance.language.hooks import TURN_START
from intrigo_balance.native.jit import inlined, rare
from intrigo_balance.rules.hooks import has_code, turn_start
from intrigo_balance.rules.order import end_turn, start_turns, turns_taken
from intrigo_balance.rules.state import SCORING, Rules, State


@inlined
def start_placing(rules: Rules, state: State) -> None:
    start_turns(state, state.first_player)
    _next_turn(rules, state)


@inlined
def finish_turn(rules: Rules, state: State) -> None:
    end_turn(rules, state)
    _next_turn(rules, state)


@inlined
def _next_turn(rules: Rules, state: State) -> None:
    if state.free_slots == 0:
        state.phase = SCORING
    elif has_code(rules, TURN_START):
        open_turn(rules, state, False)


@rare
def open_turn(rules: Rules, state: State, has_started: bool) -> None:
    """Runs `turn_start`, unless that `has_started` and is over, and again for as long as it skips turns."""
    written = state.written
    while has_started or turn_start(rules, state):
        is_skipped, written.skips_turn, has_started = written.skips_turn, False, False
        if is_skipped:
            end_turn(rules, state)
        if turns_taken(rules, state) >= v.MOST_TURNS and written.fault == 0:
            written.fault = v.TOO_MANY_TURNS
        if state.free_slots == 0 or turns_taken(rules, state) >= v.MOST_TURNS:
            state.phase = SCORING
            return
        if not is_skipped:
            return
