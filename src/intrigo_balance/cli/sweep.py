"""`sweep` and `tune`."""

from typing import Annotated

from typer import Option

import intrigo_balance as api
from intrigo_balance.cli import typed
from intrigo_balance.cli.common import Common, VariantName, with_common

Vary = Annotated[list[str], Option(metavar="KEY=VALUES", help="A rule and its values, such as money.income=0..2.")]


@with_common
def sweep(common: Common, variant: VariantName, vary: Vary) -> None:
    """What happens over this range of settings?"""
    rules = common.variant(variant)
    common.deliver("sweep", [rules], lambda options: api.sweep(rules, vary=vary, **options), vary)


@with_common
def tune(
    common: Common,
    variant: VariantName,
    vary: Vary,
    target: Annotated[list[str], Option(metavar="METRIC=GOAL", help="Such as rounds=4..5 or 'hires>=baseline'.")],
    trials: Annotated[str, Option(metavar="N", help="How many sets of rules to try at most.")] = "40",
) -> None:
    """Which rules give the game I want?"""
    rules, count = common.variant(variant), typed.count(trials, "--trials")
    common.deliver(
        "tune",
        [rules],
        lambda options: api.tune(rules, vary=vary, target=target, trials=count, **options),
        vary,
        target,
    )
