import errno
import hashlib
import itertools
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.reporting.render import charts
from intrigo_balance.reporting.render.document import Chart, Picture, Report
from intrigo_balance.reporting.render.folder import check_folder, safe_name, write_report
from intrigo_balance.reporting.render.manifest import MANIFEST
from intrigo_balance.reporting.render.plots import Panels


@pytest.fixture(autouse=True)
def quick_charts(monkeypatch):
    monkeypatch.setattr(charts, "draw_chart", lambda chart: Picture(chart.title.encode().ljust(24)))


@pytest.fixture
def out(tmp_path):
    """A folder with the old report in it."""
    return write_report(report("old"), tmp_path / "out")


def report(word, **files):
    frame = pd.DataFrame({word: [0.5]})
    tables = {"summary.csv": frame, f"{word}.csv": lambda: [frame, frame]}
    return Report(word, "", [Chart(word, word, Panels([]))], [], tables, {"run.json": word, **files})


def contents(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items()}


def fresh(word, tmp_path):
    return contents(write_report(report(word), tmp_path / f"fresh_{word}"))


def interrupt_step(patch, step, fault):
    """Call `fault` just before the `step`th change to the disk."""
    steps = itertools.count()

    def watched(function):
        def call(*arguments, **options):
            if next(steps) == step:
                fault()
            return function(*arguments, **options)

        return call

    patch.setattr(os, "fsync", watched(lambda descriptor: None))
    patch.setattr(shutil, "rmtree", watched(shutil.rmtree))
    patch.setattr(Path, "replace", watched(Path.replace))


STEPS = range(16)  # 7 files written, the journal put in place, 6 files moved, the manifest, the clearing up


def test_a_report_folder(tmp_path):
    folder = write_report(report("new", lines=lambda: ["å\n", "b\n"]), tmp_path / "a" / "b", csv="excel")
    files = contents(folder)
    assert set(files) == {
        MANIFEST,
        "report.md",
        "report.html",
        "charts/new.png",
        "summary.csv",
        "new.csv",
        "run.json",
        "lines",
    }
    assert files["new.csv"].decode() == "\ufeffnew\n0,5\n0,5\n"
    assert files["lines"].decode() == "å\nb\n"


def test_a_new_report_replaces_the_old_and_spares_the_users_files(out, tmp_path):
    mine = {"notes.txt": b"mine", "charts/mine.png": b"mine", "old.csv": b"edited"}
    for name, content in mine.items():
        (out / name).write_bytes(content)
    write_report(report("new"), out)
    assert contents(out) == fresh("new", tmp_path) | mine


@pytest.mark.parametrize("name", ["new.csv", "charts/new.png", "report.md"])
def test_a_clash_with_a_users_file_changes_nothing(name, out):
    (out / name).write_text("mine")
    before = contents(out)
    with pytest.raises(InputError, match=name):
        write_report(report("new"), out)
    assert contents(out) == before


def test_a_link_is_never_followed(out, tmp_path):
    (out / "charts").rename(tmp_path / "elsewhere")
    (out / "charts").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="charts is not a plain folder"):
        write_report(report("new"), out)
    write_report(Report("No charts", "", []), out)
    assert list(contents(tmp_path / "elsewhere")) == ["old.png"]


def test_an_edited_manifest_deletes_nothing_of_the_users(out, tmp_path):
    victims = [tmp_path / "outside.txt", out / "notes.txt"]
    for victim in victims:
        victim.write_text("mine")
    manifest = json.loads((out / MANIFEST).read_text())
    names = ["../outside.txt", str(victims[0]), "charts/../../outside.txt", "", "\0"]
    manifest["files"] |= dict.fromkeys(names, hashlib.sha256(b"mine").hexdigest()) | {"notes.txt": "0"}
    (out / MANIFEST).write_text(json.dumps(manifest))
    write_report(report("new"), out)
    assert all(victim.exists() for victim in victims)


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"files": 3}'])
def test_with_a_damaged_manifest_nothing_counts_as_ours(damage, out):
    (out / MANIFEST).write_bytes(damage)
    with pytest.raises(InputError, match=r"report\.md is not from an earlier report"):
        write_report(report("new"), out)


