"""YAML text to a tree that remembers its lines and leaves every scalar as text.

`yaml.safe_load` would read `010` as 8, drop the first of two equal keys, and expand aliases without
limit, so the tree is built from the parser's events.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from intrigo_balance.catalog.words import quoted
from intrigo_balance.language import HOOKS
from intrigo_balance.numerals import DASHES
from intrigo_balance.variant.faults import Fault, Place, VariantError

MAX_NESTING = 20
MAX_NODES = 10_000
_LETTERS_A_NODE = 100  # so that aliases of one long text reach the limit too

_YAML_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {_YAML_TAG + name for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_TAB_INDENT = re.compile(r" *\t\s*+[^#]")
BAR_ADVICE = "put a | after the key's colon, and the rule's lines below it, indented"
_CODE = re.compile(rf"\s*(?:(?:{'|'.join(HOOKS)})\s*:|(?:if|elif|else|for)\b)")
_QUOTE_IT = "if this is text, put it in quotes"


class Blank:
    """What follows a key that has nothing after it."""


class Entry(NamedTuple):
    key: object
    value: object
    line: int | None = None


@dataclass
class Block:
    """A YAML mapping. Unlike a dict, it can hold a key twice."""

    entries: list[Entry] = field(default_factory=list)


class Items(list[object]):
    """A YAML list, which remembers the line of each item."""

    def __init__(self, values: list[object], lines: list[int]) -> None:
        super().__init__(values)
        self.lines = lines


class LongText(str):
    """The text under `|` or `>`, which remembers the lines that it was made from."""

    line: int
    """The number of the first of them."""
    source: list[str]


class _Loader(yaml.BaseLoader):
    def fetch_plain(self) -> None:
        """A dash or a bullet marks an item wherever a hyphen would. Within a text it stays as it is."""
        loader: Any = self
        is_mark = loader.peek() in f"{DASHES}•" and loader.peek(1) in " \n" and loader.allow_simple_key
        (loader.fetch_block_entry if is_mark and not loader.flow_level else super().fetch_plain)()


class _Node(NamedTuple):
    value: object
    size: int
    height: int


def parse(text: str, file: Place) -> object:
    """The one document in `text`: a `Block`, `Items`, a string or a `Blank`."""
    tabbed = {number for number, line in enumerate(text.split("\n"), 1) if _TAB_INDENT.match(line)}
    # PyYAML stumbles over tabs even where YAML allows them, so only those that indent are held against it.
    builder = _Builder(text.replace("\t", " "), file)
    try:
        document = builder.document()
    except VariantError:
        if not tabbed:
            raise
    else:
        tabbed &= builder.indented_lines
    if tabbed:
        problem = "this line is indented with a tab; use spaces"
        raise VariantError(*(Fault(file.at(line), "", problem) for line in sorted(tabbed)))
    return document


def _events(text: str, file: Place) -> Iterator[yaml.Event]:
    loader = _Loader(text)
    try:
        while loader.check_event():
            yield loader.get_event()  # type: ignore[no-untyped-call]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except (ValueError, OverflowError):
        # The scanner passes the digits of an escape such as \UFFFFFFFF to chr() unchecked.
        raise VariantError.at(file.at(loader.line + 1), "not valid YAML: a code is out of range") from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: Place) -> VariantError:
    problem, context = error.problem or "", error.context or ""
    mark = error.problem_mark
    if "'`'" in problem:
        advice = "remove the backticks that were copied along with it"
    elif "escape" in problem:
        advice = "inside double quotes a backslash is special; use / or single quotes"
    elif "quoted scalar" in context:
        mark, advice = error.context_mark, "a quote is opened here and never closed"
    elif "flow" in context and "node" not in context:
        mark, advice = error.context_mark, "a bracket is opened here; check its commas, and that it is closed"
    elif "simple key" in context:
        mark, advice = error.context_mark, "write 'key: value', with a colon and a space"
    elif "mapping values" in problem:
        advice = (
            "check the indenting, and the colon and space after each key here and on the line above; "
            "put text that holds ': ' in quotes"
        )
    elif "block mapping" in context or "block collection" in context:
        advice = "indent the keys of a section equally, and put text that starts with a sign in quotes"
    else:
        advice = _QUOTE_IT
    lines = text.rstrip().split("\n")
    line = min(mark.line + 1 if mark else 1, len(lines))
    found = quoted(lines[line - 1].strip())
    if any(_CODE.match(each) and "|" not in each for each in lines[max(0, line - 2) : line]) and "house_rules" in text:
        advice = f"if this is a rule's code, {BAR_ADVICE}"
    return VariantError.at(file.at(line), f"{found} is not valid YAML ({problem}); {advice}")


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


class _Builder:
    def __init__(self, text: str, file: Place) -> None:
        self._events = _events(text, file)
        self._text = text
        self._file = file
        self._anchors: dict[str | None, _Node] = {}
        self._size = 0
        self.indented_lines: set[int] = set()
        """The lines whose indenting has a meaning: those outside brackets and long texts."""

    def document(self) -> object:
        document: object = Blank()
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._node(next(self._events), depth=0, in_brackets=False).value
                if isinstance(value, Blank):
                    continue
                if not isinstance(document, Blank):
                    raise self._error(event, "a second YAML document starts here; keep one variant in a file")
                document = value
        return document

    def _node(self, event: yaml.Event, depth: int, in_brackets: bool) -> _Node:
        if not in_brackets:
            self.indented_lines.add(_line(event))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                alias = quoted(f"*{event.anchor}")
                raise self._error(event, f"{alias} names no finished &anchor above it; {_QUOTE_IT}")
            node = self._anchors[event.anchor]
            self._count(event, node.size, depth + node.height)
            return node
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag and event.tag not in _PLAIN_TAGS:
            tag = quoted(event.tag.replace(_YAML_TAG, "!!"))
            raise self._error(event, f"YAML tags such as {tag} are not allowed; {_QUOTE_IT}")
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(self._scalar(event), 1 + len(event.value) // _LETTERS_A_NODE, 0)
            self._count(event, node.size, depth)
        else:
            node = self._collection(event, depth + 1, in_brackets or bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _scalar(self, event: yaml.ScalarEvent) -> object:
        if event.style not in ("|", ">") or not event.start_mark or not event.end_mark:
            return event.value if event.value or event.style else Blank()
        text = LongText(event.value)
        text.line = _line(event) + 1
        text.source = self._text[event.start_mark.index : event.end_mark.index].split("\n")[1:]
        return text

    def _collection(self, start: yaml.Event, depth: int, in_brackets: bool) -> _Node:
        size_before = self._size
        self._count(start, 1, depth)
        values, lines, height = [], [], 0
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            child = self._node(event, depth, in_brackets)
            values.append(child.value)
            lines.append(_line(event))
            height = max(height, child.height)
        if isinstance(start, yaml.MappingStartEvent):
            block = Block(list(map(Entry, values[::2], values[1::2], lines[::2])))
            return _Node(block, self._size - size_before, height + 1)
        return _Node(Items(values, lines), self._size - size_before, height + 1)

    def _count(self, event: yaml.Event, size: int, depth: int) -> None:
        self._size += size
        if depth > MAX_NESTING:
            raise self._error(event, f"lists and sections are nested more than {MAX_NESTING} deep")
        if self._size > MAX_NODES:
            problem = f"more than {MAX_NODES:,} keys and values, once aliases are expanded"
            raise self._error(event, f"{problem}; a long text counts once for every {_LETTERS_A_NODE} letters")

    def _error(self, event: yaml.Event, problem: str) -> VariantError:
        return VariantError.at(self._file.at(_line(event)), problem)
