"""The network, which gives every seat's chance of winning.

For each seat:  a = relu(the sum of the rows that its inputs and the table's pick)
                h = relu(a @ own + (the sum of all seats' a) @ table + bias)
                log-odds = h . output + a . skip
A softmax over the seats turns those into chances. A move changes few inputs, so a position's sums are found from those
of a near twin, as in chess engines' NNUE.
"""

from typing import Annotated

from intrigo_balance.bots.expert.inputs import ROWS
from intrigo_balance.bots.expert.position import LISTS, WHOLE_TABLE, Position
from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats, Floats32
from intrigo_balance.native.vectors import (
    differing_lanes,
    lane_sum,
    positive_lanes,
    row,
    scaled,
    set_row,
    where_positive,
)
from intrigo_balance.rules.state import MAX_SEATS

WIDTH, HIDDEN = 64, 32
SKIP = ROWS  # the last of `rows`
OWN_LAYER, TABLE_LAYER, BIAS, OUTPUT = 0, WIDTH, 2 * WIDTH, 2 * WIDTH + 1  # in `dense`


class Weights:
    rows: Annotated[Floats32, ROWS + 1, WIDTH]
    dense: Annotated[Floats32, OUTPUT + 1, HIDDEN]
    pruner: Annotated[Floats32, (ROWS + 15) // 16 * 16]  # log-odds in a linear model over a few of the inputs


class Sums:
    sums: Annotated[Floats32, MAX_SEATS + 1, WIDTH]


class Layers:
    """One pass through the network."""

    first: Annotated[Floats32, MAX_SEATS + 1, WIDTH]  # a; the last is the sum of all
    second: Annotated[Floats32, MAX_SEATS + 1, HIDDEN]  # h
    edges: Annotated[Floats, MAX_SEATS]  # added to the log-odds; 0 but in sparring games
    chances: Annotated[Floats, MAX_SEATS]


@kernel
def update_sums(weights: Weights, players: int, twin: Position, known: Sums, position: Position, found: Sums) -> None:
    """From the sums of `twin`. With an empty twin and sums of 0, this adds all rows up."""
    for place in range(players + 1):
        seat = place if place < players else WHOLE_TABLE
        total = row(known.sums, seat)
        for kind in range(LISTS):
            new, old = row(position.rows, seat * LISTS + kind), row(twin.rows, seat * LISTS + kind)
            for index in each(differing_lanes(new, old)):
                total = total + row(weights.rows, position.rows[seat, kind, index])
                total = total - row(weights.rows, twin.rows[seat, kind, index])
        set_row(found.sums, seat, total)


@kernel
def forward(weights: Weights, players: int, found: Sums, layers: Layers) -> None:
    everyone = row(weights.rows, 0)
    for seat in range(players):
        first = row(found.sums, seat) + row(found.sums, WHOLE_TABLE)
        first = where_positive(first, first)
        set_row(layers.first, seat, first)
        everyone = everyone + first
    set_row(layers.first, WHOLE_TABLE, everyone)
    shared = row(weights.dense, BIAS)
    for unit in each(positive_lanes(everyone)):  # most units are 0, and are skipped
        shared = shared + scaled(row(weights.dense, TABLE_LAYER + unit), layers.first[WHOLE_TABLE, unit])
    for seat in range(players):
        first, second = row(layers.first, seat), shared
        direct = lane_sum(first * row(weights.rows, SKIP))
        for unit in each(positive_lanes(first)):
            second = second + scaled(row(weights.dense, OWN_LAYER + unit), layers.first[seat, unit])
        second = where_positive(second, second)
        set_row(layers.second, seat, second)
        layers.chances[seat] = layers.edges[seat] + direct + lane_sum(second * row(weights.dense, OUTPUT))
    softmax(players, layers.chances)


@inlined
def softmax(players: int, log_odds: Floats) -> None:
    """In place. exp(-x) is 1 / (1 + y + y * y / 2) ** 16 with y = x / 16, which has the same bits on any machine."""
    top, total = log_odds[0], 0.0
    for seat in range(1, players):
        top = max(top, log_odds[seat])
    for seat in range(players):
        step = min(top - log_odds[seat], 30.0) / 16.0
        odds = 1.0 + step + 0.5 * step * step
        for _ in range(4):
            odds *= odds
        log_odds[seat] = 1.0 / odds
        total += log_odds[seat]
    for seat in range(players):
        log_odds[seat] /= total
