"""`handicap` and `strategy`."""

from typing import Unpack

from intrigo_balance.api.common import Options, conduct
from intrigo_balance.api.result import Result, Sources
from intrigo_balance.api.variants import Box, VariantSource, as_variant, labelled
from intrigo_balance.errors import InputError
from intrigo_balance.reporting.handicap import handicap_report
from intrigo_balance.reporting.strategy import strategy_report
from intrigo_balance.studies.handicap import find_handicap
from intrigo_balance.studies.strategy import study_strategy


def handicap(variant: VariantSource, *, box: Box = None, **options: Unpack[Options]) -> Result:
    """The smallest head starts that give each of `bots` about a fair share of the wins. See the table "handicap"."""
    rules, standard = labelled(as_variant(variant, box)), as_variant("standard", box)
    return conduct(
        lambda scheduler, settings: handicap_report(find_handicap(scheduler, settings, rules), standard),
        _without_focus("handicap", options),
        Sources.of([rules], standard),
        ["handicap.csv"],
    )


def strategy(variant: VariantSource, *, box: Box = None, **options: Unpack[Options]) -> Result:
    """How to win under these rules, and what ignoring each piece of advice costs. See the table "strategy"."""
    rules, standard = labelled(as_variant(variant, box)), as_variant("standard", box)
    return conduct(
        lambda scheduler, settings: strategy_report(study_strategy(scheduler, settings, rules), standard),
        _without_focus("strategy", options),
        Sources.of([rules], standard),
        ["strategy.csv"],
    )


def _without_focus(command: str, options: Options) -> Options:
    if options.get("focus"):
        raise InputError(f"--focus: {command} is about who wins, and no other figure. Use run for those.")
    return options
