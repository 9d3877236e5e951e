"""The loop that runs bytecode. It is a register machine, and checks the kind of each operand before it is used, so no
program can reach outside the table, whatever the checker has let through.
"""

from intrigo_balance.language import hooks as h
from intrigo_balance.language import instructions as op
from intrigo_balance.language import values as v
from intrigo_balance.language.machine import (
    CROWDED,
    calculate,
    index_of,
    is_true,
    item_of,
    kind_of,
    length_of,
    operand,
    tidy,
)
from intrigo_balance.native.bits import has, only
from intrigo_balance.native.jit import Entry, inlined, kernel, rare
from intrigo_balance.native.record import clear_first, offset_of
from intrigo_balance.rules.hooks import CLEAN_UP, GUESS, HIDE, RESUME, SET_UP
from intrigo_balance.rules.state import ASKING, JOURNAL_LENGTH, OVER, ROLLING, Rules, State, Written
from intrigo_balance.rules.written import memory
from intrigo_balance.rules.written.bytecode import KIND_BITS, Bytecode
from intrigo_balance.rules.written.doing import do
from intrigo_balance.rules.written.reading import compare, read
from intrigo_balance.rules.written.things import holder_of, label_of, player
from intrigo_balance.rules.written.waiting import make_offer, take_outcome

_FIRST_CELL = offset_of(Written, "machine", "cells")
_STOPS = v.thing(v.REGISTER, 0)  # in place of a result, where the moment waits or has ended the game


@Entry
def interpreter(
    rules: Rules, state: State, job: int, first: int, second: int, third: int, fourth: int, code: Bytecode
) -> int:
    """Gives a question's answer. For a moment, gives whether it is over and the game goes on."""
    written, machine = state.written, state.written.machine
    if job < h.PRICE or job == RESUME:
        if job == RESUME:
            _take_up(rules, state, code, first)
        else:
            written.moment, written.known_to, written.have_acted, written.occasion = job, -1, 0, 0
            machine.top = code.memory  # on a bot's copy of the table, a moment that waited may have been broken off
            _open(state, code, job, first, second, third, fourth)
        answer = _run(rules, state, code, written.moment)
        if state.phase != ASKING and state.phase != ROLLING:
            machine.top = code.memory
            if code.remembers_cards:
                memory.keep_names(state, code)
    elif job < RESUME:
        return _ask_question(rules, state, code, job, first, second, third, fourth)
    else:
        answer = _look_after_memory(rules, state, code, job, first)
    state.tail_bytes = _FIRST_CELL + 4 * machine.top
    return answer


@inlined
def _open(state: State, code: Bytecode, hook: int, first: int, second: int, third: int, fourth: int) -> None:
    machine, frame = state.written.machine, state.written.machine.top
    machine.at, machine.steps, machine.frame = code.entries[hook], 0, frame
    machine.cells[frame], machine.cells[frame + 1], machine.cells[frame + 2] = first, second, third
    machine.cells[frame + h.USUAL] = fourth


@inlined
def _ask_question(rules: Rules, state: State, code: Bytecode, hook: int, x: int, y: int, z: int, usual: int) -> int:
    """Its registers lie above those of any moment that waits, and that is left as it was."""
    written, machine = state.written, state.written.machine
    paused = machine.at, machine.steps, machine.frame, machine.heap, machine.top, written.rule, written.known_to
    occasion = ((state.round_number << 8 | state.lap) << 8 | state.rooms_scored) << 8 | state.turn << 4 | state.phase
    if occasion != written.occasion or hook == h.STRENGTH:
        written.occasion, written.have_acted = occasion, 0
    _open(state, code, hook, x, y, z, usual)
    _run(rules, state, code, hook)
    answer = int(machine.cells[machine.frame + h.USUAL])
    machine.at, machine.steps, machine.frame, machine.heap, machine.top, written.rule, written.known_to = paused
    return answer


