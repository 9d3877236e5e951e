"""A user's own bot: a class with a method `choose(view, choices, rng)`."""

import functools
import reprlib
import sys
import traceback
import types
from typing import Any

import numpy as np

from intrigo_balance.bots.view import view_of
from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.native.bits import each
from intrigo_balance.rules.draft import legal_picks
from intrigo_balance.rules.notation import IllegalMove, find_move, legal_moves, move_text
from intrigo_balance.rules.setup import card_name
from intrigo_balance.rules.state import DRAFTING, Rules, State


class BotError(IntrigoError):
    """A user's bot raised an exception or made an illegal choice."""


@functools.cache
def load_class(spec: BotSpec) -> Any:
    """Runs the text that was read when the job began, so workers need no copy of the file."""
    module = types.ModuleType(f"intrigo_bot_{key_of(spec.source)}")
    module.__file__ = spec.path
    sys.modules[module.__name__] = module  # dataclasses look their module up
    try:
        exec(compile(spec.source, spec.path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise InputError(f"--bots: {spec.path} does not load: {_describe(error, spec)}") from None
    found = getattr(module, spec.class_name, None)
    if not isinstance(found, type) or not callable(getattr(found, "choose", None)):
        raise InputError(
            f"--bots: {spec.path} has no class {spec.class_name} with a method choose(self, view, choices, rng)."
        )
    return found


def _describe(error: BaseException, spec: BotSpec) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == spec.path]
    return f"{type(error).__name__}: {error}" + (f" ({spec.path}, line {lines[-1]})" if lines else "")


class OwnBot:
    """One seat in one game. Each gets a new instance, so no game depends on those played before it."""

    def __init__(self, spec: BotSpec, written_rules: dict[str, Any], bot_seed: int, game: int, seat: int) -> None:
        self._spec, self._written_rules, self._game = spec, written_rules, game
        self._rng = np.random.default_rng([bot_seed, game, seat])
        self._instance: Any = None
        self._move_texts: dict[int, str] = {}

    def choose(self, rules: Rules, state: State, move_number: int) -> int:
        if state.phase == DRAFTING:
            choices = {card_name(rules, card): card for card in each(legal_picks(rules, state))}
            when = f"pick {state.draft_step + 1} of the draft"
        else:
            choices = {self._text(rules, move): move for move in legal_moves(rules, state)}
            when = f"move {move_number}"
        where = (
            f"The bot {self._spec.text}, in seat {state.turn + 1} of game {self._game + 1}, "
            f"round {state.round_number}, {when},"
        )
        view = view_of(rules, state, self._written_rules)
        try:
            if self._instance is None:
                self._instance = load_class(self._spec)()
            answer = self._instance.choose(view, list(choices), self._rng)
        except (Exception, SystemExit) as error:
            raise BotError(f"{where} raised {_describe(error, self._spec)}") from error
        if isinstance(answer, str) and answer in choices:
            return choices[answer]
        cause = f"it must return one of its choices, such as {next(iter(choices))!r}"
        if isinstance(answer, str) and state.phase != DRAFTING:
            try:
                return find_move(rules, state, answer)
            except IllegalMove as error:
                cause = str(error)
        raise BotError(f"{where} chose {reprlib.repr(answer)}, which is illegal: {cause}")

    def _text(self, rules: Rules, move: int) -> str:
        if move not in self._move_texts:
            self._move_texts[move] = move_text(rules, move)
        return self._move_texts[move]
