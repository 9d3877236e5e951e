"""`cards`."""

import os
from typing import Unpack

from intrigo_balance.api.common import Default, Options, Result, VariantSource, as_baseline, as_variant, working
from intrigo_balance.reporting.cards import cards_report
from intrigo_balance.studies.cards import study_cards


def cards(
    variant: VariantSource,
    *,
    baseline: VariantSource | Default | None = Default.PARENT,
    box: str | os.PathLike[str] | None = None,
    even_prices: bool = False,
    **options: Unpack[Options],
) -> Result:
    """What each influence card is worth, and a ducat. See the tables "cards", "worth" and "even_prices".

    `bots` is one built-in bot for all seats. `even_prices` trains new bots for every price that it tries.
    """
    rules = as_variant(variant, box)
    against = as_baseline(baseline, rules, box)
    with working(options) as (workshop, settings):
        return Result(cards_report(study_cards(workshop, settings, rules, against, even_prices)), workshop)
