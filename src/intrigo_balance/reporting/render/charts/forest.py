"""A forest plot: many differences on one axis, in units of the smallest change that anyone would notice."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from ..document import Forest, ForestRow
from .lettering import height, widest, wrap
from .scales import title_below
from .sheet import INNER_WIDTH, MARGIN, Box, Sheet
from .style import GRID, INK, PALETTE, SMALL, SOFT, number

# Shapes differ too, for readers who can't tell the colours apart.
_VERDICTS: dict[str, dict[str, Any]] = {
    "higher": {"color": PALETTE[0], "marker": "o"},
    "lower": {"color": PALETTE[5], "marker": "D", "markersize": 4.4},
    "same": {"color": SOFT, "marker": "s", "markersize": 4.4},
    "unclear": {"color": "#8d96a1", "marker": "o", "markerfacecolor": "white"},
}
_BAND = "#f3ecdc"
_ROW = 14.0
_FARTHEST = 100.0  # an interval that reaches further ends in an arrow
_TICKS = (1, 2, 5, 10, 20, 50, 100)
_TICK_ROOM = 19.0


def draw_forest(sheet: Sheet, forest: Forest) -> None:
    rows = forest.rows
    if not rows:
        sheet.say_empty(sheet.take(60))
        return
    shown = [verdict for verdict in _VERDICTS if any(row.verdict == verdict for row in rows)]
    band = {"color": _BAND, "linewidth": 10, "solid_capstyle": "butt"}
    sheet.legend([*((verdict, _style(verdict)) for verdict in shown), ("too small to notice", band)])

    labels = [wrap(row.label, INNER_WIDTH * 0.38, SMALL) for row in rows]
    texts = [wrap(row.text, INNER_WIDTH * 0.24, SMALL) for row in rows]
    left, right = widest(labels, SMALL) + 18, widest(texts, SMALL) + 14
    top = sheet.take(14).inset(left=left, right=right)
    reach = _reach(rows)

    def place(value: float) -> float:
        # Linear near zero and logarithmic far from it, as sizes differ a hundredfold.
        stretched = math.asinh(max(-reach, min(reach, value))) / math.asinh(reach)
        return top.left + top.width * (1 + stretched) / 2

    group = ""
    strips: list[Box] = []
    for row, label, text in zip(rows, labels, texts, strict=True):
        if row.group != group:
            group = row.group
            heading = sheet.take(23 if strips else 16)
            title = wrap(group, INNER_WIDTH, lines=1, bold=True)
            blank = {"facecolor": "white", "linewidth": 0, "pad": 1.5}
            sheet.text(MARGIN, heading.bottom - 2, title, va="bottom", weight="bold", bbox=blank)
        strip = sheet.take(max(_ROW, height(label, SMALL) + 4, height(text, SMALL) + 4))
        strips.append(strip)
        y = strip.top + strip.height / 2
        ink = INK if row.verdict in ("higher", "lower") else SOFT
        sheet.text(MARGIN + 6 * bool(group), y, label, SMALL)
        sheet.text(strip.right, y, text, SMALL, ha="right", color=ink)
        sheet.add(Line2D([MARGIN, strip.right], [strip.top] * 2, color=GRID, linewidth=0.5, zorder=0.5))
        _draw_row(sheet, row, y, place, reach)

    field = Box(top.left, top.bottom, top.width, strips[-1].bottom - top.bottom)
    _draw_scale(sheet, field, place, reach)
    sheet.take(18)
    foot = sheet.take(height(wrap(forest.axis, INNER_WIDTH - abs(left - right), SMALL), SMALL))
    title_below(sheet, foot.inset(left=max(left - right, 0), right=max(right - left, 0)), forest.axis)


def _style(verdict: str) -> dict[str, Any]:
    return {"linewidth": 1.6, "markersize": 5.2, **_VERDICTS.get(verdict, _VERDICTS["unclear"])}


def _reach(rows: Sequence[ForestRow]) -> float:
    """How far the axis goes each way: past every estimate, but not to the end of a wild interval."""
    estimates = [abs(row.estimate) for row in rows if math.isfinite(row.estimate)]
    ends = [abs(end) for row in rows for end in (row.low, row.high) if math.isfinite(end)]
    return min(_FARTHEST, 1.15 * max([2, *estimates, min(max([0, *ends]), 3 * max([2, *estimates]))]))


def _draw_row(sheet: Sheet, row: ForestRow, y: float, place: Callable[[float], float], reach: float) -> None:
    style = _style(row.verdict)
    colour = style["color"]
    if row.low <= row.high:
        sheet.add(Line2D([place(row.low), place(row.high)], [y, y], color=colour, linewidth=1.6))
    for arrow, side in (("<", -1), (">", 1)):
        if any(side * value > reach for value in (row.low, row.estimate, row.high)):
            sheet.add(Line2D([place(side * reach)], [y], color=colour, marker=arrow, markersize=5))
    if abs(row.estimate) <= reach:
        sheet.add(Line2D([place(row.estimate)], [y], **style))


def _draw_scale(sheet: Sheet, field: Box, place: Callable[[float], float], reach: float) -> None:
    corner, across = (place(-1), field.top), place(1) - place(-1)
    sheet.add(Rectangle(corner, across, field.height, color=_BAND, linewidth=0, zorder=0))
    sizes = [0]
    for size in _TICKS:
        if size <= reach and place(size) - place(sizes[-1]) >= (_TICK_ROOM if size > 1 else 0):
            sizes.append(size)
    for tick in sorted({sign * size for size in sizes for sign in (-1, 1)}):
        x = place(tick)
        colour = GRID if tick else SOFT
        sheet.add(Line2D([x, x], [field.top, field.bottom], color=colour, linewidth=0.7, zorder=0.6))
        label = "+" * (tick > 0) + number(tick, 0)
        for y in (field.top - 7, field.bottom + 9):
            sheet.text(x, y, label, 7.5, ha="center", color=SOFT)
