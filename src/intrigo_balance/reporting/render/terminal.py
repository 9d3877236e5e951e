"""Reports in the terminal. Commands that must answer at once use this, so it imports nothing heavy."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, assert_never

from rich import table as rich_table
from rich.console import Console, ConsoleOptions, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.text import Text

from .document import Block, Bullets, Chart, Code, Heading, Note, Paragraph, Report, Table
from .terminal_table import fit_table
from .text import encodable, one_line, printable

WIDTH = 80


class _SafeConsole(Console):
    """Whatever is printed, no control character gets through, nor one that the stream cannot encode."""

    def render_str(self, text: str, **options: Any) -> Text:
        # Before the layout, as an ASCII stand-in may be wider than its character.
        return super().render_str(encodable(printable(text), self.encoding), **options)

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            if segment.control:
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
            for line in console.render_lines(part, options, pad=False):
                console.print(Segments([*_trimmed(line), Segment.line()]), end="")
            gap = not isinstance(block, Heading)


def _parts(block: Block, options: ConsoleOptions) -> Iterator[RenderableType]:
    def plain(text: str) -> str:
        return encodable(one_line(text), options.encoding)

    match block:
        case Heading(text, level):
            yield Text(plain(text), {1: "bold underline", 2: "bold cyan"}.get(level, "bold"))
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
        case Table(header, rows, align):
            shown = Table([*map(plain, header)], [[*map(plain, row)] for row in rows], align)
            yield from fit_table(shown, options)
        case Chart():
            pass
        case _:
            assert_never(block)


def _trimmed(line: list[Segment]) -> list[Segment]:
    """Without the spaces at its end, which would show in a file that the output is piped to."""
    while line and not line[-1].text.strip():
        line = line[:-1]
    return [*line[:-1], Segment(line[-1].text.rstrip(), line[-1].style)] if line else []
