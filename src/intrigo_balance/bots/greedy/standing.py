"""A player's standing: the log-odds of winning, from points, turn order and purse, as a round is about to be dealt."""

from intrigo_balance.bots.greedy import values as v
from intrigo_balance.bots.greedy.state import ANY_WAY, Outlook, Scratch
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats
from intrigo_balance.rules.market import first_to_buy_win
from intrigo_balance.rules.order import place_in_order, turns_to_come
from intrigo_balance.rules.points import areas_held, in_best_area, total
from intrigo_balance.rules.refill import name_first_player, open_round
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BETWEEN_ROUNDS,
    DIFFERENT_AREAS,
    MARKET,
    NAMING,
    NO_LIMIT,
    NOBODY,
    OVER,
    SAME_AREA,
    WAY_COUNT,
    Rules,
    State,
)
from intrigo_balance.rules.victory import OUT_OF_REACH, points_short, short_by_way, short_in_area

WON, LOST = 1.0, 0.0


@inlined
def odds_of(log_odds: float) -> float:
    """exp(x) as (1 + x / 64) ** 64, from operations that give the same bits on every machine."""
    odds = 1.0 + min(abs(log_odds), 20.0) / 64.0
    for _ in range(6):
        odds *= odds
    return odds if log_odds > 0 else 1.0 / odds


@kernel
def describe_points(rules: Rules, points: int, goal: int, features: Floats) -> None:
    """With a `goal`, the other ways to win count for nothing."""
    area_short = spread_short = other_short = other_start = NO_LIMIT
    for way in range(WAY_COUNT):
        short = short_by_way(rules, points, way) if goal == ANY_WAY or goal == way else NO_LIMIT
        if way == SAME_AREA:
            area_short = short
        elif way == DIFFERENT_AREAS:
            spread_short = short
        elif short < OUT_OF_REACH:
            other_short, other_start = min(other_short, short), min(other_start, short_by_way(rules, 0, way))
    one_short = two_short = 0
    for area in range(AREA_COUNT):
        one_short += 1 if short_in_area(rules, points, area) <= 1 else 0
        two_short += 1 if short_in_area(rules, points, area) <= 2 else 0
    by_area = 1.0 if area_short < OUT_OF_REACH else 0.0
    by_spread = 1.0 if spread_short < OUT_OF_REACH else 0.0
    best, areas = in_best_area(points), areas_held(points)
    features[v.POINTS] = best if goal == SAME_AREA else areas if goal == DIFFERENT_AREAS else total(points)
    features[v.BEST_AREA] = by_area * best
    features[v.AREAS_HELD] = by_spread * areas
    features[v.OTHER_PROGRESS] = other_start - other_short
    features[v.AREA_ONE_SHORT] = area_short <= 1
    features[v.AREA_TWO_SHORT] = area_short <= 2
    features[v.AREA_THREE_SHORT] = area_short <= 3
    features[v.SPARE_AREA_ONE_SHORT] = by_area * max(0, one_short - 1)
    features[v.SPARE_AREA_TWO_SHORT] = by_area * max(0, two_short - 1)
    features[v.SPREAD_ONE_SHORT] = spread_short <= 1
    features[v.SPREAD_TWO_SHORT] = spread_short <= 2
    features[v.SPREAD_THREE_SHORT] = spread_short <= 3
    features[v.OTHER_ONE_SHORT] = other_short <= 1
    features[v.OTHER_TWO_SHORT] = other_short <= 2
    features[v.NEAR_BOTH_WAYS] = by_area * by_spread / (max(1.0, area_short) * max(1.0, spread_short))


@kernel
def describe_order(rules: Rules, seat: int, first_player: int, features: Floats) -> None:
    features[v.PLACE_IN_ORDER] = place_in_order(rules, first_player, seat) / (rules.players - 1)
    features[v.MOVES_LAST] = turns_to_come(rules, first_player, seat, 0, rules.rooms)[1] == 0


@inlined
def describe_purse(ducats: float, price: float, late: float, features: Floats) -> None:
    """Ducats count by the hires that they buy, so a change of currency changes nothing."""
    hires = ducats / price if price > 0 else 0.0
    first_hire, wealth = hires / (1.0 + hires), hires / (1.0 + hires / 8.0)
    features[v.FIRST_HIRE_EARLY] = first_hire * (1.0 - late)
    features[v.FIRST_HIRE_LATE] = first_hire * late
    features[v.WEALTH_EARLY] = wealth * (1.0 - late)
    features[v.WEALTH_LATE] = wealth * late


