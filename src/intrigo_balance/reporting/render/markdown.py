"""A report as Markdown. Only what would turn into markup is escaped, so it also reads as plain text."""

import re
from collections.abc import Mapping
from typing import assert_never

from tabulate import tabulate

from .document import (
    SIDES,
    Block,
    Bullets,
    Chart,
    Code,
    Heading,
    Note,
    Paragraph,
    Picture,
    Report,
    Table,
    Verdict,
    sections,
)
from .plots import Panels
from .text import one_line, printable

_INLINE_MARKUP = re.compile(
    r"""[\\`*|$]
      | (?<![^\W_])_ | _(?![^\W_])   # an underscore inside a word is only an underscore
      | \](?=[(:]) | \[(?=[\^!])     # links, footnotes and alerts
      | &(?=\#?\w+;)
      | ~(?=.*~)""",
    re.VERBOSE,
)
_TAG = re.compile(r"<(?=[A-Za-z/!?]|\S*@)")
_BLOCK_MARKUP = re.compile(r"^(?=[#>]|[-+]( |$)|--|\[[ xX]\])")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)]( |$))")


def to_markdown(report: Report, pictures: Mapping[str, Picture] = {}) -> str:
    parts = [_heading(report.title, 1), _line(report.subtitle)]
    for heading, blocks in sections(report.blocks):
        body = [_block(block, pictures) for block in blocks]
        if heading and heading.folded:
            body = ["<details><summary>Show</summary>", *body, "</details>"]
        parts += [_heading(heading.text, 2), *body] if heading else body
    return "\n\n".join(part for part in parts if part) + "\n"


def _block(block: Block, pictures: Mapping[str, Picture]) -> str:
    match block:
        case Heading(text, level):
            return _heading(text, level)
        case Verdict(text, advice):
            return f"> {_line(text)}" + (f"\n>\n> **{_inline(advice)}**" if advice else "")
        case Paragraph(text, lead):
            return f"**{_inline(lead)}** {_inline(text)}".rstrip() if one_line(lead) else _line(text)
        case Note(text):
            return f"*{_inline(text)}*" if one_line(text) else ""
        case Bullets(items, numbered, links):
            ends = {at: f" [{_inline(link.text)}]({link.file})" for at, link in links.items()}
            marked = ((f"{at + 1}." if numbered else "-", item, ends.get(at, "")) for at, item in enumerate(items))
            return "\n".join(f"{mark} {_line(item)}{end}".rstrip() for mark, item, end in marked)
        case Code(text):
            code = printable(text).strip("\n")
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
            return f"{fence}\n{code}\n{fence}"
        case Table():
            return _table(block)
        case Chart(name, title, plot):
            described = _inline(title.replace("[", "(").replace("]", ")"))
            caption = f"**{_inline(title)}**\n\n" if isinstance(plot, Panels) else ""
            key = _line(pictures[name].key) if name in pictures else ""
            return f"{caption}![{described}](charts/{name}.png)\n\n{key}".rstrip()
        case _:
            assert_never(block)


def _heading(text: str, level: int) -> str:
    return "#" * level + " " + re.sub("#$", r"\\#", _inline(text))


def _table(table: Table) -> str:
    rows = []
    for at, row in enumerate(table.cells):
        rows += [[f"**{_inline(table.headings[at])}**", *[""] * len(row[1:])]] if at in table.headings else []
        rows.append([f"`{cell}`" if cell.gauge else _inline(str(cell)) for cell in row])
    return str(
        tabulate(
            rows or [[""] * len(table.header)],
            headers=[_inline(cell) for cell in table.header],
            tablefmt="pipe",
            colalign=[SIDES[side] for side in table.sides],
            disable_numparse=True,
        )
    )


def _inline(text: str) -> str:
    # Not every Markdown reader takes a backslash before "<".
    return _TAG.sub("&lt;", _INLINE_MARKUP.sub(r"\\\g<0>", one_line(text)))


def _line(text: str) -> str:
    """Text that opens a line, where more signs have a meaning."""
    return _LIST_NUMBER.sub(r"\1\\", _BLOCK_MARKUP.sub(r"\\", _inline(text)))
