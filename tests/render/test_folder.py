import errno
import itertools
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from playing import slow_but

from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.reporting.render import charts
from intrigo_balance.reporting.render.document import Chart, Picture, Report
from intrigo_balance.reporting.render.folder import check_folder, safe_name, write_report
from intrigo_balance.reporting.render.plots import Panels
from intrigo_balance.reporting.render.swap import LISTING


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
    for name in ("replace", "rename", "unlink"):
        patch.setattr(Path, name, watched(getattr(Path, name)))


def whole_reports(folder, tmp_path):
    """Those that lie in the folder itself, and then in its earlier-N, with no file missing or changed."""
    known = {word: fresh(word, tmp_path) for word in ("old", "new", "third")}
    places = [folder, *sorted(folder.glob("earlier-*"))]
    return [word for place in places for word, files in known.items() if files.items() <= contents(place).items()]


def earlier(files, number=1):
    return {f"earlier-{number}/{name}": content for name, content in files.items()}


# Clearing up, 7 files written, 7 copied, the copy renamed, 6 removed, 7 moved in, clearing up.
STEPS = slow_but(range(30), 3, 11, 15, 19, 26)


def test_a_report_folder(tmp_path):
    folder = write_report(report("new", lines=lambda: ["å\n", "b\n"]), tmp_path / "a" / "b", csv="excel")
    files = contents(folder)
    assert set(files) == {
        LISTING,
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


def test_the_old_report_moves_aside_whole_and_the_users_files_stay(out, tmp_path):
    (out / "old.csv").write_text("edited")
    old, mine, said = contents(out), {"notes.txt": b"mine", "charts/mine.png": b"mine"}, []
    for name, content in mine.items():
        (out / name).write_bytes(content)
    write_report(report("new"), out, say=said.append)
    assert contents(out) == fresh("new", tmp_path) | mine | earlier(old)
    assert said == [f"The earlier report is now in {out / 'earlier-1'}"]


def test_only_a_report_that_differs_is_kept(out, tmp_path):
    for word in ("old", "new", "new", "old", "third"):
        write_report(report(word), out)
    assert whole_reports(out, tmp_path) == ["third", "old", "new", "old"]


@pytest.mark.parametrize("release", ["1_0", "1_1"])
def test_an_earlier_releases_report_moves_aside_whole(release, tmp_path):
    out = shutil.copytree(Path(__file__).parents[1] / f"promises/stored_by_{release}/report", tmp_path / "out")
    old = contents(out)
    write_report(report("new"), out)
    assert contents(out) == fresh("new", tmp_path) | earlier(old)


@pytest.mark.parametrize("name", ["new.csv", "charts/new.png"])
def test_a_clash_with_a_users_file_changes_nothing(name, out):
    (out / name).write_text("mine")
    before = contents(out)
    with pytest.raises(InputError, match=name):
        write_report(report("new"), out)
    assert contents(out) == before


def test_a_link_is_never_followed(out, tmp_path):
    (out / "charts").rename(tmp_path / "elsewhere")
    (out / "charts").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="no plain folder"):
        write_report(report("new"), out)
    write_report(Report("No charts", "", []), out)
    assert list(contents(tmp_path / "elsewhere")) == ["old.png"]


def test_an_edited_listing_reaches_nothing_outside(out, tmp_path):
    (outside := tmp_path / "outside.txt").write_text("mine")
    names = json.loads((out / LISTING).read_text())["files"]
    (out / LISTING).write_text(json.dumps({"files": [*names, "../outside.txt", str(outside), "", "."]}))
    write_report(report("new"), out)
    assert outside.read_text() == "mine"


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"files": 3}'])
def test_with_a_damaged_listing_nothing_counts_as_ours(damage, out):
    (out / LISTING).write_bytes(damage)
    with pytest.raises(InputError, match=r"which is not from an earlier report"):
        write_report(report("new"), out)


def test_a_name_cannot_leave_the_folder(tmp_path):
    with pytest.raises(InputError, match="no plain folder"):
        write_report(report("new", **{"../up": "x"}), tmp_path / "out")
    assert not contents(tmp_path)


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), IntrigoError)],
)
def test_a_fault_at_any_step_loses_nothing(step, fault, raised, out, tmp_path, monkeypatch):
    def fail():
        raise fault

    with monkeypatch.context() as patch, pytest.raises(raised):
        interrupt_step(patch, step, fail)
        write_report(report("new"), out)
    assert "old" in whole_reports(out, tmp_path)


@pytest.mark.parametrize("step", STEPS)
def test_the_next_run_mends_what_a_killed_one_left(step, out, tmp_path, monkeypatch):
    killed = tmp_path / "killed"  # a copy is what kill -9 would leave at that moment
    with monkeypatch.context() as patch:
        interrupt_step(patch, step, lambda: shutil.copytree(out, killed))
        write_report(report("new"), out)
    assert "old" in whole_reports(killed, tmp_path)
    assert not {b"old", b"new"} <= {path.read_bytes()[:3] for path in killed.glob("*.*") if path.is_file()}
    write_report(report("new"), killed)
    assert contents(killed) == contents(out)


def test_a_full_disk_is_explained_and_leaves_no_file(tmp_path):
    def lines():
        yield "first"
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(IntrigoError, match=r"no space left on device.*still whole"):
        write_report(report("new", lines=lines), tmp_path / "out")
    assert not contents(tmp_path)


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
    places = [tmp_path / "out", *(tmp_path / "out").glob("earlier-*")]
    assert sorted((place / "run.json").read_text() for place in places) == list("abcde")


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
        (".", r"summary\.csv, which is not from an earlier report"),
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
        patch.setattr(os, "mkdir", deny)  # file modes would not stop root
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
