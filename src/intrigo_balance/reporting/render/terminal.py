"""Reports in the terminal. Commands that must answer at once use this, so it imports nothing heavy."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any, assert_never

from rich import box
from rich import table as rich_table
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.text import Text

from .document import SIDES, Block, Bullets, Chart, Code, Heading, Note, Paragraph, Report, Table, Verdict
from .text import encodable, one_line, printable

WIDTH = 100
_PROSE = 16  # longer text may wrap
_COLOURS = {"lower": "magenta", "same": "default", "unclear": "yellow"}
_RULE = box.Box("    \n    \n ── \n" + "    \n" * 5, ascii=True)  # the console has a stand-in for its line


class _SafeConsole(Console):
    """Whatever is printed, no control character gets through, nor one that the stream cannot encode."""

    def render_str(self, text: str, **options: Any) -> Text:
        # Before the layout, as an ASCII stand-in may be wider than its character.
        return super().render_str(encodable(printable(text), self.encoding), **options)

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            if segment.control or (segment.text.isascii() and segment.text.isprintable()):
                yield segment
            else:
                yield Segment(encodable(printable(segment.text), self.encoding), segment.style)


def make_console(stderr: bool = False) -> Console:
    """A console on which a string is only ever text. For styles, print a `rich.text.Text`."""
    return _SafeConsole(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )


def print_summary(console: Console, report: Report) -> None:
    opening: list[Block] = [Heading(report.title, 1)]
    if report.subtitle:
        opening.append(Note(report.subtitle))
    print_blocks(console, [*opening, *report.summary])


def print_blocks(console: Console, blocks: Iterable[Block]) -> None:
    """Print all but the charts, at most `WIDTH` columns wide."""
    options = console.options.update(width=min(console.width, WIDTH), overflow="fold")
    gap = False
    for block in blocks:
        for part in _parts(block, options):
            if gap:
                console.line()
            lines = console.render_lines(part, options, pad=False)
            console.print(Segments([each for line in lines for each in (*_trimmed(line), Segment.line())]), end="")
            gap = not isinstance(block, Heading)


def _parts(block: Block, options: ConsoleOptions) -> Iterator[RenderableType]:
    def plain(text: str) -> str:
        return encodable(one_line(text), options.encoding)

    match block:
        case Heading(text, level):
            yield Text(plain(text), {1: "bold underline", 2: "bold cyan"}.get(level, "bold"))
        case Verdict(text, advice):
            yield Text.assemble((plain(text), "bold"), "\n" * bool(advice), (plain(advice), "bold yellow"))
        case Paragraph(text, lead):
            yield Text.assemble((plain(lead), "bold"), " " if lead else "", plain(text))
        case Note(text):
            yield Text(plain(text), "dim")
        case Bullets(items, numbered):
            grid = rich_table.Table.grid(padding=(0, 1))
            grid.add_column(justify="right", style="cyan")
            grid.add_column(overflow="fold")
            for place, item in enumerate(items, 1):
                grid.add_row(Text(f"{place}." if numbered else plain("•")), Text(plain(item)))
            if items:
                yield grid
        case Code(text):
            code = encodable(printable(text), options.encoding).strip("\n")
            yield Padding.indent(Text(code, "green"), 2)
        case Table():
            yield from (_table(block, columns, options, plain) for columns in _split(block, options.max_width))
        case Chart():
            pass
        case _:
            assert_never(block)


def _split(table: Table, room: int) -> Iterator[list[int]]:
    """The columns of each part of a table that is too wide for the terminal. Every part has the first."""
    widths = [
        2 + max((min(99 if row[at].gauge else _PROSE, cell_len(str(row[at]))) for row in table.cells), default=0)
        for at in range(len(table.header))
    ]
    part = [0]
    for at in range(1, len(widths)):
        if part[1:] and sum(widths[each] for each in (*part, at)) > room + 2:
            yield part
            part = [0]
        part.append(at)
    yield part


def _table(table: Table, columns: list[int], options: ConsoleOptions, plain: Callable[[str], str]) -> RenderableType:
    """Where the row has no room for them, intervals go under their figures."""
    shown = rich_table.Table(box=_RULE, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False, border_style="dim")
    widths = [max((cell_len(str(row[at])) for row in table.rows), default=0) for at in columns]
    gap = " " if min(widths[0], 2 * _PROSE) + sum(widths[1:]) + 2 * len(widths[1:]) <= options.max_width else "\n"
    for at in columns:
        # Rich would narrow the columns of figures as readily as those of words.
        has_intervals = any(row[at].interval or row[at].gauge for row in table.cells)
        shown.add_column(
            plain(table.header[at] or table.headings.get(0, "") * (at == 0)),
            overflow="fold",
            no_wrap=has_intervals,
            justify=SIDES[table.sides[at]],
        )
    for number, row in enumerate(table.cells):
        if number in table.headings and (number or table.header[0]):
            shown.add_row(Text(plain(table.headings[number]), "bold"))
        texts: list[Text] = []
        for cell in (row[at] for at in columns):
            interval = f"{gap}({plain(cell.interval)})" if cell.interval else ""
            verdict = " " * bool(cell.text and cell.verdict) + plain(cell.verdict)
            text = Text.assemble(plain(cell.text), (interval, "dim"), (verdict, _COLOURS.get(cell.verdict, "cyan")))
            if cell.gauge:
                text = Text(plain(str(cell)))
                text.highlight_regex("[━┿●]", _COLOURS.get(cell.gauge.verdict, "cyan"))
                text.highlight_regex("[·░│]", "dim")
            texts.append(Text("  " * bool(table.headings and not texts)) + text)
        shown.add_row(*texts)
    return shown


def _trimmed(line: list[Segment]) -> list[Segment]:
    """Without the spaces at its end, which would show in a file that the output is piped to."""
    while line and not line[-1].text.strip():
        line = line[:-1]
    return [*line[:-1], Segment(line[-1].text.rstrip(), line[-1].style)] if line else []
