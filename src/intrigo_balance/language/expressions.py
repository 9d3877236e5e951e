"""Expressions. Each is checked, and leaves its value in a register, unless it is a constant."""

import ast
from collections.abc import Callable

from intrigo_balance.catalog.hints import closest, did_you_mean
from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.language import instructions as op
from intrigo_balance.language import types as t
from intrigo_balance.language import values as v
from intrigo_balance.language.hooks import HOOKS
from intrigo_balance.language.program import INDEXES, Memory
from intrigo_balance.language.scope import Value, constant, game_names
from intrigo_balance.language.section import Label, Section

_ARITHMETIC = {
    ast.Add: op.ADD,
    ast.Sub: op.SUBTRACT,
    ast.Mult: op.MULTIPLY,
    ast.FloorDiv: op.DIVIDE,
    ast.Mod: op.REMAINDER,
}
_ORDERS = {ast.Lt: (op.LESS, 1), ast.LtE: (op.AT_MOST, 1), ast.Gt: (op.LESS, -1), ast.GtE: (op.AT_MOST, -1)}
_AS_NUMBER = {
    v.CARD: "its .value or .strength", v.PLAYER: "its .seat, .ducats or .total_points",
    v.ROOM: "its .number or .ducats", v.SLOT: "its .number", v.PILE: "its .cards_left",
    v.BANK: "bank.ducats", v.LIST: "len(...)",
}  # fmt: skip
_OTHER_WORDS = {
    "coins": "ducats", "money": "ducats", "purse": "ducats", "gold": "ducats", "family": "owner", "colour": "owner",
    "color": "owner", "score": "total_points", "neighbours": "beside", "neighbors": "beside", "winner": "leader",
    "area": "seal", "round_number": "round", "seals": "areas", "random": "roll", "length": "len", "count": "len",
}  # fmt: skip


def suggestion(word: str, known: list[str]) -> str:
    return did_you_mean(_OTHER_WORDS[word] if _OTHER_WORDS.get(word) in known else closest(word, known))


