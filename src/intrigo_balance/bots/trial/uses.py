"""The fast path's powers: where each leaves the cards and the prizes, and what that gains on the trial board."""

from intrigo_balance.bots.shortlist import Shortlist, offer
from intrigo_balance.bots.trial.board import (
    TrialBoard,
    chances_in,
    gain,
    lay,
    leaders_of,
    put_back,
    token_of,
    worth_between,
    worth_in,
    worths_beside,
)
from intrigo_balance.bots.trial.ceilings import call_ceiling, swap_ceiling
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.rules.moves import IDLE, hire, may_be_idle, parts, price_of
from intrigo_balance.rules.powers import NAME_A_PARTNER, NO_PARTNER, partners, targets, touchable_cards
from intrigo_balance.rules.slots import FREE, family_card, owner_of, strengthened, turned_down
from intrigo_balance.rules.state import (
    CALL,
    CHANGE_STRENGTH,
    CLAIM_ROOM,
    HIDE_ROOM,
    MOVE_CARD,
    MOVE_DOOR,
    NOBODY,
    STEAL_DUCATS,
    SWAP_CARDS,
    SWAP_ROOMS,
    TURN_DOWN,
    Rules,
    State,
)
from intrigo_balance.rules.table import after, coin_room_beside, slots_beside


@inlined
def offer_uses(rules: Rules, state: State, board: TrialBoard, pile: int, slot: int, score: float) -> None:
    """With the hired card on the trial board, in `slot`."""
    shortlist, power = board.lists[board.list_of_action[pile]], rules.power[pile]
    if may_be_idle(rules, pile):
        lays_price = rules.spends_to_room and power == SWAP_ROOMS
        price = _price_after_swap(rules, state, board, pile, slot, IDLE, IDLE) if lays_price else 0.0
        offer(shortlist, hire(pile, slot, IDLE, NO_PARTNER), score + price)
    for target in each(targets(rules, state, pile, slot, touchable_cards(rules, state, pile))):
        move, aimed = hire(pile, slot, target, NO_PARTNER), score
        if has(rules.piles_paid_to_victim, pile):
            aimed += _paid_to_victim(rules, state, board, pile, target)
        if has(NAME_A_PARTNER, power):
            _offer_partners(rules, state, board, shortlist, move, aimed)
        else:
            offer(shortlist, move, aimed + _effect_on(rules, state, board, pile, target))


@inlined
def _effect_on(rules: Rules, state: State, board: TrialBoard, pile: int, target: int) -> float:
    """Of a power that names no partner."""
    power, laid = rules.power[pile], board.tokens[target] >> 8
    if power == HIDE_ROOM:
        return -board.worth[target]
    if power == TURN_DOWN or power == CHANGE_STRENGTH:
        laid = turned_down(laid) if power == TURN_DOWN else strengthened(laid, rules.amount[pile])
        return gain(rules, state, board, target, token_of(laid))
    if power == CLAIM_ROOM:
        return board.stakes[target, state.turn] - board.worth[target]
    if power == STEAL_DUCATS:
        kept = min(state.ducats[target], rules.purse_limit - state.purses[state.turn] + price_of(rules, state, pile))
        return kept * board.ducat_stakes[state.turn] - board.worth[target]
    if power == MOVE_DOOR:
        return board.start_stakes[target] - board.start_stakes[state.scoring_start]
    raise ValueError("the fast path does not cover this power")


