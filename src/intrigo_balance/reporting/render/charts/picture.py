"""Draws a chart of any kind in the house style, and packs it small."""

import io
import threading
import warnings
from typing import assert_never

import matplotlib
from PIL import Image

from ..document import Bars, Chart, Flow, Forest, HeatMap, Lines, Panels
from .flow import draw_flow
from .forest import draw_forest
from .panels import draw_panels
from .sheet import Sheet
from .style import SETTINGS

_ONE_AT_A_TIME = threading.Lock()  # Matplotlib's settings are global


def to_png(chart: Chart) -> bytes:
    with _ONE_AT_A_TIME, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()  # the user's own style must not change a report
        matplotlib.rcParams.update(SETTINGS)
        sheet = Sheet(chart.title)
        match chart.plot:
            case Bars() | Lines() | HeatMap() as plot:
                draw_panels(sheet, Panels([("", plot)], columns=1))
            case Panels() as panels:
                draw_panels(sheet, panels)
            case Forest() as forest:
                draw_forest(sheet, forest)
            case Flow() as flow:
                draw_flow(sheet, flow)
            case unknown:
                assert_never(unknown)
        return _pack(sheet.picture())


def _pack(picture: Image.Image) -> bytes:
    """A palette makes the file a third of the size."""
    packed = picture.quantize(256, Image.Quantize.FASTOCTREE)
    # The background was averaged with the palest greys, and would show as a box on a white page.
    background = packed.getpixel((0, 0))
    assert isinstance(background, int)
    palette = packed.getpalette() or []
    palette[3 * background : 3 * background + 3] = [255, 255, 255]
    packed.putpalette(palette)
    file = io.BytesIO()
    packed.save(file, "PNG")
    return file.getvalue()
