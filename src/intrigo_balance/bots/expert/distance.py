"""How far some points are from winning, as the inputs need it. The rules give the distances, and this packs them."""

from typing import Annotated

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.state import AREA_COUNT, DIFFERENT_AREAS, NO_LIMIT, PATTERN, SAME_AREA, WAY_COUNT, Rules
from intrigo_balance.rules.victory import OUT_OF_REACH, short_by_way, short_in_area

ALL_WAYS = (1 << WAY_COUNT) - 1
_MEMO_BITS = 11


class DistanceMemo:
    """A hash table. A game meets few sets of points, and meets them often."""

    keys: Annotated[Ints, 1 << _MEMO_BITS]
    distances: Annotated[Ints, 1 << _MEMO_BITS]


@inlined
def distance_of(rules: Rules, memo: DistanceMemo, points: int, ways: int) -> int:
    """Counting only this set of ways to win. Read it with the four functions below."""
    place = ((points ^ points >> 33) & 0x7FFFFFFF) * 0x9E3779B1 >> 21 & (1 << _MEMO_BITS) - 1
    key = points ^ ways << 58  # no area gets near the bits that this overlaps
    if memo.keys[place] != key:
        memo.keys[place], memo.distances[place] = key, _work_out(rules, points, ways)
    return memo.distances[place]


@inlined
def printed_ways(distance: int) -> int:
    return distance & 255


@inlined
def details(distance: int) -> int:
    return distance >> 8 & 255


@inlined
def fewest(distance: int) -> int:
    return distance >> 16 & 15


@inlined
def seal_prize(distance: int, area: int) -> int:
    return distance >> 20 + 4 * int(area) & 15


@inlined
def _short(rules: Rules, points: int, ways: int, way: int) -> int:
    return short_by_way(rules, points, way) if ways >> way & 1 else NO_LIMIT


@inlined
def _clipped(short: int, most: int) -> int:
    return most + 1 if short > OUT_OF_REACH else min(short, most)


@kernel
def _work_out(rules: Rules, points: int, ways: int) -> int:
    by_area = by_spread = otherwise = NO_LIMIT
    for way in range(WAY_COUNT):
        short = _short(rules, points, ways, way)
        if way == SAME_AREA:
            by_area = short
        elif way == DIFFERENT_AREAS:
            by_spread = short
        else:
            otherwise = min(otherwise, short)
    nearest = second = NO_LIMIT
    prizes = 0
    for area in range(AREA_COUNT):
        short = short_in_area(rules, points, area) if ways >> SAME_AREA & 1 else NO_LIMIT
        nearest, second = min(nearest, short), min(second, max(nearest, short))
        prizes |= _seal_prize(rules, points, ways, area, short - 1) << 4 * area
    least = min(by_area, by_spread, otherwise, 5)
    printed = _clipped(by_area, i.SHORT - 2) * i.SHORT + _clipped(by_spread, i.SHORT - 2)
    more = (least * 6 + _clipped(otherwise, 4)) * 4 + max(1, min(second, 4)) - 1
    return printed | more << 8 | least << 16 | prizes << 20


@inlined
def _seal_prize(rules: Rules, points: int, ways: int, area: int, piling_up: int) -> int:
    """By how short one more point in `area` leaves the seat: by piling points up there, and by spreading them."""
    spreading = NO_LIMIT
    for way in range(1, WAY_COUNT):
        short = _short(rules, points + one_point(area), ways, way)
        if short < min(OUT_OF_REACH, _short(rules, points, ways, way)):
            if way == PATTERN:
                piling_up = min(piling_up, short)
            else:
                spreading = min(spreading, short)
    if min(piling_up, spreading) <= 0:
        return i.WINNING_PRIZE
    return (min(piling_up, 3) - 1) * 4 + _clipped(spreading, 3) - 1
