"""Each kind of plot, drawn on Matplotlib's axes. Each function returns the height that it needs, in points."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..game_plots import Board, Chances
from ..plots import Bars, Flow, HeatMap, Lines
from .game import draw_board, draw_chances
from .style import GREYS, INK, LINE, PALETTE, SOFT, numbers

Label = Callable[..., str]  # fits a text to so many letters and lines
_BLANK = {"facecolor": "white", "linewidth": 0, "pad": 0.5}  # hides a line that would strike a label out


def draw(axes: Axes, plot: Bars | Lines | HeatMap | Flow | Chances | Board, label: Label) -> float:
    match plot:
        case Bars() | Lines() if any(np.isfinite(each.estimates).any() for each in plot.series):
            height = _bars(axes, plot, label) if isinstance(plot, Bars) else _lines(axes, plot, label)
        case HeatMap() if np.isfinite(plot.values).any():
            height = _heat_map(axes, plot, label)
        case Flow() if any(amount > 0 for _, amount in plot.sources):
            height = _flow(axes, plot, label)
        case Chances():
            height = draw_chances(axes, plot, label)
        case Board():
            height = draw_board(axes, plot, label)
        case _:
            axes.set_axis_off()
            axes.text(0.5, 0.5, "Nothing to show", ha="center", color=SOFT)
            return 50
    handles, names = axes.get_legend_handles_labels()
    if not names:
        return height
    columns = max(1, min(3, LINE // (max(map(len, names)) + 5)))
    axes.figure.legend(
        handles, names, loc="outside lower left", ncols=columns, frameon=False, handlelength=1.4, columnspacing=1.2
    )
    return height + 20 * math.ceil(len(names) / columns)


def _series(plot: Bars | Lines, label: Label) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Each series as rows of estimates, lows and highs, with NaN for all that is not finite; and its look."""
    colours = {False: itertools.cycle(PALETTE), True: itertools.cycle(GREYS)}
    for each in plot.series:
        rows = np.array([row if len(row) else each.estimates for row in (each.estimates, each.lows, each.highs)], float)
        name = label(each.label, LINE - 8, 1)
        name = f" {name}" if name.startswith("_") else name  # which Matplotlib would leave out of the legend
        yield np.where(np.isfinite(rows), rows, np.nan), {"color": next(colours[each.muted]), "label": name}


def _value_axis(axes: Axes, plot: Bars | Lines, label: Label, across: bool = False) -> None:
    axis, rule = (axes.xaxis, axes.axvline) if across else (axes.yaxis, axes.axhline)
    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if plot.percent:
        axis.set_major_formatter(lambda share, _: f"{100 * share:z.4g}%".replace("-", "−"))
    axis.set_label_text(label(plot.axis, 28 if across else 20))
    axis.grid(True)
    if plot.reference is not None:
        rule(plot.reference, color=INK, linewidth=0.9, dashes=(4, 3), label=label(plot.reference_label, LINE - 8, 1))


