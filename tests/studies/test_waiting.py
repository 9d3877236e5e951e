"""What somebody who waits for a study is told: the figures so far, and how long it will take."""

import io
from types import SimpleNamespace

import pytest
from playing import Counted
from rich.console import Console

from intrigo_balance import load_variant, run, sweep, tune
from intrigo_balance.api import bar
from intrigo_balance.api.bar import Bar
from intrigo_balance.bots.expert import adapting
from intrigo_balance.simulation.scheduler import Scheduler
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
    assert [first.games for first, *_ in told.figures] == list(range(10, 90, 10))
    assert told.figures[-1][0].metric == "turns"
    for each in told.figures[-1]:
        assert (each.estimate, each.low, each.high) == tuple(summary.loc[each.metric, ["estimate", "low", "high"]])

    shown, screen = Bar(), Console(file=io.StringIO(), width=80)
    for figures in (told.figures[0], told.figures[-1]):
        shown.provisional(figures)
        screen.print(shown.display)
    for text in ("Provisional", "10 games", "?", "80 games", f"{100 * summary.estimate.seat_1_wins:.1f}% ±"):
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


@pytest.mark.slow
@pytest.mark.parametrize(("least_gain", "notices"), [(-99, 2), (99, 0)])
def test_longer_training_is_told_first_and_its_end_unsettled_is_too(least_gain, notices, monkeypatch, own_cache):
    monkeypatch.setattr(adapting, "_LEAST_GAIN", least_gain)
    monkeypatch.setitem(adapting.PASSES, "quick", (3, 3, 3))
    told = Told()
    report = run("standard", effort="quick", games=4, bots="expert,random,random,random", progress=told).report
    said = [(text, done) for text, done in told.said if "longer" in text]
    assert len(said) == notices
    assert all("up to about" in text and done < told.done for text, done in said)
    assert sum(told.plans) == pytest.approx(told.done)
    for text in (str(report.blocks[1]), str(report.summary[1]), report.files["sheet.html"]):
        assert ("Training has not settled" in text) == bool(notices)


@pytest.mark.parametrize(
    ("cost", "further", "first", "notices"),
    [
        (240, 1_200, "This will take about 2 minutes, or up to 12 minutes if the bots need more practice.", 0),
        (240, 20, "This will take about 2 minutes.", 1),
        (100, 1_200, "The bots need more practice at ours, so this may take up to about 30 seconds longer", 1),
    ],
)
def test_longer_training_is_told_in_the_expected_time_or_else_when_it_comes(cost, further, first, notices):
    told = Told()
    timing = Timing(told, lambda: 2)
    timing.seconds_a_game = 1
    for _ in range(2):
        timing.announce(cost, further)
        timing.tell_of_more_training("ours", 1, 5, 12)
    assert told.said[0][0].startswith(first)
    assert sum("practice at" in text for text, _ in told.said) == notices


@pytest.mark.parametrize(
    "study",
    [
        lambda **options: sweep("standard", "money.income=0..1", **options),
        lambda **options: tune("standard", "money.income=0..1", "rounds=3", **options),
        lambda **options: tune("standard", target="rounds=3", trials=1, **options),
    ],
    ids=["sweep", "tune", "cookbook"],
)
def test_the_expected_time_allows_for_every_pass_of_training(study, monkeypatch, own_cache):
    """Each of these trains the twelve groups of at least two sets of rules."""

    class Announced(Exception):
        pass

    def announce(self, cost, further_cost):
        if further_cost >= 2 * 12 * adapting.TRAINING.further_cost(load_variant("standard"), "normal") > 0:
            raise Announced

    monkeypatch.setattr(Timing, "announce", announce)
    monkeypatch.setattr(Scheduler, "_carry_out", lambda self, tasks: pytest.fail("Games began before it was told."))
    with pytest.raises(Announced):
        study()
