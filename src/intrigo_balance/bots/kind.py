"""The interface that every kind of bot implements."""

import importlib
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Annotated, Any, Protocol

from intrigo_balance.catalog.bots import KINDS, BotSpec
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import Ints
from intrigo_balance.variant import Variant

ROUNDS_A_GAME = 5.5  # to set training, which is counted in rounds, against games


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


class LastPasses:
    """How the training games went in the last pass but one, and in the last."""

    games: Annotated[Ints, 2]
    finished: Annotated[Ints, 2]
    rounds: Annotated[Ints, 2]
    hires: Annotated[Ints, 2]
    still_gaining: int  # 1 if training was cut off at its limit


def note_pass(last: LastPasses, counts: object) -> None:
    """`counts` has the games, the finished games, the rounds and the hires of one more pass."""
    for name in ("games", "finished", "rounds", "hires"):
        getattr(last, name)[:] = getattr(last, name)[1], getattr(counts, name)


@dataclass(frozen=True)
class Trained:
    learned: bytes
    last_passes: LastPasses


@dataclass(frozen=True)
class Training:
    """How a kind learns a variant by self-play. The strings are the name of an effort."""

    name: str
    key: Callable[[str], object]
    """Changes with whatever could change what is learned, apart from the rules and the seed."""
    cost: Callable[[Variant, str], float]
    train: Callable[[Variant, str, int], Generator[Work, bytes, Trained]]
    """From a seed. It yields the work to be played, and is sent the result."""
    entries: tuple[Entry[..., Any], ...]
    further_cost: Callable[[Variant, str], float] = lambda variant, effort: 0.0
    """The most that it adds to `cost`, where it goes on for as long as it gains."""


@dataclass(frozen=True)
class Kind:
    choose: Entry[..., int]
    """`choose(rules, seen, seat, signal, mind)` returns a legal choice, in any phase. See `seat` for what is asked.

    Seats with equal options share one mind, so no choice may depend on what an earlier one left in it.
    """
    new_mind: Callable[[Variant, BotSpec, bytes | None], object]
    """A record with the options, what training has learned (None if nothing), and scratch space."""
    training: Training | None = None


def kind_of(spec: BotSpec) -> Kind:
    kind: Kind = importlib.import_module(f"{__package__}.{KINDS[spec.kind].folder}").KIND
    return kind


def training_of(spec: BotSpec) -> Training | None:
    return kind_of(spec).training if spec.learns else None
