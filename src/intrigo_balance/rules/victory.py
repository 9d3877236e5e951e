"""The ways to win, and how far some points are from each. A way that is off is further than any game can get."""

from intrigo_balance.language.hooks import WINS
from intrigo_balance.native.bits import has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.hooks import has_code, wins
from intrigo_balance.rules.points import areas_held, in_area, in_best_area, one_point, total
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BY_RULE,
    DIFFERENT_AREAS,
    NO_LIMIT,
    NOBODY,
    OVER,
    PATTERN,
    SAME_AREA,
    TOTAL_POINTS,
    UNFINISHED,
    WAY_COUNT,
    Rules,
    State,
)

OUT_OF_REACH = NO_LIMIT // 2  # any distance above this is that of a way that is off
_FARTHEST_TRIED = 8


@inlined
def short_by_way(rules: Rules, points: int, way: int) -> int:
    """The fewest further points that would win in this way."""
    if way == SAME_AREA:
        return max(0, rules.same_area - in_best_area(points))
    if way == DIFFERENT_AREAS:
        return max(0, rules.different_areas - areas_held(points))
    if way == TOTAL_POINTS:
        return max(0, rules.total_points - total(points)) if rules.total_points < NO_LIMIT else NO_LIMIT
    if way == PATTERN:
        return _short_of_pattern(rules, points) if rules.pattern[0] > 0 else NO_LIMIT
    raise ValueError("unknown way to win")


@kernel
def _short_of_pattern(rules: Rules, points: int) -> int:
    """The best area goes to the largest number of the pattern, the second best to the next, and so on."""
    short = 0
    for area in range(AREA_COUNT):
        rank = 0
        for other in range(AREA_COUNT):
            lead = in_area(points, other) - in_area(points, area)
            rank += 1 if lead > 0 or (lead == 0 and other < area) else 0
        short += max(0, rules.pattern[rank] - in_area(points, area))
    return short


@kernel
def points_short(rules: Rules, points: int) -> int:
    """The fewest further points that would win in any way."""
    fewest = NO_LIMIT
    for way in range(WAY_COUNT):
        fewest = min(fewest, short_by_way(rules, points, way))
    return fewest


@kernel
def condition_met(rules: Rules, points: int) -> int:
    for way in range(WAY_COUNT):
        if short_by_way(rules, points, way) == 0:
            return way
    return UNFINISHED


@inlined
def condition_of(rules: Rules, state: State, seat: int) -> int:
    """The printed way that is met, or else the last written rule to turn a no into a yes."""
    condition = condition_met(rules, state.points[seat])
    if not has_code(rules, WINS):
        return condition
    if not wins(rules, state, seat, condition != UNFINISHED):
        return UNFINISHED
    return condition if condition != UNFINISHED else BY_RULE + state.written.answered_by


@kernel
def seals_short(rules: Rules, state: State, seat: int) -> int:
    """As `points_short`, unless a few more points in one area would make a written rule's `wins` say yes.

    Asking leaves traces, so with such a rule `state` should be a copy.
    """
    points = state.points[seat]
    fewest = points_short(rules, points)
    for area in range(AREA_COUNT if has_code(rules, WINS) else 0):
        for more in range(min(fewest, _FARTHEST_TRIED)):
            state.points[seat] = points + more * one_point(area)
            if condition_of(rules, state, seat) != UNFINISHED:
                fewest = more
                break
    state.points[seat] = points
    return fewest


@inlined
def end_game(rules: Rules, state: State, winner: int, condition: int) -> None:
    state.winner, state.winners, state.condition, state.phase = winner, rules.teams[winner], condition, OVER


@kernel
def winning_areas(rules: Rules, points: int) -> int:
    """The set of areas in which one more point would leave these points winning."""
    areas = 0
    if points_short(rules, points) <= 1:
        for area in range(AREA_COUNT):
            areas |= 1 << area if points_short(rules, points + one_point(area)) == 0 else 0
    return areas


@kernel
def front_runner(rules: Rules, state: State) -> int:
    """Who needs the fewest points, or else has the most. NOBODY where two rivals are level."""
    leader, best = NOBODY, (-NO_LIMIT, 0)
    for seat in range(rules.players):
        lead = (-points_short(rules, state.points[seat]), total(state.points[seat]))
        if lead >= best:
            leader, best = seat if lead > best else leader if has(rules.teams[leader], seat) else NOBODY, lead
    return leader


@inlined
def claim_to_win(rules: Rules, points: int, purse: int, order: int) -> int:
    """Of several players who reach the goal in one scoring, the one with the highest claim wins.

    `order` says who got there first. Under `door_order` nothing else counts.
    """
    return -order if rules.door_order else claim_on_points(points, purse, order)


@inlined
def claim_on_points(points: int, purse: int, order: int) -> int:
    """Most points, then most ducats, then the lowest `order`."""
    return (total(points) << 48) + (purse << 8) - order
