"""A comparison stops when its question is answered, and its intervals allow for that."""

from dataclasses import replace

import numpy as np
import pytest
from playing import matchup_of

from intrigo_balance import load_variant, run
from intrigo_balance.analysis.comparison import change, compare_pairs
from intrigo_balance.catalog.effort import EFFORTS, Effort
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.simulation.sample import Sample


@pytest.mark.parametrize(
    ("rules", "options", "games"),
    [
        ({"victory.max_rounds": 100}, {}, 2_000),  # the same games
        ({"victory.max_rounds": 100}, {"aim": "seat_1_wins>=0.25"}, 4_000),
        ({"draft": "none"}, {}, 4_000),
        ({"draft": "none"}, {"games": 2_000}, 2_000),
    ],
)
def test_it_plays_on_only_while_something_is_unclear(rules, options, games, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", Effort("quick", 20, 2_000, 2, looks=2))
    result = run(rules, baseline="standard", bots="random", effort="quick", **options)
    assert set(result.summary.games) == {games} and len(result.table("games")) == games


def test_intervals_cover_under_the_worst_rule_for_stopping():
    """It stops just when the first interval misses the truth, so either look may count against it."""
    random, metric, missed, runs = np.random.default_rng(0), METRICS["kingmaker"], 0, 1_500
    matchups = [replace(matchup_of("standard", "random", games), looks=2) for games in (4_000, 8_000)]
    for _ in range(runs):
        counts, misses = random.binomial(200, 0.3, (2, 40)), []
        for matchup in matchups:
            pair = Sample(matchup), Sample(matchup)
            for sample, own in zip(pair, counts, strict=True):
                sample.tallies["games"] = sample.tallies["traced"] = 200
                sample.tallies["kingmaker"] = own[: matchup.group_count]
            found = change(*pair, metric)
            misses.append(not found.low <= 0 <= found.high)
        missed += any(misses)
    assert 0.03 < missed / runs < 0.062  # 5%, and two standard errors


def test_a_few_pairs_of_equal_games_do_not_show_that_nothing_changes():
    for games, verdict in ((20, "unclear"), (400, "same")):
        ours, theirs = (Sample(matchup_of(load_variant(name), "random", games)) for name in ("no_ties", "standard"))
        for sample in (ours, theirs):
            sample.tallies["games"] = games // 20
            sample.tallies["rounds"] = 5 * games // 20 + np.array([-2, 2] * 10) * (games / 20) ** 0.5
        (found,) = compare_pairs([(ours, theirs)])
        assert next(each.verdict for each in found if each.metric.name == "rounds") == verdict
