"""The list of the files that the tool wrote into a report folder.

A file is the tool's to replace or remove only while it has the checksum listed. So a file that
the user has edited is the user's, and adding a name to the list achieves nothing.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...errors import InputError

MANIFEST = ".intrigo-balance.json"

Manifest = Mapping[str, str]  # a file's name within the folder -> its SHA-256

_NAME_PART = re.compile(r"(?!\.)[^\\:\x00-\x1f\ud800-\udfff]{1,200}")


def is_inside(name: str) -> bool:
    """Is it a relative name that cannot lead out of a folder, nor to a hidden file?"""
    return all(_NAME_PART.fullmatch(part) for part in name.split("/"))


def manifest_text(manifest: Manifest, subject: str | None = None) -> str:
    about = {"subject": subject} if subject else {}
    return json.dumps({"format": 1, "files": manifest, **about}, indent=1, sort_keys=True) + "\n"


def read_subject(path: Path) -> object:
    """A checksum of which variant files the report is about, or None where it does not say."""
    try:
        return json.loads(path.read_bytes())["subject"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def read_manifest(path: Path) -> Manifest:
    """What is sound in the file at `path`; nothing, if it is missing or damaged."""
    try:
        files = json.loads(path.read_bytes())["files"].items()
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
    return {name: checksum for name, checksum in files if is_inside(name) and isinstance(checksum, str)}


def is_ours(folder: Path, name: str, manifest: Manifest) -> bool:
    path = folder / name
    if name not in manifest or _blocked_parent(folder, name) or path.is_symlink() or not path.is_file():
        return False
    # Opened for writing too, to learn in time of a file that is read-only or held by a spreadsheet.
    with path.open("r+b") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == manifest[name]


def inputs_among(folder: Path, names: Iterable[str], inputs: Iterable[str]) -> list[str]:
    """Those of `names` that are the very files at the paths `inputs`, however these are spelled."""
    read = [path for path in inputs if Path(path).exists()]
    return [name for name in names if (folder / name).exists() and any(map((folder / name).samefile, read))]


def refuse_inputs(folder: Path, names: Iterable[str], inputs: Iterable[str]) -> None:
    if found := inputs_among(folder, names, inputs):
        raise InputError(
            f"A report in {folder} would replace {found[0]}, which it is made from. Choose another folder with --out."
        )


def refuse_clashes(folder: Path, names: Iterable[str], manifest: Manifest) -> None:
    """Raise an InputError if writing `names` would touch a file of the user's."""
    faults: dict[str, str] = {}
    for name in names:
        if parent := _blocked_parent(folder, name):
            faults[parent] = "is not a plain folder"
        elif os.path.lexists(folder / name) and not is_ours(folder, name, manifest):
            edited = name in manifest
            faults[name] = "was changed after it was written" if edited else "is not from an earlier report"
    if faults:
        listed = "".join(f"\n  {name} {fault}" for name, fault in sorted(faults.items()))
        raise InputError(
            f"A report in {folder} would overwrite something of yours:{listed}\n"
            f"Move or delete {'it' if len(faults) == 1 else 'them'}, or choose another folder with --out."
        )


def _blocked_parent(folder: Path, name: str) -> str:
    """The folder on the way to `name` that is really a file, or a link, which could lead anywhere."""
    for parent in reversed(Path(name).parents[:-1]):
        path = folder / parent
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            return parent.as_posix()
    return ""
