"""The network's inputs. Each is a few small whole numbers, which together pick one row of weights from a block.

No input names a seat, a room, an area, a card or a sum of ducats, so one set of weights serves any table and any
currency. Changing a block's shape or meaning calls for training the shipped weights again.
"""

import math

from intrigo_balance.catalog.game import POWERS
from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.state import MAX_SEATS

Block = tuple[int, int, int, int]  # its first row, and the lengths of its second, third and fourth index

# Stages: 0 to 7 by how many slots are free, and then the phases with no card on the board.
BOARD_STAGES = 8
DRAFT_STAGE, DEAL_STAGE, MARKET_STAGE, NAMING_STAGE = range(BOARD_STAGES, BOARD_STAGES + 4)
STAGES = NAMING_STAGE + 1

RANKS = 4  # a strength among those of the deck: low, middle, high, or above them all
OWN, RIVAL, YELLOW = range(3)
SIDES = 2 + 3 * RANKS  # what flanks a room: a free slot, no strength, or one of those three kinds of card
# What lies on a room, to one seat: a seal by how short it would leave the seat in an area (3) and otherwise (4);
# a seal that would win, by its quarter of the way from the door; or ducats.
WINNING_PRIZE, DUCAT_PRIZE, PRIZES = 12, 16, 21
NO_LEAD, OWN_LEAD, RIVAL_LEAD, SHARED_LEAD = range(4)
BOTH_FREE, ONE_FREE, LEADER_EXPOSED, OTHER_EXPOSED, SHELTERED, SETTLED = range(OPENNESS := 6)

SHORT = 7  # points short of one way to win: 0 to 5 or more, or that way is off
DETAILS = (6, 6, 4)  # points short of any way, of the ways beyond the printed two, and in the second best area
MONEY = 11  # a sum of ducats, in prices of a hire
TURNS = 13  # none left, or 1 to 3 or more by how many others (0 to 3 or more) follow the seat's last
PURCHASES = len(POWERS) + 1  # and a boost
ANOTHER_HOLDS, VIEWER_HOLDS, HOLDER_IS_DONE, OWNER_LACKS, OWNER_MIGHT, OWNER_LIKELY = range(WHEREABOUTS := 6)

SHAPES: list[tuple[int, ...]] = [(1,)]  # of all blocks, in order; row 0 stays empty, for an input that is absent


def _block(*shape: int | tuple[int, ...]) -> Block:
    """An index that is itself made of several is given as their tuple."""
    first = sum(map(math.prod, SHAPES))
    SHAPES.append(tuple(part for index in shape for part in (index if isinstance(index, tuple) else (index,))))
    _, second, third, fourth = (*(math.prod(each) if isinstance(each, tuple) else each for each in shape), 1, 1, 1)[:4]
    return first, second, third, fourth


# For each seat and each room with a prize.
ROOM_CARDS = _block(PRIZES, SIDES * (SIDES + 1) // 2)
ROOM_LEAD = _block(BOARD_STAGES, PRIZES, 4, OPENNESS)
# For each seat. "Led" is with the rooms that it would take now, and "closed" with those of them that have both cards.
POINTS_NOW = _block(2, (SHORT, SHORT))
DETAILS_NOW = _block(2, DETAILS)
POINTS_LED = _block(BOARD_STAGES, (SHORT, SHORT))
DETAILS_LED = _block(2, DETAILS)
POINTS_CLOSED = _block(2, (SHORT, SHORT))
URGENCY = _block(TURNS, 4, 4, 4)  # points short now, led and closed
WOULD_WIN = _block(BOARD_STAGES, 6, 2)  # by its quarter from the door, or beaten to it, or in the market; closed
PURSE_NOW = _block(3, TURNS, MONEY)
PURSE_NEXT = _block(2, 4, MONEY)  # with the ducats that it leads, by its place in the next round
MARKET_MEANS = _block(3, 4, 4, 4)  # before or after its turn there; points that it could buy, trades, points short
IS_VIEWER = _block(STAGES + 4)  # in the draft, by the picks still to come
IS_NAMER = _block(1)
CAN_BUY = _block(PURCHASES, 2, TURNS)  # by whether the card reaches further than beside it
HOLDS_CARD = _block(2, TURNS, 3, RANKS)  # a card that it is known to hold; by whether it is the viewer
FAMILY_CARD = _block(BOARD_STAGES + 1, WHEREABOUTS, RANKS)  # one of its own cards that it is not known to hold
# For the whole table.
TABLE = _block(MAX_SEATS + 1, STAGES)
PILE = _block(len(POWERS), MONEY, 3)  # the top price, and the cards left
FREE_PAIRS = _block(BOARD_STAGES, 4)
CLOCK = _block(4, 3)  # rounds to the limit, and how low the bank is
YELLOW_CARD = _block(BOARD_STAGES + 1, RANKS)
CARD_TRAIT = _block(len(POWERS), TRAITS := 8)
RULE = _block(RULE_FLAGS := 24, 6)
PACE = _block(6, 8, 3)  # the round, the cards gone for each player, and how far the round is: the table's style
# No input: in training, the edge in log-odds that an expert has over a sparring partner, by the fewest points short.
EDGE = _block(SPARRING_PARTNERS := 2, 5)
ROWS = sum(map(math.prod, SHAPES))


@inlined
def at(block: Block, first: int, second: int, third: int, fourth: int) -> int:
    """The row for these indexes. A block with fewer takes 0 for the rest."""
    return block[0] + ((first * block[1] + second) * block[2] + third) * block[3] + fourth
