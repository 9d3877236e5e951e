"""`ladder`."""

from typing import Unpack

from intrigo_balance.api.common import Options, conduct
from intrigo_balance.api.result import Result, Sources
from intrigo_balance.api.variants import Box, VariantSource, as_variant, labelled
from intrigo_balance.reporting.ladder import ladder_report
from intrigo_balance.studies.ladder import climb


def ladder(variant: VariantSource, *, box: Box = None, **options: Unpack[Options]) -> Result:
    """How strong the bots are, and how much skill counts under these rules. See the table "ladder".

    It picks its own bots, so it refuses others in `bots`.
    """
    rules = labelled(as_variant(variant, box))
    return conduct(
        lambda scheduler, settings: ladder_report(climb(scheduler, settings, rules)),
        options,
        Sources.of([rules], as_variant("standard", box)),
    )
