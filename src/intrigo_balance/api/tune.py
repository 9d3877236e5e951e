"""`tune`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from intrigo_balance.api.common import Options, conduct
from intrigo_balance.api.result import Result, Sources
from intrigo_balance.api.variants import Box, VariantSource, as_variant, labelled, loader
from intrigo_balance.errors import InputError
from intrigo_balance.reporting.render.document import Report
from intrigo_balance.reporting.tune import tune_report
from intrigo_balance.reporting.tuned_files import Origin
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies import tune as study
from intrigo_balance.studies.bank import ducats_needed
from intrigo_balance.studies.fixes import find_fixes
from intrigo_balance.studies.grid import Grid, Vary, read_grid, read_kept
from intrigo_balance.studies.search import load_optuna
from intrigo_balance.studies.settings import Settings, whole_number
from intrigo_balance.studies.targets import Goals, Loader, read_targets
from intrigo_balance.variant import box_keys


def tune(
    variant: VariantSource,
    vary: Vary | None = None,
    target: Goals = (),
    *,
    trials: int = 40,
    keep: str | Sequence[str] = (),
    any_parts: bool = False,
    box: Box = None,
    load: Loader | None = None,
    typed_as: Sequence[str] = (),
    **options: Unpack[Options],
) -> Result:
    """Which rules give the game that `target` describes. `effort` and `games` are for the confirmation.

    `vary` is as for `sweep`. Without it, the house rules of the cookbook are tried: those that need no more than the
    box, or with `any_parts` all. `keep` names keys that they must leave as they are.
    `target` takes texts such as `"shorter"` and `"rounds=4..5"`, or a mapping such as `{"rounds": (4, 5)}`.
    `load` finds the variants that targets name. `typed_as` is how a command line would name the starting rules,
    for the command that the report quotes.
    """
    start, standard = labelled(as_variant(variant, box)), as_variant("standard", box)
    grid = Grid(start, ()) if vary is None else read_grid(start, vary, study.MOST_COMBINATIONS)
    if any_parts and grid.axes:
        raise InputError("--any-parts is for a search of the cookbook. With --vary, all that you name is tried.")
    tables = next((axis.values for axis in grid.axes if axis.key == "players"), (start.players,))
    targets, kept = (
        read_targets(target, start, start, loader(load, box), "--target", max(tables)),
        read_kept(grid, keep),
    )
    if not targets:
        raise InputError("--target must name an aim, or a metric and its goal, such as shorter or rounds=4..5.")
    targets = [replace(each, needs_winners=all(e.metric.name != "unfinished" for e in targets)) for each in targets]
    trials = whole_number(trials, "--trials", 1, study.MOST_TRIALS)
    if grid.axes:
        load_optuna()
    words = typed_as or ([os.fspath(variant)] if isinstance(variant, str | os.PathLike) else ())
    origin = Origin(words, any_parts=any_parts, kept=kept)
    if box is not None:
        origin = replace(origin, box=os.fspath(box), box_keys=box_keys(box))
    named = [reference for each in targets for reference in each.references]

    def play(scheduler: Scheduler, settings: Settings) -> Report:
        if grid.axes:
            tuning = study.tune(scheduler, settings, grid, targets, trials)
        else:
            tuning = find_fixes(scheduler, settings, start, targets, trials, None if any_parts else standard, kept)
        return tune_report(tuning, origin, ducats_needed(scheduler, tuning.samples[0]))

    return conduct(
        play,
        options,
        Sources.of([grid.start], *named, standard),
        ["invalid.csv", *(f"{label}.yaml" for label in study.CANDIDATE_LABELS)],
    )
