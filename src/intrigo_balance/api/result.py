"""What a study found, as tables and as a report folder."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import pandas as pd

from intrigo_balance import cache
from intrigo_balance.catalog.hints import hint
from intrigo_balance.errors import InputError
from intrigo_balance.folders import typed_path
from intrigo_balance.reporting.render.document import Report
from intrigo_balance.reporting.render.folder import folder_for, write_report
from intrigo_balance.reporting.render.live import Live
from intrigo_balance.reporting.render.tables import STYLES
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.variant import Variant
from intrigo_balance.variant.finding import shipped_folder


@dataclass(frozen=True)
class UsualFolder:
    """An `out` that gives way to another name where it holds the report of other variant files."""

    path: Path


Out = str | os.PathLike[str] | UsualFolder


@dataclass(frozen=True)
class Sources:
    """The files that a report is made from."""

    subjects: tuple[str, ...] = ()  # of the variants that it is about; a shipped one goes by its name
    inputs: tuple[str, ...] = ()  # all of them, which writing the report must spare
    variants: tuple[Variant, ...] = ()  # as read from them

    @classmethod
    def of(cls, variants: Sequence[Variant], *others: Variant | None) -> Self:
        shipped = Path(os.path.realpath(shipped_folder()))
        own = [Path(variant.files[-1]) for variant in variants if variant.files]
        return cls(
            tuple(path.stem if path.parent == shipped else str(path) for path in own),
            tuple(path for variant in (*variants, *others) if variant for path in variant.files),
            tuple(variant for variant in (*variants, *others) if variant),
        )

    def folder(self, out: Out) -> Path:
        """Asked again after the games, since another run may have taken the usual one meanwhile."""
        return folder_for(out.path, self.subjects) if isinstance(out, UsualFolder) else as_folder(out)


class NoSuchTable(InputError, KeyError):
    """A KeyError too, for scripts that catch one."""

    __str__ = Exception.__str__


class Result:
    """What a study found. Each CSV file of its report is a DataFrame here."""

    def __init__(self, report: Report, scheduler: Scheduler, sources: Sources | None = None) -> None:
        self.report = report
        self.folder: Path | None = None
        """Where it was last written."""
        self._sources = sources or Sources()
        self._work_folders = scheduler.work_folders

    @property
    def table_names(self) -> list[str]:
        return [name.removesuffix(".csv") for name in self.report.tables]

    def table(self, name: str) -> pd.DataFrame:
        """By the file's name, such as "games" for games.csv."""
        plain, names = str(name).removesuffix(".csv"), self.table_names
        if plain not in names:
            raise NoSuchTable(f"There is no table {name!r}.{hint(plain, names)} This result has {', '.join(names)}.")
        found = self.report.tables[f"{plain}.csv"]
        return pd.concat(found(), ignore_index=True) if callable(found) else found.copy()

    @property
    def summary(self) -> pd.DataFrame:
        return self.table("summary")

    @property
    def comparison(self) -> pd.DataFrame | None:
        """None without a baseline."""
        return self.table("comparison") if "comparison" in self.table_names else None

    def write(self, folder: Out, csv: str = "standard", *, _live: Live | None = None) -> Path:
        """Writes the report folder, in place of an earlier report there. `csv` may be "excel".

        That report moves to `earlier-N` in the folder, which is said on standard error.
        """
        self.folder = write_report(
            self.report, self._sources.folder(folder), csv_style(csv), live=_live,
            inputs=self._sources.inputs, subjects=self._sources.subjects, say=lambda text: print(text, file=sys.stderr),
        )  # fmt: skip
        cache.tidy(self._work_folders)
        return self.folder

    def __getstate__(self) -> dict[str, Any]:
        """The large tables and files wait in temporary files, which a pickle cannot take along."""

        def in_memory(parts: Any) -> dict[str, Any]:
            return {name: partial(iter, [*part()]) if callable(part) else part for name, part in parts.items()}

        report = replace(self.report, tables=in_memory(self.report.tables), files=in_memory(self.report.files))
        return {**vars(self), "report": report}


def as_folder(path: object) -> Path:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise InputError(f"--out needs the name of a folder, not {path!r}.")
    return typed_path(text)


def csv_style(text: object) -> str:
    if (style := str(text).strip().lower()) not in STYLES:
        raise InputError(f"--csv must be standard or excel, not {text!r}.")
    return style
