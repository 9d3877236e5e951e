"""The last slots are looked at exactly: every move that ends the round, and every answer of the very last mover."""

from intrigo_balance.bots.expert.appraisal import appraise_choice, copy_chances, settle, with_doubt
from intrigo_balance.bots.expert.mind import HAND_SAMPLES, Mind
from intrigo_balance.bots.expert.pruning import points_worth, purse_worth, weigh_threats
from intrigo_balance.bots.hidden import recall, resample
from intrigo_balance.bots.shortlist import begin, offer
from intrigo_balance.native.bits import count, each, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import Stream
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.moves import ALL_PURCHASES, PASS, is_hire, list_moves, make_move, parts
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import MAX_CARDS, Rules, State

_NO_CARD = MAX_CARDS
_HIRES_JUDGED = 3  # all answers are scored by the rules, and this many of the hires then go before the network
_DECISIVE = 1e3


@kernel
def appraise_replies(rules: Rules, seen: State, move: int, purchases: int, stream: Stream, mind: Mind) -> None:
    """Sets `mind.chances` for a move that leaves one slot free. `purchases` are the mover's own.

    The last mover gives the answer that is best for it. That depends on its hand, so this is the mean over some hands
    that it might hold, which are the same for all moves of one decision. It may hold another, so nothing is certain.
    """
    replies, table = mind.replies, mind.replies.table
    if not replies.has_hands:
        _draw_hands(rules, seen, stream, mind)
    copy_into(table, seen)
    make_move(rules, table, move)
    last, is_own = table.turn, table.turn == seen.turn
    for sample in range(0 if is_own else HAND_SAMPLES):
        table.hands[last] |= replies.hands[sample, last]
    _work_out_answers(rules, table, purchases if is_own else ALL_PURCHASES, mind)

    for seat in range(rules.players):
        mind.chances[seat] = 0.0
    for sample in range(HAND_SAMPLES):
        answers = _best_answers(rules, table.hands[last] if is_own else replies.hands[sample, last], last, mind)
        for card in each(answers):
            for seat in range(rules.players):
                mind.chances[seat] += replies.chances[card, seat] / (HAND_SAMPLES * count(answers))
    for seat in range(0 if is_own else rules.players):
        mind.chances[seat] = with_doubt(rules, mind.chances[seat])


@inlined
def _best_answers(rules: Rules, hand: int, last: int, mind: Mind) -> int:
    """A set of cards. A kingmaker, who loses whatever it does, plays any of its cards and pays for no hire."""
    chances, answers, best = mind.replies.chances, 0, -1.0
    for card in each(distinct(rules, hand)):
        if chances[card, last] >= best:
            answers, best = only(card) | (answers if chances[card, last] == best else 0), chances[card, last]
    return only(_NO_CARD) if chances[_NO_CARD, last] > best else answers


@inlined
def _draw_hands(rules: Rules, seen: State, stream: Stream, mind: Mind) -> None:
    replies = mind.replies
    replies.has_hands = True
    recall(rules, seen, seen.turn, replies.knowledge)
    copy_into(replies.table, seen)
    for sample in range(HAND_SAMPLES):
        resample(rules, replies.table, replies.knowledge, stream)
        for seat in range(rules.players):
            replies.hands[sample, seat] = replies.table.hands[seat]


@inlined
def _work_out_answers(rules: Rules, table: State, purchases: int, mind: Mind) -> None:
    replies, last, moves = mind.replies, table.turn, mind.board.moves
    replies.chances[_NO_CARD, last] = -1.0
    for card in each(table.hands[last]):
        replies.chances[card, last] = -1.0
    begin(replies.hires, _HIRES_JUDGED, 1)
    weigh_threats(rules, last, mind)
    for index in range(list_moves(rules, table, purchases, moves)):
        if is_hire(moves[index]):
            offer(replies.hires, moves[index], _rough_score(rules, table, moves[index], mind))
        else:
            _consider(rules, table, moves[index], _NO_CARD if moves[index] == PASS else parts(moves[index])[2], mind)
    for index in range(replies.hires.length):
        _consider(rules, table, replies.hires.moves[index], _NO_CARD, mind)


@inlined
def _rough_score(rules: Rules, table: State, move: int, mind: Mind) -> float:
    """By the pruner's model, after a real scoring."""
    trial = mind.trial
    copy_into(trial, table)
    make_move(rules, trial, move)
    score_round(rules, trial)
    if settle(rules, trial, mind.chances):
        return _DECISIVE * (mind.chances[table.turn] - 0.5)
    score = 0.0
    for seat in range(rules.players):
        worth = points_worth(rules, mind, seat, trial.points[seat]) + purse_worth(mind, seat, trial.purses[seat])
        score += mind.threats[seat] * worth
    return score


@kernel
def _consider(rules: Rules, table: State, move: int, card: int, mind: Mind) -> None:
    """Keeps the better of this answer and the best so far with `card`."""
    appraise_choice(rules, table, move, mind)
    best = mind.replies.chances[card]
    if mind.chances[table.turn] > best[table.turn]:
        copy_chances(rules, best, mind.chances)
