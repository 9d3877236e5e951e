"""The memory of a running program, and what can be done with numbers and lists, whatever the game.

All lies in one row of cells: what the rules remember, then the registers of the hook that runs, then its lists. So a
moment that waits for an answer is saved by copying the row. A list is three cells: its length, its capacity, and the
cell at which its items start. What fails gives a FAULT in place of its result.
"""

from typing import Annotated

from intrigo_balance.language import instructions as op
from intrigo_balance.language import values as v
from intrigo_balance.language.program import MOST_CELLS, MOST_REGISTERS
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import Ints32

thing, kind_of, index_of = inlined(v.thing), inlined(v.kind_of), inlined(v.index_of)

_HEADER = 3
_MOVED = -1
CROWDED = MOST_REGISTERS + v.MOST_ITEMS + 600
"""With more cells than this in use by a hook, its dead lists are cleared away before the next instruction."""
# A question can run above a moment that waits. It may make one more list, and `tidy` needs room for a copy of all.
CELLS = MOST_CELLS + CROWDED + 2 * (CROWDED + 2 * v.LONGEST_LIST)


class Machine:
    at: int  # the next instruction
    steps: int
    frame: int  # the first register
    heap: int  # the first cell of the lists
    top: int  # the first free cell
    cells: Annotated[Ints32, CELLS]


@inlined
def operand(machine: Machine, written: int) -> int:
    return int(machine.cells[machine.frame + written - v.FIRST_REGISTER]) if written >= v.FIRST_REGISTER else written


@inlined
def number(value: int) -> int:
    return value if -v.LARGEST <= value <= v.LARGEST else v.TOO_LARGE


@inlined
def is_true(machine: Machine, value: int) -> bool:
    if kind_of(value) == v.LIST:
        return length_of(machine, value) > 0
    return value != 0 and value != v.NONE and value != v.EMPTY_WORD


@inlined
def length_of(machine: Machine, items: int) -> int:
    return int(machine.cells[index_of(items)])


@inlined
def item_of(machine: Machine, items: int, position: int) -> int:
    return int(machine.cells[machine.cells[index_of(items) + 2] + position])


@inlined
def new_list(machine: Machine, capacity: int) -> int:
    header = machine.top
    machine.cells[header], machine.cells[header + 1], machine.cells[header + 2] = 0, capacity, header + _HEADER
    machine.top += _HEADER + capacity
    return thing(v.LIST, header)


@inlined
def append(machine: Machine, items: int, item: int) -> None:
    """There must be room for it."""
    header, cells = index_of(items), machine.cells
    cells[cells[header + 2] + cells[header]] = item
    cells[header] += 1


@kernel
def make_room(machine: Machine, items: int, more: int) -> bool:
    """False if the list would be too long. A full one moves to twice the room, so that appending stays cheap."""
    header, cells, length = index_of(items), machine.cells, length_of(machine, items)
    if length + more > v.LONGEST_LIST:
        return False
    if length + more > cells[header + 1]:
        for position in range(length):
            cells[machine.top + position] = item_of(machine, items, position)
        cells[header + 1], cells[header + 2] = min(2 * (length + more), v.LONGEST_LIST), machine.top
        machine.top += cells[header + 1]
    return True


@kernel
def _extend(machine: Machine, items: int, others: int, start: int, stop: int) -> int:
    if not make_room(machine, items, stop - start):
        return v.TOO_LONG
    for position in range(start, stop):
        append(machine, items, item_of(machine, others, position))
    machine.steps += max(0, stop - start)
    return items


