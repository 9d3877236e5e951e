import numpy as np
import pytest
from hypothesis import given, settings
from playing import matchup_of, played
from strategies import variants

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.settling import training_doubt
from intrigo_balance.bots import values as v
from intrigo_balance.catalog.bots import parse_bots
from intrigo_balance.catalog.effort import Effort
from intrigo_balance.simulation.batch import unpack_values
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.variant import load_variant

BRIEF = Effort("brief", 2, 20, 1, ((60, 0.0), (60, 0.5), (60, 1.0)))


def brief(variant, seed=0):
    return Matchup(variant, parse_bots("greedy", variant.players), 20, BRIEF, seed, seed, keeps_rows=True)


def win_share(one, many, games, variant="standard"):
    (sample,) = played(matchup_of(variant, [one] + [many] * 3, games))
    return estimate(sample, "bot_1_wins")


def test_each_kind_of_bot_beats_the_one_below():
    assert win_share("greedy", "random", 800).low > 0.95
    assert win_share("greedy", "untrained", 1_600).low > 0.45
    assert win_share("search:budget=32", "greedy", 96).low > 0.35


def test_more_ducats_win_more_games():
    shares = [win_share(f"greedy:extra={ducats}", "greedy", 1_600).estimate for ducats in (1, 3, 5)]
    assert 0.25 < shares[0] < shares[1] < shares[2]
    assert shares[2] > 0.35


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


@settings(max_examples=25)
@given(variants())
def test_training_works_under_any_rules(variant):
    with Workshop() as workshop:
        values = unpack_values(workshop.learned(brief(variant), 0))
        (sample,) = workshop.play([brief(variant)])
    assert all(np.isfinite(values[name]).all() for name in values.dtype.names)
    assert np.delete(values.standing, v.MAY_BE_NEGATIVE).min() >= 0
    assert sample.counter("games").sum() == 20


def test_training_follows_the_seed_the_group_and_the_rules(own_cache):
    standard = load_variant("standard")
    with Workshop() as workshop:
        first = workshop.learned(brief(standard), 0)
        others = [
            workshop.learned(brief(standard), 1),
            workshop.learned(brief(standard, seed=1), 0),
            workshop.learned(brief(load_variant("more_money")), 0),
        ]
        for stored in (*own_cache.glob("bots/*/*"), *own_cache.glob("work/*/*")):
            stored.unlink()
        assert workshop.learned(brief(standard), 0) == first
    assert len({first, *others}) == 4


def test_unsettled_training_is_told():
    (endless,) = played(brief(load_variant("standard").with_rules({"victory.max_rounds": 2})))
    (sample,) = played(matchup_of("standard", "greedy", 8))
    assert "no winner" in training_doubt(endless)
    for counts in (sample.training.games, sample.training.rounds, sample.training.hires):
        counts[:, 0] = counts[:, 1]
    assert training_doubt(sample) is None
    sample.training.hires[:, 0] *= 2
    assert "hiring still moved" in training_doubt(sample)
