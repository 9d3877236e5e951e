"""Every value of a rule is one 32-bit integer. A number stands for itself, with True as 1 and False as 0. Anything
else lies above the largest number, as 2**30 + its kind * 2**20 + its index.
"""

LARGEST = 10**9
LONGEST_LIST = 1_000
MOST_STEPS = 100_000  # in one moment or question
MOST_TURNS = 200  # in one round
MOST_ITEMS = 3_000  # in all the lists that a rule holds at a time

KINDS = NUMBER, NOTHING, PLAYER, ROOM, SLOT, CARD, PILE, SEAL, WORD, BANK, LIST, TRUTH, DECK, FAULT, REGISTER = range(
    15
)
"""Only the checker tells TRUTH from NUMBER. A REGISTER is an operand that names the cell which holds the value."""

_THINGS = 1 << 30
_KIND = 20


def thing(kind: int, index: int) -> int:
    return _THINGS | kind << _KIND | int(index)


def kind_of(value: int) -> int:
    return value >> _KIND & 15 if value >= _THINGS else NUMBER


def index_of(value: int) -> int:
    return value & (1 << _KIND) - 1


NONE = thing(NOTHING, 0)
THE_BANK = thing(BANK, 0)
EMPTY_WORD = thing(WORD, 0)
FIRST_REGISTER = thing(REGISTER, 0)

CAUSES: list[str] = []
"""Why a rule can fail in play, by the index of the FAULT."""


def _fault(cause: str) -> int:
    CAUSES.append(cause)
    return thing(FAULT, len(CAUSES) - 1)


UNSET = _fault("this has not been given a value yet")
WRONG_KIND = _fault("it needs {wanted}, and got {got}")
TOO_LARGE = _fault(f"a number goes beyond ±{LARGEST:,}")
TOO_LONG = _fault(f"a list has more than {LONGEST_LIST:,} items")
TOO_MANY_ITEMS = _fault(f"the rule's lists hold more than {MOST_ITEMS:,} items together")
TOO_MANY_STEPS = _fault(f"it takes more than {MOST_STEPS:,} steps")
TOO_MANY_TURNS = _fault(f"the round has more than {MOST_TURNS} turns")
TOO_MANY_POINTS = _fault("a player has more than 1,000 points in one area")
BY_ZERO = _fault("it divides by 0")
NO_STEP = _fault("a range cannot go in steps of 0")
NO_SUCH_ITEM = _fault("the list has no such item; lists count from 0")
EMPTY_LIST = _fault("the list is empty")
WRONG_LENGTH = _fault("the list does not have one item for each name")
NO_SIDES = _fault("a die needs at least 1 side")
NO_AREA = _fault("that seal is of no area, so there are no points in it")
SLOT_TAKEN = _fault("that slot is taken")
NOT_FAMILY = _fault("that is a hired card, and not a family card")
NOT_ON_BOARD = _fault("that card is not on the board")
NO_SWAP = _fault("swap needs two rooms, or two family cards that are on the board or in hands")
TWINS = _fault("this card was remembered by its name, and there are two such now; move it in the moment that picks it")
