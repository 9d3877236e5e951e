"""The interface that every kind of bot implements."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from intrigo_balance.catalog.bots import KINDS, BotSpec
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import Ints
from intrigo_balance.variant import Variant


class Stopped(Exception):
    """The job was told to stop before the work was done."""


class Work(Protocol):
    """Some games, described so fully that any thread or machine plays them the same. It must pickle."""

    @property
    def key(self) -> str: ...

    @property
    def cost(self) -> float:
        """Roughly, in games of greedy bots."""

    def play(self, stop: Ints) -> bytes:
        """Raises `Stopped` soon after `stop[0]` is set."""


@dataclass(frozen=True)
class Kind:
    choose: Entry[..., int]
    """`choose(rules, seen, seat, signal, mind)` returns a legal choice, in any phase. See `seat` for what is asked.

    Seats with equal options share one mind, so no choice may depend on what an earlier one left in it.
    """
    new_mind: Callable[[Variant, BotSpec, bytes | None], object]
    """A record with the options, what adapting has learned (None if nothing), and scratch space."""


def kind_of(spec: BotSpec) -> Kind:
    kind: Kind = importlib.import_module(f"{__package__}.{KINDS[spec.kind].folder}").KIND
    return kind
