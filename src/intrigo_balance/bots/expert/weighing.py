"""What one input adds to the policy head's score, how its row learns, and a memo of the parts of scores."""

import math

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.mind import MEMO_SIZE, Mind
from intrigo_balance.native.jit import inlined, rare
from intrigo_balance.native.vectors import Vector, lane_sum, row, scaled, set_row

_MEMORY = 0.9999


@inlined
def _place_of(key: int) -> int:
    return ((key ^ key >> 22) & 0x7FFFFFFF) * 0x9E3779B1 >> 22 & MEMO_SIZE - 1


@inlined
def is_new(key: int, mind: Mind) -> bool:
    """Whether this part of a score must be worked out. In learning it always must, so that its rows take a step."""
    return mind.policy.memo.keys[_place_of(key)] != key or mind.policy.error != 0


@inlined
def remember(key: int, score: float, mind: Mind) -> None:
    memo = mind.policy.memo
    memo.keys[_place_of(key)], memo.scores[_place_of(key)] = key, score


@inlined
def remembered(key: int, mind: Mind) -> float:
    return float(mind.policy.memo.scores[_place_of(key)])  # or interpreted sums would have 32 bits


@inlined
def nothing(mind: Mind) -> Vector:
    return row(mind.policy.nothing, 0)


@inlined
def weigh(seat: int, picked: int, amount: float, mind: Mind) -> Vector:
    """An input's part of a score, by lane. Where there is a `policy.error`, its row takes a step against that."""
    if mind.policy.error != 0:
        _step_row(seat, picked, amount, mind)
    return scaled(row(mind.weights.policy.rows, picked), amount) * row(mind.policy.gates, seat)


@inlined
def weigh_between(seat: int, first_row: int, marks: int, place: float, mind: Mind) -> Vector:
    mark, upper = i.between(marks, place)
    return weigh(seat, first_row + mark, 1 - upper, mind) + weigh(seat, first_row + mark + 1, upper, mind)


@rare
def _step_row(seat: int, picked: int, amount: float, mind: Mind) -> None:
    policy, rows = mind.policy, mind.weights.policy.rows
    gate, size = row(policy.gates, seat), policy.error * amount
    set_row(policy.errors, seat, row(policy.errors, seat) + scaled(row(rows, picked), size))
    step = size * pace(mind, picked, size * size * lane_sum(gate * gate))
    set_row(rows, picked, row(rows, picked) - scaled(gate, step))


@inlined
def pace(mind: Mind, index: int, square: float) -> float:
    """AdaGrad's step size for one row, with a slow forgetting."""
    mind.policy_squares[index] = _MEMORY * mind.policy_squares[index] + square
    return mind.policy_step / math.sqrt(1.0 + mind.policy_squares[index])
