"""Draws each panel of a chart at the width of a phone, in the fonts that its names need."""

import io
import itertools
import re
import threading
from collections.abc import Iterator

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, findSystemFonts, fontManager, get_font
from PIL import Image

from ..document import Chart, Picture
from ..plots import Flow, Panels
from .drawing import draw
from .style import SETTINGS, SIZE, WIDTH, wrap

_ONE_AT_A_TIME = threading.Lock()  # Matplotlib's settings are global
_FONT = "DejaVu Sans"  # comes with Matplotlib, so charts look the same everywhere
# The files of the Chinese, Japanese and Korean fonts of Linux, macOS and Windows.
FALLBACKS = re.compile(
    r"NotoSans(CJK|SC|TC|JP|KR).*(Regular|VF)|SourceHanSans.*(Regular|VF)|wqy-|DroidSansFallback|Hiragino Sans GB|"
    r"STHeiti|Arial Unicode|AppleSDGothic|(msyh|msjh|simhei|YuGothR|malgun)\.tt",
    re.IGNORECASE,
)
_GAP = 40  # pixels between panels


def to_picture(chart: Chart) -> Picture:
    panels = chart.plot.panels if isinstance(chart.plot, Panels) else [(chart.title, chart.plot)]
    images, marks = [], dict[str, str]()

    def label(text: object, letters: int, lines: int = 2) -> str:
        """A numbered mark takes the place of what would be drawn as empty boxes."""
        runs = (("".join(run), lacks) for lacks, run in itertools.groupby(str(text), lacking.__contains__))
        parts = (marks.setdefault(run, f"[{len(marks) + 1}]") if lacks else run for run, lacks in runs)
        return wrap("".join(parts), letters, lines)

    with _ONE_AT_A_TIME, matplotlib.rc_context():
        matplotlib.rcdefaults()  # the user's own style must not change a report
        families, lacking = _fonts(set(repr(chart)))
        matplotlib.rcParams.update(SETTINGS | {"font.family": families})
        weight = "normal" if families[1:] else "bold"  # few fallbacks have a bold
        for title, plot in panels or [(chart.title, Flow([], []))]:
            figure, title = Figure(layout="constrained"), label(title, 42, 3)
            figure.suptitle(title, x=0.005, ha="left", size=SIZE + 0.5, weight=weight)
            height = draw(figure.add_subplot(), plot, label) + 15 * len(title.splitlines())
            figure.set_size_inches(WIDTH / 72, height / 72)
            pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
            images.append(Image.frombytes("RGBA", size, pixels).convert("RGB"))
    key = "; ".join(f"{mark} stands for {name}" for name, mark in marks.items())
    each = [_png([image]) for image in images]
    return Picture(_png(images) if images[1:] else each[0], each, key)


def _fonts(signs: set[str]) -> tuple[list[str], set[str]]:
    """The fonts that `signs` need, and the signs that no installed font has."""
    families = []
    for file in _font_files():
        font = get_font(file)
        if found := {sign for sign in signs if font.get_char_index(ord(sign))}:
            if all(font.family_name != known.name for known in fontManager.ttflist):
                fontManager.addfont(file)  # Matplotlib's list misses fonts that were installed after it was made
            families.append(font.family_name)
        if not (signs := signs - found):
            break
    return families, signs


def _font_files() -> Iterator[str]:
    yield findfont(_FONT)
    yield from sorted(filter(FALLBACKS.search, findSystemFonts()))


def _png(images: list[Image.Image]) -> bytes:
    """One under the other, since a phone would halve the type of two side by side."""
    tops = [0, *itertools.accumulate(image.height + _GAP for image in images)]
    whole = Image.new("RGB", (images[0].width, tops[-1] - _GAP), "white")
    for top, image in zip(tops, images, strict=False):
        whole.paste(image, (0, top))
    # A palette makes the file a third of the size.
    whole.quantize(method=Image.Quantize.MAXCOVERAGE).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
