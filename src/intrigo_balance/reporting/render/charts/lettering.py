"""Measures and wraps labels. Adding up the letters' widths is far quicker than a trial drawing."""

import functools
from collections.abc import Iterable

from matplotlib.font_manager import FontProperties, findfont, get_font

from ..text import one_line
from .style import FONT, LEADING, SIZE


def width(text: str, size: float = SIZE, bold: bool = False) -> float:
    """Of the longest line, in points."""
    return size * max(sum(_advance(sign, bold) for sign in line) for line in text.split("\n"))


def widest(texts: Iterable[str], size: float = SIZE) -> float:
    return max((width(text, size) for text in texts), default=0)


def height(text: str, size: float = SIZE) -> float:
    return (text.count("\n") + 1) * size * LEADING if text else 0


def tallest(texts: Iterable[str], size: float = SIZE) -> float:
    return max((height(text, size) for text in texts), default=0)


def wrap(text: str, room: float, size: float = SIZE, lines: int = 2, bold: bool = False) -> str:
    """`text` on at most so many lines of `room` points, with an ellipsis if that is too little."""
    rest = one_line(text)
    wrapped: list[str] = []
    while rest:
        end = _fitting(rest, room / size, bold)
        if end < len(rest) and len(wrapped) == lines - 1:
            wrapped.append(rest[: _fitting(rest, room / size - _advance("…", bold), bold)].rstrip() + "…")
            break
        if end < len(rest):
            end = rest.rfind(" ", 0, end + 1) + 1 or max(rest.rfind(s, 0, end) for s in "_-/,:.") + 1 or end
        wrapped.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return "\n".join(wrapped)


def _fitting(text: str, ems: float, bold: bool) -> int:
    """How many of the first characters fit; at least one."""
    for count, sign in enumerate(text):
        ems -= _advance(sign, bold)
        if ems < -1e-6:
            return max(count, 1)
    return len(text)


@functools.cache
def _advance(sign: str, bold: bool) -> float:
    """In ems, with a little to spare, as hinting rounds each letter to whole pixels."""
    font = get_font(findfont(FontProperties(family=FONT, weight="bold" if bold else "normal")))
    if not font.get_char_index(ord(sign)):
        return 1.2  # drawn as a box
    font.set_size(100, 72)
    return 1.02 * font.load_char(ord(sign)).horiAdvance / 64 / 100
