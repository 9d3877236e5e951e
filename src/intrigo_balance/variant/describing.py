"""How two variants differ, in words for the table."""

from collections import Counter
from typing import Any

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.variant.keys import PILE_KEYS, RULES, values_of
from intrigo_balance.variant.model import Variant
from intrigo_balance.variant.schema import AUTO_NEUTRAL_CARDS, Rules, pile_sentence
from intrigo_balance.variant.wording import counted, listed

_PRINTED_FAMILIES = 4

ASSUMPTIONS = (
    ("A1", "Every pile of influence cards is priced 1, 2 and 4 ducats; the printed prices may differ."),
    ("A2", "A bank that is short of ducats pays out those it has, so the last in line go without."),
    ("A3", "Passing is allowed only to a player who has no cards left in hand."),
    (
        "A4",
        "The card that a courtesan calls lands next to her and costs its holder no turn; "
        "if several players hold it, the nearest clockwise from the hirer, hirer included, supplies it.",
    ),
    (
        "A5",
        "A thief needs a room with something on it, a merchant trades a seal's room with one that has "
        "only ducats, and pieces that share a room always go together.",
    ),
    ("A6", "Influence cards, and cards and rooms that lie face down, are safe from every power."),
    ("A7", "Hiring a card means using its power, so it cannot be hired where it would do nothing."),
    ("A8", "Equally strong cards tie even when they belong to the same family."),
    ("A9", "Seals and ducats that nobody wins wait on their rooms, face up, for the next round."),
)


def _worked_out(variant: Variant) -> dict[str, Any]:
    """The rules in a form in which two ways of writing the same game are equal."""
    purses = variant.starting_purses
    return values_of(variant) | {
        "deck.family_values": tuple(sorted(variant.deck.family_values)),
        "deck.neutral_values": tuple(sorted(variant.neutral_cards)),
        "money.starting_ducats": purses[0] if len(set(purses)) == 1 else purses,
    }


def changed_keys(variant: Variant, other: Variant) -> list[str]:
    """The keys in which the two play differently, in file order."""
    ours, theirs = _worked_out(variant), _worked_out(other)
    return [key for key in RULES if ours[key] != theirs[key]]


def describe_changes(variant: Variant, other: Variant) -> list[str]:
    """What to tell players who know `other`, so that they can play `variant`."""
    values, changed = _worked_out(variant), changed_keys(variant, other)
    sentences = []
    for key in changed:
        if key in PILE_KEYS:
            alike = [pile for pile in PILE_KEYS if pile in changed and values[pile] == values[key]]
            if key == alike[0]:
                sentences.append(pile_sentence([pile.partition(".")[2] for pile in alike], values[key]))
        else:
            sentences.append(RULES[key].sentence(values[key]))
    return sentences


def missing_parts(variant: Variant, box: Variant | None = None) -> list[str]:
    """What `variant` needs, ducats aside, beyond the printed box or the user's `box`: '4 more rooms'."""
    stock = box or Rules()
    # A box that is set up for three players still holds the fourth family.
    families = max(stock.players, _PRINTED_FAMILIES)
    automatic = stock.deck.neutral_values == "auto"
    neutral = AUTO_NEUTRAL_CARDS[_PRINTED_FAMILIES] if automatic else stock.neutral_cards
    family = stock.deck.family_values
    rooms = max(stock.room_count, families * len(family) + len(neutral))

    parts = []
    if (extra := variant.players - families) > 0:
        cards = _cards(Counter(variant.deck.family_values), "card")
        parts.append(f"{counted(extra, 'more family', 'more families')}{', each' * (extra > 1)} with {cards}")
    if lacking := Counter(variant.deck.family_values) - Counter(family):
        parts.append(f"{_cards(lacking, 'more card')} for each family")
    # The cards of a family that nobody plays can stand in for yellow ones.
    spare = family * max(families - variant.players, 0)
    if lacking := Counter(variant.neutral_cards) - Counter(neutral + spare):
        parts.append(_cards(lacking, "more neutral card"))
    if (extra := variant.room_count - rooms) > 0:
        parts.append(counted(extra, "more room"))
    if (extra := variant.seals_per_area - stock.seals_per_area) > 0:
        parts.append(f"{counted(extra, 'more seal')} of each area")
    return parts + _missing_influence_cards(variant, stock)


def _cards(values: Counter[int], noun: str) -> str:
    return f"{counted(values.total(), noun)} of strength {listed(sorted(values.elements()))}"


def _missing_influence_cards(variant: Variant, stock: Rules) -> list[str]:
    extra = {card: len(getattr(variant.costs, card)) - len(getattr(stock.costs, card)) for card in INFLUENCE_CARDS}
    if len(set(extra.values())) == 1 and (each := max(extra.values())) > 0:
        return [f"{counted(each, 'more card')} for each influence pile"]
    return [counted(count, f"more {card} card") for card, count in extra.items() if count > 0]
