import io
import os
import re
import subprocess
import sys

import pytest
from render.samples import FIGURES, NASTY, WIDE, report
from rich.text import Text

from intrigo_balance.reporting.render.document import Bullets, Cell, Code, Gauge, Note, Paragraph, Table
from intrigo_balance.reporting.render.terminal import make_console, print_blocks, print_summary


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "200")


def printed(blocks, encoding="utf-8"):
    console = make_console()
    console.file = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
    print_blocks(console, blocks)
    return console.file.buffer.getvalue().decode(encoding)


def test_the_summary_fits_100_columns(capsys):
    print_summary(make_console(), report())
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "More money"
    assert 90 < max(map(len, lines)) <= 100
    assert all(line == line.rstrip() for line in lines)


def test_a_cell_is_its_figure_its_interval_and_its_verdict():
    table = Table(["What", "Value"], [["Wins", Cell("41%", "40 to 42")], ["Hires", Cell("+9", "+8 to +10", "higher")]])
    assert printed([table]).splitlines() == [
        "What                   Value",
        "────────────────────────────",
        "Wins          41% (40 to 42)",
        "Hires  +9 (+8 to +10) higher",
    ]


@pytest.mark.parametrize("columns", [40, 60, 80])
def test_a_wide_table_loses_no_figure(columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    text = printed([WIDE])
    assert text.count("41.2%") == text.count("(40.1 to 42.3)") == 12
    assert max(map(len, text.splitlines())) <= columns


def test_a_gauge_has_an_ascii_form_of_the_same_width():
    row = [Cell("Hires†"), Cell(gauge=Gauge([0.45, 0.7, 0.8, 0.3, 0.7], "unclear"))]
    assert printed([Table(["", ""], [row])], "ascii").split()[-2:] == ["Hires+", "------:::==+====*==----"]


def test_a_long_word_is_folded_and_not_cut():
    word = "x" * 150
    text = printed([Paragraph(word), Bullets([word]), Code(word), Table(["a", "b"], [[word, Cell("1", "0 to 2")]])])
    assert text.count("x") == 600
    assert "(0 to 2)" in text
    assert max(map(len, text.splitlines())) <= 100


@pytest.mark.parametrize("text", NASTY)
def test_a_users_text_is_shown_as_typed(text, capsys):
    assert printed([Paragraph(text), Note(text), Bullets([text]), Table(["?"], [[text]])]).count(text) >= 4
    make_console(stderr=True).print(text)
    assert capsys.readouterr().err == text + "\n"


def test_control_characters_never_get_through(capsys):
    text = "a\x1b[2Jb\x07\x9b\u202ec\udcff"
    make_console().print(text, Text(text))
    assert capsys.readouterr().out == "abc abc\n"
    assert printed([Paragraph(text + "\nd")]) == "abc d\n"


@pytest.mark.parametrize(
    ("encoding", "line"), [("ascii", "* Handverk -1 +/-2 -> ?"), ("cp1252", "• Håndverk -1 ±2 -> ?")]
)
def test_a_poor_encoding_gets_stand_ins(encoding, line):
    text = printed([Bullets(["Håndverk −1 ±2 → 骰"]), FIGURES], encoding)
    assert text.splitlines()[0] == line
    assert "-" * 70 in text


def test_intervals_are_dim_unless_no_color_is_set(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert re.search(r"\x1b\[2m ?\(40\.1 to 42\.3\)\x1b\[0m", printed([FIGURES]))
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in printed([FIGURES])


def test_nothing_heavy_is_imported_and_lang_c_works():
    code = (
        "import sys; from intrigo_balance.reporting.render import folder, terminal;"
        "terminal.make_console().print('\\u22121');"
        "print({'numpy', 'pandas', 'matplotlib', 'jinja2'} & set(sys.modules))"
    )
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, check=True)
    assert done.stdout.split() == [b"-1", b"set()"]
