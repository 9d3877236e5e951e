"""Report folders: naming one, checking it before the games, and writing a report into it."""

import contextlib
import hashlib
import os
import re
import shutil
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

from ...errors import InputError, IntrigoError
from ...folders import cache_folder, new_trial_folder, take_lock
from .document import Chart, Report
from .live import Live
from .swap import read_listing, refuse_clashes, replace_files
from .tables import csv_text
from .text import one_line

# Enough to find most files in the way before the games. Writing checks all.
USUAL_NAMES = (
    *("report.md", "report.html", "sheet.html", "run.json", "charts/chart.png"),
    *(f"{name}.csv" for name in ("summary", "comparison", "aims", "games", "money_by_round", "cards", "sweep")),
)

_LONGEST_NAME = 100  # in bytes, as file systems count
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\..*)?", re.IGNORECASE)


def safe_name(text: str) -> str:
    """One harmless part of a path, from a user's text."""
    signs = unicodedata.normalize("NFC", one_line(text))
    name = "".join(s if s in "._-+" or unicodedata.category(s)[0] in "LMN" else " " for s in signs)
    name = "_".join(re.sub(r"\.{2,}", " ", name).split()).lstrip("._-+")
    name = name.encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip("._")
    return f"_{name}" if _RESERVED_ON_WINDOWS.fullmatch(name) else name or "report"


def folder_for(usual: Path, subjects: Sequence[str]) -> Path:
    """`usual`, unless it holds the report of other variant files than those at the paths `subjects`."""
    key = _subject_key(usual, subjects)
    where = safe_name("-".join(Path(path).parent.name for path in subjects if Path(path).is_absolute()) or "shipped")
    own = usual.with_name(f"{usual.name}-{where[:20]}-{key[:6]}")
    return usual if not own.exists() and read_listing(usual)[1] in (None, key) else own


def _subject_key(folder: Path, subjects: Sequence[str]) -> str:
    """Of paths as seen from the folder's parent, so that it survives when both are moved together."""

    def seen(subject: str) -> str:
        with contextlib.suppress(ValueError):  # on another drive
            if Path(subject).is_absolute():
                return Path(os.path.relpath(subject, os.path.realpath(folder.parent))).as_posix()
        return subject

    return hashlib.sha256(ascii([seen(each) for each in subjects]).encode()).hexdigest()[:16]


def check_folder(path: str | os.PathLike[str], inputs: Collection[str] = (), more_names: Collection[str] = ()) -> None:
    """Raise an InputError if a report could not be written to `path`.

    `inputs` are the paths of the files that it is made from, and `more_names` its files beyond the usual ones.
    """
    folder = Path(path)
    try:
        _refuse_file(folder)
        _try_to_create(folder)
        refuse_clashes(folder, [*USUAL_NAMES, *more_names], inputs)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write a report to {folder}: {_cause(error, folder)}.") from error


def write_report(
    report: Report,
    folder: str | os.PathLike[str],
    csv: str = "standard",
    *,
    inputs: Collection[str] = (),
    subjects: Sequence[str] = (),
    say: Callable[[str], None] = lambda message: None,
    live: Live | None = None,
) -> Path:
    """Write the report in place of the one in `folder`, if any, and return the folder.

    `inputs` are as for `check_folder`, and `subjects` as for `folder_for`. `say` is told where the old report went.
    `live` is the watch that writes, whose own last report is not kept.
    """
    folder = Path(folder)
    try:
        _refuse_file(folder)
        contents = _contents(report, csv)
        if live:
            contents["report.html"] = map(live.following, contents["report.html"])
        with take_lock(cache_folder() / "reports.lock"):
            folder.mkdir(parents=True, exist_ok=True)
            subject = _subject_key(folder, subjects) if subjects else None
            aside = replace_files(folder, contents, inputs, subject, keeps_old=not (live and live.holds(folder)))
            if live:
                live.has_written(folder)
    except OSError as error:
        outcome = "Any report that was there is still whole, in that folder or in its last earlier-N."
        raise IntrigoError(f"Cannot write the report to {folder}: {_cause(error, folder)}. {outcome}") from error
    if aside:
        say(one_line(f"The earlier report is now in {aside}"))
    return folder


def _contents(report: Report, csv: str) -> dict[str, Iterable[bytes]]:
    # Imported late, so that checking a folder stays quick.
    from .charts import draw_chart
    from .markdown import to_markdown
    from .page import to_page

    charts = [block for block in report.blocks if isinstance(block, Chart)]
    names = ["report.md", "report.html", *report.tables, *report.files]
    names += [f"charts/{chart.name}.png" for chart in charts]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"A report has two files named {sorted(repeated)}")

    pictures = {chart.name: draw_chart(chart) for chart in charts}
    texts: dict[str, Iterable[str]] = {
        "report.md": [to_markdown(report, pictures)],
        "report.html": [to_page(report, pictures)],
    }
    for name, table in report.tables.items():
        texts[name] = csv_text(table() if callable(table) else [table], csv)
    for name, file in report.files.items():
        texts[name] = file() if callable(file) else [file]
    return {
        **{f"charts/{name}.png": [picture.png] for name, picture in pictures.items()},
        **{name: (piece.encode(errors="replace") for piece in pieces) for name, pieces in texts.items()},
    }


def _refuse_file(folder: Path) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder} is a file, and a report needs a folder. Choose another with --out.")


def _try_to_create(folder: Path) -> None:
    """Make the missing folders inside a temporary one, which tests their names too."""
    folder = Path(os.path.realpath(folder))
    parent = next((above for above in (folder, *folder.parents) if os.path.lexists(above)), Path(folder.anchor))
    if parent.is_file():
        raise InputError(f"Cannot make the folder {folder}, because {parent} is a file.")
    trial = new_trial_folder(parent)
    try:
        (trial / folder.relative_to(parent)).mkdir(parents=True, exist_ok=True)
    finally:
        shutil.rmtree(trial, ignore_errors=True)


def _cause(error: Exception, folder: Path) -> str:
    cause = getattr(error, "strerror", None) or str(error)
    cause = cause[:1].lower() + cause[1:]
    file = Path(str(getattr(error, "filename2", None) or getattr(error, "filename", None) or ""))
    if isinstance(error, PermissionError) and file.parent == folder and not file.name.startswith("."):
        return f"{cause} (is {file.name} read-only, or open in another program?)"
    return cause
