"""Rows of 32-bit floats as single values, which the processor adds and multiplies many lanes at a time (SIMD).

Each lane is worked out by itself and sums have a fixed order, so every machine gets the same bits. Interpreted, a
vector is a NumPy array. The width comes from the array's type, so `row` takes a record's field itself, never a slice.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from intrigo_balance.native.record import Floats32

Vector = Floats32


def row(array: NDArray[Any], index: int) -> Vector:
    """The rows of an array of more than two dimensions are counted straight through."""
    return array.reshape(-1, array.shape[-1])[index].copy()


def set_row(array: NDArray[Any], index: int, vector: Vector) -> None:
    array.reshape(-1, array.shape[-1])[index] = vector


def scaled(vector: Vector, factor: float) -> Vector:
    return vector * np.float32(factor)


def where_positive(gate: Vector, vector: Vector) -> Vector:
    """`vector`, with 0 in the lanes in which `gate` is not above 0. With itself as the gate, this is a ReLU."""
    return np.where(gate > 0, vector, np.float32(0))


def positive_lanes(vector: Vector) -> int:
    """As a set."""
    return _as_set(vector > 0)


def differing_lanes(one: Vector, other: Vector) -> int:
    """For rows of whole numbers."""
    return _as_set(one != other)


def lane_sum(vector: Vector) -> float:
    """Pairwise: the upper half is added to the lower until one lane is left."""
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return float(vector[0])


def _as_set(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any, width: int) -> None:
        self.lane, self.width = lane, width
        super().__init__(f"vector({lane}, {width})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.lane).get_value_type(), kind.width))


def _pointer_to_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    vector = context.get_value_type(_VectorType(kind.dtype, kind.shape[-1]))
    start = builder.bitcast(context.make_array(kind)(context, builder, arguments[0]).data, vector.as_pointer())
    return builder.gep(start, [context.cast(builder, arguments[1], signature.args[1], types.intp)])


type_callable(row)(lambda _: lambda array, index: _VectorType(array.dtype, array.shape[-1]))
type_callable(set_row)(lambda _: lambda array, index, vector: types.none)
type_callable(scaled)(lambda _: lambda vector, factor: vector)
type_callable(where_positive)(lambda _: lambda gate, vector: vector)
type_callable(positive_lanes)(lambda _: lambda vector: types.int64)
type_callable(differing_lanes)(lambda _: lambda one, other: types.int64)
type_callable(lane_sum)(lambda _: lambda vector: types.float64)


@lower_builtin(row, types.NestedArray, types.Integer)
def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_pointer_to_row(context, builder, signature, arguments), align=1)


@lower_builtin(set_row, types.NestedArray, types.Integer, _VectorType)
def _set_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.store(arguments[2], _pointer_to_row(context, builder, signature, arguments), align=1)
    return context.get_dummy_value()


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes))


@lower_builtin(scaled, _VectorType, types.Number)
def _scaled(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    vector, factor = arguments[0], context.cast(builder, arguments[1], signature.args[1], types.float32)
    first = builder.insert_element(vector.type(ir.Undefined), factor, ir.IntType(32)(0))
    return builder.fmul(vector, _lanes(builder, first, [0] * vector.type.count))


@lower_builtin(where_positive, _VectorType, _VectorType)
def _where_positive(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    gate, vector = arguments
    return builder.select(builder.fcmp_ordered(">", gate, gate.type(None)), vector, vector.type(None))


def _to_set(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), ir.IntType(64))


@lower_builtin(positive_lanes, _VectorType)
def _positive_lanes(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return _to_set(builder, builder.fcmp_ordered(">", arguments[0], arguments[0].type(None)))


@lower_builtin(differing_lanes, _VectorType, _VectorType)
def _differing_lanes(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return _to_set(builder, builder.icmp_signed("!=", *arguments))


@lower_builtin(lane_sum, _VectorType)
def _lane_sum(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    (vector,) = arguments
    while half := vector.type.count // 2:
        vector = builder.fadd(*(_lanes(builder, vector, list(range(start, start + half))) for start in (0, half)))
    return builder.fpext(builder.extract_element(vector, ir.IntType(32)(0)), ir.DoubleType())


def _lane_by_lane(operation: Callable[..., Any], instruction: str) -> None:
    type_callable(operation)(
        lambda _: lambda one, other: one if isinstance(one, _VectorType) and one == other else None
    )
    lower_builtin(operation, _VectorType, _VectorType)(
        lambda _context, builder, _signature, arguments: getattr(builder, instruction)(*arguments)
    )


_lane_by_lane(operator.add, "fadd")
_lane_by_lane(operator.sub, "fsub")
_lane_by_lane(operator.mul, "fmul")
