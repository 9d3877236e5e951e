"""The decorators of compiled code, and the disk cache behind them.

A `@kernel` stays a plain Python function, and is compiled into whichever `Entry` calls it. So the same source
runs interpreted, where a debugger can follow it, and at native speed.
"""

import contextlib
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
from intrigo_balance.native.pipelines import EntryCompiler, InlinedCompiler, KernelCompiler, RareCompiler
from intrigo_balance.native.sources import module_fingerprint

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# Kernels allocate nothing, so they need no reference counts. No fastmath: one rounding can change a game.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_ENTRY_OPTIONS = {"nogil": True, "pipeline_class": EntryCompiler, **_OPTIONS}
_FIRST_CALL = threading.RLock()


def kernel(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    register_jitable(pipeline_class=KernelCompiler, **_OPTIONS)(function)
    return function


def inlined(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """A kernel of the innermost loops, where a call would cost more than the work."""
    register_jitable(pipeline_class=InlinedCompiler, **_OPTIONS)(function)
    return function


def rare(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """A kernel that an innermost loop seldom calls. The loop then saves its registers only when it does."""
    register_jitable(pipeline_class=RareCompiler, **_OPTIONS)(function)
    return function


def compiled_folder() -> Path:
    """One for each install and toolchain. It holds a folder for each `Entry`."""
    toolchain = (numba.__version__, np.__version__, sys.version, __file__, os.getenv("NUMBA_BOUNDSCHECK"))
    return cache_folder() / "compiled" / hashlib.sha256(repr(toolchain).encode()).hexdigest()[:16]


class Entry(Generic[Arguments, Returned]):
    """A kernel that Python calls at native speed, without the GIL. Every call must pass the same types.

    Each is compiled by itself, when it is first needed, and again only when code that it imports has changed.
    """

    def __init__(self, function: Callable[Arguments, Returned]) -> None:
        self._function = function
        self._compiled: Any = None

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        return self._loaded(arguments)(*arguments, **keywords)

    def address(self, *examples: object) -> int:
        """Of the machine code, for arguments of the same types as these. 0 with the JIT off."""
        if numba.config.DISABLE_JIT:
            return 0
        (result,) = self._loaded(examples).overloads.values()
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def needs_compiling(self) -> bool:
        return self._compiled is None and not numba.config.DISABLE_JIT and not self._is_intact()

    def _loaded(self, arguments: tuple[Any, ...]) -> Any:
        if self._compiled is None:
            with _FIRST_CALL:
                self._compiled = self._compiled or self._load(arguments)
        return self._compiled

    def _folder(self) -> Path:
        return compiled_folder() / f"{self._function.__module__.partition('.')[2]}.{self._function.__name__}"

    def _load(self, arguments: tuple[Any, ...]) -> Callable[Arguments, Returned]:
        if numba.config.DISABLE_JIT:
            return self._function
        signature = tuple(numba.typeof(argument) for argument in arguments)
        try:
            return self._load_through_disk(signature)
        except OSError:  # a full disk costs the next run a compilation, and nothing else
            return numba.njit(signature, **_ENTRY_OPTIONS)(self._function)

    def _load_through_disk(self, signature: tuple[Any, ...]) -> Callable[Arguments, Returned]:
        folder = self._folder()
        folder.parent.mkdir(parents=True, exist_ok=True)
        os.utime(folder.parent)  # the cache drops what has gone unused for longest
        with FileLock(f"{folder}.lock"):
            if not self._is_intact():
                shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                compiled = numba.njit(cache=True, **_ENTRY_OPTIONS)(self._function)
            except RuntimeError as error:  # Numba's word for a folder that it cannot write to
                raise OSError(folder) from error
            finally:
                numba.config.CACHE_DIR = before
            compiled.compile(signature)
            compiled.disable_compile()
            if compiled.stats.cache_misses:
                with contextlib.suppress(OSError):
                    (folder / "checksum").write_text(self._checksum())
        return compiled

    def _checksum(self) -> str:
        """Of the source and the machine code. Numba would run stale or damaged code as it finds it."""
        digest = hashlib.sha256(module_fingerprint(self._function.__module__).encode())
        for file in sorted(self._folder().rglob("*.nb?")):
            digest.update(file.read_bytes())
        return digest.hexdigest()

    def _is_intact(self) -> bool:
        try:
            return (self._folder() / "checksum").read_bytes() == self._checksum().encode()
        except OSError:
            return False
