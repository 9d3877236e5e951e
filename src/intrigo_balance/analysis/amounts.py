"""What the rules and the games say of a metric's amounts: how large one payment is, and how much there can be."""

import math

from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.native.record import Ints
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.variant import Variant

# Counters, by what they add up.
_PRICES = ("spent", "card_spent", "seat_spent", "round_spent", "winner_spent", "loser_spent", "laid_on_rooms")
_HIRES = ("hires", "card_hires", "winner_hires", "loser_hires")
_PAID_OUT = (
    "won", "seat_won", "winner_won", "loser_won", "round_won", "stolen", "refilled", "from_bank", "to_bank", "income",
    "consolation", "trailing_bonus", "tie_payouts", "cleared", "over_limit", "spent_on_points",
)  # fmt: skip
_HELD_AT_ONCE = (
    "at_start",
    "never_spent",
    "left_on_rooms",
    "seat_kept",
    "largest_pile",
    "round_purses",
    "round_on_rooms",
)


def payment_sizes(sample: Sample, metric: Metric, count: Ints, per: Ints) -> tuple[float, float]:
    """The usual and the largest sum that one event adds to the counter `count`. Both are 1 where it counts events."""
    if metric.unit != "ducats":
        return 1.0, 1.0
    variant, total = sample.matchup.variant, int(count.sum())
    if metric.count in _PRICES:
        piles = [at for at, card in enumerate(variant.card_names) if metric.card in ("", card)]
        hires = sample.counter("card_hires")[:, piles].sum()
        spent = total if metric.count == "card_spent" else sample.counter("card_spent").sum()
        usual, largest = spent / max(hires, 1), max(_prices(variant, metric), default=0)
    else:
        money = variant.money
        payouts = {"income": money.income, "consolation": money.consolation, "tie_payouts": money.tie_payout}
        payouts |= {"trailing_bonus": money.trailing_bonus, "spent_on_boosts": money.boost_price or 0}
        payouts["spent_on_points"] = variant.market.point_price or 0
        usual = payouts.get(metric.count, 1)
        a_whole_game = sample.counter("from_bank").sum() / sample.counter("games").sum()  # stands for the largest heap
        largest = usual * variant.players if metric.count in payouts else a_whole_game
    if total and len(count) > 1:
        # No rule fixes the size of a heap. But rare events of size s give sums with variance s times their mean.
        usual = max(usual, (count - per * (total / per.sum())).var(ddof=1) / count.mean())
    return float(max(usual, 1)), float(max(usual, largest, 1))


def ceiling(sample: Sample, metric: Metric) -> float:
    """A figure that the sample's rules cannot exceed."""
    if metric.unit == "share":
        return 1.0
    if sample.matchup.variant.house_rules and metric.unit != "rounds":  # they can do anything to prices and turns
        return math.inf
    if metric.weights:
        return sum(weight * _most_in_a_game(sample, metric, count) for count, weight in metric.weights)
    if metric.per == "card_hires":  # a mean price or round
        variant = sample.matchup.variant
        return variant.victory.max_rounds if metric.unit == "rounds" else max(_prices(variant, metric), default=0)
    sharing = sample.matchup.variant.players - 1 if metric.per == "losers" and metric.count in _HIRES + _PRICES else 1
    return _most_in_a_game(sample, metric, metric.count) / sharing


def _most_in_a_game(sample: Sample, metric: Metric, count: str) -> float:
    variant = sample.matchup.variant
    rounds, players, slots = variant.victory.max_rounds, variant.players, variant.room_count
    prices, fillings = _prices(variant, metric), rounds if variant.influence.reuse else 1
    boosts = rounds * slots * (variant.money.boost_price or 0)
    bank = math.inf if variant.money.bank == "unlimited" else variant.money.bank
    bank += sum(bot.extra for bot in sample.matchup.bots)  # a head start comes from outside the box
    if count in _HIRES:
        return len(prices) * fillings
    if count == "spent_on_boosts":
        return boosts
    if count in (*_PRICES, "paid_to_victims"):
        return sum(prices) * fillings + boosts * (count == "laid_on_rooms")
    if count in _HELD_AT_ONCE:
        return bank
    if count in _PAID_OUT:  # the bank once, and then only what comes back: prices, and whatever else did
        returned = sum(sample.counter(name).sum() for name in ("to_bank", "spent_on_boosts"))
        return float(bank + sum(prices) * fillings + returned / sample.counter("games").sum())
    if count == "runner_up_short":
        victory = variant.victory
        goals = (victory.same_area, victory.different_areas, victory.total_points, sum(victory.pattern or ()))
        on_points = rounds * (slots + 1) if victory.at_max_rounds == "most_points" else 0
        return max(filter(None, (*goals, on_points)), default=math.inf)
    # A turn fills a slot or is a pass, and somebody fills one in each lap of the table.
    in_a_round = {"rounds": 1, "lead_changes": 1, "player_rounds": players, "turns": slots * players}
    in_a_round |= {"boosts": slots, "piles_left": slots, "points_bought": players, "points_traded": players}
    return rounds * in_a_round.get(count, math.inf)


def _prices(variant: Variant, metric: Metric) -> list[int]:
    """Of the cards that the metric is about."""
    return [price for pile in variant.piles if metric.card in ("", pile.name) for price in pile.prices]
