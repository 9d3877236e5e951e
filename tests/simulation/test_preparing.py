"""The player's check under a variant, its adapting, and what a report says where it falls short."""

import numpy as np
import pytest
from hypothesis import given, settings
from playing import changed, matchup_of, shortened, sized
from strategies import variants

import intrigo_balance
from intrigo_balance import run
from intrigo_balance.bots.expert import adapting, weights
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.bots.written import write_rules
from intrigo_balance.catalog.bot_names import parse_bots
from intrigo_balance.reporting.render.markdown import to_markdown
from intrigo_balance.simulation import preparing
from intrigo_balance.simulation.preparing import Match, Plan, Preparation
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.variant import shipped_variants

# No scoring of the first round shows what an answer is worth, so only practice or a rollout can tell.
OATH = {
    "says": "At the start, each player names a number. In round 2, whoever named the 3 wins.",
    "remembers": {"named[player]": 0},
    "game_start": 'for p in players:\n  named[p] = ask(p, "Which?", [1, 2, 3, 4, 5, 6, 7, 8])',
    "round_end": "if round == 2:\n  win([p for p in players if named[p] == 3] or leaders)",
}
SWORN = changed({"house_rules.oath": OATH})


def prepared(variant, jobs=None):
    with Scheduler(jobs) as scheduler:
        return scheduler.prepared(matchup_of(variant, "expert"))


def test_under_the_standard_rules_it_passes_and_does_not_adapt(real_plans, monkeypatch):
    monkeypatch.setitem(preparing.PLANS, "quick", real_plans["quick"])
    found = prepared("standard")
    assert [each.finished >= 24 and not each.is_upset for each in found.checks] == [True, True]
    assert (found.learned, found.is_still_gaining) == (None, False)


@pytest.mark.slow
@pytest.mark.parametrize("variant", shipped_variants(), ids=lambda variant: variant.label)
def test_it_passes_under_every_shipped_variant(variant, real_plans, monkeypatch):
    monkeypatch.setitem(preparing.PLANS, "quick", real_plans["normal"])
    assert not any(each.is_upset for each in prepared(variant).checks)


def test_without_practice_it_is_out_of_its_depth_and_gives_no_verdict(monkeypatch):
    monkeypatch.setitem(preparing.PLANS, "quick", Plan(6, (1,), 1))
    result = run(SWORN, effort="quick", games=40, aim=["shorter", "more_hiring"])
    verdict, text = result.report.blocks[0], to_markdown(result.report)
    assert verdict.advice == "No verdict: run it with --effort thorough."
    assert "out of their depth" in str(result.report.summary) and "one judge bot won" in text
    assert set(result.table("aims").met) == {"unclear"}
    verdicts = result.table("comparison").set_index("metric").verdict
    assert (verdicts["hires"], verdicts["seat_1_wins"], verdicts["rounds"]) == ("unclear",) * 3
    assert verdicts["ducats_at_start"] == "same"
    assert "How early it is settled" not in text and "luck.csv" not in result.report.tables


def test_out_of_its_depth_it_gives_no_advice_on_seats_or_deals(monkeypatch):
    monkeypatch.setattr(Sample, "upset", Match("judge", 400, 140, 100))
    for study in ("neighbours", "_hold_out"):
        monkeypatch.delattr(f"intrigo_balance.studies.run.{study}")
    assert (
        "No verdict" in run("deals", effort="quick", games=8, bots="untrained", baseline=None).report.blocks[0].advice
    )


@pytest.mark.parametrize("study", ["cards", "ladder", "handicap"])
def test_out_of_its_depth_no_study_gives_a_verdict(study, monkeypatch):
    monkeypatch.setattr(Sample, "upset", Match("judge", 400, 140, 100))
    more = {"cards": {"bots": "untrained", "only": "thief", "baseline": None}, "handicap": {"bots": "untrained"}}
    result = getattr(intrigo_balance, study)(
        changed({"victory.same_area": 1}), effort="quick", games=8, **more.get(study, {})
    )
    assert result.report.blocks[0].advice == "No verdict: run it with --effort thorough."
    if study == "cards":
        assert set(result.table("cards").verdict) == {"unclear"}


