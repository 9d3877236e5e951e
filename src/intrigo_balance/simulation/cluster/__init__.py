"""Plays batches on the workers of a Dask scheduler. Dask is an extra, so it is imported only on use."""

import importlib
import pickle
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from intrigo_balance.bots.kind import Work
from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.record import Ints
from intrigo_balance.native.sources import code_fingerprint
from intrigo_balance.progress import Progress
from intrigo_balance.simulation.batch import play_work
from intrigo_balance.simulation.cluster import census
from intrigo_balance.simulation.cluster.address import read_address
from intrigo_balance.simulation.cluster.link import Link
from intrigo_balance.version import __version__

_SLOW_START_SECONDS = census.FROZEN_SECONDS + 5  # by when a frozen worker has been named


class Cluster:
    """A `Runner`."""

    def __init__(self, address: str, progress: Progress) -> None:
        self._address = read_address(address)
        self._progress = progress
        try:
            importlib.import_module("distributed")
        except ImportError:
            raise IntrigoError(
                "--cluster needs Dask, which comes with the extra `cluster`. "
                'To add it: python -m pip install "dask[distributed]"'
            ) from None
        progress.doing("Connecting to the cluster")
        self._link = Link(self._address)
        self._is_waiting = False
        self._frozen: set[str] = set()
        self._slow_after: float | None = time.monotonic() + _SLOW_START_SECONDS

    def threads(self) -> int:
        """As the scheduler last told it. At least 1, so that there is a batch for the first worker to come."""
        count = self._link.threads()
        self._name_frozen_workers()
        if not count and not self._is_waiting:
            self._progress.say(f"Waiting for a worker. Start one with: dask worker {self._address}")
            self._progress.doing("Waiting for a worker")
        self._is_waiting = not count
        self._explain_slow_start()
        return max(count, 1)

    def submit(self, work: Work, job: Callable[[Any, Ints], Any] = play_work) -> Future[Any]:
        return self._link.send(__version__, code_fingerprint(), pickle.dumps((job, work), protocol=5))

    def slow_bots(self) -> list[tuple[str, str]]:
        return [self._link.slow_bots.pop(0) for _ in range(len(self._link.slow_bots))]

    def close(self) -> None:
        self._link.close()

    def _name_frozen_workers(self) -> None:
        frozen = {str(worker) for worker in self._link.workers if worker.is_frozen}
        for worker in sorted(frozen - self._frozen):
            self._progress.say(
                f"The worker {worker} has not answered for {census.FROZEN_SECONDS:.0f} s. Is its machine asleep, or "
                "off the network? Its games go to other workers until it is back."
            )
            self._slow_after = None if self._slow_after is None else time.monotonic() + _SLOW_START_SECONDS
        self._frozen = frozen

    def _explain_slow_start(self) -> None:
        if self._slow_after is None or self._link.has_answered:
            return
        if self._is_waiting:
            self._slow_after = time.monotonic() + _SLOW_START_SECONDS
        elif time.monotonic() > self._slow_after:
            self._slow_after = None
            self._progress.say("No games are back yet. A new worker first compiles the engine, in about a minute.")