@rare
def _look_after_memory(rules: Rules, state: State, code: Bytecode, job: int, given: int) -> int:
    if job == SET_UP:
        clear_first(state.written, _FIRST_CELL)
        state.written.machine.top = code.memory
        for cell in range(code.memory):
            state.written.machine.cells[cell] = code.start[cell]
    elif job == CLEAN_UP:
        memory.clean_up(rules, state, code)
    elif job == HIDE:
        memory.hide(rules, state, code, given)
    elif job == GUESS:
        memory.guess(rules, state, code, given)
    return 0


@kernel
def _run(rules: Rules, state: State, code: Bytecode, hook: int) -> int:
    written, machine = state.written, state.written.machine
    at = machine.at
    while True:
        machine.steps += 1
        operation, target = code.code[at, 0], machine.frame + code.code[at, 1]
        x, y = operand(machine, int(code.code[at, 2])), operand(machine, int(code.code[at, 3]))
        z, accepts = operand(machine, int(code.code[at, 4])), code.accepts[operation]
        following, result = at + 1, 0
        if accepts >> kind_of(x) & accepts >> KIND_BITS + kind_of(y) & accepts >> 2 * KIND_BITS + kind_of(z) & 1 == 0:
            result = v.UNSET if v.UNSET in (x, y, z) else v.WRONG_KIND
        elif operation == op.JUMP:
            following, result = x, 0 if machine.steps <= v.MOST_STEPS else v.TOO_MANY_STEPS
        elif operation <= op.JUMP_UNLESS:
            following = y if is_true(machine, x) == (operation == op.JUMP_IF) else following
        elif operation == op.NEXT:
            following = following if y < length_of(machine, x) else z
            result = item_of(machine, x, y) if y < length_of(machine, x) else 0
            machine.cells[machine.frame + index_of(int(code.code[at, 3]))] = y + 1
        elif operation <= op.DONE:
            if operation == op.DONE or (hook == h.TURN_START and written.skips_turn):
                return 1
            written.rule, machine.heap, machine.top = x, machine.frame + y, machine.frame + y
            for register in range(machine.frame + h.GIVEN_REGISTERS, machine.heap):
                machine.cells[register] = v.UNSET
        elif operation <= op.RANGE:
            result = calculate(machine, operation, x, y, z)
        elif operation <= op.WITHIN:
            result = compare(rules, state, operation, x, y)
        elif operation == op.LOCATE:
            result = x + index_of(y) if kind_of(y) == z else v.WRONG_KIND
        elif operation == op.RECALL:
            result = memory.recall(state, code, x)
        elif operation < op.ANSWER_NUMBER:
            result = read(rules, state, operation, x, y)
        else:
            machine.at = at
            result = _act(rules, state, code, operation, x, y, z)
            if result == _STOPS:
                return 0
        if target != machine.frame:
            machine.cells[target] = result
        if machine.top - machine.frame > CROWDED and kind_of(result) != v.FAULT:
            machine.steps += CROWDED // 16
            tidy(machine)
            result = v.TOO_MANY_ITEMS if machine.top - machine.frame > CROWDED else result
        if kind_of(result) == v.FAULT:
            _note_fault(written, at, result, x, y, z)
            return 1
        at = following


@kernel
def _act(rules: Rules, state: State, code: Bytecode, operation: int, x: int, y: int, z: int) -> int:
    written, machine = state.written, state.written.machine
    if operation <= op.ANSWER_TRUTH:
        answer = max(0, x) if operation == op.ANSWER_NUMBER else x
        answer = (1 if is_true(machine, x) else 0) if operation == op.ANSWER_TRUTH else answer
        usual, cells, frame = int(machine.cells[machine.frame + h.USUAL]), machine.cells, machine.frame
        if answer != usual:
            written.answered_by, machine.cells[machine.frame + h.USUAL] = written.rule, answer
            _count_act(written)
            _write_journal(rules, state, int(cells[frame]), int(cells[frame + 1]), int(cells[frame + 2]), usual, answer)
        return 0
    if operation <= op.BELIEVE_OFFER:
        return memory.remember(rules, state, code, operation, x, y, z)
    if operation >= op.ASK:
        return _wait(rules, state, code, operation, x, y)
    entry = written.journal_length
    x = player(state.turn) if operation == op.SKIP_TURN else x
    _write_journal(rules, state, x, y, z, _holders(rules, state, operation, x, y), 0)  # before the cards move
    result = memory.reveal(state, code, x, y) if operation == op.REVEAL else do(rules, state, operation, x, y, z)
    if result == 0 or kind_of(result) == v.FAULT:
        written.journal_length = entry
        return result
    _count_act(written)
    if written.journal_length > entry:
        written.journal[entry, 5] = result
    if operation == op.SKIP_TURN and written.fault == 0:
        written.fault_at = machine.at  # to blame, should the round never end
    return _STOPS if state.phase == OVER else result


