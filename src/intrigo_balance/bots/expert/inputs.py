"""The network's inputs. Each picks a row of weights from a block, by a few small whole numbers, and has an amount.

An input says what the rules would do with a table. None names a seat, a card, a power, a key or a way to win, so one
set of weights serves any rules. The few blocks that do are for adapting, and are empty in the shipped weights.
"""

import math
from typing import Annotated

from intrigo_balance.native.jit import inlined
from intrigo_balance.native.record import Ints, Ints8, Ints32
from intrigo_balance.rules.state import MAX_SEATS, NOBODY, PILE_COUNT

Block = tuple[int, int, int, int]  # its first row, and the lengths of its second, third and fourth index

# Stages: 0 to 7 by how many slots are free, and then the phases with no card on the board.
BOARD_STAGES = 8
DRAFT_STAGE, DEAL_STAGE, MARKET_STAGE, NAMING_STAGE = range(BOARD_STAGES, BOARD_STAGES + 4)
STAGES = NAMING_STAGE + 1
# Whose view it is. One who sees all hands is a fiction, for training and for worlds that a search has imagined.
OWN_VIEW, CASUAL_VIEW, ONLOOKER, ALL_HANDS = range(VIEWS := 4)

TURNS = 13  # none left, or 1 to 3 or more by how many others (0 to 3 or more) follow the seat's last
FAR = 6  # so many seals, or more, of one area or spread over all
SHORTS = 9  # seals short of a win, on a scale that widens
RANKS, MONEY = 3, 11  # the marks of two sliding scales: see `put_between`

# What lies on a room, to one seat: a seal by what it does for the seat (see `distance`), a seal that would win by its
# quarter of the way from the door, a seal of no area, or ducats.
WINNING_PRIZE, ODD_SEAL, PRIZES = 24, 28, 30
# How a room stands, to one seat: with no card, with a blank, with one card (5 roles, 12 classes of danger), or closed.
EMPTY, BESIDE_BLANK, CONTESTED, CLOSED, STANDINGS = 0, 1, 2, 62, 70
OWN, RIVAL, YELLOW = range(3)
ANOTHER_HOLDS, VIEWER_HOLDS, HOLDER_IS_DONE, OWNER_LACKS, OWNER_MIGHT, OWNER_LIKELY = range(WHEREABOUTS := 6)
NOW, SAFE, LED = range(3)  # a seat's points: as they are, with the rooms that nobody can turn, and after a scoring now

SHAPES: dict[str, tuple[int, ...]] = {}  # in order


def _block(name: str, *shape: int) -> Block:
    first, SHAPES[name] = sum(map(math.prod, SHAPES.values())), shape
    _, second, third, fourth = (*shape, 1, 1, 1)[:4]
    return first, second, third, fourth


