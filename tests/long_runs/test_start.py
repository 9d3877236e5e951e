"""When start.py installs. The installer is faked here; CI starts the tests through the real one."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = """
[project]
name = "ours"
dependencies = ["base"]
optional-dependencies = { cluster = ["dask"], tune = ["optuna"], dev = ["ours[cluster,tune]", "pytest"] }
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "")  # start.py sets it
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "start.py").write_bytes((Path(__file__).parents[2] / "start.py").read_bytes())
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.installs, start.commands, start.pip, start.imports = [], [], lambda: True, True

    def succeeds(*command):
        if "pip" in command:
            start.installs.append(" ".join(command[command.index("base") :]))
            return start.pip()
        if "-c" in command:
            return start.imports
        start.PYTHON.parent.mkdir()
        start.PYTHON.touch()
        return True

    start.succeeds, start.hand_over = succeeds, start.commands.append
    return start


def interrupt():
    raise KeyboardInterrupt


def test_installs_only_what_is_new(start, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for arguments in (["list"], ["run", "x"], ["run", "--cluster=x:1"], ["test", "-x"], ["list"]):
        start.main(arguments)
    assert start.installs == ["base optuna", "base dask optuna", "base dask pytest optuna"]
    assert start.commands[1][-3:] == ["intrigo_balance", "run", "x"]
    assert (start.commands[3][2], start.commands[3][-1]) == ("pytest", "-x")
    (tmp_path / "pyproject.toml").write_text(PROJECT + "# edited")
    start.main(["list"])
    assert len(start.installs) == 4


def test_only_the_whole_suite_gets_workers(start):
    assert "-n" in start.pytest_arguments([]) and "-n" in start.pytest_arguments(["--slow", "-k", "draft"])
    for some in (["tests/rules", "-x"], ["--slow", "./tests/test_manual.py::test_links_lead_somewhere"]):
        assert start.pytest_arguments(some) == some


@pytest.mark.parametrize("is_the_users", [False, True])
def test_an_interrupted_install_starts_afresh_unless_the_venv_is_the_users(start, is_the_users):
    if is_the_users:
        start.VENV.mkdir()
    start.pip = interrupt
    with pytest.raises(SystemExit, match="130"):
        start.main(["list"])
    (start.VENV / "package").touch()
    start.pip = lambda: True
    start.main(["list"])
    assert len(start.installs) == 2
    assert (start.VENV / "package").exists() == is_the_users


def test_a_failed_install_leaves_what_worked(start):
    start.main(["list"])
    start.pip = lambda: False
    with pytest.raises(SystemExit, match="install failed"):
        start.main(["test"])
    start.main(["list"])
    assert len(start.installs) == 2


def test_an_install_that_cannot_be_imported_is_not_recorded_as_good(start):
    start.imports = False
    with pytest.raises(SystemExit, match="does not work"):
        start.main(["list"])
    start.imports = True
    start.main(["list"])
    assert len(start.installs) == 2


def test_the_sources_are_found_without_a_pth_file(start, tmp_path):
    start.ROOT = start.ROOT.joinpath("José")
    (start.ROOT / "src/intrigo_balance").mkdir(parents=True)
    (start.ROOT / "src/intrigo_balance/__main__.py").write_text("print('found')")
    (start.ROOT / "pyproject.toml").write_text(PROJECT)
    start.main(["list"])
    without_site = [sys.executable, "-S", *start.commands[0][1:]]  # -S reads no .pth file
    assert subprocess.check_output(without_site, env=os.environ, text=True).strip() == "found"


def test_an_intel_mac_is_told_which_python_has_a_numba(start, monkeypatch):
    monkeypatch.setattr(start.platform, "machine", lambda: "x86_64")
    start.NEWEST_PYTHON_ON_INTEL_MACS = (3, 10)  # so that this one is too new
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"Intel Mac.*3\.13"):
        patch.setattr(sys, "platform", "darwin")
        start.main(["list"])
    assert not start.VENV.exists()