@inlined
def _wait(rules: Rules, state: State, code: Bytecode, operation: int, x: int, y: int) -> int:
    written, machine = state.written, state.written.machine
    result, wait = machine.frame + code.code[machine.at, 1], code.code[machine.at, 4]
    offer = make_offer(rules, state, operation, x, y)
    if kind_of(offer) == v.FAULT:
        return offer
    if written.outcomes == 0:
        return v.NONE
    if written.outcomes == 1 and operation == op.ASK:
        return take_outcome(rules, state, offer, 0, code.is_secret[wait] != 0)
    machine.cells[result] = offer
    for register in range(machine.frame + code.live[wait], machine.heap):
        machine.cells[register] = v.UNSET
    tidy(machine)
    if machine.top - machine.frame > CROWDED:
        return v.TOO_MANY_ITEMS
    written.offer, written.paused_phase, written.paused_turn = machine.cells[result], state.phase, state.turn
    state.phase, state.turn = (ASKING, index_of(x)) if operation == op.ASK else (ROLLING, state.turn)
    return _STOPS


@inlined
def _take_up(rules: Rules, state: State, code: Bytecode, outcome: int) -> None:
    written, machine = state.written, state.written.machine
    asked, wait = state.turn, code.code[machine.at, 4]
    shown, more = (
        int(machine.cells[machine.frame + code.shows[wait, 0]]),
        int(machine.cells[machine.frame + code.shows[wait, 1]]),
    )
    value = take_outcome(rules, state, written.offer, outcome, code.is_secret[wait] != 0)
    machine.cells[machine.frame + code.code[machine.at, 1]] = value
    state.phase, state.turn = written.paused_phase, written.paused_turn
    _write_journal(rules, state, asked, shown, more, 0, label_of(rules, state, value))
    machine.at += 1


@inlined
def _count_act(written: Written) -> None:
    written.acts[written.rule] += 0 if has(written.have_acted, written.rule) else 1
    written.have_acted |= only(written.rule)


@inlined
def _holders(rules: Rules, state: State, operation: int, x: int, y: int) -> int:
    """Of two cards that are swapped, for the journal: 8 * the first's + the second's."""
    is_told = state.written.is_watched and operation == op.SWAP and kind_of(x) == kind_of(y) == v.CARD
    return 8 * holder_of(rules, state, x) + holder_of(rules, state, y) if is_told else 0


@kernel
def _write_journal(rules: Rules, state: State, x: int, y: int, z: int, usual: int, result: int) -> None:
    written, entry = state.written, state.written.journal_length
    if written.is_watched and entry < JOURNAL_LENGTH:
        written.journal[entry, 0], written.journal[entry, 5] = written.machine.at, result
        written.journal[entry, 1], written.journal[entry, 2] = label_of(rules, state, x), label_of(rules, state, y)
        written.journal[entry, 3], written.journal[entry, 4] = label_of(rules, state, z), usual
        written.journal_length += 1


@rare
def _note_fault(written: Written, at: int, fault: int, x: int, y: int, z: int) -> None:
    if written.fault == 0:
        written.fault, written.fault_at = fault, at
        written.fault_with[0], written.fault_with[1], written.fault_with[2] = x, y, z