@pytest.mark.parametrize(("share", "least_found"), [(0.6, 965), (0.55, 500)])
def test_how_often_a_short_check_finds_a_search_that_wins_most_games(share, least_found, real_plans, monkeypatch):
    rng, variant, found = np.random.default_rng(0), changed({}), 0

    def after(match, batches, results):
        games = 4 * len(batches)
        wins = rng.binomial(games, 0.05 if match.bot == "judge" else share)
        return Match(match.bot, match.finished + games, match.wins + wins, match.fair_wins + games / 4)

    monkeypatch.setattr(Match, "after", after)
    monkeypatch.setattr(preparing, "_batches", lambda *given: list(given[-1]))  # one for each deal
    for _ in range(1_000):
        steps, results = preparing._check(variant, None, real_plans["quick"].check_deals, []), None
        with pytest.raises(StopIteration) as end:
            while True:
                results = [b""] * len(steps.send(results))
        found += any(each.is_upset for each in end.value.value[0])
    assert found >= least_found


@pytest.mark.slow
@pytest.mark.parametrize("winning", ["3", "7"])
def test_practice_teaches_it_what_a_rule_remembers(winning, real_plans, monkeypatch):
    monkeypatch.setitem(preparing.PLANS, "quick", real_plans["quick"])
    found = prepared(changed({"house_rules.oath": OATH | {"round_end": OATH["round_end"].replace("3", winning)}}))
    assert found.learned and not any(each.is_upset for each in found.checks)


@pytest.mark.parametrize(
    ("wins_trials", "passes", "is_kept", "is_still_gaining"),
    [((), 2, False, False), ((1,), 3, True, False), ((1, 2), 3, True, True)],
)
def test_it_adapts_for_as_long_as_it_wins_its_trials(wins_trials, passes, is_kept, is_still_gaining, monkeypatch):
    monkeypatch.setitem(preparing.PLANS, "quick", Plan(1, (1, 1, 1), 1))
    monkeypatch.setattr(preparing, "unpack", lambda result: (1.0, result))
    monkeypatch.setattr(Match, "after", lambda self, *_: Match(self.bot, 400, 140 * is_won(self), 100))
    steps, made, results = preparing.prepare(changed({}), "quick"), [], None

    def is_won(match):
        return match.bot == "expert" and len(made) - 1 in wins_trials

    with pytest.raises(StopIteration) as end:
        while True:
            works = steps.send(results)
            made += [each for each in works if isinstance(each, adapting.Pass)]
            results = [b"%d" % (len(made) - 1)] * len(works)
    found = end.value.value
    assert (len(made), found.is_still_gaining) == (passes, is_still_gaining)
    assert found.learned == (b"%d" % wins_trials[-1] if is_kept else None)


@pytest.mark.parametrize(
    ("match", "bots", "is_upset"),
    [
        (Match("judge", 400, 140, 100), "expert", True),
        (Match("judge", 400, 115, 100), "expert", False),  # as in a game of pure luck
        (Match("judge", 400, 215, 200), "expert", False),  # a fair share of a team's wins
        (Match("judge", 0, 0, 0), "expert", False),
        (Match("judge", 400, 140, 100), "random", False),
        (Match("search:budget=16", 400, 150, 100), "expert", False),
        (Match("search:budget=16", 2_304, 1_150, 576), "expert", False),  # clearly above 45%, but by too little
        (Match("search:budget=16", 2_304, 1_200, 576), "expert", True),
        (Match("search:budget=16", 432, 267, 144, players=3), "expert", False),  # as in the printed game for three
        (Match("search:budget=16", 432, 310, 144, players=3), "expert", True),
        (Match("search:budget=16", 400, 220, 100), "greedy", True),
        (Match("search:budget=16", 400, 220, 100), "search", False),
        (Match("search:budget=16", 400, 220, 100), "search:budget=2", True),
        (Match("search:budget=16", 400, 220, 100), "expert:look=1", True),
    ],
)
def test_only_a_clear_upset_counts(match, bots, is_upset):
    assert bool(Preparation(None, (match,)).upset_for(parse_bots(bots, 4))) == is_upset


def test_the_player_is_the_same_on_any_number_of_threads(new_cache, monkeypatch):
    monkeypatch.setitem(preparing.PLANS, "quick", Plan(1, (1, 2), 1))
    monkeypatch.setattr(preparing, "_LEAST_GAIN", -9)
    monkeypatch.setattr(preparing, "_LIKELY", -9)
    found = []
    for jobs in (1, 2):
        monkeypatch.setenv("INTRIGO_BALANCE_CACHE", str(new_cache()))
        found.append(prepared("snake", jobs))
    assert found[0] == found[1] and found[0].learned


@settings(max_examples=sized(3, 25))
@given(variants())
def test_practice_gives_sound_weights_under_any_rules(variant):
    gain, learned = adapting.unpack(adapting.Pass(write_rules(shortened(variant, 4)), None, 0, 2).play(stop_flag()))
    assert -1 < gain < 1 and 0 < abs(weights.with_change(learned) - weights.shipped()).max() < 1
