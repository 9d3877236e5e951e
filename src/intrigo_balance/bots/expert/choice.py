"""The expert's one compiled entry. It chooses, or for `advice` and for training it says what it thinks."""

from intrigo_balance.bots.expert.appraisal import appraise
from intrigo_balance.bots.expert.judging import appraise_move, begin_decision, judge_choices
from intrigo_balance.bots.expert.looking import can_look, chance_on_a_look, look_further
from intrigo_balance.bots.expert.mind import CHOOSE, JUDGE, WEIGH, Mind
from intrigo_balance.bots.seat import Seat, Signal
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import Entry, inlined
from intrigo_balance.native.streams import below, fraction
from intrigo_balance.rules.referee import NO_CHOICE
from intrigo_balance.rules.state import PLACING, Rules, State

_PLAUSIBLE = 4  # a slip takes one of the next three after the best


@Entry
def choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    if seat.is_comparing:
        begin_decision(rules, seen, seen.turn, mind.ways, 1, mind)
        for index in range(len(seat.compared)):
            appraise_move(rules, seen, seat.compared[index], seat.purchases, seat.stream, mind)
            seat.chances[index] = mind.chances[seen.turn]
    elif mind.job == CHOOSE:
        return _choose(rules, seen, seat, signal, mind)
    elif mind.job == JUDGE:
        _answer_questions(rules, seen, seat, signal, mind)
    elif mind.job == WEIGH:
        begin_decision(rules, seen, mind.viewer, mind.ways, 0, mind)
        appraise(rules, seen, mind)
    else:
        raise ValueError("unknown job")
    return NO_CHOICE


@inlined
def _choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    ranked, luck = mind.verdict.shortlist, fraction(seat.stream)
    judge_choices(rules, seen, mind.ways, seat.purchases, seat.stream, mind)
    is_last = seen.phase == PLACING and count(seen.free_slots) == 1
    mind.has_explored = luck < mind.explores and ranked.length > 1 and not is_last
    if mind.has_explored or (luck < mind.slips and ranked.length > 1):
        others = ranked.length - 1 if mind.has_explored else min(ranked.length, _PLAUSIBLE) - 1
        return ranked.moves[1 + below(seat.stream, others)]
    if mind.look > 0 and can_look(seen):
        look_further(rules, seen, seat, signal, mind)
    return ranked.moves[0]


@inlined
def _answer_questions(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> None:
    begin_decision(rules, seen, seen.turn, mind.ways, 1, mind)
    luck = below(seat.stream, 1 << 31)
    for index in range(mind.question_count):
        appraise_move(rules, seen, mind.questions[index], seat.purchases, seat.stream, mind)
        mind.answers[index] = mind.chances[seen.turn]
    for index in range(mind.question_count if mind.look > 0 and can_look(seen) else 0):
        move, chance = mind.questions[index], mind.answers[index]
        mind.answers[index] = chance_on_a_look(rules, seen, move, chance, seat.purchases, luck, signal, mind)
