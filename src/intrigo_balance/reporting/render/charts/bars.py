"""Grouped bars, with whiskers for their intervals and, where there is room, their values."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from ..document import Bars
from .lettering import tallest, widest, wrap
from .scales import REFERENCE, Categories, ValueScale, title_above, title_below, values_of
from .sheet import Box, Sheet
from .style import INK, SMALL, SOFT, Looks, decimals_for, number

_GROUP = 0.76  # the part of a category's room that its bars fill
_THICKEST = 44.0
_VALUE_SIZE = 8.0


def bars_height(bars: Bars, across: float) -> float:
    if not bars.horizontal:
        return 110 + across * 0.2
    row = max(tallest(_side_labels(bars, across), SMALL) + 5, 12 * len(bars.series) / _GROUP, 20)
    return 36 + row * len(bars.categories)


def draw_bars(sheet: Sheet, box: Box, bars: Bars, looks: Looks) -> None:
    falls = any((values_of(series)[0] < 0).any() for series in bars.series)  # its value needs room below
    if bars.horizontal:
        labels = _side_labels(bars, box.width)
        scale = ValueScale.of(bars, steps=round(box.width / 80) + 1)
        values = widest((text for texts in _value_labels(bars) for text in texts), _VALUE_SIZE)
        box = box.inset(left=widest(labels, SMALL) + 8 + values * falls, right=values + 4)
        box = title_below(sheet, box, bars.axis).inset(bottom=17)
        scale.draw_across(sheet, box)
        for place, label in enumerate(labels):
            y = box.top + box.height * (place + 0.5) / len(labels)
            sheet.text(box.left - 6 - values * falls, y, label, SMALL, ha="right")
    else:
        scale = ValueScale.of(bars, steps=6)
        box = title_above(sheet, box, bars.axis).inset(left=scale.label_room, top=4)
        categories = Categories.of(bars.categories, box.width)
        box = box.inset(bottom=categories.room + 8 * falls)
        scale.draw_upright(sheet, box)
        categories.draw(sheet, box.inset(bottom=-8 * falls))
    _draw_series(sheet.axes(box), box, bars, scale, looks)


def _draw_series(axes: Axes, box: Box, bars: Bars, scale: ValueScale, looks: Looks) -> None:
    count = len(bars.categories)
    room = (box.height if bars.horizontal else box.width) / count
    thickness = min(_GROUP / len(bars.series), _THICKEST / room)
    order = slice(None, None, -1 if bars.horizontal else 1)  # turns (place, value) into (x, y)
    labels = _value_labels(bars)
    labelled = bars.horizontal or all(widest(texts, _VALUE_SIZE) <= thickness * room for texts in labels)
    half, cap = thickness * 0.46, min(thickness * 0.2, 3 / room)
    for rank, series in enumerate(bars.series):
        shapes, whiskers = [], []
        for category, (value, low, high) in enumerate(values_of(series).T):
            if np.isnan(value):
                continue
            at = category + (rank - (len(bars.series) - 1) / 2) * thickness
            shapes.append([(at - half, 0), (at - half, value), (at + half, value), (at + half, 0)])
            if low < high:
                whiskers += [[(at, low), (at, high)], *([(at - cap, e), (at + cap, e)] for e in (low, high))]
            if labelled:
                end = np.nanmax([value, high]) if value >= 0 else np.nanmin([value, low])
                _write_value(axes, labels[rank][category], (at, end), value >= 0, bars.horizontal)
        colour, _ = looks[series.label, series.muted]
        outlines, strokes = ([np.array(line)[:, order] for line in lines] for lines in (shapes, whiskers))
        axes.add_collection(PolyCollection(outlines, facecolors=colour, linewidths=0), autolim=False)
        axes.add_collection(LineCollection(strokes, colors=INK, linewidths=0.9), autolim=False)
    rule = axes.axvline if bars.horizontal else axes.axhline
    rule(0, color=SOFT, linewidth=0.8, clip_on=False)
    if bars.reference is not None:
        rule(bars.reference, **REFERENCE)
    if bars.horizontal:
        axes.set(xlim=(scale.low, scale.high), ylim=(count - 0.5, -0.5))
    else:
        axes.set(xlim=(-0.5, count - 0.5), ylim=(scale.low, scale.high))


def _write_value(axes: Axes, text: str, end: tuple[float, float], rising: bool, horizontal: bool) -> None:
    away = 3 if rising else -3
    axes.annotate(
        text,
        end[::-1] if horizontal else end,
        (away, -0.5) if horizontal else (0, away),
        textcoords="offset points",
        size=_VALUE_SIZE,
        ha=("left" if rising else "right") if horizontal else "center",
        va="center" if horizontal else ("bottom" if rising else "top"),
        bbox={"facecolor": "white", "linewidth": 0, "pad": 0.5},  # hides a line that would strike it out
        annotation_clip=False,
    )


def _side_labels(bars: Bars, across: float) -> list[str]:
    return [wrap(label, across * 0.36, SMALL) for label in bars.categories]


def _value_labels(bars: Bars) -> list[list[str]]:
    estimates = [values_of(series)[0] for series in bars.series]
    decimals = decimals_for((value for row in estimates for value in row), bars.percent)
    return [["" if np.isnan(v) else number(v, decimals, bars.percent) for v in row] for row in estimates]
