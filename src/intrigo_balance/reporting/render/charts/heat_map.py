"""A grid of coloured cells, with their values written in."""

import math

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap

from ..document import HeatMap
from .lettering import widest, wrap
from .scales import Categories, title_above, title_below
from .sheet import Box, Sheet
from .style import INK, PALETTE, SIZE, SMALL, SOFT, decimals_for, number

_SHADES = LinearSegmentedColormap.from_list("shades", ["#e3f0f8", "#7db9de", PALETTE[0], "#063f66"])
_INVALID = "#f3f0ea"
_SMALLEST_TYPE = 5.5


def heat_map_height(heat_map: HeatMap, across: float) -> float:
    rows = len(heat_map.y)
    labels = Categories.of(heat_map.x, across * 0.7).room if len(heat_map.x) else 0
    return 50 + labels + rows * max(13, min(30, across * 0.6 / max(rows, 1)))


def draw_heat_map(sheet: Sheet, box: Box, heat_map: HeatMap) -> None:
    values = np.array(heat_map.values, dtype=float).reshape(len(heat_map.y), len(heat_map.x))
    valid = values[np.isfinite(values)]
    low, high = (float(valid.min()), float(valid.max())) if valid.size else (0, 0)
    decimals = decimals_for([low, high], heat_map.percent)
    if 0 < (high - low) * (100 if heat_map.percent else 1) * 10**decimals < 10:
        decimals += 1  # or cells of different colours would read the same
    texts = [[number(v, decimals, heat_map.percent) if math.isfinite(v) else "–" for v in row] for row in values]

    two_lines = (box.height - 70) / len(heat_map.y) >= 21
    labels = [wrap(str(label), box.width * 0.27, SMALL, 2 if two_lines else 1) for label in heat_map.y]
    inner = title_above(sheet, box, heat_map.y_axis).inset(left=max(widest(labels, SMALL) + 7, 24), top=-3)
    key = "– not a valid game" if valid.size < values.size else ""
    size = min(SIZE, SIZE * (inner.width / len(heat_map.x) - 4) / max(widest(row) for row in texts))
    if size < _SMALLEST_TYPE and valid.size:  # the colours must speak alone
        ends = (number(end, decimals, heat_map.percent) for end in (low, high))
        key = f"from {' (palest) to '.join(ends)} (darkest)   {key}".strip()
    if key:
        sheet.text(box.right, box.bottom, wrap(key, box.width, 7.5, 1), 7.5, ha="right", va="bottom", color=SOFT)
    inner = title_below(sheet, inner.inset(bottom=11), heat_map.x_axis)
    categories = Categories.of(heat_map.x, inner.width)
    inner = inner.inset(bottom=categories.room)
    categories.draw(sheet, inner)

    across, down = inner.width / len(heat_map.x), inner.height / len(heat_map.y)
    cells, colours = [], []
    for (row, column), value in np.ndenumerate(values):
        x, y = inner.left + column * across, inner.top + row * down
        cells.append([(x, y), (x + across, y), (x + across, y + down), (x, y + down)])
        depth = (value - low) / (high - low) if high > low else 0.0
        colours.append(_SHADES(depth) if math.isfinite(value) else _INVALID)
        if size >= _SMALLEST_TYPE:
            ink = "white" if math.isfinite(value) and depth > 0.55 else INK
            sheet.text(x + across / 2, y + down / 2, texts[row][column], size, ha="center", color=ink)
    sheet.add(PolyCollection(cells, facecolors=colours, edgecolors="white", linewidths=1.2))
    for row, label in enumerate(labels):
        sheet.text(inner.left - 5, inner.top + (row + 0.5) * down, label, SMALL, ha="right")
