"""The greedy bot: the move that most improves the board for it, less what the move uses up."""

from intrigo_balance.bots.bot import Bot, Desk
from intrigo_balance.bots.hires import offer_hires
from intrigo_balance.bots.last_slot import LOST, NO_MOVE, WON, best_last_move
from intrigo_balance.bots.outlook import keep_up
from intrigo_balance.bots.shortlist import begin, offer
from intrigo_balance.bots.sketch import draw, gain
from intrigo_balance.bots.values import TURNS, Values, role_of, turns_left
from intrigo_balance.native.bits import count, each, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.draft import legal_picks
from intrigo_balance.rules.moves import PASS, fills_last_slot, piles_for_hire, placement
from intrigo_balance.rules.state import COURTESAN, NOBODY, Rules, State


@kernel
def rank_picks(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk, keep: int) -> None:
    """Puts the best `keep` cards of the pack on the shortlist. Of equal rivals' cards, the leader's is best."""
    begin(desk.shortlist, keep)
    for card in each(legal_picks(rules, state)):
        owner = rules.owner[card]
        threat = 0.0 if owner == NOBODY else bot.outlook.threat[owner] * bot.outlook.seat_whims[owner]
        offer(desk.shortlist, card, values.picks[role_of(rules, bot.seat, card)] - 1e-6 * threat)


@kernel
def rank_moves(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk, piles: int, keep: int) -> None:
    """Puts the best `keep` moves that hire from none but `piles` on the shortlist."""
    draw(rules, state, values, bot, desk)
    begin(desk.shortlist, keep)
    cards = distinct(rules, state.hands[bot.seat])
    _cost_cards(rules, state, values, bot, desk)
    if cards == 0:
        offer(desk.shortlist, PASS, 0.0)
    for slot in each(state.free_slots):
        for card in each(cards):
            score = gain(values, bot.outlook, desk.sketch, slot, card) - desk.sketch.card_costs[card]
            offer(desk.shortlist, placement(card, slot), score)
    desk.best_placement = desk.shortlist.scores[0]
    piles &= piles_for_hire(rules, state)
    if piles != 0:
        offer_hires(rules, state, values, bot, desk, piles)


@kernel
def _cost_cards(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk) -> None:
    """What playing a card now costs: its later earnings, beyond those of the card that takes its place.

    Only as many cards get played as the bot has turns, so a card worse than all of those costs nothing.
    """
    turns = turns_left(rules, count(state.free_slots))
    for card in range(rules.rooms):
        desk.sketch.card_costs[card] = 0.0
    held = 0
    for copy in each(state.hands[bot.seat]):
        card = rules.deck[copy]
        worth = values.later[min(turns, TURNS - 1), role_of(rules, bot.seat, card)] * bot.outlook.scale
        desk.sketch.card_costs[card] = worth
        place = held
        while place > 0 and desk.hand_worths[place - 1] < worth:
            desk.hand_worths[place] = desk.hand_worths[place - 1]
            place -= 1
        desk.hand_worths[place] = worth
        held += 1
    last_played = desk.hand_worths[turns - 1] if turns <= held else 0.0
    for card in each(distinct(rules, state.hands[bot.seat])):
        cost = desk.sketch.card_costs[card] - last_played
        desk.sketch.card_costs[card] = max(0.0, cost) if turns <= held else cost


@kernel
def forced_ending(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk) -> tuple[int, bool, int]:
    """The best move that ends the round, whether to play it without more thought, and the piles worth a look."""
    if count(state.free_slots) > 2:
        return NO_MOVE, False, bot.style.piles
    keep_up(rules, state, values, bot, desk)
    last_move, chance = best_last_move(rules, state, values, bot, desk)
    if last_move == NO_MOVE:
        return NO_MOVE, False, bot.style.piles
    if count(state.free_slots) == 2:
        return last_move, chance == WON, bot.style.piles & ~(only(COURTESAN) if chance == LOST else 0)
    must_fill = state.hands[bot.seat] != 0
    return last_move, must_fill or chance == WON, 0 if chance == LOST else bot.style.piles


@kernel
def quick_move(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk) -> int:
    """For rollouts: greedy's move, but with hires only in the last turn and a half of the table. Most hires fall
    there, and looking at them there takes a fraction of the time.
    """
    last_move, settled, piles = forced_ending(rules, state, values, bot, desk)
    if settled:
        return last_move
    rank_moves(rules, state, values, bot, desk, piles if 2 * count(state.free_slots) <= 3 * rules.players else 0, 1)
    return last_move if fills_last_slot(state, desk.shortlist.moves[0]) else desk.shortlist.moves[0]
