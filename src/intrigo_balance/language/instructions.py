"""The instructions of the bytecode, and the names by which a rule reaches them.

An instruction is five integers: its operation, the register for its result, and three operands. Each operation says
once what it takes and gives. The checker goes by that as it reads a rule, and the interpreter again as it runs one.
"""

from dataclasses import dataclass

from intrigo_balance.language import hooks as h
from intrigo_balance.language import types as t
from intrigo_balance.language.types import ANYTHING, NOTHING, NUMBER, NUMBERS, TRUTH, UNKNOWN, Type, list_of

WIDTH = 5


@dataclass(frozen=True)
class Operation:
    takes: tuple[Type, ...]
    gives: Type
    when: range
    """The hooks in which it may stand."""


OPERATIONS: list[Operation] = []
NAMES: dict[str, int] = {}
ATTRIBUTES: dict[str, int] = {}
FUNCTIONS: dict[str, int] = {}
SETTERS: dict[int, int] = {}
"""By the operation that reads the same thing."""


def _op(*takes: Type, gives: Type = UNKNOWN, when: range = h.ANYWHERE) -> int:
    OPERATIONS.append(Operation(takes, gives, when))
    return len(OPERATIONS) - 1


def _name(name: str, gives: Type, when: range = h.ANYWHERE) -> int:
    return NAMES.setdefault(name, _op(gives=gives, when=when))


def _attribute(name: str, of: Type, gives: Type) -> int:
    return ATTRIBUTES.setdefault(name, _op(of, gives=gives))


def _function(name: str, *takes: Type, gives: Type = UNKNOWN, when: range = h.MOMENTS) -> int:
    return FUNCTIONS.setdefault(name, _op(*takes, gives=gives, when=when))


def _setter(reader: int, *takes: Type, when: range = h.MOMENTS) -> int:
    return SETTERS.setdefault(reader, _op(*takes, when=when))


def _from(first: int, last: int) -> range:
    return range(first, last + 1)


_PLAYERS, _ROOMS, _SLOTS, _CARDS = map(list_of, (t.PLAYER, t.ROOM, t.SLOT, t.CARD))

# Where to go next. The last operand is the place in the program.
JUMP = _op(NUMBER)
JUMP_IF = _op(ANYTHING, NUMBER)
JUMP_UNLESS = _op(ANYTHING, NUMBER)
NEXT = _op(t.LIST, NUMBER, NUMBER)  # gives the item at a position and moves that on, or jumps
BEGIN = _op(NUMBER, NUMBER)  # a rule's part of the hook, with so many registers
DONE = _op()

# Numbers and lists.
COPY = _op(ANYTHING)
NOT = _op(ANYTHING, gives=TRUTH)
LESS = _op(NUMBERS, NUMBERS, gives=TRUTH)
AT_MOST = _op(NUMBERS, NUMBERS, gives=TRUTH)
ADD = _op(NUMBERS | t.LIST, NUMBERS | t.LIST, gives=NUMBER)
INCREASE = _op(NUMBERS | t.LIST, NUMBERS | t.LIST, gives=NUMBER)  # `+=`, which lengthens a list in place
SUBTRACT = _op(NUMBERS, NUMBERS, gives=NUMBER)
MULTIPLY = _op(NUMBERS | t.LIST, NUMBERS, gives=NUMBER)
DIVIDE = _op(NUMBERS, NUMBERS, gives=NUMBER)
REMAINDER = _op(NUMBERS, NUMBERS, gives=NUMBER)
LEAST = _op(NUMBERS | NOTHING, NUMBERS, gives=NUMBER)  # of the best so far, if any, and one more
GREATEST = _op(NUMBERS | NOTHING, NUMBERS, gives=NUMBER)
FOUND = _op(NUMBERS | NOTHING, gives=NUMBER)  # fails where there was no best
ABS = _function("abs", NUMBERS, gives=NUMBER, when=h.ANYWHERE)
LENGTH = _function("len", t.LIST, gives=NUMBER, when=h.ANYWHERE)
ITEM = _op(t.LIST, NUMBERS)
SET_ITEM = _op(t.LIST, NUMBERS, ANYTHING)
SLICE = _op(t.LIST, NUMBERS, NUMBERS)
UNPACK = _op(t.LIST, NUMBER)  # fails unless the list is so long
NEW_LIST = _op()
APPEND = _op(t.LIST, ANYTHING)
RANGE = _op(NUMBERS, NUMBERS, NUMBERS, gives=list_of(NUMBER))

