"""The size bound, the lock, and the `cache` command."""

import os

import pytest

from intrigo_balance import cache
from intrigo_balance.cache import SIZE_VARIABLE, Job, key_of
from intrigo_balance.folders import CACHE_VARIABLE, cache_folder
from intrigo_balance.progress import Progress
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant

OLD, MIDDLING, NEW = (f"{shelf}/{key_of(age)}" for age, shelf in enumerate(("work", "bots", "work")))
STRANGERS = ("notes.txt", "work/thesis.txt", "bots/mine/clever.py", "jobs/plumber.lock", f"photos/{key_of(0)}/a.jpg")


@pytest.fixture
def root(tmp_path, monkeypatch):
    """Three folders of 0.9 MB, among files that are not ours."""
    root = tmp_path / "cache"
    monkeypatch.setenv(CACHE_VARIABLE, str(root))
    monkeypatch.delenv(SIZE_VARIABLE, raising=False)
    job = Job()
    for age, folder in enumerate((OLD, MIDDLING, NEW)):
        job.save(folder, "file", bytes(900_000))
        os.utime(root / folder, (1e9 + age, 1e9 + age))
    job.close()
    for name in STRANGERS:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("mine")
    yield root
    assert all((root / name).read_text() == "mine" for name in STRANGERS)


def folders():
    return [each.folder for each in cache.contents()]


@pytest.mark.parametrize(("megabytes", "left"), [(3, [OLD, MIDDLING, NEW]), (2, [MIDDLING, NEW]), (1, [NEW]), (0, [])])
def test_a_job_ends_by_dropping_the_oldest(root, monkeypatch, megabytes, left):
    monkeypatch.setenv(SIZE_VARIABLE, str(megabytes))
    Job().close()
    assert folders() == left


def test_use_makes_a_folder_new(root):
    job = Job()
    assert job.load(OLD, "file")
    job.close()
    assert folders() == [MIDDLING, NEW, OLD]


def test_a_job_keeps_its_own_work_beyond_the_bound(root, monkeypatch):
    monkeypatch.setenv(SIZE_VARIABLE, "0")
    job = Job()
    job.claim(OLD)
    job.close()
    assert folders() == [OLD]


def test_nothing_is_dropped_while_a_job_runs(root, processes, cli):
    claim = f"from intrigo_balance.cache import Job; job = Job(); job.claim({OLD!r})"
    other = processes.python(f"{claim}; print('in'); import time; time.sleep(600)")
    other.until(lambda: other.said == "in\n")
    cache.trim(0)
    assert "running job" in cli("cache", "--clear").out
    assert len(folders()) == 3
    other.kill()
    other.wait()
    assert "Cleared." in cli("cache", "--clear").out
    assert folders() == []


def test_games_are_said_to_be_kept_only_if_they_are(root):
    job = Job()
    job.save(MIDDLING, "a bot", b"")
    assert cache.how_to_go_on() == "Give the same command again to start over."
    job.save(f"work/{key_of(9)}", "games", b"")
    assert "The finished games are kept" in cache.how_to_go_on()
    (root / NEW / "in the way").mkdir()
    job.save(NEW, "in the way", b"")
    job.close()
    assert "could not keep all" in cache.how_to_go_on()


def test_a_damaged_lock_stops_nothing(root):
    (root / "jobs.lock").write_text("rubbish" * 100)
    Job().close()
    assert cache.drop([OLD]) and folders() == [MIDDLING, NEW]


def test_showing_deletes_nothing(root, cli):
    answer = cli("cache")
    assert answer.status == 0
    assert "1.8 MB" in answer.out
    assert "0.9 MB" in answer.out
    assert len(folders()) == 3


def test_a_bad_bound_is_refused(root, cli, monkeypatch):
    monkeypatch.setenv(SIZE_VARIABLE, "lots")
    answer = cli("cache")
    assert answer.status == 2
    assert SIZE_VARIABLE in answer.err


def test_a_file_under_another_name_is_not_believed(root):
    (root / OLD / "file").rename(root / OLD / "other")
    job = Job()
    assert job.load(OLD, "other") is None
    job.close()


def test_a_job_knows_whether_a_folder_holds_another_commands_work(root):
    job = Job()
    job.save(OLD, "mine", b"")
    assert not job.has_used_all(OLD)
    job.load(OLD, "file")
    assert job.has_used_all(OLD)
    job.close()


def test_a_cache_that_cannot_be_made_gives_way_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "file" / "cache"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert cache_folder().parent == tmp_path
    assert cache_folder().is_dir()


@pytest.mark.parametrize(("name", "is_kept"), [("cache", True), ("intrigo-balance-once-x", False)])
def test_a_long_job_promises_to_keep_its_work_only_in_a_lasting_cache(tmp_path, monkeypatch, name, is_kept):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / name))
    monkeypatch.setattr(Scheduler, "_time_a_game", lambda self, matchup: 1_000.0)
    said, progress = [], Progress()
    progress.say = said.append
    with Scheduler(1, progress=progress) as scheduler:
        scheduler.expect([Settings(bots="random").matchup(load_variant("standard"))])
    assert "Ctrl-C stops it" in said[-1]
    assert ("keeps what is done" in said[-1]) == is_kept
