"""A variant: valid rules, with a name and a history."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import Field, model_validator

from intrigo_balance.catalog.hints import did_you_mean
from intrigo_balance.catalog.text import one_line
from intrigo_balance.language import Source
from intrigo_balance.language.program import with_numbers
from intrigo_balance.variant.checks import conflicts, located
from intrigo_balance.variant.faults import Fault, Place, VariantError, rule_fault
from intrigo_balance.variant.keys import as_lists, card_of, is_shorthand, nested, unset_value, values_of
from intrigo_balance.variant.layer import Layer, read_layer
from intrigo_balance.variant.merge import Merged
from intrigo_balance.variant.schema import Rules
from intrigo_balance.variant.settings import canonical_key
from intrigo_balance.variant.slips import slips
from intrigo_balance.variant.spelling import near_miss
from intrigo_balance.variant.written import is_switch, parts_of


class Variant(Rules):
    """Fully resolved, valid rules. Variants are equal if their rules, name, description, aims and label are."""

    name: str = "Standard"
    description: str = ""
    aims: tuple[str, ...] = ()
    """What the rules are meant to do, as it was typed. Like the name, it is no rule and is not inherited."""
    aim_places: tuple[Place, ...] = Field(default=(), repr=False, exclude=True)
    """Where each of the aims was written."""
    label: str = "standard"
    """The file's name without its ending."""
    parent: "Variant | None" = Field(default=None, repr=False, exclude=True)
    """The nearest variant that this one extends and that is a valid game by itself."""
    places: tuple[tuple[str, Place], ...] = Field(default=(), repr=False, exclude=True)
    notes: tuple[Fault, ...] = Field(default=(), repr=False, exclude=True)
    files: tuple[str, ...] = Field(default=(), repr=False, exclude=True)
    """The full paths of all that it was loaded from, its own file last."""
    original: "Variant | None" = Field(default=None, repr=False, exclude=True)
    """What it was before `with_rules` first changed it."""

    @model_validator(mode="after")
    def _must_make_a_game(self) -> Self:
        if faults := located(conflicts(self), dict(self.places), Place(self.label)):
            raise VariantError(*faults)
        return self

    @property
    def warnings(self) -> tuple[str, ...]:
        """What is legal here but surely a slip, with file and line where they are known."""
        found = located(slips(self), dict(self.places), Place(self.label))
        return tuple(str(each) for each in (*self.notes, *found))

    @property
    def rule_keys(self) -> tuple[str, ...]:
        """The dotted keys of all that `rules` writes out, in file order."""
        return tuple(values_of(self))

    def rules(self) -> dict[str, Any]:
        """Every rule, nested as in a variant file and ready for JSON. Keys that a power cannot use are left out."""
        values = values_of(self).items()
        return nested({key: as_lists(value) for key, value in values})

    def rule(self, key: str) -> Any:
        """The value of a dotted key. A card that only other variants have is one with no prices and no power."""
        key = canonical_key(key)
        if is_shorthand(key):
            raise VariantError.at(Place(), "is a shorthand, and has no value of its own", key)
        if is_switch(key):
            return parts_of(key)[0] in self.house_rules
        card, values = card_of(key), values_of(self)
        if card and card not in self.card_names and (guess := near_miss(card, self.card_names)):
            raise VariantError.at(Place(), f"there is no such card{did_you_mean(guess)}", key)
        return values[key] if key in values else unset_value(key)

    def with_rules(
        self, changes: Mapping[str, object], *, label: str | None = None, where: str | None = None
    ) -> "Variant":
        """A copy with `changes`, read as a file's would be. Messages name `where` as their source."""
        source = Place(where or f"changes to {self.label}")
        if not isinstance(label, str | None):
            raise VariantError.at(source, f"a label must be text, not {type(label).__name__}")
        merged = Merged(values_of(self), dict(self.places), self.notes).under(_sound(changes, source))
        return build_variant(
            merged,
            source,
            label=self.label if label is None else label,
            name=self.name if label is None else label,
            description="" if changes else self.description,  # it spoke of other rules
            aims=list(zip(self.aims, self.aim_places, strict=True)),
            parent=self.parent,
        ).model_copy(update={"files": self.files, "original": self.original or (self if changes else None)})

    def says(self, rule: str, part: str = "says") -> str:
        """What a written rule says or needs, with its numbers filled in."""
        return with_numbers(self.house_rules[rule].get(part, ""), self.house_rules[rule].get("numbers", {}))

    def fault_in(self, source: Source, problem: str) -> Fault:
        """In a written rule, with the line of its file."""
        return rule_fault(source, problem, dict(self.places), Place(self.label))

    def _identity(self) -> tuple[object, ...]:
        return (self.label, self.name, self.description, self.aims, *values_of(self).items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


def build_variant(
    merged: Merged,
    source: Place,
    *,
    label: str,
    name: str = "",
    description: str = "",
    aims: Sequence[tuple[str, Place]] = (),
    parent: Variant | None = None,
) -> Variant:
    return Variant(
        **dict(merged.checked(source)),
        name=one_line(name) or one_line(label),
        description=one_line(description),
        aims=tuple(one_line(text) for text, _ in aims),
        aim_places=tuple(place for _, place in aims),
        label=one_line(label),
        parent=parent,
        places=tuple(merged.places.items()),
        notes=merged.notes,
    )


def variant_from_rules(rules: Mapping[str, Any], *, where: str = "rules", label: str = "rules") -> Variant:
    """The variant for the `rules` of a record or a report. Left-out keys take the schema's defaults."""
    layer = _sound(rules, Place(where), "name", "description", "aims")
    name, description = layer.headings.get("name", ""), layer.headings.get("description", "")
    return build_variant(
        Merged().under(layer, is_stored=True), Place(where), label=label, name=name, description=description
    )


def _sound(rules: object, source: Place, *headings: str) -> Layer:
    layer = read_layer(rules, source, headings)
    if layer.faults:
        raise VariantError(*layer.faults)
    return layer
