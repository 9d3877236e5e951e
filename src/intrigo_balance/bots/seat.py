"""Asking a built-in bot for a choice. The options that any kind can take are carried out here."""

from typing import Annotated

from intrigo_balance.native.callback import Callback, call_back
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.native.streams import Stream, below, derive, start
from intrigo_balance.rules.game import list_choices
from intrigo_balance.rules.hooks import is_waiting, limit_choices
from intrigo_balance.rules.moves import MAX_MOVES, PLACE, parts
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
    careless_turn: int
    extra_ducats: int
    extra_seals: int
    luck: int  # the seed of this seat in this game
    stream: Stream  # started afresh for every choice
    is_comparing: bool  # the bot is not to choose, but to give its chance of winning after each of these moves
    compared: Annotated[Ints, 2]
    chances: Annotated[Floats, 2]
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
    occasion = (seen.round_number << 8 | seen.lap) << 8 | seen.phase
    start(seat.stream, derive(seat.luck, occasion | (seen.written.machine.at << 24 if is_waiting(seen) else 0)))
    is_careless = seen.phase == PLACING and seat.careless_turn == seen.lap + 1
    if seen.phase == DRAFTING or is_careless:
        listed = list_legal(rules, seen, seat)
        if is_careless:
            listed = _keep_placements(seat, listed)
        if is_careless or seat.drafts_at_random or listed == 1:
            return seat.choices[below(seat.stream, listed)]
    return call_back(seat.bot, (rules, seen, seat, signal))


@inlined
def _keep_placements(seat: Seat, listed: int) -> int:
    kept = 0
    for index in range(listed):
        if parts(seat.choices[index])[0] >= PLACE:
            seat.choices[kept] = seat.choices[index]
            kept += 1
    return kept


@kernel
def advantage(rules: Rules, seen: State, seat: Seat, signal: Signal, move: int, other: int) -> float:
    """By how much `move` leaves a better chance of winning than `other`, as the bot judges it. 0 if it has no view."""
    seat.is_comparing, seat.compared[0], seat.compared[1] = True, move, other
    seat.chances[0] = seat.chances[1] = 0.0
    call_back(seat.bot, (rules, seen, seat, signal))
    seat.is_comparing = False
    return seat.chances[0] - seat.chances[1]
