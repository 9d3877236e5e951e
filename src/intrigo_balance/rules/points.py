"""One seat's points in all five areas, as one integer, so that a bot can ask about points that nobody has yet."""

from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.state import AREA_COUNT

_BITS = 12  # for each area; the longest game cannot bring 4,096 points


@inlined
def one_point(area: int) -> int:
    """Add this to give a point."""
    return 1 << _BITS * int(area)


@inlined
def in_area(points: int, area: int) -> int:
    return points >> _BITS * int(area) & (1 << _BITS) - 1


@inlined
def total(points: int) -> int:
    found = 0
    for area in range(AREA_COUNT):
        found += in_area(points, area)
    return found


@inlined
def in_best_area(points: int) -> int:
    best = 0
    for area in range(AREA_COUNT):
        best = max(best, in_area(points, area))
    return best


@inlined
def areas_held(points: int) -> int:
    areas = 0
    for area in range(AREA_COUNT):
        areas += 1 if in_area(points, area) > 0 else 0
    return areas
