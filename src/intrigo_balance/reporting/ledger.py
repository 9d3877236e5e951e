"""The table's ducats as two accounts, the purses and the rooms, in each of which what comes in equals what goes out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import METRICS, Metric, card_metric
from intrigo_balance.catalog.words import listed
from intrigo_balance.reporting.numbers import tenths_that_add_up
from intrigo_balance.reporting.render.plots import Flow
from intrigo_balance.simulation.sample import Sample


@dataclass(frozen=True)
class Movement:
    metric: Metric
    source: str
    target: str
    label: str  # on the chart
    words: str = ""  # after its amount, in a sentence


def movements(cards: Sequence[str]) -> list[Movement]:
    def of(name: str, source: str, target: str, label: str, words: str = "") -> Movement:
        return Movement(METRICS[f"ducats_{name}"], source, target, label, words)

    return [
        of("refilled", "bank", "rooms", "Refills"),
        of("spent_to_rooms", "prices", "rooms", "Prices paid"),
        of("by_rules_to_rooms", "rules", "rooms", "By written rules"),
        of("at_start", "bank", "purses", "At the start", "at the start"),
        of("income", "bank", "purses", "Income", "as income"),
        of("consolation", "bank", "purses", "Consolation", "as consolation"),
        of("trailing_bonus", "bank", "purses", "For trailing", "for trailing"),
        of("paid_to_victims", "prices", "purses", "Paid by rivals", "from rivals' hires"),
        Movement(METRICS["deal_ducats"], "rivals", "purses", "Got in deals", "in deals"),
        of("tie_payouts", "bank", "purses", "Ties", "for ties"),
        of("by_rules_to_purses", "rules", "purses", "By written rules", "by written rules"),
        of("won", "rooms", "purses", "Won", "from rooms"),
        of("by_rules_from_rooms", "rooms", "rules", "By written rules"),
        of("cleared", "rooms", "cleared", "Cleared away"),
        of("left_on_rooms", "rooms", "left_on_rooms", "Left at the end"),
        *(Movement(card_metric(card, "spent"), "purses", _place(card), card.capitalize()) for card in cards),
        Movement(METRICS["deal_ducats"], "purses", "rivals", "Paid in deals", "go to rivals in deals"),
        of("spent_on_boosts", "purses", "boosts", "Boosts", "go on boosts"),
        of("spent_on_points", "purses", "points", "Points", "buy points"),
        of("by_rules_from_purses", "purses", "rules", "By written rules", "are paid under written rules"),
        of("over_limit", "purses", "over_limit", "Over the purse limit", "are lost to the purse limit"),
        of("never_spent", "purses", "never_spent", "Never spent", "are never spent"),
    ]


_HIRES = Movement(METRICS["ducats_spent"], "purses", "hires", "Hires", "go on hires")
PURSES = [
    *(each.metric for each in movements(()) if each.target == "purses"),
    *(each.metric for each in (_HIRES, *movements(())) if each.source == "purses"),
]
"""What comes in, and then what becomes of it."""


def _place(card: str) -> str:
    """A new card may be called `rooms`, which must not be taken for the rooms."""
    places = ("bank", "rooms", "purses", "prices", "cleared", "boosts", "points", "rules", "rivals")
    return f"card_{card}" if card in places else card


def _with_amounts(sample: Sample, some: Iterable[Movement]) -> list[tuple[Movement, float]]:
    """What was stolen is told apart from the rest of what was won."""
    found = []
    for each in some:
        amount = estimate(sample, each.metric).estimate
        if each.metric.name == "ducats_won":
            theft = replace(each, metric=METRICS["ducats_stolen"], label="Stolen", words="by stealing")
            stolen = estimate(sample, theft.metric).estimate
            found += [(each, amount - stolen), (theft, stolen)]
        else:
            found.append((each, amount))
    return found


def flow(sample: Sample, account: str) -> Flow:
    every = _with_amounts(sample, movements(sample.matchup.variant.card_names))
    return Flow(
        [(each.label, amount) for each, amount in every if each.target == account],
        [(each.label, amount) for each, amount in every if each.source == account],
    )


def money_sentences(sample: Sample) -> list[str]:
    """What the purses get and what becomes of it. The figures of each sentence add up to the same total."""
    every = _with_amounts(sample, [_HIRES, *movements(())])
    total = round(sum(amount for each, amount in every if each.target == "purses"), 1)
    if not total:
        return ["Nobody gets any ducats in this game."]

    def told(side: list[tuple[Movement, float]]) -> str:
        amounts = tenths_that_add_up([amount for _, amount in side], total)
        return listed(f"{amount:,.1f} {each.words}" for (each, _), amount in zip(side, amounts, strict=True) if amount)

    got = told([pair for pair in every if pair[0].target == "purses"])
    gone = told([pair for pair in every if pair[0].source == "purses"])
    return [f"In an average game the whole table gets {total:,.1f} ducats: {got}.", f"Of those, {gone}."]
