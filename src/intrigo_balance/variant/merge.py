"""Lay one layer of settings over the rules below it, and judge the result."""

from dataclasses import dataclass, field
from typing import Any

from intrigo_balance.variant.checks import conflicts, located
from intrigo_balance.variant.faults import Fault, Place, VariantError
from intrigo_balance.variant.keys import ALL_PILES, PILE_KEYS, RULES, SHIFT, nested, values_of
from intrigo_balance.variant.layer import Layer
from intrigo_balance.variant.schema import DUCATS, Rules


@dataclass(frozen=True)
class Merged:
    """A value for every rule. Together they need not make a game until `checked` is called."""

    values: dict[str, Any] = field(default_factory=lambda: values_of(Rules()))
    places: dict[str, Place] = field(default_factory=dict)
    """Where each changed rule was set, the latest last."""
    notes: tuple[Fault, ...] = ()

    def under(self, layer: Layer) -> "Merged":
        """These rules with `layer` on top and its shorthands worked out."""
        values, places, notes = dict(self.values), dict(self.places), [*self.notes, *layer.notes]

        def put(key: str, value: object, written_as: str) -> None:
            # A line that repeats the inherited value is not the one to blame for a conflict.
            if value != values[key]:
                places.pop(key, None)
                values[key], places[key] = value, layer.places[written_as]

        for written_as, value in layer.settings.items():
            for key in _targets(written_as, layer):
                if key in PILE_KEYS and isinstance(value, int):
                    if not values[key] and written_as == key:
                        problem = "the inherited pile is empty, so one price changes nothing; give a list"
                        notes.append(Fault(layer.places[key], key, problem))
                    put(key, (value,) * len(values[key]), written_as)
                else:
                    put(key, value, written_as)
        if shift := layer.settings.get(SHIFT):
            for key in PILE_KEYS:
                put(key, tuple(max(price + shift, min(price, 1)) for price in values[key]), SHIFT)
        return Merged(values, places, tuple(notes))

    def checked(self, source: Place) -> Rules:
        """The rules, if they make a game. `source` is blamed for a rule whose own place is not known."""
        values, faults = dict(self.values), []
        for key in PILE_KEYS:
            if (price := max(values[key], default=0)) > DUCATS.high:
                problem = f"shifts a price to {price:,}; the most allowed is {DUCATS.high:,}"
                faults.append(Fault(self.places.get(key, source), SHIFT, problem))
                values[key] = ()
        rules = Rules.model_validate(nested(values))
        faults += located(conflicts(rules), self.places, source)
        if faults:
            raise VariantError(*dict.fromkeys(faults))
        return rules


def _targets(key: str, layer: Layer) -> list[str]:
    if key == ALL_PILES:
        return [pile for pile in PILE_KEYS if pile not in layer.settings]
    return [key] if key in RULES else []