@inlined
def weigh(values: v.Values, features: Floats, first: int, last: int) -> float:
    found = 0.0
    for feature in range(first, last + 1):
        found += values.standing[feature] * features[feature]
    return found


@kernel
def points_standing(rules: Rules, values: v.Values, points: int, goal: int, scratch: Scratch) -> float:
    """Memoised: a game meets few sets of points, and meets them often."""
    key = points * 8 + goal + 2
    place = key % len(scratch.memo_keys)
    if scratch.memo_keys[place] != key:
        describe_points(rules, points, goal, scratch.features)
        scratch.memo_keys[place] = key
        scratch.memo_standings[place] = weigh(values, scratch.features, v.POINTS, v.NEAR_BOTH_WAYS)
    return scratch.memo_standings[place]


@kernel
def order_standing(rules: Rules, values: v.Values, seat: int, first_player: int, scratch: Scratch) -> float:
    describe_order(rules, seat, first_player, scratch.features)
    return weigh(values, scratch.features, v.PLACE_IN_ORDER, v.MOVES_LAST)


@kernel
def purse_standing(values: v.Values, ducats: float, price: float, late: float, scratch: Scratch) -> float:
    describe_purse(ducats, price, late, scratch.features)
    return weigh(values, scratch.features, v.FIRST_HIRE_EARLY, v.WEALTH_LATE)


@kernel
def going_price(rules: Rules, state: State) -> float:
    """What a purchase will cost next round: the harmonic mean of the prices on offer, or 0 if ducats buy nothing."""
    offers, cheapness = 0, 0.0
    for pile in range(rules.piles):
        place = 0 if rules.reuses_cards else int(state.hired[pile])
        while place < rules.pile_size[pile] and rules.prices[pile, place] == 0:
            place += 1
        if place < rules.pile_size[pile]:
            offers += 1
            cheapness += 1.0 / rules.prices[pile, place]
    for price in (rules.boost_price, rules.point_price):
        if 0 < price < NO_LIMIT:
            offers += 1
            cheapness += 1.0 / price
    return offers / cheapness if offers > 0 else 0.0


@kernel
def lateness(rules: Rules, state: State) -> float:
    """0 at the start, and 1 when somebody is one point short or the last round has come."""
    at_start = fewest = points_short(rules, 0)
    for seat in range(rules.players):
        fewest = min(fewest, points_short(rules, state.points[seat]))
    by_points = (at_start - fewest) / max(1, at_start - 1)
    return min(1.0, max(by_points, state.round_number / rules.max_rounds))


@kernel
def prospects(rules: Rules, state: State, values: v.Values, outlook: Outlook, scratch: Scratch) -> float:
    """The chance of winning that a bot gives itself after a scoring. `state` is its own copy, and is played on.

    The rules take the table to the next deal, so that income, consolation and turn order are what they will be.
    In a market, the bot takes those still to come to pass, unless they can win there.
    """
    winner = first_to_buy_win(rules, state) if state.phase == MARKET else state.winner
    if winner != NOBODY or state.phase == OVER:
        return 0.5 / rules.players if winner == NOBODY else WON if winner == outlook.seat else LOST
    if state.phase == MARKET or state.phase == BETWEEN_ROUNDS:
        open_round(rules, state)
    if state.phase == NAMING:
        name_first_player(rules, state, _best_start_for(rules, values, state.turn, scratch))
    price, late, style = going_price(rules, state), lateness(rules, state), outlook.style
    rivals = rival_odds = 0.0
    for seat in range(rules.players):
        goal = style.goal if seat == outlook.seat else ANY_WAY
        standing = points_standing(rules, values, state.points[seat], goal, scratch)
        standing += order_standing(rules, values, seat, state.first_player, scratch)
        standing += style.money * purse_standing(values, float(state.purses[seat]), price, late, scratch)
        scratch.chances[seat] = standing
        rivals += 0.0 if seat == outlook.seat else standing / (rules.players - 1)
    for seat in range(rules.players):
        if seat != outlook.seat:
            rival = rivals if style.even_rivals else scratch.chances[seat]
            rival_odds += odds_of(rival - scratch.chances[outlook.seat])
    return 1.0 / (1.0 + rival_odds)


@inlined
def _best_start_for(rules: Rules, values: v.Values, seat: int, scratch: Scratch) -> int:
    best, best_standing = seat, order_standing(rules, values, seat, seat, scratch)
    for first in range(rules.players):
        standing = order_standing(rules, values, seat, first, scratch)
        if standing > best_standing:
            best, best_standing = first, standing
    return best
