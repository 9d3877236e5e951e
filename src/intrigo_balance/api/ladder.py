"""`ladder`."""

import os
from typing import Unpack

from intrigo_balance.api.common import Options, Result, VariantSource, as_variant, working
from intrigo_balance.reporting.ladder import ladder_report
from intrigo_balance.studies.ladder import climb


def ladder(variant: VariantSource, *, box: str | os.PathLike[str] | None = None, **options: Unpack[Options]) -> Result:
    """How strong the bots are, and how much skill counts under these rules. See the table "ladder".

    It picks its own bots, so it refuses others in `bots`.
    """
    rules = as_variant(variant, box)
    with working(options) as (workshop, settings):
        return Result(ladder_report(climb(workshop, settings, rules)), workshop)
