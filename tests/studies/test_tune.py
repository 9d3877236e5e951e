import json
import shlex
import sys
from importlib import metadata

import pandas as pd
import pytest
from playing import Counted

from intrigo_balance import InputError, IntrigoError, load_variant, sweep, tune
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting.render.document import Code, Verdict
from intrigo_balance.studies.grid import game_key, read_grid
from intrigo_balance.studies.search import Search
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.tune import size_of_change
from intrigo_balance.variant import changed_keys, parse_settings

QUICK = {"effort": "quick", "bots": "random", "games": 1_600}
STANDARD = load_variant("standard")


def written(result, folder, name="best.yaml"):
    (folder / name).write_text(result.report.files[name], encoding="utf-8")
    return load_variant(folder / name)


def figures(variant, seed, games=4_000):
    result = sweep(variant, {"players": [variant.players]}, **QUICK | {"seed": seed, "games": games})
    return result.summary.set_index("metric").estimate


def opening(result):
    assert isinstance(result.report.summary[0], Verdict)
    return result.report.summary[0].advice


@pytest.mark.slow
def test_a_planted_answer_is_recovered(tmp_path):
    hidden = figures(STANDARD.with_rules({"money.starting_ducats": 3, "money.refill": "always"}), seed=101)
    names = ("hires", "ducats_spent", "ducats_won")
    vary = ["money.starting_ducats=0..4", "costs.shift=-1..2", "money.refill=empty,always"]
    result = tune("standard", vary, {name: round(hidden[name], 3) for name in names}, trials=20, **QUICK)
    before, after = figures(STANDARD, seed=202), figures(written(result, tmp_path), seed=202)
    for name in names:
        assert abs(after[name] - hidden[name]) <= METRICS[name].margin
    assert min(abs(before[name] - hidden[name]) / METRICS[name].margin for name in names) >= 3
    assert "meet the targets" in opening(result)


@pytest.fixture(scope="module")
def small():
    vary = ["money.income=2,0,1", "draft=left,right"]
    progress = Counted()
    return tune("standard", vary, "hires>=more_money", jobs=1, progress=progress, **QUICK), vary, progress


def test_the_smallest_change_wins_and_the_search_stops_when_all_is_tried(small, tmp_path):
    result, _, progress = small
    best = written(result, tmp_path)
    assert (changed_keys(best, STANDARD), best.money.income) == (["money.income"], 1)
    trials = result.table("trials")
    assert len(trials) == len(trials.drop_duplicates(["money.income", "draft"])) == 6
    assert trials.met.sum() == 4
    assert sum(progress.plans) == pytest.approx(progress.done)


def test_reported_figures_are_fresh_and_repeat_from_the_file(small, tmp_path):
    result = small[0]
    reported = result.table("candidates").query("variant == 'best'").estimate.item()
    assert reported != result.table("trials").query("confirmed_as == 'best'").estimate.item()
    assert reported == figures(written(result, tmp_path), seed=0, games=QUICK["games"])["hires"]
    assert f"Hires a game: {reported:.1f}" in result.report.files["best.yaml"]
    folder = result.write(tmp_path / "report")
    assert {"best.yaml", "candidate_2.yaml", "trials.csv", "summary.csv"} <= {path.name for path in folder.iterdir()}
    assert (folder / "charts" / "targets.png").is_file()


@pytest.mark.slow
def test_the_jobs_change_nothing(small):
    result, vary, _ = small
    again = tune("standard", vary, "hires>=more_money", jobs=3, **QUICK)
    for name in ("trials", "candidates", "summary"):
        pd.testing.assert_frame_equal(result.table(name), again.table(name))


def test_it_says_so_when_nothing_meets_the_targets():
    result = tune("standard", "money.income=0..1", ["hires>=100", "rounds<=20"], **QUICK)
    assert opening(result).startswith("No candidate meets the targets; the nearest is best.yaml")
    assert "income: 1" in result.report.files["best.yaml"]
    assert "but misses hires>=100" in result.report.files["best.yaml"]


@pytest.mark.slow
def test_starting_rules_that_meet_the_targets_are_left_alone(tmp_path):
    result = tune("more_money", "money.income=0..1", "hires>=baseline", **QUICK)
    assert opening(result).startswith("The starting rules already meet")
    best = written(result, tmp_path)
    assert best.parent.label == "more_money" and not changed_keys(best, best.parent)


def test_a_figure_held_against_the_baseline_has_its_own_interval():
    result = tune(STANDARD, {"money.consolation": [0, 1]}, {"rounds": "<=baseline"}, **QUICK | {"games": 200})
    own = result.summary.query("metric == 'rounds'").iloc[0]
    assert own.low < own.high
    assert f"({own.low:.2f} to {own.high:.2f})" in result.report.files["best.yaml"]


