"""A turn: place a card from the hand, hire the top card of a pile, or pass with an empty hand [A3].

A move is one integer, made by `placement` or `hire` and read with `parts`.
"""

from intrigo_balance.native.bits import count, each, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.powers import NO_PARTNER, partners, play_from_hand, targets, use_power
from intrigo_balance.rules.state import BLANK, COURTESAN, MAX_CARDS, PILE_COUNT, SCORING, Rules, State
from intrigo_balance.rules.table import coin_room_beside, note_contents, put, seat_after

# A move's action is a pile's number or one of these.
PLACE = PILE_COUNT
PASS = PILE_COUNT + 1  # also the whole move
IDLE = MAX_CARDS  # the target of a hire that only fills a slot
ALL_PILES = (1 << PILE_COUNT) - 1
MAX_MOVES = MAX_CARDS * (MAX_CARDS + PILE_COUNT * (2 * MAX_CARDS + 1))


@kernel
def hire(pile: int, slot: int, target: int, partner: int) -> int:
    return pile | slot << 8 | target << 16 | partner << 24


@kernel
def placement(card: int, slot: int) -> int:
    return hire(PLACE, slot, card, NO_PARTNER)


@kernel
def parts(move: int) -> tuple[int, int, int, int]:
    """The action, the slot, the target (or the card placed) and the partner."""
    return move & 255, move >> 8 & 255, move >> 16 & 255, move >> 24


@kernel
def top_price(rules: Rules, state: State, pile: int) -> int:
    return rules.prices[pile, state.hired[pile]]


@kernel
def is_sold_out(rules: Rules, state: State, pile: int) -> bool:
    return state.hired[pile] == rules.pile_size[pile]


@kernel
def affordable_piles(rules: Rules, state: State) -> int:
    piles = 0
    for pile in range(PILE_COUNT):
        if not is_sold_out(rules, state, pile) and top_price(rules, state, pile) <= state.purses[state.turn]:
            piles |= only(pile)
    return piles


@kernel
def piles_for_hire(rules: Rules, state: State) -> int:
    return affordable_piles(rules, state) if state.hires_this_round[state.turn] < rules.hires_per_round else 0


@kernel
def list_moves(rules: Rules, state: State, piles: int, moves: Ints) -> int:
    """Writes the distinct legal moves that hire from none but the set `piles`, and returns how many."""
    listed = 0
    hand = state.hands[state.turn]
    if hand == 0:
        moves[listed] = PASS
        listed += 1
    piles &= piles_for_hire(rules, state)
    for slot in each(state.free_slots):
        for card in each(distinct(rules, hand)):
            moves[listed] = placement(card, slot)
            listed += 1
        for pile in each(piles):
            if rules.powers_optional:  # otherwise a hire needs a target, and the power is used [A7]
                moves[listed] = hire(pile, slot, IDLE, NO_PARTNER)
                listed += 1
            for target in each(targets(rules, state, pile, slot)):
                for partner in each(partners(rules, state, pile, slot, target)):
                    moves[listed] = hire(pile, slot, target, partner)
                    listed += 1
    return listed


@kernel
def fills_last_slot(state: State, move: int) -> bool:
    action, _, target, _ = parts(move)
    filled = 2 if action == COURTESAN and target != IDLE else 0 if action == PASS else 1
    return filled == count(state.free_slots)


@kernel
def make_move(rules: Rules, state: State, move: int) -> None:
    """`move` must be one of those that `list_moves` gives."""
    action, slot, target, partner = parts(move)
    if action == PLACE:
        play_from_hand(rules, state, state.turn, target, slot)
    elif action != PASS:
        _hire(rules, state, action, slot, target, partner)
    state.turn = seat_after(rules, state.turn, 1)
    if state.free_slots == 0:
        state.phase = SCORING


@kernel
def _hire(rules: Rules, state: State, pile: int, slot: int, target: int, partner: int) -> None:
    price = top_price(rules, state, pile)
    state.purses[state.turn] -= price
    state.ledger.spent[state.turn] += price
    state.hired[pile] += 1
    state.hires_this_round[state.turn] += 1
    put(state, slot, BLANK)
    if target != IDLE:
        use_power(rules, state, pile, target, partner)
    if rules.spends_to_room:
        state.ducats[coin_room_beside(rules, slot)] += price
        note_contents(state, coin_room_beside(rules, slot))
        state.ledger.laid_on_rooms += price
    else:
        state.bank += price
