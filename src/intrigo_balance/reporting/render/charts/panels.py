"""Lays out bars, lines and heat maps in rows under one legend. A single chart is one untitled panel."""

from collections.abc import Sequence
from typing import Any

from ..document import Bars, HeatMap, Lines, Panels
from .bars import bars_height, draw_bars
from .heat_map import draw_heat_map, heat_map_height
from .lettering import height, wrap
from .lines import draw_lines, lines_height
from .scales import REFERENCE, has_values
from .sheet import INNER_WIDTH, Box, Sheet
from .style import SIZE, Looks, looks_of

_GAP = 22.0
_MOST_COLUMNS = 4


def draw_panels(sheet: Sheet, panels: Panels) -> None:
    if not panels.panels:
        sheet.say_empty(sheet.take(60))
        return
    keyed = [plot for _, plot in panels.panels if not isinstance(plot, HeatMap) and has_values(plot)]
    looks = looks_of(series for plot in keyed for series in plot.series)
    sheet.legend(_legend(keyed, looks))
    columns = max(1, min(panels.columns, len(panels.panels), _MOST_COLUMNS))
    across = (INNER_WIDTH - _GAP * (columns - 1)) / columns
    for start in range(0, len(panels.panels), columns):
        row = panels.panels[start : start + columns]
        titles = [wrap(title, across, bold=True) for title, _ in row]
        sheet.take(16 if start else 0)
        heading = sheet.take(max(height(title) + 4 if title else 0 for title in titles))
        strip = sheet.take(max(_height(plot, across) for _, plot in row))
        for column, (title, (_, plot)) in enumerate(zip(titles, row, strict=True)):
            box = Box(strip.left + column * (across + _GAP), strip.top, across, strip.height)
            sheet.text(box.left, heading.bottom - 3, title, SIZE, va="bottom", weight="bold")
            if _is_empty(plot):
                sheet.say_empty(box)
            elif isinstance(plot, Bars):
                draw_bars(sheet, box, plot, looks)
            elif isinstance(plot, Lines):
                draw_lines(sheet, box, plot, looks)
            else:
                draw_heat_map(sheet, box, plot)


def _is_empty(plot: Bars | Lines | HeatMap) -> bool:
    return not (len(plot.x) and len(plot.y) if isinstance(plot, HeatMap) else has_values(plot))


def _height(plot: Bars | Lines | HeatMap, across: float) -> float:
    if _is_empty(plot):
        return 60
    if isinstance(plot, Bars):
        return bars_height(plot, across)
    return lines_height(across) if isinstance(plot, Lines) else heat_map_height(plot, across)


def _legend(plots: Sequence[Bars | Lines], looks: Looks) -> list[tuple[str, dict[str, Any]]]:
    samples: dict[tuple[str, bool], dict[str, Any]] = {}
    for plot in plots:
        for series in plot.series:
            colour, marker = looks[series.label, series.muted]
            bar = {"linewidth": 9, "solid_capstyle": "butt"}
            line = {"linewidth": 1.7, "marker": marker, "markersize": 4}
            sample = {"color": colour, **(bar if isinstance(plot, Bars) else line)}
            samples.setdefault((series.label, series.muted), sample)
    references = dict.fromkeys(plot.reference_label for plot in plots if plot.reference is not None)
    entries = [(label, sample) for (label, _), sample in samples.items()]
    return [entry for entry in [*entries, *((label, REFERENCE) for label in references)] if entry[0]]
