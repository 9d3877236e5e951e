"""The connection to a scheduler. Dask's client lives on a thread of its own, so no call here waits on the network."""

import asyncio
import contextlib
import functools
import inspect
import logging
import pickle
import threading
import uuid
import warnings
from concurrent.futures import CancelledError, Future
from typing import Any

from intrigo_balance.cache import how_to_go_on
from intrigo_balance.errors import IntrigoError
from intrigo_balance.simulation.cluster import gate
from intrigo_balance.simulation.cluster.census import Worker, check_scheduler, checked_workers
from intrigo_balance.simulation.cluster.task import SLOW_BOTS

CONNECT_SECONDS = 8.0
_SILENCE_SECONDS = 60.0
_POLL_SECONDS = 0.25
_CLOSE_SECONDS = 0.5
_MOST_DEATHS = 4
_THREAD = "intrigo-cluster"


class Link:
    def __init__(self, address: str) -> None:
        self.has_answered = False
        self.slow_bots: list[tuple[str, str]] = []
        self._address = address
        self._key_start = f"intrigo-{uuid.uuid4().hex[:8]}"  # tells this job's tasks from those of others
        self.workers: list[Worker] = []
        self._regrouped = asyncio.Event()  # set, and replaced, whenever a worker comes, goes, freezes or thaws
        self._failure: IntrigoError | None = None
        self._client: Any = None
        self._settled = threading.Event()
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda loop, context: None)  # Dask's tasks complain when it is cut off
        self._thread = threading.Thread(target=self._run, name=_THREAD, daemon=True)
        _hush_dask()
        try:
            self._thread.start()
            while not self._settled.wait(0.1):  # on Windows, Ctrl-C does not end a wait
                pass
            self.threads()
        except BaseException:
            self.close()
            raise

    def threads(self) -> int:
        """Of all workers that answer. Raises once the scheduler is gone, or a worker has another Dask."""
        if self._failure:
            raise self._failure
        return sum(worker.threads for worker in self.workers if not worker.is_frozen)

    def send(self, version: str, fingerprint: str, parcel: bytes) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(self._fetch(version, fingerprint, parcel), self._loop)

    def close(self) -> None:
        """The scheduler cancels the tasks of a client that has left."""
        with contextlib.suppress(RuntimeError):  # closed before, or never started
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        watching = asyncio.create_task(self._watch())
        await self._closing.wait()
        watching.cancel()
        if self._client is not None:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(self._client.close(), CONNECT_SECONDS)

    async def _watch(self) -> None:
        try:
            await asyncio.wait_for(self._connect(), CONNECT_SECONDS + 1)
        except IntrigoError as error:
            self._failure = error
            return
        except Exception as error:
            self._failure = IntrigoError(
                f"Cannot reach a Dask scheduler at {self._address}: {_cause(error)}. "
                "Is `dask scheduler` running there, and is this the address that it printed?"
            )
            return
        finally:
            self._settled.set()
        while self._failure is None:
            await asyncio.sleep(_POLL_SECONDS)
            await self._look_again()

    async def _look_again(self) -> None:
        try:
            if self._client.status != "running":
                raise ConnectionError
            await asyncio.wait_for(self._count_workers(), _SILENCE_SECONDS)
        except Exception as error:
            self._failure = self._failure or (error if isinstance(error, IntrigoError) else self._lost())

    async def _connect(self) -> None:
        from distributed import Client

        await check_scheduler(self._address, CONNECT_SECONDS)
        self._client = Client(
            self._address, asynchronous=True, set_as_default=False, timeout=CONNECT_SECONDS, name="intrigo-balance"
        )
        await self._client
        self._client.subscribe_topic(SLOW_BOTS, self._note_slow_bot)
        await self._count_workers()

    def _note_slow_bot(self, event: tuple[float, list[str]]) -> None:
        key, bot, message = event[1]
        if key.startswith(self._key_start):
            self.slow_bots.append((bot, message))

    async def _count_workers(self) -> None:
        before, self.workers = self.workers, await checked_workers(self._client, self.workers)
        if self.workers != before:
            self._regrouped.set()
            self._regrouped = asyncio.Event()

    async def _fetch(self, version: str, fingerprint: str, parcel: bytes) -> Any:
        status = gate.AGAIN
        while status == gate.AGAIN:
            status, worker, content = await self._run_task(version, fingerprint, parcel)
        self.has_answered = True
        if status == gate.OTHER_CODE:
            raise IntrigoError(
                f"The worker {worker} is refused: it {content}, and this machine runs {version} (code {fingerprint}). "
                f"Install the same there and restart the worker, or stop it. {how_to_go_on()}"
            )
        if status == gate.CRASH:
            raise IntrigoError(f"The worker {worker} failed with {content}. Its log has the details. {how_to_go_on()}")
        if status == gate.FAULT:
            raise pickle.loads(content)
        return content

    async def _run_task(self, *arguments: object) -> tuple[int, str, Any]:
        from distributed import KilledWorker

        # Only built-ins and text: the scheduler unpickles every task, and a pickled function fits one Python only.
        names = {"source": _gate_source(), "arguments": arguments}
        task = functools.partial(eval, "exec(source, globals()) or enter(*arguments)", names)
        try:
            return await self._first_answer(task)
        except IntrigoError:
            raise
        except Exception as error:
            if isinstance(error, KilledWorker):
                raise _deadly(error.last_worker.address) from None
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise self._lost() from None
            raise IntrigoError(f"The cluster at {self._address} could not run a task: {_cause(error)}.") from error

    async def _first_answer(self, task: object) -> tuple[int, str, Any]:
        """Only checked workers may run it: one with another Dask would die of it before it could be named.

        When one of them freezes, or all have gone, a copy goes to those that are there. Earlier copies go on.
        """
        copies: list[Any] = []  # Dask's futures
        answers: list[asyncio.Future[Any]] = []
        allowed: set[str] = set()
        deaths = 0
        try:
            while not (done := [answer for answer in answers if answer.done()]):
                awake = {worker.address for worker in self.workers if not worker.is_frozen}
                left = [worker for worker in self.workers if worker.address in allowed]
                if awake and (not left or any(worker.is_frozen for worker in left)):
                    deaths += bool(allowed) and not left
                    if deaths == _MOST_DEATHS:
                        raise _deadly(max(allowed))
                    allowed = awake
                    copies.append(
                        self._client.submit(task, key=self._key_start + uuid.uuid4().hex, workers=sorted(awake))
                    )
                    answers.append(asyncio.ensure_future(copies[-1]))
                regrouped = asyncio.create_task(self._regrouped.wait())
                try:
                    await asyncio.wait([regrouped, *answers], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    regrouped.cancel()
            return done[0].result()
        finally:
            for answer in answers:
                answer.cancel()
            for future in copies:
                future.release()

    def _lost(self) -> IntrigoError:
        return IntrigoError(f"Lost the Dask scheduler at {self._address}. {how_to_go_on()}")


def _deadly(last_worker: str) -> IntrigoError:
    return IntrigoError(
        f"Worker after worker died while playing one batch, the last being {last_worker}. "
        f"Their logs may say why. {how_to_go_on()}"
    )


@functools.cache
def _gate_source() -> str:
    return inspect.getsource(gate)


def _cause(error: BaseException) -> str:
    if isinstance(error, TimeoutError) or str(error).startswith("Timed out"):
        return "no answer"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def _hush_dask() -> None:
    """Our messages say what went wrong. Other clients in this process keep their logs."""
    from distributed.versions import VersionMismatchWarning

    warnings.filterwarnings("ignore", category=VersionMismatchWarning)  # the census and each task check what matters
    for name, logger in list(logging.root.manager.loggerDict.items()):
        if name.startswith(("distributed", "tornado")):
            for handler in getattr(logger, "handlers", ()):
                handler.addFilter(_is_from_elsewhere)


def _is_from_elsewhere(record: logging.LogRecord) -> bool:
    return record.threadName != _THREAD
