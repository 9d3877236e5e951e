"""The inputs that mean something under one variant alone: what its written rules remember, and which pile, seat and
round is which. Their rows start at 0, and are learned in adapting.
"""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.inputs import WHOLE_TABLE, Position, put, put_between
from intrigo_balance.bots.expert.sight import Sight, on_money_scale
from intrigo_balance.language import values as v
from intrigo_balance.language.machine import index_of, kind_of
from intrigo_balance.native.bits import has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.moves import is_sold_out
from intrigo_balance.rules.state import PLACING, Rules, State

_IS_SET, _AMOUNT, _NAMES_IT, _AS_A_ROUND, _WHICH = 0, 1, 2, 3, 7  # the rows of one remembered name


@kernel
def encode_particulars(rules: Rules, table: State, sight: Sight, position: Position) -> None:
    put(position, WHOLE_TABLE, i.at(i.ROUND, min(table.round_number, i.ROUNDS - 1), 0, 0, 0), 1.0)
    for seat in range(rules.players if sight.tells_seats else 0):
        put(position, seat, i.at(i.SEAT, seat, 0, 0, 0), 1.0)
    for pile in range(rules.piles):
        if not is_sold_out(rules, table, pile):
            price = rules.prices[pile, table.hired[pile]]
            put_between(position, WHOLE_TABLE, i.at(i.PILE, pile, 0, 0, 0), i.MONEY, on_money_scale(sight, price))
            for seat in range(rules.players):
                if price <= table.purses[seat] and 0 < sight.turns[seat] <= 2:
                    put(position, seat, i.at(i.PILE, pile, 1, sight.turn_classes[seat], 0), 1.0)
    for name in range(sight.memory_count):
        first, kind = sight.memories[name, 0], sight.memories[name, 2]
        for index in range(sight.memories[name, 1]):
            seat = index if kind == v.PLAYER else WHOLE_TABLE
            if kind == v.ROOM and table.phase == PLACING and has(table.seal_rooms | table.ducat_rooms, index):
                seat = int(sight.scored.takers[index])
            _encode_value(table, int(table.written.machine.cells[first + index]), name, seat, position)


@inlined
def _encode_value(table: State, value: int, name: int, seat: int, position: Position) -> None:
    """A number may be an amount, the round in which something falls due, or just one of several options."""
    row = i.at(i.MEMORY, name, 0, 0, 0)
    if value == 0 or value == v.NONE:
        return
    put(position, seat, row + _IS_SET, 1.0)
    if kind_of(value) == v.NUMBER:
        put(position, seat, row + _AMOUNT, max(-4.0, min(value / 4, 4.0)))
        put(position, seat, row + _AS_A_ROUND + max(0, min(value - table.round_number + 1, 3)), 1.0)
    if kind_of(value) == v.PLAYER:
        put(position, index_of(value), row + _NAMES_IT, 1.0)
    else:
        put(position, seat, row + _WHICH + index_of(value) % (i.MEMORY_CLASSES - _WHICH), 1.0)