class Expressions(Section):
    def value(self, node: ast.expr) -> Value:
        first_register, found = self.registers, self._value(node)
        if self.is_strict and self.is_private(node) and v.kind_of(found.operand) == v.REGISTER:
            self.private_registers |= {v.index_of(found.operand)} & set(range(first_register, self.registers))
        return found

    def typed(self, node: ast.expr, wanted: t.Type) -> Value:
        found = self.value(node)
        self.expect(node, found, wanted, _to_number(found.type) if v.NUMBER in wanted else "")
        return found

    def operands(self, operation: int, *nodes: ast.expr) -> list[Value]:
        return [self.typed(node, wanted) for node, wanted in zip(nodes, op.OPERATIONS[operation].takes, strict=False)]

    def call(self, node: ast.Call) -> Value:
        raise NotImplementedError

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=int() as number) if abs(number) > v.LARGEST:
                self.fail(node, f"numbers go up to {v.LARGEST:,}")
            case ast.Constant(value=int() | str() | None):
                return constant(self.program, node.value)
            case ast.Constant(value=float()):
                self.fail(node, "numbers are whole; for half of something, write // 2")
            case ast.Name():
                return self._name(node)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Subscript():
                return self._subscript(node)
            case ast.Call():
                return self.call(node)
            case ast.UnaryOp(op=ast.Not()):
                return self.compute(node, op.NOT, self.value(node.operand))
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int())):
                return Value(-self.value(node.operand).operand, t.NUMBER)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                sign = op.SUBTRACT if isinstance(node.op, ast.USub) else op.ADD
                return self.compute(node, sign, 0, self.typed(node.operand, t.NUMBERS))
            case ast.BinOp():
                return self.arithmetic(node, node.op, (node.left, self.value(node.left)), node.right)
            case ast.BoolOp():
                return self._and_or(node)
            case ast.Compare():
                return self._comparisons(node)
            case ast.IfExp():
                return self._either(node)
            case ast.List() | ast.Tuple():
                return self.new_list(node, [self.value(item) for item in node.elts])
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node)
        return self.fail(node, f"{self.quoted(node)} is not part of the rule language")

    def _comprehension(self, node: ast.expr) -> Value:
        made, kinds = self.new_list(node, []), []

        def append(item: Value) -> None:
            self.emit(node, op.APPEND, None, made, item)
            kinds.append(item.type)

        self.for_each(node, append)
        return Value(made.operand, t.list_of(kinds[0]))

    def new_list(self, node: ast.expr, items: list[Value]) -> Value:
        made = self.compute(node, op.NEW_LIST, gives=t.list_of(t.union(item.type for item in items)))
        for item in items:
            self.emit(node, op.APPEND, None, made, item)
        return made

    def _name(self, node: ast.Name) -> Value:
        name, scope = node.id, self.scope
        if found := self.loop_names.get(name) or self.variables.get(name) or self.given.get(name):
            if not found.type.kinds and name in self.variables and name not in self.assigned:
                self.object(node, f"'{name}' has no value yet; to keep one between moments, put it under 'remembers'")
            return found
        if found := scope.constant_named(name):
            return found
        if name in scope.memories:
            return self.compute(node, op.RECALL, self.cell_of(node), gives=scope.memories[name].type)
        if name in op.NAMES:
            self.allow(node, op.NAMES[name], f"'{name}'")
            return self.compute(node, op.NAMES[name])
        if name == "bag" or name in scope.decks:
            self.fail(node, f"write draw({name})" + ", or bag[trade] for a count" * (name == "bag"))
        if name == "yellow":
            self.fail(node, "yellow is no player; a yellow card is one whose owner is nobody, and whose pile is None")
        known = [*self.given, *self.variables, *scope.numbers, *scope.memories, *game_names(self.program)]
        if name == "usual" or any(name in hook.knows for hook in HOOKS.values()):
            loop = f"; for each in turn, write 'for {name} in {name}s:'" if f"{name}s" in op.NAMES else ""
            self.fail(node, f"{self.hook.name} knows no '{name}', only {listed(self.given) or 'the table'}{loop}")
        if (
            name
            in t.union(
                [each.type for each in scope.memories.values()] + [each.type for each in scope.decks.values()]
            ).words
        ):
            self.fail(node, f'a word is written in quotes: "{name}"')
        return self.fail(node, f"there is no name {quoted(name)}{suggestion(name, known)}")

    def memory_in(self, node: ast.expr) -> Memory | None:
        """Of `used` or `used[player]`."""
        named = node.value if isinstance(node, ast.Subscript) else node
        return self.scope.memories.get(named.id) if isinstance(named, ast.Name) else None

    def cell_of(self, node: ast.expr) -> Value:
        memory = self.memory_in(node)
        assert memory
        if bool(memory.index) != isinstance(node, ast.Subscript):
            one_each = f"holds a value for each {memory.index}, so say which, as in {memory.name}[{memory.index}]"
            self.fail(node, f"'{memory.name}' {one_each if memory.index else 'is one value, and takes no [ ]'}")
        if not isinstance(node, ast.Subscript):
            return Value(memory.cell, t.NUMBER)
        (kind,) = (wanted := INDEXES[memory.index]).kinds
        return self.compute(node, op.LOCATE, memory.cell, self.typed(node.slice, wanted), kind, gives=t.NUMBER)

    def reader_of(self, node: ast.expr) -> tuple[int, list[Value]] | None:
        """The operation that reads a part of the table, with its operands."""
        match node:
            case ast.Name(id=name) if name in op.NAMES:
                return op.NAMES[name], []
            case ast.Subscript(value=ast.Name(id="bag")):
                return op.BAG, self.operands(op.BAG, node.slice)
            case ast.Subscript(value=ast.Attribute(attr="points", value=player)):
                return op.POINTS, self.operands(op.POINTS, player, node.slice)
            case ast.Attribute(attr=name):
                owner = self.value(node.value)
                fitting = [each for each, at in op.ATTRIBUTES.items() if owner.type.may_be(op.OPERATIONS[at].takes[0])]
                if name == "points":
                    self.fail(node, "say in which area, as in .points[trade], or write .total_points")
                if name not in fitting:
                    has = f"; it has {listed(fitting)}" if 0 < len(fitting) < len(op.ATTRIBUTES) else ""
                    hint = suggestion(name, fitting + ["points"] * (v.PLAYER in owner.type)) or has
                    hint = "; to add to a list, write += [item]" if name == "append" else hint
                    what = f"{self.quoted(node.value)} is {owner.type.in_short()}, which" if owner.type.kinds else "it"
                    self.object(node, f"{what} has no {quoted(name)}{hint}")
                return op.ATTRIBUTES.get(name, op.COPY), [owner]
        return None

    def _attribute(self, node: ast.Attribute) -> Value:
        operation, (owner,) = self.reader_of(node) or (op.COPY, [])
        gives = t.list_of(owner.type & (t.SLOT | t.CARD)) if operation == op.BESIDE else None
        return self.compute(node, operation, owner, gives=gives)

    def _subscript(self, node: ast.Subscript) -> Value:
        if memory := self.memory_in(node):
            return self.compute(node, op.RECALL, self.cell_of(node), gives=memory.type)
        if reader := self.reader_of(node):
            return self.compute(node, reader[0], *reader[1])
        items = self.typed(node.value, t.LIST)
        if not isinstance(part := node.slice, ast.Slice):
            return self.compute(node, op.ITEM, items, self.typed(part, t.NUMBERS), gives=items.type.item)
        if part.step:
            self.fail(part.step, "a part of a list is written [from:to], with no step")
        start = self.typed(part.lower, t.NUMBERS) if part.lower else 0
        stop = self.typed(part.upper, t.NUMBERS) if part.upper else v.LARGEST
        return self.compute(node, op.SLICE, items, start, stop, gives=items.type & t.LIST)

    def arithmetic(self, node: ast.AST, sign: ast.operator, first: tuple[ast.expr, Value], second: ast.expr) -> Value:
        if (operation := _ARITHMETIC.get(type(sign))) is None:
            hint = "; divide with //, which rounds down" if isinstance(sign, ast.Div) else ""
            self.fail(node, f"the signs for numbers are + - * // and %{hint}")
        (left_node, left), takes = first, op.OPERATIONS[operation].takes
        self.expect(left_node, left, takes[0], _to_number(left.type))
        if operation == op.ADD:  # of two numbers or of two lists
            is_number, is_list = left.type.may_be(t.NUMBERS), left.type.may_be(t.LIST)
            right = self.typed(second, t.union([t.NUMBERS] * is_number + [t.LIST] * is_list))
            operation = op.INCREASE if isinstance(node, ast.AugAssign) else operation
        else:
            right = self.typed(second, takes[1])
        if operation in (op.DIVIDE, op.REMAINDER) and right.operand == 0:
            self.fail(second, "nothing can be divided by 0")
        lists = (left.type | right.type) & t.LIST if v.LIST in left.type else t.UNKNOWN
        gives = lists | (t.NUMBER if left.type.kinds & t.NUMBERS.kinds or not lists.kinds else t.UNKNOWN)
        return self.compute(node, operation, left, right, gives=gives if left.type.kinds else t.UNKNOWN)

    def _and_or(self, node: ast.BoolOp) -> Value:
        """As in Python, the value is that of the operand which settles it."""
        result, done, kinds = self.new_register(node, t.UNKNOWN), Label(), t.UNKNOWN
        is_and = isinstance(node.op, ast.And)
        for part in node.values:
            self.emit(part, op.COPY, result, found := self.value(part))
            if part is not node.values[-1]:
                self.jump(part, op.JUMP_UNLESS if is_and else op.JUMP_IF, done, result)
            kinds |= found.type & t.FALSE_AT_TIMES if is_and and part is not node.values[-1] else found.type
        self.arrive(done)
        return Value(result.operand, kinds)

    def branch(self, node: ast.expr, label: Label, when: bool) -> None:
        """Jumps if the truth of `node` is `when`."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            self.branch(node.operand, label, not when)
        elif isinstance(node, ast.BoolOp):
            settles, past = isinstance(node.op, ast.Or), Label()
            for part in node.values[:-1]:
                self.branch(part, label if settles == when else past, settles)
            self.branch(node.values[-1], label, when)
            self.arrive(past)
        else:
            self.jump(node, op.JUMP_IF if when else op.JUMP_UNLESS, label, self.value(node))

    def _either(self, node: ast.IfExp) -> Value:
        result, otherwise, done = self.new_register(node, t.UNKNOWN), Label(), Label()
        self.branch(node.test, otherwise, False)
        self.emit(node.body, op.COPY, result, one := self.value(node.body))
        self.jump(node, op.JUMP, done)
        self.arrive(otherwise)
        self.emit(node.orelse, op.COPY, result, other := self.value(node.orelse))
        self.arrive(done)
        return Value(result.operand, one.type | other.type)

    def _comparisons(self, node: ast.Compare) -> Value:
        """`1 < x < 4` is a chain, and stops at the first link that fails."""
        result, done, left = self.new_register(node, t.TRUTH), Label(), (node.left, self.value(node.left))
        for sign, part in zip(node.ops, node.comparators, strict=True):
            if left[0] is not node.left:
                self.jump(node, op.JUMP_UNLESS, done, result)
            right = part, self.value(part)
            if type(sign) in _ORDERS:
                operation, way = _ORDERS[type(sign)]
                for side, found in (left, right):
                    self.expect(side, found, t.NUMBERS, _to_number(found.type))
                self.emit(node, operation, result, *(left[1], right[1])[::way])
            elif isinstance(sign, ast.In | ast.NotIn):
                self.expect(*left, t.SINGLE)
                self.expect(*right, t.LIST)
                self._check_equality(node, left[1].type, right[1].type.item)
                self.emit(node, op.WITHIN, result, left[1], right[1])
                if isinstance(sign, ast.NotIn):
                    self.emit(node, op.NOT, result, result)
            else:
                self._check_equality(node, left[1].type, right[1].type)
                self.emit(
                    node, op.EQUAL if isinstance(sign, ast.Eq | ast.Is) else op.UNEQUAL, result, left[1], right[1]
                )
            left = right
        self.arrive(done)
        return result

    def _check_equality(self, node: ast.Compare, one: t.Type, other: t.Type) -> None:
        if v.LIST in one.item and v.LIST in other.item:
            self.object(node, "lists of lists cannot be compared")
        if not self.is_strict or one.may_equal(other):
            return
        words = [
            each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)
        ]
        if typed := next((word for word in words if word in one.words | other.words), None):
            rest = other if typed in one.words else one
            known = [*rest.words, *(name for kind in rest.kinds - {v.WORD} for name in self.program.names_of(kind))]
            hint = did_you_mean(closest(typed, known)) or (
                f"; it is {listed(sorted(filter(None, known)), 'or')}" if known else ""
            )
            self.fail(node, f"this is never the word {quoted(typed)}{hint}")
        hint = _to_number(one) if other.may_be(t.NUMBERS) else _to_number(other) if one.may_be(t.NUMBERS) else ""
        self.fail(node, f"{one.in_short()} is never equal to {other.in_short()}{hint}")

    def open_loop(self, node: ast.expr) -> tuple[int, Label, Value]:
        """Starts to go through a list. Gives the place of each round of the loop, its exit, and the item."""
        items = self.typed(node, t.LIST)
        held, position = self.compute(node, op.COPY, items), self.compute(node, op.COPY, 0)
        item, again, done = self.new_register(node, items.type.item), len(self.program.code), Label()
        if self.is_strict and self.is_private(node):
            self.private_registers |= {v.index_of(each.operand) for each in (held, position, item)}
        self.jump(node, op.NEXT, done, held, position, into=item)
        return again, done, item

    def for_each(self, node: ast.expr, use: Callable[[Value], object], is_lazy: bool = True) -> None:
        """Has `use` write the code for one item of a list. If `is_lazy`, a comprehension's are used as they come."""
        outer, loops = dict(self.loop_names), []
        if is_lazy and isinstance(node, ast.ListComp | ast.GeneratorExp):
            for part in node.generators:
                again, done, item = self.open_loop(part.iter)
                self._name_item(part.target, item)
                loops.append((again, done, unwanted := Label()))
                for condition in part.ifs:
                    self.branch(condition, unwanted, False)
            use(self.value(node.elt))
        else:
            again, done, item = self.open_loop(node)
            loops.append((again, done, Label()))
            use(item)
        for again, done, unwanted in reversed(loops):
            self.arrive(unwanted, again)
            self.emit(node, op.JUMP, None, again)
            self.arrive(done)
        self.loop_names = outer

    def _name_item(self, target: ast.expr, item: Value) -> None:
        if not isinstance(target, ast.Name) or target.id in self.reserved:
            self.fail(target, f"{self.quoted(target)} cannot name the items; use one new name, such as 'each'")
        self.loop_names[target.id] = item


def _to_number(found: t.Type) -> str:
    return next((f"; for a number, use {way}" for kind, way in _AS_NUMBER.items() if kind in found), "")