# For a seat and a room.
ROOM = _block("room", 4, PRIZES, STANDINGS)  # by the seat's turns
THREAT = _block("threat", 4, 8, 9, 3)  # to a room that it leads: stage, worth, who can turn it, and how late
# For a seat.
POINTS = _block("points", 2 + 2 + BOARD_STAGES, FAR + 1, FAR + 1)  # seals short by piling them up, and by spreading
SHORT = _block("short", 3, 3, SHORTS, FAR)  # level, part of the round, seals short, those in the second best area
LEAD = _block("lead", 3, SHORTS)  # by level and the nearest seat's distance; the amount is its lead over the mean
URGENCY = _block("urgency", TURNS, 4, 4, 4)  # seals short at each level
# For a seat that would win if the scoring came now, and for each of its rivals.
WOULD_WIN = _block("would_win", BOARD_STAGES, 6, 8, 4)  # its claim, who can stop it by a hire, and whether a card can
EXPOSED = _block("exposed", 3, 2, 5, 4)  # its turns, if it moves before all who can, from how many slots, and how many
STOPPER = _block("stopper", TURNS, 6, 4, 2)  # by what, how many others could, and whether it is the last who could
# For a seat that one more room would make a winner, and for each of its rivals.
OPENING = _block("opening", TURNS, 4, 4, 4)  # turns before its next; slots that would do for a hire, and for its card
HOPE = _block("hope", 4, 9, 3, 2)  # stage, slots for cards that it might hold or others do, later hirers, a rival wins
BLOCKER = _block("blocker", 5, 4, 4, 2)  # when it moves, the slots to fill, its means, and whether the threat is sure
DUCATS_SHORT = _block("ducats_short", 2, MONEY)  # of a win
PURSE = _block("purse", 3, TURNS, MONEY)
NEXT_PURSE = _block("next_purse", 2, 4, MONEY)  # by its place in the next round
CAN_HIRE = _block("can_hire", TURNS, 5, 2)  # from how many piles, and whether it can boost
WILL_HIRE = _block("will_hire", 4, 5)  # in the next round
PUNCH = _block("punch", TURNS + 4, 2)  # of the best of those piles, now and then: see `pulse`
CAN_ORDER = _block("can_order", 3, 3, 4)  # before or after its turn in the market, how much, seals short
HOLDS = _block("holds", 2, TURNS, 3, RANKS)  # a card; by whether its whole hand is known
FAMILY_CARD = _block("family_card", BOARD_STAGES + 1, WHEREABOUTS, RANKS)  # one that it is not known to hold
UNSEEN = _block("unseen", 3, RANKS)  # a card that it has played so
VIEWER = _block("viewer", STAGES + 4)  # in the draft, by the picks still to come
ROLE = _block("role", 2)  # it names the first player; it has partners
# For the whole table.
TABLE = _block("table", MAX_SEATS + 1, STAGES)
VIEW = _block("view", VIEWS, 2)  # and whether there are written rules
ON_SALE = _block("on_sale", 2, MONEY)  # a pile's price, and whether it is the last card
PUNCH_ON_SALE = _block("punch_on_sale", MONEY)
LOOSE_DUCATS = _block("loose_ducats", 4, 3)  # on a room that nobody leads, by its free slots
YELLOW_CARD = _block("yellow_card", BOARD_STAGES + 1, RANKS)
FREE_PAIRS = _block("free_pairs", BOARD_STAGES, 4)
CLOCK = _block("clock", 5, 3)  # rounds to the limit, and how low the bank is
PULSE = _block("pulse", 3)  # see `pulse`
# For the policy head alone.
ACTION = _block("action", BOARD_STAGES, 4, 3, 4)  # kind of move, free slots beside it, the nearest seat's distance
FILLS = _block("fills", 2, TURNS, 4, 2)  # a decisive slot: see `swings`
SEALS_SHORT = _block("seals_short", 1)
WINS_NOW = _block("wins_now", BOARD_STAGES, 4)
# For adapting.
MEMORY = _block("memory", MEMORIES := 16, MEMORY_CLASSES := 16)
PILE = _block("pile", PILE_COUNT, 2, MONEY)  # its price, for the table; and for a seat that can pay it
SEAT = _block("seat", MAX_SEATS)
ROUND = _block("round", ROUNDS := 12)
ROWS = sum(map(math.prod, SHAPES.values()))

WHOLE_TABLE = NOBODY  # its inputs count for every seat
MOST_INPUTS = 96  # for one seat; any more are dropped
_ONE = 256  # an amount is kept as a whole multiple of 1 / _ONE


class Position:
    """A table as inputs. Each is a row's number, with the amount in the upper 16 bits."""

    players: int
    is_open_ended: bool  # whether rivals might share a win, or all lose
    teams: Annotated[Ints8, MAX_SEATS]
    counts: Annotated[Ints, MAX_SEATS + 1]
    inputs: Annotated[Ints32, MAX_SEATS + 1, MOST_INPUTS]


@inlined
def at(block: Block, first: int, second: int, third: int, fourth: int) -> int:
    """The row for these indexes. A block with fewer takes 0 for the rest."""
    return block[0] + ((first * block[1] + second) * block[2] + third) * block[3] + fourth


@inlined
def forget(position: Position) -> None:
    for seat in range(MAX_SEATS + 1):
        position.counts[seat] = 0


@inlined
def put(position: Position, seat: int, row: int, amount: float) -> None:
    place = min(position.counts[seat], MOST_INPUTS - 1)
    position.inputs[seat, place] = row | int(max(-100.0, min(amount, 100.0)) * _ONE) << 16
    position.counts[seat] = place + 1


@inlined
def between(marks: int, place: float) -> tuple[int, float]:
    """A sliding scale: linear interpolation, also beyond the ends. The lower mark, and the upper one's share."""
    mark = max(0, min(int(place), marks - 2))
    return mark, place - mark


@inlined
def put_between(position: Position, seat: int, first_row: int, marks: int, place: float) -> None:
    mark, upper = between(marks, place)
    if upper != 1:
        put(position, seat, first_row + mark, 1 - upper)
    if upper != 0:
        put(position, seat, first_row + mark + 1, upper)


@inlined
def input_at(position: Position, seat: int, place: int) -> tuple[int, float]:
    packed = int(position.inputs[seat, place])
    return packed & 0xFFFF, (packed >> 16) / _ONE
