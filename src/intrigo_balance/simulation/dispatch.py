"""Hands work to threads or a cluster, and keeps each finished piece in the cache."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from typing import Any

from intrigo_balance.bots.kind import Work
from intrigo_balance.cache import Job
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.progress import Progress, warn
from intrigo_balance.simulation.batch import Batch
from intrigo_balance.simulation.own_games import OwnGames, can_keep
from intrigo_balance.simulation.runners import Runner

_IN_FLIGHT_PER_THREAD = 3


@dataclass(frozen=True)
class Request:
    work: Work
    folder: str  # in the cache, where its result is kept
    doing: str
    own_bots: tuple[BotSpec, ...] = ()


Task = Generator[list[Request], list[bytes], None]  # it yields work, and is sent the results


@dataclass
class _Waiting:
    """A task, and the results of the work that it last asked for."""

    task: Task
    results: list[bytes] = field(default_factory=list)
    missing: int = 0


class Dispatcher:
    def __init__(self, runner: Runner, job: Job, progress: Progress) -> None:
        self._runner, self._job, self._progress = runner, job, progress
        self._own_games = OwnGames(job, progress, lambda work: self.result_of(runner.submit(work)))
        self._slow_bots: set[str] = set()
        self._has_told_of_lost_work = False

    def carry_out(self, tasks: deque[Iterator[Task]]) -> None:
        """Starts a new task only when there is room for more work, so memory stays flat. A task may add others."""
        ready: deque[tuple[_Waiting, int, Request]] = deque()
        in_flight: dict[Future[bytes], tuple[_Waiting, int, Request]] = {}

        def go_on(waiting: _Waiting, results: list[bytes] | None) -> None:
            try:
                requests = next(waiting.task) if results is None else waiting.task.send(results)
            except StopIteration:
                return
            waiting.results, waiting.missing = [b""] * len(requests), len(requests)
            ready.extend((waiting, index, request) for index, request in enumerate(requests))

        def deliver(waiting: _Waiting, index: int, request: Request, packed: bytes) -> None:
            self._progress.doing(request.doing)
            self._progress.advance(request.work.cost)
            waiting.results[index] = packed
            waiting.missing -= 1
            if waiting.missing == 0:
                go_on(waiting, waiting.results)

        while True:
            room = _IN_FLIGHT_PER_THREAD * self._runner.threads()
            while len(in_flight) < room:
                if ready:
                    asked = ready.popleft()
                    if (kept := self.kept(asked[2])) is None:
                        in_flight[self._runner.submit(asked[2].work)] = asked
                    else:
                        deliver(*asked, kept)
                elif not tasks:
                    break
                elif task := next(tasks[0], None):
                    go_on(_Waiting(task), None)
                else:
                    tasks.popleft()
            if not in_flight:
                return
            self._name_slow_bots()
            for future in wait(in_flight, timeout=0.2, return_when=FIRST_COMPLETED).done:
                asked = in_flight.pop(future)
                self._keep(asked[2], future.result())
                deliver(*asked, future.result())

    def kept(self, request: Request) -> bytes | None:
        if request.own_bots:
            return self._own_games.load(request.folder, request.work, request.own_bots)
        kept = self._job.load(request.folder, request.work.key)
        if kept is None and isinstance(request.work, Batch):  # today's baseline may be yesterday's variant
            return self._job.load(request.folder, replace(request.work, keeps_rows=True).key)
        return kept

    def _keep(self, request: Request, packed: bytes) -> None:
        if not can_keep(request.own_bots):
            return
        self._job.save(request.folder, request.work.key, packed)
        if self._job.lost_work and not self._has_told_of_lost_work:
            self._has_told_of_lost_work = True
            self._progress.say("Cannot write to the cache; is the disk full? Going on without keeping finished games.")

    def result_of(self, future: Future[Any]) -> Any:
        while not wait([future], timeout=0.2).done:
            self._runner.threads()  # a cluster that has gone says so
            self._name_slow_bots()
        return future.result()

    def _name_slow_bots(self) -> None:
        for bot, message in self._runner.slow_bots():
            if bot not in self._slow_bots:
                self._slow_bots.add(bot)
                warn(self._progress, message)
