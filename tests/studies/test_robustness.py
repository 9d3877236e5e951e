import pytest
from playing import matchup_of, played

from intrigo_balance import compare, run
from intrigo_balance.analysis import fairness
from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting.render.markdown import to_markdown
from intrigo_balance.simulation.matchup import game_cost
from intrigo_balance.studies import robustness
from intrigo_balance.studies.robustness import plan_checks, recheck, recheck_figures, support
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant


def test_every_finding_holds_on_the_games_that_gave_it():
    pair = played(matchup_of("two_ducats", "random"), matchup_of("standard", "random"))
    findings = [each for each in compare_pairs([tuple(pair)])[0] if each.verdict != "unclear"]
    assert {each.verdict for each in findings} >= {"same", "higher"}
    assert {recheck(each, "nothing", *pair).support for each in findings} == {"holds"}


def test_a_price_check_puts_no_card_back_in_the_game():
    variants = [load_variant(name).with_rules({"costs.thief": []}) for name in ("more_money", "standard")]
    checks, _ = plan_checks(variants, Settings(), frozenset())
    costs = checks["prices 2/3/4"][0].variant.costs
    assert (costs.thief, costs.guard, costs.assassin) == ((), (2, 3, 4), (1, 3, 4))


def test_a_key_that_the_variants_differ_in_is_left_alone():
    checks, left_out = plan_checks([load_variant("cheap_cards"), load_variant("standard")], Settings(), frozenset())
    assert set(left_out) == {"prices 1/2/3", "prices 2/3/4"}
    assert len(checks) == 8
    assert {"casual", "greedy", "expert:look=2"} <= {first.bots[0].text for first, _ in checks.values()}


@pytest.mark.parametrize(
    ("again", "effect", "standing"),
    [
        (Interval(1.9, 0.4, 3.4), 13.6, "differs"),
        (Interval(-1.9, -3.4, -0.4), -13.6, "differs"),
        (Interval(6, 4, 8), 13.6, "unclear"),
        (Interval(7, 5, 9), 13.6, "holds"),
        (Interval(12, -1, 25), 13.6, "unclear"),
        (Interval(-9, -11, -7), 13.6, "differs"),
        (UNKNOWN, 13.6, "unclear"),
        (Interval(0, -1, 1), None, "holds"),
        (Interval(4, 3, 5), None, "differs"),
    ],
)
def test_an_effect_holds_only_where_half_of_it_remains(again, effect, standing):
    assert support(again, effect, margin=2) == standing


def test_the_checks_of_a_default_study_play_a_few_times_its_work():
    standard = load_variant("standard")
    checks, _ = plan_checks([standard], Settings(), frozenset())
    study, *others = (
        each.games * game_cost(each.bots) for (each,) in ([Settings().matchup(standard)], *checks.values())
    )
    assert sum(others) < 8 * study


@pytest.fixture
def two_checks(monkeypatch):
    checks = (robustness.Check("random bots", bots="random"), robustness.Check("3 players", rules={"players": 3}))
    monkeypatch.setattr(robustness, "CHECKS", checks)


def test_with_no_baseline_the_games_own_figures_are_checked(two_checks):
    rich_seat = load_variant("standard").with_rules({"money.starting_ducats": [20, 0, 0, 0]})
    result = run(rich_seat, baseline=None, robust=True, effort="quick", games=800, bots="untrained")
    rows = result.table("robustness").query("check == 'random bots'").set_index("metric")
    assert (rows.against.seat_1_wins, rows.against.rounds) == ("a fair share", "its own figure")
    assert rows.standing.rounds == "differs"
    assert f"It does not hold with random bots ({rows.difference.rounds:+.2f})" in to_markdown(result.report)


@pytest.mark.slow
def test_with_no_baseline_variants_are_checked_against_each_other(two_checks):
    result = compare("standard", "more_money", baseline=None, robust=True, effort="quick", games=400, bots="untrained")
    rows = result.table("robustness").query("metric == 'ducats_won'")
    assert set(zip(rows.variant, rows.against, rows.standing, strict=True)) == {("more_money", "standard", "holds")}


@pytest.mark.slow
def test_by_skill_has_every_kind_of_bot_that_played_and_no_other_rules(two_checks):
    result = run("more_money", robust=True, effort="quick", games=400, bots="untrained")
    won = result.table("by_skill").query("metric == 'ducats_won'").set_index(["variant", "bots"])
    assert [*won.index] == [(name, bots) for name in ("more_money", "standard") for bots in ("untrained", "random")]
    check = result.table("robustness").set_index(["metric", "check"]).loc["ducats_won", "random bots"]
    assert won.difference["more_money", "random"] == pytest.approx(check.difference)


def test_the_check_is_of_the_edge_that_the_report_claims(monkeypatch):
    """This share is clearly under 25% by itself, but would not be as the pick of four."""
    (sample,) = played(matchup_of("standard", "random", 8))
    last, usual = METRICS["last_mover_wins"], fairness.estimate

    def planted(of, metric, alpha=0.05):
        reach = 0.03 if alpha == 0.05 else 0.05
        return Interval(0.21, 0.21 - reach, 0.21 + reach) if metric == last else usual(of, metric, alpha)

    monkeypatch.setattr(fairness, "estimate", planted)
    assert fairness.furthest_from_fair(sample, [last]) == last
    (again,) = (each for key, each in recheck_figures(sample, [last], "again", sample).items() if last.name in key)
    assert again.support == "holds"
