"""The surface that a chart is drawn on. Places are in points, from the top left corner.

Charts lay themselves out from measured text, so each is drawn just once: Matplotlib's own layout
engines draw everything several times.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from PIL import Image

from .lettering import height, width, wrap
from .style import LEADING, SIZE, SOFT

WIDTH = 576.0
MARGIN = 6.0
INNER_WIDTH = WIDTH - 2 * MARGIN
_PIXELS_A_POINT = 2
_TITLE_SIZE = 12
_BASELINE = 0.97  # in ems below the top of a line


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Sheet:
    """Grows downwards, as room is taken."""

    def __init__(self, title: str) -> None:
        self._figure = Figure(dpi=72 * _PIXELS_A_POINT)
        self._canvas = FigureCanvasAgg(self._figure)
        self._points = Affine2D()  # filled in once the height is known
        self._axes: list[tuple[Axes, Box]] = []
        self._bottom = MARGIN
        title = wrap(title, INNER_WIDTH, _TITLE_SIZE, bold=True)
        box = self.take(height(title, _TITLE_SIZE) + 8)
        self.text(box.left, box.top, title, _TITLE_SIZE, va="top", weight="bold")

    def take(self, room: float) -> Box:
        """The next strip, across the whole width."""
        box = Box(MARGIN, self._bottom, INNER_WIDTH, room)
        self._bottom = box.bottom
        return box

    def add(self, artist: Artist) -> None:
        artist.set_transform(self._points)
        self._figure.add_artist(artist)

    def text(self, x: float, y: float, text: str, size: float = SIZE, va: str = "center", **style: Any) -> None:
        """Each line is set on its baseline: aligned by their outlines, neighbouring labels would wobble."""
        top = y - height(text, size) * {"top": 0, "center": 0.5, "bottom": 1}[va]
        for count, line in enumerate(text.splitlines()):
            baseline = top + size * (LEADING * count + _BASELINE)
            self.add(Text(x, baseline, line, size=size, va="baseline", **style))

    def axes(self, box: Box) -> Axes:
        axes = self._figure.add_axes((0, 0, 1, 1), frameon=False)
        axes.set_axis_off()  # scales are drawn on the sheet, which is quicker than ticks
        self._axes.append((axes, box))
        return axes

    def legend(self, entries: Sequence[tuple[str, dict[str, Any]]]) -> None:
        """Rows of labels, each after a sample line with the given style."""
        x, row = WIDTH, Box(0, 0, 0, 0)
        for label, style in entries:
            label = wrap(label, INNER_WIDTH / 2 - 40, lines=1)
            if x + 21 + width(label) > WIDTH - MARGIN:
                x, row = MARGIN, self.take(15)
            self.add(Line2D([x, x + 8, x + 16], [row.top + 6] * 3, markevery=[1], **style))
            self.text(x + 21, row.top + 6, label)
            x += 21 + width(label) + 16
        self.take(5 if entries else 0)

    def say_empty(self, box: Box) -> None:
        self.text(box.left + box.width / 2, box.top + box.height / 2, "Nothing to show", ha="center", color=SOFT)

    def picture(self) -> Image.Image:
        tall = round(self._bottom + MARGIN)
        self._figure.set_size_inches(WIDTH / 72, tall / 72)
        self._points.scale(1, -1).translate(0, tall).scale(_PIXELS_A_POINT)
        for axes, box in self._axes:
            axes.set_position((box.left / WIDTH, 1 - box.bottom / tall, box.width / WIDTH, box.height / tall))
        self._canvas.draw()  # type: ignore[no-untyped-call]
        pixels = self._canvas.buffer_rgba()  # type: ignore[no-untyped-call]
        return Image.frombytes("RGBA", (pixels.shape[1], pixels.shape[0]), pixels)
