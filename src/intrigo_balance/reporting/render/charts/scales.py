"""The two kinds of axis that bars, lines and heat maps share: one of values, and one of categories."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ..document import Bars, Lines, Series
from ..text import one_line
from .lettering import height, tallest, widest, wrap
from .sheet import Box, Sheet
from .style import GRID, INK, SMALL, SOFT, tick_labels

REFERENCE: dict[str, Any] = {"color": INK, "linewidth": 0.9, "linestyle": (0, (4, 3))}
_SLANT = 40  # degrees, for labels that cannot stand side by side


def values_of(series: Series) -> NDArray[np.float64]:
    """Three rows: estimates, lows and highs. Whatever is missing or infinite is NaN."""
    missing = [math.nan] * len(series.estimates)
    rows = [row if len(row) else missing for row in (series.estimates, series.lows, series.highs)]
    values = np.array(rows, dtype=float)
    return np.where(np.isfinite(values), values, np.nan)


def has_values(plot: Bars | Lines) -> bool:
    return any(np.isfinite(values_of(series)[0]).any() for series in plot.series)


@dataclass(frozen=True)
class ValueScale:
    low: float
    high: float
    ticks: Sequence[float]
    labels: Sequence[str]

    @classmethod
    def of(cls, plot: Bars | Lines, steps: int) -> "ValueScale":
        """Bars start at zero; lines do so only if they come near it."""
        values = np.concatenate([values_of(series).ravel() for series in plot.series])
        values = np.append(values, [] if plot.reference is None else [plot.reference])
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        if isinstance(plot, Bars) or low < high / 3 or math.isclose(low, high):
            low, high = min(low, 0), max(high, 0)
        high = high if high > low else 1
        spare = (high - low) * 0.06
        low, high = low - spare * (low != 0), high + spare
        ticks = round_numbers(low, high, steps)
        return cls(low, high, ticks, tick_labels(ticks, plot.percent))

    @property
    def label_room(self) -> float:
        return widest(self.labels, SMALL) + 7

    def draw_upright(self, sheet: Sheet, box: Box) -> None:
        for tick, label in zip(self.ticks, self.labels, strict=True):
            y = box.bottom - box.height * (tick - self.low) / (self.high - self.low)
            sheet.add(Line2D([box.left, box.right], [y, y], color=GRID, linewidth=0.8, zorder=-1))
            sheet.text(box.left - 5, y, label, SMALL, ha="right", color=SOFT)

    def draw_across(self, sheet: Sheet, box: Box) -> None:
        for tick, label in zip(self.ticks, self.labels, strict=True):
            x = box.left + box.width * (tick - self.low) / (self.high - self.low)
            sheet.add(Line2D([x, x], [box.top, box.bottom], color=GRID, linewidth=0.8, zorder=-1))
            sheet.text(x, box.bottom + 5, label, SMALL, ha="center", va="top", color=SOFT)


def round_numbers(low: float, high: float, steps: int, whole: bool = False) -> list[float]:
    ticks = MaxNLocator(steps, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
    return [float(tick) for tick in ticks if low - 1e-12 <= tick <= high + 1e-12]


@dataclass(frozen=True)
class Categories:
    """Labels side by side under a chart: wrapped if that is enough, else thinned out or slanted."""

    labels: Sequence[str]
    slanted: bool

    @classmethod
    def of(cls, labels: Sequence[str], across: float) -> "Categories":
        labels = [one_line(str(label)) for label in labels]
        room = across / len(labels) - 3
        longest = widest((word for label in labels for word in label.replace("_", "_ ").split()), SMALL)
        if longest <= room or room > 70:
            return cls([wrap(label, room, SMALL, lines=3) for label in labels], slanted=False)
        slanted = any(len(label) > 4 for label in labels)
        every = math.ceil((15 if slanted else widest(labels, SMALL) + 5) / (room + 3))
        shown = [label if place % every == 0 else "" for place, label in enumerate(labels)]
        # A slanted label reaches to the left, where the first has least room.
        return cls([wrap(s, min(100, 34 + room * (n + 0.6)), SMALL, 1) for n, s in enumerate(shown)], slanted)

    @property
    def room(self) -> float:
        if self.slanted:
            return 14 + widest(self.labels, SMALL) * math.sin(math.radians(_SLANT))
        return 6 + tallest(self.labels, SMALL)

    def draw(self, sheet: Sheet, box: Box) -> None:
        slant = {"ha": "right", "rotation": _SLANT, "rotation_mode": "anchor"}
        for place, label in enumerate(self.labels):
            x = box.left + box.width * (place + 0.5) / len(self.labels)
            sheet.text(x, box.bottom + 5, label, SMALL, va="top", **slant if self.slanted else {"ha": "center"})


def title_above(sheet: Sheet, box: Box, title: str) -> Box:
    """Name the upright axis at its top, where it reads without a turn of the head. Returns the room left."""
    title = wrap(title, box.width, SMALL)
    sheet.text(box.left, box.top, title, SMALL, va="top", color=SOFT)
    return box.inset(top=height(title, SMALL) + 8)


def title_below(sheet: Sheet, box: Box, title: str) -> Box:
    title = wrap(title, box.width, SMALL)
    sheet.text(box.left + box.width / 2, box.bottom, title, SMALL, ha="center", va="bottom", color=SOFT)
    return box.inset(bottom=height(title, SMALL) + 3 if title else 0)
