"""Telling the trial board what is at stake for the seat to move, and what its cards and its ducats cost it."""

from intrigo_balance.bots.greedy.endings import weigh_endings
from intrigo_balance.bots.greedy.outlook import LEAST_SEAL
from intrigo_balance.bots.greedy.state import Mind, Outlook
from intrigo_balance.bots.greedy.values import TURNS, role_of, turns_left
from intrigo_balance.bots.trial.board import lay_out
from intrigo_balance.native.bits import count, each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.moves import ALL_PILES, BOOST, price_of
from intrigo_balance.rules.powers import open_prizes
from intrigo_balance.rules.state import MAX_SEATS, MOVE_DOOR, Rules, State


@kernel
def set_board(rules: Rules, state: State, outlook: Outlook, purchases: int, mind: Mind) -> None:
    """`outlook` is up to date, and the seat can pay for `purchases`."""
    board = mind.board
    lay_out(rules, state, board)
    for seat in range(rules.players):
        board.ducat_stakes[seat] = outlook.ducat_worth[seat]
    for room in range(rules.rooms):
        board.start_stakes[room] = board.card_costs[room] = 0.0
        area = state.seals[room]
        for seat in range(MAX_SEATS):
            board.seal_stakes[room, seat] = outlook.seal_worth[area, seat]
    mind.scratch.scale = typical_room(rules, state, outlook)
    if outlook.near_seats != 0:
        weighs_door = False
        for pile in each(purchases & ALL_PILES):
            weighs_door |= rules.power[pile] == MOVE_DOOR
        swing = weigh_endings(rules, state, outlook, mind.values.urgency, weighs_door, mind.scratch.endings, board)
        mind.scratch.scale += max(0.0, 2.0 * swing / rules.rooms)
    _cost_cards(rules, state, mind)
    for purchase in each(purchases):
        board.purchase_costs[purchase] = _haste_cost(rules, state, outlook, mind, purchase)


@kernel
def typical_room(rules: Rules, state: State, outlook: Outlook) -> float:
    """The mean swing of a slot's two rooms, where a room's swing is the bot's own stake less its rivals'."""
    swing = ducat_swing = 0.0
    for seat in range(rules.players):
        ducat_swing += outlook.ducat_worth[seat] if seat == outlook.seat else -outlook.ducat_worth[seat]
    for room in each(open_prizes(state)):
        swing += outlook.seal_swing[state.seals[room]] + min(state.ducats[room], rules.purse_limit) * ducat_swing
    return LEAST_SEAL + 2.0 * swing / rules.rooms


@inlined
def _cost_cards(rules: Rules, state: State, mind: Mind) -> None:
    """What playing a card now costs: its later earnings, beyond those of the card that takes its place.

    Only as many cards get played as the bot has turns, so a card worse than all of those costs nothing.
    """
    turns, hand, held = turns_left(rules, state), state.hands[state.turn], 0
    costs, ranked = mind.board.card_costs, mind.scratch.hand_worths
    for copy in each(hand):
        card = rules.deck[copy]
        costs[card] = mind.values.later[min(turns, TURNS - 1), role_of(rules, state.turn, card)] * mind.scratch.scale
        place = held
        while place > 0 and ranked[place - 1] < costs[card]:
            ranked[place] = ranked[place - 1]
            place -= 1
        ranked[place] = costs[card]
        held += 1
    if turns <= held:
        for card in each(distinct(rules, hand)):
            costs[card] = max(0.0, costs[card] - ranked[turns - 1])


@inlined
def _haste_cost(rules: Rules, state: State, outlook: Outlook, mind: Mind, purchase: int) -> float:
    """Paying now uses up a share of the means to make a better hire later in the round."""
    share = min(1.0, outlook.style.money) * price_of(rules, state, purchase) / max(1, state.purses[state.turn])
    if purchase != BOOST:
        share = max(share, 1.0 / (rules.hires_per_round - int(state.hires_this_round[state.turn])))
    return mind.values.patience[count(state.free_slots)] * mind.scratch.scale * share
