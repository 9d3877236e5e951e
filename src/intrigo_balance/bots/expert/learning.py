"""Gradient descent on the cross-entropy between the network's chances and those that self-play found.

Each row of weights has a step size of its own (RMSProp, with one running mean square for the row). Most rows are picked
too rarely to be learned alone, so rows that differ in just one index form a family, which also takes a step together,
on the sum of their gradients. Chess engines call this factorising the inputs.
"""

import functools
import math
from typing import Annotated

import numpy as np

from intrigo_balance.bots.expert.inputs import ROWS, SHAPES, WHOLE_TABLE, Position, input_at
from intrigo_balance.bots.expert.network import (
    BIAS,
    DENSE_ROWS,
    HIDDEN,
    OUTPUT,
    OWN_LAYER,
    SHARING,
    SKIP,
    TABLE_LAYER,
    WIDTH,
    ZEROS,
    Layers,
    Weights,
    forward,
)
from intrigo_balance.native.bits import all_below, each, has, only
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import Floats, Floats32, Indexes, Ints, Ints32
from intrigo_balance.native.vectors import lane_sum, positive_lanes, row, scaled, set_row, where_positive
from intrigo_balance.rules.state import MAX_SEATS

BATCH = 1_024
_MEMORY = 0.99  # of a row's mean square, for each step that it takes
_TINY = 1e-10
_OWN_PACE = 0.5  # of a row's own step, beside each of its families'
_MOST_INDEXES = 4


@functools.cache
def family_table() -> Ints:
    """By row, the families that it belongs to, counted from 1. 0 is none."""
    table, first, families = np.zeros((ROWS + 1, _MOST_INDEXES), np.int64), 0, 1
    for shape in SHAPES.values():
        size = math.prod(shape)
        for left_out in range(len(shape) if len(shape) > 1 else 0):
            kept = (*shape[:left_out], 1, *shape[left_out + 1 :])
            numbers = np.broadcast_to(np.arange(math.prod(kept)).reshape(kept), shape)
            table[first : first + size, left_out] = families + numbers.ravel()
            families += math.prod(kept)
        first += size
    return table


FAMILIES = int(family_table().max()) + 1


class Example:
    """A position, with the chances that the network should give it."""

    target: Annotated[Floats, MAX_SEATS]
    role: int  # while its round goes on: see `self_play`
    position: Position


class Optimiser:
    row_gradients: Annotated[Floats32, ROWS + 1, WIDTH]
    family_steps: Annotated[Floats32, FAMILIES, WIDTH]  # first the gradient, and then the step
    dense_gradients: Annotated[Floats32, DENSE_ROWS, HIDDEN]
    transposed: Annotated[Floats32, 2 * HIDDEN, WIDTH]  # the own layer and the table's
    errors: Annotated[Floats32, MAX_SEATS + 1, WIDTH]  # at the sums
    second_errors: Annotated[Floats32, MAX_SEATS + 1, HIDDEN]
    layers: Layers
    # By row, by row of `dense` and by family: the running mean square of the gradient, and the weight behind it.
    squares: Annotated[Floats, ROWS + 1 + DENSE_ROWS + FAMILIES, 2]
    families: Annotated[Ints32, ROWS + 1, _MOST_INDEXES]
    is_touched: Annotated[Indexes, ROWS + 1]
    family_is_touched: Annotated[Indexes, FAMILIES]


@Entry
def learn(weights: Weights, optimiser: Optimiser, examples: list[Example], order: Ints, step: float) -> float:
    """From these examples, in batches. Returns the sum of the squared errors; with a `step` of 0 it does no more."""
    squared = 0.0
    for done in range(len(order)):
        example = examples[order[done]]
        forward(weights, example.position, optimiser.layers)
        for seat in range(example.position.players):
            squared += (optimiser.layers.chances[seat] - example.target[seat]) ** 2
        if step > 0:
            if done % BATCH == 0:
                _transpose(weights, optimiser)
            _back_propagate(weights, optimiser, example)
            _spread_over_rows(optimiser, example.position)
            if (done + 1) % BATCH == 0 or done + 1 == len(order):
                _take_step(weights, optimiser, step)
    return squared


@kernel
def _transpose(weights: Weights, optimiser: Optimiser) -> None:
    for unit in range(WIDTH):
        for second in range(HIDDEN):
            optimiser.transposed[second, unit] = weights.dense[OWN_LAYER + unit, second]
            optimiser.transposed[HIDDEN + second, unit] = weights.dense[TABLE_LAYER + unit, second]


@inlined
def _error_at_log_odds(layers: Layers, example: Example, seat: int) -> float:
    """The gradient at the logit of a chance is that chance less its target. A seat's log-odds raise the logit for its
    own team by its part of that team's share, and lower each other by its part of the rest.
    """
    error = 0.0
    for other in range(example.position.players):
        share = layers.team_shares[other]
        part = share + _TINY if has(int(example.position.teams[other]), seat) else share - 1.0
        error += (layers.chances[other] - example.target[other]) * layers.shares[seat] / part
    return error


