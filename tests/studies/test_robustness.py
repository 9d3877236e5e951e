from playing import matchup_of, played

from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.studies.robustness import plan_checks, recheck
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant


def test_every_finding_holds_on_the_games_that_gave_it():
    pair = played(matchup_of("two_ducats", "random"), matchup_of("standard", "random"))
    findings = [each for each in compare_pairs([tuple(pair)])[0] if each.verdict != "unclear"]
    assert {each.verdict for each in findings} >= {"same", "higher"}
    assert {recheck(each, "nothing", *pair).standing for each in findings} == {"holds"}


def test_a_price_check_puts_no_card_back_in_the_game():
    variants = [load_variant(name).with_rules({"costs.thief": []}) for name in ("more_money", "standard")]
    checks, _ = plan_checks(variants, Settings(), frozenset())
    costs = checks["prices 2/3/4"][0].variant.costs
    assert (costs.thief, costs.guard, costs.assassin) == ((), (2, 3, 4), (1, 3, 4))


def test_a_key_that_the_variants_differ_in_is_left_alone():
    checks, left_out = plan_checks([load_variant("cheap_cards"), load_variant("standard")], Settings(), frozenset())
    assert set(left_out) == {"prices 1/2/3", "prices 2/3/4"}
    assert len(checks) == 6
