"""`tune`."""

import os
from collections.abc import Sequence
from typing import Unpack

from intrigo_balance.api.common import Options, Result, VariantSource, as_variant, working
from intrigo_balance.reporting.tune import tune_report
from intrigo_balance.reporting.tuned_files import Origin
from intrigo_balance.studies import tune as study
from intrigo_balance.studies.grid import Vary, read_grid
from intrigo_balance.studies.search import load_optuna
from intrigo_balance.studies.settings import whole_number
from intrigo_balance.studies.targets import Goals, Loader, read_targets
from intrigo_balance.variant import Variant, box_keys, load_variant


def tune(
    variant: VariantSource,
    vary: Vary,
    target: Goals,
    *,
    trials: int = 40,
    box: str | os.PathLike[str] | None = None,
    load: Loader | None = None,
    typed_as: Sequence[str] = (),
    **options: Unpack[Options],
) -> Result:
    """Which rules give the game that `target` describes. `effort` and `games` are for the confirmation.

    `vary` is as for `sweep`. `target` takes texts such as `"rounds=4..5"`, or a mapping such as `{"rounds": (4, 5)}`.
    `load` finds the variants that targets name. `typed_as` is how a command line would name the starting rules,
    for the command that the report quotes.
    """
    grid = read_grid(as_variant(variant, box), vary, study.MOST_COMBINATIONS)
    targets = read_targets(target, grid, load or (lambda name: load_variant(name, box=box)))
    trials = whole_number(trials, "--trials", 1, study.MOST_TRIALS)
    load_optuna()
    words = typed_as or (() if isinstance(variant, Variant) else [os.fspath(variant)])
    origin = Origin(words) if box is None else Origin(words, os.fspath(box), box_keys(box))
    with working(options) as (workshop, settings):
        return Result(tune_report(study.tune(workshop, settings, grid, targets, trials), origin), workshop)
