"""What only the rules taken together can show: that they make no game, or surely not the one meant."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from intrigo_balance.catalog.game import AREAS, INFLUENCE_CARDS
from intrigo_balance.variant.faults import Fault, Place
from intrigo_balance.variant.schema import AUTO_NEUTRAL_CARDS, DECK_SIZES, Rules
from intrigo_balance.variant.wording import counted, listed

_DECK = ("deck.neutral_values", "deck.family_values", "players")
_GOALS = ("victory.same_area", "victory.different_areas")


class Finding(NamedTuple):
    keys: tuple[str, ...]
    """The keys that have a part in it."""
    problem: str


def located(findings: Iterable[Finding], places: Mapping[str, Place], fallback: Place) -> list[Fault]:
    """Point each finding at whichever of its keys was set last. `places` is in the order of setting."""
    faults = []
    for keys, problem in findings:
        key = next((key for key in reversed(list(places)) if key in keys), keys[0])
        faults.append(Fault(places.get(key, fallback), key, problem))
    return faults


def conflicts(rules: Rules) -> Iterator[Finding]:
    """The reasons why these rules cannot be played."""
    yield from _deck_conflicts(rules)
    yield from _money_conflicts(rules)
    if rules.victory.same_area is None and rules.victory.different_areas is None:
        yield Finding(_GOALS, "same_area and different_areas are both none; leave at least one way to win")


def _deck_conflicts(rules: Rules) -> Iterator[Finding]:
    players, owned = rules.players, rules.players * len(rules.deck.family_values)
    fitting = [size - owned for size in DECK_SIZES if size >= owned and size % players == 0][:3]
    advice = f"give deck.neutral_values a list of {listed(fitting, 'or')} cards"
    if not fitting:
        advice = "shorten deck.family_values"
    if rules.deck.neutral_values == "auto" and players not in AUTO_NEUTRAL_CARDS:
        problem = f"the neutral cards are automatic only for 3 or 4 players; for {players}, {advice}"
        yield Finding(("deck.neutral_values", "players"), problem)
    elif rules.room_count not in DECK_SIZES or rules.room_count % players:
        yield Finding(
            _DECK,
            f"a deck of {rules.room_count} cards ({owned} owned, {len(rules.neutral_cards)} neutral) does "
            f"not deal out: it must be an even number from {DECK_SIZES[0]} to {DECK_SIZES[-1]} that divides "
            f"among {players} players; {advice}",
        )


def _money_conflicts(rules: Rules) -> Iterator[Finding]:
    purses, bank, limit = rules.starting_purses, rules.money.bank, rules.money.purse_limit
    if len(purses) != rules.players:
        yield Finding(
            ("money.starting_ducats", "players"),
            f"money.starting_ducats lists {len(purses)} purses for {rules.players} players; "
            "give one number, or one for each seat",
        )
    if bank != "unlimited" and sum(purses) > bank:
        yield Finding(
            ("money.bank", "money.starting_ducats", "players"),
            f"the players start with {counted(sum(purses), 'ducat')} in all, but the bank has {bank:,}; "
            "raise money.bank or lower money.starting_ducats",
        )
    if limit is not None and max(purses) > limit:
        yield Finding(
            ("money.purse_limit", "money.starting_ducats"),
            f"a player starts with {max(purses):,} ducats, but a purse holds at most {limit:,}; "
            "raise money.purse_limit or lower money.starting_ducats",
        )


def slips(rules: Rules) -> Iterator[Finding]:
    """What is legal in these valid rules, but hardly meant."""
    yield from _pile_slips(rules)
    if rules.victory.at_max_rounds == "unfinished" and _too_few_rounds(rules):
        yield Finding(
            ("victory.max_rounds",),
            f"most games are likely to be unfinished after {counted(rules.victory.max_rounds, 'round')}; "
            "raise it, or set victory.at_max_rounds to most_points",
        )
    if len({*rules.deck.family_values, *rules.neutral_cards}) == 1:
        yield Finding(_DECK[:2], "all family cards are equally strong, so any two of them tie")


def _pile_slips(rules: Rules) -> Iterator[Finding]:
    caps = {"money.purse_limit": rules.money.purse_limit, "money.bank": rules.money.bank}
    cap, cap_key = min(((cap, key) for key, cap in caps.items() if isinstance(cap, int)), default=(None, ""))
    # Piles with equal prices were mostly set by one line, and get one warning.
    piles: dict[tuple[int, ...], list[str]] = {}
    for card in INFLUENCE_CARDS:
        piles.setdefault(getattr(rules.costs, card), []).append(card)
    for prices, cards in piles.items():
        keys = tuple(f"costs.{card}" for card in cards)
        which = "every pile" if len(piles) == 1 else f"the {listed(cards)} pile{'s' * (len(cards) > 1)}"
        if list(prices) != sorted(prices):
            problem = f"{list(prices)} in {which} is not cheapest first; cards are hired in the order given"
            yield Finding(keys, problem)
        if prices and cap is not None and prices[0] > cap:
            problem = f"nobody can ever hire from {which}: the top card costs {prices[0]:,}, and {cap_key} is"
            yield Finding((*keys, cap_key), f"{problem} {cap:,}")


def _too_few_rounds(rules: Rules) -> bool:
    """A cautious rule of thumb, scaled from the standard game, which mostly outlasts 4 rounds.

    Those rounds put out 8 seals for each player. Each further point in one area takes about equally long,
    while each further area takes longer than the last.
    """
    seals_a_round = min(rules.room_count // 2, rules.seals_per_area * len(AREAS))
    seals_each = rules.victory.max_rounds * seals_a_round / rules.players
    same, different = rules.victory.same_area, rules.victory.different_areas
    return (same is None or seals_each <= 8 * (same - 1) / 3) and (
        different is None or seals_each <= 8 * different * (different - 1) / 20
    )
