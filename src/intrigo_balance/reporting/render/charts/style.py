"""The look of all charts: size, colours, type, and how numbers and labels are written."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any

from rich.cells import cell_len

from ..text import one_line

# A phone shows a chart some 358 pixels wide, which makes this type a little over 11 pixels. None is smaller.
WIDTH, SIZE = 350, 11  # in points
LINE = 48  # letters across a chart
INK, SOFT, GRID = "#22272e", "#626b76", "#e4e6ea"
# Okabe and Ito's palette for colour-blind readers, with Tol's wine and indigo for its yellow and black.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#882255")
GREYS = ("#a9b0b9", "#717a85", "#cdd2d8")

SETTINGS: dict[Any, Any] = {
    "font.size": SIZE,
    "figure.dpi": 144,
    "text.parse_math": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    **dict.fromkeys(("text.color", "xtick.color", "ytick.color"), INK),
    **dict.fromkeys(("axes.labelcolor", "axes.edgecolor"), SOFT),
    **dict.fromkeys(("xtick.major.size", "ytick.major.size", "legend.borderpad"), 0),
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
}


def wrap(text: object, letters: int = LINE, lines: int = 2) -> str:
    """With an ellipsis if so many lines are too few. A Chinese character takes the room of two letters."""
    line = one_line(str(text))
    parts = textwrap.wrap(line, max(2, letters * len(line) // max(1, cell_len(line))))
    return "\n".join(parts[:lines]) + "…" * (len(parts) > lines)


def numbers(values: Iterable[float], percent: bool = False, extra: int = 0) -> list[str]:
    """With enough decimals to show the largest to two or three figures, and `extra` more. NaN is left blank."""
    values = list(values)
    largest = max((abs(value) for value in values if math.isfinite(value)), default=0) * (100 if percent else 1)
    decimals = 0 if largest == 0 or largest >= (10 if percent else 100) else 1 if largest >= 3 else 2
    form = f"z,.{decimals + extra}{'%' if percent else 'f'}"
    return [format(value, form).replace("-", "−") if math.isfinite(value) else "" for value in values]
