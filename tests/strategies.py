"""Hypothesis strategies that several test packages share."""

from hypothesis import strategies as st

from intrigo_balance.variant import MOST_NEW_CARDS, Variant, variant_from_rules
from intrigo_balance.variant.cards import PRINTED_POWERS, can_use
from intrigo_balance.variant.keys import RULES, TRAITS
from intrigo_balance.variant.kinds import Change, Choice, Count, Counts, Kind, OrWord, Switch
from intrigo_balance.variant.schema import AUTO_NEUTRAL_CARDS, DECK_SIZES, DUCATS


def _mostly(usual: st.SearchStrategy, rare: st.SearchStrategy) -> st.SearchStrategy:
    return st.sampled_from([usual] * 9 + [rare]).flatmap(lambda chosen: chosen)


def _count(low: int, high: int, usual_span: int = 4) -> st.SearchStrategy[int]:
    """Mostly small, as at a real table, but now and then right up to the limit."""
    usual = st.integers(low, min(high, low + usual_span))
    return _mostly(usual, st.just(high) | st.integers(low, high))


def values_of_kind(kind: Kind) -> st.SearchStrategy:
    match kind:
        case Change(low, high):
            return _mostly(st.sampled_from([1, -1, 2, -2]), st.integers(low, high).filter(bool))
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
_ALONE = {key: values_of_kind(rule.kind) for key, rule in RULES.items() if key != "teams"}
_ALONE["victory.max_rounds"] = _count(1, 200, usual_span=9)
_ALONE["board.door_moves"] = _count(0, 31, usual_span=7)
_ALONE["victory.total_points"] = st.just("none") | _count(1, 100, usual_span=8)
_TRAITS = {trait: values_of_kind(rule.kind) for trait, rule in TRAITS.items()}
_GOALS = tuple(f"victory.{goal}" for goal in ("same_area", "different_areas", "total_points", "pattern"))
_NEW_NAMES = ("bishop", "bodyguard", "doge", "spy", "abbess")

# The rules that change the game itself. A variant takes none, a few or most of them, so that plain games come up too.
_HOUSE_RULES = (
    "turn_order",
    "secret_plays",
    "deals",
    "money.boost_price",
    "money.trailing_bonus",
    *_GOALS[2:],
    *(key for key in RULES if key.startswith(("board.", "scoring.", "market."))),
)
_TENTHS_TAKEN = st.sampled_from([0, 2, 2, 5, 8])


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


def _taken(draw: st.DrawFn, tenths: int) -> bool:
    return tenths > 0 and draw(st.sampled_from([False] * (10 - tenths) + [True] * tenths))


def _influence_cards(draw: st.DrawFn, tenths: int) -> dict[str, object]:
    new = draw(st.lists(st.sampled_from(_NEW_NAMES), max_size=MOST_NEW_CARDS, unique=True)) if tenths else []
    prices = st.lists(values_of_kind(DUCATS), min_size=1, max_size=8)
    rules = {f"costs.{name}": draw(_mostly(prices, st.just([]))) for name in new}
    for name in (*PRINTED_POWERS, *new):
        if name in new or _taken(draw, tenths):
            power = draw(_TRAITS["power"]) if name in new or draw(st.booleans()) else PRINTED_POWERS[name]
            traits = [trait for trait in _TRAITS if trait != "power" and can_use(power, trait)]
            rules[f"cards.{name}.power"] = power
            rules |= {f"cards.{name}.{trait}": draw(_TRAITS[trait]) for trait in traits if _taken(draw, max(tenths, 4))}
    return rules


@st.composite
def variants(draw: st.DrawFn) -> Variant:
    """Valid variants over every key, new cards and all powers, most of them with few rounds."""
    players, tenths = draw(_ALONE["players"]), draw(_TENTHS_TAKEN)
    rules = {"players": players, **draw(_deck(players)), **draw(_money(players)), **_influence_cards(draw, tenths)}
    family = rules["deck.family_values"]
    kept = draw(st.integers(1, len(family))) if _taken(draw, tenths) else 0
    rules["deck.keep_own"] = draw(st.permutations(family))[:kept] if kept else []
    for key, values in _ALONE.items():
        if key not in rules and (key not in _HOUSE_RULES or _taken(draw, tenths)):
            rules[key] = draw(values)
    if players > 2 and _taken(draw, tenths // 2):
        rules["teams"] = [list(range(first, players + 1, 2)) for first in (1, 2)]
    if all(rules.get(goal, "none") == "none" for goal in _GOALS):
        rules[draw(st.sampled_from(_GOALS[:2]))] = draw(_count(1, 5))
    return variant_from_rules(rules, label="random")
