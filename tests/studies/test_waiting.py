"""What somebody who waits for a study is told: the figures so far, and how long it will take."""

import io
from types import SimpleNamespace

import pytest
from playing import Counted
from rich.console import Console

from intrigo_balance import run
from intrigo_balance.api import bar
from intrigo_balance.api.bar import Bar
from intrigo_balance.simulation import preparing
from intrigo_balance.simulation.timing import Timing
from intrigo_balance.studies import provisional

FEW = {"effort": "quick", "games": 80, "bots": "random"}


class Told(Counted):
    def __init__(self):
        super().__init__()
        self.figures, self.said = [], []

    def provisional(self, figures):
        self.figures.append(figures)

    def say(self, message):
        self.said.append((message, self.done))


def test_provisional_figures_end_at_those_of_the_report(monkeypatch):
    monkeypatch.setattr(provisional, "_SECONDS_BETWEEN", 0)
    told = Told()
    summary = run("standard", focus="turns", progress=told, **FEW).summary.set_index("metric")
    assert [first.games for first, *_ in told.figures] == list(range(4, 84, 4))
    assert told.figures[-1][0].metric == "turns"
    for each in told.figures[-1]:
        assert (each.estimate, each.low, each.high) == tuple(summary.loc[each.metric, ["estimate", "low", "high"]])

    shown, screen = Bar(), Console(file=io.StringIO(), width=80)
    for figures in (told.figures[0], told.figures[-1]):
        shown.provisional(figures)
        screen.print(shown.display)
    for text in ("Provisional", "4 games", "?", "80 games", f"{100 * summary.estimate.seat_1_wins:.1f}% ±"):
        assert text in screen.file.getvalue()


def test_a_file_gets_a_line_for_each_quarter_and_some_between_them_in_a_long_run(monkeypatch, capsys):
    def lines(seconds_a_step):
        clock = [0]
        monkeypatch.setattr(bar, "time", SimpleNamespace(monotonic=lambda: clock[0]))
        follower = Bar()
        follower.plan(100)
        for _ in range(100):
            clock[0] += seconds_a_step
            follower.advance(1)
        return capsys.readouterr().err.splitlines()

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    assert lines(1) == ["25% done", "50% done", "75% done"]
    assert (len(lines(60)), lines(0.01)) == (4 * 12 + 3, [])


def test_nothing_provisional_goes_into_a_pipe(cli):
    answer = cli("run", "standard", "--effort", "quick", "--games", "16", "--bots", "random")
    assert answer.status == 0 and "Provisional" not in answer.out + answer.err


@pytest.mark.parametrize(("least_gain", "notices"), [(-99, 2), (99, 0)])
def test_further_practice_is_told_first_and_so_is_its_end(least_gain, notices, monkeypatch, own_cache):
    monkeypatch.setattr(preparing, "_LEAST_GAIN", least_gain)
    monkeypatch.setattr(preparing, "_LIKELY", -99)
    monkeypatch.setitem(preparing.PLANS, "quick", preparing.Plan(1, (1, 1, 1), 1))
    told = Told()
    report = run("standard", effort="quick", games=4, bots="expert,random,random,random", progress=told).report
    said = [done for text, done in told.said if "more practice under standard, so this takes about" in text]
    assert len(said) == notices and all(done < told.done for done in said)
    assert sum(told.plans) == pytest.approx(told.done)
    for text in (str(report.blocks[1]), str(report.summary[1]), report.files["sheet.html"]):
        assert ("still getting better" in text) == bool(notices)


@pytest.mark.parametrize(("cost", "said"), [(240, ["This will take about 2 minutes"]), (100, [])])
def test_a_long_wait_is_told_once(cost, said):
    timing = Timing(told := Told(), lambda: 2)
    timing.seconds_a_game = 1
    for _ in range(2):
        timing.announce(cost)
    assert [text.partition(".")[0] for text, _ in told.said] == said
