"""The decorators of compiled code.

A `@kernel` stays a plain Python function, and is compiled into whichever `Entry` calls it. So the same source
runs interpreted, where a debugger can follow it, and at native speed. Interpreted, two of NumPy's truth values add up
to True, so a sum of them starts with `int`.
"""

import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

import numba
from numba.extending import register_jitable

from intrigo_balance.native.pipelines import EntryCompiler, InlinedCompiler, KernelCompiler, RareCompiler
from intrigo_balance.native.record import numba_type
from intrigo_balance.native.stored import StoredCode

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# Kernels allocate nothing, so they need no reference counts. No fastmath: one rounding can change a game.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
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


class Entry(Generic[Arguments, Returned]):
    """A kernel that Python calls at native speed, without the GIL, with the types that its annotations give.

    Each is compiled by itself, when it is first needed, and again only when code that it imports has changed.
    """

    def __init__(self, function: Callable[Arguments, Returned]) -> None:
        self.function, self.stored = function, StoredCode(function)
        self._compiled: Any = function if numba.config.DISABLE_JIT else None

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        return (self._compiled or self.load())(*arguments, **keywords)

    def address(self, *examples: object) -> int:
        """Of the machine code. 0 with the JIT off."""
        if numba.config.DISABLE_JIT:
            return 0
        (result,) = self.load().overloads.values()
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def needs_compiling(self) -> bool:
        return self._compiled is None and self.stored.read() is None

    def load(self, waits: bool = True) -> Any:
        """None where another process is compiling it, unless it `waits` for that."""
        with _FIRST_CALL:
            if self._compiled is None:
                with self.stored.turn(waits) as is_ours:
                    self._compiled = self._from_disk_or_anew() if is_ours else None
        return self._compiled

    def _from_disk_or_anew(self) -> Any:
        dispatcher = numba.njit(nogil=True, pipeline_class=EntryCompiler, **_OPTIONS)(self.function)
        if not self.stored.load_into(dispatcher):
            hints = get_type_hints(self.function)
            dispatcher.compile(tuple(numba_type(hint) for name, hint in hints.items() if name != "return"))
            self.stored.save_from(dispatcher)
        dispatcher.disable_compile()
        return dispatcher
