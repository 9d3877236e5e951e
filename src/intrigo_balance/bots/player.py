"""Seating bots: for a compiled loop, or one at a time for Python code."""

from collections.abc import Sequence
from typing import Any, Protocol, cast

import numpy as np

from intrigo_balance.bots.kind import kind_of
from intrigo_balance.bots.seat import Seat, Signal, ask, compare, show
from intrigo_balance.bots.shortlist import MAX_SHORTLIST
from intrigo_balance.catalog.bots import HIRING_HABITS, BotSpec
from intrigo_balance.catalog.game import DRAFT_ROLES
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
    seat.bargains, habits = spec.bargains, seat.habits
    habits.careless_turn, habits.hiring = spec.careless, HIRING_HABITS.index(spec.hires)
    if spec.spurn:
        habits.spurned_role, habits.spurned_strength = DRAFT_ROLES.index(spec.spurn[:-1]), int(spec.spurn[-1])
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

    def seat(self, number: int) -> Seat:
        """As it is for the seat with that number, from 0."""
        self._seat.luck = derive(self._seed, number)
        return self._seat

    def choose(self, state: State) -> int:
        seen, seat = new(State), self.seat(state.turn)
        show(self._rules, copy_of(state), seen, seat)
        return int(ask(self._rules, seen, seat, new(Signal)))

    def gains(self, state: State, viewer: int, subject: int, instead_of: int, moves: Sequence[int]) -> list[float]:
        """What each move would add to the chance of `subject`, as this bot judges it from the seat `viewer`."""
        seat, gains = self.seat(viewer), []
        for first in range(0, len(moves), MAX_SHORTLIST - 1):
            some = [instead_of, *moves[first : first + MAX_SHORTLIST - 1]]
            seat.compared.length, seat.compared.moves[: len(some)] = len(some), some
            compare(self._rules, state, new(State), seat, viewer, subject, new(Signal))
            gains += seat.compared.scores[1 : len(some)].tolist()
        return gains
