"""Machine code in the cache. Numba's own cache goes by a file's date, and runs damaged code as it finds it."""

import contextlib
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
from filelock import Timeout
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from intrigo_balance.cache import key_of
from intrigo_balance.folders import cache_folder, take_lock
from intrigo_balance.native.sources import module_fingerprint


def compiled_folder() -> Path:
    """One for each install and toolchain."""
    toolchain = (numba.__version__, np.__version__, sys.version, __file__, os.getenv("NUMBA_BOUNDSCHECK"))
    return cache_folder() / "compiled" / key_of(*toolchain)


class StoredCode:
    """A function's file for this processor: the fingerprint of its source, a checksum and the code, a line each."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = function.__module__
        self._name = f"{function.__module__.partition('.')[2]}.{function.__name__}"

    @property
    def _file(self) -> Path:
        return compiled_folder() / f"{self._name}-{key_of(cpu_target.target_context.codegen().magic_tuple())}"

    def _sealed(self, code: bytes) -> bytes:
        return f"{module_fingerprint(self._module)}\n{hashlib.sha256(code).hexdigest()}\n".encode() + code

    def read(self) -> bytes | None:
        """None for what is missing, stale or damaged."""
        try:
            stored = self._file.read_bytes()
        except OSError:
            return None
        code = stored.split(b"\n", 2)[-1]
        return code if stored == self._sealed(code) else None

    def why_unfit(self) -> str:
        """Where `read` finds nothing: what is wrong with the code that was compiled before. Empty if none was."""
        with contextlib.suppress(OSError):
            is_current = self._file.read_bytes().startswith(module_fingerprint(self._module).encode())
            return "its file in the cache is damaged" if is_current else "its source has changed"
        others = {file.parent for file in compiled_folder().parent.glob(f"*/{self._name}-{'?' * 16}")}
        if compiled_folder() in others:
            return "it was compiled for another processor"
        return "it was compiled for another install, or another Python or Numba" if others else ""

    @contextlib.contextmanager
    def turn(self, waits: bool) -> Iterator[bool]:
        """So that no two processes compile the same. False where another has the turn, unless this one `waits`."""
        with contextlib.ExitStack() as held:
            is_ours = True
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                os.utime(self._file.parent)  # the cache drops what has gone unused for longest
                held.enter_context(take_lock(f"{self._file}.lock", wait=waits))
            except OSError as error:
                is_ours = not isinstance(error, Timeout)
            yield is_ours

    def load_into(self, dispatcher: Any) -> bool:
        if code := self.read():
            with global_compiler_lock:
                dispatcher.add_overload(CompileResult._rebuild(dispatcher.targetctx, *pickle.loads(code)))
        return bool(code)

    def save_from(self, dispatcher: Any) -> None:
        """A full disk costs the next run a compilation, and nothing else."""
        (result,) = dispatcher.overloads.values()
        draft = self._file.with_name(f"{uuid.uuid4().hex}.part")
        try:
            draft.write_bytes(self._sealed(serialize.dumps(result._reduce())))
            draft.replace(self._file)
        except OSError:
            with contextlib.suppress(OSError):
                draft.unlink()
