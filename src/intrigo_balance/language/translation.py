"""From a variant's written rules to one `Program`."""

import functools
import json
from collections.abc import Mapping
from typing import Any

from intrigo_balance.language import instructions as op
from intrigo_balance.language.hooks import HOOKS
from intrigo_balance.language.program import (
    MOST_CELLS,
    MOST_LINES,
    MOST_NEW_SEALS,
    MOST_RULES,
    Parts,
    Program,
    RuleError,
    Source,
)
from intrigo_balance.language.scope import Scope, check_new_name
from intrigo_balance.language.statements import Statements

_MOST_PASSES = 4  # a type that is still unknown after so many is checked in play alone
_MOST_LETTERS = 150_000

Written = Mapping[str, Mapping[str, Any]]


def translate(rules: Written, parts: Parts) -> Program:
    """`rules` are by name, each with the keys that a variant file gives it. Raises `RuleError`."""
    return _translate(json.dumps(rules), parts)


@functools.lru_cache(maxsize=64)
def _translate(text: str, parts: Parts) -> Program:
    rules: Written = json.loads(text)
    program = Program(parts, tuple(rules))
    _check_size(rules)
    for name, rule in rules.items():
        for seal, count in rule.get("seals", {}).items():
            check_new_name(program, seal, source := Source(name, f"seals.{seal}"))
            program.seals[seal] = count
            if len(program.seals) > MOST_NEW_SEALS:
                raise RuleError(source, f"the rules may add up to {MOST_NEW_SEALS} kinds of seal")
    scopes = [Scope(program, name, rule) for name, rule in rules.items()]
    _lay_out_memory(program)
    sections = [
        Statements(scope, hook, rule[hook.name])
        for hook in HOOKS.values()
        for scope, rule in zip(scopes, rules.values(), strict=True)
        if hook.name in rule
    ]
    for scope in scopes:
        _infer_types([each for each in sections if each.scope is scope])
    program.code, program.sources, program.waits = [], [], []
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        program.entries.setdefault(section.hook.number, len(program.code))
        section.is_strict = True
        section.translate(program.rules.index(section.scope.name))
        if not following or following.hook is not section.hook:
            program.code.append((op.DONE, 0, 0, 0, 0))
            program.sources.append(section.source)
    return program


def _check_size(rules: Written) -> None:
    lines = letters = 0
    for number, (name, rule) in enumerate(rules.items()):
        if number == MOST_RULES:
            raise RuleError(Source(name, ""), f"a variant may have up to {MOST_RULES} written rules")
        for hook in rule.keys() & HOOKS.keys():
            lines, letters = lines + len(rule[hook].strip().split("\n")), letters + len(rule[hook])
        if lines > MOST_LINES or letters > _MOST_LETTERS:
            most = f"{MOST_LINES:,} lines" if lines > MOST_LINES else f"{_MOST_LETTERS:,} letters"
            raise RuleError(Source(name, ""), f"a variant's written rules may have up to {most} together")


def _lay_out_memory(program: Program) -> None:
    cells = program.cells
    for is_secret in (True, False):
        for memory in program.memories:
            if memory.is_secret == is_secret:
                memory.cell = len(cells)
                cells += [memory.start] * memory.size
        if is_secret:
            cells *= 3  # everybody knows how a secret starts
    for deck in program.decks:
        deck.cell = len(cells)
        cells += [cell for item, copies in deck.items.items() for cell in (item, copies, copies, copies)] + [0] * 4
    if len(cells) > MOST_CELLS:
        problem = f"the rules remember too much: {len(cells):,} numbers with the decks, where {MOST_CELLS:,} fit"
        raise RuleError(Source(program.rules[-1], ""), problem)


def _infer_types(sections: list[Statements]) -> None:
    """A name's type is that of all that is ever put in it, so one rule is read until nothing new is learned."""

    def known() -> object:
        memories = [memory.type for each in sections[:1] for memory in each.scope.memories.values()]
        return memories, [(dict(each.variables), set(each.private_names)) for each in sections]

    for _ in range(_MOST_PASSES):
        before = known()
        for section in sections:
            section.program.code, section.program.sources, section.program.waits = [], [], []
            section.translate(0)
        if known() == before:
            break
