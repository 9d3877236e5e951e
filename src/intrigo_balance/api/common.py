"""What all public functions share: their options, and the result that can be written as a report."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import Path
from typing import TypedDict

import pandas as pd

from intrigo_balance import cache
from intrigo_balance.progress import Progress
from intrigo_balance.reporting.render.document import Report
from intrigo_balance.reporting.render.folder import write_report
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.settings import MOST_JOBS, Settings, whole_number
from intrigo_balance.variant import Variant, load_variant

VariantSource = Variant | str | os.PathLike[str]


class Default(Enum):
    PARENT = "the variant that it extends"


class Options(TypedDict, total=False):
    """As the command line's options of the same names."""

    effort: str
    games: int | None
    seed: int
    bots: str | Sequence[str]
    jobs: int | None
    cluster: str | None
    progress: Progress | None


def as_variant(source: VariantSource, box: str | os.PathLike[str] | None = None) -> Variant:
    return source if isinstance(source, Variant) else load_variant(source, box=box)


def as_baseline(
    baseline: VariantSource | Default | None, variant: Variant, box: str | os.PathLike[str] | None = None
) -> Variant | None:
    if isinstance(baseline, Default):
        return variant.parent
    return None if baseline is None or baseline == "none" else as_variant(baseline, box)


@contextlib.contextmanager
def working(options: Options) -> Iterator[tuple[Workshop, Settings]]:
    chosen = options.copy()
    jobs, cluster, progress = (
        chosen.pop("jobs", None),
        chosen.pop("cluster", None),
        chosen.pop("progress", None),
    )
    settings = Settings(**chosen)  # type: ignore[misc]
    with Workshop(None if jobs is None else whole_number(jobs, "--jobs", 1, MOST_JOBS), cluster, progress) as workshop:
        yield workshop, settings


class Result:
    """What a study found. Each CSV file of its report is a DataFrame here."""

    def __init__(self, report: Report, workshop: Workshop) -> None:
        self.report = report
        self._work_folders = workshop.work_folders

    @property
    def table_names(self) -> list[str]:
        return [name.removesuffix(".csv") for name in self.report.tables]

    def table(self, name: str) -> pd.DataFrame:
        """By the file's name, such as "games" for games.csv."""
        found = self.report.tables[name.removesuffix(".csv") + ".csv"]
        return pd.concat(found(), ignore_index=True) if callable(found) else found.copy()

    @property
    def summary(self) -> pd.DataFrame:
        return self.table("summary")

    @property
    def comparison(self) -> pd.DataFrame | None:
        """None without a baseline."""
        return self.table("comparison") if "comparison" in self.table_names else None

    def write(self, folder: str | os.PathLike[str], csv: str = "standard") -> Path:
        """Writes the report folder, in place of an earlier report there. `csv` may be "excel"."""
        written = write_report(self.report, folder, csv)
        with contextlib.suppress(OSError):
            cache.drop(self._work_folders)
        return written
