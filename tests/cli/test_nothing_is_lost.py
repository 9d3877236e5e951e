"""No command deletes or replaces what it reads, nor kept games, tuned rules or another file's report."""

import json
import shutil
from pathlib import Path

import pytest
from playing import slow_but

import intrigo_balance as api

QUICK = {"effort": "quick", "games": 8, "bots": "random"}
FEW = ("--effort", "quick", "--games", "8", "--bots", "random")
SEARCH = ("--vary", "money.income=1,2", "--target", "hires>=1")
pytestmark = pytest.mark.usefixtures("one_chart")


@pytest.fixture(scope="module")
def tuning():
    return api.tune("standard", "money.income=1,2", "hires>=1", **QUICK)


@pytest.fixture
def tuned(cli, tuning):
    """The variant files of a report of `tune` in the folder t, and a file that extends the best."""
    tuning.write("t")
    Path("child.yaml").write_text("extends: t/best.yaml\ndraft: none")
    return {path.name: path.read_bytes() for path in Path("t").glob("*.yaml")}


def everything(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def income_in(folder):
    return json.loads(Path(folder, "run.json").read_text())["rules"]["money"]["income"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "t/best.yaml"),
        ("run", "child.yaml"),
        pytest.param(("run", "standard", "--box", "t/../t/best.yaml"), marks=pytest.mark.slow),
        pytest.param(("run", "standard", "--baseline", "t/best"), marks=pytest.mark.slow),
        ("compare", "two_ducats", "t/best.yaml"),
        pytest.param(("sweep", "t/best.yaml", "--vary", "draft=left,none"), marks=pytest.mark.slow),
    ],
    ids=" ".join,
)
def test_an_input_stays_where_it_is(cli, tuned, arguments):
    answer = cli(*arguments, *FEW, "--out", "t", "--quiet")
    assert answer.status == 0
    assert Path("t/best.yaml").read_bytes() == tuned["best.yaml"]
    assert Path("t/earlier-1/candidate_2.yaml").read_bytes() == tuned["candidate_2.yaml"]
    assert answer.err == f"The earlier report is now in {Path('t/earlier-1')}\n"


@pytest.mark.slow
def test_a_tuned_file_can_be_edited_and_run_again_in_its_folder(cli, tuned):
    assert cli("run", "t/best.yaml", *FEW, "--out", "t").status == 0
    Path("t/best.yaml").write_text("money: {income: 5}")
    assert cli("run", "t/best.yaml", *FEW, "--out", "t").status == 0
    assert (income_in("t"), Path("t/best.yaml").read_text()) == (5, "money: {income: 5}")


@pytest.mark.parametrize(
    "arguments",
    [
        ("t/best.yaml",),
        ("child.yaml",),
        ("standard", "--box", "t/candidate_2.yaml"),
        ("standard", "--target", "rounds<=t/best.yaml"),
    ],
    ids=" ".join,
)
def test_tune_refuses_to_write_over_an_input_before_it_plays(cli, tuned, arguments, monkeypatch):
    before = everything("t")
    monkeypatch.setattr("intrigo_balance.studies.tune.tune", None)
    answer = cli("tune", *arguments, *SEARCH, *FEW, "--out", "t")
    assert (answer.status, everything("t")) == (2, before)
    assert "which it is made from" in answer.err


def test_python_spares_inputs_too(tuned, monkeypatch, tmp_path):
    best = api.load_variant("t/best.yaml").with_rules({"draft": "none"})
    monkeypatch.chdir("t")
    api.run(best, **QUICK).write(".")
    with pytest.raises(api.InputError, match=r"would replace best\.yaml"):
        api.tune(best, "money.income=3", "hires>=1", **QUICK).write(tmp_path / "t")
    assert Path("best.yaml").read_bytes() == tuned["best.yaml"]


