from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from playing import EVERYTHING, changed, matchup_of, played
from scipy import stats
from strategies import variants

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.settling import training_doubt
from intrigo_balance.bots.greedy import training
from intrigo_balance.bots.greedy import values as v
from intrigo_balance.catalog.bots import parse_bots
from intrigo_balance.catalog.effort import Effort
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.variant import load_variant


@pytest.fixture(scope="module", autouse=True)
def brief_effort():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(training._PASSES, "brief", ((60, 0.0), (60, 0.5), (60, 1.0)))
        yield


def brief(variant, seed=0):
    effort = Effort("brief", 2, 20, 1)
    return Matchup(variant, parse_bots("greedy", variant.players), 20, effort, seed, seed, keeps_rows=True)


def two_groups(variant, bots, games):
    """Trained as at quick effort."""
    return replace(matchup_of(variant, bots, games), effort=Effort("quick", 2, games, 1))


def win_share(one, many, games, variant="standard"):
    (sample,) = played(matchup_of(variant, [one] + [many] * 3, games))
    return estimate(sample, "bot_1_wins")


def test_each_kind_of_bot_beats_the_one_below():
    assert win_share("greedy", "random", 800).low > 0.95
    assert win_share("greedy", "untrained", 1_600).low > 0.45
    assert win_share("search:budget=32", "greedy", 96).low > 0.35


@pytest.mark.slow
def test_more_ducats_win_more_games():
    shares = [win_share(f"greedy:extra={ducats}", "greedy", 1_600).estimate for ducats in (1, 3, 5)]
    assert 0.25 < shares[0] < shares[1] < shares[2]
    assert shares[2] > 0.35


@pytest.mark.slow
@pytest.mark.parametrize("handicap", ["ban=all", "draft=random", "money=0", "slips=0.5", "careless=3"])
def test_a_handicap_costs_games(handicap):
    assert win_share(f"greedy:{handicap}", "greedy", 1_600).high < 0.25


def test_a_change_of_currency_changes_no_game():
    money = {"money.starting_ducats": 4, "money.ducats_per_room": 2, "money.bank": 64, "costs.all": [2, 4, 8]}
    plain, doubled = played(brief(load_variant("more_money")), brief(load_variant("more_money").with_rules(money)))
    ours, theirs = next(plain.rows()), next(doubled.rows())
    for column in ("winner", "condition", "rounds", "hires"):
        assert ours[column].tolist() == theirs[column].tolist()
    assert (2 * ours.ducats_won).tolist() == theirs.ducats_won.tolist()


@pytest.fixture(scope="module")
def share_without_the_bargain():
    variant = changed({"cards.doge": {"power": "claim_room", "reach": "anywhere"}, "costs.doge": [1] * 8})
    (sample,) = played(two_groups(variant, "greedy:ban=doge,greedy,greedy,greedy", 1_200))
    return sample.counter("bot_wins", 0).sum() / 1_200


@pytest.mark.slow
def test_the_bots_notice_a_bargain(share_without_the_bargain):
    assert stats.binom.cdf(1_200 * share_without_the_bargain, 1_200, 0.25) < 1e-9


@pytest.mark.xfail(reason="The aim is under 15%, which only the expert meets: see benchmarks/strength.py.")
def test_a_player_who_never_takes_the_bargain_seldom_wins(share_without_the_bargain):
    assert share_without_the_bargain < 0.15


@pytest.mark.slow
def test_the_bots_notice_a_waste():
    variant = changed({"cards.fool.power": "none", "costs.fool": [4] * 8})
    (sample,) = played(two_groups(variant, "greedy", 600))
    assert sample.counter("card_hires", variant.card_names.index("fool")).sum() < 0.5 * 600


FAR_RULES = {
    "victory": {"same_area": 3, "finish": "end_of_round"},
    "money": {"spent_to": "room", "income": 1},
    "influence.reuse": True,
    "costs.all": [2, 3, 5],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [FAR_RULES, {"players": 3, "turn_order": "snake", "market.point_price": 4}, EVERYTHING],
    ids=["far rules", "a market for three", "everything"],
)
def test_training_helps_under_house_rules(rules):
    variant = changed(rules)
    matchup = matchup_of(variant, ["greedy"] + ["untrained"] * (variant.players - 1), 600)
    (sample,) = played(replace(matchup, effort=Effort("quick", 1, 600, 1)))
    wins = int(sample.counter("bot_wins", 0).sum())
    assert stats.binomtest(wins, 600, 1 / variant.players, "greater").pvalue < 0.001


@pytest.mark.slow
@settings(max_examples=25)
@given(variants())
def test_training_gives_sound_values_under_any_rules(variant):
    matchup = brief(variant)
    with Scheduler() as scheduler:
        values = v.unpack_values(scheduler.learned(matchup, 0)["greedy"])
        (sample,) = scheduler.play([matchup])
    assert sample.counter("games").sum() == 20
    assert all(np.isfinite(values[name]).all() for name in values.dtype.names)
    assert np.delete(values.standing, v.MAY_BE_NEGATIVE).min() >= 0
    assert 0 <= values.takes.sum(-1).min() <= values.takes.sum(-1).max() <= 1.001


def test_training_follows_the_seed_the_group_and_the_rules(own_cache):
    standard = load_variant("standard")
    with Scheduler() as scheduler:
        first = scheduler.learned(brief(standard), 0)
        others = [
            scheduler.learned(brief(standard), 1),
            scheduler.learned(brief(standard, seed=1), 0),
            scheduler.learned(brief(load_variant("more_money")), 0),
        ]
        for stored in (*own_cache.glob("bots/*/*"), *own_cache.glob("work/*/*")):
            stored.unlink()
        assert scheduler.learned(brief(standard), 0) == first
    assert len({each["greedy"] for each in (first, *others)}) == 4


def test_unsettled_training_is_told():
    (endless,) = played(brief(changed({"victory.max_rounds": 2})))
    (sample,) = played(matchup_of("standard", "greedy", 8))
    assert "no winner" in training_doubt(endless)
    passes = sample.training["greedy"]
    for counts in (passes.games, passes.rounds, passes.hires):
        counts[:, 0] = counts[:, 1]
    assert training_doubt(sample) is None
    passes.hires[:, 0] *= 2
    assert "hiring still moved" in training_doubt(sample)
