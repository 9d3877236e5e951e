"""The player's one compiled entry. It chooses, or for `advice` and for training it says what it thinks."""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.appraisal import appraise, appraise_choice, begin_decision
from intrigo_balance.bots.expert.judging import judge, judge_one
from intrigo_balance.bots.expert.looking import close_calls, is_settled, look_further
from intrigo_balance.bots.expert.mind import CHOOSE, JUDGE, WEIGH, Mind
from intrigo_balance.bots.expert.policy_learning import teach_policy
from intrigo_balance.bots.expert.proposing import propose
from intrigo_balance.bots.expert.pulse import take_pulse
from intrigo_balance.bots.seat import Seat, Signal, list_legal
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, begin, offer
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import Entry, inlined
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import below, fraction
from intrigo_balance.rules.referee import NO_CHOICE
from intrigo_balance.rules.state import NOBODY, PLACING, Rules, State

_PLAUSIBLE = 4  # a slip takes one of the next three after the best
_TEACHING_SHARE = 3  # in training, the policy head learns from one move in so many
_STRAYS = 3  # and then so many random moves are judged too, or the policy head would never learn what it overlooks


@Entry
def choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    if not mind.has_pulse:
        take_pulse(rules, mind.scratch, mind.sight)
        mind.has_pulse = True
    job = JUDGE if seat.is_comparing else mind.job
    listed = list_legal(rules, seen, seat) if job == CHOOSE else 0
    if listed == 1:
        begin(mind.ranked, 1, 0)
        return seat.choices[0]
    viewer = mind.viewer if job == WEIGH else seat.viewer if seat.is_comparing else seen.turn
    view = i.ONLOOKER if viewer == NOBODY and mind.vantage != i.ALL_HANDS else mind.vantage
    for room in range(rules.rooms if mind.ignores_ducats else 0):
        seen.ducats[room] = 0
    copy_into(mind.lookahead.seen, seen)
    mind.sight.greed = mind.greed
    begin_decision(rules, seen, view, viewer, mind.ways, seat.stream, mind)
    if job == CHOOSE:
        return _choose(rules, seen, seat, listed, signal, mind)
    if job == WEIGH:
        mind.open_turn = -1
        appraise(rules, seen, mind)
    elif seat.is_comparing:
        for index in range(seat.compared.length):
            appraise_choice(rules, seen, seat.compared.moves[index], mind)
            seat.compared.scores[index] = mind.chances[seat.subject]
    else:
        _answer_questions(rules, seen, seat, signal, mind)
    return NO_CHOICE


@inlined
def _choose(rules: Rules, seen: State, seat: Seat, listed: int, signal: Signal, mind: Mind) -> int:
    ranked, is_placing, slips = mind.ranked, seen.phase == PLACING, fraction(seat.stream) < mind.slips
    mind.is_teaching = is_placing and mind.policy_step > 0 and below(seat.stream, _TEACHING_SHARE) == 0
    if is_placing and mind.width == 1:
        propose(
            rules, seen, seat.choices, listed, MAX_SHORTLIST if rules.has_bargains else _PLAUSIBLE if slips else 1, mind
        )
        copy_into(ranked, mind.proposed)
    else:
        judge(rules, seen, seat.choices, listed, mind.width, mind)
    if is_placing and rules.has_bargains:
        copy_into(seat.runners_up, mind.proposed)
    if mind.is_teaching:
        for _ in range(_STRAYS):
            stray, is_new = seat.choices[below(seat.stream, listed)], True
            for index in range(ranked.length):
                is_new &= ranked.moves[index] != stray
            if is_new:
                judge_one(rules, seen, stray, mind)
        teach_policy(rules, seen, mind.has_tried_hires, mind)
        mind.is_teaching = False
    if slips and ranked.length > 1:
        return ranked.moves[1 + below(seat.stream, min(ranked.length, _PLAUSIBLE) - 1)]
    if is_placing and mind.worlds > 0 and count(seen.free_slots) > 1 and close_calls(mind) > 1:
        look_further(rules, close_calls(mind), mind.worlds, seat.purchases, below(seat.stream, 1 << 31), signal, mind)
    return ranked.moves[0]


@inlined
def _answer_questions(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> None:
    luck = below(seat.stream, 1 << 31)
    for index in range(mind.question_count):
        appraise_choice(rules, seen, mind.questions[index], mind)
        mind.answers[index] = mind.chances[seen.turn]
    for index in range(mind.question_count if mind.worlds > 0 and seen.phase == PLACING else 0):
        begin(mind.ranked, MAX_SHORTLIST, 0)
        offer(mind.ranked, mind.questions[index], mind.answers[index])
        look_further(rules, 1, mind.worlds, seat.purchases, luck, signal, mind)
        mind.answers[index] = mind.answers[index] if is_settled(mind.answers[index]) else mind.ranked.scores[0]
