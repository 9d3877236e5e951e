"""The variant files that `tune` writes, and the command that they quote."""

from collections.abc import Sequence
from dataclasses import dataclass

from intrigo_balance.catalog.own_bots import CLASS_PREFIX
from intrigo_balance.shell import command_line
from intrigo_balance.studies.grid import value_text
from intrigo_balance.studies.tune import Tuning
from intrigo_balance.variant import Variant, changes_from, load_variant, variant_text
from intrigo_balance.variant.finding import STANDARD, shipped, shipped_names
from intrigo_balance.variant.keys import ALL_PILES, PILE_KEYS


@dataclass(frozen=True)
class Origin:
    """Where the starting rules came from, and what fixes may and may not do."""

    words: Sequence[str] = ()  # that name them on a command line, if that is known
    box: str | None = None
    box_keys: frozenset[str] = frozenset()
    any_parts: bool = False
    kept: Sequence[str] = ()


def command(tuning: Tuning, origin: Origin) -> str:
    start, settings = tuning.grid.start, tuning.comparison.settings
    words = list(origin.words)
    if not words:
        base = _shipped_base(start, origin)
        words = [base.label]
        for key in _differing(start, base, origin):
            words += ["--set", f"{key}={value_text(start.rule(key))}"]
    bots = settings.bots if isinstance(settings.bots, str) else ",".join(settings.bots)
    options = [
        *(("--vary", axis) for axis in tuning.grid.axes),
        *(("--target", target.text) for target in tuning.targets),
        *(("--keep", key) for key in origin.kept),
        ("--trials", tuning.searched.most_trials),
        ("--effort", settings.effort),
        ("--games", settings.games),
        ("--seed", settings.seed),
        ("--bots", bots.replace(CLASS_PREFIX, "YOUR_FILE.py:")),  # a command line names a class by its file
        ("--box", origin.box),
    ]
    words += [word for option, value in options if value is not None for word in (option, str(value))]
    return command_line(["intrigo-balance", "tune", *words, *(["--any-parts"] if origin.any_parts else [])])


def variant_file(variant: Variant, tuning: Tuning, origin: Origin, description: str, comments: Sequence[str]) -> str:
    """It extends a shipped variant and spells out the rest, so it needs no other file, `--set` or `--box`."""
    start = tuning.grid.start
    base = _shipped_base(start, origin)
    # Only those that mean the same in the file, whose baseline is `base`.
    aims = [e.text for e in tuning.targets if not e.references or (e.is_relative and base.rules() == start.rules())]
    changes = {key: variant.rule(key) for key in _differing(variant, base, origin)}
    piles = {changes.get(key) for key in PILE_KEYS}
    if len(piles) == 1 and None not in piles:
        changes = {key: value for key, value in changes.items() if key not in PILE_KEYS} | {ALL_PILES: piles.pop()}
    name = f"{start.name}, tuned" + ("" if variant.label == "best" else f" ({variant.label.replace('_', ' ')})")
    return variant_text(
        name=name, description=description, extends=base.label, changes=changes, aims=aims, comments=comments
    )


def _shipped_base(start: Variant, origin: Origin) -> Variant:
    """The starting variant itself if it is shipped and unchanged, since `run` then takes it as the baseline."""
    if origin.box is None and start.label in shipped_names():
        original = load_variant(shipped(start.label).path)
        if original.rules() == start.rules():
            return original
    return load_variant(STANDARD)


def _differing(variant: Variant, base: Variant, origin: Origin) -> list[str]:
    """With all that the box sets, so that the rules are the same with and without `--box`."""
    keys = origin.box_keys.union(changes_from(base, variant))
    return [key for key in variant.rule_keys if key in keys]
