import io
import itertools
import math
import os
import subprocess
import sys

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image, ImageColor
from render.samples import charts, forest, ledger, series

from intrigo_balance.reporting.render.charts import draw_chart
from intrigo_balance.reporting.render.charts.flow_layout import arrange, crossings
from intrigo_balance.reporting.render.charts.style import GREYS, PALETTE
from intrigo_balance.reporting.render.document import (
    Bars,
    Chart,
    Flow,
    FlowLink,
    Forest,
    ForestRow,
    HeatMap,
    Lines,
    Panels,
    Series,
)

pytestmark = pytest.mark.filterwarnings("error")

LONG = "$\\frac{$ 骰子 🎲 a house rule with a name that goes on\nand on " * 4
EIGHT = [series(f"{n} {LONG}", [n + 1.0, -2, 3000], 0.5) for n in range(8)]
ONE = [Series("", [1.0])]
GRID = [[x * y / 7 for x in range(16)] for y in range(9)]
AWKWARD = {
    "long_bars": Bars([LONG] * 3, EIGHT, LONG, reference=1, reference_label=LONG),
    "long_sideways": Bars([LONG] * 3, EIGHT, LONG, horizontal=True),
    "long_panels": Panels([(LONG, Lines([LONG] * 3, EIGHT[:2], LONG, LONG))] * 3, columns=3),
    "long_forest": Forest([ForestRow(LONG, 500, 400, math.inf, "higher", LONG, LONG)] * 2, LONG),
    "long_flow": Flow([(key, LONG) for key in "abc"], [FlowLink(*way, 2, LONG) for way in ("ab", "bc", "ac")]),
    "many_bars": Bars([str(n) for n in range(80)], [series("a", [n % 7 for n in range(80)], 0)], "n"),
    "many_cells": Panels([("Grid", HeatMap([f"{n}/2/3" for n in range(16)], [LONG] * 9, GRID, "x", "y"))] * 2),
    "one_point": Lines([3], ONE, "x", "y"),
    "all_zero": Bars(["a"], [Series("a", [0], [0], [0])], "Share", percent=True),
    "all_missing": Lines([1], [Series("a", [math.nan])], "x", "y"),
    "no_valid_game": HeatMap(["a"], ["b"], [[math.nan]], "x", "y"),
    "no_flow": Flow([("a", "A"), ("b", "B")], [FlowLink("a", "b", 0)]),
    "no_rows": Forest([], "x"),
    "no_panels": Panels([]),
}


@pytest.fixture
def labels(monkeypatch):
    """Draws a chart, and gives its labels with the pixels that each really covers."""
    found = []
    draw = FigureCanvasAgg.draw

    def watch(canvas):
        draw(canvas)
        found[:] = [
            (text, text.get_window_extent(canvas.get_renderer()), canvas.figure.bbox)
            for parent in (canvas.figure, *canvas.figure.axes)
            for text in parent.get_children()
            if isinstance(text, Text) and text.get_text()
        ]

    monkeypatch.setattr(FigureCanvasAgg, "draw", watch)

    def labels_of(plot, title="Title"):
        draw_chart(Chart("chart", title, plot))
        return found

    return labels_of


PLOTS = {chart.name: chart.plot for chart in charts()} | AWKWARD


@pytest.mark.parametrize("name", PLOTS)
def test_no_label_is_cut_off_or_overlaps(name, labels):
    found = labels(PLOTS[name], LONG)
    for text, box, sheet in found:
        assert sheet.contains(*box.min) and sheet.contains(*box.max), text
    level = [(text, box.padded(-1.5)) for text, box, _ in found if not text.get_rotation()]
    for (one, box), (other, other_box) in itertools.combinations(level, 2):
        assert not box.overlaps(other_box), (one, other)


@pytest.mark.parametrize(
    ("plot", "expected"),
    [
        (ledger(), {"refills  31.2", "tie payouts  0.3", "Purses  39.3", "Magistrate  0.04"}),
        (forest(), {"Headline", "−0.4 rounds", "too small to notice", "unclear"}),
        (PLOTS["seats"], {"27%", "Seat 4", "Fair share", "Standard"}),
        (PLOTS["heat"], {"31%", "66%", "– not a valid game"}),
        (AWKWARD["no_flow"], {"Nothing to show"}),
    ],
)
def test_values_are_written_on_the_chart(plot, expected, labels):
    assert expected <= {text.get_text() for text, _, _ in labels(plot)}


@pytest.mark.parametrize("horizontal", [False, True])
def test_bars_are_to_scale_and_the_baseline_is_grey(horizontal):
    both = [Series("", [2.0], muted=True), Series("", [6.0])]
    png = draw_chart(Chart("bars", "", Bars(["a"], both, "", horizontal=horizontal)))
    areas = {colour: count for count, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors()}
    assert areas[ImageColor.getrgb(PALETTE[0])] / areas[ImageColor.getrgb(GREYS[0])] == pytest.approx(3, rel=0.06)


@pytest.mark.parametrize(("prices", "sources"), [(0, ["Bank"]), (6, ["Bank", "Prices laid on rooms"])])
def test_the_ledger_is_laid_out_by_depth_without_crossings(prices, sources):
    columns = arrange(ledger(prices))
    names = [[stop.label for stop in column if not stop.lane_of] for column in columns]
    assert names[:3] == [sources, ["Rooms"], ["Purses"]]
    assert [sum(stop.amount for stop in column) for column in columns] == pytest.approx([46.1 + prices] * 4)
    assert crossings(columns) == 0


def test_files_are_small():
    assert len(draw_chart(Chart("ledger", "The ledger", ledger()))) < 45_000


def test_the_users_own_style_is_neither_used_nor_changed():
    chart = charts()[0]
    plain = draw_chart(chart)
    with matplotlib.rc_context({"figure.facecolor": "black", "text.usetex": True}):
        assert draw_chart(chart) == plain
        assert matplotlib.rcParams["text.usetex"]


def test_no_noise_without_a_writable_home(tmp_path):
    (tmp_path / "file").touch()
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "MPL"))}
    environment |= {"HOME": str(tmp_path / "file" / "home"), "INTRIGO_BALANCE_CACHE": str(tmp_path / "cache")}
    code = (
        "from intrigo_balance.reporting.render import charts, document as d;"
        "charts.draw_chart(d.Chart('a', 'Title', d.Panels([])))"
    )
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, check=True)
    assert done.stderr == b""
    assert any((tmp_path / "cache" / "matplotlib").iterdir())
