"""Compiling several entries side by side. Numba holds a lock on the whole process, so each core needs its own."""

import contextlib
import importlib
from collections.abc import Iterable
from typing import Any

from intrigo_balance.cores import core_count, meanwhile
from intrigo_balance.native.jit import Entry
from intrigo_balance.progress import Progress


def compile_ahead(entries: Iterable[Entry[..., Any]], progress: Progress, jobs: int | None = None) -> None:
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
    names = [(entry.function.__module__, entry.function.__name__) for entry in lacking[1:]]
    with contextlib.ExitStack() as helpers:
        for _ in range(min(jobs or len(lacking), len(lacking), core_count()) - 1):
            helpers.enter_context(meanwhile(_help, names))
        for waits in (False, True):
            for entry in lacking:
                entry.load(waits)


def _help(names: list[tuple[str, str]]) -> None:
    for module, name in names:
        getattr(importlib.import_module(module), name).load(waits=False)