def _categories(axis: Axis, names: Sequence[object], label: Label, room: int = 36) -> None:
    """Where they do not all fit side by side, only every second or third is named."""
    longest = min(10, max(len(word) for name in names for word in str(name).split() or [""]))
    places = range(0, len(names), math.ceil(len(names) * (longest + 1) / room))
    axis.set_ticks(places, [label(names[at], max(longest, room // len(places) - 1), 3) for at in places])


def _bars(axes: Axes, bars: Bars, label: Label) -> float:
    crowded = len(bars.categories) <= 12 and sum(len(name) + 1 for name in bars.categories) > 36
    count, across = len(bars.series), bars.horizontal or crowded
    places, thickness = np.arange(len(bars.categories)), 0.8 / count
    texts = np.reshape(numbers((v for each in bars.series for v in each.estimates), bars.percent), (count, -1))
    for rank, ((values, lows, highs), look) in enumerate(_series(bars, label)):
        at = places + (rank - (count - 1) / 2) * thickness
        (axes.barh if across else axes.bar)(at, values, thickness * 0.92, **look)
        (axes.hlines if across else axes.vlines)(at, lows, highs, color=INK, linewidth=1)
        ends = np.fmax(np.fmax(values, highs), 0)
        for place, end, text in zip(at, ends, texts[rank], strict=True):
            if across:
                axes.annotate(text, (end, place), (4, 0), textcoords="offset points", va="center", bbox=_BLANK)
            elif sum(len(each) + 1 for each in texts.flat) <= 36:
                axes.annotate(text, (place, end), (0, 3), textcoords="offset points", ha="center", bbox=_BLANK)
    _value_axis(axes, bars, label, across)
    (axes.axvline if across else axes.axhline)(0, color=SOFT, linewidth=0.8)
    (axes.set_xmargin if across else axes.set_ymargin)(0.18)
    if not any(value < 0 for each in bars.series for value in (*each.estimates, *each.lows)):
        top = (axes.get_xlim() if across else axes.get_ylim())[1]
        (axes.set_xlim if across else axes.set_ylim)(0, top or 1)
    if not across:
        _categories(axes.xaxis, bars.categories, label)
        return 190
    axes.set_yticks(places, names := [label(name, 19) for name in bars.categories])
    axes.set_ylim(len(places) - 0.5, -0.5)
    return 58 + len(places) * max(17 * count, 32 if any("\n" in name for name in names) else 22)


def _lines(axes: Axes, lines: Lines, label: Label) -> float:
    is_named = any(isinstance(x, str) for x in lines.x)
    x = np.arange(len(lines.x)) if is_named else np.array(lines.x, float)
    order = np.argsort(x, kind="stable")
    for rank, (rows, look) in enumerate(_series(lines, label)):
        values, lows, highs = rows[:, order]
        axes.fill_between(x[order], lows, highs, color=look["color"], alpha=0.2, linewidth=0)
        axes.vlines(x[order], lows, highs, color=look["color"], alpha=0.3)  # a lone point has no band
        axes.plot(x[order], values, marker="osD^vPX*"[rank % 8], markersize=4, zorder=3 - rank / 100, **look)
    if is_named:
        _categories(axes.xaxis, lines.x, label)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.set_xlabel(label(lines.x_axis, 36))
    _value_axis(axes, lines, label)
    if (limits := axes.get_ylim())[0] > 0 and limits[0] < limits[1] / 3:
        axes.set_ylim(bottom=0)
    return 195


def _heat_map(axes: Axes, heat: HeatMap, label: Label) -> float:
    values = np.array(heat.values, float)
    cells = axes.imshow(values, cmap="Blues", aspect="auto")
    texts = numbers(values.flat, heat.percent)
    if len(set(texts)) < min(3, len(np.unique(values))):  # cells of different colours would read the same
        texts = numbers(values.flat, heat.percent, extra=1)
    if len(heat.x) * (max(map(len, texts)) + 1) <= 36:
        for ((row, column), value), text in zip(np.ndenumerate(values), texts, strict=True):
            ink = "white" if text and value > np.nanmin(values) * 0.4 + np.nanmax(values) * 0.6 else INK
            axes.text(column, row, text or "–", ha="center", va="center", color=ink)
    else:
        axes.figure.colorbar(cells, format=PercentFormatter(1) if heat.percent else None, ticks=MaxNLocator(3))
    _categories(axes.xaxis, heat.x, label, 28)
    axes.set_yticks(range(len(heat.y)), [label(name, 12, 1) for name in heat.y])
    axes.set_xlabel(label(heat.x_axis, 30) + "\n– is not a valid game" * ("" in texts))
    axes.set_title(label(heat.y_axis, 30, 1), loc="left", size="medium", color=SOFT)
    return 105 + 22 * len(heat.y)


def _flow(axes: Axes, flow: Flow, label: Label) -> float:
    """Ribbons as wide as their amounts run into one bar and out of it, in order, so that none can cross."""
    total, bar, tallest = sum(amount for _, amount in flow.sources), 110, 0.0
    x = np.linspace(0, 1, 40)
    ease = x * x * (3 - 2 * x)
    for side, colour, amounts in ((-1, PALETTE[1], flow.sources), (1, PALETTE[0], flow.uses)):
        texts = [(f"{label(name, 13)} {amount:,.{1 + (amount < 0.05)}f}", amount) for name, amount in amounts]
        ends = [(label(text, 15, 3), bar * amount / total) for text, amount in texts if amount > 0]
        rooms = [max(thick, 14 * len(text.splitlines())) + 6 for text, thick in ends]
        inner, outer, tallest = -bar / 2, -sum(rooms) / 2, max(tallest, sum(rooms))
        for (text, thick), room in zip(ends, rooms, strict=True):
            edge = inner + (outer + (room - thick) / 2 - inner) * ease
            axes.fill_between(side * x, edge, edge + max(thick, 0.7), color=colour, alpha=0.45, linewidth=0)
            axes.text(side * 1.05, outer + room / 2, text, ha="left" if side > 0 else "right", va="center")
            inner, outer = inner + thick, outer + room
    axes.fill_between([-0.05, 0.05], -bar / 2, bar / 2, color=SOFT, linewidth=0)
    axes.text(0, 0, f"{total:,.1f}", ha="center", va="center", bbox=_BLANK | {"pad": 2})
    axes.set(xlim=(-2.7, 2.7), ylim=(tallest / 2, -tallest / 2), xticks=[], yticks=[])
    return tallest + 22
