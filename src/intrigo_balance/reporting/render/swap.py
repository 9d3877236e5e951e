"""Replaces the files of a report folder, all or none.

The new files are written to a hidden staging folder, and then a journal that lists them. Until the
journal exists the old report is untouched. From then on only renames and removals are left, which
can be repeated: whoever next holds the lock completes them. The journal ends up as the manifest.

Two kinds of old file are never removed: those that the new report was made from stay where they are, and records
and variant files move to a subfolder.
"""

import contextlib
import hashlib
import itertools
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from filelock import FileLock

from .manifest import (
    MANIFEST,
    Manifest,
    inputs_among,
    is_inside,
    is_ours,
    manifest_text,
    read_manifest,
    refuse_clashes,
    refuse_inputs,
)

LOCK = ".intrigo-balance.lock"
STAGE = ".intrigo-balance.new"
JOURNAL = ".journal"
_WORTH_KEEPING = (".jsonl", ".yaml")  # a later release may not play the same games, nor find the same rules


@contextlib.contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Have the folder to ourselves, with whatever a dead run left in it completed or cleared."""
    with _lock(folder / LOCK):
        _settle(folder)
        yield


def replace_files(
    folder: Path, contents: Mapping[str, Iterable[bytes]], inputs: Collection[str] = (), subject: str | None = None
) -> list[Path]:
    """Make `contents` the report in a folder that is held. Returns the files that were moved aside."""
    if stray := [name for name in contents if not is_inside(name)]:
        raise ValueError(f"Not names within a report folder: {stray}")
    stage = folder / STAGE
    old = read_manifest(folder / MANIFEST)
    refuse_inputs(folder, contents, inputs)
    staying = {name: old[name] for name in inputs_among(folder, old, inputs)}
    try:
        new = {name: _write(stage / name, pieces) for name, pieces in contents.items()}
        _write(stage / f"{JOURNAL}.part", [manifest_text(staying | new, subject).encode()])
        refuse_clashes(folder, new, old)
        for name in new:  # now, because a full disk refuses a new folder, though hardly a rename
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / f"{JOURNAL}.part").replace(stage / JOURNAL)
        return _complete(folder)
    except BaseException:
        with contextlib.suppress(OSError):
            _settle(folder)
        raise


def is_half_replaced(folder: Path) -> bool:
    return os.path.lexists(folder / STAGE / JOURNAL)


def _write(path: Path, pieces: Iterable[bytes]) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    checksum = hashlib.sha256()
    with path.open("xb") as file:
        for piece in pieces:
            file.write(piece)
            checksum.update(piece)
        file.flush()
        os.fsync(file.fileno())  # some file systems report a full disk only now
    return checksum.hexdigest()


def _settle(folder: Path) -> None:
    stage = folder / STAGE
    if stage.is_symlink():
        raise FileExistsError(f"{stage} is a link")
    if is_half_replaced(folder):
        # The user may have put files here since the swap broke off.
        refuse_clashes(folder, _waiting(stage), read_manifest(folder / MANIFEST))
        _complete(folder)
    elif stage.exists():
        shutil.rmtree(stage)


def _waiting(stage: Path) -> list[str]:
    return [name for name in read_manifest(stage / JOURNAL) if (stage / name).is_file()]


def _complete(folder: Path) -> list[Path]:
    stage = folder / STAGE
    old, new = read_manifest(folder / MANIFEST), read_manifest(stage / JOURNAL)
    moved = _move_aside(folder, old, new)
    for name in old:
        if name not in new and is_ours(folder, name, old):
            (folder / name).unlink()
            if "/" in name:
                with contextlib.suppress(OSError):  # unless it is empty, it stays
                    (folder / name).parent.rmdir()
    for name in _waiting(stage):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / name).replace(folder / name)
    (stage / JOURNAL).replace(folder / MANIFEST)
    shutil.rmtree(stage)
    return moved


def _move_aside(folder: Path, old: Manifest, new: Manifest) -> list[Path]:
    """Into the first of earlier-1, earlier-2 and so on that is free. From then on the files are the user's."""
    going = [name for name in old if name.endswith(_WORTH_KEEPING) and new.get(name) != old[name]]
    going = [name for name in going if is_ours(folder, name, old)]
    aside = next(path for n in itertools.count(1) if not os.path.lexists(path := folder / f"earlier-{n}"))
    for name in going:
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(aside / name)
    return [aside / name for name in going]


@contextlib.contextmanager
def _lock(path: Path) -> Iterator[None]:
    """A lock whose file is gone afterwards. It lives in the folder, as two runs may share nothing else."""
    while True:
        path.parent.mkdir(parents=True, exist_ok=True)
        pin = os.open(path, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
        try:
            with FileLock(path):
                # A lock on a file that its last holder has removed keeps nobody out: start again.
                if _is_same_file(pin, path):
                    try:
                        yield
                    finally:
                        with contextlib.suppress(OSError):
                            path.unlink()
                    return
        finally:
            os.close(pin)
            if os.name == "nt":  # Windows removes a file only once nobody has it open
                with contextlib.suppress(OSError):
                    path.unlink()


def _is_same_file(descriptor: int, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False
