"""Gradient descent on the cross-entropy between the network's chances and those that self-play found.

Each row of weights has a step size of its own (RMSProp, with one running mean square for the row). Most rows are picked
too rarely to be learned alone, so rows that differ in just one index form a family, which also takes a step together,
on the sum of their gradients. Chess engines call this factorising the inputs.
"""

import functools
import math
from typing import Annotated

import numpy as np

from intrigo_balance.bots.expert.inputs import ROWS, SHAPES
from intrigo_balance.bots.expert.network import (
    BIAS,
    HIDDEN,
    OUTPUT,
    OWN_LAYER,
    SKIP,
    TABLE_LAYER,
    WIDTH,
    Layers,
    Sums,
    Weights,
    forward,
    softmax,
)
from intrigo_balance.bots.expert.position import PRUNER_INPUTS, WHOLE_TABLE
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import Floats, Floats32, Indexes, Ints, Ints16
from intrigo_balance.native.vectors import lane_sum, positive_lanes, row, scaled, set_row, where_positive
from intrigo_balance.rules.state import MAX_SEATS

MOST_ROWS = 768
BATCH = 768
_MEMORY = 0.99  # of a row's mean square, for each step that it takes
_TINY = 1e-10
_PRUNER_PACE = 2.0  # its plain gradient steps, over the network's step size
_OWN_PACE = 0.5  # of a row's own step, beside each of its families'
_MOST_INDEXES = 4


@functools.cache
def family_table() -> Ints:
    """By row, the families that it belongs to, counted from 1. 0 is none."""
    table, first, families = np.zeros((ROWS + 1, _MOST_INDEXES), np.int64), 0, 1
    for shape in SHAPES:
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

    players: int
    target: Annotated[Floats, MAX_SEATS]
    experts: int  # the set of seats that have the edge in `pruner[edge_row]`
    edge_row: int
    # While the game goes on: see `self_play`.
    viewer: int
    role: int
    estimate: Annotated[Floats, MAX_SEATS]

    ends: Annotated[Ints, MAX_SEATS + 1]  # of each seat's rows, and then of the table's
    pruner_rows: Annotated[Ints16, MAX_SEATS, PRUNER_INPUTS]
    rows: Annotated[Ints16, MOST_ROWS]


class Optimiser:
    row_gradients: Annotated[Floats32, ROWS + 1, WIDTH]
    family_steps: Annotated[Floats32, FAMILIES, WIDTH]  # first the gradient, and then the step
    dense_gradients: Annotated[Floats32, OUTPUT + 1, HIDDEN]
    transposed: Annotated[Floats32, 2 * HIDDEN, WIDTH]  # the own layer and the table's
    errors: Annotated[Floats32, MAX_SEATS + 1, WIDTH]  # at the sums
    second_errors: Annotated[Floats32, MAX_SEATS + 1, HIDDEN]
    sums: Sums
    layers: Layers
    # By row, by row of `dense` and by family: the running mean square of the gradient, and the weight behind it.
    squares: Annotated[Floats, ROWS + OUTPUT + 2 + FAMILIES, 2]
    families: Annotated[Ints, ROWS + 1, _MOST_INDEXES]
    is_touched: Annotated[Indexes, ROWS + 1]
    family_is_touched: Annotated[Indexes, FAMILIES]
    log_odds: Annotated[Floats, MAX_SEATS]


@Entry
def learn(weights: Weights, optimiser: Optimiser, examples: list[Example], order: Ints, step: float) -> float:
    """From these examples, in batches. Returns the sum of the squared errors; with a `step` of 0 it does no more."""
    squared = 0.0
    for done in range(len(order)):
        example = examples[order[done]]
        _predict(weights, optimiser, example)
        for seat in range(example.players):
            squared += (optimiser.layers.chances[seat] - example.target[seat]) ** 2
        if step > 0:
            if done % BATCH == 0:
                _transpose(weights, optimiser)
            _back_propagate(weights, optimiser, example)
            for seat in each(example.experts):
                error = optimiser.layers.chances[seat] - example.target[seat]
                weights.pruner[example.edge_row] = float(weights.pruner[example.edge_row]) - _PRUNER_PACE * step * error
            _teach_pruner(weights, optimiser, example, step)
            if (done + 1) % BATCH == 0 or done + 1 == len(order):
                _take_step(weights, optimiser, step)
    return squared


