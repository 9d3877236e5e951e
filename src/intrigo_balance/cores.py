"""Work for other cores where threads would not help, as Numba's compiler and Matplotlib are plain Python.

`multiprocessing` is of no use here: it would run a user's script once more in each of its processes.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from intrigo_balance.folders import CACHE_VARIABLE, cache_folder

Returned = TypeVar("Returned")

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def meanwhile(function: Callable[..., Returned], *arguments: object) -> Iterator[Callable[[], Returned]]:
    """Starts the call in another process, and gives a function that waits for its result.

    Should that process fail, the call is made in this one, where a fault shows as usual.
    """
    with contextlib.ExitStack() as stack:
        helper = None
        with contextlib.suppress(OSError), tempfile.TemporaryFile() as call:
            pickle.dump((function, arguments), call)
            call.seek(0)
            helper = subprocess.Popen(
                [sys.executable, "-c", _START, *map(str, sys.path)],
                env=os.environ | {CACHE_VARIABLE: str(cache_folder())},
                stdin=call, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            )  # fmt: skip
            stack.enter_context(helper)
            stack.callback(helper.kill)

        def result() -> Any:
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                if helper and helper.stdout:
                    return pickle.load(helper.stdout)
            return function(*arguments)

        yield result


def _serve() -> None:
    gc.disable()  # the process is short-lived, and nearly all that it makes stays in use
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), answer)
    answer.flush()
