"""A Sankey-style flow chart: ribbons as wide as their amounts, from left to right."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from ..document import Flow, FlowLink
from .flow_layout import Leg, Stop, arrange
from .lettering import height, widest, width, wrap
from .sheet import Box, Sheet
from .style import PALETTE, SIZE, SMALL, number

_THICKEST_COLUMN = 190.0
_THINNEST = 0.8
_NODE = 9.0
_GAP = 7.0
_END_LABEL = 130.0
_COLOURS = (PALETTE[1], PALETTE[0], PALETTE[2], PALETTE[3], PALETTE[5], PALETTE[6])
_END_COLOUR = "#4b5563"


@dataclass(frozen=True)
class _Placed:
    box: Box
    label: str


def draw_flow(sheet: Sheet, flow: Flow) -> None:
    columns = arrange(flow)
    if not columns:
        sheet.say_empty(sheet.take(60))
        return
    scale = _THICKEST_COLUMN / max(sum(stop.amount for stop in column) for column in columns)
    placed = _place(sheet, columns, scale)
    # The largest giver comes first, so that a small extra source does not change the others' colours.
    givers = [stop for stop in placed if stop.outs and not stop.lane_of]
    givers.sort(key=lambda stop: not stop.ins and stop.amount < max(s.amount for s in columns[0]))
    colours = dict(zip((stop.outs[0].link.source for stop in givers), itertools.cycle(_COLOURS)))

    taken: list[Box] = []
    for stop, at in placed.items():
        if not stop.lane_of:
            colour = colours[stop.outs[0].link.source] if stop.outs else _END_COLOUR
            corner, tall = (at.box.left, at.box.top), max(at.box.height, _THINNEST)
            sheet.add(Rectangle(corner, at.box.width, tall, color=colour, linewidth=0, zorder=2))
        taken.append(_label_stop(sheet, stop, at))

    starts = {leg: top for stop in placed for leg, top in _ports(stop.outs, placed[stop].box, scale)}
    ends = {leg: top for stop in placed for leg, top in _ports(stop.ins, placed[stop].box, scale)}
    for leg, start in starts.items():
        left, right = placed[leg.start].box.right, placed[leg.end].box.left
        thickness = max(leg.link.amount * scale, _THINNEST)
        outline = _ribbon(leg, (left, start), (right, ends[leg]), thickness)
        sheet.add(PathPatch(outline, facecolor=colours[leg.link.source], alpha=0.3, linewidth=0))
        if _is_labelled_on_its_way(leg):
            label = _with_amount(leg.link.label, leg.link.amount, right - left - 8, SMALL)
            middle = (left + right) / 2, (start + ends[leg] + thickness) / 2
            taken.append(_label_clear_of(sheet, label, middle, taken))


def _amount(amount: float) -> str:
    return "<0.01" if amount < 0.005 else number(amount, 2 if amount < 0.095 else 1 if amount < 1000 else 0)


def _with_amount(label: str, amount: float, room: float, size: float) -> str:
    label, figure = wrap(label, room, size), _amount(amount)
    beside = f"{label}  {figure}".strip()
    return beside if width(beside, size) <= room or not label else f"{label}\n{figure}"


def _is_labelled_on_its_way(leg: Leg) -> bool:
    """Not if a lane carries the label, nor if a node at either end says all there is to say."""
    if leg.start.lane_of or leg.end.lane_of:
        return False
    told = (not leg.end.outs and len(leg.end.ins) == 1) or (not leg.start.ins and len(leg.start.outs) == 1)
    return bool(leg.link.label) or not told


def _lane_label(stop: Stop, link: FlowLink, room: float) -> str:
    """A long link is labelled in its first lane."""
    last = stop.outs[0].end
    while last.lane_of:
        last = last.outs[0].end
    told = not link.label and not last.outs and len(last.ins) == 1
    return "" if told or stop.ins[0].start.lane_of else _with_amount(link.label, link.amount, room, SMALL)


def _place(sheet: Sheet, columns: list[list[Stop]], scale: float) -> dict[Stop, _Placed]:
    labels = {stop: f"{wrap(stop.label, 70)}\n{_amount(stop.amount)}" for stop in columns[0]}
    labels |= {stop: _with_amount(stop.label, stop.amount, _END_LABEL, SIZE) for stop in columns[-1]}
    left, right = (widest(labels[stop] for stop in column) + 6 for column in (columns[0], columns[-1]))
    span = sheet.take(4).inset(left=left, right=right + _NODE)
    step = span.width / (len(columns) - 1)
    for stop in itertools.chain(*columns[1:-1]):
        if stop.lane_of:
            labels[stop] = _lane_label(stop, stop.lane_of, step)
        else:
            labels[stop] = _with_amount(stop.label, stop.amount, step * 0.8, SIZE)

    def rooms(stop: Stop) -> tuple[float, float]:
        """The room that a stop and its label need above the stop's top, and below it."""
        thick, label = stop.amount * scale, height(labels[stop], SMALL if stop.lane_of else SIZE)
        if not stop.ins or not stop.outs:
            return max(label - thick, 0) / 2, thick + max(label - thick, 0) / 2
        return (0 if stop.lane_of and thick >= label else label + 2 if stop.lane_of else label + 8), thick

    needs = [sum(sum(rooms(stop)) + _GAP for stop in column) - _GAP for column in columns]
    field = sheet.take(max(needs))
    placed = {}
    for depth, (column, need) in enumerate(zip(columns, needs, strict=True)):
        spare = min((field.height - need) / len(column), 14)
        y = field.top + (field.height - need - spare * (len(column) - 1)) / 2
        for stop in column:
            above, below = rooms(stop)
            box = Box(span.left + depth * step, y + above, _NODE, stop.amount * scale)
            placed[stop] = _Placed(box, labels[stop])
            y += above + below + _GAP + spare
    return placed


