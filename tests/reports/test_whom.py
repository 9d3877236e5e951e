"""Casual tables, and whom a finding is said to hold for."""

from dataclasses import replace

import pytest
from playing import matchup_of, played

from intrigo_balance import run
from intrigo_balance.analysis.by_skill import hold_against, is_disagreement
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog import players
from intrigo_balance.catalog.metrics import HEADLINE, METRICS
from intrigo_balance.reporting.render.markdown import to_markdown
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.settings import Settings, beside
from intrigo_balance.variant import load_variant

LAST = "last_mover_wins"


@pytest.mark.slow
def test_both_kinds_of_player_are_in_the_table_and_a_disagreement_gets_a_mark():
    result = run("more_money", effort="quick", games=400, bots="greedy")
    table = result.table("by_skill").set_index(["metric", "variant", "bots"]).sort_index()
    for bots in ("greedy", "casual"):
        ours, theirs = (table.loc["ducats_won", rules, bots] for rules in ("more_money", "standard"))
        assert (ours.difference, ours.verdict) == (pytest.approx(ours.estimate - theirs.estimate), "higher")
    assert table.loc["hires", "standard"].verdict.isna().all()
    section = to_markdown(result.report).partition("Who it holds for")[2]
    marked = {each.name for each in HEADLINE if f"| {each.label}†" in section}
    assert (
        marked == {each.name for each in HEADLINE if table.players_disagree[each.name, "more_money", "casual"]} != set()
    )


@pytest.mark.parametrize("bots", ["random", "untrained", "casual", "greedy,random,random,random"])
def test_some_bots_play_alone(bots):
    result = run("standard", effort="quick", games=4, bots=bots)
    assert set(result.table("by_skill").bots) == {bots}
    assert "†" not in to_markdown(result.report)


@pytest.mark.parametrize("games", [None, 5, 7_001])
def test_casual_tables_have_the_experts_deals_and_groups(games):
    expert = Settings(games=games).matchup(load_variant("standard"))
    casual = beside(expert, "casual")
    assert (casual.games, casual.seed, casual.effort.name) == (expert.games, expert.seed, "normal")
    assert all(casual.group_of(game) == expert.group_of(game) for game in range(0, expert.games, 97))


def test_one_kind_of_player_does_not_disagree_with_itself():
    ours = [matchup_of(name, "random", 2_000) for name in ("more_money", "standard")]
    samples = played(*ours, *(replace(each, bot_seed=1) for each in ours))
    found = hold_against(samples[:2], samples[2:], [(0, 1)])
    assert not found.figures_in_dispute and not found.changes_in_dispute


def test_a_planted_difference_between_two_changes_is_found():
    rich, plain = played(matchup_of("more_money", "random", 400), matchup_of("standard", "random", 400))
    unchanged = Sample(rich.matchup)
    unchanged.tallies = plain.tallies
    found = hold_against([rich, plain], [unchanged, plain], [(0, 1)])
    assert ("more_money", "standard", "ducats_won") in found.changes_in_dispute


@pytest.mark.parametrize(("gap", "is_one"), [((5, 1, 9), True), ((5, -1, 11), False), ((1, 0.5, 1.5), False)])
def test_a_disagreement_is_clear_and_can_be_noticed(gap, is_one):
    assert is_disagreement(Interval(*gap).scaled(0.01), METRICS[LAST]) == is_one


def test_the_list_of_figures_that_depend_on_the_players_names_metrics():
    assert set(METRICS) >= players.DEPEND_ON_THE_PLAYERS
