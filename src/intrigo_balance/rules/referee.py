"""A game for Python code to play step by step. The work is compiled, and nothing illegal gets through."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from intrigo_balance.native.jit import Entry, kernel
from intrigo_balance.native.record import Ints, copy_into, copy_of, new
from intrigo_balance.rules.bargains import is_paid, most_to_pay, paid_by, take_payments, unpaid
from intrigo_balance.rules.draft import deal_packs
from intrigo_balance.rules.game import awaits_choice, list_choices, make_choice, resume, set_up
from intrigo_balance.rules.hooks import has_failed
from intrigo_balance.rules.moves import ALL_PURCHASES, MAX_MOVES
from intrigo_balance.rules.refill import drawable, fill_rooms, open_round, seals_to_draw
from intrigo_balance.rules.scoring import score_stage
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DEALING, PLACING, ROLLING, SCORING, Rules, State

NO_CHOICE = -1  # never legal
_SET_UP, _ADVANCE, _DEAL, _LIST, _PLAY, _ROLL, _DEAL_CARDS, _STAGE = range(8)
_NOTHING = np.zeros(0, np.int64)


class Referee:
    """Starts from `state` if one is given, and otherwise before round 1."""

    def __init__(self, rules: Rules, state: State | None = None) -> None:
        self.rules, self.state = rules, new(State)
        # Numba takes arrays far quicker than single records.
        self._arrays: tuple[Any, Any] = np.asarray(rules).reshape(1), np.asarray(self.state).reshape(1)
        self._phase = self._arrays[1]["phase"]
        self._choices = np.empty(MAX_MOVES, np.int64)
        if state is None:
            self._do(_SET_UP)
        else:
            copy_into(self.state, state)

    @property
    def phase(self) -> int:
        return int(self._phase[0])

    @contextlib.contextmanager
    def without(self, *hooks: int) -> Iterator[None]:
        """Passes over these moments and questions meanwhile, to set up a position in which they have run already."""
        arrays = self._arrays
        if self.rules.hooks:
            self._arrays = np.asarray(without_hooks(self.rules, hooks)).reshape(1), arrays[1]
        try:
            yield
        finally:
            self._arrays = arrays

    def advance(self) -> None:
        """Opens the round, or scores it: the two steps that need neither luck nor a choice."""
        self._do(_ADVANCE)

    def score_stage(self) -> None:
        """One step of the scoring, to watch it."""
        self._do(_STAGE)

    def deal(self, seals: Sequence[int], cards: Sequence[int]) -> bool:
        """Refills with these areas and deals these packs. False, with nothing done, if no bag gives those seals."""
        return bool(self._do(_DEAL, np.array(seals, np.int64), np.array(cards, np.int64)))

    def deal_cards(self, cards: Sequence[int]) -> None:
        """Where the rooms are filled already."""
        self._do(_DEAL_CARDS, _NOTHING, np.array(cards, np.int64))

    def roll(self, outcome: int) -> None:
        """Gives a written rule its luck: one of `state.written.outcomes`."""
        self._do(_ROLL, np.array([outcome], np.int64))

    def choices(self) -> list[int]:
        """The distinct legal choices of the seat whose turn it is. There are none in a phase without a choice."""
        return self._choices[: self._do(_LIST)].tolist()

    def choose(self, choice: int) -> bool:
        """False, with nothing done, if the choice is illegal."""
        if not is_paid(choice):
            return bool(self.play([(choice, NO_CHOICE)])[0])
        before = copy_of(self.state)
        if not (is_made := self.pay(choice) and self.choose(unpaid(choice))):
            copy_into(self.state, before)
        return is_made

    def pay(self, move: int) -> bool:
        """The payments for a move, and not yet the move. False, with nothing done, if they are illegal."""
        payers = range(self.rules.players)
        if self.phase != PLACING or any(paid_by(move, at) > most_to_pay(self.rules, self.state, at) for at in payers):
            return False
        take_payments(self.rules, self.state, move)
        return True

    def play(self, wanted: Sequence[tuple[int, int]]) -> tuple[list[int], list[int]]:
        """Makes whichever of each pair is legal, until neither is or the phase ends.

        Returns the choices that were made, and how many legal ones there were each time.
        """
        pairs, counts = np.array(wanted, np.int64).ravel(), np.empty(len(wanted), np.int64)
        made = self._do(_PLAY, pairs, counts)
        return pairs[: 2 * made : 2].tolist(), counts[:made].tolist()

    def _do(self, job: int, first: Ints = _NOTHING, second: Ints = _NOTHING) -> int:
        return referee(*self._arrays, job, first, second, self._choices)


def without_hooks(rules: Rules, hooks: Sequence[int]) -> Rules:
    """A copy, which must not outlive `rules`."""
    fewer = copy_of(rules)
    fewer.hooks &= ~sum(1 << hook for hook in hooks)
    return fewer


@Entry
def referee(all_rules: list[Rules], states: list[State], job: int, first: Ints, second: Ints, choices: Ints) -> int:
    """One entry for all jobs, since they share most of their code, and so compile in the time of one."""
    rules, state = all_rules[0], states[0]
    if job == _LIST or job == _PLAY:
        return _play(rules, state, first, second, choices, job == _LIST)
    if job == _SET_UP:
        set_up(rules, state)
    elif job == _ADVANCE and state.phase == BETWEEN_ROUNDS:
        open_round(rules, state)
    elif (job == _ADVANCE or job == _STAGE) and state.phase == SCORING:
        while state.phase == SCORING:
            score_stage(rules, state)
            if job == _STAGE:
                break
    elif job == _ROLL and state.phase == ROLLING and 0 <= first[0] < state.written.outcomes:
        resume(rules, state, first[0])
    elif (job == _DEAL or job == _DEAL_CARDS) and state.phase == DEALING:
        if job == _DEAL:
            if not _could_draw(rules, state, first):
                return 0
            fill_rooms(rules, state, first)
        deal_packs(rules, state, second)
    else:
        raise ValueError("this step does not come next")
    return 1


@kernel
def _could_draw(rules: Rules, state: State, seals: Ints) -> bool:
    for area in range(rules.seal_kinds):
        drawn = 0
        for seal in seals:
            drawn += seal == area
        if drawn > drawable(rules, state, area):
            return False
    return len(seals) == seals_to_draw(rules, state)


@kernel
def _play(rules: Rules, state: State, pairs: Ints, counts: Ints, choices: Ints, only_lists: bool) -> int:
    phase, made = state.phase, 0
    while state.phase == phase and awaits_choice(state) and (only_lists or made < len(counts)):
        noted = state.written.journal_length
        listed = list_choices(rules, state, ALL_PURCHASES, choices)
        if only_lists or has_failed(rules, state):
            return listed if only_lists else made
        state.written.journal_length = noted  # what might have been chosen is no part of the story
        index = 0
        while index < listed and choices[index] != pairs[2 * made] and choices[index] != pairs[2 * made + 1]:
            index += 1
        if index == listed:
            break
        pairs[2 * made], counts[made] = choices[index], listed
        make_choice(rules, state, choices[index])
        made += 1
    return made
