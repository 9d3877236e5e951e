"""Judging a seat's choices, each by making it on a copy and appraising the result."""

from intrigo_balance.bots.expert.appraisal import DOUBT, appraise_choice, copy_chances, set_twin, take_view
from intrigo_balance.bots.expert.breadth import (
    FOR_A_CARD,
    MARGINS,
    REPLIES,
    REPLY_MARGIN,
    TENSE,
    tension_of,
)
from intrigo_balance.bots.expert.last_slots import appraise_replies
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.pruning import prune
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, WORST, begin, draw_tie_noise, offer
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import Stream
from intrigo_balance.rules.game import list_choices
from intrigo_balance.rules.moves import BOOST, PASS, fills_last_slot, is_hire, list_last_moves, parts
from intrigo_balance.rules.state import DRAFTING, PLACING, Rules, State
from intrigo_balance.rules.table import before, rooms_touching

_THRIFT = 1e-5  # a player who has lost anyway does not pay to choose the winner


@kernel
def begin_decision(rules: Rules, seen: State, viewer: int, ways: int, turns_ahead: int, mind: Mind) -> None:
    take_view(rules, seen, viewer, ways, mind)
    mind.replies.has_hands = False
    if seen.phase == PLACING or seen.phase == DRAFTING:
        set_twin(rules, seen, turns_ahead, mind)
        mind.tension = tension_of(rules, mind.twin.position)


@kernel
def judge_choices(rules: Rules, seen: State, ways: int, purchases: int, stream: Stream, mind: Mind) -> None:
    """Puts the best choices of the seat to move in `mind.verdict`, each with its chance of winning after it."""
    tie_noise, moves = draw_tie_noise(stream), mind.board.moves
    begin_decision(rules, seen, seen.turn, ways, 1, mind)
    begin(mind.verdict.shortlist, MAX_SHORTLIST, tie_noise)
    if seen.phase != PLACING:
        for index in range(list_choices(rules, seen, purchases, moves)):
            _judge(rules, seen, moves[index], mind)
        return
    free = count(seen.free_slots)
    if free > 1:
        _judge_pruned_moves(rules, seen, purchases, tie_noise, mind)
        if free == 2:
            _judge_again_by_replies(rules, seen, purchases, stream, mind)
    elif seen.hands[seen.turn] == 0:
        _judge(rules, seen, PASS, mind)
    for index in range(list_last_moves(rules, seen, purchases, moves) if free <= 2 else 0):
        _judge(rules, seen, moves[index], mind)


@kernel
def _judge(rules: Rules, seen: State, choice: int, mind: Mind) -> float:
    appraise_choice(rules, seen, choice, mind)
    return _enter(rules, seen, choice, mind)


@inlined
def _enter(rules: Rules, seen: State, choice: int, mind: Mind) -> float:
    chance, verdict = mind.chances[seen.turn], mind.verdict
    is_wasted = chance <= DOUBT and seen.phase == PLACING and parts(choice)[0] <= BOOST
    offer(verdict.shortlist, choice, -_THRIFT if is_wasted else chance)
    if verdict.shortlist.moves[0] == choice:
        copy_chances(rules, verdict.chances, mind.chances)
    return chance


@inlined
def is_within(chance: float, best: float, margin: float) -> bool:
    """Whether `chance` lies within so much of `best` in log-odds, whose slope is 1 / (p * (1 - p))."""
    return chance >= best - margin * best * (1.0 - best)


@inlined
def _judge_pruned_moves(rules: Rules, seen: State, purchases: int, tie_noise: int, mind: Mind) -> None:
    """The best move of every kind, and then further ones of the kinds that come near the best of all."""
    prune(rules, seen, purchases, tie_noise, mind)
    board, best, tension = mind.board, WORST, mind.tension
    for kind in range(board.list_count):
        mind.best_of_kind[kind], mind.dull_slots[kind] = WORST, 0
    for depth in range(FOR_A_CARD[tension]):
        for kind in range(board.list_count):
            move, so_far = board.lists[kind].moves[depth], mind.best_of_kind[kind]
            if depth >= board.lists[kind].length or (so_far != WORST and not is_within(so_far, best, MARGINS[tension])):
                continue
            is_dull = not is_hire(move) and has(mind.dull_slots[kind], parts(move)[1])
            if not is_dull and not fills_last_slot(rules, seen, move):
                chance = _judge(rules, seen, move, mind)
                if tension == TENSE and chance < best:  # by now only seals count, so a seal's other slot is no better
                    mind.dull_slots[kind] |= _slots_by_the_same_seal(rules, seen, parts(move)[1])
                mind.best_of_kind[kind], best = max(so_far, chance), max(best, chance)


@inlined
def _slots_by_the_same_seal(rules: Rules, seen: State, slot: int) -> int:
    slots = 0
    for room in each(rooms_touching(rules, only(slot)) & seen.seal_rooms):
        slots |= only(before(rules, room)) | only(room)
    return slots


@inlined
def _judge_again_by_replies(rules: Rules, seen: State, purchases: int, stream: Stream, mind: Mind) -> None:
    """Best first, for as long as the network thinks that the next move could beat those that have been worked out."""
    candidates, verdict = mind.replies.candidates, mind.verdict
    copy_into(candidates, verdict.shortlist)
    begin(verdict.shortlist, MAX_SHORTLIST, candidates.tie_noise)
    for index in range(min(candidates.length, REPLIES[mind.tension])):
        if index > 0 and not is_within(candidates.scores[index], verdict.shortlist.scores[0], REPLY_MARGIN):
            break
        appraise_move(rules, seen, candidates.moves[index], purchases, stream, mind)
        _enter(rules, seen, candidates.moves[index], mind)


@kernel
def appraise_move(rules: Rules, seen: State, choice: int, purchases: int, stream: Stream, mind: Mind) -> None:
    """As `appraise_choice`, with the last mover's answers where the choice leaves one slot free."""
    is_late = seen.phase == PLACING and count(seen.free_slots) == 2
    if is_late and choice != PASS and not fills_last_slot(rules, seen, choice):
        appraise_replies(rules, seen, choice, purchases, stream, mind)
    else:
        appraise_choice(rules, seen, choice, mind)
