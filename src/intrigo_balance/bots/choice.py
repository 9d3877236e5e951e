"""How a built-in bot of any kind and style chooses, in the draft and on the board."""

from intrigo_balance.bots.bot import RANDOM, SEARCH, Bot, Desk
from intrigo_balance.bots.greedy import forced_ending, rank_moves, rank_picks
from intrigo_balance.bots.last_slot import NO_MOVE
from intrigo_balance.bots.search import Search, best_by_search, search_width
from intrigo_balance.bots.values import Values
from intrigo_balance.native.bits import count, nth
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.native.streams import below, fraction
from intrigo_balance.rules.draft import legal_picks
from intrigo_balance.rules.moves import fills_last_slot, list_moves
from intrigo_balance.rules.state import DRAFTING, Rules, State

_PLAUSIBLE = 4  # a slip takes one of the next three after the best


@kernel
def choose(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk, search: Search, stop: Ints) -> int:
    """The card to keep, or the move to make. `outlook.plan_round` must have run for this round."""
    style, drafting = bot.style, state.phase == DRAFTING
    if drafting and style.drafts_at_random:
        cards = legal_picks(rules, state)
        return nth(cards, below(bot.stream, count(cards)))
    if not drafting and (style.kind == RANDOM or style.careless_turn == bot.turns_taken + 1):
        piles = style.piles if style.kind == RANDOM else 0
        return desk.moves[below(bot.stream, list_moves(rules, state, piles, desk.moves))]

    slips = style.slips > 0 and fraction(bot.stream) < style.slips
    keep = _PLAUSIBLE if slips else search_width(style.budget) if style.kind == SEARCH else 1
    last_move = NO_MOVE
    if drafting:
        rank_picks(rules, state, values, bot, desk, keep)
    else:
        last_move, settled, piles = forced_ending(rules, state, values, bot, desk)
        if settled and not slips:
            return last_move
        rank_moves(rules, state, values, bot, desk, piles, keep)

    listed = desk.shortlist.length
    if slips:
        return desk.shortlist.moves[1 + below(bot.stream, listed - 1) if listed > 1 else 0]
    choice = best_by_search(rules, state, values, bot, desk, search, stop) if listed > 1 else desk.shortlist.moves[0]
    return last_move if not drafting and fills_last_slot(state, choice) else choice
