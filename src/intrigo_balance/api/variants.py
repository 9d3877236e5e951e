"""From what a caller names to the rules that are played: the baseline, and the labels that tell columns apart."""

import os
from collections.abc import Mapping, Sequence
from enum import Enum

from intrigo_balance.errors import InputError
from intrigo_balance.studies.targets import Loader
from intrigo_balance.variant import Variant, changed_keys, load_variant
from intrigo_balance.variant.finding import STANDARD

VariantSource = Variant | str | os.PathLike[str] | Mapping[str, object]
Box = str | os.PathLike[str] | None

_LONGEST_TELLING = 40  # letters, of the changes in a label


class Default(Enum):
    PARENT = "the variant that it extends"


Baseline = VariantSource | Default | bool | None


def as_variant(source: VariantSource, box: Box = None) -> Variant:
    """A mapping holds changes to the standard rules."""
    if not isinstance(box, str | os.PathLike | None):
        raise InputError(f"box must be the path of a variant file, not {type(box).__name__}.")
    if isinstance(source, Variant):
        return source
    if isinstance(source, Mapping):
        return load_variant(STANDARD, box=box).with_rules(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "A variant must be a shipped variant's name, a file's path, a Variant, or changes such as "
            f'{{"players": 3}}, not {type(source).__name__}.'
        )
    return load_variant(source, box=box)


def default_baseline(variant: Variant) -> Variant | None:
    """What it extends. `standard` extends nothing, so once it is changed it is held against itself as it was."""
    return variant.parent or variant.original


def as_baseline(baseline: Baseline, variant: Variant, box: Box = None) -> Variant | None:
    if isinstance(baseline, Default) or baseline is True:
        return default_baseline(variant)
    if baseline is None or baseline is False or (isinstance(baseline, str) and baseline.strip().lower() == "none"):
        return None
    return as_variant(baseline, box)


def labelled(variant: Variant) -> Variant:
    """For rules that have a report to themselves."""
    return with_labels([variant], None)[0][0]


def loader(load: Loader | None, box: Box) -> Loader:
    """Finds the variants that aims and targets name."""
    return lambda name: labelled(load(name) if load else as_variant(name, box))


def with_labels(variants: Sequence[Variant], baseline: Variant | None) -> tuple[list[Variant], Variant | None]:
    """Changed rules keep their file's label, unless they would then pass for `standard` or for each other."""
    told = [_told_apart(variant, [each for each in variants if each.label == variant.label]) for variant in variants]
    if baseline is not None and baseline.label in [variant.label for variant in variants]:
        return told, baseline.model_copy(update={"label": f"{baseline.label} (baseline)"})
    return told, baseline and _told_apart(baseline, [baseline])


def _told_apart(variant: Variant, namesakes: Sequence[Variant]) -> Variant:
    original = variant.original
    if original is None or variant.label != original.label:  # unchanged, or labelled by the caller
        return variant
    label = variant.label
    if len(namesakes) > 1:
        differing = {key: None for other in namesakes for key in changed_keys(variant, other)}
        changes = " ".join(f"{key}={_text(variant.rule(key))}" for key in differing)
        label += f" ({changes if 0 < len(changes) <= _LONGEST_TELLING else 'changed'})"
    elif label == STANDARD:
        label += " (changed)"
    return variant.model_copy(update={"label": label, "name": f"{original.name} (changed)"})


def _text(value: object) -> str:
    return str(list(value) if isinstance(value, tuple) else value).replace(" ", "").lower()
