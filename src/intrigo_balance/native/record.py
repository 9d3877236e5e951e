"""NumPy records, declared as annotated classes. Kernels read their fields by name, at no cost.

Every number that is calculated with is 64 bits wide, so nothing wraps, and interpreted code computes what
compiled code does.
"""

import functools
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Indexes = NDArray[np.uint8]  # never negative, so quicker to look things up by; not for arithmetic
Kind = TypeVar("Kind")

_NUMBERS: dict[Any, Any] = {
    int: np.int64,
    bool: np.bool_,
    float: np.float64,
    np.uint64: np.uint64,
    Ints: np.int64,
    Indexes: np.uint8,
    Floats: np.float64,
}


@functools.cache
def dtype_of(kind: type) -> np.dtype[Any]:
    """The layout of a class whose fields are numbers, other such classes, or arrays: `Annotated[Ints, *shape]`."""
    fields = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        if hasattr(np.record, name):
            raise TypeError(f"{kind.__name__}.{name}: NumPy owns that name")
        element, *shape = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        element = get_args(element)[0] if get_origin(element) is list else element
        fields.append((name, _NUMBERS.get(element) or dtype_of(element), tuple(shape)))
    return np.dtype(fields, align=True)


def new_array(kind: type, length: int) -> Any:
    return np.zeros(length, dtype_of(kind)).view(np.recarray)


def new(kind: type[Kind]) -> Kind:
    return cast(Kind, new_array(kind, 1)[0])


def to_bytes(record: object) -> bytes:
    return cast(Any, record).tobytes()


def from_bytes(kind: type[Kind], content: bytes) -> Kind:
    return cast(Kind, array_from_bytes(kind, content)[0])


def array_from_bytes(kind: type, content: bytes) -> Any:
    return np.frombuffer(bytearray(content), dtype_of(kind)).view(np.recarray)


def copy_into(target: Kind, source: Kind) -> None:
    for name in cast(Any, source).dtype.names:
        cast(Any, target)[name] = cast(Any, source)[name]


def clear(target: object) -> None:
    copy_into(target, np.zeros(1, cast(Any, target).dtype)[0])


@intrinsic
def _copy_bytes(_context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, source.size), 1)

    return (types.void(target, source), emit) if target == source else None


@intrinsic
def _zero_bytes(_context: Any, target: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        cgutils.memset(builder, arguments[0], context.get_constant(types.intp, target.size), 0)

    return types.void(target), emit


overload(copy_into, strict=False)(lambda target, source: lambda target, source: _copy_bytes(target, source))
overload(clear, strict=False)(lambda target: lambda target: _zero_bytes(target))
