"""The functions of the language. There are no others, and no function is a value."""

import ast
import re

from intrigo_balance.catalog.text import one_line
from intrigo_balance.catalog.words import counted, quoted
from intrigo_balance.language import instructions as op
from intrigo_balance.language import types as t
from intrigo_balance.language import values as v
from intrigo_balance.language.expressions import Expressions, suggestion
from intrigo_balance.language.program import MOST_WAITS, Wait
from intrigo_balance.language.scope import Value, constant
from intrigo_balance.language.section import Label

_FOLDS = ("sum", "min", "max", "any", "all")
_STEPS = {"sum": op.ADD, "min": op.LEAST, "max": op.GREATEST}
_FORMS = {
    "pay": "pay(bank, player, 2)", "move": "move(card, slot)", "swap": "swap(one, other)", "roll": "roll(6)",
    "skip_turn": "skip_turn()", "win": "win(player)", "ask": 'ask(player, "Which?", options)', "len": "len(list)",
    "draw": "draw(bag)", "reveal": "reveal(secret)", "range": "range(1, 4)", "abs": "abs(number)",
    "look": "look(viewer, player)", **{name: f"{name}(list)" for name in _FOLDS},
    **{name: f"{name}(1)" for name in ("player_at", "room_at", "slot_at")},
}  # fmt: skip


