"""A board to try cards on, which works out only the rooms that they touch."""

from typing import Annotated

from intrigo_balance.bots.shortlist import Shortlist
from intrigo_balance.bots.trial.takes import (
    ANYONE,
    LEADER,
    ROOM_CLASSES,
    SHAPE,
    SLOT_CLASSES,
    STAGES,
    slot_class,
    stage_of,
)
from intrigo_balance.native.bits import count, has
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import Floats, Indexes, Ints, Ints32
from intrigo_balance.rules.moves import BOOST, MAX_MOVES, PASS
from intrigo_balance.rules.rooms import goes_by_faces, paid_for_tie, takers_between
from intrigo_balance.rules.slots import (
    FREE,
    any_card,
    is_face_down,
    is_family,
    owner_of,
    strength_of,
    turned_down,
    with_strength,
)
from intrigo_balance.rules.state import MAX_CARDS, MAX_PACK, MAX_SEATS, NOBODY, Rules, State
from intrigo_balance.rules.table import after, before, rooms_touching

# A face is all of a card that mostly settles a room: its owner, its strength, and whether it is a family card.
_TOP_STRENGTH = 10  # or more
_FACES = 1 + 2 * (_TOP_STRENGTH + 1) * (MAX_SEATS + 1)
_ASK = NOBODY + 1  # in place of a leader, where the faces are not enough
_PAIRS = SLOT_CLASSES**2
MAX_LISTS = 2 * MAX_PACK + PASS


class TrialBoard:
    # Set when the bot is made.
    takes: Annotated[Floats, *SHAPE, 2]
    has_fast_placements: bool
    fast_purchases: int
    purses_settle_ties: bool
    prunable_piles: int  # those that `ranking` may leave out when they look too dear

    # Set by the bot between `lay_out` and `ranking.rank_moves`. Stakes are by the seat that takes; Those of NOBODY and
    # of empty seats stay 0.
    seal_stakes: Annotated[Floats, MAX_CARDS + 1, MAX_SEATS + 1]  # by room; the last row stays 0
    ducat_stakes: Annotated[Floats, MAX_SEATS + 1]
    start_stakes: Annotated[Floats, MAX_CARDS]  # of the scoring starting at each room
    card_costs: Annotated[Floats, MAX_CARDS]  # of a card leaving the bot's hand now; 0 for those in other hands
    purchase_costs: Annotated[Floats, BOOST + 1]  # beyond the price

    # What `rank_moves` found.
    list_count: int
    lists: Annotated[list[Shortlist], MAX_LISTS]
    best_placement: float

    # The rules' answers, kept as tables.
    is_prepared: bool
    before: Annotated[Ints, MAX_CARDS]
    after: Annotated[Ints, MAX_CARDS]
    chances: Annotated[Floats, STAGES * ROOM_CLASSES * _PAIRS, 2]  # `takes` in rows, which are quicker to find
    pairs: Annotated[Ints32, _FACES, _FACES]  # their share of the row's number, times 8, plus the leader

    # As the trial cards lie.
    stage: int
    tokens: Annotated[Ints, MAX_CARDS]
    has_seal: Annotated[Ints, MAX_CARDS]
    first_rows: Annotated[Ints, MAX_CARDS]  # in `chances`, for this stage and the room's protection
    rows: Annotated[Ints, MAX_CARDS]  # the same, with the room's own seal counted in
    stakes: Annotated[Floats, MAX_CARDS, MAX_SEATS + 1]
    all_stakes: Annotated[Floats, MAX_CARDS]
    tie_payouts: Annotated[Ints, MAX_CARDS]
    worth: Annotated[Floats, MAX_CARDS]
    # For `ceilings`, by whether a room has a seal.
    best_stake: Annotated[Floats, 2]
    worst_worth: Annotated[Floats, 2]
    best_hold: Annotated[Floats, 2]
    least_card_cost: float
    most_from_ties: float  # on two rooms

    # By purchase, for `fast`.
    hired_tokens: Annotated[Ints, BOOST + 1]
    full_costs: Annotated[Floats, BOOST + 1]

    list_of_card: Annotated[Indexes, 2, MAX_CARDS]  # placed, and boosted
    list_of_action: Annotated[Indexes, PASS + 1]
    trial: State
    moves: Annotated[Ints, MAX_MOVES]


