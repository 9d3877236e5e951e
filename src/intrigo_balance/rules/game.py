"""A game from start to end, phase by phase.

| Phase          | What comes next                                              |
|----------------|--------------------------------------------------------------|
| BETWEEN_ROUNDS | `refill.open_round`                                          |
| NAMING         | a choice: the seat that starts, under `trailing_chooses`     |
| DEALING        | luck: `chance.deal_round`                                    |
| DRAFTING       | a choice: the card to keep                                   |
| PLACING        | a choice: a move                                             |
| SCORING        | `scoring.score_round`                                        |
| MARKET         | a choice: an order                                           |
| OVER           |                                                              |
| ASKING         | a choice: which of a written rule's options                  |
| ROLLING        | luck: `chance.roll`, for a written rule's die or deck        |

A choice is one integer, and is made by the seat `state.turn`. Any step can stop early, in ASKING or ROLLING.
"""

from intrigo_balance.language.hooks import CARD_HIRED, CARD_PLACED, DRAFTED, GAME_START, REFILLED, TURN_START
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import Ints, clear
from intrigo_balance.rules.draft import legal_picks, pick, start_draft
from intrigo_balance.rules.hooks import RESUME, SET_UP, interpret, is_waiting
from intrigo_balance.rules.market import list_orders, make_order
from intrigo_balance.rules.moves import list_moves, make_move
from intrigo_balance.rules.order import everybody
from intrigo_balance.rules.refill import begin_round, clean_up, name_first_player
from intrigo_balance.rules.state import (
    ASKING,
    BETWEEN_ROUNDS,
    DRAFTING,
    MARKET,
    NAMING,
    NO_SEAL,
    NOBODY,
    PLACING,
    UNFINISHED,
    Rules,
    State,
)
from intrigo_balance.rules.turns import finish_turn, open_turn, start_placing

_PHASES_OF_CHOICE = 1 << NAMING | 1 << DRAFTING | 1 << PLACING | 1 << MARKET | 1 << ASKING


@kernel
def set_up(rules: Rules, state: State) -> None:
    clear(state)
    state.phase = BETWEEN_ROUNDS
    state.winner = NOBODY
    state.condition = UNFINISHED
    state.bank = rules.bank
    for seat in range(rules.players):
        state.purses[seat] = rules.starting_ducats[seat]
        state.bank -= rules.starting_ducats[seat]
        state.ledger.at_start += rules.starting_ducats[seat]
    state.ledger.lowest_bank = state.bank
    for seal in range(rules.seal_kinds):
        state.bag[seal] = rules.seals[seal]
    for room in range(rules.rooms):
        state.seals[room] = NO_SEAL
    if rules.hooks != 0:
        interpret(rules, state, SET_UP, 0, 0, 0, 0)
        clean_up(rules, state)


@inlined
def awaits_choice(state: State) -> bool:
    return has(_PHASES_OF_CHOICE, state.phase)


@kernel
def list_choices(rules: Rules, state: State, purchases: int, choices: Ints) -> int:
    """Writes the distinct legal choices, and returns how many. Moves pay for none but these `purchases`."""
    if state.phase == PLACING:
        return list_moves(rules, state, purchases, choices)
    if state.phase == MARKET:
        return list_orders(rules, state, choices)
    if state.phase == ASKING:
        for option in range(state.written.outcomes):
            choices[option] = option
        return state.written.outcomes
    listed = 0
    if awaits_choice(state):
        for choice in each(legal_picks(rules, state) if state.phase == DRAFTING else everybody(rules)):
            choices[listed] = choice
            listed += 1
    return listed


@kernel
def make_choice(rules: Rules, state: State, choice: int) -> None:
    """`choice` must be one of those that `list_choices` gives, or while ROLLING one of the outcomes."""
    if state.phase == PLACING:
        make_move(rules, state, choice)
    elif state.phase == DRAFTING:
        pick(rules, state, choice)
    elif state.phase == MARKET:
        make_order(rules, state, choice)
    elif state.phase == NAMING:
        name_first_player(rules, state, choice)
    elif is_waiting(state):
        resume(rules, state, choice)
    else:
        raise ValueError("nobody has a choice now")


@rare
def resume(rules: Rules, state: State, outcome: int) -> None:
    """Gives a moment the answer or the luck that it waits for. Once it is over, the game goes on from there."""
    if interpret(rules, state, RESUME, outcome, 0, 0, 0):
        moment = state.written.moment
        if moment == GAME_START:
            begin_round(rules, state)
        elif moment == REFILLED:
            start_draft(rules, state)
        elif moment == DRAFTED:
            start_placing(rules, state)
        elif moment == TURN_START:
            open_turn(rules, state, True)
        elif moment == CARD_PLACED or moment == CARD_HIRED:
            finish_turn(rules, state)
