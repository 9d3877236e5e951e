"""A set of family cards as a bit set over the sorted deck.

Equal cards lie side by side in the deck, and a set with n of them has the lowest n of their bits. Equal hands
are then equal numbers, and nobody can tell one yellow 3 from the other.
"""

from intrigo_balance.native.bits import count, each, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.state import Rules


@inlined
def with_card(rules: Rules, cards: int, card: int) -> int:
    return cards | (cards & rules.copies[card]) << 1 | only(card)


@inlined
def without_card(rules: Rules, cards: int, card: int) -> int:
    equal = cards & rules.copies[card]
    return cards & ~equal | equal >> 1 & rules.copies[card]


@inlined
def copies_of(rules: Rules, cards: int, card: int) -> int:
    return count(cards & rules.copies[card])


@inlined
def distinct(rules: Rules, cards: int) -> int:
    return cards & rules.distinct_cards


@kernel
def without_cards(rules: Rules, cards: int, others: int) -> int:
    for copy in each(others):
        cards = without_card(rules, cards, rules.deck[copy])
    return cards
