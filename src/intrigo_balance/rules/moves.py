"""A turn: place a card from the hand, hire the top card of a pile, or pass with an empty hand [A3].

A move is one integer, made by `placement`, `boost` or `hire` and read with `parts`.
"""

from intrigo_balance.language.hooks import CARD_HIRED, MAY_HIRE, MAY_PLACE, PRICE
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import Ints
from intrigo_balance.rules import hooks
from intrigo_balance.rules.bank import hand_in, pocket
from intrigo_balance.rules.bargains import is_paid, take_payments
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.hands import play_from_hand
from intrigo_balance.rules.hooks import has_code
from intrigo_balance.rules.powers import (
    NO_PARTNER,
    change_strength,
    partners,
    targets,
    touchable_cards,
    touched_by,
    use_power,
)
from intrigo_balance.rules.slots import hired_card, owner_of, put
from intrigo_balance.rules.state import CALL, MAX_CARDS, NO_POWER, NOBODY, PILE_COUNT, Rules, State
from intrigo_balance.rules.table import slots_beside
from intrigo_balance.rules.turns import finish_turn

# A move's action is a pile's number or one of these.
BOOST = PILE_COUNT  # placing a card and paying to make it stronger
PLACE = PILE_COUNT + 1
PASS = PILE_COUNT + 2  # also the whole move
IDLE = MAX_CARDS  # the target of a hire that only fills a slot
UNSEEN = 1 << 24  # added to a placement or a boost, under `secret_plays`
# Sets of purchases, which are the actions that cost ducats.
ALL_PILES = (1 << PILE_COUNT) - 1
ALL_PURCHASES = ALL_PILES | 1 << BOOST
# The most for one pile is a call with the reach `anywhere`: any slot, any other slot and any card.
MAX_MOVES = MAX_CARDS * (4 * MAX_CARDS + PILE_COUNT * MAX_CARDS * MAX_CARDS)


@inlined
def hire(pile: int, slot: int, target: int, partner: int) -> int:
    return pile | slot << 8 | target << 16 | partner << 24


@inlined
def placement(card: int, slot: int) -> int:
    return hire(PLACE, slot, card, NO_PARTNER)


@inlined
def boost(card: int, slot: int) -> int:
    return hire(BOOST, slot, card, NO_PARTNER)


@inlined
def parts(move: int) -> tuple[int, int, int, int]:
    """The action, the slot, the target (or the card placed) and the partner."""
    return move & 255, move >> 8 & 255, move >> 16 & 255, move >> 24 & 255


@inlined
def is_hire(move: int) -> bool:
    return parts(move)[0] < PILE_COUNT


@inlined
def is_placed_unseen(move: int) -> bool:
    return not is_hire(move) and move & UNSEEN != 0


@inlined
def is_sold_out(rules: Rules, state: State, pile: int) -> bool:
    return state.hired[pile] == rules.pile_size[pile]


@inlined
def price_for(rules: Rules, state: State, seat: int, pile: int) -> int:
    """Of the top card of a pile that is not sold out."""
    usual = rules.prices[pile, state.hired[pile]]
    return hooks.price(rules, state, seat, pile, usual) if has_code(rules, PRICE) else usual


@inlined
def price_of(rules: Rules, state: State, purchase: int) -> int:
    """Of a boost or a hire, for the player whose turn it is."""
    return rules.boost_price if purchase == BOOST else price_for(rules, state, state.turn, purchase)


@inlined
def affordable_piles(rules: Rules, state: State, seat: int) -> int:
    piles = 0
    for pile in range(rules.piles):
        if not is_sold_out(rules, state, pile) and price_for(rules, state, seat, pile) <= state.purses[seat]:
            piles |= only(pile)
    return piles


@kernel
def purchases_open_to(rules: Rules, state: State, seat: int) -> int:
    """The piles that `seat` could hire from if it had the turn now, and BOOST if it could pay for one."""
    purchases = 0
    if state.hires_this_round[seat] < rules.hires_per_round:
        for pile in each(affordable_piles(rules, state, seat)):
            purchases |= only(pile) if count(state.free_slots) >= rules.needs_free_slots[pile] else 0
    if rules.boost_price <= state.purses[seat] and not has(state.boosters, seat):
        purchases |= only(BOOST)
    return purchases


@inlined
def may_be_idle(rules: Rules, pile: int) -> bool:
    """Otherwise a hire needs a target, and the power is used [A7]."""
    return rules.powers_optional or rules.power[pile] == NO_POWER


