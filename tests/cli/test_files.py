"""`check`, `new` and `list`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest


def test_check_reports_every_bad_file_and_still_the_good_ones(cli):
    Path("one.yaml").write_text("money:\n  refil: always\n  income: 1.5")
    Path("two.yaml").write_text("players: 9")
    answer = cli("check", "one.yaml", "more_money", "two.yaml")
    assert answer.status == 2
    assert [line.split(":")[0] for line in answer.err.splitlines()[::3]] == [
        "one.yaml, line 2",
        "one.yaml, line 3",
        "two.yaml, line 1",
    ]
    assert "starts with 2 ducats" in answer.out


def test_check_json_is_a_variant_file(cli):
    printed = cli("check", "more_money", "--json", "--set", "costs.shift=1").out
    assert json.loads(printed)["costs"]["thief"] == [2, 3, 5]
    Path("copy.yaml").write_text(printed)
    assert cli("check", "copy.yaml", "--json").out == printed


def test_new_writes_a_valid_file_with_its_schema_and_overwrites_nothing(cli):
    Path("base.yaml").write_text("players: 3")
    assert cli("new", "våre regler/mine", "--extends", "base.yaml").status == 0
    path = Path("våre regler/mine.yaml")
    assert json.loads(cli("check", path, "--json").out)["players"] == 3
    schema = path.read_text("utf-8").split("$schema=")[1].split()[0]
    assert "money" in json.loads((path.parent / schema).read_text())["properties"]
    path.write_text("mine")
    assert cli("new", path).status == 2
    assert path.read_text() == "mine"


@pytest.mark.parametrize("base", ["mine/base", "mine\\base.yaml", "~/base.yaml"])
def test_new_extends_whatever_run_would_take(cli, base, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "mine"))
    Path("mine").mkdir()
    Path("mine/base.yaml").write_text("players: 3")
    assert cli("new", "rules/ours", "--extends", base).status == 0
    assert json.loads(cli("check", "rules/ours.yaml", "--json").out)["players"] == 3


def test_new_extends_a_shipped_variant_by_its_name(cli):
    Path("two_ducats").write_text("Notes of mine")
    cli("new", "rules/ours", "--extends", "two_ducats")
    assert re.search(r"^extends: \W?two_ducats", Path("rules/ours.yaml").read_text("utf-8"), re.M)


def test_check_refuses_a_plus(cli):
    assert cli("check", "standard", "--set", "costs.all=+1").err.startswith(
        "--set: costs.all: +1 could mean two things"
    )


def test_list_names_variants_bots_and_metrics(cli):
    assert {"more_money", "casual", "slips=P", "coin_fight", "seat_N_wins"} <= set(cli("list").out.split())


@pytest.mark.parametrize(
    "arguments", [["--help"], ["--version"], ["list"], ["check", "more_money", "--json"], ["run", "--help"]]
)
def test_quick_commands_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "intrigo_balance", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "pandas", "numpy", "scipy", "matplotlib"}


@pytest.mark.parametrize("command", ["--help", "run --help", "list", "new ours"])
def test_what_must_answer_at_once_imports_nothing_slow(command, tmp_path):
    slow = {"numba", "numpy", "pandas", "scipy", "matplotlib", "jinja2", "filelock", "watchfiles"}
    slow |= {"pydantic", "yaml"} if command == "--help" else set()
    code = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from intrigo_balance.cli import main; main()"
    )
    said = subprocess.check_output([sys.executable, "-c", code, *command.split()], cwd=tmp_path, text=True)
    modules = set(said.splitlines()[-1].split())
    assert "typer" in modules and not slow & modules
