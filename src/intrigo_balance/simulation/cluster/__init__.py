"""Plays batches on the workers of a Dask scheduler. Dask is an extra, so it is imported only on use."""

import importlib
import pickle
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.jit import code_fingerprint
from intrigo_balance.native.record import Ints
from intrigo_balance.progress import Progress
from intrigo_balance.simulation.batch import Batch, play_batch
from intrigo_balance.simulation.cluster.address import read_address
from intrigo_balance.simulation.cluster.link import Link
from intrigo_balance.version import __version__

_SLOW_START_SECONDS = 10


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
        self._slow_after: float | None = time.monotonic() + _SLOW_START_SECONDS

    def threads(self) -> int:
        """As the scheduler last told it. At least 1, so that there is a batch for the first worker to come."""
        count = self._link.threads()
        if not count and not self._is_waiting:
            self._progress.say(f"Waiting for a worker. Start one with: dask worker {self._address}")
            self._progress.doing("Waiting for a worker")
        self._is_waiting = not count
        self._explain_slow_start()
        return max(count, 1)

    def submit(self, batch: Batch, work: Callable[[Batch, Ints], Any] = play_batch) -> Future[Any]:
        return self._link.send(__version__, code_fingerprint(), pickle.dumps((work, batch), protocol=5))

    def close(self) -> None:
        self._link.close()

    def _explain_slow_start(self) -> None:
        if self._slow_after is None or self._link.has_answered:
            return
        if self._is_waiting:
            self._slow_after = time.monotonic() + _SLOW_START_SECONDS
        elif time.monotonic() > self._slow_after:
            self._slow_after = None
            self._progress.say("No games are back yet. A new worker first compiles the engine, in about a minute.")
