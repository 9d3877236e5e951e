"""Tables as CSV, in the standard style or as Excel expects it in much of Europe."""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ...errors import InputError
from .text import printable

if TYPE_CHECKING:
    from pandas import DataFrame, Series

STYLES = ("standard", "excel")

_BYTE_ORDER_MARK = "\ufeff"
_ROWS_AT_ONCE = 50_000
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+")
_NEEDS_QUOTES = re.compile(r'[,;"\n\t]')


def csv_text(frames: Iterable[DataFrame], style: str = "standard") -> Iterator[str]:
    """The text of one CSV file, piece by piece, from frames that share their columns."""
    if style not in STYLES:
        raise InputError(f"The CSV style must be standard or excel, not {style!r}.")
    excel = style == "excel"
    separator = ";" if excel else ","
    header = None
    for frame in frames:
        if header is None:
            header = list(frame.columns)
            yield _BYTE_ORDER_MARK * excel + separator.join(_cell(name, excel) for name in header) + "\n"
        elif list(frame.columns) != header:
            raise ValueError(f"A chunk has the columns {list(frame.columns)}, not {header}")
        for start in range(0, len(frame) if header else 0, _ROWS_AT_ONCE):
            rows = frame.iloc[start : start + _ROWS_AT_ONCE]
            columns = [_column(column, excel) for _, column in rows.items()]
            if len(columns) == 1:  # readers skip a blank line
                columns = [[cell or '""' for cell in columns[0]]]
            yield "\n".join(map(separator.join, zip(*columns, strict=True))) + "\n"


def _column(column: Series, excel: bool) -> list[str]:
    """Each distinct value is formatted once, which makes a table of games several times faster."""
    import numpy as np  # late, for the commands that must answer at once

    if column.dtype == object:  # may hold lists, or both 1 and True, which factorize takes as equal
        present = zip(column.tolist(), column.notna().tolist(), strict=True)
        return [_cell(value, excel) if known else "" for value, known in present]
    codes, values = column.factorize()
    whole = values.dtype.kind in "iu"
    texts = [str(value) if whole else _cell(value, excel) for value in values.tolist()]
    cells: list[str] = np.array([*texts, ""], dtype=object)[codes].tolist()  # a missing value has code -1
    return cells


def _cell(value: Any, excel: bool) -> str:
    if not isinstance(value, str):
        value = value.item() if hasattr(value, "item") else value
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, int):
            return str(value)
        if isinstance(value, numbers.Real):
            return _decimal(float(value)).replace(".", "," if excel else ".")
    text = printable(str(value))
    if _would_be_misread(text, excel):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _decimal(value: float) -> str:
    return f"{value:z.6f}".rstrip("0").removesuffix(".") if math.isfinite(value) else ""


def _would_be_misread(text: str, excel: bool) -> bool:
    """Would a spreadsheet run it as a formula, or take a list such as 1,2 for a number?"""
    text = text.lstrip("'")  # text that looks guarded is guarded again, so that a reader can undo it
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return formula or (excel and bool(_DECIMAL_COMMA.fullmatch(text)))
