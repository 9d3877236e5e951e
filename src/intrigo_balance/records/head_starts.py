"""A game's `head_starts`: by seat, the ducats from outside the box and the points with which it begins."""

from collections.abc import Sequence
from typing import Any

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.records import fields
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.notation import seat_name
from intrigo_balance.rules.bank import give_head_start
from intrigo_balance.rules.points import in_area, total
from intrigo_balance.rules.scoring import give_free_point
from intrigo_balance.rules.state import Rules, State

_MOST = 1_000


def head_starts_of(ducats: Sequence[int], points: Sequence[int]) -> list[dict[str, Any]]:
    return [
        {"ducats": extra, "points": {name: n for area, name in enumerate(AREAS) if (n := in_area(held, area))}}
        for extra, held in zip(ducats, points, strict=False)
    ]


def give_head_starts(rules: Rules, state: State, given: object) -> None:
    """Before round 1."""
    entries = fields.by_seat(given, "head_starts", rules.players)
    starts = [fields.given_keys(entry or {}, "each entry of 'head_starts'", ("ducats", "points")) for entry in entries]
    for seat, points in enumerate(fields.points_by_seat([each.get("points", {}) for each in starts], rules.players)):
        give_head_start(rules, state, seat, fields.between(starts[seat].get("ducats", 0), "'ducats'", 0, _MOST))
        for area, number in points.items():
            for _ in range(min(number, _MOST)):
                give_free_point(rules, state, seat, AREAS.index(area))
        if total(state.points[seat]) < sum(points.values()):
            raise Fault(f"{seat_name(seat)} would have won with those points")
