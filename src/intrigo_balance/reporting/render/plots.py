"""What a chart shows, apart from how it is drawn. All strings are plain text; NaN is a missing value."""

from collections.abc import Sequence
from dataclasses import dataclass

from .game_plots import Board, Chances


@dataclass(frozen=True)
class Series:
    """Estimates with their intervals. The first series gets the strongest colour; a muted one is grey.

    Without `lows` and `highs`, no intervals are drawn.
    """

    label: str
    estimates: Sequence[float]
    lows: Sequence[float] = ()
    highs: Sequence[float] = ()
    muted: bool = False


@dataclass(frozen=True)
class Bars:
    """Grouped bars with whiskers. With `percent`, the values and `reference` are shares from 0 to 1."""

    categories: Sequence[str]
    series: Sequence[Series]
    axis: str
    percent: bool = False
    reference: float | None = None
    reference_label: str = ""
    horizontal: bool = False


@dataclass(frozen=True)
class Lines:
    """Lines with bands. With `percent`, the values and `reference` are shares from 0 to 1."""

    x: Sequence[float] | Sequence[str]
    series: Sequence[Series]
    x_axis: str
    axis: str
    percent: bool = False
    reference: float | None = None
    reference_label: str = ""


@dataclass(frozen=True)
class HeatMap:
    """A grid with its values written in. `values` has a row for each of `y`; NaN is not a valid game."""

    x: Sequence[str]
    y: Sequence[str]
    values: Sequence[Sequence[float]]
    x_axis: str
    y_axis: str
    percent: bool = False


@dataclass(frozen=True)
class Panels:
    """Small charts with a title each: side by side where there is room, and one under the other on a phone."""

    panels: Sequence[tuple[str, "Bars | Lines | HeatMap | Flow | Board"]]


@dataclass(frozen=True)
class Flow:
    """What comes into one place and what becomes of it, as amounts by label."""

    sources: Sequence[tuple[str, float]]
    uses: Sequence[tuple[str, float]]


Plot = Bars | Lines | HeatMap | Panels | Flow | Chances | Board
