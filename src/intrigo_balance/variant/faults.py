"""What is wrong with a variant, and where."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from intrigo_balance.catalog.text import one_line, printable
from intrigo_balance.errors import InputError
from intrigo_balance.language import Source


@dataclass(frozen=True)
class Place:
    """A file and perhaps a line in it, or another source of rules, such as an option."""

    source: str = ""
    line: int | None = None
    file_lines: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def at(self, line: int | None) -> "Place":
        return Place(self.source, line, self.file_lines)

    def __str__(self) -> str:
        return f"{self.source}, line {self.line}" if self.line else self.source


@dataclass(frozen=True)
class Fault:
    place: Place
    key: str
    problem: str
    excerpt: str = ""
    """The line of a written rule, with carets under the fault."""

    def __str__(self) -> str:
        said = one_line(": ".join(part for part in (str(self.place), self.key, self.problem) if part))
        return f"{said}\n{self.excerpt}" if self.excerpt else said

    def marked(self) -> str:
        """With the file's line below, and carets under the key if that is unknown, or else under its value."""
        if self.excerpt or not self.place.line or self.place.line > len(self.place.file_lines):
            return str(self)
        text = printable(self.place.file_lines[self.place.line - 1]).replace("\t", " ")
        name = re.escape(self.key.rpartition(".")[2])
        found = re.search(rf"(\b{name}) *: *(\[[^]]*\]|[^#,}}]*)", text, re.IGNORECASE) if name else None
        part = 1 if self.problem.startswith("unknown") or not (found and found[2]) else 2
        span = found.span(part) if found else (len(text) - len(text.lstrip()), len(text))
        return f"{self}\n{Source('', '', 1, text, span[0], len(text[: span[1]].rstrip())).marked()}".rstrip()


def rule_fault(source: Source, problem: str, places: Mapping[str, Place], fallback: Place) -> Fault:
    """In a written rule. The place of a moment or a question is that of its first line."""
    key = f"house_rules.{source.rule}.{source.key}".rstrip(".")
    place = next((place for known, place in places.items() if f"{known}.".startswith(f"{key}.")), fallback)
    if source.line and place.line:
        return Fault(place.at(place.line + source.line - 1), key, problem, source.marked())
    return Fault(place, f"{key}, line {source.line}" if source.line else key, problem, source.marked())


class VariantError(InputError):
    """All the faults that one stage of reading found, a line for each."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    @classmethod
    def at(cls, place: Place, problem: str, key: str = "") -> Self:
        return cls(Fault(place, key, problem))

    def __str__(self) -> str:
        return "\n".join(str(fault) for fault in self.faults)

    def for_terminal(self) -> str:
        return "\n".join(fault.marked() for fault in self.faults)


class Unreadable(ValueError):
    """One key or value is at fault. Whoever catches this knows the place."""
