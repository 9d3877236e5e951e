"""What is wrong with a variant, and where."""

from dataclasses import dataclass
from typing import Self

from intrigo_balance.errors import InputError
from intrigo_balance.variant.wording import one_line


@dataclass(frozen=True)
class Place:
    """A file and perhaps a line in it, or another source of rules, such as an option."""

    source: str = ""
    line: int | None = None

    def at(self, line: int | None) -> "Place":
        return Place(self.source, line)

    def __str__(self) -> str:
        return f"{self.source}, line {self.line}" if self.line else self.source


@dataclass(frozen=True)
class Fault:
    place: Place
    key: str
    problem: str

    def __str__(self) -> str:
        return one_line(": ".join(part for part in (str(self.place), self.key, self.problem) if part))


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


class Unreadable(ValueError):
    """One key or value is at fault. Whoever catches this knows the place."""
