"""Hypothesis strategies that several test packages share."""

from hypothesis import strategies as st

from intrigo_balance.variant import Variant, variant_from_rules
from intrigo_balance.variant.keys import RULES
from intrigo_balance.variant.kinds import Choice, Count, Counts, Kind, OrWord, Switch
from intrigo_balance.variant.schema import AUTO_NEUTRAL_CARDS, DECK_SIZES, DUCATS


def _mostly(usual: st.SearchStrategy, rare: st.SearchStrategy) -> st.SearchStrategy:
    return st.sampled_from([usual] * 9 + [rare]).flatmap(lambda chosen: chosen)


def _count(low: int, high: int, usual_span: int = 4) -> st.SearchStrategy[int]:
    """Mostly small, as at a real table, but now and then right up to the limit."""
    usual = st.integers(low, min(high, low + usual_span))
    return _mostly(usual, st.just(high) | st.integers(low, high))


def values_of_kind(kind: Kind) -> st.SearchStrategy:
    match kind:
        case Count(low, high):
            return _count(low, high)
        case Counts(each, fewest, most):
            return st.lists(values_of_kind(each), min_size=fewest, max_size=most)
        case Choice(words):
            return st.sampled_from(words)
        case Switch():
            return st.booleans()
        case OrWord(other, word):
            return st.just(word) | values_of_kind(other)
    raise TypeError(kind)


# Drawn from the schema, so that a new rule is tested from the day it is added.
_ALONE = {key: values_of_kind(rule.kind) for key, rule in RULES.items()}
_ALONE["victory.max_rounds"] = _count(1, 200, usual_span=9)


def _cards(count: int) -> st.SearchStrategy[list[int]]:
    return st.lists(st.integers(1, 4) | st.integers(1, 9), min_size=count, max_size=count)


@st.composite
def _deck(draw: st.DrawFn, players: int) -> dict[str, object]:
    if players in AUTO_NEUTRAL_CARDS and draw(st.booleans()):
        return {"deck.family_values": draw(_cards(3)), "deck.neutral_values": "auto"}
    size = draw(st.sampled_from([size for size in DECK_SIZES if size % players == 0]))
    family = size // players - draw(st.integers(0, size // players - 1))
    return {
        "deck.family_values": draw(_cards(family)),
        "deck.neutral_values": draw(_cards(size - family * players)),
    }


@st.composite
def _money(draw: st.DrawFn, players: int) -> dict[str, object]:
    purse = values_of_kind(DUCATS)
    start = draw(purse | st.lists(purse, min_size=players, max_size=players))
    purses = start if isinstance(start, list) else [start] * players
    return {
        "money.starting_ducats": start,
        "money.purse_limit": draw(st.none() | _count(max(1, *purses), 100_000)),
        "money.bank": draw(st.just("unlimited") | _count(sum(purses), 100_000, usual_span=40)),
    }


@st.composite
def variants(draw: st.DrawFn) -> Variant:
    """Valid variants over every key, most of them with few rounds."""
    players = draw(_ALONE["players"])
    rules = {"players": players, **draw(_deck(players)), **draw(_money(players))}
    rules |= {key: draw(values) for key, values in _ALONE.items() if key not in rules}
    if rules["victory.same_area"] == rules["victory.different_areas"] == "none":
        rules[draw(st.sampled_from(["victory.same_area", "victory.different_areas"]))] = draw(_count(1, 5))
    return variant_from_rules(rules, label="random")
