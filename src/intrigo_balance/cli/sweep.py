"""`sweep` and `tune`."""

from dataclasses import replace
from typing import Annotated

from typer import Option

import intrigo_balance as api
from intrigo_balance.cli import typed
from intrigo_balance.cli.common import Common, VariantName, with_common

Vary = Annotated[
    list[str],
    Option(metavar="KEY=VALUES", help='A rule and its values: 0..4, 0..10:2, empty,always or "[1,2,3],[2,3,4]".'),
]
Targets = Annotated[
    list[str], Option(metavar="AIM", help='Such as shorter, rounds=5, rounds=4..5 or "hires>=baseline".')
]


@with_common
def sweep(common: Common, variant: VariantName, vary: Vary) -> None:
    """What happens over this range of settings?"""
    rules = replace(common, bots="greedy").variant(variant, vary)  # mixed bots need fit only some combinations
    common.deliver("sweep", [rules], lambda options: api.sweep(rules, vary, **options), vary)


@with_common
def tune(
    common: Common,
    variant: VariantName,
    target: Targets,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUES", help="As for sweep. Without it, the house rules of the cookbook are tried."),
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="KEY", help="Leave this rule or section as it is. May be repeated.")
    ] = None,
    trials: Annotated[str, Option(metavar="N", help="How many combinations to try at most.")] = "40",
    any_parts: Annotated[bool, Option("--any-parts", help="Also try house rules that need more than the box.")] = False,
) -> None:
    """Which rules give the game I want?"""
    rules, count = common.variant(variant, vary), typed.count(trials, "--trials")
    words = [variant]
    for option, settings in (("--set", common.changes), ("--set-all", common.set_all)):
        words += [word for setting in settings or () for word in (option, setting)]
    common.deliver(
        "tune",
        [rules],
        lambda options: api.tune(
            rules,
            vary or None,
            target,
            trials=count,
            keep=keep or (),
            any_parts=any_parts,
            box=common.box,
            load=common.reference,
            typed_as=words,
            **options,
        ),
        vary,
        target,
        keep,
        "any-parts" * any_parts,
    )
