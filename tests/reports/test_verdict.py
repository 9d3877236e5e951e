"""Aims, their costs and the recommendation, on planted counts; and aims as users give them."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from reports.planted import MINE, USUAL, WOBBLE, assessed, planted, ways

from intrigo_balance import InputError, compare, load_variant, run
from intrigo_balance.analysis.comparison import change
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.aims import NAMED_AIMS
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting.figures import metric_table
from intrigo_balance.reporting.render.document import count_words
from intrigo_balance.reporting.scorecard import scorecard
from intrigo_balance.reporting.verdict import answer, verdict_on, verdict_on_several, wish
from intrigo_balance.studies.targets import read_aims
from intrigo_balance.variant import shipped_variants

FEW = {"effort": "quick", "games": 48, "bots": "random"}
ON_THE_LINE = ("--effort", "quick", "--games", "48", "--bots", "random", "--out", "r")
UNEVEN = {"seat_wins": [400, 200, 200, 200, 0, 0], "early_trailers": 500, "early_trailer_wins": 50}
NOISY = {
    name: USUAL[name] + USUAL[name] // 10 * WOBBLE * (9 if USUAL[name] < 500 else 1)
    for name in ("rounds", "hires", "won", "spent", "kingmaker", "close_finish", "last_mover_wins")
} | {"coin_turns": 3_000 + 900 * WOBBLE}
# Counts that meet each aim against those of UNEVEN.
MEETS = {
    "shorter": {"turns": 60_000},
    "longer": {"turns": 99_000},
    "more_coin_fights": {"coin_turns": 4_000},
    "more_hiring": {"hires": 14_000},
    "fairer_seats": {"seat_wins": [280, 240, 240, 240, 0, 0]},
    "less_kingmaking": {"kingmaker": 10},
    "more_comebacks": {"early_trailer_wins": 100},
    "closer_finishes": {"close_finish": 970},
    "both_ways_to_win": {"conditions": ways(same_area=520, different_areas=480)},
}


@pytest.mark.parametrize("aim", NAMED_AIMS)
def test_a_named_aim_is_met_by_its_change_and_by_neither_none_nor_the_opposite(aim):
    def answer(ours, theirs):
        return assessed(planted(**ours), [aim], planted("standard", **theirs)).aims[0].answer

    better = UNEVEN | MEETS[aim]
    assert [answer(better, UNEVEN), answer(UNEVEN, UNEVEN), answer(UNEVEN, better)] == ["yes", "no", "no"]


@pytest.mark.parametrize(
    ("counts", "aims", "text", "advice"),
    [
        ({"coin_turns": 4_000}, ["more_coin_fights"],
         "More fights over coins? Yes: 40% of turns, up from 30%. No clear side effect.", "Play it."),
        ({"coin_turns": 3_100}, ["more_coin_fights"],
         "More fights over coins? No: 31% of turns, about the same as 30%. No clear side effect.", "Don't play it."),
        ({"coin_turns": 3_280 + 60 * WOBBLE}, ["more_coin_fights"],
         "More fights over coins? Yes, but only just: 33% of turns, up from 30%. No clear side effect.", "Play it."),
        ({"coin_turns": 3_200 + 900 * WOBBLE}, ["more_coin_fights"],
         "More fights over coins? Unclear: 32% of turns, not clearly changed from 30%. No clear side effect.",
         "Too close to call on these games."),
        ({"turns": 60_000, "kingmaker": 190}, ["shorter"],
         "A shorter game? Yes: 36 minutes, down from 41. Side effects: more kingmaking (19%, up from 6%).",
         "Play it if you can live with more kingmaking."),
        ({"won": 30_000}, ["rounds=3..4", "ducats_won>baseline"],
         "From 3 to 4 rounds a game? No: 5.0 rounds, as before. More ducats won? Yes: 30.0 a game, up from 23.0. "
         "No clear side effect.", "Play it if you only want more ducats won."),
        ({"rounds": 5_010 + 30 * WOBBLE}, ["rounds<=baseline"],
         "No more rounds than before? Yes: 5.0 rounds, as before. No clear side effect.", "Play it."),
        ({"rounds": 5_100}, ["rounds<=baseline"],
         "No more rounds than before? Yes: 5.1 rounds, about the same as 5.0. No clear side effect.", "Play it."),
        ({"won": 30_000, "kingmaker": 190}, ["ducats_won>baseline", "less_kingmaking"],
         "More ducats won? Yes: 30.0 a game, up from 23.0. Less kingmaking? No: 19% of games, up from 6%. "
         "No clear side effect.", "Play it if you only want more ducats won, and can live with more kingmaking."),
        (NOISY, [], "Too few games to show what changes.", "Too close to call on these games."),
        (NOISY | {"at_start": 8_000}, ["ducats_at_start>baseline"],
         "More starting ducats? Yes: 8.0 a game, up from 4.0. Too few games to show side effects.",
         "Play it if you can risk a side effect."),
        ({"won": 30_000}, [], "Compared with standard: more ducats won (30.0, up from 23.0).",
         "Play it if you want more ducats won."),
        ({}, [], "Compared with standard, no headline figure changes enough to notice.",
         "Play it if you like the feel of it."),
    ],
)  # fmt: skip
def test_the_verdict(counts, aims, text, advice):
    verdict = verdict_on(assessed(planted(**counts), aims))
    assert (verdict.text, verdict.advice) == (text, advice)


def test_a_game_that_is_shorter_because_nobody_wins_is_not_worth_playing():
    found = assessed(planted(turns=50_000, conditions=ways(same_area=600, unfinished=400)), ["shorter"])
    assert (found.aims[0].answer, verdict_on(found).advice) == ("yes", "Don't play it: too many games have no winner.")


def test_an_aim_that_casual_players_miss_comes_with_a_condition_and_a_mark():
    found = assessed(planted(coin_turns=4_000), ["more_coin_fights"], casual=[planted(), planted("standard")])
    assert "40% of turns†" in verdict_on(found).text and verdict_on(found).advice == "Play it if you all play well."


def test_where_words_are_short_the_costs_stay_and_the_aims_figures_go():
    ours = planted(won_by_tie_break=440, kingmaker=190, ran_dry=200, won=30_000, hires=15_000)
    text = verdict_on(assessed(ours, ["more_hiring", "ducats_won>baseline", "minutes<=baseline"])).text
    assert text.startswith("More hiring? Yes. More ducats won? Yes. A game no longer than before? No.")
    assert all(cost in text for cost in ("more tie-breaks (44%", "more kingmaking (19%", "running dry more often (20%"))


def test_an_aim_that_backfires_says_so_even_without_its_figures():
    found = assessed(planted(hires=9_000), ["more_hiring", "hires<=0"])
    assert answer(found.findings, found.aims[0], has_figures=False) == "More hiring? No, the reverse."
    assert wish(found.aims[1]) == "no hires"


def test_a_written_rule_is_new_however_seldom_it_acts_and_one_that_never_acts_is_not_recommended():
    rules = MINE.with_rules({"house_rules.alms": {"says": "Alms.", "round_end": "pay(bank, player_at(1), 1)"}})
    ours = planted(rules)
    assert "Play" not in verdict_on_several({"a": assessed(ours), "b": assessed(ours, ["rounds=4..6"])}).text
    ours = planted(rules)
    ours.tallies.rule_acts[0, 0] = ours.tallies.rules_to_purses[0] = 3
    found = assessed(ours, ["alms_acts>baseline"])
    acts = found.aims[0].target.metric
    tables = scorecard([found])[0], metric_table([ours], [acts], found.findings.differences)[0]
    assert [(table.cells[0][0].text, table.cells[0][-1].verdict) for table in tables] == [(acts.label, "new")] * 2
    assert found.aims[0].answer == "yes" and found.findings["ducats_by_rules_to_purses"].shown_as == "new"


def test_a_cost_is_told_even_beside_an_aim_that_is_akin_to_it():
    found = assessed(planted(turns=99_000), ["rounds=4..6"])
    assert verdict_on(found).advice == "Play it if you can live with a longer game."


def test_an_empty_bank_is_no_cost_where_ducats_buy_nothing():
    assert assessed(planted(ran_dry=600)).costs and not assessed(planted(ran_dry=600, spent=0)).costs


def test_a_share_of_the_wins_is_a_cost_only_if_it_moves_away_from_a_fair_one():
    fair, unfair = {}, {"last_mover_wins": 400, "place_wins": [200, 200, 200, 400, 0, 0]}
    assert [each.metric.name for each in assessed(planted(**unfair)).costs] == ["last_mover_wins"]
    assert not assessed(planted(**fair), theirs=planted("standard", **unfair)).costs
    assert not assessed(planted(MINE.with_rules({"first_player": "trailing"}), **unfair)).costs


def test_whatever_happens_the_verdict_has_at_most_60_words_and_agrees_with_the_scorecard():
    random, every = np.random.default_rng(0), {}
    counters = {"turns": 80_000, "hires": 12_000, "coin_turns": 3_000, "kingmaker": 60, "won": 23_000, "ran_dry": 90}
    aims = ["shorter", "more_hiring", "more_coin_fights", "less_kingmaking", "ducats_won>baseline", "rounds=4..5"]
    for number in range(14):
        counts = {
            k: n * random.choice([0.7, 1, 1.03, 1.4]) + n * random.choice([0, 0.1]) * WOBBLE
            for k, n in counters.items()
        }
        every[f"variant_{number}"] = found = assessed(planted(**counts), aims[: number % 7])
        assert count_words([verdict_on(found)]) <= 60 >= count_words([verdict_on_several(every)])
        rows = {row[0].text: row[-1].verdict for row in scorecard([found])[0].cells}
        for aim in (each for each in found.aims if each.target.is_relative):
            wanted = "higher" if aim.target.limits[0].side > 0 else "lower"
            assert aim.answer == {wanted: "yes", "unclear": "unclear"}.get(rows[aim.target.metric.label], "no")
        assert all(rows[each.metric.label] == each.verdict for each in found.side_effects[:3])


def test_the_gaps_are_between_the_largest_and_the_smallest_share():
    sample = planted(seat_wins=[300, 250, 250, 200, 0, 0], place_wins=[200, 200, 250, 350, 0, 0])
    assert [estimate(sample, name).estimate for name in ("seat_gap", "ways_gap")] == pytest.approx([0.15, 0.2])
    cut_short = planted(conditions=ways(same_area=50, different_areas=150, most_points=800))
    lone_way = planted(MINE.with_rules({"victory.same_area": None}), conditions=ways(different_areas=1_000))
    assert [estimate(each, "ways_gap").estimate for each in (cut_short, lone_way)] == [0.5, 1]


@pytest.mark.parametrize(("before", "after"), list(itertools.combinations_with_replacement([0.25, 0.31], 2)))
def test_the_interval_of_a_change_in_the_gap_covers_it_though_the_best_seat_is_picked_from_the_games(before, after):
    random, pair, covered = np.random.default_rng(0), (planted(), planted("standard")), []
    for _ in range(300):
        for sample, best in zip(pair, (after, before), strict=True):
            sample.tallies.seat_wins[:, :4] = random.multinomial(1_000, [best, *[(1 - best) / 3] * 3], 8)
        found = change(*pair, METRICS["seat_gap"])
        covered.append(found.low <= (after - before) * 4 / 3 <= found.high)
    assert np.mean(covered) >= 0.925  # 95%, less two standard errors


@pytest.mark.parametrize("variant", shipped_variants()[1:], ids=lambda variant: variant.label)
def test_every_shipped_house_rule_has_aims(variant):
    assert len(read_aims(variant, None, variant.parent, load_variant)) == len(variant.aims) > 0


def test_aims_on_the_command_line_replace_those_of_the_file(cli):
    assert "More fights over coins?" in cli("run", "more_money", *ON_THE_LINE).out
    answer = cli("run", "more_money", "--aim", "More Hiring", "--aim", "rounds=0..1", *ON_THE_LINE)
    aims, summary = pd.read_csv("r/aims.csv"), pd.read_csv("r/summary.csv").set_index(["variant", "metric"])
    assert "fights" not in answer.out
    assert list(aims.columns) == ["variant", "aim", "metric", "baseline", "estimate", "low", "high", "met"]
    assert aims[["aim", "metric", "met"]].values.tolist() == [
        ["more_hiring", "hires", "yes"],
        ["rounds=0..1", "rounds", "no"],
    ]
    assert aims.baseline[0] == summary.estimate["standard", "hires"]
    assert aims.iloc[0, 4:7].tolist() == summary.loc["more_money", "hires"].iloc[:3].tolist()
    assert cli("run", "more_money", "--aim", "none", *ON_THE_LINE).status == 0 and not Path("r/aims.csv").exists()


def test_compare_judges_each_variant_by_its_own_aims_and_plays_a_variant_that_one_names():
    aims = compare("dear_cards", "busy_palace", **FEW).table("aims").set_index(["variant", "aim"])
    assert aims.met["dear_cards", "hires<baseline"] == "yes" and ("busy_palace", "hires>=more_money") in aims.index


def test_with_no_baseline_the_aims_that_need_one_are_left_out_with_a_note():
    result = run("busy_palace", baseline=None, **FEW)
    assert list(result.table("aims").aim) == ["hires>=more_money", "bank_ran_dry<=1%"]
    assert "With no baseline" in result.report.summary[1].text


@pytest.mark.parametrize(
    ("aim", "said"),
    [
        ("shortr", "Did you mean shorter"),
        (["shorter", "longer"], "no game can have shorter and longer"),
        (["shorter", "Shorter"], "given twice"),
        ("seat_5_wins=20%", "4 players"),
        (3, "expected an aim"),
    ],
)
def test_a_bad_aim_is_refused(aim, said):
    with pytest.raises(InputError, match=f"--aim.*{said}"):
        run("more_money", aim=aim, **FEW)


def test_an_aim_that_needs_a_baseline_is_refused_without_one():
    with pytest.raises(InputError, match="--aim shorter needs rules to compare with"):
        run("standard", aim="shorter", **FEW)


def test_check_reads_the_aims_of_a_file_from_its_folder_and_names_the_line_of_a_bad_one(cli):
    Path("ours").mkdir()
    Path("ours/rich.yaml").write_text("money: {income: 2}")
    Path("ours/good.yaml").write_text("aims: [shorter, hires>=rich.yaml]\nmoney: {income: 1}")
    Path("ours/bad.yaml").write_text("money: {income: 1}\naims:\n  - shorter\n  - more_hirng\n")
    assert "Aims: shorter and hires>=rich.yaml." in cli("check", "ours/good.yaml").out
    for command in ("check", "run"):
        answer = cli(command, "ours/bad.yaml")
        assert answer.status == 2 and "line 4" in answer.err and "Did you mean more_hiring" in answer.err
