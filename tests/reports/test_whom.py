"""Casual tables, and whom a finding is said to hold for."""

import re
from dataclasses import replace

import pytest
from playing import matchup_of, played

from intrigo_balance import compare, run
from intrigo_balance.analysis.by_skill import CasualTables, hold_against, is_disagreement
from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog import players
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting import overview
from intrigo_balance.reporting.findings import Finding, find, gists
from intrigo_balance.reporting.render.markdown import to_markdown
from intrigo_balance.reporting.whom import CLOSE_CALLS, MAY_BE_CLOSE, Whom
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.settings import Settings, beside
from intrigo_balance.variant import load_variant

COLUMNS = "variant,bots,metric,estimate,low,high,difference,difference_low,difference_high,verdict".split(",")  # noqa: SIM905
LAST = "last_mover_wins"
MARK = " (this depends on the players)"


@pytest.fixture(scope="module")
def standard():
    return run("standard", effort="quick", games=2_000, bots="greedy")


def test_greedys_last_player_is_not_told_as_a_fact_about_the_game(standard):
    table = standard.table("by_skill")
    last = table.query("metric == @LAST").set_index("bots")
    assert list(table.columns[:10]) == COLUMNS and table[COLUMNS[-4:]].isna().all().all()
    assert last.players_disagree.all()
    greedy, casual = (f"{last.estimate[bots]:.0%}" for bots in ("greedy", "casual"))
    for text in (standard.report.blocks[0].text, standard.report.files["sheet.html"]):
        assert re.search(f"Among greedy bots, the last player[^.]* {greedy}[^.]*; among casual[^.]* {casual}", text)
    assert to_markdown(standard.report).count("Among greedy bots, the last player") == 2  # in the folded part too
    assert standard.summary.set_index("metric").estimate[LAST] == last.estimate["greedy"]


def test_differences_are_given_for_both_kinds_of_player():
    result = compare("more_money", effort="quick", games=200, bots="greedy")
    won = result.table("by_skill").query("metric == 'ducats_won'").set_index(["variant", "bots"])
    for bots in ("greedy", "casual"):
        ours, theirs = won.loc["more_money", bots], won.loc["standard", bots]
        assert (ours.difference, ours.verdict) == (pytest.approx(ours.estimate - theirs.estimate), "higher")


@pytest.mark.parametrize("bots", ["random", "untrained", "casual", "greedy,random,random,random"])
def test_some_bots_play_alone(bots):
    result = run("standard", effort="quick", games=4, bots=bots)
    assert set(result.table("by_skill").bots) == {bots}
    assert "Among" not in to_markdown(result.report)


@pytest.mark.parametrize("games", [None, 5, 7_001])
def test_casual_tables_have_the_experts_deals_and_groups_and_less_training(games):
    expert = Settings(games=games).matchup(load_variant("standard"))
    casual = beside(expert, "casual")
    assert (casual.games, casual.seed, casual.effort.name) == (expert.games, expert.seed, "quick")
    assert all(casual.group_of(game) == expert.group_of(game) for game in range(0, expert.games, 97))


def test_one_kind_of_player_does_not_disagree_with_itself():
    ours = [matchup_of(name, "random", 2_000) for name in ("more_money", "standard")]
    samples = played(*ours, *(replace(each, bot_seed=1) for each in ours))
    found = hold_against(samples[:2], samples[2:], [(0, 1)])
    assert not found.figure_gaps and not found.changes_in_dispute


def test_a_planted_difference_between_two_changes_is_found():
    rich, plain = played(matchup_of("more_money", "random", 400), matchup_of("standard", "random", 400))
    unchanged = Sample(rich.matchup)
    unchanged.tallies = plain.tallies
    found = hold_against([rich, plain], [unchanged, plain], [(0, 1)])
    assert ("more_money", "standard", "ducats_won") in found.changes_in_dispute


@pytest.mark.parametrize(("gap", "is_one"), [((5, 1, 9), True), ((5, -1, 11), False), ((1, 0.5, 1.5), False)])
def test_a_disagreement_is_clear_and_can_be_noticed(gap, is_one):
    assert is_disagreement(Interval(*gap).scaled(0.01), METRICS[LAST]) == is_one


def changed(before, now, half=0.01):
    span = Interval(now - before, now - before - half, now - before + half)
    return Difference(METRICS[LAST], "a", "b", now, before, "", span, span, span, 1_000, 4)


def whom(casual, in_dispute):
    tables = CasualTables({}, {("a", "b"): [casual]}, {}, frozenset({("a", "b", LAST)} if in_dispute else ()))
    return Whom(Sample(matchup_of("standard", "expert")), tables)


@pytest.mark.parametrize(
    ("casual", "in_dispute", "ending", "among"),
    [
        (changed(0.5, 0.35), False, "", ""),
        (changed(0.3, 0.28), True, "; among casual players, 28%, down from 30%", " among experts"),
        (changed(0.4, 0.29), True, "; among casual players, 29%, down from 40%", ""),
        (changed(0.26, 0.26), True, "; among casual players, 26%, as before", " among experts"),
        (changed(0.5, 0.4, half=0.2), False, "; the casual tables do not confirm that", " among experts"),
    ],
)
def test_a_change_says_whom_it_holds_for(casual, in_dispute, ending, among):
    ours = changed(0.52, 0.36)
    told = whom(casual, in_dispute).change(*find([ours]), ours)
    start = "Among experts, the" if ending else "The"
    assert str(told) == f"{start} last player wins 36% of games, down from 52%{ending or MARK}."
    assert gists([told]) == f"fewer wins for the last player{among}"