@inlined
def token_of(laid: int) -> int:
    """What lies in a slot, with its face in the lowest byte."""
    face = 1 + 2 * (min(strength_of(laid), _TOP_STRENGTH) * (MAX_SEATS + 1) + owner_of(laid)) + is_family(laid)
    shown = with_strength(laid, 0) & ~turned_down(0) if is_face_down(laid) else laid
    return int(shown) << 8 | (0 if laid == FREE else face)


@inlined
def face_of(token: int) -> int:
    return token & 255


@inlined
def _card_with(face: int) -> int:
    strength, owner = divmod((face - 1) // 2, MAX_SEATS + 1)
    return FREE if face == 0 else any_card(owner, strength, face & 1 == 0)


@kernel
def _prepare(rules: Rules, state: State, board: TrialBoard) -> None:
    board.is_prepared = True
    for place in range(rules.rooms):
        board.before[place], board.after[place] = before(rules, place), after(rules, place)
    for first in range(_FACES):
        left = _card_with(first)
        for second in range(_FACES):
            right = _card_with(second)
            is_plain = goes_by_faces(rules, left, right) and max(strength_of(left), strength_of(right)) < _TOP_STRENGTH
            may_pay = rules.tie_payout > 0 and min(paid_for_tie(left, right)) != NOBODY
            leader = _ask_rules(rules, state, left, right)[0] if is_plain and not may_pay else _ASK
            board.pairs[first, second] = (slot_class(left) * SLOT_CLASSES + slot_class(right)) << 3 | leader
    for row in range(len(board.chances)):
        table, pair = row // _PAIRS, row % _PAIRS
        for whom in range(2):
            board.chances[row, whom] = board.takes[
                table // ROOM_CLASSES, table % ROOM_CLASSES, pair // SLOT_CLASSES, pair % SLOT_CLASSES, whom
            ]


@rare
def _ask_rules(rules: Rules, state: State, left: int, right: int) -> tuple[int, int]:
    return takers_between(rules, state, left, right)


@kernel
def lay_out(rules: Rules, state: State, board: TrialBoard) -> None:
    """Copies the cards as they lie. The chances are those of the stage that the next move leads to."""
    if not board.is_prepared:
        _prepare(rules, state, board)
    board.stage = stage_of(rules, count(state.free_slots) - 1)
    protected, seals = rooms_touching(rules, state.protected_slots), state.seal_rooms
    first_class = board.stage * ROOM_CLASSES
    for room in range(rules.rooms):
        seal, row = seals >> room & 1, (first_class + 2 * (protected >> room & 1)) * _PAIRS
        board.tokens[room] = token_of(state.slots[room])
        board.has_seal[room], board.first_rows[room], board.rows[room] = seal, row, row + seal * _PAIRS


@inlined
def leaders_of(rules: Rules, state: State, board: TrialBoard, room: int) -> tuple[int, int]:
    """Who would take a face-up `room` as the trial cards lie, and who would share it."""
    left, right = board.tokens[board.before[room]], board.tokens[room]
    leader = int(board.pairs[face_of(left), face_of(right)]) & 7
    return _ask_rules(rules, state, left >> 8, right >> 8) if leader == _ASK else (leader, NOBODY)


@inlined
def chances_between(board: TrialBoard, seals: int, room: int, left: int, right: int) -> tuple[float, float]:
    """For the leader and for anyone, of taking `room` with 0 or 1 `seals` on it, between these two tokens."""
    row = board.first_rows[room] + seals * _PAIRS + (board.pairs[face_of(left), face_of(right)] >> 3)
    return board.chances[row, LEADER], board.chances[row, ANYONE]


@inlined
def chances_in(board: TrialBoard, seals: int, room: int) -> tuple[float, float]:
    return chances_between(board, seals, room, board.tokens[board.before[room]], board.tokens[room])


@inlined
def set_stakes(rules: Rules, state: State, board: TrialBoard, room: int, ducats: int) -> None:
    """With so many ducats on `room`. No move changes who takes a face-down room, so that is left at 0."""
    ducats, total = min(ducats, rules.purse_limit), 0.0
    is_open = 0.0 if has(state.hidden_rooms, room) else 1.0
    for seat in range(MAX_SEATS):  # a loop of fixed length is unrolled
        stake = is_open * (board.seal_stakes[room, seat] + ducats * board.ducat_stakes[seat])
        board.stakes[room, seat] = stake
        total += stake
    board.all_stakes[room] = total
    board.tie_payouts[room] = rules.tie_payout if ducats > 0 and is_open else 0


@inlined
def worth_between(rules: Rules, state: State, board: TrialBoard, prize: int, room: int, left: int, right: int) -> float:
    """Chance times stake, summed over the seats, if what lies on the room `prize` lay on `room`."""
    pair = int(board.pairs[face_of(left), face_of(right)])
    leader, row = pair & 7, pair >> 3
    row += board.rows[room] if prize == room else board.first_rows[room] + board.has_seal[prize] * _PAIRS
    stake = _stake_in_tie(rules, state, board, prize, left, right) if leader == _ASK else board.stakes[prize, leader]
    return board.chances[row, LEADER] * stake + board.chances[row, ANYONE] * board.all_stakes[prize]


@rare
def _stake_in_tie(rules: Rules, state: State, board: TrialBoard, prize: int, left: int, right: int) -> float:
    taker, sharer = _ask_rules(rules, state, left >> 8, right >> 8)
    if taker == NOBODY:
        return board.tie_payouts[prize] * payees_stake(board, left >> 8, right >> 8)
    return board.stakes[prize, taker] + board.stakes[prize, sharer]


@inlined
def payees_stake(board: TrialBoard, left: int, right: int) -> float:
    """Of each ducat of `tie_payout`, for a room that nobody takes."""
    one, other = paid_for_tie(left, right)
    return board.ducat_stakes[one] + board.ducat_stakes[other]


@inlined
def worth_in(rules: Rules, state: State, board: TrialBoard, prize: int, room: int) -> float:
    return worth_between(rules, state, board, prize, room, board.tokens[board.before[room]], board.tokens[room])


@inlined
def gain(rules: Rules, state: State, board: TrialBoard, slot: int, token: int) -> float:
    """How much better the board would be with `token` in `slot`."""
    onward = board.after[slot]
    near = worth_between(rules, state, board, slot, slot, board.tokens[board.before[slot]], token)
    far = worth_between(rules, state, board, onward, onward, token, board.tokens[onward])
    return near + far - board.worth[slot] - board.worth[onward]


@inlined
def lay(rules: Rules, state: State, board: TrialBoard, slot: int, token: int) -> float:
    """Puts `token` in `slot` and returns the gain."""
    board.tokens[slot] = token
    return reweigh(rules, state, board, slot) + reweigh(rules, state, board, board.after[slot])


@inlined
def worths_beside(board: TrialBoard, slot: int) -> tuple[float, float]:
    return board.worth[slot], board.worth[board.after[slot]]


@inlined
def put_back(board: TrialBoard, slot: int, token: int, worths: tuple[float, float]) -> None:
    """Undoes `lay`, with what `worths_beside` gave before it."""
    board.tokens[slot] = token
    board.worth[slot], board.worth[board.after[slot]] = worths


@inlined
def reweigh(rules: Rules, state: State, board: TrialBoard, room: int) -> float:
    was = board.worth[room]
    board.worth[room] = worth_in(rules, state, board, room, room)
    return board.worth[room] - was


@kernel
def reweigh_all(rules: Rules, state: State, board: TrialBoard) -> float:
    change = 0.0
    for room in range(rules.rooms):
        change += reweigh(rules, state, board, room)
    return change
