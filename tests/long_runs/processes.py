"""Real processes for tests: starting them, waiting on what they do, and ending them."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import pytest

from intrigo_balance.folders import CACHE_VARIABLE

MAIN_JOB = ("run", "standard", "--bots", "greedy", "--effort", "quick", "--games", "800", "--out", "report")
PATIENCE = 300  # seconds; only a hang should reach it

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")

# A shell starts its background jobs with Ctrl-C ignored, and children inherit that.
_HEED_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"


def until(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def tables(folder: Path) -> dict[str, bytes]:
    found = {file.name: file.read_bytes() for file in folder.glob("*.csv")}
    assert {"summary.csv", "games.csv"} <= found.keys()
    return found


def kept(cache: Path, *shelves: str) -> list[Path]:
    files = [file for shelf in shelves or ("games", "work") for file in cache.glob(f"{shelf}/*/*")]
    return sorted(file for file in files if file.suffix != ".part")


class Process(subprocess.Popen):
    log: Path

    @property
    def said(self) -> str:
        """Standard output and standard error, so far."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    def until(self, condition: Callable[[], Any]) -> Any:
        def while_alive() -> Any:
            is_alive, found = self.poll() is None, condition()
            assert found or is_alive, self.said
            return found

        return until(while_alive)

    def succeed(self) -> Self:
        assert self.wait(PATIENCE) == 0, self.said
        return self


class Processes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._started: list[Process] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        for process in self._started:
            process.kill()
            process.wait()

    def python(self, code: str, *arguments: str, cache: Path | None = None) -> Process:
        log = self.folder / f"process-{len(self._started)}.log"
        environment = os.environ | ({CACHE_VARIABLE: str(cache)} if cache else {})
        with log.open("wb") as output:
            process = Process(
                [sys.executable, "-u", "-c", f"{_HEED_CTRL_C}\n{code}", *arguments],
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        process.log = log
        self._started.append(process)
        return process

    def tool(self, *arguments: str, cache: Path | None = None, prelude: str = "") -> Process:
        """The command line, after `prelude` has run in the same process."""
        return self.python(f"{prelude}\nfrom intrigo_balance.cli import main; main()", *arguments, cache=cache)
