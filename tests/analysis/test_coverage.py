"""Intervals for rare events cover the truth as often as they claim, in seeded simulations."""

import numpy as np
import pytest
from playing import in_groups, matchup_of, played
from scipy import stats

from intrigo_balance.analysis.comparison import change, compare_pairs
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import exact_rate
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.variant import load_variant

STANDARD = load_variant("standard")
RUNS, GROUPS, GAMES = 400, 8, 500
LEAST = 0.93  # 95%, less two standard errors


def empty(changes, rounds=5):
    sample = Sample(in_groups(matchup_of(STANDARD.with_rules(changes), "random", GROUPS * GAMES), GROUPS))
    sample.tallies["games"], sample.tallies["rounds"] = GAMES, rounds * GAMES
    return sample


def coverage(interval_of, truth):
    random = np.random.default_rng(0)
    found = [interval_of(random) for _ in range(RUNS)]
    return np.mean([each.low <= truth <= each.high for each in found])


def test_a_plain_count_has_garwoods_bounds():
    assert exact_rate(3, 10) == pytest.approx((stats.chi2.ppf(0.025, 6) / 20, stats.chi2.ppf(0.975, 8) / 20))


@pytest.mark.parametrize("hires", [0.5, 1, 3, 8])
@pytest.mark.parametrize("metric", ["assassin_spent", "ducats_spent"])
def test_ducats_spent_on_a_dear_and_rare_card(metric, hires):
    sample = empty({"costs.assassin": [10]})

    def interval(random):
        sample.tallies.card_hires[:, 0] = hired = random.poisson(hires / GROUPS, GROUPS)
        sample.tallies.card_spent[:, 0] = sample.tallies["spent"] = 10 * hired
        return estimate(sample, metric)

    assert coverage(interval, 10 * hires / (GROUPS * GAMES)) >= LEAST


@pytest.mark.parametrize("heaps", [0.5, 4, 10])
def test_rare_heaps_of_a_size_that_no_rule_fixes(heaps):
    sample = empty({})
    sample.tallies["from_bank"] = 30 * GAMES  # about as in the standard game

    def interval(random):
        sample.tallies["cleared"] = [random.integers(1, 10, n).sum() for n in random.poisson(heaps / GROUPS, GROUPS)]
        return estimate(sample, "ducats_cleared")

    assert coverage(interval, 5 * heaps / (GROUPS * GAMES)) >= LEAST


@pytest.mark.parametrize("hires", [1, 3])
def test_a_rare_count_against_a_restated_baseline(hires):
    """Half as many players again, and four times the rounds: the baseline's figure counts six times."""
    ours, theirs = empty({"players": 6, "deck.neutral_values": []}, rounds=20), empty({})

    def interval(random):
        theirs.tallies.card_hires[:, 0] = random.poisson(hires / GROUPS, GROUPS)
        return change(ours, theirs, METRICS["assassin_hires"])

    assert coverage(interval, -6 * hires / (GROUPS * GAMES)) >= LEAST


def differences(variant, games):
    pair = played(matchup_of(variant, "untrained", games), matchup_of(STANDARD, "untrained", games))
    return {each.metric.name: each for each in compare_pairs([tuple(pair)])[0]}, pair[1]


def test_a_baseline_is_never_restated_beyond_what_the_rules_allow():
    six = STANDARD.with_rules({"players": 6, "deck.family_values": [3], "deck.neutral_values": []})
    found, baseline = differences(six, 80)
    assert (found["hires"].basis, found["hires"].baseline) == ("", estimate(baseline, "hires").estimate)
    assert found["ducats_spent"].baseline <= 6 * (1 + 2 + 4)
    assert found["ducats_won"].baseline <= 32 + 6 * (1 + 2 + 4)
    assert found["guard_hires"].baseline <= 3
    assert not any(each.baseline > 1 for each in found.values() if each.metric.unit == "share")
    assert (found["ducats_at_start"].baseline, found["ducats_at_start"].verdict) == (6, "same")


@pytest.mark.parametrize("games", [1, 2, 7])
def test_a_handful_of_games_advises_the_default_number(games):
    found, _ = differences("more_money", games)
    assert {each.games_needed for each in found.values() if each.verdict == "unclear"} == {4_000}
