"""New cards, boosts, the market and the other ways to win, in reports."""

import re
from types import SimpleNamespace

import pytest

from intrigo_balance import InputError, cards, load_variant, run, sweep, tune
from intrigo_balance.catalog.metrics import METRICS, metrics_for
from intrigo_balance.reporting.render.document import Chart
from intrigo_balance.reporting.render.markdown import to_markdown

FEW = {"effort": "quick", "games": 200, "bots": "random"}


def with_cards(label, *names, **more):
    new = {key: value for name in names for key, value in {f"cards.{name}.strength": 3, f"costs.{name}": [1]}.items()}
    return load_variant("standard").with_rules(new | more, label=label)


def figures(result, label):
    return result.summary.query("variant == @label").set_index("metric").estimate


@pytest.fixture(scope="module")
def everything():
    rules = {
        "money.boost_price": 1, "money.trailing_bonus": 1, "money.income": 2, "money.spent_to": "room",
        "money.bank": "unlimited", "market.point_price": 2, "market.trade": 1, "scoring.ties": "both",
        "victory.total_points": 7, "victory.pattern": [3, 2], "cards.thief.power": "steal_ducats",
        "cards.assassin.paid_to": "victim",
    }  # fmt: skip
    return run(with_cards("mine", "bishop", "rooms", **rules), baseline="standard", **FEW)


def test_each_new_rule_has_its_figures(everything):
    ours, text = figures(everything, "mine"), to_markdown(everything.report)
    assert ours.filter(regex="^won_by_").sum() + ours.unfinished == pytest.approx(1)
    assert ours.won_by_pattern == (everything.table("games").condition == "pattern").mean()
    assert ours.ducats_spent_on_boosts == pytest.approx(ours.boosts)
    assert ours.ducats_spent_on_points == pytest.approx(2 * ours.points_bought)
    flows = ("ducats_stolen", "ducats_paid_to_victims", "ducats_trailing_bonus", "ducats_tie_payouts")
    for name in ("won_by_total_points", "won_by_pattern", "boosts", "points_bought", "points_traded", *flows):
        assert ours[name] > 0 and f"| {METRICS[name].label}" in text, name
    assert "| Hires of the bishop" in text


def test_the_money_still_adds_up_in_the_table_the_chart_and_the_sentences(everything):
    flow = everything.table("money_flow").query("variant == 'mine'")
    for place in ("rooms", "purses"):
        assert flow.estimate[flow.target == place].sum() == pytest.approx(flow.estimate[flow.source == place].sum())
    chart = next(each for each in everything.report.blocks if isinstance(each, Chart) and each.name == "money_flow")
    for _, account in chart.plot.panels:
        assert sum(amount for _, amount in account.sources) == pytest.approx(sum(amount for _, amount in account.uses))
    got, gone = re.search(r"whole table gets (.*)\. Of those, (.*)\.", to_markdown(everything.report)).groups()
    (total, *sources), uses = ([float(n) for n in re.findall(r"\d+\.\d", text)] for text in (got, gone))
    assert sum(sources) == pytest.approx(total) == sum(uses)
    assert "by stealing" in got and "on boosts" in gone and "buy points" in gone


def test_cards_are_compared_by_name_and_a_missing_one_is_never_hired():
    result = run(with_cards("ours", "abbot", "bishop"), baseline=with_cards("theirs", "bishop", "doge"), **FEW)
    found = result.comparison.set_index("metric")
    assert found.estimate.bishop_hires == figures(result, "ours").bishop_hires
    assert found.baseline.bishop_hires == figures(result, "theirs").bishop_hires > 0
    assert (found.baseline.abbot_hires, found.verdict.abbot_hires) == (0, "higher")
    assert (found.estimate.doge_hires, found.verdict.doge_hires) == (0, "lower")
    assert re.search(r"\d\. Hires of the abbot: [\d.]+ a game, new", to_markdown(result.report))


def test_a_new_cards_name_takes_no_other_metrics_place():
    names = [
        metric.name
        for metric in metrics_for(
            variants=[SimpleNamespace(card_names=["winner", "loser", "ducats", "card"], house_rules={})]
        )
    ]
    assert len(set(names)) == len(names)
    ours = figures(run(with_cards("mine", "winner", "ducats"), baseline=None, **FEW), "mine")
    assert 0 < ours.card_winner_hires <= 1 < ours.winner_hires
    assert 0 < ours.card_ducats_spent <= 1 < ours.ducats_spent


@pytest.mark.slow
def test_sweeps_targets_and_cards_know_a_new_card():
    rules = with_cards("mine", "bishop")
    hires = sweep(rules, "costs.bishop=1,30", **FEW).table("sweep").query("metric == 'bishop_hires'").estimate
    assert hires.iloc[0] > 0.5 > hires.iloc[1]
    assert "30" in tune(rules, "costs.bishop=1,30", "bishop_hires<=0.1", trials=2, **FEW).report.files["best.yaml"]
    with pytest.raises(InputError, match="no metric 'doge_hires'"):
        tune(rules, "money.income=0,1", "doge_hires>=1", **FEW)
    worth = cards(rules, even_prices=True, **FEW | {"games": 40})
    assert (
        worth.table("cards")
        .query("variant == 'mine' and card == 'bishop' and measure == 'loss'")
        .estimate.notna()
        .all()
    )
    assert "bishop" in set(worth.table("even_prices").card)
