"""What differs on Windows, emulated, and the commands that we tell people to type."""

import ast
import errno
import ntpath
import os
import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from intrigo_balance import InputError, folders, load_variant
from intrigo_balance.reporting.render.folder import check_folder
from intrigo_balance.shell import command_line, unquoted

ROOT = Path(__file__).parents[2]
SINGLE_QUOTED = re.compile(r"(?:--[a-z-]+|pip install|intrigo-balance \w+) '[^']+'|(?<!\w)'[\w.]+(?:[<>]|=\[)[^' ]*'")


def texts_for_users():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("variants/*.yaml")]:
        yield path.name, re.sub(r"(?s)```python.*?```", "", path.read_text("utf-8"))
    for path in [ROOT / "start.py", *ROOT.glob("src/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.JoinedStr):
                yield (
                    path.name,
                    "".join(
                        getattr(part, "value", "") if isinstance(part, ast.Constant) else "x" for part in node.values
                    ),
                )
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield path.name, node.value


def test_no_command_has_single_quotes_or_installs_us_by_name():
    assert all(map(SINGLE_QUOTED.search, ("--set 'a=1'", "`'hires>=9'`", "pip install '.[tune]'")))
    by_name = re.compile(r"install \W?intrigo.balance(?!\S* @)")
    found = [
        (name, each[0])
        for name, text in texts_for_users()
        for wrong in (SINGLE_QUOTED, by_name)
        for each in wrong.finditer(text)
    ]
    assert not found


@pytest.mark.parametrize(
    ("system", "machine", "package", "release", "is_allowed"),
    [
        ("darwin", "x86_64", "numba", "0.62.1", True),
        ("darwin", "x86_64", "numba", "0.63.0", False),  # it has no wheel there
        ("darwin", "arm64", "numba", "0.63.0", True),
        ("win32", "AMD64", "numba", "0.99.0", False),
        ("linux", "x86_64", "typer", "0.17.0", False),
    ],
)
def test_the_declared_releases(system, machine, package, release, is_allowed):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    there = {"sys_platform": system, "platform_machine": machine}
    bounds = [each for each in map(Requirement, declared) if not each.marker or each.marker.evaluate(there)]
    assert all(release in each.specifier for each in bounds if each.name == package) == is_allowed


def test_quotes_that_cmd_passes_on_are_dropped(cli):
    plain = cli("check", "more_money", "--set", "costs.thief=[2,3,5]", "--json")
    assert plain.status == 0
    assert cli("check", "'more_money'", "--set", "'costs.thief=[2,3,5]'", "--json") == plain
    assert cli("check", "“more_money”", "--set='costs.thief=[2,3,5]'", "--json") == plain
    Path("'mine'").touch()
    assert [unquoted(each) for each in ("'mine'", "Ann's", "'a' and 'b'")] == ["'mine'", "Ann's", "'a' and 'b'"]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_a_shell_reads_a_generated_command_back():
    words = ["hires>=9", "costs.all=[1,2],[2,3]", "Ann's $HOME `rules`.yaml", 'a"b\\', "José", ""]
    line = command_line(["printf", "%s\\n", *words])
    assert subprocess.check_output(["sh", "-c", line]).decode().splitlines() == words


def test_a_generated_command_for_windows():
    words = ["run", "C:\\My rules\\a.yaml", "--out", "D:\\a b\\"]
    assert command_line(words, windows=True) == subprocess.list2cmdline(words)
    assert command_line(["--target", "hires>=9"], windows=True) == '--target "hires>=9"'


def test_new_extends_a_file_on_another_drive(cli, monkeypatch):
    Path("base.yaml").write_text("money: {income: 3}")
    monkeypatch.setattr(os.path, "relpath", lambda path, start: ntpath.relpath("C:\\base.yaml", "D:\\rules"))
    assert cli("new", "rules/ours", "--extends", "base.yaml").status == 0
    assert load_variant("rules/ours.yaml").money.income == 3


@pytest.mark.skipif(os.name == "nt", reason="Windows takes any name after a ~ for a user's")
def test_a_name_may_begin_with_a_tilde(cli):
    assert cli("new", "~draft").status == 0
    assert Path("~draft.yaml").is_file()
    for more in ((), ("--game", "1")):
        assert cli("replay", "~night.jsonl", *more).err.startswith("~night.jsonl: cannot be read")


def test_the_cache_may_be_named_from_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(folders.CACHE_VARIABLE, "~/kept")
    assert folders.cache_folder() == tmp_path / "home/kept"


def test_an_unwritable_folder_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def refusing(function):
        def call(path, *arguments, **options):
            if tmp_path in Path(path).parents:
                tries.append(path)
                raise PermissionError(13, "Access is denied")
            return function(path, *arguments, **options)

        return call

    monkeypatch.setattr(os, "mkdir", refusing(os.mkdir))
    monkeypatch.setattr(os, "open", refusing(os.open))
    for looping in ("mkdtemp", "TemporaryFile", "mkstemp"):  # they would go on trying on Windows
        monkeypatch.setattr(folders.tempfile, looping, None)
    with pytest.raises(InputError, match="access is denied"):
        check_folder(tmp_path / "new")
    monkeypatch.setenv(folders.CACHE_VARIABLE, str(tmp_path))
    assert folders.cache_folder() != tmp_path
    assert len(tries) == 2


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK])
def test_a_run_ends_where_the_file_system_has_no_locks(cli, tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    (folders.cache_folder() / "reports.lock").touch()  # as a run that was cut short leaves it
    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    assert cli("run", "standard", "--bots", "random", "--games", 8, "--out", "report").status == 0
    assert (tmp_path / "report/report.md").exists()
