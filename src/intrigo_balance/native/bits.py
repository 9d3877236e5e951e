"""Sets of slots, rooms or cards, as the bits of one integer."""

from collections.abc import Iterator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, overload, register_model, type_callable

from intrigo_balance.native.jit import inlined, kernel


@inlined
def only(member: int) -> int:
    return 1 << int(member)


@inlined
def all_below(member: int) -> int:
    return (1 << int(member)) - 1


@inlined
def has(members: int, member: int) -> bool:
    return (members >> int(member)) & 1 != 0


def count(members: int) -> int:
    return int(members).bit_count()


def each(members: int) -> Iterator[int]:
    """The members, lowest first. Compiled, this is a loop of two instructions and allocates nothing."""
    return (member for member in range(int(members).bit_length()) if has(members, member))


@kernel
def nth(members: int, index: int) -> int:
    for member in each(members):
        if index == 0:
            return member
        index -= 1
    return -1


class Members(types.SimpleIteratorType):  # type: ignore[misc]
    """Numba's type for what `each` returns."""


_ITERATOR = Members("members", types.int64)


@register_model(Members)
class _MembersModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(types.int64))])


@type_callable(each)
def _type_each(_context: Any) -> Any:
    return lambda members: _ITERATOR if isinstance(members, types.Integer) else None


@lower_builtin(each, types.Integer)
def _start(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, _ITERATOR)
    members = context.cast(builder, arguments[0], signature.args[0], types.int64)
    iterator.left = cgutils.alloca_once_value(builder, members)
    return iterator._getvalue()


@lower_builtin("iternext", Members)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, _signature: Any, arguments: Any, result: Any) -> None:
    iterator = context.make_helper(builder, _ITERATOR, arguments[0])
    left = builder.load(iterator.left)
    result.set_valid(cgutils.is_not_null(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), iterator.left)


@intrinsic
def _count(_context: Any, members: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, bits: builder.ctpop(bits[0])


overload(count, strict=False)(lambda members: lambda members: _count(members))