def test_a_name_cannot_leave_the_folder(tmp_path):
    with pytest.raises(ValueError, match="Not names within"):
        write_report(report("new", **{"../up": "x"}), tmp_path / "out")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), IntrigoError)],
)
def test_a_fault_at_any_step_leaves_one_whole_report(step, fault, raised, out, tmp_path, monkeypatch):
    def fail():
        raise fault

    with monkeypatch.context() as patch, pytest.raises(raised):
        interrupt_step(patch, step, fail)
        write_report(report("new"), out)
    assert contents(out) == fresh("old" if step <= 7 else "new", tmp_path)


@pytest.mark.parametrize("step", STEPS)
def test_the_next_run_mends_what_a_killed_one_left(step, out, tmp_path, monkeypatch):
    killed = tmp_path / "killed"  # a copy is what kill -9 would leave at that moment
    with monkeypatch.context() as patch:
        interrupt_step(patch, step, lambda: shutil.copytree(out, killed))
        write_report(report("new"), out)
    check_folder(killed)
    assert contents(killed) == fresh("old" if step <= 7 else "new", tmp_path)
    write_report(report("third"), killed)
    assert contents(killed) == fresh("third", tmp_path)


def test_mending_spares_a_file_that_the_user_has_added_since(out, tmp_path, monkeypatch):
    killed = tmp_path / "killed"
    with monkeypatch.context() as patch:
        interrupt_step(patch, 8, lambda: shutil.copytree(out, killed))
        write_report(report("new"), out)
    (killed / "new.csv").write_text("mine")
    with pytest.raises(InputError, match=r"new\.csv"):
        write_report(report("third"), killed)
    assert (killed / "new.csv").read_text() == "mine"


def test_a_full_disk_is_explained_and_leaves_no_new_folder(tmp_path):
    def lines():
        yield "first"
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(IntrigoError, match=r"no space left on device.*still whole"):
        write_report(report("new", lines=lines), tmp_path / "out")
    assert not any(tmp_path.iterdir())


def test_runs_into_one_folder_take_turns(tmp_path):
    events = []

    def lines():
        events.append("in")
        time.sleep(0.06)
        yield "text"
        events.append("out")

    reports = [report(word, lines=lines) for word in "abcde"]
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda one: write_report(one, tmp_path / "out"), reports))
    assert events == ["in", "out"] * 5
    files = contents(tmp_path / "out")
    assert files == fresh(files["run.json"].decode(), tmp_path) | {
        "lines": b"text",
        MANIFEST: files[MANIFEST],
    }


def test_checking_a_good_folder_leaves_no_trace(out, tmp_path):
    (out / "notes.txt").touch()
    before = sorted(tmp_path.rglob("*"))
    check_folder(out)
    check_folder(tmp_path / "not" / "yet")
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("summary.csv", "is a file"),
        ("summary.csv/below", "is a file"),
        (".", r"summary\.csv is not from an earlier report"),
        ("new/" + "x" * 300, "Cannot write"),
        ("a\0b", "Cannot write"),
    ],
)
def test_a_bad_folder_is_refused(path, message, tmp_path):
    (tmp_path / "summary.csv").touch()
    with pytest.raises(InputError, match=message):
        check_folder(tmp_path / path)
    assert [file.name for file in tmp_path.iterdir()] == ["summary.csv"]


def test_a_folder_that_is_not_writable_is_refused(tmp_path, monkeypatch):
    def deny(*arguments):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="permission denied"):
        patch.setattr(os, "open", deny)  # file modes would not stop root
        check_folder(tmp_path)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("more_money", "more_money"),
        ("Ha\u030andverk v1.2", "Håndverk_v1.2"),
        ("../../etc/passwd", "etc_passwd"),
        ("C:\\a|b<c>", "C_a_b_c"),
        ("..", "report"),
        ("=1+1\n\x1b[31m", "1+1"),
        ("-rf. ", "rf"),
        ("NUL.txt", "_NUL.txt"),
        ("骰" * 200, "骰" * 33),
    ],
)
def test_safe_name(text, name):
    assert safe_name(text) == name