def test_where_only_the_casual_tables_show_a_change_the_sentence_has_their_figures():
    ours = changed(0.25, 0.27, half=0.05)
    told = whom(changed(0.25, 0.3), False).change(Finding(ours.metric, "It is 27%, against 25% before."), ours)
    assert str(told) == "Among experts, it is 27%, against 25% before; among casual players, 30%, up from 25%."


def turn_order_told(expert_wins, casual_wins):
    """The wins are out of 1,000 games, from the first place of the final round to the last."""
    ours, theirs = Sample(matchup_of("standard", "expert")), Sample(matchup_of("standard", "casual"))
    for sample, wins in ((ours, expert_wins), (theirs, casual_wins)):
        sample.tallies["games"], sample.tallies["last_mover_wins"] = 1_000, wins[-1]
        sample.tallies["place_wins"][..., :4] = wins
    return Whom(ours, CasualTables({"standard": theirs}, {}, {}, frozenset())).figure(overview.turn_order).text


def test_another_conclusion_at_the_casual_tables_comes_with_their_figure():
    told = turn_order_told([270, 270, 260, 200], [250, 250, 260, 240])
    assert told.startswith("Among experts, the last player of the final round is at a disadvantage, and wins 20%")
    assert told.endswith(f"; among casual players, the last player wins 24% of games, {MAY_BE_CLOSE}.")


def test_a_casual_conclusion_about_another_place_comes_with_that_places_figure():
    told = turn_order_told([240, 250, 260, 250], [210, 270, 270, 250])
    assert told.endswith(f"casual players, the first player wins 21% of games, not 24%, {MAY_BE_CLOSE}.")


@pytest.mark.parametrize(("casual", "is_contrast"), [(0.251, False), (0.28, True)])
def test_no_change_is_set_against_the_casual_tables_only_if_their_figure_moved(casual, is_contrast):
    ours = changed(0.25, 0.25)
    told = whom(changed(0.25, casual, half=0.1), False).change(Finding(ours.metric, "It is as before."), ours)
    assert told.names_players == is_contrast


@pytest.mark.parametrize(("bots", "remarks"), [("expert", (CLOSE_CALLS,)), ("greedy", ())])
def test_the_moves_that_coins_sway_are_said_to_run_high_for_experts(bots, remarks):
    sample = Sample(matchup_of("standard", bots))
    sample.tallies["games"], sample.tallies["asked_turns"], sample.tallies["coin_turns"] = 100, 500, 300
    change = replace(changed(0.6, 0.4), metric=METRICS["coin_fight"])
    (figure,) = Whom(sample).figures(overview.sway)
    assert figure.remarks == Whom(sample).change(*find([change]), change).remarks == remarks


def test_no_hiring_without_cards_does_not_depend_on_the_players():
    report = run("no_influence", effort="quick", games=200, bots="untrained", focus="ducats_spent").report
    assert "1. Nobody hires, since there are no influence cards.\n" in to_markdown(report)
    assert report.blocks[0].text.startswith("Nobody hires, since there are no influence cards.")


def test_a_change_that_only_casual_players_see_is_told_if_the_gap_is_clear():
    ours, casual = [changed(0.25, 0.25)], changed(0.25, 0.35)
    (told,) = whom(casual, True).casual_only(ours, [])
    assert (
        str(told)
        == "Among casual players, the last player wins 35% of games, up from 25%; among experts, 25%, as before."
    )
    assert whom(casual, False).casual_only(ours, []) == []


def test_a_figure_that_is_known_to_depend_on_the_players_says_so(monkeypatch):
    monkeypatch.setattr(players, "DEPEND_ON_THE_PLAYERS", frozenset({LAST}))
    found = find([changed(0.52, 0.36)])
    assert str(found[0]).endswith("down from 52% (this depends on the players).")
    assert "players" not in gists(found), "its size depends on them, which says nothing of its direction"
    report = run("standard", effort="quick", games=40, bots="random").report
    assert all("(this depends on the players)" in text for text in (report.blocks[0].text, report.files["sheet.html"]))


def test_a_sentence_that_names_its_players_leaves_that_to_the_note(standard):
    last, *_ = standard.report.blocks[0].text.split(". ")
    assert last.startswith("Among greedy bots, the last player") and "depends" not in last
    assert players.IN_WORDS in to_markdown(standard.report)


def test_the_list_of_such_figures_names_metrics():
    assert set(METRICS) >= players.DEPEND_ON_THE_PLAYERS


def test_the_ducats_to_bring_say_whose_bank_runs_dry():
    report = run("more_money", baseline=None, effort="quick", games=400, bots="greedy").report
    for text in (to_markdown(report), report.files["sheet.html"]):
        assert re.search(r"Ducats\.\S* Among greedy bots, the bank of 32 runs dry[^.]*; among casual[^.]* \d+%", text)
