"""Whole reports, read as a player would."""

import re

import pytest

from intrigo_balance import compare, load_variant, run, tune
from intrigo_balance.reporting.render.document import Heading, Table, Verdict
from intrigo_balance.reporting.render.markdown import to_markdown

FEW = {"effort": "quick", "games": 400, "bots": "untrained"}


def with_rules(changes):
    return load_variant("standard").with_rules(changes, label="mine")


def figures(result, label):
    return result.summary.query("variant == @label").set_index("metric").estimate


@pytest.fixture(scope="module")
def rich():
    rules = {"money.income": 1, "money.consolation": 1, "money.tie_payout": 1, "money.purse_limit": 4}
    return run(with_rules(rules), baseline="standard", **FEW)


def test_a_verdict_then_the_scorecard_then_the_rules_and_the_rest_is_folded(rich):
    verdict, card, *rest = rich.report.blocks
    assert isinstance(verdict, Verdict) and rich.report.summary[:2] == [verdict, card]
    assert list(card.headings.values())[:3] == ["How games are won", "Where the money goes", "How long it takes"]
    shown = [each.text for each in rest if isinstance(each, Heading) and each.level == 2 and not each.folded]
    assert shown == ["Take this to the table", "What changes from standard"]


def test_with_no_baseline_the_verdict_says_whether_the_game_is_fair():
    unfair = run(with_rules({"money.starting_ducats": [20, 0, 0, 0]}), baseline=None, **FEW).report.blocks[0].text
    assert re.search(r"Seat 1 wins [3-9]\d% of games; 25% would be fair", unfair)


def test_the_money_sentences_add_up(rich):
    got, gone = re.search(r"whole table gets (.*)\. Of those, (.*)\.", to_markdown(rich.report)).groups()
    (total, *sources), uses = ([float(n) for n in re.findall(r"\d+\.\d", text)] for text in (got, gone))
    assert (len(sources), len(uses)) == (5, 3)
    assert sum(sources) == pytest.approx(total) == sum(uses)


def test_every_printed_interval_agrees_with_its_verdict(rich):
    rows = [
        row
        for block in rich.report.blocks
        if isinstance(block, Table)
        for row in block.cells
        if row[-1].verdict and row[-2].interval
    ]
    assert {"higher", "unclear"} <= {row[-1].verdict for row in rows}
    for *_, difference, verdict in rows:
        if verdict.verdict not in ("same", "new"):
            low, high = map(float, difference.interval.split(" to "))
            assert verdict.verdict == ("higher" if low > 0 else "lower" if high < 0 else "unclear")


def test_a_page_made_to_be_shared_names_no_option(rich):
    assert not re.search("--[a-z]", to_markdown(rich.report))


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


@pytest.mark.slow
def test_the_standard_game_takes_about_45_minutes():
    assert figures(run("standard", effort="quick", games=400), "standard").minutes == pytest.approx(45, abs=5)


def test_tune_takes_minutes_as_a_target_and_writes_the_sheet_of_the_best():
    report = tune("three_players", ["victory.same_area=2,4"], ["minutes<=20"], trials=2, **FEW).report
    assert "meet the target." in report.blocks[0].advice
    for text in (to_markdown(report).partition("Take this to the table")[2], report.files["sheet.html"]):
        assert "There are 3 players." in text and "A player wins with 2 points in one area." in text


def test_compare_has_every_caveat_that_run_has():
    rules = load_variant("fan_cards").with_rules({"victory.max_rounds": 1})
    few = {"effort": "quick", "games": 6, "bots": "untrained,random,random,random"}
    alone, beside = run(rules, **few).report, compare(rules, "two_ducats", **few).report

    def caveats(blocks):
        return {each.text for each in blocks if getattr(each, "lead", "") in ("Note.", "Parts.", "The intervals.")}

    assert len(caveats(alone.blocks)) == 4 and caveats(alone.blocks) <= caveats(beside.blocks)
    assert alone.blocks[-1] == beside.blocks[-1] and alone.summary[1:3] == beside.summary[1:3]


def test_the_sheet_marks_the_prices_that_nobody_has_stated(tmp_path):
    def assumed(**options):
        return (
            run({"costs.thief": [2, 3]}, **FEW | {"games": 8}, **options).report.files["sheet.html"].count(">assumed<")
        )

    (tmp_path / "box.yaml").write_text("costs: {guard: [1, 2, 4]}")
    assert (assumed(), assumed(box=tmp_path / "box.yaml")) == (5, 4)


def test_places_have_the_names_that_players_give_them(rich):
    assert "| The second player wins" in to_markdown(rich.report)
