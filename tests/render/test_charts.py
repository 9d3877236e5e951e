import io
import itertools
import math
import os
import re
import subprocess
import sys

import matplotlib
import pytest
from matplotlib.text import Text
from PIL import Image, ImageColor
from playing import slow_but
from render.samples import charts, ledger, series

from intrigo_balance.reporting.render.charts import draw_chart, picture
from intrigo_balance.reporting.render.charts.style import GREYS, PALETTE, SIZE
from intrigo_balance.reporting.render.document import Chart
from intrigo_balance.reporting.render.plots import Bars, Flow, HeatMap, Lines, Panels, Series

pytestmark = pytest.mark.filterwarnings("error")

LONG = "$\\frac{$ 骰子 🎲 a house rule with a name that goes on\nand on " * 4
EIGHT = [series(f"{n} {LONG}", [n + 1.0, -2, 3000], 0.5) for n in range(8)]
ONE = [Series("", [1.0])]
GRID = [[x * y / 7 for x in range(16)] for y in range(9)]
AWKWARD = {
    "long_bars": Bars([LONG] * 3, EIGHT, LONG, reference=1, reference_label=LONG),
    "long_sideways": Bars([LONG] * 3, EIGHT, LONG, horizontal=True),
    "long_panels": Panels([(LONG, Lines([LONG] * 3, EIGHT[:2], LONG, LONG))] * 2),
    "long_flow": Flow([(LONG, 2), (LONG, 0.01)], [(LONG, 0.67)] * 3),
    "many_bars": Bars([str(n) for n in range(80)], [series("a", [n % 7 for n in range(80)], 0)], "n"),
    "many_cells": Panels([("Grid", HeatMap([f"{n}/2/3" for n in range(16)], [LONG] * 9, GRID, "x", "y"))] * 2),
    "one_point": Lines([3], ONE, "x", "y"),
    "all_zero": Bars(["a"], [Series("a", [0], [0], [0])], "Share", percent=True),
    "all_missing": Lines([1], [Series("a", [math.nan])], "x", "y"),
    "no_valid_game": HeatMap(["a"], ["b"], [[math.nan]], "x", "y"),
    "no_flow": Flow([("a", 0)], [("b", 0)]),
    "no_panels": Panels([]),
}


@pytest.fixture
def labels(monkeypatch):
    """Draws a chart, and gives its labels with the pixels that each really covers, and the panel that it is in."""
    found = {}
    draw = Text.draw

    def watch(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            found[text] = (text, Text.get_window_extent(text, renderer), text.figure.bbox)

    monkeypatch.setattr(Text, "draw", watch)

    def labels_of(plot, title="Title"):
        draw_chart(Chart("chart", title, plot))
        return list(found.values())

    return labels_of


PLOTS = {chart.name: chart.plot for chart in charts()} | AWKWARD


@pytest.mark.parametrize("name", slow_but(PLOTS, "seats", "heat"))
def test_no_label_is_cut_off_or_overlaps(name, labels):
    found = labels(PLOTS[name], LONG)
    assert found
    for text, box, panel in found:
        assert panel.contains(*box.min) and panel.contains(*box.max), text
        assert text.get_size() >= SIZE
    for (one, box, panel), (other, other_box, other_panel) in itertools.combinations(found, 2):
        assert panel is not other_panel or not box.padded(-1.5).overlaps(other_box.padded(-1.5)), (one, other)


@pytest.mark.parametrize(
    ("plot", "expected"),
    [
        (ledger(), {"Income 5.5", "Ties 0.3", "39.3", "Magistrate 0.04"}),
        (PLOTS["seats"], {"27%", "Seat 4", "Fair share", "Standard"}),
        (PLOTS["heat"], {"31%", "66%", "–", "money.starting_ducats\n– is not a valid game"}),
        (AWKWARD["no_flow"], {"Nothing to show"}),
    ],
)
def test_values_are_written_on_the_chart(plot, expected, labels):
    assert expected <= {text.get_text() for text, _, _ in labels(plot)}


@pytest.mark.parametrize("horizontal", [False, True])
def test_bars_are_to_scale_and_the_baseline_is_grey(horizontal):
    both = [Series("", [2.0], muted=True), Series("", [6.0])]
    png = draw_chart(Chart("bars", "", Bars(["a"], both, "", horizontal=horizontal))).png
    areas = {colour: count for count, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors()}
    assert areas[ImageColor.getrgb(PALETTE[0])] / areas[ImageColor.getrgb(GREYS[0])] == pytest.approx(3, rel=0.06)


def test_chinese_names_are_drawn_in_an_installed_font():
    if picture._fonts(set("骰子"))[1]:
        pytest.skip("No Chinese font is installed.")
    one, other = (draw_chart(Chart("a", name, Panels([]))) for name in ("骰子", "皇宮"))
    assert one.key == ""
    assert one.png != other.png


def test_without_a_font_a_name_gets_a_mark_and_a_key(labels, monkeypatch):
    monkeypatch.setattr(picture, "FALLBACKS", re.compile("no such font"))
    plot = Bars(["a"], [Series("骰子 2", [1.0]), Series("皇宮", [2.0]), Series("_mine", [2.0])], "")
    assert {"[1] 2", "[2]", " _mine"} <= {text.get_text() for text, _, _ in labels(plot)}
    assert draw_chart(Chart("a", "", plot)).key == "[1] stands for 骰子; [2] stands for 皇宮"


def test_files_are_small():
    assert len(draw_chart(Chart("ledger", "The ledger", ledger())).png) < 45_000


def test_the_users_own_style_is_neither_used_nor_changed():
    chart = charts()[0]
    plain = draw_chart(chart)
    with matplotlib.rc_context({"figure.facecolor": "black", "text.usetex": True}):
        assert draw_chart(chart) == plain
        assert matplotlib.rcParams["text.usetex"]


@pytest.mark.slow
def test_no_noise_without_a_writable_home(tmp_path):
    (tmp_path / "file").touch()
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "MPL"))}
    environment |= {"HOME": str(tmp_path / "file" / "home"), "INTRIGO_BALANCE_CACHE": str(tmp_path / "cache")}
    code = (
        "from intrigo_balance.reporting.render import charts, document as d, plots as p;"
        "charts.draw_chart(d.Chart('a', 'Title', p.Panels([])))"
    )
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, check=True)
    assert done.stderr == b""
    assert any((tmp_path / "cache" / "matplotlib").iterdir())


def test_a_file_with_several_panels_is_as_narrow_as_one():
    """report.md shows the files, and a phone shrinks them to its width."""
    drawn = draw_chart(Chart("a", "", Panels([("One", ledger()), ("Two", ledger())])))
    whole, panel = (Image.open(io.BytesIO(png)) for png in (drawn.png, drawn.panels[0]))
    assert whole.width == panel.width and whole.height > 2 * panel.height
