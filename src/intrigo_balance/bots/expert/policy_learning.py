"""The policy head learns at every move of self-play to give the most weight to the moves that were judged best.

The loss is the cross-entropy between two softmaxes over the judged moves: of its scores, and of the mover's chances on
a scale like the log-odds. Whether the best was a hire is a logistic regression beside it.
"""

from intrigo_balance.bots.expert.inputs import ROWS, WHOLE_TABLE
from intrigo_balance.bots.expert.mind import HIRING_GATE, Mind
from intrigo_balance.bots.expert.network import HIDDEN, exp, softmax
from intrigo_balance.bots.expert.policy import (
    AFTER,
    BEFORE,
    DECISIVE,
    gate_of,
    lay_out,
    score_move,
    score_room,
    score_seat,
)
from intrigo_balance.bots.expert.weighing import nothing, pace
from intrigo_balance.native.bits import each, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.vectors import Vector, lane_sum, positive_lanes, row, scaled, set_row
from intrigo_balance.rules.moves import is_hire
from intrigo_balance.rules.state import Rules, State

_TEMPERATURE = 0.04  # in log-odds
_LEAST_ERROR = 0.01
_GATE_PACE = 0.3


@kernel
def teach_policy(rules: Rules, table: State, has_tried_hires: bool, mind: Mind) -> None:
    """From `mind.ranked`, which has just been judged on this table."""
    policy, ranked, best = mind.policy, mind.ranked, mind.ranked.scores[0]
    scores, targets = policy.shares[0], policy.shares[1]
    lay_out(rules, table, mind)
    for index in range(ranked.length):
        scores[index] = score_move(rules, table, ranked.moves[index], mind)
        targets[index] = (ranked.scores[index] - best) / (_TEMPERATURE * (0.01 + best * (1.0 - best)))
        if scores[index] > DECISIVE / 2 or scores[0] < -DECISIVE / 2:
            return
    softmax(ranked.length, scores, scores)
    softmax(ranked.length, targets, targets)
    for seat in range(WHOLE_TABLE + 1):
        set_row(policy.errors, seat, nothing(mind))
    for index in range(ranked.length):
        if abs(scores[index] - targets[index]) > _LEAST_ERROR:
            policy.error = scores[index] - targets[index]
            score_move(rules, table, ranked.moves[index], mind)
            policy.error = -policy.error
            for room in each(policy.rooms):
                score_room(rules, table, room, AFTER, mind)
            for seat in each(policy.seats):
                score_seat(rules, seat, BEFORE, mind)
    policy.error = 0.0
    set_row(policy.errors, table.turn, row(policy.errors, table.turn) + row(policy.errors, WHOLE_TABLE))
    for seat in range(rules.players):
        _step_gate(gate_of(rules, table.turn, seat), seat, scaled(row(policy.errors, seat), policy.slopes[seat]), mind)
    if has_tried_hires:
        error = 1.0 / (1.0 + exp(-policy.hiring)) - is_hire(ranked.moves[0])
        set_row(policy.errors, 0, nothing(mind))
        policy.errors[0, 0] = error
        _step_gate(HIRING_GATE, table.turn, row(policy.errors, 0), mind)


@kernel
def _step_gate(first: int, seat: int, errors: Vector, mind: Mind) -> None:
    gates, square = mind.weights.policy.gates, lane_sum(errors * errors)
    for unit in each(positive_lanes(row(mind.layers.second, seat)) | only(HIDDEN)):
        size = 1.0 if unit == HIDDEN else mind.layers.second[seat, unit]
        step = size * _GATE_PACE * pace(mind, ROWS + first + unit, size * size * square)
        set_row(gates, first + unit, row(gates, first + unit) - scaled(errors, step))
