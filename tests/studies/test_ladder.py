"""`ladder`: its rungs, its verdicts and its report."""

import pytest

from intrigo_balance import InputError, ladder, load_variant
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.ladder import judge_skill, pairings

QUICK = {"effort": "quick", "seed": 0, "jobs": 1}
SHORT = {"victory.same_area": 2, "victory.different_areas": 3}  # search is slow


@pytest.fixture(scope="module")
def climbed():
    return ladder(load_variant("standard").with_rules(SHORT, label="short"), games=32, **QUICK)


@pytest.mark.parametrize(("effort", "top"), [("quick", 32), ("normal", 64), ("thorough", 128)])
def test_each_rung_meets_the_one_below_it(effort, top):
    steps = [pair for pair, is_step in pairings(effort).items() if is_step]
    rungs = [steps[0][1], *(one for one, _ in steps)]
    budgets = [f"search:budget={budget}" for budget in (8, 16, 32, 64, 128) if budget <= top]
    assert rungs == ["random", "untrained", "greedy", *budgets]
    assert [many for _, many in steps] == rungs[:-1]
    assert ("search:budget=32", "greedy") in pairings(effort)


def test_thinking_bots_beat_a_random_table(climbed):
    table = climbed.table("ladder")
    assert (table.games == 32).all()
    assert (table.fair_share == 0.25).all()
    assert list(table.query("against == 'random'").verdict) == ["stronger", "stronger"]
    assert table.set_index(["bot", "against"]).estimate["search:budget=32", "greedy"] > 0.25


def test_the_report_agrees_with_its_summary(climbed, tmp_path):
    wins, table = climbed.summary.query("metric == 'bot_1_wins'"), climbed.table("ladder")
    assert list(wins.bot) == list(table.bot)
    assert list(wins.estimate) == pytest.approx(list(table.estimate * table.finished / table.games))
    folder = climbed.write(tmp_path / "report")
    assert (folder / "charts" / "ladder.png").is_file()
    assert "A fair share is 25%" in (folder / "report.md").read_text()


@pytest.mark.parametrize(
    ("wins", "players", "skill"),
    [
        (Interval(0.5, 0.41, 0.59), 4, "much"),
        (Interval(0.5, 0.39, 0.61), 4, "some"),
        (Interval(0.5, 0.24, 0.76), 4, "unclear"),
        (Interval(0.27, 0.26, 0.28), 4, "little"),
        (Interval(0.5, 0.46, 0.54), 2, "little"),
        (UNKNOWN, 4, "unclear"),
    ],
)
def test_skill_is_judged_by_the_whole_interval(wins, players, skill):
    assert judge_skill(wins, players) == skill


@pytest.mark.parametrize("bots", ["search", "casual", "greedy,greedy,greedy,random"])
def test_other_bots_are_refused_before_any_game(bots, monkeypatch):
    monkeypatch.delattr(Workshop, "play")
    with pytest.raises(InputError, match="ladder picks its own bots"):
        ladder("standard", bots=bots, **QUICK)
