"""`cards`: how the bots play, rare cards, and prices that mend nothing."""

import pytest

from intrigo_balance import cards, load_variant
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.reporting.cards.prices import beyond_mending
from intrigo_balance.reporting.render.document import count_words
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.cards import experiment, judge
from intrigo_balance.studies.even_prices import EvenPrices, Step, Walk, earnings, shifted
from intrigo_balance.studies.habits import hiring, keeping
from intrigo_balance.studies.settings import Settings

STANDARD = load_variant("standard")


def played(rules, bots="random"):
    with Scheduler(1) as scheduler:
        return scheduler.play([Settings("quick", 800, bots=bots).matchup(STANDARD.with_rules(rules))])[0]


def test_habits_that_the_rules_force_are_found():
    sample = played({"cards.gondolier.needs_free_slots": 9, "deck.keep_own": [4]})
    uses = {each.card: each for each in hiring(sample)}
    assert uses["gondolier"].second_half.estimate == uses["gondolier"].last_move.estimate == 0
    assert uses["guard"].second_half.low > 0
    assert next(iter(uses["thief"].aims)) in ("seal", "ducats")
    assert sum(each.estimate for each in uses["assassin"].quarters) == pytest.approx(1)
    kept = {(each.role, each.strength): each.first_pick.estimate for each in keeping(sample)}
    assert ("own", 4) not in kept and ("yellow", 4) in kept
    assert list(kept.values()) == pytest.approx([1 / 3] * len(kept), abs=0.04)  # at random, from packs of three


@pytest.mark.slow
def test_the_experts_teach_under_all_house_rules_at_once():
    rules = {"players": 3, "deck.keep_own": [4], "turn_order": "snake", "victory.total_points": 4}
    variant = STANDARD.with_rules({**rules, "victory.pattern": [2, 1]})
    result = cards(variant, baseline=None, bots="expert", effort="quick", games=18)
    said = " ".join(item for each in result.report.blocks for item in getattr(each, "items", [str(each)]))
    assert "How the experts play" in said and "they most often keep" in said and "one more ducat is worth" in said
    assert count_words(result.report.summary) < 270 and "--games" not in said
    assert result.table("ducat_by_round")["round"][0] == 1
    assert not result.table("worth").left_out.any()


def test_a_card_hired_once_in_four_games_is_rare_and_not_unclear():
    assert judge(Interval(0, -0.03, 0.03), Interval(0.24, 0.21, 0.27), 0.25) == "rare"
    assert judge(Interval(0.03, 0.01, 0.05), Interval(0.24, 0.21, 0.27), 0.25) == "useful"


def walked(gap_at, is_rare_at=lambda shift: False, prices=(1, 2, 4), ceiling=5):
    walk, shift = Walk("thief", [], ceiling), 0
    while shift is not None:
        gap = Interval(gap_at(shift), gap_at(shift) - 0.005, gap_at(shift) + 0.005)
        walk.steps.append(Step(shift, shifted(prices, shift, ceiling), None, gap, is_rare_at(shift)))
        shift = walk.next_shift
    return walk


def test_a_rare_card_has_no_even_price_until_it_is_hired():
    walk = walked(lambda shift: 0.001, lambda shift: shift > -2)
    assert (walk.nearest.shift, walk.outcome, walk.needs_another_power) == (-2, "even", False)


@pytest.mark.parametrize(
    ("walk", "prices", "why"),
    [
        (walked(lambda shift: 0.001, lambda shift: True), (0, 0, 0), "even when free it is rarely hired"),
        (walked(lambda shift: -0.05), (0, 0, 0), "even when free it is missed less than the others"),
        (walked(lambda shift: 0.1, ceiling=3), (3, 3, 4), "it is too strong even at 3 ducats"),
    ],
)
def test_a_card_that_no_price_mends_needs_another_power(walk, prices, why):
    assert walk.steps[-1].prices == prices
    assert beyond_mending(EvenPrices(0.02, [walk])) == [f"No price mends the thief: {why}. It needs another power."]


def test_a_card_that_is_never_hired_is_shown_at_its_lowest_prices():
    assert walked(lambda shift: 0.001, lambda shift: True).nearest.prices == (0, 0, 0)


@pytest.mark.parametrize(
    ("bots", "games", "coarse"), [("expert", None, 2_000), ("expert", 6_000, 6_000), ("greedy", None, 20_000)]
)
def test_slow_bots_play_fewer_games_for_large_effects_unless_told(bots, games, coarse):
    settings = Settings(games=games, bots=bots)
    fine, rough = (experiment(settings, STANDARD, parse_bot(bots), option) for option in ("ban=thief", "careless=1"))
    assert (fine.games, rough.games) == (settings.matchup(STANDARD).games, coarse)
    assert fine.group_count == rough.group_count


def test_no_card_is_given_up_on_while_prices_are_left_to_try():
    walk = walked(lambda shift: 0.1, ceiling=20)
    assert (walk.outcome, walk.needs_another_power) == ("none in range", False)


def test_prices_stay_within_what_a_player_has_to_spend():
    assert earnings(played({"money.starting_ducats": 3, "money.ducats_per_room": 0})) == 3
    assert earnings(played({"money.income": 3, "money.purse_limit": 2})) == 2
    assert shifted((2, 30), -1, ceiling=5) == (1, 5)
