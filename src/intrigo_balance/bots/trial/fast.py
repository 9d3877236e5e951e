"""The fast path: scores from only the rooms that a move touches. A test holds each against `judged`.

What may be played, and who takes a room, come from `rules`. `uses` has the powers.
"""

from intrigo_balance.bots.shortlist import offer
from intrigo_balance.bots.trial.board import (
    TrialBoard,
    face_of,
    gain,
    lay,
    put_back,
    reweigh,
    reweigh_all,
    set_stakes,
    token_of,
    worths_beside,
)
from intrigo_balance.bots.trial.ceilings import survey
from intrigo_balance.bots.trial.uses import offer_uses, price_worth
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.moves import ALL_PILES, BOOST, boost, placement, price_of
from intrigo_balance.rules.slots import FREE, family_card, hired_card, with_strength
from intrigo_balance.rules.state import SWAP_ROOMS, Rules, State
from intrigo_balance.rules.table import coin_room_beside


@kernel
def offer_placements(rules: Rules, state: State, board: TrialBoard, slots: int, boosted: int, score: float) -> None:
    """Of each card in hand, with `boosted` (0 or 1) more strength, on top of `score`."""
    for card in each(distinct(rules, state.hands[state.turn])):
        token = token_of(with_strength(family_card(rules, card, state.arrivals), rules.strength[card] + boosted))
        shortlist, base = board.lists[board.list_of_card[boosted, card]], score - board.card_costs[card]
        for slot in each(slots):
            move = boost(card, slot) if boosted else placement(card, slot)
            offer(shortlist, move, base + gain(rules, state, board, slot, token))


@kernel
def offer_purchases(rules: Rules, state: State, board: TrialBoard, purchases: int) -> None:
    """Where the richer player takes a tie, paying changes rooms all over the board, so each price gets its own pass."""
    board.least_card_cost = 0.0
    for card in each(distinct(rules, state.hands[state.turn])):
        board.least_card_cost = min(board.least_card_cost, board.card_costs[card])
    for purchase in each(purchases):
        laid = FREE if purchase == BOOST else hired_card(rules, purchase, state.turn, state.arrivals)
        board.hired_tokens[purchase] = token_of(laid)
        price_cost = price_of(rules, state, purchase) * board.ducat_stakes[state.turn]
        board.full_costs[purchase] = price_cost + board.purchase_costs[purchase]
    while purchases != 0:
        together, paid, shift = purchases, 0, 0.0
        if board.purses_settle_ties:
            together = purchases & -purchases
            for purchase in each(together):
                paid = price_of(rules, state, purchase)
            state.purses[state.turn] -= paid
            shift = reweigh_all(rules, state, board)
        for purchase in each(together & ALL_PILES):
            if rules.power[purchase] == SWAP_ROOMS:
                survey(rules, state, board)
        _offer_in_each_slot(rules, state, board, together, shift)
        if board.purses_settle_ties:
            state.purses[state.turn] += paid
            reweigh_all(rules, state, board)
        purchases &= ~together


@inlined
def _offer_in_each_slot(rules: Rules, state: State, board: TrialBoard, purchases: int, shift: float) -> None:
    for slot in each(state.free_slots):
        filling, worths = shift, worths_beside(board, slot)
        for purchase in each(purchases):
            token = board.hired_tokens[purchase]
            if face_of(token) != face_of(board.tokens[slot]):
                filling += lay(rules, state, board, slot, token)
            score = filling - board.full_costs[purchase]
            # A swap of rooms comes before the price is laid, so there the price is added swap by swap.
            lays_first = rules.spends_to_room and (purchase == BOOST or rules.power[purchase] != SWAP_ROOMS)
            if lays_first:
                score += _lay_price(
                    rules, state, board, coin_room_beside(rules, slot), price_of(rules, state, purchase)
                )
            if purchase == BOOST:
                offer_placements(rules, state, board, only(slot), 1, score)
            else:
                offer_uses(rules, state, board, purchase, slot, score)
            if lays_first:
                _lay_price(rules, state, board, coin_room_beside(rules, slot), 0)
        put_back(board, slot, token_of(FREE), worths)


@rare
def _lay_price(rules: Rules, state: State, board: TrialBoard, room: int, price: int) -> float:
    """With `spent_to: room` the price can be won back. Returns the gain; a price of 0 undoes it."""
    set_stakes(rules, state, board, room, state.ducats[room] + price)
    if has(state.hidden_rooms, room):
        return price_worth(rules, state, board, room, room, price)
    return reweigh(rules, state, board, room)
