"""Seating bots: for a compiled loop, or one at a time for Python code."""

from typing import Any, Protocol, cast

import numpy as np

from intrigo_balance.bots.kind import kind_of
from intrigo_balance.bots.seat import Seat, Signal, ask, show
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.native.callback import Binding
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import Ints, copy_of, dtype_of, new
from intrigo_balance.native.streams import derive
from intrigo_balance.records.notation import notation_of
from intrigo_balance.rules.moves import ALL_PILES, ALL_PURCHASES
from intrigo_balance.rules.state import Rules, State
from intrigo_balance.variant import Variant


class Player(Protocol):
    """Whoever sits in a seat: a built-in bot, a user's class, or a person."""

    def choose(self, state: State) -> int:
        """A legal choice for the seat `state.turn`, from what that seat may see."""


def stop_flag() -> Ints:
    return np.zeros(1, np.int64)


def signal_of(stop: Ints) -> Signal:
    """The same memory, as compiled code takes it."""
    return cast(Signal, stop.view(dtype_of(Signal)).view(np.recarray)[0])


def bind(variant: Variant, spec: BotSpec, learned: bytes | None) -> Binding:
    kind = kind_of(spec)
    return bind_mind(kind.choose, kind.new_mind(variant, spec, learned))


def bind_mind(choose: Entry[..., int], mind: object) -> Binding:
    """`choose` is compiled now if it has not been."""
    return Binding(choose, (new(Rules), new(State), new(Seat), new(Signal)), mind)


def take_seat(seat: Seat, variant: Variant, spec: BotSpec, binding: Binding | None) -> None:
    if binding:
        binding.write_to(seat.bot)
    banned = sum(1 << pile for pile, card in enumerate(variant.card_names) if card in spec.ban)
    seat.purchases = ALL_PURCHASES & ~(ALL_PILES if "all" in spec.ban else banned)
    seat.drafts_at_random = spec.draft == "random"
    seat.careless_turn = spec.careless
    seat.extra_ducats, seat.extra_seals = spec.extra, spec.seals


class BuiltInBot:
    """A `Player` for any number of seats. A choice follows from the table and the seed alone."""

    def __init__(self, variant: Variant, spec: BotSpec, learned: bytes | None, seed: int) -> None:
        self._rules, self._seed = notation_of(variant).rules, seed
        self._binding, self._seat = bind(variant, spec, learned if spec.learns else None), new(Seat)
        take_seat(self._seat, variant, spec, self._binding)

    @property
    def mind(self) -> Any:
        return self._binding.context

    def choose(self, state: State) -> int:
        seen = new(State)
        show(self._rules, copy_of(state), seen, self._seat)
        self._seat.luck = derive(self._seed, state.turn)
        return int(ask(self._rules, seen, self._seat, new(Signal)))