@inlined
def _offer_partners(
    rules: Rules, state: State, board: TrialBoard, shortlist: Shortlist, move: int, score: float
) -> None:
    """`move` lacks only its partner."""
    pile, slot, target, _ = parts(move)
    power, token, others = (
        rules.power[pile],
        board.tokens[target],
        partners(rules, state, pile, slot, target, touchable_cards(rules, state, pile)),
    )
    if power == SWAP_CARDS:
        for other in each(others):
            offer(shortlist, hire(pile, slot, target, other), score + _swap_cards(rules, state, board, target, other))
    elif power == MOVE_CARD:
        worths = worths_beside(board, target)
        score += lay(rules, state, board, target, token_of(FREE))
        for free in each(others):
            offer(shortlist, hire(pile, slot, target, free), score + gain(rules, state, board, free, token))
        put_back(board, target, token, worths)
    elif power == CALL:
        for card in each(others if score + call_ceiling(state, board, target) > shortlist.floor else 0):
            effect = gain(rules, state, board, target, token_of(family_card(rules, card, state.arrivals + 1)))
            offer(shortlist, hire(pile, slot, target, card), score + effect - board.card_costs[card])
    elif power == SWAP_ROOMS:
        is_open = rules.spends_to_room or score + swap_ceiling(rules, state, board, slot, target) > shortlist.floor
        for room in each(others if is_open else 0):
            effect = _swap_rooms(rules, state, board, target, room)
            effect += _price_after_swap(rules, state, board, pile, slot, target, room) if rules.spends_to_room else 0.0
            offer(shortlist, hire(pile, slot, target, room), score + effect)
    else:
        raise ValueError("the fast path does not cover this power")


@inlined
def _swap_cards(rules: Rules, state: State, board: TrialBoard, one: int, other: int) -> float:
    if has(slots_beside(rules, one), other):
        return _swap_neighbours(rules, state, board, one, other)
    return gain(rules, state, board, one, board.tokens[other]) + gain(rules, state, board, other, board.tokens[one])


@kernel
def _swap_neighbours(rules: Rules, state: State, board: TrialBoard, one: int, other: int) -> float:
    """They share a room, which is worth the same either way round."""
    first, second = (one, other) if other == after(rules, one) else (other, one)
    last, tokens = after(rules, second), board.tokens
    effect = worth_between(rules, state, board, first, first, tokens[board.before[first]], tokens[second])
    effect += worth_between(rules, state, board, last, last, tokens[first], tokens[last])
    return effect - board.worth[first] - board.worth[last]


@inlined
def _swap_rooms(rules: Rules, state: State, board: TrialBoard, one: int, other: int) -> float:
    swapped = worth_in(rules, state, board, other, one) + worth_in(rules, state, board, one, other)
    return swapped - board.worth[one] - board.worth[other]


@rare
def _paid_to_victim(rules: Rules, state: State, board: TrialBoard, pile: int, target: int) -> float:
    victim = owner_of(state.slots[target])
    if victim == NOBODY or victim == state.turn:
        return 0.0
    return min(price_of(rules, state, pile), rules.purse_limit - state.purses[victim]) * board.ducat_stakes[victim]


@rare
def _price_after_swap(
    rules: Rules, state: State, board: TrialBoard, pile: int, slot: int, one: int, other: int
) -> float:
    """With `spent_to: room`, the worth of the price, which is laid when these two rooms have been swapped."""
    room = coin_room_beside(rules, slot)
    prize = other if room == one else one if room == other else room
    return price_worth(rules, state, board, prize, room, price_of(rules, state, pile))


@rare
def price_worth(rules: Rules, state: State, board: TrialBoard, prize: int, room: int, price: int) -> float:
    """Of laying `price` on `room`, once that holds what lies on the room `prize`."""
    ducats = min(state.ducats[prize] + price, rules.purse_limit) - min(state.ducats[prize], rules.purse_limit)
    if has(state.hidden_rooms, room):
        return ducats * board.ducat_stakes[state.claimed_by[room]]
    for_leader, for_anyone = chances_in(board, board.has_seal[prize], room)
    taker, sharer = leaders_of(rules, state, board, room)
    worth = for_leader * (board.ducat_stakes[taker] + board.ducat_stakes[sharer])
    for seat in range(rules.players):
        worth += for_anyone * board.ducat_stakes[seat]
    return ducats * worth
