"""NumPy records, declared as annotated classes. Kernels read their fields by name, at no cost.

Single numbers are 64 bits wide. Arrays that are copied often are narrower. Compiled code widens what it reads from
those and NumPy does not, so a kernel puts `int()` round such a number before it shifts or multiplies it.

A record may end in a tail that is mostly unused. If a field `tail_bytes` stands before its last field, `copy_into`
copies only so much of that when compiled, and `clear` leaves the tail alone.
"""

import functools
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Ints32 = NDArray[np.int32]
Ints16 = NDArray[np.int16]
Ints8 = NDArray[np.int8]
Sets32 = NDArray[np.uint32]
Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Indexes = NDArray[np.uint8]  # not for arithmetic
Kind = TypeVar("Kind")

_CACHE_LINE = 64

_NUMBERS: dict[Any, Any] = {
    int: np.int64,
    bool: np.bool_,
    float: np.float64,
    np.uint64: np.uint64,
    Ints: np.int64,
    Ints32: np.int32,
    Ints16: np.int16,
    Ints8: np.int8,
    Sets32: np.uint32,
    Indexes: np.uint8,
    Floats32: np.float32,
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


def numba_type(hint: Any) -> Any:
    """Of an argument: a number, a record, or a row of either."""
    if get_origin(hint) is list:
        return from_dtype(dtype_of(get_args(hint)[0]))[::1]
    element = from_dtype(np.dtype(_NUMBERS.get(hint) or dtype_of(hint)))
    return element[::1] if get_origin(hint) else element


def new_array(kind: type, length: int) -> Any:
    """Cleared, and aligned to a cache line, so that a vector at the start of a record never straddles two."""
    size = length * dtype_of(kind).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype_of(kind)).view(np.recarray)


def new(kind: type[Kind]) -> Kind:
    return cast(Kind, new_array(kind, 1)[0])


def copy_of(record: Kind) -> Kind:
    return cast(Kind, np.frombuffer(bytearray(to_bytes(record)), cast(Any, record).dtype).view(np.recarray)[0])


def to_bytes(record: object) -> bytes:
    return cast(Any, record).tobytes()


def from_bytes(kind: type[Kind], content: bytes) -> Kind:
    return cast(Kind, array_from_bytes(kind, content)[0])


def array_from_bytes(kind: type, content: bytes) -> Any:
    return np.frombuffer(bytearray(content), dtype_of(kind)).view(np.recarray)


def copy_into(target: Kind, source: Kind) -> None:
    _bytes_of(target)[:] = _bytes_of(source)


def clear(target: object) -> None:
    _bytes_of(target)[:] = 0


def clear_first(target: object, size: int) -> None:
    """So many bytes."""
    _bytes_of(target)[:size] = 0


def offset_of(kind: type, *path: str) -> int:
    """In bytes, of a field, or of a field of a field."""
    layout, offset = dtype_of(kind), 0
    for name in path:
        layout, start = cast(Any, layout).fields[name]
        offset += start
    return offset


def address_of(record: object) -> int:
    return int(_bytes_of(record).ctypes.data)


def _bytes_of(record: object) -> NDArray[np.uint8]:
    return np.asarray(record).reshape(1).view(np.uint8)


def _head_size(kind: Any) -> int:
    return kind.offset("tail_bytes") + 8 if "tail_bytes" in kind.fields else kind.size


@intrinsic
def _copy_bytes(_context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        size = context.get_constant(types.intp, _head_size(source))
        if "tail_bytes" in source.fields:
            tail_bytes = cgutils.get_record_member(builder, arguments[1], source.offset("tail_bytes"), size.type)
            size = builder.add(size, builder.load(tail_bytes))
        cgutils.raw_memcpy(builder, *arguments, size, 1)

    return (types.void(target, source), emit) if target == source else None


@intrinsic
def _zero_bytes(_context: Any, target: Any, size: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        cgutils.memset(builder, *arguments, 0)

    return types.void(target, types.intp), emit


def _clear(target: Any) -> Any:
    size = _head_size(target)
    return lambda target: _zero_bytes(target, size)


overload(copy_into, strict=False)(lambda target, source: lambda target, source: _copy_bytes(target, source))
overload(clear, strict=False)(_clear)
overload(clear_first, strict=False)(lambda target, size: lambda target, size: _zero_bytes(target, size))
