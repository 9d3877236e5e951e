"""Lay one layer of settings over the rules below it, and judge the result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from intrigo_balance.variant.cards import ONLY_FOR, can_use
from intrigo_balance.variant.checks import conflicts, located
from intrigo_balance.variant.faults import Fault, Place, VariantError
from intrigo_balance.variant.keys import (
    ALL_CARDS,
    ALL_PILES,
    PILE_KEYS,
    SHIFT,
    card_of,
    is_pile,
    is_shorthand,
    nested,
    trait_of,
    unset_value,
    values_of,
)
from intrigo_balance.variant.layer import Layer
from intrigo_balance.variant.plus import plus_problem
from intrigo_balance.variant.rule import DUCATS
from intrigo_balance.variant.schema import Rules
from intrigo_balance.variant.spelling import near_miss

_PICKY = tuple(f"{ALL_CARDS}.{trait}" for trait in ONLY_FOR)


@dataclass(frozen=True)
class Merged:
    """A value for every rule. Together they need not make a game until `checked` is called."""

    values: dict[str, Any] = field(default_factory=lambda: values_of(Rules()))
    places: dict[str, Place] = field(default_factory=dict)
    """Where each changed rule was set and each new card was named, the latest last."""
    notes: tuple[Fault, ...] = ()

    def under(self, layer: Layer, *, is_stored: bool = False) -> "Merged":
        """These rules with `layer` on top and its shorthands worked out. Raises where it may mean something else.

        The rules of a record or a report are `is_stored`: they were played, so no card's name in them is a slip.
        """
        values, places, notes = dict(self.values), dict(self.places), [*self.notes, *layer.notes]
        faults = []

        def put(key: str, value: object, written_as: str) -> None:
            # A line that repeats the inherited value is not the one to blame for a conflict.
            if key not in values or value != values[key]:
                places.pop(key, None)
                values[key], places[key] = value, layer.places[written_as]

        for card, place in layer.cards.items():
            if f"cards.{card}.power" not in values:
                values[f"cards.{card}.power"], places[f"cards.{card}"] = "none", place
                if not is_stored and f"costs.{card}" in layer.settings and (guess := near_miss(card)):
                    advice = f"did you mean 'cards.{guess}'? If not, choose a name less like it"
                    faults.append(Fault(place, f"cards.{card}", f"would be a new card; {advice}"))
        # Which cards `cards.all` passes over depends on their powers, so those keys come last.
        for written_as in sorted((key for key in layer.settings if key != SHIFT), key=_PICKY.__contains__):
            value, keys = layer.settings[written_as], targets(written_as, layer, values)
            inherited = [values[key] if key in values else unset_value(key) for key in keys]
            problem = plus_problem(written_as, layer.typed[written_as], value, next(filter(None, inherited), None))
            if isinstance(value, int) and keys and all(is_pile(key) and values.get(key) == () for key in keys):
                problem = f"the inherited pile has no cards to take this price; give a list, such as {[value] * 3}"
            if problem:
                faults.append(Fault(layer.places[written_as], written_as, problem))
            for key in keys:
                is_one_price = is_pile(key) and isinstance(value, int) and isinstance(values.get(key), tuple)
                put(key, (value,) * len(values[key]) if is_one_price else value, written_as)
            if not keys and written_as in _PICKY and value != "usual":
                problem = "no card takes it, so it changes nothing; each has its own, or a power that cannot use it"
                notes.append(Fault(layer.places[written_as], written_as, problem))
        if faults:
            raise VariantError(*faults)
        for key in list(self._outdated(values, layer)):
            del values[key]
            places.pop(key, None)
        if shift := layer.settings.get(SHIFT):
            for key in targets(SHIFT, layer, values):
                put(key, tuple(max(price + shift, min(price, 1)) for price in values[key]), SHIFT)
        return Merged(values, places, tuple(notes))

    def _outdated(self, values: Mapping[str, Any], layer: Layer) -> Iterator[str]:
        """An inherited `amount` or `paid_to` goes with the power that it was for, since no file could unset it."""
        for key in self.values:
            if trait_of(key) in ONLY_FOR and key not in layer.settings:
                power = f"cards.{card_of(key)}.power"
                if values[power] != self.values[power] and not can_use(values[power], trait_of(key)):
                    yield key

    def checked(self, source: Place) -> Rules:
        """The rules, if they make a game. `source` is blamed for a rule whose own place is not known."""
        values, faults = dict(self.values), []
        for key in filter(is_pile, self.values):
            prices, place = values[key], self.places.get(key, source)
            if isinstance(prices, int):
                values[key] = ()
                if f"cards.{card_of(key)}.power" in values:
                    problem = f"a new card needs a list, with a price for each card in its pile, such as {[prices] * 3}"
                    faults.append(Fault(place, key, problem))
            elif (price := max(prices, default=0)) > DUCATS.high:
                values[key] = ()
                faults.append(Fault(place, SHIFT, f"shifts a price to {price:,}; the most allowed is {DUCATS.high:,}"))
        rules = Rules.model_validate(nested(values))
        faults += located(conflicts(rules), self.places, source)
        if faults:
            raise VariantError(*dict.fromkeys(faults))
        return rules


def targets(key: str, layer: Layer, values: Mapping[str, Any]) -> list[str]:
    """The rules that `key` in `layer` sets: itself, or those that a shorthand stands for."""
    if not is_shorthand(key):
        return [key]
    if key == SHIFT:
        return [pile for pile, prices in values.items() if is_pile(pile) and isinstance(prices, tuple)]
    if key == ALL_PILES:
        return [pile for pile in PILE_KEYS if pile not in layer.settings]
    trait = trait_of(key)
    able = (card_of(each) for each, power in values.items() if trait_of(each) == "power" and can_use(power, trait))
    return [each for card in able if (each := f"cards.{card}.{trait}") not in layer.settings]
