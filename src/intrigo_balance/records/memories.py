"""What written rules remember, as a record's position gives it and as a player sees it.

By rule and by name, it is a word such as `3` or `green`, or a mapping from each player, room and so on to such a word.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from intrigo_balance import numerals
from intrigo_balance.catalog.words import listed
from intrigo_balance.language import values as v
from intrigo_balance.language.program import Memory
from intrigo_balance.records import fields
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.prompts import same_word, word_for
from intrigo_balance.rules.state import State
from intrigo_balance.rules.written.memory import SHOWN
from intrigo_balance.rules.written.things import label_of

Remembered = dict[str, dict[str, Any]]


def remembered(notation: Notation, seen: State) -> Remembered:
    """`seen` comes from `show_to`. What it hides is None."""
    program, cells, found = notation.program, seen.written.machine.cells, Remembered()
    for memory in program.memories:
        words = [
            None
            if memory.is_secret and cells[cell + 2 * program.secrets] != SHOWN
            else word_for(notation, int(label_of(notation.rules, seen, int(cells[cell]))), memory.is_yes_or_no)
            for cell in range(memory.cell, memory.cell + memory.size)
        ]
        by_key = {word_for(notation, key): word for key, word in zip(memory.keys, words, strict=False)}
        found.setdefault(memory.rule, {})[memory.name] = {k: w for k, w in by_key.items() if k} if by_key else words[0]
    return found


def possible_words(notation: Notation, memory: Memory) -> dict[str, int]:
    """All that it can hold, numbers aside."""
    program, rooms, kinds = notation.program, len(notation.deck), memory.type.kinds
    counts = {v.ROOM: rooms, v.SLOT: rooms, v.NOTHING: 1} | {
        kind: len(program.names_of(kind)) for kind in (v.PLAYER, v.SEAL, v.PILE)
    }
    values = [v.thing(kind, index) for kind, count in counts.items() if kind in kinds for index in range(count)]
    values += [program.words[word] for word in sorted(memory.type.words)] + [0, 1] * (v.TRUTH in kinds)
    values += [v.thing(v.CARD, card) for card in notation.deck if v.CARD in kinds]
    return {word: value for value in values if (word := word_for(notation, value, True))}


def set_memories(notation: Notation, state: State, given: object) -> None:
    program, cells = notation.program, state.written.machine.cells
    for rule, names in fields.mapping(given, "'remembers'").items():
        rule = fields.one_of(rule, "a rule in 'remembers'", program.rules)
        memories = {each.name: each for each in program.memories if each.rule == rule}
        for name, held in fields.mapping(names, f"'remembers' of {rule}").items():
            memory = memories[fields.one_of(name, f"a name that {rule} remembers", list(memories))]
            for cell, typed in _by_cell(notation, memory, held):
                cells[cell] = _value(notation, memory, typed)


def _by_cell(notation: Notation, memory: Memory, held: object) -> Iterator[tuple[int, object]]:
    if not memory.index:
        yield memory.cell, held
        return
    keys = [word_for(notation, key) for key in memory.keys]
    if not isinstance(held, Mapping):
        raise Fault(f'{memory.name} holds a value for each {memory.index}; write it like {{"{keys[0]}": ...}}')
    for key, typed in held.items():
        yield (
            memory.cell + keys.index(fields.one_of(key, f"a {memory.index} in {memory.name}", [*filter(None, keys)])),
            typed,
        )


def _value(notation: Notation, memory: Memory, typed: object) -> int:
    words = possible_words(notation, memory)
    for word, value in words.items():
        if same_word(word) == same_word(typed):
            return value
    if (
        v.NUMBER in memory.type
        and (number := numerals.whole(same_word(typed))) is not None
        and abs(number) <= v.LARGEST
    ):
        return number
    allowed = listed(["a whole number"] * (v.NUMBER in memory.type) + list(words), "or")
    raise Fault(f"{memory.name} must be {allowed}, not {fields.shown(typed)}")
