"""A report as one HTML page that needs no other file, script or request."""

import base64
import functools
from collections.abc import Mapping
from importlib import resources

import jinja2

from .document import Picture, Report, sections
from .plots import Panels
from .text import one_line, printable


def to_page(report: Report, pictures: Mapping[str, Picture], style: str = "") -> str:
    """`pictures` holds each chart by its name. `style` is a style sheet to use in place of the usual one."""
    return _template().render(
        report=report,
        sections=sections(report.blocks),
        style=style or _resource("page.css"),
        pictures=pictures,
        kind=lambda block: type(block).__name__,
    )


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters.update(line=one_line, printable=printable, base64=lambda png: base64.b64encode(png).decode())
    environment.filters.update(percent="{:.1%}".format)
    environment.tests.update(panels=lambda plot: isinstance(plot, Panels))
    return environment.from_string(_resource("page.html.jinja"))


def _resource(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")
