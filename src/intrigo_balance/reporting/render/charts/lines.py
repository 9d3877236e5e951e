"""Lines, with bands for their intervals."""

import numpy as np
from matplotlib.lines import Line2D

from ..document import Lines
from .lettering import widest
from .scales import REFERENCE, Categories, ValueScale, round_numbers, title_above, title_below, values_of
from .sheet import Box, Sheet
from .style import GREYS, SMALL, Looks, tick_labels


def lines_height(across: float) -> float:
    return 120 + across * 0.21


def draw_lines(sheet: Sheet, box: Box, lines: Lines, looks: Looks) -> None:
    scale = ValueScale.of(lines, steps=6)
    box = title_above(sheet, box, lines.axis).inset(left=scale.label_room)
    box = title_below(sheet, box, lines.x_axis)
    if any(isinstance(x, str) for x in lines.x):
        categories = Categories.of([str(x) for x in lines.x], box.width)
        box = box.inset(bottom=categories.room)
        categories.draw(sheet, box)
        places, limits = np.arange(len(lines.x), dtype=float), (-0.5, len(lines.x) - 0.5)
    else:
        box = box.inset(bottom=17)
        places = np.array(lines.x, dtype=float)
        limits = _draw_numbers(sheet, box, sorted(set(places.tolist())))
    scale.draw_upright(sheet, box)
    sheet.add(Line2D([box.left, box.right], [box.bottom] * 2, color=GREYS[0], linewidth=0.8, zorder=-1))

    axes = sheet.axes(box)
    axes.set(xlim=limits, ylim=(scale.low, scale.high))
    order = np.argsort(places, kind="stable")
    x = places[order]
    for series in reversed(lines.series):  # so that the first lies on top
        colour, marker = looks[series.label, series.muted]
        estimates, lows, highs = values_of(series)[:, order]
        axes.fill_between(x, lows, highs, color=colour, alpha=0.2, linewidth=0)
        # A point without neighbours has no band, and no line either.
        known = np.pad(np.isfinite(estimates), 1)
        alone = known[1:-1] & ~known[:-2] & ~known[2:]
        if alone.any():
            axes.vlines(x[alone], lows[alone], highs[alone], color=colour, alpha=0.35, linewidth=5)
        dots = {"marker": marker, "markersize": 4, "markevery": None if len(x) <= 30 else alone.tolist()}
        axes.plot(x, estimates, color=colour, linewidth=1.7, clip_on=False, **dots)  # type: ignore[arg-type]
    if lines.reference is not None:
        axes.axhline(lines.reference, zorder=1.5, **REFERENCE)


def _draw_numbers(sheet: Sheet, box: Box, values: list[float]) -> tuple[float, float]:
    """Label the values themselves if they fit, and else round numbers. Returns the ends of the axis."""
    spare = (values[-1] - values[0]) * 0.05 or 1
    low, high = values[0] - spare, values[-1] + spare
    closest = min(np.diff(values), default=spare) / (high - low) * box.width
    ticks = values
    if closest < widest(tick_labels(values), SMALL) + 6:
        whole = all(value.is_integer() for value in values)
        ticks = round_numbers(values[0], values[-1], round(box.width / 45) + 1, whole)
    for tick, label in zip(ticks, tick_labels(ticks), strict=True):
        x = box.left + box.width * (tick - low) / (high - low)
        sheet.text(x, box.bottom + 5, label, SMALL, ha="center", va="top")
    return low, high
