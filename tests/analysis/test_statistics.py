import math

import numpy as np
import pytest
from playing import EVERYTHING, changed, in_groups, matchup_of, played
from scipy import stats

from intrigo_balance.analysis.comparison import Difference, change, compare_pairs
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import EQUIVALENCE_ALPHA, Interval, Jackknife, exact_share
from intrigo_balance.catalog.metrics import HEADLINE, METRICS, metrics_for
from intrigo_balance.simulation.counters.tally import Tally
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.variant import load_variant


def made_up(**counters):
    """Eight groups of 500 games."""
    sample = Sample(in_groups(matchup_of("standard", "random"), 8))
    sample.tallies["games"] = 500
    for name, counts in counters.items():
        sample.tallies[name] = counts
    return sample


def by_metric(variant, baseline):
    return {each.metric.name: each for each in compare_pairs([(variant, baseline)])[0]}


def test_every_metric_reads_counters_that_exist():
    assert all(metric.counter_names <= set(Tally.__annotations__) for metric in METRICS.values())
    assert 8 <= len(HEADLINE) <= 12


def test_equal_groups_give_students_interval():
    rounds = np.array([2700, 2810, 2655, 2790, 2740, 2765, 2698, 2802])
    found = estimate(made_up(rounds=rounds), "rounds")
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(rounds / 500, 0).confidence_interval())


def test_a_ratio_is_a_ratio_of_sums():
    sample = made_up(hires=[10, 1_000] * 4, hires_for_coins=[10, 0] * 4)
    assert estimate(sample, "powers_at_coin_rooms").estimate == pytest.approx(10 / 1_010)


def test_an_event_never_seen_is_not_certain_never_to_happen():
    assert exact_share(3, 50) == pytest.approx(stats.binomtest(3, 50).proportion_ci())
    assert estimate(made_up(), "bank_ran_dry") == Interval(0, 0, pytest.approx(1 - 0.025 ** (1 / 4_000)))
    moved = by_metric(made_up(), made_up())["bank_ran_dry"].change
    assert moved.low < 0 < moved.high


def test_one_group_gives_no_bound():
    figure = Jackknife.of(np.divide, np.array([5]), np.array([25]), np.array([5]))
    assert figure.interval() == Interval(5, -math.inf, math.inf)


def test_pairing_finds_a_shift_that_the_spread_of_groups_would_hide():
    rounds = np.array([2000, 3000, 2200, 3400, 2500, 2900, 2100, 3300])
    shifted = by_metric(made_up(rounds=rounds + 200 + np.arange(8)), made_up(rounds=rounds))["rounds"]
    assert shifted.verdict == "higher"
    assert shifted.adjusted.low < shifted.change.low < 0.407 < shifted.change.high < shifted.adjusted.high


def test_the_adjustment_is_for_the_size_of_each_family():
    noise = np.array([3, -1, 4, -1, -5, 9, -2, 6])
    found = by_metric(made_up(rounds=2_700 + noise, turns=9_000 + noise), made_up(rounds=2_700, turns=9_000))
    for name, family in (("rounds", len(HEADLINE)), ("turns", len(found) - len(HEADLINE))):
        widening = (found[name].adjusted.high - found[name].change.estimate) / (
            found[name].change.high - found[name].change.estimate
        )
        assert widening == pytest.approx(stats.t.ppf(1 - 0.025 / family, 7) / stats.t.ppf(0.975, 7))


def difference(metric, baseline, low, high):
    span = Interval((low + high) / 2, low, high)
    return Difference(METRICS[metric], "a", "b", baseline + span.estimate, baseline, "", span, span, span, 1_000, 4)


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(0.05, 0.15, "same"), (-0.19, 0.19, "same"), (0.01, 0.5, "higher"), (-0.3, -0.1, "lower"), (-0.1, 0.3, "unclear")],
)
def test_verdicts(low, high, verdict):
    found = difference("rounds", 5, low, high)
    assert found.verdict == verdict
    assert found.games_needed == (8_000 if verdict == "unclear" else None)


def test_the_same_is_wrongly_claimed_one_time_in_twenty_at_the_margin_and_no_more():
    """The true change is exactly one margin: 0.2 rounds in each of a group's 500 games."""
    random, ours, theirs, metric = np.random.default_rng(0), made_up(), made_up(rounds=25_000), METRICS["rounds"]
    claims = []
    for _ in range(1_000):
        ours.tallies["rounds"] = np.round(random.normal(24_900, 30, 8))
        claims.append(change(ours, theirs, metric, EQUIVALENCE_ALPHA).is_inside(metric.margin))
    assert 0.035 < np.mean(claims) < 0.065


def test_the_same_needs_no_correction_for_the_family():
    found = by_metric(made_up(rounds=2_700 + np.array([90, -90] * 4)), made_up(rounds=2_700))["rounds"]
    assert found.verdict == "same" and found.adjusted.high > found.metric.margin
    assert found.tested.high == pytest.approx(stats.t.ppf(0.95, 7) * 0.18 / math.sqrt(7))


def test_a_quantile_and_its_interval():
    sample = made_up()
    sample.tallies.most_in_play[:, [20, 30, 40]] = 480, 15, 5
    assert estimate(sample, "ducats_in_play") == Interval(30, 30, 40)


def test_a_third_of_the_wins_is_no_finding_at_a_table_of_three():
    three, four = played(matchup_of("three_players", "random", 16_000), matchup_of("standard", "random", 16_000))
    found = by_metric(three, four)
    assert found["seat_1_wins"].verdict not in ("higher", "lower")
    assert found["seat_1_wins"].baseline == pytest.approx(estimate(four, "seat_1_wins").estimate * 4 / 3)
    rate = found["ducats_won_per_player_round"]
    assert found["ducats_won"].estimate / found["ducats_won"].baseline == pytest.approx(rate.estimate / rate.baseline)
    assert "seat_4_wins" not in found


@pytest.mark.slow
def test_a_planted_effect_is_found():
    rich = load_variant("standard").with_rules({"money.starting_ducats": [6, 1, 1, 1]})
    found = by_metric(*played(matchup_of(rich, "greedy", 2_000), matchup_of("standard", "greedy", 2_000)))
    assert found["seat_1_wins"].verdict == "higher"


def test_two_groups_give_no_difference_beyond_what_is_possible():
    pair = played(matchup_of("more_money", "random", 2), matchup_of("standard", "random", 2))
    found = {name: each for name, each in by_metric(*pair).items() if not math.isnan(each.change.estimate)}
    reach = {name: max(-each.adjusted.low, each.adjusted.high) for name, each in found.items()}
    assert max(reach[name] for name, each in found.items() if each.metric.unit == "share") == 1
    assert reach["hires"] <= 18 and reach["rounds"] <= pair[0].matchup.variant.victory.max_rounds
    assert reach["runner_up_short"] <= 5
    assert estimate(pair[0], "hires").high <= 18  # the cards in the piles


@pytest.mark.parametrize("rules", [{}, {"players": 3}, {"money.spent_to": "room", "money.boost_price": 1}, EVERYTHING])
def test_no_figure_lies_beyond_what_is_taken_to_be_possible(rules):
    variant = changed(rules)
    (sample,) = played(matchup_of(variant, "random:extra=30", 16))
    for metric in metrics_for(variant.players, [variant]):
        found = estimate(sample, metric)
        assert not found.estimate > found.high, metric.name