def _ports(legs: list[Leg], box: Box, scale: float) -> Iterator[tuple[Leg, float]]:
    """Each leg, with the height at which its upper edge meets the stop."""
    tops = itertools.accumulate((leg.link.amount * scale for leg in legs), initial=box.top)
    return zip(legs, tops, strict=False)


def _ribbon(leg: Leg, start: tuple[float, float], end: tuple[float, float], thickness: float) -> Path:
    """An S-curve between two upper corners. It runs level near an inner column, to clear the labels there."""
    (left, high), (right, low) = start, end
    level = (right - left) * 0.14
    first, last = left + level * bool(leg.start.ins), right - level * bool(leg.end.outs)
    middle = (first + last) / 2
    onward = right + _NODE * bool(leg.end.lane_of)
    upper = [(left, high), (first, high), (middle, high), (middle, low), (last, low), (onward, low)]
    lower = [(x, y + thickness) for x, y in reversed(upper)]
    edge = [Path.LINETO, *[Path.CURVE4] * 3, Path.LINETO]
    return Path([*upper, *lower, start], [Path.MOVETO, *edge, Path.LINETO, *edge, Path.CLOSEPOLY])


def _label_stop(sheet: Sheet, stop: Stop, at: _Placed) -> Box:
    """Write the label beside, above or along the stop, and return the room that it takes."""
    box, size = at.box, SMALL if stop.lane_of else SIZE
    wide, tall = width(at.label, size), height(at.label, size)
    y = box.top + box.height / 2
    if not stop.ins:
        sheet.text(box.left - 5, y, at.label, ha="right")
        return Box(box.left - 5 - wide, y - tall / 2, wide, tall)
    if not stop.outs:
        sheet.text(box.right + 5, y, at.label)
        return Box(box.right + 5, y - tall / 2, wide, tall)
    if not stop.lane_of or box.height < tall:
        y = box.top - tall / 2 - (0.5 if stop.lane_of else 3)
    x = box.left + box.width / 2
    sheet.text(x, y, at.label, size, ha="center", weight="normal" if stop.lane_of else "bold")
    return Box(x - wide / 2, y - tall / 2, wide, tall)


def _label_clear_of(sheet: Sheet, label: str, middle: tuple[float, float], taken: list[Box]) -> Box:
    """Write the label as near to `middle` as the other labels allow."""
    wide, tall = width(label, SMALL), height(label, SMALL)
    shifts = sorted(range(-60, 61, 2), key=abs)
    tries = [Box(middle[0] - wide / 2, middle[1] - tall / 2 + shift, wide, tall) for shift in shifts]
    box = next((box for box in tries if not any(box.overlaps(other) for other in taken)), tries[0])
    sheet.text(middle[0], box.top + tall / 2, label, SMALL, ha="center")
    return box
