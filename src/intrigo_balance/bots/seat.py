"""Asking a built-in bot for a choice. The options that any kind can take are carried out here."""

from typing import Annotated

from intrigo_balance.native.bits import count, nth
from intrigo_balance.native.callback import Callback, call_back
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.native.streams import Stream, below, derive, start
from intrigo_balance.rules.draft import legal_picks
from intrigo_balance.rules.moves import list_moves
from intrigo_balance.rules.state import DRAFTING, MAX_CARDS, PLACING, Rules, State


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
    placements: Annotated[Ints, MAX_CARDS * MAX_CARDS]
    is_comparing: bool  # the bot is not to choose, but to give its chance of winning after each of these moves
    compared: Annotated[Ints, 2]
    chances: Annotated[Floats, 2]


@kernel
def ask(rules: Rules, seen: State, seat: Seat, signal: Signal) -> int:
    """`seen` comes from `rules.secrets.show_to`, and is the bot's to scribble on."""
    start(seat.stream, derive(seat.luck, (seen.round_number << 8 | seen.lap) << 8 | seen.phase))
    if seen.phase == DRAFTING:
        cards = legal_picks(rules, seen)
        if seat.drafts_at_random or count(cards) == 1:
            return nth(cards, below(seat.stream, count(cards)))
    elif seen.phase == PLACING and seat.careless_turn == seen.lap + 1:
        return seat.placements[below(seat.stream, list_moves(rules, seen, 0, seat.placements))]
    return call_back(seat.bot, (rules, seen, seat, signal))


@kernel
def advantage(rules: Rules, seen: State, seat: Seat, signal: Signal, move: int, other: int) -> float:
    """By how much `move` leaves a better chance of winning than `other`, as the bot judges it. 0 if it has no view."""
    seat.is_comparing, seat.compared[0], seat.compared[1] = True, move, other
    seat.chances[0] = seat.chances[1] = 0.0
    call_back(seat.bot, (rules, seen, seat, signal))
    seat.is_comparing = False
    return seat.chances[0] - seat.chances[1]
