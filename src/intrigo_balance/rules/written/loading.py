"""Laying a translated program out for the interpreter."""

import functools
import weakref
from typing import Any, cast

import numpy as np

from intrigo_balance.language import Program
from intrigo_balance.language import values as v
from intrigo_balance.language.instructions import DUCATS, OPERATIONS
from intrigo_balance.language.types import NUMBER, Type
from intrigo_balance.native.callback import Binding
from intrigo_balance.native.record import new
from intrigo_balance.rules.hooks import RESUME
from intrigo_balance.rules.state import NOBODY, Rules, State
from intrigo_balance.rules.written.bytecode import KIND_BITS, Bytecode
from intrigo_balance.rules.written.interpreter import interpreter


def load_program(rules: Rules, program: Program) -> None:
    """The interpreter is compiled now if it has not been."""
    binding = _bound(program)
    binding.write_to(rules.interpreter)
    rules.hooks = sum(1 << hook for hook in (*program.entries, RESUME))
    rules.reads_purses = program.uses(DUCATS)
    weakref.finalize(cast(Any, rules).base, lambda _: None, binding)  # the bytecode lives as long as the rules do


@functools.lru_cache(maxsize=16)
def _bound(program: Program) -> Binding:
    code = new(Bytecode)
    code.entries[list(program.entries)] = list(program.entries.values())
    code.accepts[:] = [
        sum(_kind_set(kinds) << KIND_BITS * at for at, kinds in enumerate((*each.takes, NUMBER, NUMBER, NUMBER)[:3]))
        for each in OPERATIONS
    ]
    code.memory, code.secrets = len(program.cells), program.secrets
    code.first_deck = program.decks[0].cell if program.decks else len(program.cells)
    code.remembers_cards = any(v.CARD in each.type for each in program.memories)
    code.start[: len(program.cells)] = program.cells
    for memory in (each for each in program.memories if each.is_secret):
        code.seen_by[memory.cell : memory.cell + memory.size] = (
            range(memory.size) if memory.index == "player" else NOBODY
        )
    for number, wait in enumerate(program.waits):
        code.is_secret[number], code.live[number] = wait.is_secret, wait.live
        code.shows[number, : len(wait.shows)] = [register for _, register in wait.shows]
        for register in wait.private:
            code.private[number, register // 32] |= 1 << register % 32
    code.code[: len(program.code)] = program.code
    return Binding(interpreter, (new(Rules), new(State), *[np.int64(0)] * 5), code)


def _kind_set(kinds: Type) -> int:
    return sum({1 << (v.NUMBER if kind == v.TRUTH else kind) for kind in kinds.kinds})
