"""`sweep`."""

import os
from typing import Unpack

from intrigo_balance.api.common import Options, Result, VariantSource, as_variant, working
from intrigo_balance.reporting.sweep import sweep_report
from intrigo_balance.studies import sweep as study
from intrigo_balance.studies.grid import Vary, read_grid


def sweep(
    variant: VariantSource, vary: Vary, *, box: str | os.PathLike[str] | None = None, **options: Unpack[Options]
) -> Result:
    """What happens over this range of settings.

    `vary` takes texts such as `"money.income=0..2"`, or a mapping such as `{"money.income": range(3)}`.
    """
    grid = read_grid(as_variant(variant, box), vary, study.MOST_COMBINATIONS)
    with working(options) as (workshop, settings):
        return Result(sweep_report(study.sweep(workshop, settings, grid)), workshop)