@kernel
def list_moves(rules: Rules, state: State, purchases: int, moves: Ints) -> int:
    """Writes the distinct legal moves that pay for none but these `purchases`, and returns how many."""
    purchases &= purchases_open_to(rules, state, state.turn)
    listed = _list_placements(rules, state, has(purchases, BOOST), has_code(rules, MAY_PLACE), moves)
    if state.hands[state.turn] == 0:
        moves[0], listed = PASS, 1
    elif listed == 0:  # if no card may be placed anywhere, all may
        listed = _list_placements(rules, state, has(purchases, BOOST), False, moves)
    for pile in each(purchases & ALL_PILES):
        touchable, can_idle = touchable_cards(rules, state, pile), may_be_idle(rules, pile)
        for slot in each(state.free_slots):
            if has_code(rules, MAY_HIRE) and not hooks.may_hire(rules, state, pile, slot):
                continue
            if can_idle:
                moves[listed] = hire(pile, slot, IDLE, NO_PARTNER)
                listed += 1
            for target in each(targets(rules, state, pile, slot, touchable)):
                for partner in each(partners(rules, state, pile, slot, target, touchable)):
                    moves[listed] = hire(pile, slot, target, partner)
                    listed += 1
    return listed


@kernel
def _list_placements(rules: Rules, state: State, can_boost: bool, is_asked: bool, moves: Ints) -> int:
    listed, cards = 0, distinct(rules, state.hands[state.turn])
    for slot in each(state.free_slots):
        for card in each(_placeable(rules, state, cards, slot) if is_asked else cards):
            moves[listed], moves[listed + 1] = placement(card, slot), boost(card, slot)
            listed += 2 if can_boost else 1
    if state.unseen_plays[state.turn] >= rules.secret_plays:
        return listed
    for index in range(listed):
        moves[listed + index] = moves[index] | UNSEEN
    return 2 * listed


@rare
def _placeable(rules: Rules, state: State, cards: int, slot: int) -> int:
    allowed = 0
    for card in each(cards):
        allowed |= only(card) if hooks.may_place(rules, state, card, slot) else 0
    return allowed


@inlined
def _slots_filled_by_power(rules: Rules, pile: int) -> int:
    return 1 if rules.power[pile] == CALL else 0


@kernel
def fills_last_slot(rules: Rules, state: State, move: int) -> bool:
    action, _, target, _ = parts(move)
    by_power = _slots_filled_by_power(rules, action) if is_hire(move) and target != IDLE else 0
    return action != PASS and 1 + by_power == count(state.free_slots)


@kernel
def list_last_moves(rules: Rules, state: State, purchases: int, moves: Ints) -> int:
    """As `list_moves`, for those alone that would end the round."""
    free = count(state.free_slots)
    if free > 1:
        for pile in range(PILE_COUNT):
            purchases &= ~only(pile) if 1 + _slots_filled_by_power(rules, pile) < free else -1
        if purchases & purchases_open_to(rules, state, state.turn) & ALL_PILES == 0:
            return 0
    found = 0
    for index in range(list_moves(rules, state, purchases, moves)):
        if fills_last_slot(rules, state, moves[index]):
            moves[found] = moves[index]
            found += 1
    return found


@kernel
def make_move(rules: Rules, state: State, move: int) -> None:
    """`move` must be one of those that `list_moves` gives, once any payments for it are made."""
    action, slot, target, partner = parts(move)
    if is_paid(move):
        take_payments(rules, state, move)
    if action == PLACE or action == BOOST:
        play_from_hand(rules, state, state.turn, target, slot, state.turn, partner != NO_PARTNER)
        if action == BOOST:
            _boost(rules, state, slot)
        is_over = hooks.card_placed(rules, state, slot)
    elif action < rules.piles:
        price = _hire(rules, state, action, slot, target, partner)
        is_over = True
        if has_code(rules, CARD_HIRED):
            state.written.touched = 0 if target == IDLE else touched_by(rules, state, action, target, partner)
            is_over = hooks.card_hired(rules, state, action, slot, price)
    elif action == PASS:
        is_over = True
    else:
        raise ValueError("unknown action")
    if is_over:
        finish_turn(rules, state)


@inlined
def _boost(rules: Rules, state: State, slot: int) -> None:
    state.purses[state.turn] -= rules.boost_price
    state.ledger.spent_on_boosts += rules.boost_price
    state.boosters |= only(state.turn)
    change_strength(state, slot, 1)
    hand_in(rules, state, rules.boost_price, slot)


@inlined
def _hire(rules: Rules, state: State, pile: int, slot: int, target: int, partner: int) -> int:
    """The price leaves the purse before the power is used, and gets to where it goes after that."""
    hirer, price = state.turn, price_of(rules, state, pile)
    state.purses[hirer] -= price
    state.ledger.spent[hirer] += price
    state.hired[pile] += 1
    state.hires_this_round[hirer] += 1
    put(state, slot, hired_card(rules, pile, hirer, state.arrivals))
    state.arrivals += 1
    victim = NOBODY
    if target != IDLE:
        if has(rules.piles_paid_to_victim, pile):
            victim = owner_of(state.slots[target])
        use_power(rules, state, pile, target, partner)
    if has(rules.protecting_piles, pile):
        state.protected_slots |= slots_beside(rules, slot)
    if victim == NOBODY or victim == hirer:
        hand_in(rules, state, price, slot)
    else:
        state.ledger.paid_to_victims += price
        pocket(rules, state, victim, price)
    return price