@kernel
def _predict(weights: Weights, optimiser: Optimiser, example: Example) -> None:
    start = 0
    for place in range(example.players + 1):
        total = row(weights.rows, 0)
        for index in range(start, example.ends[place]):
            total = total + row(weights.rows, example.rows[index])
        set_row(optimiser.sums.sums, place if place < example.players else WHOLE_TABLE, total)
        start = example.ends[place]
    for seat in range(example.players):
        optimiser.layers.edges[seat] = weights.pruner[example.edge_row] if has(example.experts, seat) else 0.0
    forward(weights, example.players, optimiser.sums, optimiser.layers)


@kernel
def _transpose(weights: Weights, optimiser: Optimiser) -> None:
    for unit in range(WIDTH):
        for second in range(HIDDEN):
            optimiser.transposed[second, unit] = weights.dense[OWN_LAYER + unit, second]
            optimiser.transposed[HIDDEN + second, unit] = weights.dense[TABLE_LAYER + unit, second]


@kernel
def _back_propagate(weights: Weights, optimiser: Optimiser, example: Example) -> None:
    """With a softmax, the gradient of the cross-entropy at a seat's log-odds is its chance less its target."""
    layers, dense, rows = optimiser.layers, optimiser.dense_gradients, optimiser.row_gradients
    shared, active = scaled(row(dense, BIAS), 0.0), 0
    for seat in range(example.players):
        error, second, first = (
            layers.chances[seat] - example.target[seat],
            row(layers.second, seat),
            row(layers.first, seat),
        )
        set_row(dense, OUTPUT, row(dense, OUTPUT) + scaled(second, error))
        set_row(rows, SKIP, row(rows, SKIP) + scaled(first, error))
        at_second = where_positive(second, scaled(row(weights.dense, OUTPUT), error))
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
    through_table = at_table = row(weights.rows, 0)
    for unit in each(active):
        change = scaled(row(optimiser.transposed, HIDDEN + unit), optimiser.second_errors[WHOLE_TABLE, unit])
        through_table = through_table + change
    for seat in range(example.players):
        at_sums = where_positive(row(layers.first, seat), row(optimiser.errors, seat) + through_table)
        set_row(optimiser.errors, seat, at_sums)
        at_table = at_table + at_sums
    set_row(optimiser.errors, WHOLE_TABLE, at_table)
    _spread_over_rows(optimiser, example)


@kernel
def _spread_over_rows(optimiser: Optimiser, example: Example) -> None:
    start = 0
    for place in range(example.players + 1):
        error = row(optimiser.errors, place if place < example.players else WHOLE_TABLE)
        for index in range(start, example.ends[place]):
            picked = example.rows[index]
            set_row(optimiser.row_gradients, picked, row(optimiser.row_gradients, picked) + error)
            optimiser.is_touched[picked] = 1
        start = example.ends[place]


@inlined
def _teach_pruner(weights: Weights, optimiser: Optimiser, example: Example, step: float) -> None:
    if example.pruner_rows[0, 0] == 0:  # no card is on the board
        return
    for seat in range(example.players):
        optimiser.log_odds[seat] = optimiser.layers.edges[seat]
        for place in range(PRUNER_INPUTS):
            optimiser.log_odds[seat] += float(weights.pruner[example.pruner_rows[seat, place]])
    softmax(example.players, optimiser.log_odds)
    for seat in range(example.players):
        change = _PRUNER_PACE * step * (optimiser.log_odds[seat] - example.target[seat])
        for place in range(PRUNER_INPUTS):
            picked = example.pruner_rows[seat, place]
            weights.pruner[picked] = float(weights.pruner[picked]) - change


@kernel
def _take_step(weights: Weights, optimiser: Optimiser, step: float) -> None:
    steps, nothing = optimiser.family_steps, row(weights.rows, 0)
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
            pace = step * _pace(optimiser, ROWS + OUTPUT + 2 + family, lane_sum(gradient * gradient) / WIDTH)
            set_row(steps, family, scaled(gradient, pace))
    for index in range(ROWS):
        moved = row(weights.rows, index)
        for family in optimiser.families[index]:
            if optimiser.family_is_touched[family]:
                moved = moved - row(steps, family)
        set_row(weights.rows, index, moved)
    for family in range(FAMILIES):
        optimiser.family_is_touched[family] = 0
    for index in range(OUTPUT + 1):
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
