"""Puts a new report in the place of an old one, so that nothing is lost wherever the process is killed.

The new report is built in a hidden folder. A copy of the old one is built beside it, and renamed to `earlier-N`.
Only then do the old files go and the new ones move in. The folder itself stays, and so do the user's files in it.
"""

import contextlib
import filecmp
import json
import os
import shutil
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from ...errors import InputError

LISTING = ".intrigo-balance.json"  # the names of the report's files, which tells them from the user's
STAGE = ".intrigo-balance.new"


def read_listing(folder: Path) -> tuple[list[str], Any]:
    """The report's files that are still there, and its subject. Nothing where the listing is missing or damaged."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        stored = json.loads((folder / LISTING).read_bytes())
        names = [name for name in stored["files"] if _is_within(folder, name) and (folder / name).is_file()]
        return names, stored.get("subject")
    return [], None


def refuse_clashes(folder: Path, names: Iterable[str], inputs: Collection[str]) -> None:
    """Raises an InputError if writing `names` would touch a file of the user's, or one of the `inputs`."""
    old, _ = read_listing(folder)
    for name in names:
        if _is_input(folder / name, inputs):
            cause = "which it is made from. Choose"
        elif not _is_within(folder, name) or (folder / name).parent.is_file():
            cause = "whose path is no plain folder. Move that, or choose"
        elif (folder / name).exists() and name not in old:
            cause = "which is not from an earlier report. Move it, or choose"
        else:
            continue
        raise InputError(f"A report in {folder} would replace {name}, {cause} another folder with --out.")
    for name in old:
        (folder / name).open("r+b").close()  # to learn in time of a file that a spreadsheet holds


def replace_files(
    folder: Path,
    contents: Mapping[str, Iterable[bytes]],
    inputs: Collection[str],
    subject: str | None,
    keeps_old: bool = True,
) -> Path | None:
    """Makes `contents` the report in a folder that is locked. Returns where the old report went, if it differs."""
    refuse_clashes(folder, contents, inputs)
    stage, (old, _) = folder / STAGE, read_listing(folder)
    staying = [name for name in old if _is_input(folder / name, inputs)]
    listing = {"format": 1, "files": sorted([*contents, *staying]), "subject": subject}
    shutil.rmtree(stage, ignore_errors=True)  # a killed run's
    stage.mkdir()
    try:
        for name, pieces in {**contents, LISTING: [json.dumps(listing, indent=1).encode()]}.items():
            _write(stage / "new" / name, pieces)
        going = [name for name in old if name not in staying and not _is_same(folder, stage / "new", name)]
        aside = _set_aside(folder, old, going) if going and keeps_old else None
        for name in going:
            (folder / name).unlink()
            if "/" in name:
                with contextlib.suppress(OSError):  # unless it is empty, it stays
                    (folder / name).parent.rmdir()
        for name in [LISTING, *contents]:
            (folder / name).parent.mkdir(exist_ok=True)
            (stage / "new" / name).replace(folder / name)
    finally:
        shutil.rmtree(stage, ignore_errors=True)
    return aside


def _set_aside(folder: Path, old: Iterable[str], going: Collection[str]) -> Path:
    """From then on the files are the user's."""
    numbers = (path.name.removeprefix("earlier-") for path in folder.glob("earlier-*"))
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    if all(_is_same(folder, folder / f"earlier-{last}", name) for name in going):  # a killed run got this far
        return folder / f"earlier-{last}"
    copy = folder / STAGE / "old"
    for name in [*old, LISTING]:
        with (folder / name).open("rb") as file:
            _write(copy / name, file)
        shutil.copystat(folder / name, copy / name)
    return copy.rename(folder / f"earlier-{last + 1}")


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())  # some file systems report a full disk only now


def _is_same(one: Path, other: Path, name: str) -> bool:
    filecmp.clear_cache()  # it goes by size and time, which two quick reports may share
    return (other / name).is_file() and filecmp.cmp(one / name, other / name, shallow=False)


def _is_input(path: Path, inputs: Iterable[str]) -> bool:
    return path.exists() and any(Path(each).exists() and path.samefile(each) for each in inputs)


def _is_within(folder: Path, name: str) -> bool:
    """Not by way of `..` or a link, which could lead anywhere."""
    real = Path(os.path.realpath(folder))
    return real in (real / name).parents and Path(os.path.realpath(real / name)) == real / name
