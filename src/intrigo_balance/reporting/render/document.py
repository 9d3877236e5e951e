"""What a report says, apart from how it is shown.

All strings are plain text, never markup: each renderer escapes them in its own way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .plots import Bars, Flow, FlowLink, Forest, ForestRow, HeatMap, Lines, Panels, Plot, Series

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "Bars", "Block", "Bullets", "Chart", "Code", "Flow", "FlowLink", "Forest", "ForestRow", "Heading",
    "HeatMap", "Lines", "Note", "Panels", "Paragraph", "Plot", "Report", "Series", "Table",
]  # fmt: skip


@dataclass(frozen=True)
class Heading:
    """Level 2 opens a section, and level 3 a part of one."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    """Running text. `lead` comes first, in bold, and a space is put after it."""

    text: str
    lead: str = ""


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Code:
    """A command or a file. The only block that keeps its line breaks."""

    text: str


@dataclass(frozen=True)
class Table:
    """`align` has an l or an r for each column; by default the first is left and the rest are right.

    An interval at the end of a cell, as in `41.2% (40.1 to 42.3)`, is shown dimmed.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""

    def __post_init__(self) -> None:
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError(f"Each row needs a cell for each of {list(self.header)}")
        if self.align and (len(self.align) != len(self.header) or set(self.align) - set("lr")):
            raise ValueError(f"align needs an l or an r for each of {list(self.header)}")

    @property
    def sides(self) -> str:
        """`align`, with the default filled in."""
        return self.align or "l" + "r" * (len(self.header) - 1)


@dataclass(frozen=True)
class Chart:
    """Written to `charts/<name>.png`. The product chooses `name`, never the user."""

    name: str
    title: str
    plot: Plot


Block = Heading | Paragraph | Note | Bullets | Code | Table | Chart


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
