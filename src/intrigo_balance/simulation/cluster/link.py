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

from intrigo_balance.errors import IntrigoError
from intrigo_balance.simulation.cluster import gate

CONNECT_SECONDS = 8.0
_SILENCE_SECONDS = 60.0
_POLL_SECONDS = 0.25
_CLOSE_SECONDS = 0.5
_THREAD = "intrigo-cluster"
_GO_ON = "The finished games are kept: give the same command again to go on."


class Link:
    def __init__(self, address: str) -> None:
        self.has_answered = False
        self._address = address
        self._threads = 0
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
        """Of all workers together. Raises once the scheduler is gone."""
        if self._failure:
            raise self._failure
        return self._threads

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
        except Exception as error:
            self._failure = IntrigoError(
                f"Cannot reach a Dask scheduler at {self._address}: {_cause(error)}. "
                "Is `dask scheduler` running there, and is this the address that it printed?"
            )
            return
        finally:
            self._settled.set()
        with contextlib.suppress(Exception):
            while self._client.status == "running":
                await asyncio.wait_for(self._count_threads(), _SILENCE_SECONDS)
                await asyncio.sleep(_POLL_SECONDS)
        self._failure = self._lost()

    async def _connect(self) -> None:
        from distributed import Client

        self._client = Client(
            self._address, asynchronous=True, set_as_default=False, timeout=CONNECT_SECONDS, name="intrigo-balance"
        )
        await self._client
        await self._count_threads()

    async def _count_threads(self) -> None:
        self._threads = sum((await self._client.nthreads()).values())

    async def _fetch(self, version: str, fingerprint: str, parcel: bytes) -> Any:
        status = gate.AGAIN
        while status == gate.AGAIN:
            status, worker, content = await self._run_task(version, fingerprint, parcel)
        self.has_answered = True
        if status == gate.OTHER_CODE:
            raise IntrigoError(
                f"The worker {worker} is refused: it {content}, and this machine runs {version} (code {fingerprint}). "
                f"Install the same there and restart the worker, or stop it. {_GO_ON}"
            )
        if status == gate.CRASH:
            raise IntrigoError(f"The worker {worker} failed with {content}. Its log has the details. {_GO_ON}")
        if status == gate.FAULT:
            raise pickle.loads(content)
        return content

    async def _run_task(self, *arguments: object) -> tuple[int, str, Any]:
        from distributed import KilledWorker

        # Only built-ins and text: the scheduler unpickles every task, and a pickled function fits one Python only.
        names = {"source": _gate_source(), "arguments": arguments}
        task = functools.partial(eval, "exec(source, globals()) or enter(*arguments)", names)
        future = None
        try:
            future = self._client.submit(task, key=f"intrigo-{uuid.uuid4().hex}")
            return await future
        except KilledWorker as error:
            raise IntrigoError(
                f"Worker after worker died while playing one batch, the last being {error.last_worker.address}. "
                f"Their logs may say why. {_GO_ON}"
            ) from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise self._lost() from None
            raise IntrigoError(
                f"The cluster at {self._address} could not run a task: {_cause(error)}. "
                "Do all its machines have the same release of Dask as this one?"
            ) from error
        finally:
            if future is not None:
                future.release()

    def _lost(self) -> IntrigoError:
        return IntrigoError(f"Lost the Dask scheduler at {self._address}. {_GO_ON}")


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

    warnings.filterwarnings("ignore", category=VersionMismatchWarning)  # each task checks what matters
    for name, logger in list(logging.root.manager.loggerDict.items()):
        if name.startswith(("distributed", "tornado")):
            for handler in getattr(logger, "handlers", ()):
                handler.addFilter(_is_from_elsewhere)


def _is_from_elsewhere(record: logging.LogRecord) -> bool:
    return record.threadName != _THREAD
