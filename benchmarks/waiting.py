"""How long a user waits, against release 1.1: each command is a process of its own, and the two take turns.

    python benchmarks/waiting.py [OPTION ...]

The options, such as `--bots random --games 80`, go to every command. Without any, the settings are the default ones,
and this takes about a quarter of an hour on two cores. Linux only. Memory is the peak sum over a command's processes.
"""

import compileall
import contextlib
import csv
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import release_1_1

from intrigo_balance.catalog.metrics import HEADLINE

FIRST = "run more_money"
# Rules that no run has met yet. Under the last of each list, the bank runs dry.
NEW = ["scoring: {ties: first_placed}", "costs: {all: [2, 3, 4]}", "money: {income: 2}"]
SAVED = ["scoring: {ties: richer}", "costs: {all: [1, 3, 5]}", "money: {income: 1}"]
SWEEP = "sweep standard --effort quick --vary money.starting_ducats=0..3"


class Took(NamedTuple):
    seconds: float
    megabytes: float


def megabytes_of(process):
    """With its children, and with shared pages counted once."""
    try:
        own = int(Path(f"/proc/{process}/smaps_rollup").read_text().partition("Pss:")[2].split()[0]) / 1024
        children = " ".join(file.read_text() for file in Path(f"/proc/{process}/task").glob("*/children"))
    except (OSError, IndexError):  # it has just ended
        return 0
    return own + sum(map(megabytes_of, children.split()))


class Release:
    """With a working folder and a cache of its own, both empty."""

    def __init__(self, package, folder, options):
        self.package, self.folder, self.options = package, Path(folder, package), options
        self.folder.mkdir()
        paths = [str(release_1_1.HOME), *filter(None, [os.getenv("PYTHONPATH")])]
        self.environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONDONTWRITEBYTECODE": ""}
        self.environment[f"{package.upper()}_CACHE"] = str(self.folder / "cache")
        # An install would have left the bytecode.
        compileall.compile_dir(find_spec(package).submodule_search_locations[0], quiet=1)

    def start(self, command, **streams):
        plays = command.startswith(("run", "sweep"))
        words = [*command.split(), *(["--out", "report", *self.options] if plays else [])]
        return subprocess.Popen(
            [sys.executable, "-m", self.package, *words], cwd=self.folder, env=self.environment, **streams
        )

    def run(self, command, rules=""):
        (self.folder / "ours.yaml").write_text(rules)
        shutil.rmtree(self.folder / "report", ignore_errors=True)
        with tempfile.TemporaryFile() as said:
            began, peak, process = time.perf_counter(), 0, self.start(command, stdout=said, stderr=said)
            while process.returncode is None:
                peak = max(peak, megabytes_of(process.pid))
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.25)
            if process.returncode:
                said.seek(0)
                sys.exit(f"{self.package} {command}: {said.read().decode()}")
        return Took(time.perf_counter() - began, peak)

    def widths(self):
        """Of the last report's headline intervals: those of the figures, and those of the changes."""
        found = {}
        for table in ("summary", "comparison"):
            for row in csv.DictReader((self.folder / f"report/{table}.csv").read_text().splitlines()):
                if row["metric"] in (each.name for each in HEADLINE) and row["low"] and row["high"]:
                    found[table, row["variant"], row["metric"]] = float(row["high"]) - float(row["low"])
        return found

    def watch(self, saves):
        """For each save, the seconds to the verdict in the terminal, and to the page."""
        file, waits = self.folder / "ours.yaml", []
        file.write_text("money: {starting_ducats: 4}")
        command, streams = "run ours.yaml --effort quick --watch", {"stdout": subprocess.PIPE, "text": True}
        with self.start(command, stderr=subprocess.DEVNULL, **streams) as process:
            try:
                for rules in (None, *saves):
                    began = time.perf_counter()
                    if rules:
                        file.write_text(rules)
                    process.stdout.readline()
                    verdict = time.perf_counter() - began
                    next(line for line in process.stdout if line.startswith("The full report"))
                    waits.append((verdict, time.perf_counter() - began))
                    time.sleep(1)
            finally:
                process.terminate()
        return waits[1:]


def show(name, old, new, unit="s"):
    print(f"{name:58} {old:7.1f} {unit:2} {new:7.1f} {unit:2} {new / old:6.2f}", flush=True)


def main(options):
    with tempfile.TemporaryDirectory() as folder:
        old, new = (Release(package, folder, options) for package in ("intrigo_1_1", "intrigo_balance"))
        memory, widths = [], []

        def in_turn(name, command, rules=""):
            before, now = old.run(command, rules), new.run(command, rules)
            show(name, before.seconds, now.seconds)
            if command.startswith("run"):
                memory.append((before.megabytes, now.megabytes))
                wide, narrow = old.widths(), new.widths()
                widths.extend(narrow[key] / wide[key] for key in wide.keys() & narrow if 0 < wide[key] < math.inf)

        print(f"{'':58} {'1.1':>7}    {'now':>7}    {'ratio':>6}")
        for command in ("--help", "list", "new first"):
            in_turn(command, command)
        in_turn("First report, with an empty cache", FIRST)
        for rules in NEW:
            in_turn(f"A new variant: {rules}", "run ours.yaml", rules)
        show("Memory, first report", *memory[0], "MB")
        show("Memory, a new variant", *map(max, zip(*memory[1:], strict=True)), "MB")
        print(
            f"Headline intervals, width now over 1.1's: median {statistics.median(widths):.2f}, most {max(widths):.2f}"
        )

        old.run("run standard --effort quick")  # as the watch's first turn does, this trains the baseline's bots
        for rules, (verdict, page) in zip(SAVED, new.watch(SAVED), strict=True):
            before = old.run("run ours.yaml --effort quick", rules).seconds
            show(f"From saving to the verdict: {rules}", before, verdict)
            show("    to the page", before, page)

        usual, large = new.run(f"{SWEEP} --seed 1"), new.run(f"{SWEEP} --seed 2 --vary money.consolation=0..9")
        show("Now only: a sweep of 4 rows, and one of 40", usual.seconds, large.seconds)


if __name__ == "__main__":
    main(sys.argv[1:])
