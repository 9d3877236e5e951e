"""`cards` and `ladder`."""

from typing import Annotated

from typer import Option

import intrigo_balance as api
from intrigo_balance.cli.common import BaselineName, Common, VariantName, with_common


@with_common
def cards(
    common: Common,
    variant: VariantName,
    baseline: BaselineName = None,
    even_prices: Annotated[bool, Option("--even-prices", help="Also find an even price for each pile.")] = False,
    only: Annotated[list[str] | None, Option(metavar="CARD", help="Price this card alone. May be repeated.")] = None,
) -> None:
    """What is each influence card worth, and a ducat?"""
    rules, against = common.variant(variant), common.baseline(baseline, variant)
    common.deliver(
        "cards",
        [rules],
        lambda options: api.cards(rules, baseline=against, even_prices=even_prices, only=only or (), **options),
        baseline,
        only,
    )


@with_common
def ladder(common: Common, variant: VariantName) -> None:
    """How strong are the bots, and how much does skill count under these rules?"""
    rules = common.variant(variant)
    common.deliver("ladder", [rules], lambda options: api.ladder(rules, **options))
