"""Statements: the lines of a moment or a question."""

import ast

from intrigo_balance.language import instructions as op
from intrigo_balance.language import types as t
from intrigo_balance.language import values as v
from intrigo_balance.language.calls import Calls
from intrigo_balance.language.program import Memory
from intrigo_balance.language.scope import Value
from intrigo_balance.language.section import Label

_WAITS = ("ask", "roll", "draw")
_NOT_IN_THE_LANGUAGE = {
    ast.While: "there is no 'while'; to try something up to ten times, write 'for each in range(10):'",
    ast.AnnAssign: "to give a name a value, write =; a moment or a question goes on a line of its own, less indented",
}
_INSTEAD = {
    op.DUCATS: "; ducats move with pay(source, target, n)",
    op.TOTAL_POINTS: "; set .points[area]",
    op.VALUE: "; set its .strength",
    op.SLOT: "; use move(card, slot)",
    op.CARD: "; use move(card, slot)",
    op.HAND: "; use swap(card, card) or move(card, slot)",
    op.TOP_PRICE: "; answer the question `price`",
}


class Statements(Calls):
    def translate(self, rule_number: int) -> None:
        self.reset()
        start, code, whole = len(self.program.code), self.program.code, ast.Pass()
        self.emit(whole, op.BEGIN, None, rule_number, 0)
        for name in self.variables.keys() & self.given.keys():  # later rules need what the hook knows, unchanged
            self._assign(ast.Name(name, ast.Store()), self.given[name])
        if self.hook.answer and len(self.body) == 1 and isinstance(self.body[0], ast.Expr):
            self._answer(self.body[0].value)
        else:
            self._block(self.body)
            if self.hook.answer and not any(
                isinstance(node, ast.Return) for each in self.body for node in ast.walk(each)
            ):
                self.fail(whole, "this question gives no answer; write one expression, or lines with 'return'")
        self.arrive(self.end)
        code[start] = (op.BEGIN, 0, rule_number, self.most_registers, 0)

    def _block(self, statements: list[ast.stmt], condition: ast.expr | None = None) -> None:
        was_private = self.is_private_path
        self.is_private_path |= condition is not None and self.is_private(condition)
        for statement in statements:
            registers = self.registers
            self._statement(statement)
            self.registers = registers
        self.is_private_path = was_private

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(value=ast.Call() as call) if not self.hook.answer:
                self.statement_call = call
                self.value(call)
            case ast.Expr():
                self.value(node.value)
                hint = (
                    "put 'return' before the answer" if self.hook.answer else "to give something a value, write one ="
                )
                self.object(node, f"this line does nothing; {hint}")
            case ast.Assign():
                self._assignment(node, node.targets, node.value)
            case ast.AugAssign():
                self._assignment(node, [node.target], node.value)
            case ast.If():
                otherwise, done = Label(), Label()
                self.branch(node.test, otherwise, False)
                self._block(node.body, node.test)
                if node.orelse:
                    self.jump(node, op.JUMP, done)
                self.arrive(otherwise)
                self._block(node.orelse, node.test)
                self.arrive(done)
            case ast.For(orelse=[]):
                again, done, item = self.open_loop(node.iter)
                self._note_private([node.target], node.iter)
                self._assign(node.target, item)
                self.loops.append((again, done))
                self._block(node.body, node.iter)
                self.loops.pop()
                self.emit(node, op.JUMP, None, again)
                self.arrive(done)
            case ast.Continue() if self.loops:
                self.emit(node, op.JUMP, None, self.loops[-1][0])
            case ast.Break() if self.loops:
                self.jump(node, op.JUMP, self.loops[-1][1])
            case ast.Continue() | ast.Break():
                self.fail(node, "this belongs in a 'for'; to stop here, write 'return'")
            case ast.Return():
                if node.value and not self.hook.answer:
                    self.fail(node, f"{self.hook.name} is a moment, and gives no answer; write 'return' alone")
                if node.value:
                    self._answer(node.value)
                self.jump(node, op.JUMP, self.end)
            case ast.Pass():
                pass
            case _:
                self.fail(node, _NOT_IN_THE_LANGUAGE.get(type(node), "this is not part of the rule language"))

    def _answer(self, node: ast.expr) -> None:
        answers = {t.NUMBER: op.ANSWER_NUMBER, t.TRUTH: op.ANSWER_TRUTH}
        operation = answers.get(self.given["usual"].type, op.ANSWER_PLAYER)
        self.emit(node, operation, None, *self.operands(operation, node))

    def _assignment(self, node: ast.Assign | ast.AugAssign, targets: list[ast.expr], given: ast.expr) -> None:
        self._note_private(targets, given)
        self.is_hushed = any((memory := self.memory_in(each)) and memory.is_secret for each in targets)
        if isinstance(node, ast.Assign):
            value = self.value(given)
            for target in targets:
                self._assign(target, value, given)
        else:  # the target is worked out once, and before the value
            reader, operands, kinds = self._place(node.target)
            old = self.value(node.target) if reader == op.COPY else self.compute(node, reader, *operands, gives=kinds)
            value = self.arithmetic(node, node.op, (node.target, old), given)
            self._store(node.target, reader, operands, value, None)
        self.is_hushed = False

    def _note_private(self, targets: list[ast.expr], given: ast.expr) -> None:
        is_an_answer = isinstance(given, ast.Call) and not self.is_private(given)
        if self.is_private(given) or (self.is_private_path and not is_an_answer):
            names = {each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)}
            is_local = [not self.memory_in(target) and not isinstance(target, ast.Attribute) for target in targets]
            self.private_names |= names & self.variables.keys() if any(is_local) else set()

    def _assign(self, target: ast.expr, value: Value, given: ast.expr | None = None) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            self.expect(given or target, value, t.LIST)
            self.emit(target, op.UNPACK, None, value, len(target.elts))
            items = [self.compute(target, op.ITEM, value, at, gives=value.type.item) for at in range(len(target.elts))]
            for each, item in zip(target.elts, items, strict=True):
                self._assign(each, item)
            return
        if isinstance(target, ast.Name):
            self.assigned |= {target.id}
        self._store(target, *self._place(target)[:2], value, given)

    def _place(self, target: ast.expr) -> tuple[int, list[Value], t.Type]:
        """What can be set: the operation that reads it, the operands of that, and its type."""
        if memory := self.memory_in(target):
            self.allow(target, op.REMEMBER, "this")
            return op.RECALL, [self.cell_of(target)], memory.type
        if isinstance(target, ast.Name) and target.id in self.variables:
            return op.COPY, [], self.variables[target.id].type
        reader, operands = self.reader_of(target) or (None, [])
        if reader is None and isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
            if not (isinstance(target.value, ast.Subscript | ast.Name) and not self.reader_of(target.value)):
                self.fail(target, f"{self.quoted(target.value)} cannot be changed")
            operands = self.operands(op.ITEM, target.value, target.slice)
            return op.ITEM, operands, operands[0].type.item
        if reader is None or reader not in op.SETTERS:
            hint = _INSTEAD.get(
                reader or 0, "; for a value of your own, choose another name" * isinstance(target, ast.Name)
            )
            self.object(target, f"{self.quoted(target)} cannot be set{hint}")
            return op.COPY, [], t.UNKNOWN
        self.allow(target, op.SETTERS[reader], f"setting {self.quoted(target)}")
        return reader, operands, op.OPERATIONS[reader].gives

    def _store(
        self, target: ast.expr, reader: int, operands: list[Value], value: Value, given: ast.expr | None
    ) -> None:
        if memory := self.memory_in(target):
            self.expect(given or target, value, t.SINGLE, "; a rule remembers one value, or one for each of something")
            memory.type |= value.type & t.SINGLE
            self.emit(target, op.REMEMBER, None, *operands, value)
            if memory.is_secret:
                self._tell_of_secret(target, memory, operands[0], value, given)
        elif reader == op.ITEM:
            self.emit(target, op.SET_ITEM, None, *operands, value)
            if isinstance(target, ast.Subscript):
                self._widen(target.value, t.list_of(value.type))
        elif reader != op.COPY:
            self.expect(given or target, value, op.OPERATIONS[op.SETTERS[reader]].takes[-1])
            self.emit(target, op.SETTERS[reader], None, *operands, value)
        elif isinstance(target, ast.Name) and target.id in self.variables:
            self.emit(given or target, op.COPY, self.variables[target.id], value)
            self._widen(target, value.type)

    def _widen(self, target: ast.expr, kinds: t.Type) -> None:
        if isinstance(target, ast.Subscript):
            self._widen(target.value, t.list_of(kinds))
        elif isinstance(target, ast.Name) and (old := self.variables.get(target.id)):
            self.variables[target.id] = Value(old.operand, old.type | kinds)

    def _tell_of_secret(
        self, node: ast.expr, memory: Memory, cell: Value, value: Value, given: ast.expr | None
    ) -> None:
        """What the others can tell of a secret that has just been set. Where that is nothing, their belief stays."""
        if given is None or self.is_private_path:
            return
        waits = [each for each in ast.walk(given) if isinstance(each, ast.Call) and ast.unparse(each.func) in _WAITS]
        if waits == [given] and not any(map(self.is_private, waits[0].args)):
            self.emit(node, op.BELIEVE_OFFER, None, cell)
        elif not waits and not self.is_private(given):
            self.emit(node, op.BELIEVE, None, cell, value, value)
        elif len(kinds := memory.type.kinds - {v.NOTHING}) == 1:
            parts, (kind,) = self.program.parts, kinds
            things = {v.ROOM: parts.rooms, v.SLOT: parts.rooms, v.SEAL: 5, v.CARD: parts.rooms}
            if count := things.get(kind, len(self.program.names_of(kind))):
                self.emit(node, op.BELIEVE, None, cell, v.thing(kind, 0), v.thing(kind, count - 1))
