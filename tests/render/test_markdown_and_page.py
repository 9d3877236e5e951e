import base64
import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from playing import sized
from render.samples import FIGURES, NASTY, ledger

from intrigo_balance.reporting.render.charts import draw_chart
from intrigo_balance.reporting.render.document import (
    Bullets,
    Cell,
    Chart,
    Code,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
    Verdict,
)
from intrigo_balance.reporting.render.markdown import to_markdown
from intrigo_balance.reporting.render.page import to_page
from intrigo_balance.reporting.render.text import one_line

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def everywhere(text):
    blocks = [Heading(text), Paragraph(text), Paragraph(text, text), Note(text), Bullets([text]), Code(text)]
    folded = [Heading(text, folded=True), Verdict(text), Table([text, "n"], [[text, Cell(verdict=text)]])]
    return Report(text, text, blocks + folded)


def tags(markup):
    return re.findall(r"<(/?\w+)", markup)


def assert_markdown_keeps(text):
    shown, plain = (READER.render(to_markdown(everywhere(words))) for words in (text, "WORDS"))
    assert tags(shown) == tags(plain)
    assert html.unescape(shown) == plain.replace("WORDS", text)


@pytest.mark.parametrize("text", NASTY)
def test_markdown_shows_a_users_text_as_typed(text):
    assert_markdown_keeps(text)


@settings(max_examples=sized(50, 200), derandomize=True, deadline=None, database=None)
@given(st.text("ab1 \\`*_|[]()<>!&#;:~$-+=.@", min_size=1, max_size=10).map(one_line).filter(bool))
def test_markdown_shows_any_punctuation_as_typed(text):
    assert_markdown_keeps(text)


def test_markdown_leaves_ordinary_text_alone():
    text = "-0.4 rounds in more_money (costs [1, 2, 3]), <0.1% & 5 > 4, seat #1."
    assert to_markdown(Report("T", "", [Paragraph(text)])) == f"# T\n\n{text}\n"


def test_markdown_blocks():
    blocks = [
        Paragraph("two\nlines \x1b[31mred", lead="Lead."),
        Bullets(["a", "b"], numbered=True),
        Table(["Key", "Value"], [["seed", "010"]]),
        Chart("ledger", "Money [all]", ledger()),
    ]
    assert to_markdown(Report("T", "", blocks)).split("\n\n")[1:] == [
        "**Lead.** two lines red",
        "1. a\n2. b",
        "| Key   |   Value |\n|:------|--------:|\n| seed  |     010 |",
        "![Money (all)](charts/ledger.png)\n",
    ]


def test_a_table_without_rows_is_still_a_table():
    assert "<table>" in READER.render(to_markdown(Report("T", "", [Table(["a", "b"], [])])))


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="Each row"):
        Table(["a", "b"], [["1"]])


@pytest.mark.parametrize("text", NASTY)
def test_the_page_shows_a_users_text_as_typed(text):
    pages = (to_page(everywhere(words), {}) for words in (text, "WORDS"))
    shown, plain = (re.sub(' (data-verdict|class)=".*?"', "", page) for page in pages)
    assert tags(shown) == tags(plain)
    assert html.unescape(shown) == plain.replace("WORDS", text)


def test_the_page_stands_alone():
    chart = Chart("ledger", 'The "ledger"', ledger())
    picture = draw_chart(chart)
    page = to_page(Report("T", "", [Heading("Money"), FIGURES, Heading("Money"), chart]), {"ledger": picture})
    assert base64.b64encode(picture.png).decode() in page
    assert 'alt="The &#34;ledger&#34;"' in page
    assert not re.search(r'<script|https?:|url\(|@import|(src|href)="(?!data:|#)', page)
    assert re.search(r'41\.2% <span class="interval"[^>]*>\(40\.1 to 42\.3\)</span>', page)


def test_a_folded_section_ends_at_the_next():
    report = Report("T", "", [Heading("A", folded=True), Heading("a", 3), Note("in"), Heading("B"), Note("out")])
    for text in (to_markdown(report), to_page(report, {}).partition("<main>")[2]):
        inside = re.search("<details>.*</details>", text, re.DOTALL)[0]
        assert re.findall(r"\b(?:in|out)\b", inside) == ["in"]
