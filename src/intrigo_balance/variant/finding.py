"""Which file a path or a shipped variant's name stands for."""

import contextlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from intrigo_balance.catalog.hints import bare, closest, did_you_mean
from intrigo_balance.catalog.text import one_line
from intrigo_balance.catalog.words import listed
from intrigo_balance.variant.faults import Place, Unreadable

STANDARD = "standard"

# Notepad adds .txt to a name unless it is told not to.
_ENDING = re.compile(r"(\.ya?ml|\.json)?(\.txt)?\Z", re.IGNORECASE)


class Found(NamedTuple):
    path: Path
    place: Place
    passed_over: Path | None = None
    """A user's file of the same name as the shipped variant that was taken."""

    @property
    def label(self) -> str:
        label = one_line(_ENDING.sub("", self.path.name, count=1))
        # Report folders are named after it, so it must not be '..'.
        return label if label.strip(". ") else "variant"

    @property
    def identity(self) -> str:
        return os.path.normcase(os.path.realpath(self.path))

    @property
    def folder(self) -> Path:
        """Where the paths in this file start from."""
        return Path(self.identity).parent if self.path.is_symlink() else self.path.parent


def shipped_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "shipped"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "variants"


def shipped_names() -> list[str]:
    """`standard` first, then the rest by the alphabet."""
    names = (path.stem for path in shipped_folder().glob("*.yaml"))
    return sorted(names, key=lambda name: (name != STANDARD, name))


def shipped(name: str) -> Found:
    return Found(shipped_folder() / f"{name}.yaml", Place(f"{name}.yaml (shipped)"))


def find(source: str, folder: Path) -> Found:
    """A shipped variant by its bare name, or else a file from `folder`. Raises `Unreadable`."""
    if not source.strip():
        raise Unreadable("no variant is named; give a file's path or a shipped variant's name")
    existing = [path for path in _spellings(source, folder) if _exists(path)]
    file = next((path for path in existing if not _is_folder(path)), None)
    for name in shipped_names():
        if bare(source) == bare(name):
            return shipped(name)._replace(passed_over=file)
    if not existing:
        raise Unreadable(_not_found(source, folder))
    return Found(file or existing[0], Place(str(file or existing[0])))


def _spellings(source: str, folder: Path) -> list[Path]:
    """The path as typed; then as a file written on Windows means it, and with the ending left out."""
    slashed = source.replace("\\", "/")
    typed = [source, slashed]
    if slashed.startswith("~/"):
        with contextlib.suppress(RuntimeError):  # There may be no home folder.
            typed.append(str(Path.home() / slashed[2:]))
    return [folder / (text + ending) for text in typed for ending in ("", ".yaml", ".yml")]


def _exists(path: Path) -> bool:
    try:
        path.stat()
    except PermissionError:
        return True  # Reading it will name the true cause.
    except (OSError, ValueError):
        return False
    return True


def _is_folder(path: Path) -> bool:
    with contextlib.suppress(OSError):
        return path.is_dir()
    return False


def _not_found(source: str, folder: Path) -> str:
    wanted = _spellings(source, folder)[0]
    try:
        neighbours = [path.name for path in wanted.parent.iterdir() if _ENDING.sub("", path.name) != path.name]
    except (OSError, ValueError):
        neighbours = []
    stem = _ENDING.sub("", wanted.name)
    by_stem = {_ENDING.sub("", name): str(Path(source).parent / name) for name in sorted(neighbours)}
    by_stem = {name: name for name in shipped_names()} | by_stem
    advice = did_you_mean(by_stem.get(closest(stem, by_stem) or ""))
    advice = advice or f"; the shipped ones are {listed(shipped_names())}"
    return f"there is no file '{one_line(str(wanted))[:300]}', and no shipped variant of that name{advice}"
