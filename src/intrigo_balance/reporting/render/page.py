"""A report as one HTML page that needs no other file, script or request."""

import base64
import re
import struct
from collections.abc import Mapping, Sequence
from importlib import resources

import jinja2

from .document import Block, Heading, Report, Table
from .text import one_line, printable, split_interval

_PROSE_LENGTH = 16  # a column of longer text than this may wrap


def to_page(report: Report, pictures: Mapping[str, bytes]) -> str:
    """`pictures` holds each chart's PNG, by the chart's name."""
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(line=one_line, printable=printable, split_interval=split_interval)
    return environment.from_string(_resource("page.html.jinja")).render(
        report=report,
        style=_resource("page.css"),
        anchors=_anchors(report.blocks),
        pictures={name: _embedded(png) for name, png in pictures.items()},
        kind=lambda block: type(block).__name__,
        columns=_columns,
    )


def _resource(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")


def _anchors(blocks: Sequence[Block]) -> dict[int, str]:
    """A link target for each heading, by its place among the blocks."""
    anchors: dict[int, str] = {}
    for place, block in enumerate(blocks):
        if isinstance(block, Heading):
            words = "-".join(re.findall(r"[a-z0-9]+", block.text.lower())) or "section"
            anchors[place] = f"{words}_{place}" if words in anchors.values() else words
    return anchors


def _embedded(png: bytes) -> dict[str, object]:
    width, height = struct.unpack(">II", png[16:24])
    return {"data": base64.b64encode(png).decode("ascii"), "width": width, "height": height}


def _columns(table: Table) -> list[dict[str, object]]:
    """Each column's style, and its longest interval: figures line up when the intervals are equally wide."""
    columns: list[dict[str, object]] = []
    for place, side in enumerate(table.sides):
        cells = [split_interval(row[place]) for row in table.rows]
        prose = any(len(figure) > _PROSE_LENGTH for figure, _ in cells)
        interval = max((len(interval) for _, interval in cells), default=0)
        columns.append({"style": side + " prose" * prose, "interval": interval if side == "r" else 0})
    return columns
