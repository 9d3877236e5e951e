"""The cache of compiled code, trained bots and unfinished work: storing, claiming and staying within a size.

Each shelf holds folders, and a folder is what is claimed or dropped. A running job lists its claims beside a
lock that it holds, so a killed job's claims end with it.
"""

import contextlib
import hashlib
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from intrigo_balance import numerals
from intrigo_balance.errors import InputError
from intrigo_balance.folders import cache_folder

SHELVES = {"compiled": "compiled code", "bots": "trained bots", "work": "unfinished work"}
SIZE_VARIABLE = "INTRIGO_BALANCE_CACHE_MB"
_DEFAULT_MB = 500
_OUR_NAME = re.compile(r"[0-9a-f]{16}(-[0-9a-f]{8})?")  # the user may point the cache at a folder in use


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def size_bound() -> int:
    text = os.environ.get(SIZE_VARIABLE, "").strip() or str(_DEFAULT_MB)
    if (megabytes := numerals.whole(text)) is None or megabytes < 0:
        raise InputError(f"{SIZE_VARIABLE} must be a whole number of megabytes, not {text!r}.")
    return megabytes * 10**6


class Job:
    """One running job's use of the cache. Where the disk refuses, the job goes on without it."""

    def __init__(self) -> None:
        self._root = cache_folder()
        self._bound = size_bound()
        self._claims = self._root / "jobs" / f"{uuid.uuid4().hex}.claims"
        self._lock = FileLock(self._claims.with_suffix(".lock"), thread_local=False)
        self.folders: set[str] = set()
        self._unused: dict[str, set[str]] = {}
        self.lost_work = False
        with contextlib.suppress(OSError), _bookkeeping(self._root):
            self._lock.acquire()

    def claim(self, folder: str) -> None:
        if folder in self.folders:
            return
        self.folders.add(folder)
        with contextlib.suppress(OSError), _bookkeeping(self._root):
            with self._claims.open("a", encoding="ascii") as claims:
                claims.write(folder + "\n")
            (self._root / folder).mkdir(parents=True, exist_ok=True)
            os.utime(self._root / folder)
            self._unused[folder] = {file.name for file in (self._root / folder).iterdir() if file.suffix != ".part"}

    def has_used_all(self, folder: str) -> bool:
        """False where the folder also holds what another command left, and will want when it resumes."""
        return not self._unused.get(folder)

    def load(self, folder: str, name: str) -> bytes | None:
        """None for what is missing or damaged."""
        self.claim(folder)
        self._unused.get(folder, set()).discard(name)
        try:
            stored = (self._root / folder / name).read_bytes()
        except OSError:
            return None
        return stored[32:] if stored[:32] == _seal(folder, name, stored[32:]) else None

    def save(self, folder: str, name: str, content: bytes) -> None:
        self.claim(folder)
        draft = self._root / folder / f"{self._claims.stem}.part"
        try:
            draft.write_bytes(_seal(folder, name, content) + content)
            draft.replace(draft.with_name(name))
        except OSError:
            self.lost_work = True
            with contextlib.suppress(OSError):
                draft.unlink()

    def found_in(self, folder: str) -> set[str]:
        """What an earlier job left there, and this one has not loaded."""
        self.claim(folder)
        return self._unused.get(folder, set())

    def forget(self, folder: str) -> None:
        """Deletes what an earlier job left there."""
        for name in self._unused.pop(folder, ()):
            with contextlib.suppress(OSError):
                (self._root / folder / name).unlink()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            trim(self._bound)
        self._lock.release()
        with contextlib.suppress(OSError), _bookkeeping(self._root):
            _claimed(self._root)  # clears away the claims of jobs that have ended, this one included


def _seal(folder: str, name: str, content: bytes) -> bytes:
    return hashlib.sha256(f"{folder}/{name}".encode() + content).digest()


@contextlib.contextmanager
def _bookkeeping(root: Path) -> Iterator[None]:
    (root / "jobs").mkdir(parents=True, exist_ok=True)
    with FileLock(root / "jobs" / "bookkeeping"):
        yield


def _claimed(root: Path) -> set[str]:
    claimed: set[str] = set()
    for lock in (root / "jobs").glob("[0-9a-f]" * 32 + ".*"):
        claims, lock = lock.with_suffix(".claims"), lock.with_suffix(".lock")
        try:
            with FileLock(lock, timeout=0):
                claims.unlink(missing_ok=True)
            lock.unlink(missing_ok=True)
        except Timeout:
            with contextlib.suppress(FileNotFoundError):
                claimed.update(claims.read_text(encoding="ascii", errors="replace").split())
    return claimed


@dataclass(frozen=True)
class Stored:
    folder: str
    size: int
    last_used: float


def contents() -> list[Stored]:
    """Least recently used first."""
    root, found = cache_folder(), []
    for shelf in SHELVES:
        for folder in (root / shelf).glob("*"):
            with contextlib.suppress(OSError):  # another job may be at work in it
                if _OUR_NAME.fullmatch(folder.name) and folder.is_dir() and not folder.is_symlink():
                    found.append(Stored(f"{shelf}/{folder.name}", _size(folder), folder.stat().st_mtime))
    return sorted(found, key=lambda stored: stored.last_used)


def _size(folder: str | Path) -> int:
    """With `scandir`, since Ctrl-C waits for this and a long run leaves many thousands of files."""
    size = 0
    with os.scandir(folder) as entries:
        for entry in entries:
            with contextlib.suppress(FileNotFoundError):  # a draft that has just been renamed
                size += _size(entry.path) if entry.is_dir(follow_symlinks=False) else entry.stat().st_size
    return size


def drop(folders: Iterable[str]) -> list[str]:
    """Deletes those of the folders that no running job has claimed, and returns the others."""
    root = cache_folder()
    with _bookkeeping(root):
        claimed, wanted = _claimed(root), set(folders)
        for folder in wanted - claimed:
            shutil.rmtree(root / folder, ignore_errors=True)
    return sorted(wanted & claimed)


def trim(bound: int) -> None:
    stored = contents()
    excess = sum(each.size for each in stored) - bound
    for oldest in stored:
        if excess > 0 and not drop([oldest.folder]):
            excess -= oldest.size
