"""Follow a file's `extends` down to `standard`, and merge the files on the way back up."""

import contextlib
import functools
import os
from pathlib import Path
from typing import NamedTuple

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.variant.decoding import read_text
from intrigo_balance.variant.faults import Fault, Place, Unreadable, VariantError
from intrigo_balance.variant.finding import STANDARD, Found, find, shipped, shipped_names
from intrigo_balance.variant.keys import HEADINGS
from intrigo_balance.variant.layer import Layer, read_layer
from intrigo_balance.variant.merge import Merged, targets
from intrigo_balance.variant.model import Variant, build_variant
from intrigo_balance.variant.tree import parse

MAX_CHAIN = 20

Source = str | os.PathLike[str]

# Nearly every load passes through standard.yaml, and PyYAML is slow.
_parse = functools.lru_cache(maxsize=32)(parse)


class _File(NamedTuple):
    found: Found
    layer: Layer


def load_variant(source: Source, *, box: Source | None = None) -> Variant:
    """The variant in a file, or the shipped one of that name.

    `box` is a variant that takes the place of `standard` at the root of the `extends` chain.
    """
    box_files = _chain(box) if box is not None else []
    files = _chain(source, box_files[-1].found if box_files else None)
    standard = _read(shipped(STANDARD))
    _raise_faults([standard, *box_files, *files])

    # Each step up the chain: the file that is merged, and the one that the result is named after.
    steps = [(file, standard) for file in (standard, *box_files)] + [(file, file) for file in files]
    merged, nearest = Merged(), None
    for file, named_after in steps[:-1]:
        merged = merged.under(file.layer)
        with contextlib.suppress(VariantError):  # Only the last step has to make a game.
            nearest = _variant(merged, named_after, None if named_after is standard else nearest)
    file, named_after = steps[-1]
    variant = _variant(merged.under(file.layer), named_after, nearest if files else None)
    return variant.model_copy(update={"files": tuple(each.found.identity for each, _ in steps)})


def box_keys(box: Source) -> frozenset[str]:
    """The rules that `box` sets, itself or through the files that it extends, `standard` aside."""
    files = _chain(box)
    _raise_faults(files)
    merged, keys = Merged(), set[str]()
    for _, layer in files:
        merged = merged.under(layer)
        keys.update(key for written_as in layer.settings for key in targets(written_as, layer, merged.values))
        keys.update(f"cards.{card}.power" for card in layer.cards if card not in INFLUENCE_CARDS)
    return frozenset(keys & merged.values.keys())


def files_of(source: Source) -> list[str]:
    """The full paths of a variant and all that it extends but `standard`, as far as they can be followed."""
    return [file.found.identity for file in _chain(source)]


def shipped_descriptions() -> dict[str, str]:
    """By name. This is several times quicker than loading them."""
    return {name: _read(shipped(name)).layer.headings.get("description", "") for name in shipped_names()}


def shipped_variants() -> list[Variant]:
    """`standard` first, then the rest by the alphabet."""
    return [load_variant(shipped(name).path) for name in shipped_names()]


def _variant(merged: Merged, file: _File, parent: Variant | None) -> Variant:
    name, description = (file.layer.headings.get(key, "") for key in ("name", "description"))
    place, label, aims = file.found.place, file.found.label, file.layer.aims
    return build_variant(merged, place, label=label, name=name, description=description, aims=aims, parent=parent)


def _raise_faults(files: list[_File]) -> None:
    if faults := [fault for file in files for fault in file.layer.faults]:
        raise VariantError(*dict.fromkeys(faults))


def _chain(source: Source, box: Found | None = None) -> list[_File]:
    """The files from just above `standard` up to `source`. Their faults are left in their layers."""
    if not isinstance(source, str | os.PathLike):
        raise VariantError.at(Place(), f"a variant must be a name or a path, not {type(source).__name__}")
    try:
        found = find(os.fspath(source), Path())
    except Unreadable as fault:
        raise VariantError.at(Place(), str(fault)) from None
    files: list[_File] = []
    notes = _passed_over(found, Place(), files)
    while not _is_standard(found):
        file = _read(found)
        files.append(file)
        if box and found.identity == box.identity:
            # The box is under everything already, and a shift must not be added twice.
            file.layer.settings.clear()
            break
        place = file.layer.places.get("extends", found.place)
        try:
            found = _parent(files)
        except Unreadable as fault:
            file.layer.faults.append(Fault(place, "extends", str(fault)))
            break
        if "extends" in file.layer.headings:
            notes += _passed_over(found, place, files)
    if files:
        files[0].layer.notes += notes
    return files[::-1]


def _parent(files: list[_File]) -> Found:
    child = files[-1]
    if "extends" not in child.layer.headings:
        return shipped(STANDARD)
    parent = find(child.layer.headings["extends"].strip(), child.found.folder)
    if any(parent.identity == file.found.identity for file in files):
        circle = " -> ".join(str(found.place) for found in (*(file.found for file in files), parent))
        raise Unreadable(f"the files extend each other in a cycle: {circle}")
    if len(files) >= MAX_CHAIN and not _is_standard(parent):
        raise Unreadable(f"the chain of files that extend each other is longer than {MAX_CHAIN}")
    return parent


def _read(found: Found) -> _File:
    try:
        text = read_text(found.path, found.place)
        place = Place(found.place.source, None, tuple(text.split("\n")))
        tree = _parse(text, place)
    except VariantError as error:
        return _File(found, Layer(faults=list(error.faults)))
    return _File(found, read_layer(tree, place, HEADINGS))


def _is_standard(found: Found) -> bool:
    """A checkout's `variants/standard.yaml` is the shipped one, even when the tool runs from a wheel."""
    return found.label == STANDARD and _same_text(found.path, shipped(STANDARD).path)


def _same_text(one: Path, other: Path) -> bool:
    with contextlib.suppress(VariantError):
        return one == other or read_text(one, Place()) == read_text(other, Place())
    return False


def _passed_over(found: Found, place: Place, files: list[_File]) -> list[Fault]:
    """Refuses a shipped name where the user has a file of that name with other rules.

    `standard` always means the printed game, which all reports refer to, so there it is a warning.
    """
    own = found.passed_over
    if own is None or any(_same_text(own, file.found.path) for file in files):
        return []
    theirs, ours = (_read(each).layer for each in (Found(own, Place()), found))
    is_copy = not theirs.faults and _meaning(theirs) == _meaning(ours)
    if is_copy or (theirs.faults and not own.suffix):  # with no ending, it need not be a variant at all
        return []
    key, advice = "extends" if place.source else "", f"for your own file, write ./{own.name}"
    if found.label == STANDARD:
        return [Fault(place, key, f"'{STANDARD}' means the printed game; {advice}")]
    problem = f"'{found.label}' is both a shipped variant and a file with other rules; {advice}"
    raise VariantError.at(place, f"{problem}; for the shipped one, rename your file, or write {found.path}", key)


def _meaning(layer: Layer) -> object:
    """An earlier release's copy of a shipped file has other words, and may spell out fewer of the defaults."""
    defaults = Merged().values
    changes = {key: value for key, value in layer.settings.items() if (key, value) not in defaults.items()}
    return layer.headings.get("extends", STANDARD), changes
