"""A recorded round's `answers` and `luck`, given to the written rules as they ask for them."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from intrigo_balance.catalog.words import counted, quoted
from intrigo_balance.native.record import copy_of
from intrigo_balance.records import fields
from intrigo_balance.records.events import events_of, failure_of
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.log import RoundLog
from intrigo_balance.records.notation import IllegalMove, Notation, seat_name
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import ASKING, ROLLING

KEYS = {ASKING: "answers", ROLLING: "luck"}


class RunsOut(Fault):
    """No fault, where the record says that it stops in this round."""


class RuleFails(Fault):
    """Likewise, since a game in which a rule failed is written down to be looked at."""


class Script:
    def __init__(self, notation: Notation, given: Mapping[str, Any], log: RoundLog) -> None:
        self._notation, self._log, self.given = notation, log, given
        self._left = {phase: deque(fields.items(given.get(key) or (), f"'{key}'")) for phase, key in KEYS.items()}

    def copy(self, log: RoundLog) -> "Script":
        """From here on, for a rehearsal."""
        return Script(self._notation, {**self.given, **{key: list(self._left[at]) for at, key in KEYS.items()}}, log)

    def follow(self, referee: Referee) -> None:
        """After each step of the game, until no rule waits."""
        state, log = referee.state, self._log
        while self._notation.has_written_rules:
            if log.opening is None:  # from there on, `watching` plays the round again
                log.events += events_of(self._notation, state, 0)
            state.written.journal_length = 0
            if failure := failure_of(self._notation, state):
                raise RuleFails(failure)
            if (phase := referee.phase) not in KEYS:
                return
            outcome = self._next(Prompt(self._notation, state), phase)
            log.steps.append(KEYS[phase])
            log.outcomes += [outcome] * (log.opening is not None)
            log.questions += [(copy_of(state), outcome)] if log.watched and phase == ASKING else []
            (referee.choose if phase == ASKING else referee.roll)(outcome)

    def check_used(self) -> None:
        for phase, left in self._left.items():
            if left:
                extra = counted(len(left), "entry", "entries")
                raise Fault(
                    f"'{KEYS[phase]}' has {extra} too many, from {fields.shown(left[0])} on: no rule asks for more"
                )

    def _next(self, prompt: Prompt, phase: int) -> int:
        key, left = KEYS[phase], self._left[phase]
        if not left:
            whom = seat_name(prompt.state.turn) if phase == ASKING else "for luck"
            raise RunsOut(f"'{key}' ends too soon: {prompt.rule} asks {whom} {quoted(prompt.question)}")
        number = len(self.given[key]) - len(left) + 1
        try:
            return prompt.outcome(left.popleft())
        except IllegalMove as error:
            raise Fault(f"entry {number} of '{key}': {error}") from None
