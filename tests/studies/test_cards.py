"""`cards`: planted faults, the thresholds, even prices, and what it leaves out or refuses."""

import json
import math
from types import SimpleNamespace

import numpy as np
import pytest

from intrigo_balance import InputError, cards, load_variant
from intrigo_balance.analysis.intervals import UNKNOWN, Interval, Jackknife
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.cards import ONE_DUCAT, Trials, judge
from intrigo_balance.studies.even_prices import Step, Walk, find_even_prices, shifted
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.shares import gap, loss, ratio

QUICK = {"effort": "quick", "seed": 0, "jobs": 1}
FAULTS = {"costs.thief": [30], "costs.courtesan": []}


def changed(rules):
    return load_variant("standard").with_rules(rules, label="changed")


def measure(result, name):
    return result.table("cards").query("measure == @name and variant == 'changed'").set_index("card")


def text_of(result):
    return " ".join(
        item for block in result.report.summary for item in getattr(block, "items", [getattr(block, "text", "")])
    )


@pytest.fixture(scope="module")
def planted():
    return cards(changed(FAULTS), baseline=None, bots="greedy", games=1_200, **QUICK)


@pytest.fixture(scope="module")
def worth():
    return cards("standard", bots="greedy", games=600, **QUICK).table("worth").set_index("experiment")


@pytest.fixture(scope="module")
def worth_without_ganging_up():
    """Bots that gang up on the leader take back nearly all that a free seal brings, so these don't."""
    return cards("standard", bots="greedy:rivals=even", games=2_000, **QUICK).table("worth").set_index("experiment")


@pytest.mark.slow
def test_a_card_priced_out_of_reach_is_dead(planted):
    hires = measure(planted, "hires")
    assert list(hires.query("verdict == 'dead'").index) == ["thief"]
    assert hires.estimate["thief"] == 0
    assert "The thief is dead: it was never hired in 1,200 games." in text_of(planted)


@pytest.mark.slow
def test_a_cheap_thief_that_claims_any_room_ranks_first_by_a_clear_margin():
    """As printed, the thief is missed least. The piles fill up again, or this one would be gone early."""
    bargain = {"cards.thief": {"power": "claim_room", "reach": "anywhere"}, "costs.thief": [1] * 8}
    result = cards(changed(bargain | {"influence.reuse": True}), baseline=None, bots="greedy", games=600, **QUICK)
    losses = measure(result, "loss")
    assert losses.low["thief"] > losses.high.drop("thief").max()
    assert "The thief clearly matters most" in text_of(result)


@pytest.mark.slow
def test_a_removed_pile_is_out_of_the_game_and_not_dead(planted):
    losses = measure(planted, "loss")
    assert losses.verdict["courtesan"] == "out"
    assert math.isnan(losses.estimate["courtesan"])
    assert "The courtesan is out of the game." in text_of(planted)


def test_a_ducat_has_no_worth_in_seals_where_the_seal_is_no_clear_gain():
    trials = SimpleNamespace(played={ONE_DUCAT: None}, gain=lambda option: Interval(0.02, -0.01, 0.05))
    assert math.isnan(Trials.ducat_in_seals.fget(trials).estimate)


@pytest.mark.slow
def test_a_ducat_in_seals_is_the_ratio_of_the_two_gains(worth_without_ganging_up):
    worth = worth_without_ganging_up
    assert worth.low["seals=1"] > 0
    assert worth.low["extra=5"] > worth.high["extra=1"]
    assert worth.estimate["ducat_in_seals"] == pytest.approx(worth.estimate["extra=1"] / worth.estimate["seals=1"])
    assert worth.low["ducat_in_seals"] < worth.estimate["ducat_in_seals"] < worth.high["ducat_in_seals"]


@pytest.mark.slow
def test_turn_order_and_each_turns_care_are_priced(worth):
    assert worth.estimate.filter(like="place_").sum() == pytest.approx(0, abs=1e-9)
    assert list(worth.filter(like="careless", axis=0).index) == [f"careless={turn}" for turn in (1, 2, 3, 4)]
    assert worth.high["careless=4"] < 0


@pytest.mark.slow
def test_the_report_has_its_charts_and_their_tables(planted, tmp_path):
    folder = planted.write(tmp_path / "report")
    assert {path.name for path in (folder / "charts").iterdir()} == {"cards.png", "worth.png", "draft.png"}
    assert {path.name for path in folder.glob("*.csv")} == {
        "summary.csv",
        "cards.csv",
        "worth.csv",
        "draft.csv",
        "hiring.csv",
    }
    run = json.loads((folder / "run.json").read_text())
    assert run["command"] == "cards"
    assert ["greedy:ban=thief", "greedy", "greedy", "greedy"] in [each["bots"] for each in run["played"]]


@pytest.mark.parametrize(
    ("lost", "hires", "verdict"),
    [
        ((0.15, 0.11, 0.19), 2, "compulsory"),
        ((0.15, 0.09, 0.21), 2, "useful"),
        ((-0.03, -0.045, -0.015), 2, "trap"),
        ((-0.03, -0.055, -0.005), 2, "unclear"),
        ((0, -0.01, 0.01), 2, "optional"),
        ((0, -0.01, 0.01), 0.09, "dead"),
        ((0, -0.05, 0.05), 0.11, "rare"),
        ((0, -0.05, 0.05), 0.51, "unclear"),
        ((0.03, 0.01, 0.05), 0.09, "useful"),
    ],
)
def test_a_verdict_needs_the_whole_interval(lost, hires, verdict):
    assert judge(Interval(*lost), Interval(0, 0, hires), 0.25) == verdict


