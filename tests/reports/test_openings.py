"""Whole reports, read as a player would."""

import re

import pytest
from playing import matchup_of

from intrigo_balance import load_variant, run, tune
from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.reporting.changes import Changes
from intrigo_balance.reporting.overview import turn_order
from intrigo_balance.reporting.render.document import Bullets, Heading, Table, Verdict
from intrigo_balance.reporting.render.markdown import to_markdown
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.studies.settings import Settings

FEW = {"effort": "quick", "games": 400, "bots": "untrained"}


def with_rules(changes):
    return load_variant("standard").with_rules(changes, label="mine")


def figures(result, label):
    return result.summary.query("variant == @label").set_index("metric").estimate


@pytest.fixture(scope="module")
def rich():
    rules = {"money.income": 1, "money.consolation": 1, "money.tie_payout": 1, "money.purse_limit": 4}
    return run(with_rules(rules), baseline="standard", **FEW)


def test_a_verdict_then_the_rules_then_the_findings_and_the_rest_is_folded(rich):
    verdict, *rest = rich.report.blocks
    assert isinstance(verdict, Verdict) and len(re.findall(r"\.( |$)", verdict.text)) in (2, 3)
    shown = [each.text for each in rest if isinstance(each, Heading) and each.level == 2 and not each.folded]
    assert shown == ["Take this to the table", "What changes from standard"]
    (findings,) = [each.items for each in rest if isinstance(each, Bullets) and each.numbered]
    assert 1 <= len(findings) <= 5
    assert all(re.search(r"\d.*(up|down) from \d", each) for each in findings)


def test_with_no_baseline_the_verdict_says_whether_the_game_is_fair():
    even = run("standard", **FEW | {"bots": "random", "games": 20_000}).report.blocks[0].text
    assert "The seats are even" in even
    unfair = run(with_rules({"money.starting_ducats": [20, 0, 0, 0]}), baseline=None, **FEW).report.blocks[0].text
    assert "The seats are not even: seat 1 wins" in unfair


def test_the_money_sentences_add_up(rich):
    got, gone = re.search(r"whole table gets (.*)\. Of those, (.*)\.", to_markdown(rich.report)).groups()
    (total, *sources), uses = ([float(n) for n in re.findall(r"\d+\.\d", text)] for text in (got, gone))
    assert (len(sources), len(uses)) == (5, 3)
    assert sum(sources) == pytest.approx(total) == sum(uses)


def test_every_printed_interval_agrees_with_its_verdict(rich):
    rows = [row for block in rich.report.blocks if isinstance(block, Table) for row in block.cells if row[-1].verdict]
    assert {"higher", "unclear"} <= {row[-1].verdict for row in rows}
    for *_, difference, verdict in rows:
        if difference.interval and verdict.verdict != "about the same":
            low, high = map(float, difference.interval.split(" to "))
            assert verdict.verdict == ("higher" if low > 0 else "lower" if high < 0 else "unclear")


def test_it_gives_the_option_to_type_and_never_says_pts(rich):
    text = to_markdown(rich.report)
    assert re.search(r"--games \d+ should", text)
    assert "pts" not in text.lower().split()


def test_rules_that_are_off_get_no_rows():
    text = to_markdown(run("two_ducats", **FEW).report)
    assert "| Starting ducats" in text
    assert not re.search(r"Income|Consolation|Unfinished|Won on|[Bb]oost|Points bought", text)


def test_a_game_without_money_is_not_told_to_bring_any():
    report = run(with_rules({"money.starting_ducats": 0, "money.ducats_per_room": 0}), **FEW).report
    for text in (to_markdown(report), report.files["sheet.html"]):
        assert "This game needs none." in text


def test_the_first_and_last_mover_are_compared_by_fair_share():
    result = run("three_players", **FEW)
    ours, theirs = figures(result, "three_players"), figures(result, "standard")
    assert (ours.first_mover_wins, ours.last_mover_wins) == (ours.place_1_wins, ours.place_3_wins)
    last = result.comparison.set_index("metric").loc["last_mover_wins"]
    assert (last.family, last.basis) == ("headline", "fair share")
    assert last.baseline == pytest.approx(theirs.place_4_wins * 4 / 3)


def test_minutes_are_a_sum_of_rounds_turns_and_hires(rich):
    ours = figures(rich, "mine")
    assert ours.minutes == pytest.approx((ours.rounds * (75 + 4 * 20) + ours.turns * 15 + ours.hires * 40) / 60)
    about, low, high = re.search(r"About (\d+) minutes: (\d+) for .* (\d+) for", to_markdown(rich.report)).groups()
    assert int(low) < int(about) == round(ours.minutes) < int(high)


def test_the_standard_game_takes_about_45_minutes():
    assert figures(run("standard", effort="quick", games=400), "standard").minutes == pytest.approx(45, abs=5)


def test_tune_takes_minutes_as_a_target_and_writes_the_sheet_of_the_best():
    report = tune("three_players", ["victory.same_area=2,4"], ["minutes<=20"], trials=2, **FEW).report
    assert "meet the target," in report.blocks[0].text
    for text in (to_markdown(report).partition("Take this to the table")[2], report.files["sheet.html"]):
        assert "There are 3 players." in text and "A player wins with 2 points in one area." in text


@pytest.mark.parametrize(
    ("first_player", "ending"),
    [
        ("rotate", "25% (this depends on the players)."),
        ("trailing", "25% (but the score sets that order; this depends on the players)."),
    ],
)
def test_an_edge_of_another_place_than_the_last_comes_first(first_player, ending):
    sample = Sample(matchup_of(with_rules({"first_player": first_player}), "random"))
    for name, counts in {"games": 500, "place_wins": [75, 150, 150, 125, 0, 0], "last_mover_wins": 125}.items():
        sample.tallies[name] = counts
    said = "The first player of the final round wins only 15% of games, where 25% would be fair, and the last player "
    assert str(turn_order(sample)) == said + ending


def test_in_a_snake_the_last_player_is_that_of_the_first_lap():
    sample = Sample(matchup_of("snake", "random"))
    sample.tallies["games"], sample.tallies["last_mover_wins"] = 500, 200
    assert str(turn_order(sample)).startswith("The last player of the final round's first lap has an edge")


def test_a_bank_that_never_runs_dry_is_not_said_to_run_dry_as_before():
    pair = [Sample(matchup_of(name, "random")) for name in ("two_ducats", "standard")]
    for sample in pair:
        sample.tallies["games"], sample.tallies["ran_dry"] = 500, 1
    (differences,) = compare_pairs([tuple(pair)])
    changes = Changes(Comparison(Settings(), pair[:1], pair[1], [differences], []), differences)
    assert [(each.metric.name, each.verdict) for each in changes.headline] == [("bank_ran_dry", "same")]
    assert changes.the_rest() == []


def test_no_change_between_tables_of_different_sizes_names_its_basis():
    text = to_markdown(run("three_players", **FEW | {"bots": "random", "games": 24}).report)
    assert "what the table earns per player and round" in text


def test_places_have_the_names_that_players_give_them(rich):
    assert "| The second player wins" in to_markdown(rich.report)
