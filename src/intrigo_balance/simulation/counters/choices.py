"""Counters for what the players choose: in the draft, on the board and in the market."""

from intrigo_balance.bots.habits import role_of
from intrigo_balance.catalog.game import AIMS, DRAFT_ROLES, ROUNDS_TRACKED
from intrigo_balance.native.bits import count, each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.draft import legal_picks
from intrigo_balance.rules.market import DUCATS, NO_ORDER, order_parts
from intrigo_balance.rules.moves import BOOST, IDLE, affordable_piles, fills_last_slot, is_hire, parts, price_of
from intrigo_balance.rules.powers import AIM_AT_CARDS, AIM_AT_PRIZES
from intrigo_balance.rules.rooms import takers_of
from intrigo_balance.rules.slots import owner_of
from intrigo_balance.rules.state import CALL, NOBODY, Rules, State
from intrigo_balance.rules.table import flanking_cards
from intrigo_balance.simulation.counters.tally import GameCounters, Tally

_SEAL, _DUCATS, _NOTHING = range(len(DRAFT_ROLES), len(AIMS))


@kernel
def count_pick(rules: Rules, state: State, kept: int, tally: Tally) -> None:
    """Before the card is kept."""
    cards, is_first = legal_picks(rules, state), state.lap == 0
    for card in each(cards if count(cards) > 1 else 0):
        role, strength = role_of(state.turn, rules.owner[card]), rules.strength[card]
        tally.draft_offers[role, strength] += 1
        tally.draft_keeps[role, strength] += card == kept
        tally.first_offers[role, strength] += is_first
        tally.first_keeps[role, strength] += is_first and card == kept


@kernel
def count_turn(rules: Rules, state: State, move: int, game: GameCounters, tally: Tally) -> None:
    """Before the move is made."""
    tally.turns += 1
    if affordable_piles(rules, state, state.turn) == 0:
        cards_left = 0
        for pile in range(rules.piles):
            cards_left += rules.pile_size[pile] - state.hired[pile]
        tally.broke_turns += cards_left > 0
        tally.sold_out_turns += cards_left == 0
    action = parts(move)[0]
    tally.boosts += action == BOOST
    if is_hire(move):
        price = price_of(rules, state, action)
        game.hires[state.turn] += 1
        tally.card_hires[action] += 1
        tally.card_spent[action] += price
        tally.card_rounds[action] += state.round_number
        tally.card_quarters[action, 4 * (rules.rooms - count(state.free_slots)) // rules.rooms] += 1
        tally.card_last_moves[action] += fills_last_slot(rules, state, move)
        tally.card_aims[action, _aim_of(rules, state, move)] += 1
        if state.round_number <= ROUNDS_TRACKED:
            tally.round_spent[state.round_number - 1] += price


@inlined
def _aim_of(rules: Rules, state: State, move: int) -> int:
    """The card or the room within reach; for a call, the card that is called."""
    pile, _, target, partner = parts(move)
    power = rules.power[pile]
    if target != IDLE and power == CALL:
        return role_of(state.turn, rules.owner[partner])
    if target != IDLE and has(AIM_AT_CARDS, power):
        return role_of(state.turn, owner_of(state.slots[target]))
    if target != IDLE and has(AIM_AT_PRIZES, power):
        return _SEAL if has(state.seal_rooms, target) else _DUCATS
    return _NOTHING


@kernel
def ground_held(rules: Rules, state: State, seat: int) -> tuple[int, int]:
    """The seals and the ducats that `seat` would take as the cards lie, or has taken, less those of its rivals."""
    seals = ducats = 0
    for other in range(rules.players):
        ducats += state.ledger.won[other] if other == seat else -state.ledger.won[other]
    for room in each(state.seal_rooms | state.ducat_rooms):
        left, right = flanking_cards(rules, state, room)
        for taker in takers_of(rules, state, room, left, right):
            side = 0 if taker == NOBODY else 1 if taker == seat else -1
            seals += side if has(state.seal_rooms, room) else 0
            ducats += side * int(state.ducats[room])
    return seals, ducats


@inlined
def count_order(order: int, tally: Tally) -> None:
    if order != NO_ORDER:
        tally.points_bought += order_parts(order)[0] == DUCATS
        tally.points_traded += order_parts(order)[0] != DUCATS
