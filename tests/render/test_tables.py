import csv
import io
import math

import numpy as np
import pandas as pd
import pytest
from render.samples import NASTY

from intrigo_balance.reporting.render.tables import csv_text


def text(frame, style="standard"):
    return "".join(csv_text([frame], style))


@pytest.mark.parametrize("dtype", [float, object])
def test_numbers_are_plain(dtype):
    values = [1.0, -0.0, -1e-9, 1e-5, 1 / 3, 1e20, -2.5, 100.0, math.nan, math.inf]
    lines = text(pd.DataFrame({"x": pd.Series(values, dtype=dtype), "n": -1})).splitlines()
    written = ["1", "0", "0", "0.00001", "0.333333", "1" + "0" * 20, "-2.5", "100", "", ""]
    assert lines == ["x,n", *(f"{cell},-1" for cell in written)]


def test_columns_of_every_type():
    frame = pd.DataFrame(
        {
            "seat": pd.array([1, None], dtype="Int8"),
            "how": pd.Categorical(["same_area", None]),
            "dry": [True, False],
            "mixed": [[1, 2], np.float32(0.5)],
            "seed": [2**63 - 1, 0],
        }
    )
    assert text(frame).split("\n")[1:] == [
        '1,same_area,true,"[1, 2]",9223372036854775807',
        ",,false,0.5,0",
        "",
    ]


def test_excel_style():
    frame = pd.DataFrame({"money.refill": ["v1.5", "a;b"], "share": [0.25, -1.5]})
    assert text(frame, "excel") == '\ufeffmoney.refill;share\nv1.5;0,25\n"a;b";-1,5\n'


def test_formulas_are_neutralised_but_numbers_are_not():
    frame = pd.DataFrame({"=x": ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\x1b[0m=1", "-1", "-0.5"]})
    assert text(frame).splitlines() == [
        "'=x",
        "'=1+1",
        "'+A1",
        "'-A1",
        "'@SUM(A1)",
        "' =1",
        "'=1",
        "-1",
        "-0.5",
    ]


def test_the_bytes_do_not_depend_on_the_chunks():
    frame = pd.DataFrame({"game": range(60_000), "share": np.random.default_rng(0).integers(9, size=60_000) / 8})
    chunks = [frame[:0], frame[:7], frame[7:]]
    assert "".join(csv_text(chunks)) == text(frame)
    assert text(frame).count("\n") == 60_001


@pytest.mark.parametrize(("style", "separator"), [("standard", ","), ("excel", ";")])
def test_either_style_reads_back(style, separator):
    names = [*NASTY, "1,2", "'=1", "'tis", "two\nlines", "a;b,c", ""]
    written = io.StringIO(text(pd.DataFrame({"name": names}), style))
    _, *rows = csv.reader(written, delimiter=separator)
    assert [name.lstrip("'") for (name,) in rows] == [name.lstrip("'") for name in names]
