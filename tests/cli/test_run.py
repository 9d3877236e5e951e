"""`run`, `compare` and `replay`, as a user meets them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from intrigo_balance.cli import typed
from intrigo_balance.errors import InputError
from intrigo_balance.studies import robustness

FEW = ("--effort", "quick", "--games", "80", "--bots", "untrained")


def table(folder, name):
    return pd.read_csv(Path(folder, f"{name}.csv"))


def test_the_main_job_writes_its_report(cli, real_charts):
    answer = cli("run", "more_money", "--effort", "quick", "--games", "400", "--bots", "greedy")
    (folder,) = Path("reports").iterdir()
    report, games, summary = (folder / "report.md").read_text("utf-8"), table(folder, "games"), table(folder, "summary")
    assert answer.status == 0
    assert max(map(len, answer.out.splitlines())) <= 80
    for text in (answer.out, report):
        assert re.search(r"More fights over coins\? .* More ducats won\? Yes: [\d.]+ a game", " ".join(text.split()))
        assert text.index("Play it") < text.index("Won in one area") < text.index("Ducats never spent")
    assert len((answer.out + answer.err).split()) < 300 and "Each player starts with 2 ducats." in report
    assert games.game.tolist() == list(range(1, 401))
    ours = summary.query("variant == 'more_money'").set_index("metric")
    for metric in ("rounds", "hires", "ducats_won", "ducats_spent", "bank_ran_dry"):
        assert ours.estimate[metric] == pytest.approx(games[metric].mean())
    assert ours.estimate["seat_2_wins"] == pytest.approx((games.winner == 2).mean())
    assert ((summary.low <= summary.estimate) | summary.estimate.isna()).all()
    assert table(folder, "comparison").set_index("metric").verdict["ducats_won"] == "higher"

    flow = table(folder, "money_flow").query("variant == 'more_money'")
    for place in ("rooms", "purses"):
        assert flow.estimate[flow.target == place].sum() == pytest.approx(flow.estimate[flow.source == place].sum())


def test_where_no_game_finishes_it_says_so(cli, real_charts):
    answer = cli("run", "standard", "--set", "victory.max_rounds=1", "--set", "victory.same_area=9", *FEW, "--out", "r")
    assert "No game of standard (changed) finished by round 1" in answer.out
    assert "Don't play it: too many games have no winner" in answer.out
    assert "Seat 1 wins" not in answer.out
    assert set(table("r", "games").condition) == {"unfinished"}
    assert "Where the money goes" in Path("r/report.md").read_text("utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        ("standard", "--games", "1"),
        pytest.param(("no_influence",), marks=pytest.mark.slow),
        pytest.param(("three_players",), marks=pytest.mark.slow),
        ("standard", "--set", "players=2", "--set", "deck.neutral_values=[]"),
        ("standard", "--set-all", "money.bank=0", "--set-all", "money.starting_ducats=0"),
        pytest.param(
            ("standard", "--set", "victory.max_rounds=2", "--set", "victory.at_max_rounds=most_points"),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_odd_games_give_a_whole_report(cli, arguments):
    assert cli("run", *FEW, *arguments, "--out", "r").status == 0
    words = Path("r/report.md").read_text("utf-8").replace("%", " ").split()
    assert not {"nan", "inf", "None"} & set(words)


def test_set_changes_the_variant_and_set_all_the_baseline_too(cli):
    cli("run", "more_money", "--set", "money.income=1", "--set-all", "players=3", *FEW)
    (folder,) = Path("reports").iterdir()
    ours, theirs = (each["rules"] for each in json.loads((folder / "run.json").read_text())["played"])
    assert folder.name.startswith("more_money-")
    assert (ours["players"], ours["money"]["income"], theirs["players"], theirs["money"]["income"]) == (3, 1, 3, 0)


@pytest.fixture
def rule_checks(monkeypatch):
    """`--robust` without the other bots, which are slow."""
    monkeypatch.setattr(robustness, "CHECKS", [each for each in robustness.CHECKS if each.rules])


def test_a_box_lies_under_variant_and_baseline(cli, rule_checks):
    Path("box.yaml").write_text("costs: {all: [1, 2, 3]}\nmoney: {bank: 35}")
    cli("run", "more_money", "--box", "box.yaml", "--robust", *FEW, "--games", "16", "--out", "r")
    for played in json.loads(Path("r/run.json").read_text())["played"]:
        assert (played["rules"]["costs"]["thief"], played["rules"]["money"]["bank"]) == ([1, 2, 3], 35)
    checks = set(table("r", "robustness").check)
    assert "3 players" in checks
    assert not {"prices 1/2/3", "an unlimited bank"} & checks


def test_standard_has_a_baseline_only_when_changed(cli):
    cli("run", "standard", *FEW, "--out", "plain")
    cli("run", "standard", "--set", "money.income=1", *FEW, "--out", "changed")
    assert not Path("plain/comparison.csv").exists()
    assert set(table("changed", "summary").variant) == {"standard (changed)", "standard (baseline)"}


def test_compare_holds_variants_against_the_baseline_and_each_other(cli):
    cli("compare", "standard", "two_ducats", "always_refill", *FEW, "--out", "r")
    assert set(map(tuple, table("r", "comparison")[["variant", "against"]].values)) == {
        ("two_ducats", "standard"),
        ("always_refill", "standard"),
    }
    assert set(map(tuple, table("r", "pairs")[["variant", "against"]].values)) == {("always_refill", "two_ducats")}


def test_precision_plays_until_the_headline_intervals_are_narrow(cli):
    cli("compare", "more_money", "--effort", "quick", "--bots", "random", "--precision", "1%", "--out", "r")
    shares = table("r", "comparison").query("family == 'headline' and margin < 0.1")
    assert ((shares.high - shares.low) / 2).max() <= 0.01
    assert table("r", "summary").games.min() > 4_000


@pytest.mark.slow
def test_robust_names_what_a_finding_depends_on(cli, rule_checks):
    answer = cli("run", "more_money", "--robust", *FEW, "--games", "800", "--out", "r")
    checks = table("r", "robustness").set_index(["metric", "check"]).standing
    assert checks["bank_ran_dry", "an unlimited bank"] == "differs"
    assert checks["ducats_won", "3 players"] == "holds"
    assert "The bank runs dry‡" in answer.out
    assert re.search(
        r"runs dry: [^I]*It does not hold with .*an unlimited bank", Path("r/report.md").read_text("utf-8")
    )


def test_games_are_rounded_up_to_whole_rotations(cli):
    answer = cli("run", "standard", *FEW, "--games", "10", "--bots", "untrained,random,random,random", "--out", "r")
    assert "10 games were rounded up to 12" in answer.out
    assert "Bot 1 (untrained) wins" in answer.out
    assert table("r", "games").winning_bot.mode()[0] == 1


def test_excel_csv(cli):
    cli("run", "standard", *FEW, "--csv", "excel", "--out", "r", "--quiet")
    assert Path("r/summary.csv").read_bytes().startswith(b"\xef\xbb\xbfvariant;metric;")
    assert pd.read_csv("r/summary.csv", sep=";", decimal=",").estimate.dtype == float
    assert cli("replay", "r", "--game", "80").status == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--games", "0"), "--games must be a whole number from 1"),
        (("--games", "many"), "such as 10000"),
        (("--seed", "-1"), "--seed"),
        (("--jobs", "0"), "--jobs"),
        (("--effort", "huge"), "quick, normal or thorough"),
        (("--csv", "tabs"), "standard or excel"),
        (("--bots", "gredy"), "Did you mean greedy"),
        (("--bots", "greedy,random"), "4 players"),
        (("--set", "money.incme=1"), "money.income"),
        (("--baseline", "nowhere"), "nowhere"),
        (("--precision", "0"), "--precision"),
        (("--focus", "last_mover_win"), "Did you mean last_mover_wins"),
        (("--focus", "bishop_hires"), "no metric 'bishop_hires'"),
        (("--focus", "seat_5_wins"), "with 4 players"),
        (("--out", "taken"), "taken"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(cli, arguments, said):
    Path("taken").write_text("mine")
    answer = cli("run", "more_money", *arguments)
    assert (answer.status, answer.out) == (2, "")
    assert said in answer.err
    assert [path.name for path in Path().iterdir()] == ["taken"]


def test_counts_are_read_as_typed():
    assert {typed.count(text, "") for text in ("10000", "10,000", "10_000", "10 000", "10k", "10K", "0.01m")} == {
        10_000
    }
    for ambiguous in ("10.000", "1,5", "1,00", "1.5", "1.2345k", ""):
        with pytest.raises(InputError):
            typed.count(ambiguous, "--games")


def test_any_row_replays_and_a_changed_game_is_never_shown(cli):
    cli("run", "more_money", "--effort", "quick", "--games", "12", "--record", "2", "--out", "r")
    games = table("r", "games").set_index("game")
    assert "2 games, and every move is legal" in cli("replay", "r").out
    for game in (2, 11):
        assert f"Round {games.rounds[game]}" in cli("replay", "r", "--game", game).out
    assert cli("replay", "r", "--game", "13").status == 2

    Path("r/run.json").write_text(Path("r/run.json").read_text().replace('"seed": 0', '"seed": 1'))
    refused = cli("replay", "r", "--game", "11")
    assert (refused.status, refused.out) == (1, "")
    assert "--record" in refused.err
    assert cli("replay", "r", "--game", "2").status == 0


def test_a_users_text_stays_text(cli):
    name = "=1|<script>[red]$x_$../Håndverk"
    Path("=a$b$ [red].yaml").write_text(f"name: '{name}'\ndescription: '<b>|x'\nmoney: {{income: 1}}", "utf-8")
    answer = cli("run", "=a$b$ [red].yaml", *FEW)
    (folder,) = Path("reports").iterdir()
    assert name in answer.out
    assert "<script>" not in (folder / "report.html").read_text("utf-8")
    assert not any(line.startswith("=") for line in (folder / "summary.csv").read_text("utf-8").splitlines())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("environment", "command"),
    [({"PYTHONIOENCODING": "cp437"}, ["check"]), ({"LC_ALL": "C", "PYTHONUTF8": "0"}, ["run", *FEW])],
)
def test_output_on_a_narrow_code_page_does_not_crash(tmp_path, environment, command):
    (tmp_path / "v.yaml").write_text("name: Håndverk 皇\nmoney: {income: 1}", "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "intrigo_balance", *command, "v.yaml"],
        cwd=tmp_path, env={**os.environ, "PYTHONCOERCECLOCALE": "0", **environment}, capture_output=True,
    )  # fmt: skip
    assert done.returncode == 0 and b"Traceback" not in done.stderr
    assert b"ndverk" in done.stdout
