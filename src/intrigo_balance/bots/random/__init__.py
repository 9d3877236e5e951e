"""The `random` bot, which is also the smallest example of a kind."""

from typing import Annotated

from intrigo_balance.bots.kind import Kind
from intrigo_balance.bots.seat import Seat, Signal
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import Ints, new
from intrigo_balance.native.streams import below
from intrigo_balance.rules.game import list_choices
from intrigo_balance.rules.moves import MAX_MOVES
from intrigo_balance.rules.state import Rules, State


class Mind:
    choices: Annotated[Ints, MAX_MOVES]


@Entry
def choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    return mind.choices[below(seat.stream, list_choices(rules, seen, seat.purchases, mind.choices))]


KIND = Kind(choose, lambda variant, spec, learned: new(Mind))
