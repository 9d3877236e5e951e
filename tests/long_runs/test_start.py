"""When start.py installs. The installer is faked here; CI starts the tests through the real one."""

import importlib.util
from pathlib import Path

import pytest


@pytest.fixture
def start(tmp_path):
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / "start.py").write_bytes((Path(__file__).parents[2] / "start.py").read_bytes())
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.installs, start.commands, start.pip = [], [], lambda: True

    def succeeds(*command):
        if "pip" in command:
            start.installs.append(command[-1])
            return start.pip()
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
    assert start.installs == [".[tune]", ".[cluster,tune]", ".[cluster,dev,tune]"]
    assert start.commands[1][-3:] == ["intrigo_balance", "run", "x"]
    assert start.commands[3][-2:] == ["pytest", "-x"]
    (tmp_path / "pyproject.toml").write_text("second")
    start.main(["list"])
    assert len(start.installs) == 4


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
