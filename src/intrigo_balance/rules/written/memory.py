"""What written rules remember, and how their secrets are kept.

Beside each secret lies the table's belief about it, in two cells: the lowest and the highest value that it may have.
The first can also name the deck or the bag that it was drawn from, and the second say that it has been SHOWN. A seat's
copy of the table holds beliefs in place of the secrets, and a bot guesses within them.
"""

from intrigo_balance.language import instructions as op
from intrigo_balance.language import values as v
from intrigo_balance.language.hooks import GIVEN_REGISTERS
from intrigo_balance.language.machine import index_of, kind_of, tidy
from intrigo_balance.native.bits import has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.streams import derive
from intrigo_balance.rules.state import ASKING, NOBODY, ROLLING, Rules, State
from intrigo_balance.rules.written.bytecode import Bytecode
from intrigo_balance.rules.written.things import is_loose, is_on_board, loose_card, loosened, name_of, seal
from intrigo_balance.rules.written.waiting import (
    DECK_ROW,
    LEFT,
    THOUGHT_LEFT,
    count_out,
    outcomes_of,
    take_outcome,
)

SHOWN = v.UNSET


@inlined
def recall(state: State, code: Bytecode, cell: int) -> int:
    cells = state.written.machine.cells
    if cell < code.secrets and cells[cell + 2 * code.secrets] != SHOWN:
        state.written.known_to &= only(code.seen_by[cell])
    return int(cells[cell])


@kernel
def remember(rules: Rules, state: State, code: Bytecode, operation: int, cell: int, value: int, highest: int) -> int:
    cells, low, high = state.written.machine.cells, cell + code.secrets, cell + 2 * code.secrets
    if kind_of(value) == v.CARD and not is_on_board(value) and operation != op.REMEMBER:
        value, highest = loose_card(name_of(value)), loose_card(name_of(highest))
    if operation == op.REMEMBER:
        cells[cell] = value
        if cell < code.secrets and cells[high] == SHOWN:
            cells[high] = cells[low]
    elif operation == op.BELIEVE:
        cells[low], cells[high] = value, highest
    else:
        cells[low], cells[high] = state.written.lowest, state.written.highest
    return 0


@kernel
def keep_names(state: State, code: Bytecode) -> None:
    """Nothing follows a card in a hand once a moment is over, so from then on it is remembered by its name."""
    cells = state.written.machine.cells
    for cell in range(code.first_deck):
        if kind_of(int(cells[cell])) == v.CARD and not is_on_board(int(cells[cell])):
            cells[cell] = loose_card(name_of(int(cells[cell])))


@kernel
def reveal(state: State, code: Bytecode, first: int, count: int) -> int:
    cells, is_news = state.written.machine.cells, False
    for cell in range(first, first + count):
        low, high = cell + code.secrets, cell + 2 * code.secrets
        if kind_of(int(cells[low])) == v.DECK:
            count_out(state, int(cells[low]), int(cells[cell]), THOUGHT_LEFT)
        is_news |= cells[high] != SHOWN
        cells[low], cells[high] = cells[cell], SHOWN
    return 1 if is_news else 0


@kernel
def clean_up(rules: Rules, state: State, code: Bytecode) -> None:
    """Before the cards leave the board."""
    written, cells = state.written, state.written.machine.cells
    for cell in range(code.first_deck):
        if is_on_board(int(cells[cell])):
            cells[cell] = loosened(rules, state, int(cells[cell]))
    written.hands_are_mixed = False
    for viewer in range(NOBODY + 1):
        for seat in range(rules.players):
            written.known[viewer, seat] = rules.own_cards[seat]


@kernel
def hide(rules: Rules, seen: State, code: Bytecode, seat: int) -> None:
    """Takes from a copy of the table all that written rules keep from `seat`, and all that might betray it."""
    written, cells = seen.written, seen.written.machine.cells
    for row in range(code.first_deck, code.memory, DECK_ROW):
        cells[row + LEFT] = cells[row + THOUGHT_LEFT]
    for cell in range(code.secrets):
        value, low, high = int(cells[cell]), int(cells[cell + code.secrets]), cell + 2 * code.secrets
        if code.seen_by[cell] == seat and seat != NOBODY:
            if kind_of(low) == v.DECK:
                count_out(seen, low, value, LEFT)
            cells[cell + code.secrets], cells[high] = value, SHOWN
        elif cells[high] != SHOWN:
            if low == v.THE_BANK and kind_of(value) == v.SEAL:
                seen.bag[index_of(value)] += 1
            cells[cell] = cells[index_of(low)] if kind_of(low) == v.DECK else v.NONE if low == v.THE_BANK else low
    if seen.phase == ASKING or seen.phase == ROLLING:
        _hide_registers(seen, code, seat)
    if seen.phase != ASKING or seen.turn != seat:
        written.lowest = written.highest = 0
    if seen.phase != ASKING and seen.phase != ROLLING:
        machine = written.machine
        machine.at = machine.frame = machine.heap = written.rule = written.offer = written.outcomes = 0
    written.known_to = written.machine.steps = written.occasion = written.have_acted = written.answered_by = 0
    written.is_watched, written.journal_length, written.fault_at = False, 0, 0
    for rule in range(len(written.acts)):
        written.acts[rule] = 0
    for viewer in range(NOBODY + 1):
        for other in range(rules.players if viewer != seat else 0):
            written.known[viewer, other] = written.known[NOBODY, other]


@inlined
def _hide_registers(seen: State, code: Bytecode, seat: int) -> None:
    """A moment that needs one of them then fails on this copy, and is broken off."""
    written, machine = seen.written, seen.written.machine
    result, wait = code.code[machine.at, 1], code.code[machine.at, 4]
    is_asked = seen.phase == ASKING and seen.turn == seat
    for register in range(GIVEN_REGISTERS, machine.heap - machine.frame):
        is_private = has(int(code.private[wait, register // 32]), register % 32) and not has(written.known_to, seat)
        if is_private or (register == result and seen.phase == ASKING and not is_asked):
            machine.cells[machine.frame + register] = v.UNSET
    tidy(machine)
    if seen.phase == ASKING:
        written.offer, written.outcomes = machine.cells[machine.frame + result], written.outcomes if is_asked else 0


@kernel
def guess(rules: Rules, seen: State, code: Bytecode, seed: int) -> None:
    """Gives each secret that `hide` has taken a value that fits the belief."""
    cells = seen.written.machine.cells
    for cell in range(code.secrets):
        low, high, luck = int(cells[cell + code.secrets]), int(cells[cell + 2 * code.secrets]), derive(seed, cell)
        if high == SHOWN:
            continue
        if kind_of(low) == v.DECK or low == v.THE_BANK:
            outcomes = outcomes_of(rules, seen, low)
            cells[cell] = take_outcome(rules, seen, low, luck % outcomes, True) if outcomes > 0 else v.NONE
        elif kind_of(low) == kind_of(high) and low <= high:
            value = low + luck % (high - low + 1)
            if is_loose(value) and name_of(value) < rules.rooms:
                value = loose_card(rules.deck[name_of(value)])
            cells[cell] = seal(index_of(value)) if kind_of(value) == v.SEAL else value
