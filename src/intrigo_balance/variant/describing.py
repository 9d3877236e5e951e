"""How two variants differ, in words for the table."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.language import HOOKS
from intrigo_balance.variant.card_words import card_sentences, pile_sentence
from intrigo_balance.variant.keys import (
    PILE_KEYS,
    RULES,
    card_of,
    in_file_order,
    is_pile,
    trait_of,
    unset_value,
    values_of,
)
from intrigo_balance.variant.model import Variant
from intrigo_balance.variant.schema import AUTO_NEUTRAL_CARDS, Rules
from intrigo_balance.variant.written import HOUSE_RULES, OFF, is_written, parts_of, rules_among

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
    purses, pattern = variant.starting_purses, variant.victory.pattern
    return values_of(variant) | {
        "deck.family_values": tuple(sorted(variant.deck.family_values)),
        "deck.neutral_values": tuple(sorted(variant.neutral_cards)),
        "deck.keep_own": tuple(sorted(variant.deck.keep_own)),
        "money.starting_ducats": purses[0] if len(set(purses)) == 1 else purses,
        "victory.pattern": pattern and tuple(sorted(pattern, reverse=True)),
    }


def _differing(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> list[str]:
    def differs(key: str) -> bool:
        if key in ours and key in theirs:
            return bool(ours[key] != theirs[key])
        # A card that only one of the two has always shows by its power and its prices.
        return (
            is_pile(key)
            or is_written(key)
            or trait_of(key) == "power"
            or ours.get(key, theirs.get(key)) != unset_value(key)
        )

    return in_file_order(filter(differs, {**ours, **theirs}))


def changed_keys(variant: Variant, other: Variant) -> list[str]:
    """The keys in which the two play differently, in file order. `rule` answers each of them for both."""
    return _differing(_worked_out(variant), _worked_out(other))


def changes_from(base: Variant, variant: Variant) -> dict[str, Any]:
    """The settings that turn `base` into `variant`, for `with_rules` or for a file that extends `base`."""
    ours, theirs = values_of(variant), values_of(base)
    # A card of the base cannot be taken back, but its pile can be emptied.
    changes = {key: ours.get(key, ()) for key in _differing(ours, theirs) if key in ours or is_pile(key)}
    for key in theirs.keys() - ours.keys():
        rule, part, _ = parts_of(key)
        if rule and rule not in variant.house_rules:
            changes[f"{HOUSE_RULES}.{rule}"] = False
        elif part in HOOKS:
            changes[key] = OFF
    return changes


def describe_changes(variant: Variant, other: Variant) -> list[str]:
    """What to tell players who know `other`, so that they can play `variant`."""
    values, changed = _worked_out(variant), changed_keys(variant, other)
    if variant.market.is_open and not other.market.is_open:  # those who know no market do not know this of it
        changed = in_file_order({*changed, "market.can_win"})
    card_keys = list(filter(card_of, changed))
    sentences = []
    for key in changed:
        if key == "scoring.low_beats_high" and values[key]:
            deck = (*variant.deck.family_values, *variant.neutral_cards)
            sentences.append(
                f"A family card of strength {min(deck)} beats one of strength {max(deck)}, yellow cards too. A changed "
                "strength counts as it is, and hired cards neither gain nor lose by this."
            )
        elif key in RULES and not card_of(key):
            sentences.append(RULES[key].sentence(values[key]))
        elif key in card_keys[:1]:
            sentences += [*card_sentences(variant.piles, other.piles), *_price_sentences(variant, other, card_keys)]
    for rule in rules_among(changed):
        sentences.append(variant.says(rule) if rule in variant.house_rules else f"Drop this rule: {other.says(rule)}")
    return sentences


def _price_sentences(variant: Variant, other: Variant, changed: list[str]) -> list[str]:
    ours, theirs = values_of(variant), values_of(other)
    alike: dict[tuple[int, ...], list[str]] = {}
    for key in filter(is_pile, changed):
        if ours.get(key) or theirs.get(key):  # nobody need be told to leave out a card that they never had
            alike.setdefault(ours.get(key, ()), []).append(card_of(key))
    all_cards = {card_of(key) for key in filter(is_pile, ours) if ours[key] or key in PILE_KEYS or theirs.get(key)}
    return [pile_sentence(cards, prices, every=set(cards) >= all_cards) for prices, cards in alike.items()]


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
    parts += _missing_influence_cards(variant, stock) + sorted(_markers(variant) - _markers(stock))
    for name, rule in variant.house_rules.items():
        seals = [
            f"something to stand for {counted(count, f'{seal} seal')}" for seal, count in rule.get("seals", {}).items()
        ]
        parts += [variant.says(name, "needs").rstrip(".")] if "needs" in rule else seals
    return parts


def _cards(values: Counter[int], noun: str) -> str:
    return f"{counted(values.total(), noun)} of strength {listed(sorted(values.elements()))}"


def _missing_influence_cards(variant: Variant, stock: Rules) -> list[str]:
    held = {pile.name: len(pile.prices) for pile in stock.piles}
    extra = {pile.name: len(pile.prices) - held.get(pile.name, 0) for pile in variant.piles}
    if len(set(extra.values())) == 1 and extra.keys() <= held.keys() and (each := max(extra.values())) > 0:
        return [f"{counted(each, 'more card')} for each influence pile"]
    return [counted(count, f"{'more ' * (card in held)}{card} card") for card, count in extra.items() if count > 0]


def _markers(variant: Rules) -> set[str]:
    """Small things that these rules need and the printed game does not."""
    powers = {pile.power for pile in variant.piles if pile.prices}
    needs = {
        "a marker for the door": variant.board.door_moves or "move_door" in powers,
        "counters for changed strengths": variant.money.boost_price is not None or "change_strength" in powers,
        "markers in the players' colours": "claim_room" in powers
        or any(pile.strength for pile in variant.piles if pile.prices),
    }
    return {marker for marker, needed in needs.items() if needed}
