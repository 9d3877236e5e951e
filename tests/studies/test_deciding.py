"""Chances by round and the luck of the deal, on planted cases."""

import shutil

import numpy as np
import pytest

from intrigo_balance import load_variant, run
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.cache import Job
from intrigo_balance.folders import cache_folder
from intrigo_balance.native.record import new_array
from intrigo_balance.reporting.run.deciding import how_settled
from intrigo_balance.simulation.forecast import OTHER_DEALS, Forecasts
from intrigo_balance.simulation.preparing import Match
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.deciding import Outlook, look_ahead
from intrigo_balance.studies.settings import Settings

STANDARD = load_variant("standard")
# Every card is kept, and no area counts for more than another.
NO_LUCK = {
    "players": 2, "deck.keep_own": [2, 3, 4], "deck.neutral_values": [],
    "victory.same_area": None, "victory.different_areas": None, "victory.total_points": 3,
}  # fmt: skip
# The first seal wins, and goes to the first card beside it. So seat 1 wins unless both its cards are the rival's: in 5
# deals of 6. The deal makes all of a seat's variance, 5/6 * 1/6, which is 5/9 of that of a win; the rest is the seat.
ONE_DEAL = {
    "players": 2, "deck.family_values": [5, 5], "deck.neutral_values": [], "costs.all": [], "draft": "none",
    "scoring.ties": "first_placed", "victory.same_area": 1,
}  # fmt: skip
# All cards are alike, and each round's first player has the pick of two seals, until somebody has a pair.
ALL_LUCK = {
    "players": 2, "deck.family_values": [5, 5], "deck.keep_own": [5, 5], "deck.neutral_values": [], "costs.all": [],
    "scoring.ties": "first_placed", "victory.same_area": 2,
}  # fmt: skip


def outlook_of(rules, games, jobs=1):
    matchup = Settings("quick", games, bots="expert").matchup(STANDARD.with_rules(rules))
    with Scheduler(jobs) as scheduler:
        outlook = look_ahead(scheduler, matchup)
    for folder in Job.latest.folders:  # or the next call would only read these games back
        if folder.startswith("games/"):
            shutil.rmtree(cache_folder() / folder)
    return outlook


@pytest.mark.slow
def test_a_game_without_luck_shows_none_though_the_moves_make_a_favourite(monkeypatch):
    monkeypatch.setattr(Match, "is_upset", False)  # with no luck, a search that wins once wins every time
    outlook = outlook_of(NO_LUCK, 300)
    assert outlook.luck_share.low == 0 and outlook.luck_share.high < 0.01
    assert outlook.favourite(2).low > 0.5


@pytest.mark.slow
def test_a_lottery_shows_luck():
    assert outlook_of(ALL_LUCK, 1_200).luck_share.low > 0


@pytest.mark.slow
def test_a_share_that_is_known_by_reasoning_is_not_overstated():
    """How near the bound comes depends on how well the expert knows so odd a game, so that is not tested."""
    assert outlook_of(ONE_DEAL, 1_200).luck_share.low <= 5 / 9


@pytest.mark.parametrize(("error", "sign"), [(0, 1), (1, 1), (0, -1)], ids=["right", "noisy", "backwards"])
def test_the_share_is_right_where_the_expert_is_and_too_low_where_it_errs(error, sign):
    """The deal sets a chance of 10% or 90%, so it makes 0.4² / 0.25 = 64% of the variance."""
    random, groups = np.random.default_rng(0), new_array(Forecasts, 10)
    chances = random.choice([0.1, 0.9], (10, 4_000, 1 + OTHER_DEALS))
    first_wins = random.random((10, 4_000)) < chances[..., 0]
    judged = sign * chances + random.normal(0, 0.4 * error, chances.shape)
    luck = judged[..., 0] - judged[..., 1:].mean(axis=2)  # the second seat's is the opposite
    groups.games = groups.finished = groups.wins = 4_000
    groups.luck_squared, groups.winner_luck = 2 * (luck**2).sum(axis=1), np.where(first_wins, luck, -luck).sum(axis=1)
    found = Outlook(groups, 2).luck_share
    assert found.low < 0.64 / (1 + error) < found.high < found.low + 0.05


def test_the_threads_change_nothing():
    assert outlook_of({}, 60, jobs=1).groups.tobytes() == outlook_of({}, 60, jobs=3).groups.tobytes()


def test_the_report_has_every_seats_chance_by_round():
    result = run("standard", effort="quick", games=60, bots="expert")
    chances = result.table("chances")
    assert chances.query("measure == 'seat'").groupby("round").estimate.sum().tolist() == pytest.approx(
        [1] * chances["round"].max(), abs=1e-3
    )
    by_measure = chances.query("measure != 'seat'").pivot(index="round", columns="measure", values="estimate")
    assert (by_measure.favourite >= by_measure.winner).all()
    assert result.table("luck").games.item() == chances.games.max() == 20  # one for each group


def test_other_bots_leave_the_expert_alone(monkeypatch):
    monkeypatch.delattr(Scheduler, "results")
    report = run("standard", effort="quick", games=200, bots="untrained").report
    text = " ".join(getattr(block, "text", "") for block in report.blocks)
    assert "The deciding move is" in text and "only known for experts who pass" in text
    assert "chances.csv" not in report.tables


@pytest.mark.parametrize(
    ("low", "high", "said"),
    [(0.24, 0.28, "wide open"), (0.3, 0.5, "early rounds count."), (0.7, 0.8, "is a runaway"), (0.2, 0.9, "too few")],
)
def test_the_report_says_whether_the_game_is_a_runaway(low, high, said):
    assert said in how_settled(Interval((low + high) / 2, low, high), 0.25)