class Calls(Expressions):
    def call(self, node: ast.Call) -> Value:
        if not isinstance(node.func, ast.Name):
            self.value(node.func)
            self.object(node.func, f"{self.quoted(node.func)} is no function; leave out the ( )")
            return self.new_register(node, t.UNKNOWN)
        name, given = node.func.id, node.args
        if name not in _FORMS:
            advice = suggestion(name, list(_FORMS)) or f"; the functions are {', '.join(_FORMS)}"
            self.fail(node.func, f"there is no function {quoted(name)}{advice}")
        if [each.arg for each in node.keywords] not in ([], ["default"] * (name in ("min", "max") and len(given) == 1)):
            self.fail(node, f"{name} takes no named values; write it like {_FORMS[name]}")
        match name, given:
            case "min" | "max", [_, _, *_]:
                best, *others = [self.typed(each, t.NUMBERS) for each in given]
                for other in others:
                    best = self.compute(node, _STEPS[name], self.compute(node, op.FOUND, best), other)
                return best
            case _, [items] if name in _FOLDS:
                return self._fold(node, name, items)
            case "range", [_] | [_, _] | [_, _, _]:
                numbers: list[Value | int] = [*self.operands(op.RANGE, *given)]
                return self.compute(node, op.RANGE, *([0, *numbers] if len(given) == 1 else numbers), 1)
            case "ask", [player, question, *options] if len(options) < 2:
                return self._ask(node, player, question, *options)
            case "roll", [sides]:
                return self._wait(node, op.ROLL, *self.operands(op.ROLL, sides))
            case "draw", [deck]:
                return self._draw(node, deck)
            case "reveal", [secret]:
                return self._reveal(node, secret)
        operation = op.FUNCTIONS.get(name)
        if operation is None or len(given) != len(op.OPERATIONS[operation].takes):
            self.fail(node, f"{name} does not take {counted(len(given), 'value')}; write it like {_FORMS[name]}")
        self.allow(node, operation, name)
        operands = self.operands(operation, *given)
        if name == "swap" and not operands[0].type.may_be(operands[1].type) and operands[1].type.kinds:
            self.object(node, "swap takes two cards or two rooms")
        if name == "win" and v.PLAYER not in operands[0].type and not operands[0].type.item.may_be(t.PLAYER):
            self.object(given[0], "win takes a player, or a list of players")
        if not op.OPERATIONS[operation].gives.kinds and node is not self.statement_call:
            self.fail(node, f"{name} gives no value; put it on a line of its own")
        return self.compute(node, operation, *operands)

    def _fold(self, node: ast.Call, name: str, items: ast.expr) -> Value:
        """One loop, with no list in between. So `any` and `all` stop as soon as they know, as in Python."""
        start = constant(self.program, {"sum": 0, "any": False, "all": True}.get(name))
        result, settled, done = self.compute(node, op.COPY, start, gives=start.type), Label(), Label()

        def take(item: Value) -> None:
            if name in ("any", "all"):
                self.jump(node, op.JUMP_IF if name == "any" else op.JUMP_UNLESS, settled, item)
                return
            if not item.type.may_be(t.NUMBERS):
                self.object(items, f"{name} works on numbers, as in {name}(p.ducats for p in players)")
            self.emit(node, _STEPS[name], result, result, item)

        self.for_each(items, take, is_lazy=isinstance(items, ast.GeneratorExp))
        if name in ("any", "all"):
            self.jump(node, op.JUMP, done)
            self.arrive(settled)
            self.emit(node, op.COPY, result, int(name == "any"))
            self.arrive(done)
        if name not in ("min", "max"):
            return result
        if not node.keywords:
            return self.compute(node, op.FOUND, result)
        default = self.value(node.keywords[0].value)
        self.jump(node, op.JUMP_UNLESS, done, self.compute(node, op.EQUAL, result, v.NONE))
        self.emit(node, op.COPY, result, default)
        self.arrive(done)
        return Value(result.operand, t.NUMBER | default.type)

    def _ask(self, node: ast.Call, player: ast.expr, question: ast.expr, options: ast.expr | None = None) -> Value:
        if not (isinstance(question, ast.Constant) and isinstance(question.value, str)):
            self.fail(question, 'the question is plain text in quotes, as in ask(player, "Pay 1 ducat?")')
        asked = self.typed(player, t.PLAYER)
        text = self.scope.filled(question.value, self.source_of(question), self.registers_by_name())
        if options is None:
            offered = self.new_list(node, [constant(self.program, True), constant(self.program, False)])
        else:
            offered = self.typed(options, t.LIST)
            if not offered.type.item.may_be(t.SINGLE):
                self.object(options, "each option is a single thing, and not a list")
        kinds = offered.type.item
        gives = kinds | t.NOTHING if options else kinds
        return self._wait(node, op.ASK, asked, offered, gives=gives, question=one_line(text), kinds=kinds)

    def _draw(self, node: ast.Call, source: ast.expr) -> Value:
        name = source.id if isinstance(source, ast.Name) else ""
        if deck := self.scope.decks.get(name):
            return self._wait(node, op.DRAW, deck.cell, gives=deck.type)
        if name != "bag":
            hint = (
                suggestion(name, ["bag", *self.scope.decks]) or "; for one of a list, write list[roll(len(list)) - 1]"
            )
            self.fail(source, f"draw takes the bag, or one of the rule's 'decks'{hint}")
        return self._wait(node, op.DRAW_SEAL)

    def _wait(
        self,
        node: ast.Call,
        operation: int,
        *operands: Value | int,
        gives: t.Type | None = None,
        question: str = "",
        kinds: t.Type = t.UNKNOWN,
    ) -> Value:
        self.allow(node, operation, "this")
        if len(waits := self.program.waits) >= MOST_WAITS:
            self.fail(node, f"the rules ask, roll or draw in more than {MOST_WAITS:,} places")
        result = self.compute(node, operation, *(*operands, 0, 0)[:2], len(waits), gives=gives)
        named = {v.index_of(held.operand) for name, held in self.variables.items() if name in self.private_names}
        private = sorted(each for each in named | self.private_registers if each < v.index_of(result.operand))
        is_yes_or_no = v.TRUTH in kinds and v.NUMBER not in kinds
        names = self.registers_by_name()
        shows = tuple({name: names[name] for name in re.findall(r"\{(\w+)\}", question)}.items())
        if len(shows) > 2:
            self.fail(node, "a question can show the rule's numbers, and up to two other names")
        waits.append(Wait(question, shows, self.is_hushed, is_yes_or_no, self.registers, tuple(private)))
        return result

    def _reveal(self, node: ast.Call, secret: ast.expr) -> Value:
        self.allow(node, op.REVEAL, "reveal")
        memory = self.memory_in(secret)
        if not memory or not memory.is_secret:
            self.fail(secret, "reveal takes a name that the rule lists under 'secret'")
        is_whole = isinstance(secret, ast.Name)
        self.emit(
            node, op.REVEAL, None, memory.cell if is_whole else self.cell_of(secret), memory.size if is_whole else 1
        )
        return constant(self.program, None)