@pytest.mark.slow
def test_tuning_again_moves_the_report_aside_only_if_it_differs(cli, tuned, tuning):
    tuning.write("t")
    assert not Path("t/earlier-1").exists()
    assert "earlier-1" in cli("tune", "two_ducats", *SEARCH, *FEW, "--out", "t").err
    assert {path.name: path.read_bytes() for path in Path("t/earlier-1").glob("*.yaml")} == tuned
    assert Path("t/best.yaml").read_bytes() != tuned["best.yaml"]


def test_kept_games_move_aside_and_still_replay(cli):
    kept = []
    for seed in (0, 1):
        cli("run", "two_ducats", *FEW, "--record", "2", "--seed", seed, "--out", "r")
        kept.append(Path("r/games.jsonl").read_bytes())
    assert "earlier-2" in cli("run", "two_ducats", *FEW, "--out", "r").err
    assert [Path(f"r/earlier-{n}/games.jsonl").read_bytes() for n in (1, 2)] == kept
    assert "2 games, and every move is legal" in cli("replay", "r/earlier-1").out


@pytest.mark.parametrize(
    "other", slow_but(["--seed=1", "--bots=untrained", "--set=players=3", "--games=4"], "--seed=1")
)
def test_another_run_moves_the_report_aside_and_the_same_run_does_not(cli, other):
    for _ in range(2):
        cli("run", "two_ducats", *FEW, "--out", "r")
    before = {path.relative_to("r"): content for path, content in everything("r").items()}
    cli("run", "two_ducats", *FEW, other, "--out", "r")
    assert [path.name for path in Path("r").glob("earlier-*")] == ["earlier-1"]
    assert {path.relative_to("r/earlier-1"): content for path, content in everything("r/earlier-1").items()} == before


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        *((("cards",), name) for name in ("draft.csv", "hiring.csv", "ducat_by_round.csv")),
        *((("sweep", *SEARCH[:2]), name) for name in ("effects.csv", "invalid.csv")),
        (("tune", *SEARCH), "invalid.csv"),
    ],
)
def test_a_users_file_in_the_way_is_found_before_the_games(cli, arguments, name, monkeypatch):
    Path(name).write_text("mine")
    monkeypatch.setattr("intrigo_balance.api.common.Scheduler", None)
    answer = cli(*arguments, "standard", *FEW, "--out", ".")
    assert (answer.status, Path(name).read_text()) == (2, "mine")
    assert f"{name}, which is not from an earlier report" in answer.err


def test_a_users_bot_in_the_folder_stays(cli):
    cli("run", "standard", *FEW, "--out", "r")
    source = "class Bot:\n    def choose(self, view, choices, rng):\n        return choices[0]\n"
    Path("r/bot.py").write_text(source)
    short = ("--set-all", "victory.max_rounds=1", "--baseline", "none", "--games", "1")
    assert cli("run", "standard", *FEW, *short, "--bots", "r/bot.py:Bot", "--out", "r").status == 0
    assert Path("r/bot.py").read_text() == source


@pytest.mark.slow
def test_files_of_one_name_get_folders_of_their_own(cli, monkeypatch):
    def run(file, income):
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text(f"money: {{income: {income}}}")
        return Path(cli("run", file, *FEW).out.split()[-1]).parent

    Path("games").mkdir()
    monkeypatch.chdir("games")
    first, second = run("a/v.yaml", 1), run("b/v.yaml", 2)
    assert (income_in(first), income_in(second)) == (1, 2)
    monkeypatch.chdir("..")
    shutil.move("games", "moved")
    monkeypatch.chdir("moved")
    assert (run("b/v.yaml", 3), run("b/../a/v.yaml", 4)) == (second, first)
    assert {folder: income_in(folder) for folder in Path("reports").iterdir()} == {first: 4, second: 3}


def test_a_file_named_like_a_shipped_variant_spares_its_report(cli):
    cli("run", "two_ducats", *FEW)
    Path("two_ducats.yaml").write_text("money: {income: 7}")
    cli("run", "./two_ducats.yaml", *FEW)
    assert sorted(map(income_in, Path("reports").iterdir())) == [0, 7]
