"""Where the rulebook gives way to written rules: the calls of their moments and questions.

The interpreter is called by its address. So it is compiled once, and only for a variant that has written rules, and a
hook without code costs one test. A moment says whether the game can go on. If not, it waits in ASKING or ROLLING, or
has ended the game.
"""

import numpy as np

from intrigo_balance.language import hooks as h
from intrigo_balance.language import values as v
from intrigo_balance.language.machine import index_of, thing
from intrigo_balance.native.bits import has
from intrigo_balance.native.callback import call_back
from intrigo_balance.native.jit import inlined, rare
from intrigo_balance.rules.state import ASKING, NOBODY, ROLLING, Rules, State
from intrigo_balance.rules.written.things import card_in_hand, card_on_board, loose_card, player, seal

# The interpreter's other jobs.
RESUME, SET_UP, CLEAN_UP, HIDE, GUESS = range(h.HOOK_COUNT, h.HOOK_COUNT + 5)
_LIMIT_CHOICES = 1 << h.PRICE | 1 << h.MAY_KEEP | 1 << h.MAY_PLACE | 1 << h.MAY_HIRE | 1 << h.MAY_TOUCH | 1 << h.WINS


@inlined
def has_code(rules: Rules, hook: int) -> bool:
    return has(rules.hooks, hook)


@inlined
def limit_choices(rules: Rules) -> bool:
    """Whether written rules have a say in what is legal. They may go by secrets, so only the real table can tell."""
    return rules.hooks & _LIMIT_CHOICES != 0


@inlined
def has_failed(rules: Rules, state: State) -> bool:
    """A rule that fails is broken off, and the game goes on. That does for a bot's trials; a real game must stop."""
    return rules.hooks != 0 and state.written.fault != 0


@inlined
def phase_of_game(state: State) -> int:
    """That in which a written rule began to wait, if one does."""
    return state.written.paused_phase if is_waiting(state) else state.phase


@inlined
def is_waiting(state: State) -> bool:
    return state.phase == ASKING or state.phase == ROLLING


@rare
def interpret(rules: Rules, state: State, job: int, first: int, second: int, third: int, fourth: int) -> int:
    given = (rules, state, np.int64(job), np.int64(first), np.int64(second), np.int64(third), np.int64(fourth))
    return call_back(rules.interpreter, given)


@inlined
def moment(rules: Rules, state: State, hook: int) -> bool:
    """One that knows nothing but the table."""
    return not has_code(rules, hook) or interpret(rules, state, hook, 0, 0, 0, 0) != 0


@inlined
def turn_start(rules: Rules, state: State) -> bool:
    return interpret(rules, state, h.TURN_START, player(state.turn), 0, 0, 0) != 0


@inlined
def card_placed(rules: Rules, state: State, slot: int) -> bool:
    if not has_code(rules, h.CARD_PLACED):
        return True
    return interpret(rules, state, h.CARD_PLACED, player(state.turn), card_on_board(state.slots[slot]), 0, 0) != 0


@inlined
def card_hired(rules: Rules, state: State, pile: int, slot: int, paid: int) -> bool:
    card = card_on_board(state.slots[slot])
    return interpret(rules, state, h.CARD_HIRED, player(state.turn), thing(v.PILE, pile), card, paid) != 0


@inlined
def room_scored(rules: Rules, state: State, room: int) -> None:
    """`room_won` or `room_missed`."""
    taker, place = player(state.taker), thing(v.ROOM, room)
    if state.taker != NOBODY and has_code(rules, h.ROOM_WON):
        interpret(rules, state, h.ROOM_WON, taker, place, seal(state.prize_seal), min(state.prize_ducats, v.LARGEST))
    elif state.taker == NOBODY and has_code(rules, h.ROOM_MISSED):
        interpret(rules, state, h.ROOM_MISSED, place, state.tied_rooms >> room & 1, 0, 0)


@inlined
def price(rules: Rules, state: State, seat: int, pile: int, usual: int) -> int:
    return interpret(rules, state, h.PRICE, player(seat), thing(v.PILE, pile), 0, usual)


@inlined
def strength(rules: Rules, state: State, laid: int, room: int, usual: int) -> int:
    return interpret(rules, state, h.STRENGTH, card_on_board(laid), thing(v.ROOM, room), 0, min(usual, v.LARGEST))


@inlined
def taker(rules: Rules, state: State, room: int, usual: int) -> int:
    answer = interpret(rules, state, h.TAKER, thing(v.ROOM, room), 0, 0, player(usual))
    return NOBODY if answer == v.NONE else index_of(answer)


@inlined
def may_keep(rules: Rules, state: State, card: int) -> bool:
    return interpret(rules, state, h.MAY_KEEP, player(state.turn), loose_card(card), 0, 1) != 0


@inlined
def may_place(rules: Rules, state: State, card: int, slot: int) -> bool:
    held = card_in_hand(state.turn, card, 0)
    return interpret(rules, state, h.MAY_PLACE, player(state.turn), held, thing(v.SLOT, slot), 1) != 0


@inlined
def may_hire(rules: Rules, state: State, pile: int, slot: int) -> bool:
    return interpret(rules, state, h.MAY_HIRE, player(state.turn), thing(v.PILE, pile), thing(v.SLOT, slot), 1) != 0


@inlined
def may_touch(rules: Rules, state: State, pile: int, slot: int) -> bool:
    card = card_on_board(state.slots[slot])
    return interpret(rules, state, h.MAY_TOUCH, player(state.turn), thing(v.PILE, pile), card, 1) != 0


@inlined
def wins(rules: Rules, state: State, seat: int, usual: bool) -> bool:
    return interpret(rules, state, h.WINS, player(seat), 0, 0, 1 if usual else 0) != 0
