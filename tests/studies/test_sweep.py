import json

import pandas as pd
import pytest
from playing import Counted

from intrigo_balance import InputError, compare, load_variant, sweep
from intrigo_balance.reporting.render.document import Bullets, Chart, Table
from intrigo_balance.reporting.render.plots import HeatMap, Lines
from intrigo_balance.studies import sweep as study

QUICK = {"effort": "quick", "bots": "random", "games": 800}


def charts(result):
    return {block.name: block.plot for block in result.report.blocks if isinstance(block, Chart)}


def bullets(blocks):
    return [item for block in blocks if isinstance(block, Bullets) for item in block.items]


def effects(result):
    return result.table("effects").set_index(["key", "metric"])


@pytest.fixture(scope="module")
def two_keys():
    return sweep("standard", ["money.starting_ducats=0,2,4,9", "draft=left,right"], **QUICK)


def test_figures_are_those_of_compare(two_keys):
    table = two_keys.table("sweep")
    assert list(table.columns) == ["money.starting_ducats", "draft", "metric", "estimate", "low", "high"]
    ours = table[(table["money.starting_ducats"] == 2) & (table.draft == "left")]
    theirs = compare("two_ducats", **QUICK).summary.query("variant == 'two_ducats'")
    columns = ["metric", "estimate", "low", "high"]
    pd.testing.assert_frame_equal(ours[columns].reset_index(drop=True), theirs[columns], check_dtype=False)


def test_the_key_that_matters_is_named_and_the_idle_one_is_not(two_keys):
    found = effects(two_keys)
    hires = found.loc["money.starting_ducats", "hires"]
    assert (hires["from"], hires["to"], hires.verdict) == ("0", "4", "higher")
    assert hires.low_adjusted < hires.low < hires.difference < hires.high < hires.high_adjusted
    means = two_keys.table("sweep").query("metric == 'hires'").groupby("money.starting_ducats").estimate.mean()
    assert hires.difference == pytest.approx(means[4] - means[0])
    assert set(found.loc["draft"].verdict) <= {"same", "unclear"}
    first = bullets(two_keys.report.blocks)[0]
    assert first.startswith("money.starting_ducats from 0 to 4. More hiring") and "No other key" in first
    table = next(each for each in two_keys.report.summary if isinstance(each, Table))
    assert [cell.text for cell in table.cells[0][:3]] == ["Hires a game", f"{means[0]:.1f}", f"{means[4]:.1f}"]


def test_unplayable_combinations_are_listed_everywhere(two_keys):
    invalid = two_keys.table("invalid")
    assert list(invalid["money.starting_ducats"]) == [9, 9]
    assert invalid.reason.str.contains("the bank has 32").all()
    for blocks in (two_keys.report.blocks, two_keys.report.summary):
        assert sum("the bank has 32" in item for item in bullets(blocks)) == 2


def test_two_keys_get_heat_maps_with_gaps(two_keys):
    hires = dict(charts(two_keys)["heat_money"].panels)["Hires a game"]
    assert isinstance(hires, HeatMap)
    assert (hires.x, hires.y) == (["0", "2", "4", "9"], ["left", "right"])
    assert hires.values[0][0] < hires.values[0][2] and pd.isna(hires.values[0][3])


def test_one_key_gets_lines_and_a_whole_report(tmp_path):
    result = sweep("standard", {"influence.hires_per_round": [1, None]}, **QUICK)
    assert isinstance(charts(result)["lines_money"].panels[0][1], Lines)
    folder = result.write(tmp_path / "report")
    assert (folder / "sweep.csv").read_text().startswith("influence.hires_per_round,metric,estimate,low,high\n1,")
    assert (folder / "charts" / "lines_money.png").is_file()
    assert json.loads((folder / "run.json").read_text())["vary"] == ["influence.hires_per_round=1,none"]


@pytest.mark.slow
def test_three_keys_are_cut_through_the_starting_rules():
    vary = ["draft=right,left", "money.income=0,2", "costs.shift=0,3"]
    result = sweep("standard", vary, **QUICK | {"games": 160})
    heat = next(block for block in result.report.blocks if isinstance(block, Chart))
    assert heat.title == "Money, by money.income and costs.shift, with draft=left"
    assert {"lines_1_money", "lines_2_money", "lines_3_money"} <= charts(result).keys()


@pytest.mark.slow
def test_tables_of_different_sizes_are_judged_by_the_fair_share():
    result = sweep("standard", "players=3,4", **QUICK | {"games": 2_000})
    seat = effects(result).loc["players", "seat_1_wins"]
    shares = result.table("sweep").query("metric == 'seat_1_wins'").set_index("players").estimate
    assert seat.basis == "fair share"
    assert seat.difference == pytest.approx(shares[4] - shares[3] * 3 / 4)


@pytest.mark.slow
def test_where_one_setting_has_no_winners_no_seat_is_said_to_win_more():
    said = " ".join(bullets(sweep("standard", "victory.max_rounds=1,50", **QUICK).report.blocks))
    assert "games that nobody wins" in said and "wins for" not in said


@pytest.mark.slow
def test_mixed_bots_that_fit_only_one_table():
    result = sweep("standard", "players=3,4", **QUICK | {"bots": "random,random,untrained", "games": 48})
    assert set(result.table("sweep").players) == {3}
    assert "names 3 bots" in result.table("invalid").reason[0]


def test_equal_games_are_played_once_and_all_is_planned_ahead(monkeypatch):
    monkeypatch.setattr(study, "_AT_ONCE", 1)
    progress = Counted()
    result = sweep(load_variant("standard"), "costs.shift=-4,-3,0", progress=progress, **QUICK)
    assert progress.plans[0] == sum(progress.plans) == pytest.approx(progress.done) == 2 * 800 * 0.05
    assert result.summary.variant.nunique() == 3


def test_a_grid_without_a_game_is_refused_before_playing():
    progress = Counted()
    with pytest.raises(InputError, match="the bank has 32"):
        sweep("standard", "money.starting_ducats=9,10", progress=progress, **QUICK)
    assert not progress.plans


def test_two_groups_give_no_effect_beyond_what_is_possible():
    effects = sweep("standard", ["money.income=0,2"], effort="quick", games=2, bots="random").table("effects")
    shares = effects[effects.metric.str.endswith("_wins")]
    assert (shares.low_adjusted.min(), shares.high_adjusted.max()) == (-1, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fixed", "varied"),
    [("cards.doge.power=claim_room", "costs.doge=[2,3],[3,4]"), ("costs.doge=[2]", "cards.doge.power=none,call")],
)
def test_set_and_vary_make_a_new_card_between_them(cli, fixed, varied):
    few = ("--bots", "random", "--games", 8, "--out", "r")
    assert cli("sweep", "standard", "--set", fixed, "--vary", varied, *few).status == 0
    assert pd.read_csv("r/summary.csv").query("metric == 'rounds'").shape[0] == 2
    assert "--set" in cli("sweep", "standard", "--set", "money.incom=1", "--vary", varied, *few).err
