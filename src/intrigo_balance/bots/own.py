"""A user's own bot: a class with a method `choose(view, choices, rng)`."""

import reprlib
from typing import Any

import numpy as np

from intrigo_balance.bots.kind import Stopped
from intrigo_balance.bots.own_code import describe, load_class
from intrigo_balance.bots.view import view_of
from intrigo_balance.bots.watchdog import Interruption, choosing
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.record import Ints
from intrigo_balance.records.notation import IllegalMove, Notation
from intrigo_balance.records.objections import find_choice
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.rules.order import turns_taken
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import ASKING, DRAFTING, MARKET, NAMING, PLACING, State


class BotError(IntrigoError):
    """A user's bot raised an exception or made an illegal choice."""


class OwnBot:
    """A `Player` for one seat in one game. Each gets a new instance, so no game depends on those played before it."""

    def __init__(self, spec: BotSpec, notation: Notation, bot_seed: int, game: int, seat: int, stop: Ints) -> None:
        self._spec, self._notation, self._game, self._stop = spec, notation, game, stop
        self._rng = np.random.default_rng([bot_seed, game, seat])
        self._instance: Any = None

    def choose(self, state: State) -> int:
        notation, phase = self._notation, int(state.phase)
        choices = Prompt(notation, state).words() if phase == ASKING else {}
        choices = choices or {
            notation.text(phase, choice): choice for choice in Referee(notation.rules, state).choices()
        }
        view, where = view_of(notation, state), self._where(state)
        try:
            with choosing(self._stop, self._spec, where):
                if self._instance is None:
                    self._instance = load_class(self._spec)()
                answer = self._instance.choose(view, list(choices), self._rng)
        except Interruption:
            raise Stopped from None
        except (Exception, SystemExit) as error:
            raise BotError(f"{where} raised {describe(error, self._spec)}") from error
        if isinstance(answer, str) and answer in choices:
            return choices[answer]
        cause = f"it must return one of its choices, such as {next(iter(choices))!r}"
        if isinstance(answer, str) and phase != DRAFTING:
            try:
                return find_choice(notation, state, answer)
            except IllegalMove as error:
                cause = str(error)
        raise BotError(f"{where} chose {reprlib.repr(answer)}, which is illegal: {cause}")

    def _where(self, state: State) -> str:
        when = {
            NAMING: "naming the first player",
            DRAFTING: f"pick {state.lap + 1} of the draft",
            PLACING: f"move {turns_taken(self._notation.rules, state) + 1}",
            MARKET: "the market",
            ASKING: "a written rule's question",
        }[state.phase]
        return (
            f"The bot {self._spec.text}, in seat {state.turn + 1} of game {self._game + 1}, "
            f"round {state.round_number}, {when},"
        )
