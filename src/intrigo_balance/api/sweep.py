"""`sweep`."""

from typing import Unpack

from intrigo_balance.api.common import Options, conduct
from intrigo_balance.api.result import Result, Sources
from intrigo_balance.api.variants import Box, VariantSource, as_variant, labelled
from intrigo_balance.catalog.bot_names import listed_bots
from intrigo_balance.catalog.bots import DEFAULT_BOTS
from intrigo_balance.reporting.sweep import sweep_report
from intrigo_balance.studies import sweep as study
from intrigo_balance.studies.grid import Vary, read_grid


def sweep(variant: VariantSource, vary: Vary, *, box: Box = None, **options: Unpack[Options]) -> Result:
    """What happens over this range of settings.

    `vary` takes texts such as `"money.income=0..2"`, or a mapping such as `{"money.income": range(3)}`.
    `"Ben.extra=0..4"` varies an option of the bot with that name, `bot_2.extra` of the second, and `bots.slips` of all.
    """
    start, bots = labelled(as_variant(variant, box)), listed_bots(options.get("bots", DEFAULT_BOTS))
    bots *= 1 if bots[1:] else start.players
    grid = read_grid(start, vary, study.MOST_COMBINATIONS, bots)
    return conduct(
        lambda scheduler, settings: sweep_report(study.sweep(scheduler, settings, grid)),
        options,
        Sources.of([grid.start], as_variant("standard", box)),
        ["effects.csv", "invalid.csv"],
    )