@inlined
def calculate(machine: Machine, operation: int, x: int, y: int, z: int) -> int:
    if operation == op.COPY:
        return x
    if operation == op.NOT:
        return 0 if is_true(machine, x) else 1
    if operation == op.LESS:
        return 1 if x < y else 0
    if operation == op.AT_MOST:
        return 1 if x <= y else 0
    if operation == op.SUBTRACT:
        return number(x - y)
    if operation == op.DIVIDE or operation == op.REMAINDER:
        return v.BY_ZERO if y == 0 else x // y if operation == op.DIVIDE else x % y
    if operation == op.LEAST or operation == op.GREATEST:
        return y if x == v.NONE or (y < x) == (operation == op.LEAST) else x
    if operation == op.FOUND:
        return v.EMPTY_LIST if x == v.NONE else x
    if operation == op.ABS:
        return abs(x)
    if operation == op.LENGTH:
        return length_of(machine, x)
    if operation == op.UNPACK:
        return 0 if length_of(machine, x) == y else v.WRONG_LENGTH
    if operation == op.NEW_LIST:
        return new_list(machine, 8)
    if operation <= op.MULTIPLY and kind_of(x) == v.NUMBER and kind_of(y) == v.NUMBER:
        return number(x * y if operation == op.MULTIPLY else x + y)
    if operation == op.ITEM or operation == op.SET_ITEM:
        position = y + length_of(machine, x) if y < 0 else y
        if not 0 <= position < length_of(machine, x):
            return v.NO_SUCH_ITEM
        if operation == op.SET_ITEM:
            machine.cells[machine.cells[index_of(x) + 2] + position] = z
        return item_of(machine, x, position)
    return _make_list(machine, operation, x, y, z)


@kernel
def _make_list(machine: Machine, operation: int, x: int, y: int, z: int) -> int:
    if operation == op.RANGE:
        return _range(machine, x, y, z)
    if kind_of(x) != v.LIST or (operation <= op.INCREASE and kind_of(y) != v.LIST):
        return v.WRONG_KIND
    length = length_of(machine, x)
    if operation == op.APPEND:
        if not make_room(machine, x, 1):
            return v.TOO_LONG
        append(machine, x, y)
        return 0
    if operation == op.INCREASE:
        return _extend(machine, x, y, 0, length_of(machine, y))
    if operation == op.SLICE:
        start, stop = _within(y, length), _within(z, length)
        return _extend(machine, new_list(machine, max(0, stop - start)), x, start, stop)
    copies, more = (max(0, y) if length > 0 else 0, 0) if operation == op.MULTIPLY else (1, length_of(machine, y))
    if length * copies + more > v.LONGEST_LIST:
        return v.TOO_LONG
    made = new_list(machine, length * copies + more)
    for _ in range(copies):
        _extend(machine, made, x, 0, length)
    return made if more == 0 else _extend(machine, made, y, 0, more)


@inlined
def _within(position: int, length: int) -> int:
    return max(0, position + length) if position < 0 else min(position, length)


@inlined
def _range(machine: Machine, start: int, stop: int, step: int) -> int:
    if step == 0:
        return v.NO_STEP
    length = max(0, -((start - stop) // step))  # (stop - start) / step, rounded up
    if length > v.LONGEST_LIST:
        return v.TOO_LONG
    made = new_list(machine, length)
    for position in range(length):
        append(machine, made, start + position * step)
    machine.steps += length
    return made


@rare
def tidy(machine: Machine) -> None:
    """Cheney's garbage collection: the lists that the registers lead to are copied above the top, and slid down."""
    spare, cell = machine.top, machine.frame
    while cell < machine.top:
        if cell == machine.heap and cell < spare:
            cell = spare
            continue
        if kind_of(int(machine.cells[cell])) == v.LIST:
            machine.cells[cell] = thing(v.LIST, _copy_list(machine, int(machine.cells[cell]), spare - machine.heap))
        cell += 1
    kept = machine.top - spare
    for offset in range(kept):
        machine.cells[machine.heap + offset] = machine.cells[spare + offset]
    machine.top = machine.heap + kept


@inlined
def _copy_list(machine: Machine, items: int, slide: int) -> int:
    """Gives where its header will be. The old one then says so too, for all else that refers to the list."""
    header, cells = index_of(items), machine.cells
    if cells[header] != _MOVED:
        length = length_of(machine, items)
        copy = new_list(machine, length)
        for position in range(length):
            append(machine, copy, item_of(machine, items, position))
        cells[index_of(copy) + 2] -= slide
        cells[header], cells[header + 1] = _MOVED, index_of(copy) - slide
    return int(cells[header + 1])
