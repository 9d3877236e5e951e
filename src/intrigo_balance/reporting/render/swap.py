"""Replaces the files of a report folder, all or none.

The new files are written to a hidden staging folder, and then a journal that lists them. Until the
journal exists the old report is untouched. From then on only renames and removals are left, which
can be repeated: whoever next holds the lock completes them. The journal ends up as the manifest.
"""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from filelock import FileLock

from .manifest import MANIFEST, is_inside, is_ours, manifest_text, read_manifest, refuse_clashes

LOCK = ".intrigo-balance.lock"
STAGE = ".intrigo-balance.new"
JOURNAL = ".journal"


@contextlib.contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Have the folder to ourselves, with whatever a dead run left in it completed or cleared."""
    with _lock(folder / LOCK):
        _settle(folder)
        yield


def replace_files(folder: Path, contents: Mapping[str, Iterable[bytes]]) -> None:
    """Make `contents` the report in a folder that is held."""
    if stray := [name for name in contents if not is_inside(name)]:
        raise ValueError(f"Not names within a report folder: {stray}")
    stage = folder / STAGE
    old = read_manifest(folder / MANIFEST)
    try:
        new = {name: _write(stage / name, pieces) for name, pieces in contents.items()}
        _write(stage / f"{JOURNAL}.part", [manifest_text(new).encode()])
        refuse_clashes(folder, new, old)
        for name in new:  # now, because a full disk refuses a new folder, though hardly a rename
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / f"{JOURNAL}.part").replace(stage / JOURNAL)
        _complete(folder)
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


def _complete(folder: Path) -> None:
    stage = folder / STAGE
    old, new = read_manifest(folder / MANIFEST), read_manifest(stage / JOURNAL)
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
