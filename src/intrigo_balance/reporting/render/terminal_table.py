"""Fits a table to the terminal without cutting anything off.

As room gets scarce, words wrap; then intervals go under their figures; then the table is split
into several, each with the first column.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich import box
from rich import table as rich_table
from rich.cells import cell_len
from rich.console import ConsoleOptions
from rich.text import Text

from .document import Table
from .text import split_interval

_GAP = 2  # a space of padding and the box's divider
_NARROWEST_PROSE = 18
_LONGEST_WORD = 32  # a longer one may be broken
_RULE = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")
_ASCII_RULE = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


@dataclass(frozen=True)
class _Column:
    header: str
    right: bool
    cells: Sequence[tuple[str, str]]  # each a figure and its interval

    @property
    def interval_width(self) -> int:
        return max((cell_len(interval) for _, interval in self.cells), default=0)

    def cells_width(self, stacked: bool) -> int:
        figures = max((cell_len(figure) for figure, _ in self.cells), default=0)
        intervals = self.interval_width
        return max(figures, intervals) if stacked or not intervals else figures + 1 + intervals

    def narrowest(self, stacked: bool) -> int:
        words = [*self.header.split(), *(word for figure, _ in self.cells for word in figure.split())]
        word = min(max(map(cell_len, words), default=1), _LONGEST_WORD)
        cells = self.cells_width(stacked)
        return max(word, cells if self.interval_width else min(cells, _NARROWEST_PROSE))

    def texts(self, width: int, stacked: bool) -> Iterator[Text]:
        # Figures line up at their ends, and the intervals beside them at their starts.
        figures_end = width - 1 - self.interval_width
        lined_up = self.right and self.interval_width and not stacked
        for figure, interval in self.cells:
            text = Text(figure)
            if interval:
                text.append("\n" if stacked else " ").append(interval, "dim")
            if lined_up:
                text.pad_left(figures_end - cell_len(figure))
                text.justify = "left"
            yield text


def fit_table(table: Table, options: ConsoleOptions) -> Iterator[rich_table.Table]:
    first, *rest = (
        _Column(header, side == "r", [split_interval(row[place]) for row in table.rows])
        for place, (header, side) in enumerate(zip(table.header, table.sides, strict=True))
    )
    part = [first]
    for column in rest:
        if len(part) > 1 and not _fits([*part, column], options, stacked=True):
            yield _lay_out(part, options)
            part = [first]
        part.append(column)
    yield _lay_out(part, options)


def _room(columns: Sequence[_Column], options: ConsoleOptions) -> int:
    return options.max_width - _GAP * (len(columns) - 1)


def _fits(columns: Sequence[_Column], options: ConsoleOptions, stacked: bool) -> bool:
    return sum(column.narrowest(stacked) for column in columns) <= _room(columns, options)


def _widths(columns: Sequence[_Column], room: int, stacked: bool) -> list[int]:
    """From the narrowest, spare room goes to the column that lacks most: for its cells, then its header."""
    widths = [column.narrowest(stacked) for column in columns]
    while sum(widths) > room and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    for wanted in ([c.cells_width(stacked) for c in columns], [cell_len(c.header) for c in columns]):
        while sum(widths) < room:
            lacks = [want - width for want, width in zip(wanted, widths, strict=True)]
            if max(lacks) <= 0:
                break
            widths[lacks.index(max(lacks))] += 1
    return widths


def _lay_out(columns: Sequence[_Column], options: ConsoleOptions) -> rich_table.Table:
    stacked = not _fits(columns, options, stacked=False)
    table = rich_table.Table(
        box=_ASCII_RULE if options.ascii_only else _RULE,
        show_edge=False,
        show_header=any(column.header for column in columns),
        padding=(0, 1, 0, 0),
        pad_edge=False,
        border_style="dim",
    )
    cells = []
    for column, width in zip(columns, _widths(columns, _room(columns, options), stacked), strict=True):
        table.add_column(Text(column.header), width=width, overflow="fold", justify="right" if column.right else "left")
        cells.append(column.texts(width, stacked))
    for row in zip(*cells, strict=True):
        table.add_row(*row)
    return table
