"""Asking a built-in bot for a choice. The options that any kind can take are carried out here."""

from typing import Annotated

from intrigo_balance.bots.habits import FREELY, Habits, narrow
from intrigo_balance.bots.shortlist import Shortlist
from intrigo_balance.native.callback import Callback, call_back
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.native.streams import Stream, below, derive, start
from intrigo_balance.rules.game import list_choices
from intrigo_balance.rules.hooks import is_waiting, limit_choices
from intrigo_balance.rules.moves import MAX_MOVES
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import DRAFTING, PLACING, Rules, State

_UNLISTED = 0


class Signal:
    """Compiled code ignores Ctrl-C, so it looks at this now and then."""

    stop: int


class Seat:
    bot: Callback  # unbound where Python code chooses
    purchases: int  # the set that it may pay for
    drafts_at_random: bool
    bargains: bool
    habits: Habits
    extra_ducats: int
    extra_seals: int
    luck: int  # the seed of this seat in this game
    stream: Stream  # started afresh for every choice
    is_comparing: bool  # the bot is not to choose, but to score these moves: see `compare`
    compared: Shortlist
    viewer: int
    subject: int
    runners_up: Shortlist  # under `deals`, moves that the bot thought of on its turn
    listed: int
    choices: Annotated[Ints, MAX_MOVES]


@inlined
def show(rules: Rules, state: State, seen: State, seat: Seat) -> None:
    """To the seat whose turn it is. Where written rules limit its choices it is told them, as a person would be."""
    seat.listed = list_choices(rules, state, seat.purchases, seat.choices) if limit_choices(rules) else _UNLISTED
    show_to(rules, state, state.turn, seen)


@inlined
def list_legal(rules: Rules, seen: State, seat: Seat) -> int:
    """Into `seat.choices`. Returns how many."""
    return seat.listed if seat.listed != _UNLISTED else list_choices(rules, seen, seat.purchases, seat.choices)


@kernel
def ask(rules: Rules, seen: State, seat: Seat, signal: Signal) -> int:
    """`seen` comes from `show`, and is the bot's to scribble on."""
    _start_stream(seen, seat)
    habits, seat.runners_up.length = seat.habits, 0
    is_careless = seen.phase == PLACING and habits.careless_turn == seen.lap + 1
    if seen.phase == DRAFTING or is_careless or (seen.phase == PLACING and habits.hiring != FREELY):
        listed = seat.listed = narrow(rules, seen, habits, seat.choices, list_legal(rules, seen, seat))
        if is_careless or listed == 1 or (seat.drafts_at_random and seen.phase == DRAFTING):
            return seat.choices[below(seat.stream, listed)]
    return call_back(seat.bot, (rules, seen, seat, signal))


@inlined
def _start_stream(seen: State, seat: Seat) -> None:
    occasion = (seen.round_number << 8 | seen.lap) << 8 | seen.phase
    start(seat.stream, derive(seat.luck, occasion | (seen.written.machine.at << 24 if is_waiting(seen) else 0)))


@kernel
def compare(rules: Rules, state: State, seen: State, seat: Seat, viewer: int, subject: int, signal: Signal) -> None:
    """Scores each of `seat.compared` by how much better a chance than the first it leaves `subject`, as the bot judges
    it from what `viewer` sees. All get 0 from a bot that has no view.
    """
    compared = seat.compared
    show_to(rules, state, viewer, seen)
    _start_stream(seen, seat)
    for index in range(compared.length):
        compared.scores[index] = 0.0
    seat.is_comparing, seat.viewer, seat.subject = True, viewer, subject
    call_back(seat.bot, (rules, seen, seat, signal))
    seat.is_comparing = False
    for index in range(compared.length - 1, -1, -1):
        compared.scores[index] -= compared.scores[0]
