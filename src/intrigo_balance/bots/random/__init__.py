"""The `random` bot, which is also the smallest example of a kind."""

from intrigo_balance.bots.kind import Kind
from intrigo_balance.bots.seat import Seat, Signal, list_legal
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import new
from intrigo_balance.native.streams import below
from intrigo_balance.rules.state import Rules, State


class Mind:
    unused: int


@Entry
def choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    return 0 if seat.is_comparing else seat.choices[below(seat.stream, list_legal(rules, seen, seat))]


KIND = Kind(choose, lambda variant, spec, learned: new(Mind))