@kernel
def _back_propagate(weights: Weights, optimiser: Optimiser, example: Example) -> None:
    layers, dense, rows = optimiser.layers, optimiser.dense_gradients, optimiser.row_gradients
    shared, active = scaled(row(dense, BIAS), 0.0), 0
    for seat in range(example.position.players):
        error, second, first = (
            _error_at_log_odds(layers, example, seat),
            row(layers.second, seat),
            row(layers.first, seat),
        )
        sharing = layers.chances[seat] - example.target[seat] if example.position.is_open_ended else 0.0
        set_row(dense, OUTPUT, row(dense, OUTPUT) + scaled(second, error))
        set_row(dense, SHARING, row(dense, SHARING) + scaled(second, sharing))
        set_row(rows, SKIP, row(rows, SKIP) + scaled(first, error))
        at_second = scaled(row(weights.dense, OUTPUT), error) + scaled(row(weights.dense, SHARING), sharing)
        at_second = where_positive(second, at_second)
        set_row(optimiser.second_errors, seat, at_second)
        shared, active = shared + at_second, active | positive_lanes(second)
        for unit in each(positive_lanes(first)):
            set_row(dense, OWN_LAYER + unit, row(dense, OWN_LAYER + unit) + scaled(at_second, layers.first[seat, unit]))
        at_first = scaled(row(weights.rows, SKIP), error)
        for unit in each(positive_lanes(second)):
            at_first = at_first + scaled(row(optimiser.transposed, unit), optimiser.second_errors[seat, unit])
        set_row(optimiser.errors, seat, at_first)
    set_row(dense, BIAS, row(dense, BIAS) + shared)
    set_row(optimiser.second_errors, WHOLE_TABLE, shared)
    for unit in each(positive_lanes(row(layers.first, WHOLE_TABLE))):
        change = scaled(shared, layers.first[WHOLE_TABLE, unit])
        set_row(dense, TABLE_LAYER + unit, row(dense, TABLE_LAYER + unit) + change)
    through_table = at_table = row(weights.rows, ZEROS)
    for unit in each(active):
        change = scaled(row(optimiser.transposed, HIDDEN + unit), optimiser.second_errors[WHOLE_TABLE, unit])
        through_table = through_table + change
    for seat in range(example.position.players):
        at_sums = where_positive(row(layers.first, seat), row(optimiser.errors, seat) + through_table)
        set_row(optimiser.errors, seat, at_sums)
        at_table = at_table + at_sums
    set_row(optimiser.errors, WHOLE_TABLE, at_table)


@kernel
def _spread_over_rows(optimiser: Optimiser, position: Position) -> None:
    for seat in each(all_below(position.players) | only(WHOLE_TABLE)):
        error = row(optimiser.errors, seat)
        for place in range(position.counts[seat]):
            picked, amount = input_at(position, seat, place)
            set_row(optimiser.row_gradients, picked, row(optimiser.row_gradients, picked) + scaled(error, amount))
            optimiser.is_touched[picked] = 1


@kernel
def _take_step(weights: Weights, optimiser: Optimiser, step: float) -> None:
    steps, nothing = optimiser.family_steps, row(weights.rows, ZEROS)
    optimiser.is_touched[SKIP] = 1
    for index in range(ROWS + 1):
        if optimiser.is_touched[index]:
            optimiser.is_touched[index] = 0
            gradient = row(optimiser.row_gradients, index)
            pace = _OWN_PACE * step * _pace(optimiser, index, lane_sum(gradient * gradient) / WIDTH)
            set_row(weights.rows, index, row(weights.rows, index) - scaled(gradient, pace))
            set_row(optimiser.row_gradients, index, nothing)
            for family in optimiser.families[index]:
                if family != 0:
                    so_far = row(steps, family) if optimiser.family_is_touched[family] else nothing
                    set_row(steps, family, so_far + gradient)
                    optimiser.family_is_touched[family] = 1
    for family in range(FAMILIES):
        if optimiser.family_is_touched[family]:
            gradient = row(steps, family)
            pace = step * _pace(optimiser, ROWS + 1 + DENSE_ROWS + family, lane_sum(gradient * gradient) / WIDTH)
            set_row(steps, family, scaled(gradient, pace))
    for index in range(ROWS):
        moved = row(weights.rows, index)
        for family in optimiser.families[index]:
            if optimiser.family_is_touched[family]:
                moved = moved - row(steps, family)
        set_row(weights.rows, index, moved)
    for family in range(FAMILIES):
        optimiser.family_is_touched[family] = 0
    for index in range(DENSE_ROWS):
        slope = row(optimiser.dense_gradients, index)
        pace = step * _pace(optimiser, ROWS + 1 + index, lane_sum(slope * slope) / HIDDEN)
        set_row(weights.dense, index, row(weights.dense, index) - scaled(slope, pace))
        set_row(optimiser.dense_gradients, index, scaled(slope, 0.0))


@inlined
def _pace(optimiser: Optimiser, index: int, square: float) -> float:
    """One over the root of the running mean square. Unlike `exp`, a square root is exact on every machine."""
    optimiser.squares[index, 0] = _MEMORY * optimiser.squares[index, 0] + square + _TINY
    optimiser.squares[index, 1] = _MEMORY * optimiser.squares[index, 1] + 1.0
    return math.sqrt(optimiser.squares[index, 1] / optimiser.squares[index, 0])
