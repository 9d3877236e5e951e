"""The charts of a single game, on Matplotlib's axes. Each function returns the height that it needs, in points."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import PercentFormatter
from matplotlib.transforms import Affine2D

from ..game_plots import Board, Chances, Tile
from .style import GREYS, GRID, INK, SIZE, SOFT

# For lines, and for what text is written on. Words say the same, for readers who can't tell the colours apart.
_COLOURS = {
    "pink": ("#d6539c", "#f9cde4"),
    "green": ("#009e73", "#bfe8d3"),
    "blue": ("#0072b2", "#c2dff5"),
    "red": ("#c8321e", "#f7b7ab"),
    "white": ("#a9b0b9", "#ffffff"),
    "black": ("#22272e", "#b4b9c0"),
    "yellow": ("#e69f00", "#fbe9a5"),
    "": (SOFT, "#eef0f3"),
}
_DASHES = ("solid", (0, (5, 1.5)), (0, (1.2, 1.2)), (0, (5, 1.5, 1.2, 1.5)), (0, (9, 2)), (0, (2.5, 2.5)))
_OVER_THE_EDGE: dict[str, Any] = {"clip_on": False, "in_layout": False}  # so that 0% and 100% are drawn whole
# In points. The ring is drawn as two columns, so that even the largest has room for whole words.
_COLUMN, _ROOM, _SLOT, _TALL, _ROW = 86, 160, 112, 17, 39


def draw_chances(axes: Axes, plot: Chances, label: Callable[..., str]) -> float:
    for course, dashes in zip(plot.courses, _DASHES, strict=False):
        colour, name = _COLOURS[course.family][0], f" {label(course.label, 14, 1)}"  # a leading _ would hide it
        axes.plot(
            plot.times, course.chances, color=colour, linestyle=dashes, linewidth=1.7, label=name, **_OVER_THE_EDGE
        )
        marked = np.interp(course.marks, plot.times, course.chances)
        axes.plot(
            course.marks, marked, "X", color=colour, markeredgecolor="white", markersize=9, zorder=4, **_OVER_THE_EDGE
        )
    if any(course.marks for course in plot.courses):
        axes.plot([], [], "X", color=SOFT, markeredgecolor="white", markersize=9, label=plot.mark_label)
    rounds = range(math.floor(plot.times[0]), max(math.floor(plot.times[0]) + 1, math.ceil(plot.times[-1])))
    named = rounds[:: math.ceil(len(rounds) / 10)]
    axes.set_xticks([number + 0.5 for number in named], map(str, named))
    axes.vlines([*named, rounds.stop], 0, 1, color=GRID, linewidth=0.8, zorder=0)
    axes.set(xlim=(rounds.start, rounds.stop), ylim=(0, 1), yticks=np.linspace(0, 1, 5), xlabel="Round")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.grid(True)
    return 220


def draw_board(axes: Axes, board: Board, label: Callable[..., str]) -> float:
    """Clockwise: down the right column from the room that is scored first, and up the left one."""
    size, shapes = len(board.rooms), list[tuple[Path, tuple[float, float], str, str, float]]()
    half, bottom = size // 2, size // 2 * _ROW

    def write(x: float, y: float, text: str, side: str, colour: str = INK, bold: bool = False) -> None:
        shapes.append((_outline(text, side, bold), (x, y), colour, "none", 0))

    def box(x: float, y: float, width: float, tile: Tile, rounding: float, fill: str) -> None:
        shape = BoxStyle("round", pad=0, rounding_size=rounding)(-width / 2, -_TALL / 2, width, _TALL, 1)  # type: ignore[operator, no-untyped-call]
        shapes.append((shape, (x, y), fill, *((INK, 2.2) if tile.changed else (GREYS[0], 0.6))))

    for place in range(size):
        number = (board.start - 1 + place) % size
        room, slot, side = board.rooms[number], board.slots[number], 1 if place < half else -1
        x, y = side * _COLUMN, (place + 0.5 if side > 0 else size - place - 0.5) * _ROW
        box(x, y, _ROOM, room, 1, _COLOURS[room.family][1] if room.family else "white")
        write(
            x - _ROOM / 2 + 4, y, label(f"{number + 1}: {room.text}", 25 - len(room.note), 1), "left", bold=room.changed
        )
        if room.note:
            write(x + _ROOM / 2 - 4, y, room.note, "right")
        x, y = 0 if place in (half - 1, size - 1) else x, y + side * _ROW / 2
        box(x, y, _SLOT, slot, _TALL / 2, _COLOURS[slot.family][1] if slot.text else "white")
        write(
            x,
            y,
            label(f"{number + 1}: {slot.text or 'free'}", 16, 1),
            "center",
            INK if slot.text else SOFT,
            slot.changed,
        )
    write(_COLUMN + _ROOM / 2, 0, f"{board.start_label} ▼", "right", SOFT)
    axes.plot(np.array([1, 1, -1, -1, 1]) * _COLUMN, [0, bottom, bottom, 0, 0], color=GREYS[0], linewidth=1, zorder=0)
    paths, places, fills, edges, widths = zip(*shapes, strict=True)
    look: dict[str, Any] = {"facecolors": fills, "edgecolors": edges, "linewidths": widths, **_OVER_THE_EDGE}
    points = Affine2D().scale(1 / 72) + axes.figure.dpi_scale_trans
    axes.add_collection(
        PathCollection(paths, offsets=places, offset_transform=axes.transData, transform=points, **look)
    )
    axes.set(xlim=(-_COLUMN - _ROOM / 2 - 3, _COLUMN + _ROOM / 2 + 3), ylim=(bottom + 11, -11))
    axes.set_axis_off()
    return bottom + 34


@functools.lru_cache(maxsize=2048)
def _outline(text: str, side: str, bold: bool) -> Path:
    """A review has a thousand labels, mostly the same. As shapes they are drawn several times faster than as text."""
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=SIZE)
    path = TextPath((0, -0.35 * SIZE), text, prop=font)
    width = np.asarray(path.vertices)[:, 0].max()
    return path.transformed(Affine2D().translate({"left": 0, "center": -width / 2, "right": -width}[side], 0))
