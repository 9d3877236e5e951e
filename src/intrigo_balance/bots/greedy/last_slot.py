"""A move that fills the last slot needs no estimate: the bot plays it on a copy and scores the round."""

from intrigo_balance.bots.greedy.stakes import typical_room
from intrigo_balance.bots.greedy.standing import LOST, WON, prospects
from intrigo_balance.bots.greedy.state import Mind, Outlook
from intrigo_balance.bots.shortlist import WORST, noise_for
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.moves import list_last_moves, make_move, parts
from intrigo_balance.rules.rooms import room_takers
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import Rules, State
from intrigo_balance.rules.victory import points_short

NO_MOVE = -1
_NEAR_MISS = 0.1  # of a typical room; a larger share would only cost time
_TIE_NOISE = 1e-9


@kernel
def best_last_move(
    rules: Rules, state: State, outlook: Outlook, purchases: int, tie_noise: int, mind: Mind
) -> tuple[int, float, int]:
    """The best move that ends the round or NO_MOVE, the chance of winning after it, and the actions that can end it.

    A move that cannot win, and plainly does worse than a safe one already found, is not scored in full.
    """
    best, best_chance, best_score, best_rooms, actions = NO_MOVE, LOST, WORST, WORST, 0
    seat, trial, moves = outlook.seat, mind.scratch.trial, mind.board.moves
    listed = list_last_moves(rules, state, purchases, moves)
    if listed == 0:
        return best, best_chance, actions
    needed = points_short(rules, state.points[seat]) - rules.market_can_win
    near_miss = _NEAR_MISS * typical_room(rules, state, outlook)
    for index in range(listed):
        move = moves[index]
        actions |= only(parts(move)[0])
        copy_into(trial, state)
        make_move(rules, trial, move)
        has_paid = trial.purses[seat] < state.purses[seat]
        rooms, seals = _rough_result(rules, state, trial, outlook)
        might_win = seals >= needed or state.round_number == rules.max_rounds
        if best_chance > LOST and not might_win and rooms < best_rooms - near_miss:
            continue
        score_round(rules, trial)
        chance = prospects(rules, trial, mind.values, outlook, mind.scratch)
        if chance == WON:
            return move, WON, actions
        # A lost player has no favourite among the winners, but does not pay to lose.
        noise = noise_for(tie_noise, move)
        score = chance * (1.0 + _TIE_NOISE * noise) if chance > LOST else noise - 1.0 - has_paid
        if score > best_score:
            best, best_chance, best_score, best_rooms = move, chance, score, rooms
    return best, best_chance, actions


@inlined
def _rough_result(rules: Rules, state: State, full: State, outlook: Outlook) -> tuple[float, int]:
    """The worth of a full board by the bot's outlook, and the seals that it takes."""
    worth, seals = 0.0, 0
    for seat in range(rules.players):
        worth += (full.purses[seat] - state.purses[seat]) * outlook.ducat_worth[seat]
    for room in each(full.seal_rooms | full.ducat_rooms):
        taker, sharer = room_takers(rules, full, room)
        worth += outlook.seal_worth[full.seals[room], taker] + outlook.seal_worth[full.seals[room], sharer]
        worth += (outlook.ducat_worth[taker] + outlook.ducat_worth[sharer]) * full.ducats[room]
        seals += (taker == outlook.seat or sharer == outlook.seat) & has(full.seal_rooms, room)
    return worth, seals
