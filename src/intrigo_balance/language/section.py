"""One moment or question of one rule, as it is being translated: its registers, and the code so far."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn

from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.language import instructions as op
from intrigo_balance.language import types as t
from intrigo_balance.language import values as v
from intrigo_balance.language.hooks import GIVEN_REGISTERS, HOOKS, MOMENTS, USUAL, Hook
from intrigo_balance.language.program import MOST_INSTRUCTIONS, MOST_REGISTERS, RuleError, Source
from intrigo_balance.language.scope import Scope, Value, game_names
from intrigo_balance.language.syntax import parse, source_of

NOWHERE = 0  # the result register of an instruction that gives nothing


@dataclass
class Label:
    """A place in the code. Jumps that are made before it is known are mended when it is."""

    jumps: list[int] = field(default_factory=list)


class Section:
    def __init__(self, scope: Scope, hook: Hook, text: str) -> None:
        self.scope, self.program, self.hook = scope, scope.program, hook
        self.source, self._lines = Source(scope.name, hook.name), text.split("\n")
        self.body = parse(text, self.source)
        self.given = {name: Value(_register(at), kinds) for at, (name, kinds) in enumerate(hook.knows.items())}
        if hook.answer:
            self.given["usual"] = Value(_register(USUAL), hook.answer)
        self.reserved = {*game_names(self.program), *scope.numbers, *scope.memories, *scope.decks}
        own = dict.fromkeys(name for name in _names_set_in(self.body) if name not in self.reserved)
        self.variables = {name: Value(_register(GIVEN_REGISTERS + at), t.UNKNOWN) for at, name in enumerate(own)}
        """Their types grow as the assignments are met."""
        self.assigned: set[str] = set()
        """Those that get a value from something other than themselves."""
        self.private_names = {name for name, memory in scope.memories.items() if memory.is_secret}
        self.is_strict = False
        """Whether the types are complete, so that a wrong one is the rule's fault."""
        self.reset()

    def reset(self) -> None:
        self.loop_names: dict[str, Value] = {}  # those of the comprehensions that are open
        self.loops: list[tuple[int, Label]] = []  # where `continue` and `break` go
        self.end = Label()
        self.registers = self.most_registers = GIVEN_REGISTERS + len(self.variables)
        self.private_registers: set[int] = set()
        self.statement_call: ast.expr | None = None
        """The call that has a line to itself, and so need give no value."""
        self.is_private_path = False
        """Whether a secret or a hand decides if this code runs."""
        self.is_hushed = False
        """Whether a value is on its way into a secret."""

    def fail(self, node: ast.AST, problem: str) -> NoReturn:
        raise RuleError(self.source_of(node), problem)

    def object(self, node: ast.AST, problem: str) -> None:
        """To a type."""
        if self.is_strict:
            self.fail(node, problem)

    def source_of(self, node: ast.AST) -> Source:
        return source_of(node, self._lines, self.source)

    def quoted(self, node: ast.AST) -> str:
        source = self.source_of(node)
        return quoted(source.text[source.start : source.end])

    def expect(self, node: ast.AST, value: Value, wanted: t.Type, hint: str = "") -> None:
        if self.is_strict and not value.type.may_be(wanted):
            self.fail(node, f"{self.quoted(node)} is {value.type.in_short()}, but this needs {wanted}{hint}")

    def allow(self, node: ast.AST, operation: int, what: str) -> None:
        if self.hook.number in (when := op.OPERATIONS[operation].when):
            return
        if self.hook.answer and when.stop <= MOMENTS.stop and operation not in op.NAMES.values():
            advice = "do that in a moment, such as round_start or board_full, and remember the result"
            self.fail(node, f"a question changes nothing, and cannot ask, roll or draw; {advice}")
        self.fail(node, f"{what} works only in {listed(list(HOOKS)[when.start : when.stop], 'or')}")

    def registers_by_name(self) -> dict[str, int]:
        return {
            name: v.index_of(held.operand) for name, held in (self.given | self.variables | self.loop_names).items()
        }

    def new_register(self, node: ast.AST, kinds: t.Type) -> Value:
        if self.registers >= MOST_REGISTERS:
            self.fail(node, "this has too many names or parts; split it into several lines or rules")
        self.registers += 1
        self.most_registers = max(self.most_registers, self.registers)
        self.private_registers.discard(self.registers - 1)
        return Value(_register(self.registers - 1), kinds)

    def emit(self, node: ast.AST, operation: int, into: Value | None, *operands: Value | int) -> None:
        if len(self.program.code) >= MOST_INSTRUCTIONS:
            self.fail(node, "the rules are too long to be played; shorten some")
        x, y, z = (*(each.operand if isinstance(each, Value) else each for each in operands), 0, 0, 0)[:3]
        self.program.code.append((operation, v.index_of(into.operand) if into else NOWHERE, x, y, z))
        self.program.sources.append(self.source_of(node) if self.is_strict else self.source)

    def compute(self, node: ast.AST, operation: int, *operands: Value | int, gives: t.Type | None = None) -> Value:
        result = self.new_register(node, gives or op.OPERATIONS[operation].gives)
        self.emit(node, operation, result, *operands)
        return result

    def jump(self, node: ast.AST, operation: int, label: Label, *operands: Value, into: Value | None = None) -> None:
        label.jumps.append(len(self.program.code))
        self.emit(node, operation, into, *operands)

    def arrive(self, label: Label, place: int | None = None) -> None:
        """Its jumps go to `place`, or else to what comes next."""
        code = self.program.code
        for at in label.jumps:
            parts = list(code[at])
            parts[1 + len(op.OPERATIONS[parts[0]].takes)] = len(code) if place is None else place
            code[at] = parts[0], parts[1], parts[2], parts[3], parts[4]

    def is_private(self, node: ast.AST) -> bool:
        """Whether its value may tell of a secret or a hand. This is taint analysis, in which an answer is public."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "ask":
            return False
        if isinstance(node, ast.Attribute):
            is_of_a_face = node.attr in ("value", "owner", "strength", "leader")
            if node.attr == "hand" or (is_of_a_face and self.program.parts.has_unseen_cards):
                return True
        if isinstance(node, ast.Name):
            return node.id in self.private_names
        return any(map(self.is_private, ast.iter_child_nodes(node)))


def _register(number: int) -> int:
    return v.thing(v.REGISTER, number)


def _names_set_in(nodes: list[ast.stmt]) -> Iterator[str]:
    """A comprehension's names are its own."""
    waiting: list[ast.AST] = list(nodes)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.comprehension):
            waiting += ast.iter_child_nodes(node)
