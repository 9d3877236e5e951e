"""The cache of compiled code, prepared bots, games and unfinished work: storing, and staying within a size.

Each shelf holds folders, and a folder is what is dropped. Running jobs share a lock that dropping needs for
itself, so nothing goes while any job runs, and the last one to end trims the cache.
"""

import contextlib
import hashlib
import os
import re
import shutil
import sqlite3
import uuid
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from filelock import ReadWriteLock, Timeout

from intrigo_balance import numerals
from intrigo_balance.errors import InputError
from intrigo_balance.folders import cache_folder, is_temporary

SHELVES = {"compiled": "compiled code", "bots": "prepared bots", "games": "finished games", "work": "unfinished work"}
SIZE_VARIABLE = "INTRIGO_BALANCE_CACHE_MB"
_DEFAULT_MB = 500
_BLOCK = 4096  # bytes that a file takes on disk at the least, and most hold far fewer
_GAMES = ("games/", "work/")
_LOCK_SECONDS = 10  # where the file system has no locks, SQLite takes each for busy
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

    latest: ClassVar["Job | None"] = None

    def __init__(self) -> None:
        self._root = cache_folder()
        self._bound = size_bound()
        self._draft = f"{uuid.uuid4().hex}.part"
        self.folders: set[str] = set()
        self._unused: dict[str, set[str]] = {}
        self.lost_work = self.kept_work = False
        self._running = contextlib.ExitStack()
        with contextlib.suppress(OSError, sqlite3.Error):
            self._running.enter_context(self._running.enter_context(_lock()).read_lock(timeout=_LOCK_SECONDS))
        Job.latest = self

    @property
    def keeps_all(self) -> bool:
        return not (self.lost_work or is_temporary(self._root))

    def claim(self, folder: str) -> None:
        """Marks the folder as used just now, and notes what it holds."""
        if folder in self.folders:
            return
        self.folders.add(folder)
        with contextlib.suppress(OSError):
            (self._root / folder).mkdir(parents=True, exist_ok=True)
            os.utime(self._root / folder)
            self._unused[folder] = {file.name for file in (self._root / folder).iterdir() if file.suffix != ".part"}
            self.kept_work |= folder.startswith(_GAMES) and bool(self._unused[folder])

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
        draft = self._root / folder / self._draft
        try:
            draft.write_bytes(_seal(folder, name, content) + content)
            draft.replace(draft.with_name(name))
            self.kept_work |= folder.startswith(_GAMES)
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
        self._running.close()
        trim(self._bound, self.folders)


def how_to_go_on() -> str:
    """For a message about the latest job, which has been cut short."""
    job = Job.latest
    if job and not job.keeps_all:
        return "The cache could not keep all the finished games, so the same command will play some again."
    if job and job.kept_work:
        return "The finished games are kept: give the same command again to go on."
    return "Give the same command again to start over."


def _seal(folder: str, name: str, content: bytes) -> bytes:
    return hashlib.sha256(f"{folder}/{name}".encode() + content).digest()


def _lock() -> contextlib.closing[ReadWriteLock]:
    return contextlib.closing(ReadWriteLock(cache_folder() / "jobs.lock", is_singleton=False))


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
                size += _size(entry.path) if entry.is_dir(follow_symlinks=False) else max(entry.stat().st_size, _BLOCK)
    return size


def drop(folders: Iterable[str]) -> bool:
    """Deletes the folders, or returns False where a job is running."""
    with contextlib.ExitStack() as alone:
        try:
            alone.enter_context(alone.enter_context(_lock()).write_lock(blocking=False))
        except Timeout:
            return False
        except (OSError, sqlite3.Error):  # on a full disk, deleting is needed most
            pass
        for folder in folders:
            shutil.rmtree(cache_folder() / folder, ignore_errors=True)
    return True


def tidy(work_folders: Iterable[str]) -> None:
    """Once a report is written, its work is of no more use, and its games need no longer be spared."""
    drop(work_folders)
    job = Job.latest
    trim(size_bound(), [folder for folder in job.folders if not folder.startswith("games/")] if job else ())


def trim(bound: int, spared: Collection[str] = ()) -> None:
    stored, oldest = contents(), []
    excess = sum(each.size for each in stored) - bound
    for each in stored:
        if excess > 0 and each.folder not in spared:
            oldest.append(each.folder)
            excess -= each.size
    if oldest:
        drop(oldest)
