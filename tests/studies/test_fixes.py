"""`tune` without `--vary`."""

import sys

import pytest
from playing import Counted

from intrigo_balance import InputError, load_variant, tune
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.studies.fixes import Cookbook, different
from intrigo_balance.studies.targets import Limit, Target, TargetCheck
from intrigo_balance.studies.tune import Trial, size_of_change
from intrigo_balance.variant import missing_parts

FEW = {"effort": "quick", "bots": "random", "games": 160}
STANDARD = load_variant("standard")


def text_of(blocks):
    return " ".join(item for block in blocks for item in getattr(block, "items", [getattr(block, "text", "")]))


def offered(result):
    return result.table("candidates").dropna(subset="rank")


@pytest.fixture(scope="module")
def richer():
    progress = Counted()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "optuna", None)  # the cookbook needs none
        return tune("three_players", target="minutes<baseline", progress=progress, **FEW), progress


def test_three_different_fixes_come_simplest_first_with_their_side_effects(richer, tmp_path):
    result, progress = richer
    fixes, said = offered(result), text_of(result.report.summary)
    assert list(fixes.variant) == ["best", "candidate_2", "candidate_3"]
    assert fixes.met.all() and fixes.change.is_monotonic_increasing
    assert len({name for names in fixes.recipes for name in names.split(" + ")}) >= 3
    assert "Take this to the table" in said and "Three fixes, simplest first" in said and "Side effects" in said
    assert "sheet.html" in result.report.files
    for label in fixes.variant:
        (file := tmp_path / f"{label}.yaml").write_text(result.report.files[f"{label}.yaml"], encoding="utf-8")
        assert (load_variant(file).players, missing_parts(load_variant(file))) == (3, [])
    assert sum(progress.plans) == pytest.approx(progress.done)


def test_a_clear_miss_is_not_put_in_doubt_by_another_target():
    few = FEW | {"games": 8}
    said = text_of(tune("standard", target=["hires>=100", "seat_1_wins=0.25"], trials=1, **few).report.summary)
    assert "fixes, nearest first" in said and "That misses hires>=100." in said
    assert "It seems to miss seat_1_wins=0.25, but that is too close to be sure." in said


def test_house_rules_are_combined_where_none_does_it_alone():
    result = tune("standard", None, ["ducats_at_start>=12", "ducats_consolation>=1"], trials=3, **FEW)
    best = offered(result).iloc[0]
    assert (best.recipes, best.met) == ("richer_start + consolation", True)
    assert result.table("trials").recipes.drop_duplicates().str.contains("+", regex=False).sum() == 3


def test_rules_that_are_on_target_are_left_alone(cli):
    answer = cli("tune", "standard", "--target", "rounds>=1", "--effort", "quick", "--bots", "random", "--games", 160)
    assert answer.status == 0
    assert "The starting rules already meet" in answer.out and "fixes" not in answer.out


def test_only_what_the_box_allows_is_tried_unless_asked():
    def names(start, box):
        return {trial.recipes[0].name for trial in Cookbook(start, box).alone()}

    in_the_box, any_parts = names(STANDARD, STANDARD), names(STANDARD, None)
    assert {"bishop", "endless_bank", "wider_strengths", "moving_door"} <= any_parts - in_the_box
    assert "short_game" in in_the_box and "five_players" not in any_parts
    assert "snake" not in names(load_variant("snake"), None)
    assert "short_game" in names(load_variant("fan_cards"), STANDARD)  # what is lacking already is no obstacle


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
    [({}, "--target must name"), ({"vary": "draft=none", "target": "rounds=5", "any_parts": True}, "--any-parts")],
)
def test_bad_input_is_refused(arguments, words):
    with pytest.raises(InputError, match=words):
        tune("standard", **arguments, **FEW)
