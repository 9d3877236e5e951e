"""What written rules have done on a table, in words: from the interpreter's journal, and from its note of a fault."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from intrigo_balance.catalog.words import counted
from intrigo_balance.language import instructions as op
from intrigo_balance.language import types as t
from intrigo_balance.language import values as v
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.prompts import word_for
from intrigo_balance.rules.scoring import room_reached
from intrigo_balance.rules.state import NOBODY, State

# {x}, {y} and {z} are the operands. For a question they are what it knows, {usual} the old answer and {new} its own.
_TOLD = {
    op.MOVE: "{x} goes to {y}",
    op.SWAP: "{x} and {y} swap what they hold",
    op.LOOK: "{x} sees the hand of {y}",
    op.SKIP_TURN: "{x} skips this turn",
    op.WIN: "the game ends",
    op.SET_FIRST_PLAYER: "{x} is now the first player",
    op.SET_DOOR: "the door is now at {x}",
    op.SET_SCORING_START: "the scoring will start at {x}",
    op.SET_BAG: "{x} seals in the bag: {y}",
    op.SET_POINTS: "{x} now has {z} in {y}",
    op.SET_SEAL: "the seal on {x} is now {y}",
    op.SET_OWNER: "the card in {x} now belongs to {y}",
    op.SET_STRENGTH: "the card in {x} now has strength {y}",
    op.SET_CARDS_LEFT: "cards in the {x} pile: {y}",
    op.ROLL: "the die shows {new}",
    op.DRAW: "the card drawn is {new}",
    op.DRAW_SEAL: "the seal drawn is {new}",
    "price": "{x} pays {new} for the {y}, and not {usual}",
    "strength": "the card in {x} counts {new} at {y}, and not {usual}",
    "taker": "{x} goes to {new}, and not to {usual}",
    "may_keep": "{x} may{no} keep {y}",
    "may_place": "{x} may{no} place {y} in {z}",
    "may_hire": "{x} may{no} hire the {y} into {z}",
    "may_touch": "the {y} of {x} may{no} touch the card in {z}",
    "wins": "{x} has{no} won",
}
_PIECES = {op.ROLL: "die", op.DRAW: "card", op.DRAW_SEAL: "seal", op.PAY: "ducats"}


@dataclass(frozen=True)
class Event:
    rule: str
    hook: str
    """The moment or the question."""
    text: str
    """With players and cards in [ ], since they may go by other names at the table."""
    moves: int
    """How many had been made in the round."""
    room: int | None = None
    """That the scoring had reached."""
    is_secret: bool = False
    seat: int | None = None
    """That was asked."""
    is_change: bool = True
    """False for an answer and for luck."""
    hushed: str | None = None
    """The text for all but the `insiders`, where it gives away what the others may not know."""
    insiders: tuple[int, ...] = ()
    piece: tuple[str, str] | None = None
    """What there is to look at: a `die`, a `seal`, a `card` or `ducats`, and what it shows."""

    def told(self, rename: Callable[[str], str] = str) -> str:
        return re.sub(r"\[(\w+)\]", lambda found: rename(found[1]), self.text)

    def seen_by(self, seat: int | None) -> "Event":
        """None is an onlooker."""
        return self if self.hushed is None or seat in self.insiders else replace(self, text=self.hushed, piece=None)


def events_of(notation: Notation, state: State, moves: int) -> list[Event]:
    """Since this was last asked."""
    if not notation.has_written_rules:
        return []
    written = state.written
    entries, written.journal_length = written.journal[: written.journal_length].tolist(), 0
    return [_event(notation, state, moves, *entry) for entry in entries]


def _event(
    notation: Notation, state: State, moves: int, at: int, x: int, y: int, z: int, usual: int, new: int
) -> Event:
    def word(value: int) -> str:
        said = word_for(notation, value)
        is_a_player = source.key == "taker" or operation == op.SET_OWNER
        return (
            f"[{said}]"
            if v.kind_of(value) in (v.PLAYER, v.CARD)
            else "nobody"
            if said == "none" and is_a_player
            else said
        )

    program = notation.program
    (operation, *_, number), source = program.code[at], program.sources[at]
    wait = program.waits[number] if operation >= op.ASK else None
    hushed, insiders = None, tuple[int, ...]()
    if operation == op.PAY:
        text = f"{word(x)} pays {counted(new, 'ducat')} to {word(y)}"
    elif operation == op.ASK and wait:
        answer = word_for(notation, new, True) if wait.is_yes_or_no else word(new)
        asked, insiders = word(v.thing(v.PLAYER, x)), (x + 1,)
        text = f'{asked} is asked "{wait.asked(word(y), word(z))}", and answers {answer}'
        public = (
            "…" if register in wait.private or v.kind_of(shown) == v.CARD else word(shown)
            for (_, register), shown in zip(wait.shows, (y, z), strict=False)
        )
        hushed = f'{asked} is asked "{wait.asked(*public)}", and answers {"in secret" if wait.is_secret else answer}'
    elif operation == op.REVEAL:
        text = _revealed(notation, state, x, y, word)
    elif operation == op.SET_FACE_DOWN:
        turned = f"the card in {word(x)}" if v.kind_of(x) == v.SLOT else word(x)
        text = f"{turned} is turned face {'up' if y in (0, v.NONE) else 'down'}"
    elif operation == op.SWAP and v.CARD in (v.kind_of(x), v.kind_of(y)):
        one, other = (
            f"the card in {word(card)}" if seat == NOBODY else f"{word(card)} from {word(v.thing(v.PLAYER, seat))}"
            for card, seat in zip((x, y), divmod(usual, 8), strict=True)
        )
        text = f"{one} and {other} change places"
        if NOBODY not in (holders := divmod(usual, 8)):
            giver, taker = (word(v.thing(v.PLAYER, seat)) for seat in holders)
            hushed = f"a card from {giver} and a card from {taker} change places"
            insiders = tuple(seat + 1 for seat in holders)
    else:
        words = dict(zip(("x", "y", "z", "usual", "new"), map(word, (x, y, z, usual, new)), strict=True))
        text = (_TOLD.get(operation) or _TOLD[source.key]).format(**words, no="" if new else " not")
        text = f"the card in {text}" if operation == op.MOVE and v.kind_of(x) == v.SLOT else text
        if wait and wait.is_secret:
            hushed = f"a {_PIECES[operation]} is {'rolled' if operation == op.ROLL else 'drawn'} in secret"
    is_at_room = source.key in ("room_won", "room_missed", "taker")
    return Event(
        source.rule,
        source.key,
        text,
        moves,
        int(room_reached(notation.rules, state)) + 1 if is_at_room else None,
        is_secret=wait.is_secret if wait else operation == op.SWAP and v.kind_of(x) == v.kind_of(y) == v.CARD,
        seat=x + 1 if operation == op.ASK else None,
        is_change=wait is None,
        hushed=hushed,
        insiders=insiders,
        piece=(_PIECES[operation], word_for(notation, new)) if operation in _PIECES else None,
    )


def _revealed(notation: Notation, state: State, first: int, count: int, word: Callable[[int], str]) -> str:
    memory = next(each for each in notation.program.memories if each.cell <= first < each.cell + each.size)
    shown = state.written.machine.cells[first + notation.program.secrets :][:count].tolist()
    keys = [word(key) for key in memory.keys[first - memory.cell :]]
    held = [f"{key} {word(value)}" for key, value in zip(keys, shown, strict=False)] if keys else map(word, shown)
    return f"{memory.name} is shown: {', '.join(held)}"


def failure_of(notation: Notation, state: State) -> str | None:
    """How a written rule has failed, with its line."""
    if not notation.has_written_rules or not (fault := int(state.written.fault)):
        return None
    at, operands = int(state.written.fault_at), state.written.fault_with.tolist()
    operation, cause = notation.program.code[at][0], v.CAUSES[v.index_of(fault)]
    if fault == v.WRONG_KIND:
        wrong = (
            (str(wanted), value)
            for wanted, value in zip(op.OPERATIONS[operation].takes, operands, strict=False)
            if v.kind_of(value) not in wanted
        )
        wanted, value = next(wrong, ("something else", operands[operation != op.WIN]))
        got = "nobody, or None" if value == v.NONE else t.kind_name(v.kind_of(value))
        cause = cause.format(wanted=wanted, got=got)
    return str(notation.variant.fault_in(notation.program.sources[at], f"fails in play: {cause}"))
