"""`ladder`: its rungs, its verdicts and its report."""

import itertools

import pytest

from intrigo_balance import InputError, ladder, load_variant
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.ladder import judge_skill, pairings

QUICK = {"effort": "quick", "seed": 0, "jobs": 1}
SHORT = {"victory.same_area": 2, "victory.different_areas": 3}  # search is slow


@pytest.fixture(scope="module")
def climbed():
    return ladder(
        load_variant("standard").with_rules(SHORT, label="short"), games=24, bots="greedy", focus="hires", **QUICK
    )


def test_every_bot_meets_a_table_of_every_other():
    bots, pairs = ["random", "casual", "untrained", "greedy", "expert", "search:budget=32"], pairings()
    assert set(pairs) == set(itertools.permutations(bots, 2))
    assert [pair for pair, rise in pairs.items() if rise == 1] == list(zip(bots[1:], bots, strict=False))


def test_thinking_bots_beat_a_random_table(climbed):
    table = climbed.table("ladder")
    assert (table.games == 24).all()
    assert (table.fair_share == 0.25).all()
    assert table.kind.value_counts().to_dict() == {"below": 15, "leap": 10, "step": 5}
    assert (table.query("against == 'random'").estimate > 0.5).all()
    assert "stronger" in set(table.query("against == 'random'").verdict)
    assert "stronger" not in set(table.query("bot == 'random'").verdict)


def test_skill_is_judged_by_an_expert_among_casual_players(climbed):
    wins = climbed.table("ladder").set_index(["bot", "against"]).estimate["expert", "casual"]
    focus, verdict = (each.text for each in climbed.report.blocks[:2])
    assert f"an expert wins {wins:.0%} of games at a table of casual players" in verdict
    assert focus.startswith("Hires a game: ")
    assert "Small gaps may be chance" in str(climbed.report.summary)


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
    monkeypatch.delattr(Scheduler, "play")
    with pytest.raises(InputError, match="ladder picks its own bots"):
        ladder("standard", bots=bots, **QUICK)
