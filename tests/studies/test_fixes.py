"""`tune` without `--vary`."""

import re
import sys
from pathlib import Path

import pytest
from playing import Counted

from intrigo_balance import InputError, load_variant, tune
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting.render.document import Bullets, count_words
from intrigo_balance.studies.aims import TargetCheck
from intrigo_balance.studies.fixes import Cookbook, different
from intrigo_balance.studies.grid import Grid, read_kept
from intrigo_balance.studies.targets import Limit, Target
from intrigo_balance.studies.tune import Trial, size_of_change
from intrigo_balance.variant import missing_parts

FEW = {"effort": "quick", "bots": "random", "games": 160}
STANDARD = load_variant("standard")


def text_of(blocks):
    return " ".join(
        item
        for block in blocks
        for item in getattr(block, "items", [getattr(block, "text", ""), getattr(block, "advice", "")])
    )


def offered(result):
    return result.table("candidates").dropna(subset="rank")


@pytest.fixture(scope="module")
def richer():
    progress = Counted()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "optuna", None)  # the cookbook needs none
        return tune("three_players", target="shorter", progress=progress, **FEW), progress


def test_three_different_fixes_come_simplest_first_with_their_side_effects(richer, tmp_path):
    result, progress = richer
    fixes, said = offered(result), text_of(result.report.summary)
    assert list(fixes.variant) == ["best", "candidate_2", "candidate_3"]
    assert fixes.met.all() and fixes.change.is_monotonic_increasing
    assert len({name for names in fixes.recipes for name in names.split(" + ")}) >= 3
    assert "Proposals, simplest first" in said and count_words(result.report.summary) < 270
    for proposal in next(each for each in result.report.summary if isinstance(each, Bullets)).items:
        assert re.search(
            r"(A shorter game\? Yes|On target).* (Side effects: .*\d|No clear side effect|Too few games)", proposal
        )
    assert "sheet.html" in result.report.files
    for label in fixes.variant:
        (file := tmp_path / f"{label}.yaml").write_text(result.report.files[f"{label}.yaml"], encoding="utf-8")
        assert load_variant(file).aims == ("shorter",)
        assert (load_variant(file).players, missing_parts(load_variant(file))) == (3, [])
    assert sum(progress.plans) == pytest.approx(progress.done)


@pytest.mark.slow
def test_a_clear_miss_is_not_put_in_doubt_by_another_target():
    few = FEW | {"games": 8}
    said = text_of(tune("standard", target=["hires>=100", "seat_1_wins=0.25"], trials=1, **few).report.summary)
    assert "Proposals, nearest first" in said and "At least 100 hires a game? No" in said
    assert "Seat 1 wins about 25%? Unclear" in said


@pytest.mark.slow
def test_house_rules_are_combined_where_none_does_it_alone():
    result = tune("standard", None, ["ducats_at_start>=12", "ducats_consolation>=1"], trials=3, **FEW)
    best = offered(result).iloc[0]
    assert (best.recipes, best.met) == ("richer_start + consolation", True)
    assert result.table("trials").recipes.drop_duplicates().str.contains("+", regex=False).sum() == 3


def test_rules_that_are_on_target_are_left_alone(cli):
    answer = cli("tune", "standard", "--target", "rounds>=1", "--effort", "quick", "--bots", "random", "--games", 160)
    assert answer.status == 0
    assert "The starting rules already meet" in answer.out and "Proposal" not in answer.out


@pytest.mark.slow
def test_only_what_the_box_allows_is_tried_unless_asked():
    def names(start, box):
        return {trial.recipes[0].name for trial in Cookbook(start, box).alone()}

    in_the_box, any_parts = names(STANDARD, STANDARD), names(STANDARD, None)
    assert {"bishop", "endless_bank", "wider_strengths", "moving_door"} <= any_parts - in_the_box
    assert "short_game" in in_the_box and "five_players" not in any_parts
    assert "snake" not in names(load_variant("snake"), None)
    assert "short_game" in names(load_variant("fan_cards"), STANDARD)  # what is lacking already is no obstacle


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keep", "key"),
    [
        ("Victory", "victory.same_area"),
        ("costs.all", "costs.guard"),
        ("cards.thief", "cards.thief.power"),
        ("draft",) * 2,
    ],
)
def test_a_kept_rule_is_left_as_it_is(keep, key):
    def values(kept):
        return {trial.variant.rule(key) for trial in Cookbook(STANDARD, None, kept).alone()}

    assert values(read_kept(Grid(STANDARD, ()), keep)) == {STANDARD.rule(key)} < values([])


@pytest.mark.slow
def test_keep_reaches_the_search_and_the_quoted_command(cli):
    few = ("--effort", "quick", "--bots", "random", "--games", 8, "--trials", 1, "--out", "r")
    assert (
        cli("tune", "standard", "--target", "shorter", "--keep", "victory", "--keep", "scoring.ties", *few).status == 0
    )
    assert (
        "short_game" not in Path("r/trials.csv").read_text() and load_variant("r/best.yaml").victory == STANDARD.victory
    )
    assert "--keep victory --keep scoring.ties" in Path("r/best.yaml").read_text()


def test_a_fix_is_not_another_with_more_added_and_shares_no_rule_if_it_can():
    target = Target("hires>=1", METRICS["hires"], (Limit(1, 1.0),))

    def trial(cell, room):
        figure = Interval(room, room, room)
        return Trial(cell, STANDARD, len(cell), (TargetCheck(target, figure, (1.0,), (figure,)),))

    trials = [trial((1,), 1), trial((1, 2), 9), trial((2, 3), 3), trial((2, 4), 2), trial((5, 6), 1), trial((7,), -1)]
    assert [each.cell for each in different(trials)] == [(1,), (2, 3), (5, 6), (2, 4), (7,)]


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({"cards.all.reach": 2}, 1),
        ({"cards.all.reach": 2, "cards.guard.strength": 2}, 2),
        ({"cards.bishop.power": "change_strength", "cards.bishop.amount": 2, "costs.bishop": [1, 2]}, 1),
    ],
)
def test_one_house_rule_is_one_change(changes, rules):
    assert int(size_of_change(STANDARD.with_rules(changes), STANDARD)) == rules


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "--target must name"),
        ({"vary": "draft=none", "target": "rounds=5", "any_parts": True}, "--any-parts"),
        ({"target": "shorter", "keep": "victory.same_aera"}, "--keep.*victory.same_area"),
        ({"target": "shorter", "keep": "players=4"}, "a key alone"),
        ({"target": "shorter", "keep": "costs.theif"}, "--keep.*thief"),
        (
            {"vary": "costs.shift=0,1", "target": "shorter", "keep": "costs.thief"},
            "what --vary costs.shift would change",
        ),
    ],
)
def test_bad_input_is_refused(arguments, words):
    with pytest.raises(InputError, match=words):
        tune("standard", **arguments, **FEW)