# What a rule can read.
EQUAL = _op(ANYTHING, ANYTHING, gives=TRUTH)
UNEQUAL = _op(ANYTHING, ANYTHING, gives=TRUTH)
WITHIN = _op(t.SINGLE, t.LIST, gives=TRUTH)
LOCATE = _op(NUMBER, t.SINGLE, NUMBER)  # from a memory's first cell, a thing and its right kind: that thing's cell
RECALL = _op(NUMBER)
ROUND = _name("round", NUMBER)
FIRST_PLAYER = _name("first_player", t.PLAYER)
DOOR = _name("door", t.ROOM)
SCORING_START = _name("scoring_start", t.ROOM)
PLAYERS = _name("players", _PLAYERS)
LEADERS = _name("leaders", _PLAYERS)
TRAILERS = _name("trailers", _PLAYERS)
ARRIVED = _name("arrived", _PLAYERS, _from(h.ROUND_END, h.ROUND_END))
TOUCHED = _name("touched", _CARDS, _from(h.CARD_HIRED, h.CARD_HIRED))
AREAS = _name("areas", list_of(t.SEAL))
PILES = _name("piles", list_of(t.PILE))
ALL_ROOMS = _name("rooms", _ROOMS)
ALL_SLOTS = _name("slots", _SLOTS)
FREE_SLOTS = _name("free_slots", _SLOTS)
ALL_CARDS = _name("cards", _CARDS)
BAG = _op(t.SEAL, gives=NUMBER)
PLAYER_AT = _function("player_at", NUMBERS, gives=t.PLAYER, when=h.ANYWHERE)
ROOM_AT = _function("room_at", NUMBERS, gives=t.ROOM, when=h.ANYWHERE)
SLOT_AT = _function("slot_at", NUMBERS, gives=t.SLOT, when=h.ANYWHERE)

POINTS = _op(t.PLAYER, t.SEAL, gives=NUMBER)
SEAT = _attribute("seat", t.PLAYER, NUMBER)
DUCATS = _attribute("ducats", t.PLAYER | t.ROOM | t.BANK, NUMBER)
TOTAL_POINTS = _attribute("total_points", t.PLAYER, NUMBER)
WINNING_AREAS = _attribute("winning_areas", t.PLAYER, list_of(t.SEAL))
HAND = _attribute("hand", t.PLAYER, _CARDS)
LEFT = _attribute("left", t.PLAYER, t.PLAYER)
RIGHT = _attribute("right", t.PLAYER, t.PLAYER)
PARTNERS = _attribute("partners", t.PLAYER, _PLAYERS)
HIRES = _attribute("hires", t.PLAYER, NUMBER)
SEALS_WON = _attribute("seals_won", t.PLAYER, NUMBER)
PLACE_NUMBER = _attribute("number", t.ROOM | t.SLOT, NUMBER)
SEAL = _attribute("seal", t.ROOM, t.SEAL | NOTHING)
COIN_MARK = _attribute("coin_mark", t.ROOM, TRUTH)
LEADER = _attribute("leader", t.ROOM, t.PLAYER | NOTHING)
FACE_DOWN = _attribute("face_down", t.ROOM | t.CARD, TRUTH)
SLOTS = _attribute("slots", t.ROOM, _SLOTS)
CARDS = _attribute("cards", t.ROOM, _CARDS)
CARD = _attribute("card", t.SLOT, t.CARD | NOTHING)
ROOMS = _attribute("rooms", t.SLOT, _ROOMS)
BESIDE = _attribute("beside", t.SLOT | t.CARD, UNKNOWN)  # more of the same kind
VALUE = _attribute("value", t.CARD, NUMBER)
PILE = _attribute("pile", t.CARD, t.PILE | NOTHING)
OWNER = _attribute("owner", t.CARD, t.PLAYER | NOTHING)
STRENGTH = _attribute("strength", t.CARD, NUMBER)
SLOT = _attribute("slot", t.CARD, t.SLOT | NOTHING)
PLAYED_BY = _attribute("played_by", t.CARD, t.PLAYER | NOTHING)
CARDS_LEFT = _attribute("cards_left", t.PILE, NUMBER)
TOP_PRICE = _attribute("price", t.PILE, NUMBER)

