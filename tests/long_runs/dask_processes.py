"""A real Dask scheduler and its workers, on loopback and without dashboards."""

import re

from long_runs.processes import Process, Processes

WITHOUT_THE_PACKAGE = "import sys; sys.modules['intrigo_balance'] = None"
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
_DASK = "from dask.__main__ import main; main()"


class Scheduler:
    def __init__(self, processes: Processes) -> None:
        self._processes = processes
        self.process = processes.python(f"{WITHOUT_THE_PACKAGE}\n{_DASK}", "scheduler", "--port", "0", *_LOOPBACK)
        self.address = self.process.until(lambda: re.search(r"Scheduler at:\s+(\S+)\n", self.process.said))[1]

    def worker(self, name: str, prelude: str = "", cache=None) -> Process:
        """Each has a working folder of its own, as it might on another machine."""
        home = self._processes.folder / name
        home.mkdir()
        options = ("--name", name, "--nthreads", "1", "--no-nanny", "--local-directory", str(home), *_LOOPBACK)
        code = f"import os; os.chdir({str(home)!r})\n{prelude}\n{_DASK}"
        worker = self._processes.python(code, "worker", self.address, *options, cache=cache)
        worker.until(lambda: "Registered to" in worker.said)
        return worker
