"""How far some points are from winning. It is found by asking the rules whether a few more seals would win."""

from typing import Annotated

from intrigo_balance.bots.expert.inputs import FAR, WINNING_PRIZE
from intrigo_balance.language.hooks import WINS
from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.hooks import has_code
from intrigo_balance.rules.points import in_area, one_point, total
from intrigo_balance.rules.state import AREA_COUNT, MAX_SEATS, NO_LIMIT, UNFINISHED, WAY_COUNT, Rules, State
from intrigo_balance.rules.victory import OUT_OF_REACH, condition_of, short_by_way

ALL_WAYS = (1 << WAY_COUNT) - 1
NO_GOAL = 30_000  # stands in for the goal of a game in which no number of seals wins
_MEMO_BITS = 11


class Distances:
    ways: Annotated[Ints, MAX_SEATS]  # the set of printed ways to win that count for each seat
    decision: int  # a written rule's `wins` may go by anything, so its answers are kept for one decision only
    memo: Annotated[Ints, 1 << _MEMO_BITS, 4]  # a hash table: points, occasion, distance, prizes
    table: State  # on which that rule is asked


@inlined
def short(distance: int) -> int:
    """The fewest seals that would win."""
    return distance >> 24


@inlined
def by_piling(distance: int) -> int:
    """The fewest of one area."""
    return distance >> 15 & 7


@inlined
def by_second_area(distance: int) -> int:
    return distance >> 18 & 7


@inlined
def by_spreading(distance: int) -> int:
    """How many it takes if each is of the area with the fewest points."""
    return distance >> 21 & 7


@inlined
def in_one_area(distance: int, area: int) -> int:
    return distance >> 3 * int(area) & 7


@inlined
def prize_of(prizes: int, area: int) -> int:
    return prizes >> 5 * int(area) & 31


@inlined
def _place_of(rules: Rules, distances: Distances, seat: int, points: int) -> int:
    occasion = distances.ways[seat] | (seat << 4 | distances.decision << 7 if has_code(rules, WINS) else 0)
    place = (((points ^ points >> 33) & 0x7FFFFFFF) * 0x9E3779B1 >> 21) + (occasion & 127) & (1 << _MEMO_BITS) - 1
    if distances.memo[place, 0] != points or distances.memo[place, 1] != occasion:
        distances.memo[place, 0], distances.memo[place, 1], distances.memo[place, 3] = points, occasion, -1
        distances.memo[place, 2] = _work_out(rules, distances, seat, points)
    return place


@inlined
def distance_of(rules: Rules, distances: Distances, seat: int, points: int) -> int:
    return distances.memo[_place_of(rules, distances, seat, points), 2]


@kernel
def prizes_of(rules: Rules, distances: Distances, seat: int, points: int) -> int:
    """What a seal of each area would do: how short it leaves the seat there, how short by spreading, and whether it
    brings it any nearer at all.
    """
    place = _place_of(rules, distances, seat, points)
    now, prizes = distances.memo[place, 2], distances.memo[place, 3]
    if prizes < 0:
        prizes = 0
        for area in range(AREA_COUNT):
            then = distance_of(rules, distances, seat, points + one_point(area))
            spreading = max(1, min(by_spreading(then), 3)) - 1 if by_spreading(then) < by_spreading(now) else 3
            piling = max(2, min(in_one_area(now, area), 4)) - 2
            prize = (piling * 4 + spreading) * 2 + (short(then) < short(now))
            prizes |= (WINNING_PRIZE if short(then) == 0 else prize) << 5 * area
        distances.memo[_place_of(rules, distances, seat, points), 3] = prizes
    return prizes


@kernel
def _work_out(rules: Rules, distances: Distances, seat: int, points: int) -> int:
    distance, nearest, second = 0, FAR, FAR
    for area in range(AREA_COUNT):
        more = 0
        while more < FAR and not _would_win(rules, distances, seat, points + more * one_point(area)):
            more += 1
        distance, nearest, second = distance | more << 3 * area, min(nearest, more), min(second, max(nearest, more))
    spread, grown = 0, points
    while spread < FAR and not _would_win(rules, distances, seat, grown):
        weakest = 0
        for area in range(AREA_COUNT):
            weakest = area if in_area(grown, area) < in_area(grown, weakest) else weakest
        spread, grown = spread + 1, grown + one_point(weakest)
    fewest = _printed_short(rules, distances.ways[seat], points)
    fewest = NO_GOAL - total(points) if fewest > OUT_OF_REACH else fewest
    if has_code(rules, WINS):
        fewest = min(nearest, spread) if min(nearest, spread) < FAR else max(1, fewest)
    return distance | nearest << 15 | second << 18 | spread << 21 | fewest << 24


@kernel
def _printed_short(rules: Rules, ways: int, points: int) -> int:
    fewest = NO_LIMIT
    for way in each(ways):
        fewest = min(fewest, short_by_way(rules, points, way))
    return fewest


@kernel
def _would_win(rules: Rules, distances: Distances, seat: int, points: int) -> bool:
    if not has_code(rules, WINS) or distances.ways[seat] != ALL_WAYS:
        return _printed_short(rules, distances.ways[seat], points) == 0
    table = distances.table
    kept, table.points[seat] = table.points[seat], points
    condition = condition_of(rules, table, seat)
    table.points[seat] = kept
    return condition != UNFINISHED


@kernel
def winning_purse(rules: Rules, distances: Distances, seat: int, most: int) -> int:
    """The fewest ducats with which a written rule would let the seat win, by bisection. NO_LIMIT if not `most`."""
    table, too_few, enough = distances.table, -1, NO_LIMIT
    kept, tried = table.purses[seat], most
    while tried > too_few:
        table.purses[seat] = tried
        too_few, enough = (too_few, tried) if condition_of(rules, table, seat) != UNFINISHED else (tried, enough)
        tried = (too_few + min(enough, most)) // 2
    table.purses[seat] = kept
    return enough if enough > 0 else NO_LIMIT
