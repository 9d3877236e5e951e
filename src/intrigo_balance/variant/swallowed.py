"""Rules that are indented under `description: >`, and which YAML therefore takes for more of the text."""

import re
from collections.abc import Collection

from intrigo_balance.variant.faults import Unreadable
from intrigo_balance.variant.keys import HEADINGS, is_section, kind_of
from intrigo_balance.variant.spelling import known_key
from intrigo_balance.variant.tree import LongText

_KEY_AND_VALUE = re.compile(r"\s*(\w[\w. -]{0,60}):(?:\s+([^#]*)(?:#.*)?)?")


def swallowed_line(text: LongText, given: Collection[str]) -> tuple[int, str] | None:
    """The number and the text of the first line that reads as a rule which the file has not `given` elsewhere."""
    lines = [(number, line) for number, line in enumerate(text.source, text.line) if line.strip()]
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=False):
        if (found := _KEY_AND_VALUE.fullmatch(line)) and _is_rule(found[1], (found[2] or "").strip(), below, given):
            return number, line.strip()
    return None


def _is_rule(typed: str, value: str, below: str, given: Collection[str]) -> bool:
    """Not so for a sentence such as 'Money: it should matter more'."""
    try:
        key = known_key(typed)
        if not value:
            return bool(_KEY_AND_VALUE.fullmatch(below)) or (typed == key and below.lstrip().startswith("- "))
        if is_section(key):
            return value.startswith("{")
        if key in HEADINGS:
            return typed == key and key not in given
        kind_of(key).read(value)
    except Unreadable:
        return False
    return key not in given
