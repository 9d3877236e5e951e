"""The look of all charts: colours, type, and how numbers are written."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any

from ..document import Series

INK = "#22272e"
SOFT = "#626b76"
GRID = "#e4e6ea"
# Okabe and Ito's palette for colour-blind readers, with Tol's wine and indigo for its yellow and black.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#882255")
GREYS = ("#a9b0b9", "#717a85", "#cdd2d8")
MARKERS = "osD^vPX*"

FONT = "DejaVu Sans"  # comes with Matplotlib, so charts look the same everywhere
SIZE = 9.5
SMALL = 8.5
LEADING = 1.25

SETTINGS: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": SIZE,
    "text.color": INK,
    "text.parse_math": False,
}

Looks = dict[tuple[str, bool], tuple[str, str]]  # a series' label and mutedness -> its colour and marker


def looks_of(series: Iterable[Series]) -> Looks:
    """One look for each label, so that it is the same in every panel."""
    strong = itertools.cycle(zip(PALETTE, MARKERS, strict=True))
    muted = itertools.cycle(zip(GREYS, MARKERS, strict=False))
    keys = dict.fromkeys((one.label, one.muted) for one in series)
    return {key: next(muted if key[1] else strong) for key in keys}


def number(value: float, decimals: int, percent: bool = False) -> str:
    return f"{value:z,.{decimals}{'%' if percent else 'f'}}".replace("-", "−")


def decimals_for(values: Iterable[float], percent: bool = False) -> int:
    """Enough decimals to show the largest value to two or three figures."""
    largest = max((abs(value) for value in values if math.isfinite(value)), default=0) * (100 if percent else 1)
    if largest == 0 or largest >= (10 if percent else 100):
        return 0
    return 1 if largest >= (1 if percent else 3) else min(4, max(2, 1 - math.floor(math.log10(largest))))


def tick_labels(ticks: Sequence[float], percent: bool = False) -> list[str]:
    """With the fewest decimals that write every tick exactly."""
    scaled = [tick * 100 if percent else tick for tick in ticks]
    exact = (n for n in range(6) if all(abs(round(tick, n) - tick) < 1e-9 for tick in scaled))
    decimals = next(exact, 6)
    return [number(tick, decimals, percent) for tick in ticks]
