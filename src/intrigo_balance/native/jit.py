"""The decorators of compiled code, and the disk cache behind them.

A `@kernel` stays a plain Python function, and is compiled into whichever `Entry` calls it. So the same source
runs interpreted, where a debugger can follow it, and at native speed.
"""

import contextlib
import functools
import hashlib
import os
import shutil
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numba
import numpy as np
from filelock import FileLock
from numba.extending import register_jitable

from intrigo_balance.folders import cache_folder

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# Kernels allocate nothing, so they need no reference counts. No fastmath: one rounding can change a game.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES_THAT_PLAY = ("catalog/game.py", "native/*.py", "rules/*.py", "bots/*.py", "simulation/*.py")
_FIRST_CALL = threading.RLock()


def kernel(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    register_jitable(**_OPTIONS)(function)
    return function


def inlined(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """A kernel of the innermost loops, where a call would cost more than the work."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


@functools.cache
def code_fingerprint() -> str:
    """Changes with any source that can change a game. Numba alone would miss a callee in another file."""
    root = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for pattern in _SOURCES_THAT_PLAY:
        for source in sorted(root.glob(pattern), key=lambda path: path.name):
            digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def compiled_folder() -> Path:
    toolchain = (numba.__version__, np.__version__, sys.version, __file__, os.getenv("NUMBA_BOUNDSCHECK"))
    build = hashlib.sha256(repr(toolchain).encode()).hexdigest()[:8]
    return cache_folder() / "compiled" / f"{code_fingerprint()}-{build}"


class Entry(Generic[Arguments, Returned]):
    """A kernel that Python calls at native speed, without the GIL. Every call must pass the same types."""

    def __init__(self, function: Callable[Arguments, Returned]) -> None:
        self._function = function
        self._compiled: Callable[Arguments, Returned] | None = None

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        if self._compiled is None:
            with _FIRST_CALL:
                self._compiled = self._compiled or self._load(arguments)
        return self._compiled(*arguments, **keywords)

    def needs_compiling(self) -> bool:
        return self._compiled is None and not numba.config.DISABLE_JIT and not _is_intact(self._folder())

    def _folder(self) -> Path:
        return compiled_folder() / self._function.__name__

    def _load(self, arguments: tuple[Any, ...]) -> Callable[Arguments, Returned]:
        if numba.config.DISABLE_JIT:
            return self._function
        signature = tuple(numba.typeof(argument) for argument in arguments)
        try:
            return self._load_through_disk(signature)
        except OSError:  # a full disk costs the next run a compilation, and nothing else
            return numba.njit(signature, nogil=True, **_OPTIONS)(self._function)

    def _load_through_disk(self, signature: tuple[Any, ...]) -> Callable[Arguments, Returned]:
        folder = self._folder()
        folder.parent.mkdir(parents=True, exist_ok=True)
        os.utime(folder.parent)  # the cache drops what has gone unused for longest
        with FileLock(folder.with_suffix(".lock")):
            if not _is_intact(folder):
                shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                compiled = numba.njit(cache=True, nogil=True, **_OPTIONS)(self._function)
            except RuntimeError as error:  # Numba's word for a folder that it cannot write to
                raise OSError(folder) from error
            finally:
                numba.config.CACHE_DIR = before
            compiled.compile(signature)
            compiled.disable_compile()
            if compiled.stats.cache_misses:
                with contextlib.suppress(OSError):
                    (folder / "checksum").write_text(_checksum(folder))
        return compiled


def _checksum(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb?")):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _is_intact(folder: Path) -> bool:
    """Numba would run damaged machine code as it finds it."""
    try:
        return (folder / "checksum").read_bytes() == _checksum(folder).encode()
    except OSError:
        return False
