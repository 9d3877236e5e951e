"""Paths as users type them, and the folder for what the tool can make again: compiled code, bots and games."""

import atexit
import contextlib
import functools
import os
import shutil
import tempfile
import uuid
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "INTRIGO_BALANCE_CACHE"
_THROWAWAY = "intrigo-balance-once-"


def cache_folder() -> Path:
    """The user's cache folder, or a temporary one where that cannot be written to."""
    wanted = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("intrigo-balance", appauthor=False)
    return _writable(typed_path(wanted).absolute())


def is_temporary(cache: Path) -> bool:
    """Whether it is the last resort, which no later run will find."""
    return cache.name.startswith(_THROWAWAY)


def typed_path(path: str | os.PathLike[str]) -> Path:
    """A leading ~ is the home folder, since neither cmd.exe nor Python expands it."""
    try:
        return Path(path).expanduser()
    except (RuntimeError, ValueError):  # ~name, where no user has that name
        return Path(path)


def new_trial_folder(parent: Path) -> Path:
    """Tries once. On Windows, `tempfile` takes a refusal for a name in use, and tries two billion others."""
    trial = parent / f".intrigo-balance-{uuid.uuid4().hex[:12]}"
    trial.mkdir()
    return trial


def take_lock(path: str | Path, *, wait: bool = True) -> contextlib.ExitStack:
    """Closing what it gives lets go. Unless it may `wait`, it raises `Timeout` where another holds the lock.

    Where no lock can be had, as on some network drives, the work goes on without one. A marker file would not do in
    its place: one that a crash left behind would be waited for without end.
    """
    from filelock import FileLock, Timeout  # slow to import, and `--help` needs this module

    held, lock = contextlib.ExitStack(), FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        held.enter_context(lock.acquire(blocking=wait))
    except Timeout:
        raise
    except OSError:
        pass
    return held


@functools.cache
def _writable(wanted: Path) -> Path:
    for is_fallback in (False, True):
        try:
            folder = _private_temporary_folder() if is_fallback else wanted
            folder.mkdir(parents=True, exist_ok=True)
            new_trial_folder(folder).rmdir()
        except OSError:
            continue
        return folder
    folder = Path(tempfile.mkdtemp(prefix=_THROWAWAY))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _private_temporary_folder() -> Path:
    """Compiled code is loaded from the cache, so nobody else may be able to write there."""
    if not hasattr(os, "getuid"):
        return Path(tempfile.gettempdir()) / "intrigo-balance"
    folder = Path(tempfile.gettempdir()) / f"intrigo-balance-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(folder)
    return folder