def by_group(*values):
    games = np.full(len(values), 100)
    return Jackknife.of(np.divide, games, np.array(values), games)


def test_a_ratio_needs_a_divisor_clearly_above_zero():
    top = by_group(4, 6, 5, 7, 3)
    assert ratio(top, by_group(9, -8, 7, -3, 1)) is UNKNOWN
    found, plain = ratio(top, by_group(20, 20, 20, 20, 20)), top.interval()
    assert (found.estimate, found.low, found.high) == pytest.approx((0.25, plain.low / 0.2, plain.high / 0.2))


def test_groups_that_agree_exactly_leave_some_doubt():
    found = gap(by_group(5, 5, 5), by_group(5, 5, 5))
    assert found.low < 0 < found.high


def walk(*gaps, prices=(1, 2, 4), half=0.01):
    way = 1 if gaps[0] > 0 else -1
    steps = [
        Step(way * far, shifted(prices, way * far), None, Interval(over, over - half, over + half))
        for far, over in enumerate(gaps)
    ]
    return Walk("thief", steps)


def test_a_pile_is_repriced_towards_the_median():
    assert walk(0.08).next_shift == 1
    assert walk(-0.05, -0.04).next_shift == -2


@pytest.mark.parametrize(
    ("tried", "shift", "outcome"),
    [
        (walk(0.005), 0, "even"),
        (walk(0.03, half=0.04), 0, "unclear"),
        (walk(0.08, 0.04, -0.005), 2, "even"),
        (walk(0.08, 0.03, -0.05), 1, "nearest"),
        (walk(0.2, 0.18, 0.15, 0.12, 0.1), 4, "none in range"),
        (walk(-0.06, -0.05, prices=(1, 1)), -1, "none in range"),
    ],
)
def test_the_search_for_a_price_stops_and_claims_no_more_than_it_saw(tried, shift, outcome):
    assert (tried.next_shift, tried.nearest.shift, tried.outcome) == (None, shift, outcome)


def test_free_gondoliers_are_evened_by_making_them_dearer():
    settings = Settings("quick", 800, bots="untrained")
    variant = changed({**FAULTS, "costs.gondolier": [0] * 8, "influence.reuse": True})
    piles = ["gondolier", "assassin", "guard"]
    with Scheduler(1) as scheduler:
        played = scheduler.play([settings.one_against_many(variant, f"untrained:ban={c}", "untrained") for c in piles])
        gondolier = find_even_prices(scheduler, dict(zip(piles, played, strict=True))).walks[0]
    found = gondolier.nearest
    assert found.shift > 0
    assert found.prices == (found.shift,) * 8
    assert loss(found.sample).high < loss(played[0]).estimate
    assert found.sample.matchup.trained_on is None  # so bots that learn do so under the new prices


@pytest.mark.slow
def test_the_baseline_may_have_another_table(tmp_path):
    result = cards(changed({"players": 3}), baseline="standard", bots="untrained", games=50, even_prices=True, **QUICK)
    assert set(result.table("cards").variant) == {"changed", "standard"}
    assert measure(result, "loss_change").estimate.isna().all()
    assert (result.table("even_prices").outcome != "").sum() == 6
    assert "rounded up to 51" in (result.write(tmp_path / "report") / "report.md").read_text()


def test_what_the_rules_or_the_bots_lack_is_left_out_with_a_word():
    rules = {"costs.all": [], "draft": "none", "victory.same_area": "none", "money.purse_limit": 2}
    result = cards(changed(rules), baseline=None, bots="random", games=40, even_prices=True, **QUICK)
    left_out = result.table("worth").query("left_out != ''").experiment
    assert set(left_out) >= {"ban=all", "draft=random", "goal=same_area", "extra=3", "careless=1"}
    assert "extra=1" not in set(left_out)
    for words in ("All the influence cards are out", "there is no draft", "ways to win is off", "a random bot"):
        assert words in text_of(result)


@pytest.mark.slow
def test_games_without_a_winner_price_nothing(tmp_path):
    variant = changed({"victory.max_rounds": 1, "victory.same_area": 9, "victory.different_areas": "none"})
    result = cards(variant, baseline=None, bots="random", games=40, even_prices=True, **QUICK)
    assert measure(result, "loss").estimate.isna().all()
    assert "No game had a winner" in text_of(result)
    assert "nan" not in (result.write(tmp_path / "report") / "report.md").read_text().split()


@pytest.mark.parametrize(
    ("bots", "words"),
    [("greedy,casual,greedy,greedy", "one bot for all seats"), ("greedy:ban=thief", "sets ban itself")],
)
def test_other_bots_are_refused_before_any_game(bots, words, monkeypatch):
    monkeypatch.delattr(Scheduler, "play")
    with pytest.raises(InputError, match=words):
        cards("standard", bots=bots, **QUICK)


def test_a_users_own_bot_is_refused(tmp_path):
    (tmp_path / "mine.py").write_text("class Mine: ...")
    with pytest.raises(InputError, match="built-in bot"):
        cards("standard", bots=f"{tmp_path / 'mine.py'}:Mine", **QUICK)


@pytest.mark.slow
def test_too_few_games_are_not_taken_for_cards_that_nobody_misses():
    text = text_of(cards("standard", bots="random", games=24, **QUICK))
    assert "too few to say which card" in text and "--games" not in text
