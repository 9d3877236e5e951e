"""The market after a scoring. In turn order, each player passes, buys a point, or trades points for another.

An order is one integer: NO_ORDER for a pass, or one made by `purchase` or `exchange` and read with `order_parts`.
"""

from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.points import in_area, one_point
from intrigo_balance.rules.state import AREA_COUNT, BETWEEN_ROUNDS, NOBODY, UNFINISHED, Rules, State
from intrigo_balance.rules.table import seat_after
from intrigo_balance.rules.victory import condition_of, end_game, points_short

NO_ORDER = 0
DUCATS = AREA_COUNT  # what is given for a point is the points of an area, or these


@inlined
def exchange(given: int, wanted: int) -> int:
    return 1 + given * AREA_COUNT + wanted


@inlined
def purchase(wanted: int) -> int:
    return exchange(DUCATS, wanted)


@inlined
def order_parts(order: int) -> tuple[int, int]:
    """What is given, and the area that is wanted."""
    return (order - 1) // AREA_COUNT, (order - 1) % AREA_COUNT


@inlined
def points_after(rules: Rules, points: int, order: int) -> int:
    given, wanted = order_parts(order)
    return points + one_point(wanted) - (0 if given == DUCATS else rules.trade * one_point(given))


@kernel
def affordable_orders(rules: Rules, points: int, purse: int) -> int:
    """The set of orders that could be paid for."""
    orders = 0
    for given in range(DUCATS + 1):
        if purse >= rules.point_price if given == DUCATS else in_area(points, given) >= rules.trade:
            for wanted in range(AREA_COUNT):
                orders |= 1 << exchange(given, wanted) if wanted != given else 0
    return orders


@kernel
def list_orders(rules: Rules, state: State, orders: Ints) -> int:
    """Writes the legal orders, and returns how many. One that would win is illegal, unless `can_win`."""
    points = state.points[state.turn]
    orders[0], listed = NO_ORDER, 1
    for order in each(affordable_orders(rules, points, state.purses[state.turn])):
        if rules.market_can_win or not _would_win(rules, state, order):
            orders[listed] = order
            listed += 1
    return listed


@inlined
def _would_win(rules: Rules, state: State, order: int) -> bool:
    seat, points, purse = state.turn, state.points[state.turn], state.purses[state.turn]
    state.points[seat] = points_after(rules, points, order)
    state.purses[seat] -= rules.point_price if order_parts(order)[0] == DUCATS else 0
    condition = condition_of(rules, state, seat)
    state.points[seat], state.purses[seat] = points, purse
    return condition != UNFINISHED


@kernel
def could_buy_win(rules: Rules, points: int, purse: int) -> bool:
    """Whether a player with these points and ducats would have a winning order."""
    if rules.market_can_win and points_short(rules, points) == 1:
        for order in each(affordable_orders(rules, points, purse)):
            if points_short(rules, points_after(rules, points, order)) == 0:
                return True
    return False


@kernel
def first_to_buy_win(rules: Rules, state: State) -> int:
    """Of those who are still to come in this market, or NOBODY. No order changes what another player can do."""
    for place in range(state.turns_in_lap, rules.players):
        seat = seat_after(rules, state.first_player, place)
        if could_buy_win(rules, state.points[seat], state.purses[seat]):
            return seat
    return NOBODY


@kernel
def make_order(rules: Rules, state: State, order: int) -> None:
    """`order` must be one of those that `list_orders` gives."""
    seat = state.turn
    if order != NO_ORDER:
        given, wanted = order_parts(order)
        if given == DUCATS:
            state.purses[seat] -= rules.point_price
            state.bank += rules.point_price
            state.ledger.spent_on_points += rules.point_price
        state.points[seat] = points_after(rules, state.points[seat], order)
        condition = condition_of(rules, state, seat)
        if condition != UNFINISHED:
            end_game(rules, state, seat, condition)
            state.arrived_with[seat] = wanted
            return
    state.turn, state.turns_in_lap = seat_after(rules, seat, 1), state.turns_in_lap + 1
    if state.turns_in_lap == rules.players:
        state.phase = BETWEEN_ROUNDS
