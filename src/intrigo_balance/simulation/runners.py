"""Where batches are played. Here: on this machine's threads. See `cluster` for Dask."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

from intrigo_balance.bots.kind import Work
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.bots.watchdog import interrupt, overdue
from intrigo_balance.native.record import Ints
from intrigo_balance.simulation.batch import play_work


class Runner(Protocol):
    def threads(self) -> int:
        """How many batches it can play at once, as of now."""

    def submit(self, work: Work, job: Callable[[Any, Ints], Any] = play_work) -> Future[Any]: ...

    def slow_bots(self) -> list[tuple[str, str]]:
        """As `watchdog.overdue`."""

    def close(self) -> None:
        """Gives up on what is being played, without waiting."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    def __init__(self, jobs: int | None) -> None:
        self._count = jobs or core_count()
        self._pool = ThreadPoolExecutor(self._count, thread_name_prefix="games")
        self._stop = stop_flag()

    def threads(self) -> int:
        return self._count

    def submit(self, work: Work, job: Callable[[Any, Ints], Any] = play_work) -> Future[Any]:
        return self._pool.submit(job, work, self._stop)

    def slow_bots(self) -> list[tuple[str, str]]:
        return overdue(self._stop)

    def close(self) -> None:
        self._stop[0] = 1
        interrupt(self._stop)
        self._pool.shutdown(wait=False, cancel_futures=True)
