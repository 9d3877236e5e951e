"""What the rules and the games say of a metric's amounts: how large one payment is, and how much there can be."""

import math

from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.native.record import Ints
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.variant import Variant

# Counters, by what they add up.
_PRICES = ("spent", "card_spent", "seat_spent", "round_spent", "winner_spent", "loser_spent", "laid_on_rooms")
_HIRES = ("hires", "card_hires", "winner_hires", "loser_hires")
_PAID_OUT = ("won", "seat_won", "winner_won", "loser_won", "refilled", "from_bank", "to_bank")
_HELD_AT_ONCE = ("at_start", "never_spent", "left_on_rooms", "seat_kept")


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
    variant = sample.matchup.variant
    bank = math.inf if variant.money.bank == "unlimited" else variant.money.bank
    prices, fillings = _prices(variant, metric), variant.victory.max_rounds if variant.influence.reuse else 1
    if metric.unit == "share":
        return 1.0
    if metric.count in _HELD_AT_ONCE:
        return bank
    if metric.count in _PAID_OUT:  # the bank once, and then only what comes back: prices, and whatever else did
        return bank + sum(prices) * fillings + sample.counter("to_bank").sum() / sample.counter("games").sum()
    if metric.count not in _HIRES + _PRICES:
        return math.inf
    sharing = variant.players - 1 if metric.per == "losers" else 1
    return (len(prices) if metric.count in _HIRES else sum(prices)) * fillings / sharing


def _prices(variant: Variant, metric: Metric) -> list[int]:
    """Of the cards that the metric is about."""
    return [price for pile in variant.piles if metric.card in ("", pile.name) for price in pile.prices]
