"""Whatever befalls a run, the same command ends with the same bytes."""

import json
import shutil
import signal
from pathlib import Path

import pytest
from long_runs.processes import MAIN_JOB, PATIENCE, kept, needs_signals, tables
from playing import matchup_of

from intrigo_balance.cache import SIZE_VARIABLE
from intrigo_balance.simulation import preparing, scheduler
from intrigo_balance.simulation.batch import Batch
from intrigo_balance.simulation.runners import Threads

# Lets 20 files into the cache, and refuses the rest and the report, as a disk does that fills up.
FILL_THE_DISK = """
import errno, itertools, os, pathlib
write, count = pathlib.Path.write_bytes, itertools.count()
def refuse(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")
def write_bytes(path, content):
    if path.suffix == ".part" and next(count) >= 20:
        refuse(write(path, content[:10]))
    return write(path, content)
pathlib.Path.write_bytes, os.fsync = write_bytes, refuse
"""


@pytest.fixture
def played(monkeypatch):
    """The batches that runs in this process really play."""
    batches, submit = [], Threads.submit
    monkeypatch.setattr(
        Threads, "submit", lambda self, batch, *more: batches.append(batch) or submit(self, batch, *more)
    )
    return batches


@pytest.fixture
def resume(cli, own_cache, played, unbroken, tmp_path):
    def check(damaged=()):
        whole = {file.name for file in kept(own_cache) if file not in damaged}
        answer = cli(*MAIN_JOB, "--jobs", 2)
        assert answer.status == 0, answer.err
        assert tables(tmp_path / "report") == unbroken
        assert whole
        assert whole.isdisjoint(batch.key for batch in played)

    return check


def test_two_threads_write_what_one_does(cli, own_cache, unbroken, tmp_path):
    assert cli(*MAIN_JOB, "--jobs", 2).status == 0
    assert tables(tmp_path / "report") == unbroken
    assert not kept(own_cache, "work"), "a finished run leaves no work behind"


def test_no_game_is_played_twice_and_the_bytes_are_the_same(cli, own_cache, unbroken, played, tmp_path):
    def rules_played(variant, *more):
        played.clear()
        assert cli(MAIN_JOB[0], variant, *MAIN_JOB[2:], *more).status == 0
        real = [each for each in played if isinstance(each, Batch) and each.deals.step > 1]  # others only time a game
        return {json.loads(each.written_rules)["money"]["income"] for each in real}

    assert rules_played("standard") == {0}
    assert rules_played("standard") == set()
    assert tables(tmp_path / "report") == unbroken
    assert rules_played("standard", "--set", "money.income=1", "--set", "money.bank=unlimited") == {1}
    beside_a_kept_baseline = tables(tmp_path / "report")
    shutil.rmtree(own_cache / "games")
    assert rules_played("standard", "--set", "money.income=1", "--set", "money.bank=unlimited") == {0, 1}
    assert tables(tmp_path / "report") == beside_a_kept_baseline


@pytest.mark.parametrize("library", ["numba", "numpy"])
def test_another_release_of_a_library_keeps_its_games_and_bots_apart(library, monkeypatch):
    def folders():
        matchup = matchup_of("standard", "expert")
        return {scheduler._games_folder(matchup, matchup.bots), scheduler._bots_folder(matchup)}

    before = folders()
    monkeypatch.setattr(f"{library}.__version__", "99.0")
    assert folders().isdisjoint(before)


def test_a_written_report_leaves_no_games_beyond_the_bound_and_none_of_a_users_bot(cli, own_cache, monkeypatch):
    Path("mine.py").write_text("class Bot:\n def choose(self, view, choices, rng):\n  return choices[0]\n")
    assert cli("run", "standard", "--bots", "mine.py:Bot,random,random,random", "--games", 4).status == 0
    assert not kept(own_cache)
    monkeypatch.setenv(SIZE_VARIABLE, "0")
    assert cli("run", "standard", "--bots", "random", "--games", 8).status == 0
    assert not kept(own_cache) and kept(own_cache, "compiled")


@needs_signals
def test_ctrl_c(processes, own_cache, resume, tmp_path):
    run = processes.tool(*MAIN_JOB)
    run.until(lambda: len(kept(own_cache)) >= 10)
    run.send_signal(signal.SIGINT)
    assert run.wait(PATIENCE) == 130
    assert "give the same command again" in run.said
    assert "Traceback" not in run.said
    assert not (tmp_path / "report").exists()
    resume()


@pytest.mark.slow
@needs_signals
def test_ctrl_c_does_not_wait_for_search_bots(processes, own_cache):
    announce = """
from intrigo_balance.simulation import scheduler
from intrigo_balance.simulation.batch import BatchRun
steps = BatchRun.steps
BatchRun.steps = lambda self, stop: print(self._batch.bots[0].text) or steps(self, stop)
"""
    run = processes.tool(*MAIN_JOB, "--bots", "search:budget=100000", prelude=announce)
    run.until(lambda: "search:budget=100000" in run.said)
    run.send_signal(signal.SIGINT)
    assert run.wait(PATIENCE) == 130
    assert "Give the same command again to start over" in run.said, "no game was finished"
    assert kept(own_cache, "bots")


@pytest.mark.slow
def test_kill_and_damage(processes, own_cache, resume, played, real_plans, monkeypatch):
    monkeypatch.setitem(preparing.PLANS, "quick", real_plans["quick"])  # as in the process that is killed
    run = processes.tool(*MAIN_JOB, "--jobs", "1")
    run.until(lambda: len(kept(own_cache)) >= 4)
    run.kill()
    run.wait()
    bots, work = kept(own_cache, "bots"), kept(own_cache)
    bots[0].write_bytes(bots[0].read_bytes()[:-1] + b"?!")
    for cut_short in work[::2]:
        cut_short.write_bytes(cut_short.read_bytes()[:100])
    spoilt = bots[0].read_bytes()
    resume(damaged=work[::2])
    assert bots[0].read_bytes() != spoilt
    assert {file.name for file in work[::2]} & {batch.key for batch in played}


@pytest.mark.slow
def test_full_disk(processes, own_cache, resume, tmp_path):
    run = processes.tool(*MAIN_JOB, "--jobs", "1", prelude=FILL_THE_DISK)
    assert run.wait(PATIENCE) == 1
    assert "is the disk full?" in run.said
    assert "no space left on device" in run.said
    assert "Traceback" not in run.said
    assert not list(tmp_path.glob("report/*.csv"))
    assert not list(own_cache.rglob("*.part"))
    resume()


@pytest.mark.slow
def test_two_runs_at_once_share_a_cache_and_a_folder(processes, own_cache, unbroken, tmp_path):
    for run in [processes.tool(*MAIN_JOB, "--jobs", "1") for _ in range(2)]:
        run.succeed()
    assert tables(tmp_path / "report") == unbroken
    assert not list(own_cache.glob("jobs/*.claims"))