@pytest.mark.slow
def test_files_stand_alone_whatever_the_rules_came_from(tmp_path):
    box, own = tmp_path / "box.yaml", tmp_path / "more_money.yaml"
    box.write_text("money:\n  bank: 40\ncosts:\n  all: [2, 3, 5]\n")
    own.write_text("money:\n  bank: 32\ncosts:\n  shift: -1\n  thief: []\n")
    start = load_variant(own, box=box).with_rules({"victory.same_area": None})
    result = tune(start, "costs.shift=1", "rounds>=1", box=box, **QUICK)
    own.unlink()
    wanted = start.with_rules({"costs.shift": 1}).rules()
    assert written(result, tmp_path).rules() == wanted == load_variant(tmp_path / "best.yaml", box=box).rules()

    words = shlex.split(next(block.text for block in result.report.blocks if isinstance(block, Code)))
    changes = parse_settings([words[at + 1] for at, word in enumerate(words) if word == "--set"])
    assert load_variant(words[2], box=box).with_rules(changes).rules() == start.rules()


def test_the_command_line_passes_its_changes_on(cli, tmp_path):
    answer = cli(
        "tune", "standard", "--set", "draft=none", "--set-all", "players=3", "--vary", "money.income=1",
        "--target", "hires>=two_ducats", "--effort", "quick", "--bots", "random", "--games", 160, "--out", "found",
    )  # fmt: skip
    assert answer.status == 0 and max(map(len, answer.out.splitlines())) <= 80
    wanted = STANDARD.with_rules({"draft": "none", "players": 3, "money.income": 1})
    assert load_variant("found/best.yaml").rules() == wanted.rules()
    assert "--set draft=none --set-all players=3" in (tmp_path / "found" / "best.yaml").read_text()
    played = json.loads((tmp_path / "found" / "run.json").read_text())["played"]
    assert [(each["rules"]["players"], each["rules"]["draft"]) for each in played] == [
        (3, "none"), (3, "none"), (3, "left"),
    ]  # fmt: skip


def test_the_search_is_seeded_and_offers_each_game_once():
    grid = read_grid(STANDARD, ["costs.shift=-5..1", "money.starting_ducats=7..9"], most=100)

    def offered(seed):
        search, order = Search(grid, Settings(seed=seed)), []
        while taken := search.propose():
            order.append(game_key(taken[1]))
            search.tell(taken[0], sum(taken[0]))
        assert search.is_exhausted and len(search.unplayable) == 7
        return order

    first = offered(1)
    assert len(first) == len(set(first)) == 5 * 2  # shifts below -3 change no more prices
    assert first == offered(1) != offered(2)


def test_fewer_rules_come_before_shorter_steps():
    changes = [{}, {"costs.all": [1, 2, 3]}, {"money.income": 1}, {"money.income": 9}, {"money.bank": 33, "players": 3}]
    sizes = [size_of_change(STANDARD.with_rules(each), STANDARD) for each in changes]
    assert sizes == sorted(set(sizes))
    assert [int(size) for size in sizes] == [0, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("vary", "more", "words"),
    [("money.starting_ducats=9,10", {}, "the bank has 32"), ("money.income=0,1", {"trials": 0}, "--trials")],
)
def test_bad_input_is_refused_before_any_game(vary, more, words):
    progress = Counted()
    with pytest.raises(InputError, match=words):
        tune("standard", vary, "rounds=5", progress=progress, **QUICK | more)
    assert not progress.plans


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(IntrigoError, match='pip install "optuna'):
        tune("standard", "money.income=0,1", "rounds=5", **QUICK)


def test_rules_under_which_nobody_wins_meet_no_target(tmp_path):
    result = tune("standard", "victory.max_rounds=2,50", "rounds<=4", **QUICK)
    assert opening(result).startswith("No candidate meets the target")
    assert written(result, tmp_path).victory.max_rounds == 50
    assert not result.table("candidates").met.any()
    assert "too many games have no winner" in result.report.files["candidate_2.yaml"]


@pytest.mark.slow
def test_a_target_may_allow_unfinished_games(tmp_path):
    result = tune("standard", "victory.max_rounds=2,50", ["rounds<=4", "unfinished<=100%"], **QUICK)
    assert written(result, tmp_path).victory.max_rounds == 2
    assert result.table("candidates").query("variant == 'best'").met.all()


def test_the_release_of_optuna_is_recorded(small):
    assert json.loads(small[0].report.files["run.json"])["libraries"]["optuna"] == metadata.version("optuna")
