"""`strategy`, `compare --together`, `cards --only`, typical games, and what it costs to refuse deals."""

import re

import pytest

from intrigo_balance import InputError, cards, compare, load_variant, run, strategy
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.studies.strategy import PLAN, Advice, Experiment

QUICK = {"effort": "quick", "bots": "untrained"}
RANDOM = {"effort": "quick", "bots": "random", "games": 1_000}


def variant(label, **rules):
    return load_variant("standard").with_rules({k.replace("__", "."): v for k, v in rules.items()}, label=label)


def test_a_planted_dominant_plan_is_found():
    """The first to two of a kind wins, so the five areas are never the way."""
    rules = variant("pairs", victory__same_area=2, costs__all=[], draft="none")
    result = strategy(rules, games=2_400, **QUICK)
    assert result.report.summary[0].text.startswith(
        "A simple plan does about as well as free play: always going for one"
    )
    table = result.table("strategy").set_index("option")
    assert list(table.columns[:4]) == ["advice", "cost", "low", "high"]
    assert table.verdict["goal=different_areas"] == "costs" and table.low["goal=different_areas"] > 0.03
    assert not [option for option in table.index if option.startswith(("ban", "hires", "draft", "spurn"))]


@pytest.mark.parametrize(
    ("low", "high", "verdict"), [(0.005, 0.025, "as good"), (0.005, 0.035, "unclear"), (0.031, 0.06, "costs")]
)
def test_a_plan_is_worse_than_free_play_only_if_surely_beyond_the_margin(monkeypatch, low, high, verdict):
    monkeypatch.setattr("intrigo_balance.studies.strategy.loss", lambda *_, **__: Interval((low + high) / 2, low, high))
    assert Experiment(Advice(PLAN, "ban=all"), None, 1).verdict == verdict


@pytest.mark.parametrize("options", [{"bots": "random"}, {"bots": "greedy:money=0"}, {"seating": "fixed"}], ids=str)
def test_strategy_refuses_what_it_cannot_use(options):
    with pytest.raises(InputError):
        strategy("standard", **options)


def test_two_rules_that_cancel():
    """A purse that holds one ducat leaves nothing of a rich start."""
    rich, small = variant("rich", money__income=3, money__bank="unlimited"), variant("small", money__purse_limit=1)
    result = compare(rich, small, baseline="standard", together=True, **RANDOM)
    row = result.table("interaction").set_index("metric").loc["hires"]
    assert row.verdict == "cancel"
    assert row.low < row.interaction == pytest.approx(row.together - row["first"] - row.second) and row.high < 0
    changes = result.comparison.query("metric == 'hires'").difference.tolist()
    assert [row["first"], row.second, row.together] == pytest.approx(changes)
    assert "They cancel each other in" in result.report.summary[0].text


def test_rules_that_have_nothing_to_do_with_each_other_add_up():
    idle = variant("idle", victory__max_rounds=100)
    table = compare("two_ducats", idle, together=True, **RANDOM).table("interaction").set_index("metric")
    assert not table.interaction.any() and table.verdict["hires"] == "add up"


def test_a_change_that_both_make_is_an_overlap_and_cancels_nothing():
    result = compare("two_ducats", "more_money", together=True, **RANDOM)
    said, verdicts = result.report.summary[0].text, result.table("interaction").set_index("metric").verdict
    assert verdicts["ducats_at_start"] == verdicts["hires"] == "overlap"
    assert said.startswith("They have a rule in common: both change money.starting_ducats alike")


def test_rules_that_set_one_key_differently_are_refused():
    with pytest.raises(InputError, match=r"set money.starting_ducats differently"):
        compare("two_ducats", variant("three", money__starting_ducats=3), together=True, **RANDOM)
    with pytest.raises(InputError, match="needs two variants"):
        compare("two_ducats", together=True, **RANDOM)


def test_one_card_is_priced_as_among_all_of_them():
    few = {"games": 40, "baseline": None, **QUICK}
    one, every = (cards("standard", only=only, **few).table("cards") for only in ("Guard", ()))
    assert set(one.card) == {"guard"}
    assert one.estimate.tolist() == every.query("card == 'guard'").estimate.tolist()
    with pytest.raises(InputError, match=r"no 'gaurd' for hire. Did you mean"):
        cards("standard", only=["gaurd"])


def test_a_large_finding_links_to_a_game_that_shows_it(tmp_path, one_chart):
    result = run(variant("short", victory__same_area=2), baseline="standard", out=tmp_path, **RANDOM)
    page, games = (tmp_path / "report.md").read_text(), result.table("games").set_index("game")
    file, game = re.search(r"A shorter game.*\[See game \d+\.\]\((typical/game_(\d+)\.html)\)", page).groups()
    assert abs(games.rounds[int(game)] - games.rounds.mean()) < 1
    assert f"wins in round {games.rounds[int(game)]}," in (tmp_path / file).read_text()
    assert f'<a href="{file}">' in (tmp_path / "report.html").read_text()


def test_the_report_on_deals_answers_the_claim_and_prices_refusing():
    said = repr(run("deals", games=40, **QUICK).report.summary)
    assert "More comebacks?" in said and "won't deal wins" in said and "Promises, threats and grudges" in said
    assert "these bots make none" in repr(run("deals", **RANDOM | {"games": 8}).report.summary)
