"""`--cluster`, against a real scheduler and worker processes."""

import operator
import re
import signal
import socket
import sys

import distributed
import pytest
from distributed import Client
from long_runs.dask_processes import WITHOUT_THE_PACKAGE, Scheduler
from long_runs.processes import MAIN_JOB, PATIENCE, Processes, needs_signals, tables, until

import intrigo_balance
from intrigo_balance.errors import IntrigoError
from intrigo_balance.progress import Progress
from intrigo_balance.simulation.cluster import Cluster, census, link
from intrigo_balance.simulation.cluster.address import read_address

ANOTHER_VERSION = "import intrigo_balance.version as version; version.__version__ = '0.0.1'"
ANOTHER_DASK = """
import distributed.worker
real = distributed.worker.get_versions()
distributed.worker.get_versions = lambda: real | {"packages": real["packages"] | {"distributed": "2024.1.0"}}
"""
OTHER_SOURCES = "import intrigo_balance.native.sources as sources; sources.code_fingerprint = lambda: 'edited'"
# Holds on to its third batch, so that it is sure to be killed in the middle of one.
STALL = """
import itertools, time
from intrigo_balance.simulation.batch import Batch
play, count = Batch.play, itertools.count()
def stall(self, stop):
    if next(count) == 2:
        print("stalled")
        time.sleep(600)
    return play(self, stop)
Batch.play = stall
"""
# A game of this bot takes minutes.
DAWDLER = """
import time
class Bot:
    def choose(self, view, choices, rng):
        print("dawdling", flush=True)
        time.sleep(1)
        return choices[0]
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, new_cache):
    """Two workers, which share no cache with each other or with the command."""
    with Processes(tmp_path_factory.mktemp("cluster")) as processes:
        scheduler = Scheduler(processes)
        scheduler.workers = [scheduler.worker(name, cache=new_cache()) for name in ("first", "second")]
        yield scheduler


@pytest.fixture(scope="module")
def empty_cluster(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("empty")) as processes:
        yield Scheduler(processes)


def wait_for_no_tasks(scheduler):
    with Client(scheduler.address, set_as_default=False) as client:
        until(lambda: not client.who_has() and not any(client.processing().values()))
        until(lambda: not any(client.run(lambda dask_worker: len(dask_worker.state.tasks)).values()))


def test_same_bytes_as_on_this_machine(cli, cluster, own_cache, unbroken, tmp_path, monkeypatch):
    held, close = [], Cluster.close

    def close_when_released(self):
        wait_for_no_tasks(cluster)  # while still connected, since leaving releases everything
        held.append(self.threads())
        close(self)

    monkeypatch.setattr(Cluster, "close", close_when_released)
    answer = cli(*MAIN_JOB, "--cluster", cluster.address)
    assert answer.status == 0, answer.err
    assert tables(tmp_path / "report") == unbroken
    assert held == [2]


@pytest.mark.slow
def test_a_killed_worker_loses_nothing(processes, cluster, own_cache, new_cache, unbroken, tmp_path):
    doomed = cluster.worker("doomed", STALL, new_cache())
    run = processes.tool(*MAIN_JOB, "--cluster", cluster.address, "--quiet")
    run.until(lambda: "stalled" in doomed.said)
    doomed.kill()
    assert run.succeed().said == ""
    assert tables(tmp_path / "report") == unbroken


def test_the_error_of_a_users_bot_is_its_own(cli, cluster, tmp_path):
    (tmp_path / "bot.py").write_text("class Bot:\n    def choose(self, view, choices, rng):\n        return 1 / 0\n")
    answer = cli(*MAIN_JOB, "--bots", "bot.py:Bot", "--cluster", cluster.address)
    assert answer.status == 1
    assert re.search(r"^The bot bot.py:Bot, .* raised ZeroDivisionError: .* \(bot.py, line 3\)$", answer.err, re.M)


@pytest.mark.slow
def test_a_class_reaches_the_workers_and_is_named_when_it_loops(cluster):
    class Loops:
        def choose(self, view, choices, rng):
            from intrigo_balance.bots import watchdog

            before, watchdog.PATIENCE_SECONDS = watchdog.PATIENCE_SECONDS, 0
            try:
                while True:
                    pass
            finally:
                watchdog.PATIENCE_SECONDS = before

    class Impatient(Progress):
        def say(self, message):
            if "Loops" in message:
                raise TimeoutError(message)

    with pytest.raises(TimeoutError, match="class Loops, in seat 1 of game 1, round 1, pick 1 of the draft, has not"):
        intrigo_balance.run("standard", bots=Loops, games=1, cluster=cluster.address, progress=Impatient())
    wait_for_no_tasks(cluster)


@pytest.mark.slow
@needs_signals
def test_ctrl_c_stops_the_workers(processes, cluster, own_cache, tmp_path):
    (tmp_path / "bot.py").write_text(DAWDLER)
    run = processes.tool(*MAIN_JOB, "--bots", "bot.py:Bot", "--cluster", cluster.address)
    run.until(lambda: any("dawdling" in worker.said for worker in cluster.workers))
    run.send_signal(signal.SIGINT)
    assert run.wait(PATIENCE) == 130
    assert "Give the same command again to start over" in run.said
    wait_for_no_tasks(cluster)
    assert all(worker.said.count("dawdling") < 30 for worker in cluster.workers), "a game was played out"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "prelude", "cause"),
    [
        ("older", ANOTHER_VERSION, "runs intrigo-balance 0.0.1"),
        ("edited", OTHER_SOURCES, "(code edited)"),
        ("bare", WITHOUT_THE_PACKAGE, "cannot load intrigo-balance"),
    ],
    ids=["version", "sources", "no package"],
)
def test_other_code_is_refused_by_name_and_unopened(empty_cluster, name, prelude, cause):
    class Unopenable:
        def __reduce__(self):
            return int, ("fails when it is unpickled",)

    runner = Cluster(empty_cluster.address, Progress())
    future = runner.submit(Unopenable())
    worker = empty_cluster.worker(name, prelude)  # it joins late
    try:
        with pytest.raises(IntrigoError, match=rf"The worker {name} \(tcp://.*\) is refused: .*{re.escape(cause)}"):
            future.result(PATIENCE)
    finally:
        runner.close()
        worker.kill()
        worker.wait()


@pytest.mark.slow
def test_waiting_for_workers_and_losing_the_scheduler(processes, new_cache):
    scheduler = Scheduler(processes)
    run = processes.tool(*MAIN_JOB, "--cluster", scheduler.address)
    run.until(lambda: "Waiting for a worker" in run.said)
    late = scheduler.worker("late", STALL, new_cache())
    run.until(lambda: "stalled" in late.said)
    scheduler.process.kill()
    assert run.wait(PATIENCE) == 1
    assert run.said.splitlines()[-1].startswith(f"Lost the Dask scheduler at {scheduler.address}.")
    assert not re.search("Traceback|distributed|Warning", run.said)


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr(link, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        answer = cli(*MAIN_JOB, "--cluster", address)
    assert answer.status == 1
    assert answer.err.startswith(f"Cannot reach a Dask scheduler at {address}: no answer.")


@pytest.mark.parametrize("address", ["", "localhost", "http://127.0.0.1:1", "127.0.0.1:99999", "tcp://:1", "a b:1"])
def test_a_malformed_address(cli, address):
    answer = cli(*MAIN_JOB, "--cluster", address)
    assert answer.status == 2
    assert answer.err.startswith("--cluster must be the address")


def test_addresses_as_typed():
    assert read_address(" TCP://localhost:8786/ ") == "tcp://localhost:8786"
    assert read_address("[::1]:8786") == "[::1]:8786"


def test_a_missing_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    answer = cli(*MAIN_JOB, "--cluster", "127.0.0.1:1")
    assert answer.status == 1
    assert "pip install" in answer.err


@pytest.mark.slow
def test_a_scheduler_with_another_dask_is_named(cli, empty_cluster, monkeypatch):
    theirs = distributed.__version__
    monkeypatch.setattr(distributed, "__version__", "2024.1.0")
    answer = cli(*MAIN_JOB, "--cluster", empty_cluster.address)
    assert answer.status == 1
    assert f"scheduler at {empty_cluster.address} runs Dask {theirs}, and this machine runs 2024.1.0" in answer.err


@pytest.mark.slow
def test_a_worker_that_joins_with_another_dask_is_named(empty_cluster):
    runner = Cluster(empty_cluster.address, Progress())
    job = runner.submit(None, operator.is_not)
    worker = empty_cluster.worker("dated", ANOTHER_DASK)
    try:
        with pytest.raises(IntrigoError, match=r"The worker dated \(tcp://.*\) runs Dask 2024\.1\.0"):
            until(lambda: not runner.threads())
        assert not job.done(), "a real one would have died of it"
    finally:
        runner.close()
        worker.kill()
        worker.wait()


@pytest.mark.slow
@needs_signals
def test_a_frozen_worker_is_named_and_its_jobs_go_elsewhere(cluster, monkeypatch):
    monkeypatch.setattr(census, "FROZEN_SECONDS", 3)
    progress, said = Progress(), []
    progress.say = said.append
    runner, frozen = Cluster(cluster.address, progress), cluster.workers[0]
    frozen.send_signal(signal.SIGSTOP)
    try:
        jobs = [runner.submit(bytes(2_000_000), operator.is_not) for _ in range(6)]  # any function, and a large job
        until(lambda: runner.threads() and all(job.done() for job in jobs))
        assert [job.result() for job in jobs] == [True] * 6
        assert re.match(r"The worker first \(tcp://.*\) has not answered for 3 s", said[0])
        frozen.send_signal(signal.SIGCONT)
        until(lambda: runner.threads() == 2)
    finally:
        frozen.send_signal(signal.SIGCONT)
        runner.close()
    wait_for_no_tasks(cluster)