# A question's answer.
ANSWER_NUMBER = _op(NUMBERS)
ANSWER_PLAYER = _op(t.PLAYER | NOTHING)
ANSWER_TRUTH = _op(ANYTHING)

# Memory, and what the table knows of the secrets in it.
REMEMBER = _op(NUMBER, t.SINGLE, when=h.MOMENTS)
BELIEVE = _op(NUMBER, t.SINGLE, t.SINGLE)  # that a cell lies between these two values
BELIEVE_OFFER = _op(NUMBER)  # that it is one of the outcomes of the last ask, roll or draw

# What a moment can do. Each gives 0 if it has changed nothing.
PAY = _function("pay", t.PURSE, t.PURSE, NUMBERS, gives=NUMBER)
MOVE = _function("move", t.CARD, t.SLOT)
SWAP = _function("swap", t.CARD | t.ROOM, t.CARD | t.ROOM)
LOOK = _function("look", t.PLAYER, t.PLAYER)
REVEAL = _op(NUMBER, NUMBER, when=h.MOMENTS)  # so many cells, from this one
SKIP_TURN = _function("skip_turn", when=_from(h.TURN_START, h.TURN_START))
WIN = _function("win", t.PLAYER | t.LIST, when=_from(h.BOARD_FULL, h.ROUND_END))
SET_FIRST_PLAYER = _setter(FIRST_PLAYER, t.PLAYER, when=_from(h.GAME_START, h.DRAFTED))
SET_DOOR = _setter(DOOR, t.ROOM, when=_from(h.GAME_START, h.ROUND_START))
SET_SCORING_START = _setter(SCORING_START, t.ROOM, when=_from(h.REFILLED, h.BOARD_FULL))
SET_BAG = _setter(BAG, t.SEAL, NUMBERS)
SET_POINTS = _setter(POINTS, t.PLAYER, t.SEAL, NUMBERS)
SET_SEAL = _setter(SEAL, t.ROOM, t.SEAL | NOTHING)
SET_FACE_DOWN = _setter(FACE_DOWN, t.ROOM | t.CARD, ANYTHING)
SET_OWNER = _setter(OWNER, t.CARD, t.PLAYER | NOTHING)
SET_STRENGTH = _setter(STRENGTH, t.CARD, NUMBERS)
SET_CARDS_LEFT = _setter(CARDS_LEFT, t.PILE, NUMBERS)

# These wait for a choice or for luck. The third operand is the number of the `Wait` that says more.
ASK = _op(t.PLAYER, t.LIST, when=h.MOMENTS)
ROLL = _op(NUMBERS, gives=NUMBER, when=h.MOMENTS)
DRAW = _op(NUMBER, when=h.MOMENTS)  # from the deck that starts at this cell
DRAW_SEAL = _op(gives=t.SEAL | NOTHING, when=h.MOMENTS)

OPERATION_COUNT = len(OPERATIONS)
