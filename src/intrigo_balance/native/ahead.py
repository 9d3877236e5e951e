"""Compiling several entries side by side. Numba holds a lock on the whole process, so each core needs its own."""

import contextlib
import gc
import importlib
import os
import subprocess
import sys
from collections.abc import Iterable
from typing import Any

from intrigo_balance.folders import CACHE_VARIABLE, cache_folder
from intrigo_balance.native.jit import Entry
from intrigo_balance.progress import Progress

_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import _help; _help(sys.argv[1].split())"


def compile_ahead(entries: Iterable[Entry[..., Any]], progress: Progress, cores: int = 1) -> None:
    """Those that the cache lacks. Name the slowest first: each process takes the next that no other has begun."""
    lacking = [entry for entry in dict.fromkeys(entries) if entry.needs_compiling()]
    if not lacking:
        return
    why = next(filter(None, (entry.stored.why_unfit() for entry in lacking)), "")
    progress.say(
        f"Compiling the engine again, since {why}. This takes up to a minute."
        if why
        else "Compiling the engine. This takes up to a minute, and only happens once for each part of it."
    )
    progress.doing("Compiling")
    names = " ".join(f"{entry.function.__module__}:{entry.function.__name__}" for entry in lacking[1:])
    with contextlib.ExitStack() as helpers:
        for _ in range(min(cores, len(lacking)) - 1):
            with contextlib.suppress(OSError):  # what no helper compiles is compiled here, and a fault shows then
                helper = subprocess.Popen(
                    [sys.executable, "-c", _START, names, *map(str, sys.path)],
                    env=os.environ | {CACHE_VARIABLE: str(cache_folder())},
                    stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                )  # fmt: skip
                helpers.enter_context(helper)
                helpers.callback(helper.kill)
        for waits in (False, True):
            for entry in lacking:
                entry.load(waits)


def _help(names: list[str]) -> None:
    gc.disable()  # nearly all that compiling makes stays in use
    for module, _, name in (each.partition(":") for each in names):
        getattr(importlib.import_module(module), name).load(waits=False)
