"""A move that fills the last slot needs no estimate: the bot plays it on a copy and scores the round."""

from intrigo_balance.bots.bot import Bot, Desk
from intrigo_balance.bots.shortlist import WORST
from intrigo_balance.bots.standing import prospects
from intrigo_balance.bots.values import Values
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import fraction
from intrigo_balance.rules.moves import ALL_PILES, fills_last_slot, list_moves, make_move
from intrigo_balance.rules.scoring import score_round, seals_short
from intrigo_balance.rules.state import COURTESAN, Rules, State
from intrigo_balance.rules.table import flanking_cards

NO_MOVE = -1
WON, LOST = 1.0, 0.0
_NEAR_MISS = 0.1
_WHIM = 1e-15  # below any chance that `prospects` gives a game that goes on


@kernel
def list_last_moves(rules: Rules, state: State, piles: int, desk: Desk) -> int:
    """Writes to `desk.moves` the moves that would end the round, and returns how many."""
    free = count(state.free_slots)
    if free > 2:
        return 0
    found = 0
    for index in range(list_moves(rules, state, piles & (ALL_PILES if free == 1 else only(COURTESAN)), desk.moves)):
        if fills_last_slot(state, desk.moves[index]):
            desk.moves[found] = desk.moves[index]
            found += 1
    return found


@kernel
def score_and_judge(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk) -> float:
    """Scores the full board of `state`, which must be the bot's own copy."""
    if bot.style.ignores_board_ducats:
        for room in range(rules.rooms):
            state.ducats[room] = 0
    score_round(rules, state)
    return prospects(rules, state, values, bot, desk)


@kernel
def best_last_move(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk) -> tuple[int, float]:
    """The best move that ends the round, or NO_MOVE, and the chance of winning after it.

    A move that cannot win, and plainly does worse than a safe one already found, is not scored in full.
    """
    best, best_chance, best_score, best_rooms = NO_MOVE, LOST, WORST, WORST
    trial, needed = desk.trial, min(seals_short(rules, state, bot.seat))
    for index in range(list_last_moves(rules, state, bot.style.piles, desk)):
        copy_into(trial, state)
        make_move(rules, trial, desk.moves[index])
        paid = trial.ledger.spent[bot.seat] - state.ledger.spent[bot.seat]
        rooms, seals = _rough_result(rules, trial, bot, desk)
        rooms -= paid * bot.outlook.ducat_worth[bot.seat]
        might_win = seals >= needed or state.round_number == rules.max_rounds
        if best_chance > LOST and not might_win and rooms < best_rooms - _NEAR_MISS * bot.outlook.plain_scale:
            continue
        chance = score_and_judge(rules, trial, values, bot, desk)
        if chance == WON:
            return desk.moves[index], WON
        # A lost player has no favourite among the winners, but does not pay to lose.
        score = chance if chance > LOST else _WHIM * fraction(bot.stream) - min(paid, 1)
        if score > best_score:
            best, best_chance, best_score, best_rooms = desk.moves[index], chance, score, rooms
    return best, best_chance


@inlined
def _rough_result(rules: Rules, board: State, bot: Bot, desk: Desk) -> tuple[float, int]:
    """The worth of a full board by the bot's outlook, and the seals that it takes."""
    worth, seals, outlook = 0.0, 0, bot.outlook
    for room in each((board.seal_rooms | board.ducat_rooms) & ~board.hidden_rooms):
        left, right = flanking_cards(rules, board, room)
        seat = desk.sketch.leaders[left, right]
        worth += outlook.seal_worth[seat, board.seals[room]]
        worth += 0.0 if bot.style.ignores_board_ducats else outlook.ducat_worth[seat] * board.ducats[room]
        seals += (seat == bot.seat) & has(board.seal_rooms, room)
    return worth, seals
