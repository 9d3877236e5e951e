"""The network, which gives every seat's chance of being among the winners.

For each seat:  a = relu(the sum of the rows that its inputs and the table's pick, each times its amount)
                h = relu(a @ own + (the sum of all seats' a) @ table + bias)
                log-odds = h . output + a . skip
A softmax over the seats says who gets there, and a seat's chance is the sum over its team. Under written rules a win
may be shared, or nobody's, so there the odds of that chance are multiplied by exp(h . sharing).
"""

from typing import Annotated

from intrigo_balance.bots.expert.inputs import ROWS, WHOLE_TABLE, Position, input_at
from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats, Floats32
from intrigo_balance.native.vectors import lane_sum, positive_lanes, row, scaled, set_row, where_positive
from intrigo_balance.rules.state import MAX_SEATS

WIDTH, HIDDEN, POLICY_WIDTH = 64, 32, 16
SKIP, ZEROS = ROWS, ROWS + 1  # the last of `rows`
OWN_LAYER, TABLE_LAYER, BIAS, OUTPUT, SHARING, DENSE_ROWS = 0, WIDTH, *range(2 * WIDTH, 2 * WIDTH + 4)


class Weights:
    rows: Annotated[Floats32, ROWS + 2, WIDTH]
    dense: Annotated[Floats32, DENSE_ROWS, HIDDEN]


class Layers:
    """One pass through the network."""

    first: Annotated[Floats32, MAX_SEATS + 1, WIDTH]  # a; the last is the sum of all
    second: Annotated[Floats32, MAX_SEATS + 1, HIDDEN]  # h
    log_odds: Annotated[Floats, MAX_SEATS]
    shares: Annotated[Floats, MAX_SEATS]  # of the softmax
    team_shares: Annotated[Floats, MAX_SEATS]
    chances: Annotated[Floats, MAX_SEATS]


@kernel
def forward(weights: Weights, position: Position, layers: Layers) -> None:
    everyone = of_table = row(weights.rows, ZEROS)
    for place in range(position.counts[WHOLE_TABLE]):
        picked, amount = input_at(position, WHOLE_TABLE, place)
        of_table = of_table + scaled(row(weights.rows, picked), amount)
    for seat in range(position.players):
        first = of_table
        for place in range(position.counts[seat]):
            picked, amount = input_at(position, seat, place)
            first = first + scaled(row(weights.rows, picked), amount)
        first = where_positive(first, first)
        set_row(layers.first, seat, first)
        everyone = everyone + first
    set_row(layers.first, WHOLE_TABLE, everyone)
    shared = row(weights.dense, BIAS)
    for unit in each(positive_lanes(everyone)):  # most units are 0, and are skipped
        shared = shared + scaled(row(weights.dense, TABLE_LAYER + unit), layers.first[WHOLE_TABLE, unit])
    for seat in range(position.players):
        first, second = row(layers.first, seat), shared
        direct = lane_sum(first * row(weights.rows, SKIP))
        for unit in each(positive_lanes(first)):
            second = second + scaled(row(weights.dense, OWN_LAYER + unit), layers.first[seat, unit])
        second = where_positive(second, second)
        set_row(layers.second, seat, second)
        layers.log_odds[seat] = direct + lane_sum(second * row(weights.dense, OUTPUT))
    find_chances(weights, position, layers)


@kernel
def find_chances(weights: Weights, position: Position, layers: Layers) -> None:
    softmax(position.players, layers.log_odds, layers.shares)
    for seat in range(position.players):
        share = 0.0
        for partner in each(int(position.teams[seat])):
            share += layers.shares[partner]
        layers.team_shares[seat] = layers.chances[seat] = share = min(share, 1.0 - 1e-9)
        if position.is_open_ended:
            raised = share * exp(lane_sum(row(layers.second, seat) * row(weights.dense, SHARING)))
            layers.chances[seat] = raised / (raised + 1.0 - share)


@inlined
def exp(power: float) -> float:
    """As (1 + y + y * y / 2) ** 16 with y = power / 16, which unlike the real one has the same bits on any machine."""
    step = min(abs(power), 30.0) / 16.0
    grown = 1.0 + step + 0.5 * step * step
    for _ in range(4):
        grown *= grown
    return grown if power >= 0 else 1.0 / grown


@inlined
def softmax(length: int, scores: Floats, shares: Floats) -> None:
    top, total = scores[0], 0.0
    for index in range(1, length):
        top = max(top, scores[index])
    for index in range(length):
        shares[index] = exp(scores[index] - top)
        total += shares[index]
    for index in range(length):
        shares[index] /= total
