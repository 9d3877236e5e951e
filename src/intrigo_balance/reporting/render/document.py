"""What a report says, apart from how it is shown.

All strings are plain text, never markup: each renderer escapes them in its own way.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from typing import TYPE_CHECKING, Literal, TypeVar

from .plots import Plot

if TYPE_CHECKING:
    from pandas import DataFrame

SIDES: dict[str, Literal["left", "center", "right"]] = {"l": "left", "c": "center", "r": "right"}
_HALF_A_GAUGE = 11  # characters


@dataclass(frozen=True)
class Heading:
    """Level 2 opens a section, and level 3 a part of one. A folded section stays shut until it is wanted."""

    text: str
    level: int = 2
    folded: bool = False


@dataclass(frozen=True)
class Paragraph:
    """Running text. `lead` comes first, in bold, and a space is put after it."""

    text: str
    lead: str = ""


@dataclass(frozen=True)
class Verdict:
    """The answer with which a report opens. `advice` follows it, and stands out."""

    text: str
    advice: str = ""


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Link:
    text: str
    file: str  # of the same report. The product chooses its name, never the user.


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    numbered: bool = False
    links: Mapping[int, Link] = field(default_factory=dict)  # by the item that each follows


@dataclass(frozen=True)
class Code:
    """A command or a file. The only block that keeps its line breaks."""

    text: str


@dataclass(frozen=True)
class Gauge:
    """An interval, drawn on a track from 0 to 1. One with a verdict is of a change, and has its zero in the middle."""

    points: Sequence[float]  # the lower bound, the estimate, the upper bound, and the ends of a shaded stretch
    verdict: str = ""

    @property
    def places(self) -> list[float]:
        return [min(1.0, max(0.0, each)) for each in self.points]

    def __str__(self) -> str:
        # Rounded away from the middle, so that only an interval that holds zero is drawn across it.
        steps = (2 * _HALF_A_GAUGE * (each - 0.5) for each in self.places)
        low, at, high, start, end = (_HALF_A_GAUGE + int(math.copysign(math.ceil(abs(e)), e)) for e in steps)
        track = ["░" if start <= place <= end else "·" for place in range(2 * _HALF_A_GAUGE + 1)]
        track[low : high + 1] = "━" * (high + 1 - low)
        if self.verdict:
            track[_HALF_A_GAUGE] = "┿" if low <= _HALF_A_GAUGE <= high else "│"
        track[at] = "●"
        return "".join(track)


@dataclass(frozen=True)
class Cell:
    """A figure such as `41.2%`, its interval such as `40.1 to 42.3`, and a verdict. Any of them may be left out."""

    text: str = ""
    interval: str = ""
    verdict: str = ""
    gauge: Gauge | None = None  # in place of all those

    def __str__(self) -> str:
        if self.gauge:
            return str(self.gauge)
        return " ".join(filter(None, (self.text, self.interval and f"({self.interval})", self.verdict)))


@dataclass(frozen=True)
class Table:
    """`align` has an l, a c or an r for each column; by default the first is left and the rest are right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    align: str = ""
    headings: Mapping[int, str] = field(default_factory=dict)  # by the row that each stands over
    style: str = ""  # a class of the page

    def __post_init__(self) -> None:
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError(f"Each row needs a cell for each of {list(self.header)}")
        if self.align and (len(self.align) != len(self.header) or set(self.align) - set("lcr")):
            raise ValueError(f"align needs an l, a c or an r for each of {list(self.header)}")

    @property
    def sides(self) -> str:
        """`align`, with the default filled in."""
        return self.align or "l" + "r" * (len(self.header) - 1)

    @property
    def cells(self) -> list[list[Cell]]:
        return [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in self.rows]


@dataclass(frozen=True)
class Chart:
    """Written to `charts/<name>.png`. The product chooses `name`, never the user."""

    name: str
    title: str
    plot: Plot


@dataclass(frozen=True)
class Picture:
    """A chart as one PNG, and as one for each panel. `key` spells out the names that no installed font can draw."""

    png: bytes
    panels: Sequence[bytes] = ()
    key: str = ""


Block = Heading | Verdict | Paragraph | Note | Bullets | Code | Table | Chart
AnyBlock = TypeVar("AnyBlock", bound=Block)


def count_words(blocks: Iterable[Block]) -> int:
    """As a terminal shows them, with whatever else stands between spaces."""

    def texts(block: Block) -> Iterable[object]:
        match block:
            case Table():
                return [*block.header, *block.headings.values(), *(cell for row in block.rows for cell in row), "─"]
            case Bullets(items):
                return (f"• {item}" for item in items)
            case Chart():
                return ()
        return (each for each in astuple(block) if isinstance(each, str))

    return sum(len(str(text).split()) for block in blocks for text in texts(block))


def fullest(drafts: Iterable[list[AnyBlock]], most_words: int) -> list[AnyBlock]:
    """The first that is short enough, or else the last."""
    for draft in drafts:
        if count_words(draft) <= most_words:
            break
    return draft


def sections(blocks: Iterable[Block]) -> list[tuple[Heading | None, list[Block]]]:
    """The blocks under each heading of level 2, after those that come before the first."""
    found: list[tuple[Heading | None, list[Block]]] = [(None, [])]
    for block in blocks:
        if isinstance(block, Heading) and block.level == 2:
            found.append((block, []))
        else:
            found[-1][1].append(block)
    return found


@dataclass(frozen=True)
class Report:
    """`blocks` make report.md and report.html, and `summary` is what the terminal shows.

    `tables` and `files` are keyed by file name. A large one is a function that yields it piece by
    piece; the pieces of a file are written as they are, so they bring their own line ends.
    """

    title: str
    subtitle: str
    blocks: Sequence[Block]
    summary: Sequence[Block] = ()
    tables: Mapping[str, DataFrame | Callable[[], Iterable[DataFrame]]] = field(default_factory=dict)
    files: Mapping[str, str | Callable[[], Iterable[str]]] = field(default_factory=dict)
