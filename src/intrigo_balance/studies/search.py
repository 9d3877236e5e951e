"""Which combination `tune` tries next: Optuna proposes, and no rules are ever offered twice."""

import contextlib
import importlib
from collections import deque
from collections.abc import Iterator
from typing import Any

from intrigo_balance.errors import IntrigoError
from intrigo_balance.studies.grid import Cell, Grid, Unplayable, game_key, moved
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant

MOST_PASSED_OVER = 5_000  # unplayable or repeated combinations, after which the search gives up
_RANDOM_TRIALS = 6  # before Optuna's model of the scores takes over
_UNPLAYABLE_SCORE = 1e9


def load_optuna() -> Any:
    try:
        return importlib.import_module("optuna")
    except ImportError:
        raise IntrigoError(
            'tune needs Optuna, which comes with the extra `tune`. To add it: python -m pip install "optuna>=4"'
        ) from None


class Search:
    """The grid's ordered values must be in order."""

    def __init__(self, grid: Grid, settings: Settings) -> None:
        self.unplayable: list[Unplayable] = []
        self._grid, self._settings = grid, settings
        self._seen: set[Cell] = set()
        self._games: set[bytes] = set()
        self._optuna = optuna = load_optuna()
        self._space = {
            axis.key: optuna.distributions.IntDistribution(0, len(axis.values) - 1)
            if axis.is_ordered
            else optuna.distributions.CategoricalDistribution(range(len(axis.values)))
            for axis in grid.axes
        }
        with self._quietly():
            sampler = optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=settings.seed)
            self._study = optuna.create_study(direction="minimize", sampler=sampler)

    @property
    def is_exhausted(self) -> bool:
        return len(self._seen) == self._grid.size

    def take(self, cell: Cell) -> Variant | None:
        """The rules of `cell`, unless they make no game or were taken before."""
        if cell in self._seen:
            return None
        self._seen.add(cell)
        rules = self._grid.rules(cell, self._settings)
        if isinstance(rules, Unplayable):
            self.unplayable.append(rules)
            return None
        if (key := game_key(rules)) in self._games:
            return None
        self._games.add(key)
        return rules

    def take_near(self, wanted: Cell) -> tuple[Cell, Variant] | None:
        """The nearest combination that can still be taken."""
        queue, queued = deque([wanted]), {wanted}
        while queue and len(self._seen) - len(self._games) < MOST_PASSED_OVER:
            cell = queue.popleft()
            if rules := self.take(cell):
                return cell, rules
            further = [each for each in self._neighbours(cell) if each not in queued]
            queue.extend(further)
            queued.update(further)
        return None

    def propose(self) -> tuple[Cell, Variant] | None:
        with self._quietly():
            asked = self._study.ask(self._space)
            wanted = tuple(asked.params[key] for key in self._grid.keys)
            # Optuna repeats itself in a small space. It learns from `tell` what was really played.
            self._study.tell(asked, state=self._optuna.trial.TrialState.FAIL)
        taken = self.take_near(wanted)
        if any(each.cell == wanted for each in self.unplayable):
            self.tell(wanted, _UNPLAYABLE_SCORE)
        return taken

    def tell(self, cell: Cell, score: float) -> None:
        params = dict(zip(self._grid.keys, cell, strict=True))
        self._study.add_trial(self._optuna.trial.create_trial(params=params, distributions=self._space, value=score))

    def _neighbours(self, cell: Cell) -> Iterator[Cell]:
        for number, (axis, place) in enumerate(zip(self._grid.axes, cell, strict=True)):
            places = (place - 1, place + 1) if axis.is_ordered else range(len(axis.values))
            yield from (moved(cell, number, other) for other in places if 0 <= other < len(axis.values))

    @contextlib.contextmanager
    def _quietly(self) -> Iterator[None]:
        logging = self._optuna.logging
        before = logging.get_verbosity()
        logging.set_verbosity(logging.ERROR)
        try:
            yield
        finally:
            logging.set_verbosity(before)
