"""What only the rules taken together can show: that they make no game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.hints import closest, did_you_mean
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.language.hooks import HOOKS
from intrigo_balance.variant.cards import MOST_NEW_CARDS, ONLY_FOR, can_use, name_problem
from intrigo_balance.variant.faults import Fault, Place
from intrigo_balance.variant.schema import AUTO_NEUTRAL_CARDS, DECK_SIZES, Rules
from intrigo_balance.variant.spelling import near_miss, wrong_place
from intrigo_balance.variant.written import written_values

DECK_KEYS = ("deck.neutral_values", "deck.family_values", "players")
_GOALS = ("same_area", "different_areas", "total_points", "pattern")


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
    yield from _card_conflicts(rules)
    if rules.teams and sorted(seat for team in rules.teams for seat in team) != list(range(1, rules.players + 1)):
        yield Finding(("teams", "players"), f"each of the seats 1 to {rules.players} must be in just one team")
    for name, rule in rules.house_rules.items():
        keys = tuple(key for key, _ in written_values({name: rule}))[:1]
        if "says" not in rule:
            yield Finding(keys, f"the rule {name} needs 'says': what it is, in words for the table")
        if not rule.keys() & HOOKS.keys():
            yield Finding(keys, f"the rule {name} does nothing; give it a moment or a question, such as round_end")
    kept, family = rules.deck.keep_own, rules.deck.family_values
    if Counter(kept) - Counter(family):
        yield Finding(
            ("deck.keep_own", "deck.family_values"),
            f"a player cannot keep {list(kept)} out of a family of {list(family)}; "
            "deck.keep_own takes values from deck.family_values, each at most as often as it stands there",
        )


def unwinnable(rules: Rules) -> Iterator[Finding]:
    """Once the written rules are known to be sound."""
    if all(getattr(rules.victory, goal) is None for goal in _GOALS) and not rules.program.winning_rules:
        keys = tuple(f"victory.{goal}" for goal in _GOALS)
        advice = "leave at least one way to win, or set victory.at_max_rounds to most_points"
        if rules.victory.at_max_rounds != "most_points":
            yield Finding(keys, f"{listed(_GOALS)} are all none; {advice}")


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
            DECK_KEYS,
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


def _card_conflicts(rules: Rules) -> Iterator[Finding]:
    cards, costs = dict(rules.cards), dict(rules.costs)
    new = [name for name in cards if name not in INFLUENCE_CARDS]
    for name in new:
        if problem := name_problem(name):
            yield Finding((f"cards.{name}",), problem)
        elif name not in costs:
            problem = f"a new card needs prices under 'costs', such as costs.{name}: [1, 2, 4]"
            if guess := near_miss(name, (*(card for card in cards if card in costs), "all")):
                problem = f"there is no such card{did_you_mean(f'cards.{guess}')} If not, {problem}"
            yield Finding((f"cards.{name}",), problem)
    for name in (name for name in costs if name not in cards):
        guess = closest(name, (*cards, "all", "shift"))
        advice = did_you_mean(guess and f"costs.{guess}") or (
            f"; the cards are {listed(rules.card_names)}, and a new one also needs cards.{name}.power"
        )
        yield Finding((f"costs.{name}",), wrong_place(name) or f"there is no such card{advice}")
    if len(new) > MOST_NEW_CARDS:
        problem = f"there are {len(new)} new cards, {listed(new)}; the most allowed is {MOST_NEW_CARDS}"
        yield Finding(tuple(f"cards.{name}" for name in new), problem)
    for name, card in cards.items():
        unusable = {"amount": "amount" in card.model_fields_set, "paid_to": card.paid_to == "victim"}
        for trait, given in unusable.items():
            if given and not can_use(card.power, trait):
                yield Finding(
                    (f"cards.{name}.{trait}",),
                    f"works only with the power {listed(ONLY_FOR[trait], 'or')}, and the {name}'s is {card.power}; "
                    "remove it, or change the power",
                )
