"""Lay one layer of settings over the rules below it, and judge the result."""

import dataclasses
import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.hints import closest, did_you_mean
from intrigo_balance.catalog.words import listed
from intrigo_balance.language import HOOKS, RuleError
from intrigo_balance.variant.cards import ONLY_FOR, can_use
from intrigo_balance.variant.checks import conflicts, located, unwinnable
from intrigo_balance.variant.faults import Fault, Place, VariantError, rule_fault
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
from intrigo_balance.variant.layer import Layer, read_layer
from intrigo_balance.variant.plus import plus_problem
from intrigo_balance.variant.recipes import recipes, wished_for
from intrigo_balance.variant.rule import DUCATS
from intrigo_balance.variant.schema import Rules
from intrigo_balance.variant.spelling import near_miss
from intrigo_balance.variant.tree import parse
from intrigo_balance.variant.written import HOUSE_RULES, OFF, is_switch, is_written, parts_of, rules_among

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
        order = [*rules_among(self.values), *layer.rules]
        base = functools.reduce(lambda merged, rule: merged._switched(rule, layer), layer.rules, self)
        merged = base._under(layer, is_stored)
        kept = [(key, value) for key, value in merged.values.items() if parts_of(key)[1] not in HOOKS or value != OFF]
        kept.sort(key=lambda item: order.index(rule) if (rule := parts_of(item[0])[0]) in order else -1)
        return Merged(dict(kept), merged.places, merged.notes)

    def _switched(self, rule: str, layer: Layer) -> "Merged":
        """Takes the rule out, or from the cookbook. So do keys for a rule that is not there and says nothing."""
        key, known = f"{HOUSE_RULES}.{rule}", rules_among(self.values)
        switch, place = layer.settings.get(key), layer.rules[rule]
        if switch is None and (rule in known or f"{key}.says" in layer.settings):
            return self
        if rule not in known and rule not in recipes():
            if switch is None and any(f"{key}.{hook}" in layer.settings for hook in HOOKS):
                return self
            wished = wished_for(rule)
            hint = did_you_mean(closest(rule, [*known, *recipes()]) or (wished.name if wished else None))
            problem = "no rule of this name is inherited, and the cookbook has none"
            raise VariantError.at(place, problem + (hint or "; `intrigo-balance list rules` shows its rules"), key)
        recipe = recipe_layer(rule) if rule in recipes() else Layer()
        if switch is not False:
            places = {each: at if is_written(each) else place for each, at in recipe.places.items()}
            return self._under(dataclasses.replace(recipe, places=places), False)
        plain = Merged()
        brought = {
            each: value
            for each, value in plain._under(recipe, False).values.items()
            if plain.values.get(each, plain) != value
        }
        is_its_own = all(
            self.values.get(each) == value for each, value in brought.items() if parts_of(each)[1] != "numbers"
        )
        gone = {each for each in self.values if parts_of(each)[0] == rule or (is_its_own and each in brought)}
        gone |= {each for each in self.values if card_of(each) in recipe.cards.keys() - INFLUENCE_CARDS and is_its_own}
        values = {
            each: plain.values[each] if each in gone else value
            for each, value in self.values.items()
            if each not in gone or each in plain.values
        }
        return Merged(values, {each: at for each, at in self.places.items() if each not in gone}, self.notes)

    def _under(self, layer: Layer, is_stored: bool) -> "Merged":
        values, places, notes = dict(self.values), dict(self.places), [*self.notes, *layer.notes]
        faults = list(self._stray_numbers(layer))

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
        for written_as in sorted(
            (key for key in layer.settings if key != SHIFT and not is_switch(key)), key=_PICKY.__contains__
        ):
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

    def _stray_numbers(self, layer: Layer) -> Iterator[Fault]:
        """A new number for a rule that gets no new code is a slip, and would change nothing."""
        for key in layer.settings.keys() - self.values.keys():
            rule, part, name = parts_of(key)
            if part == "numbers" and not any(f"{HOUSE_RULES}.{rule}.{hook}" in layer.settings for hook in HOOKS):
                known = [parts_of(each)[2] for each in self.values if parts_of(each)[:2] == (rule, part)]
                hint = did_you_mean(closest(name, known)) or f"; it has {listed(known) or 'none'}"
                if rule in rules_among(self.values):
                    yield Fault(layer.places[key], key, f"the rule has no such number{hint}")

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
        try:
            rules.program  # noqa: B018
        except RuleError as error:
            raise VariantError(rule_fault(error.source, str(error), self.places, source)) from None
        if faults := located(unwinnable(rules), self.places, source):
            raise VariantError(*faults)
        return rules


@functools.cache
def recipe_layer(name: str) -> Layer:
    source = Place(f"the cookbook's {name}")
    layer = read_layer(parse(recipes()[name].text, source), source)
    if layer.faults:
        raise VariantError(*layer.faults)
    return layer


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
