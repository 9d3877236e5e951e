"""Calling one `Entry` from another by its address, so that each is compiled without the other.

This is C's function pointer with a context: the callee gets its own record as the last argument, and the caller
need not know that record's type.
"""

import weakref
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import address_of


class Callback:
    function: int
    context: int  # 0 where nothing is bound


class Binding:
    """An entry and its context. Keep this alive for as long as a `Callback` refers to it."""

    def __init__(self, entry: Entry[..., int], examples: tuple[object, ...], context: object) -> None:
        self.entry, self.context = entry, context
        self._addresses = entry.address(*examples, context), address_of(context)
        _bindings[self._addresses[1]] = self

    def write_to(self, callback: Callback) -> None:
        callback.function, callback.context = self._addresses


_bindings: weakref.WeakValueDictionary[int, Binding] = weakref.WeakValueDictionary()


def call_back(callback: Callback, records: tuple[Any, ...]) -> int:
    binding = _bindings[int(callback.context)]
    return binding.entry(*records, binding.context)


@intrinsic
def _call(_context: Any, function: Any, context_address: Any, records: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        # Numba passes a record as a pointer. Its own calling convention carries exceptions back, and C's would not.
        kinds, convention = (*records, types.voidptr), context.call_conv
        callee = builder.inttoptr(arguments[0], convention.get_function_type(types.int64, kinds).as_pointer())
        values = [*cgutils.unpack_tuple(builder, arguments[2]), builder.inttoptr(arguments[1], cgutils.voidptr_t)]
        status, result = convention.call_function(builder, callee, types.int64, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, types.int64, records), emit


overload(call_back, strict=False, jit_options={"_nrt": False})(
    lambda callback, records: lambda callback, records: _call(callback.function, callback.context, records)
)
