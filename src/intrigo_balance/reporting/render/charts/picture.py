"""Draws a chart of any kind in the house style, and packs it small."""

import io
import threading
import warnings
from typing import assert_never

import matplotlib
import numpy as np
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
    """A palette makes the file a third of the size.

    Pillow's own quantizers are slow or tint the pale colours. Here the commonest colours stay exact,
    and the rest, which only soften edges, take the nearest of those.
    """
    codes = np.asarray(picture).view("<u4")[..., 0] & 0xFFFFFF
    found, counts = np.unique(codes, return_counts=True)
    colours = (found[:, None] >> np.array([0, 8, 16]) & 0xFF).astype(np.int32)
    palette = colours[np.argsort(-counts, kind="stable")[:256]]
    nearest = np.zeros(1 << 24, np.uint8)
    nearest[found] = ((palette**2).sum(axis=1) - 2 * colours @ palette.T).argmin(axis=1)
    packed = Image.fromarray(nearest[codes])
    packed.putpalette(palette.astype(np.uint8).tobytes())
    file = io.BytesIO()
    packed.save(file, "PNG")
    return file.getvalue()
