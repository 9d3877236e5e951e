"""A `language.Program` as the interpreter reads it."""

from typing import Annotated

from intrigo_balance.language.hooks import HOOK_COUNT
from intrigo_balance.language.instructions import OPERATION_COUNT, WIDTH
from intrigo_balance.language.program import MOST_CELLS, MOST_INSTRUCTIONS, MOST_REGISTERS, MOST_WAITS
from intrigo_balance.native.record import Ints, Ints8, Ints32, Sets32

KIND_BITS = 16


class Bytecode:
    entries: Annotated[Ints, HOOK_COUNT]
    accepts: Annotated[Ints, OPERATION_COUNT]  # for each operand, the set of its kinds, in so many KIND_BITS
    memory: int  # how many cells it takes, with the decks
    # How many of the first are secret. As many hold their lowest likely values, and as many their highest.
    secrets: int
    remembers_cards: bool
    first_deck: int
    start: Annotated[Ints32, MOST_CELLS]
    seen_by: Annotated[Ints8, MOST_CELLS]  # of each secret: a seat, or NOBODY
    # By `language.program.Wait`.
    is_secret: Annotated[Ints8, MOST_WAITS]
    live: Annotated[Ints32, MOST_WAITS]
    shows: Annotated[Ints32, MOST_WAITS, 2]
    private: Annotated[Sets32, MOST_WAITS, MOST_REGISTERS // 32 + 1]
    code: Annotated[Ints32, MOST_INSTRUCTIONS + HOOK_COUNT, WIDTH]
