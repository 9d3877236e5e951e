"""`run` and `compare`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

import intrigo_balance as api
from intrigo_balance.catalog.bot_names import listed_bots
from intrigo_balance.cli import typed
from intrigo_balance.cli.common import BaselineName, Common, VariantName, VariantNames, with_common

if TYPE_CHECKING:
    from intrigo_balance.cli.watch import Watch

Precision = Annotated[
    str | None, Option(metavar="SHARE", help="Play until the headline intervals are this narrow, such as 1%.")
]
Aims = Annotated[
    list[str] | None,
    Option(metavar="AIM|none", help="What the rules are for, such as shorter or rounds=4..5. May be repeated."),
]
Robust = Annotated[bool, Option("--robust", help="Check the findings with other bots and other readings of the rules.")]


@with_common
def run(
    common: Common,
    variant: VariantName,
    baseline: BaselineName = None,
    aim: Aims = None,
    record: Annotated[str, Option(metavar="N", help="Keep the first N games in games.jsonl.")] = "0",
    precision: Precision = None,
    robust: Robust = False,
    watch: Annotated[
        bool, Option("--watch", help="Run again whenever the file is saved. The open page follows.")
    ] = False,
) -> None:
    """How does the game go under these rules?"""
    kept, width = typed.count(record, "--record"), _width(precision)

    def once(watcher: "Watch | None" = None) -> None:
        rules, against = common.variant(variant), common.baseline(baseline, variant)
        common.deliver(
            "run",
            [rules],
            lambda options: api.run(
                rules, baseline=against, box=common.box, aim=aim or None, load=common.reference, record=kept,
                precision=width, robust=robust, **options,
            ),
            baseline,
            watch=watcher,
        )  # fmt: skip

    if watch:
        from intrigo_balance.cli.watch import Watch

        common.options()  # no save would mend a mistake in these
        listed_bots(common.bots)
        watcher = Watch([each for each in (variant, baseline, common.box) if each])
        watcher.keep_running(lambda: once(watcher))
    else:
        once()


@with_common
def compare(
    common: Common,
    variants: VariantNames,
    baseline: BaselineName = None,
    aim: Aims = None,
    precision: Precision = None,
    robust: Robust = False,
    together: Annotated[bool, Option("--together", help="Also play two variants both at once.")] = False,
) -> None:
    """Which of these rules change what?"""
    rules, against = [common.variant(each) for each in variants], common.baseline(baseline, variants[0])
    if against is None and baseline is None and len(rules) > 1:
        against = rules[0]  # `standard` was named first
    width = _width(precision)
    common.deliver(
        "compare",
        rules,
        lambda options: api.compare(
            rules, baseline=against, box=common.box, aim=aim or None, load=common.reference, precision=width,
            robust=robust, together=together, **options,
        ),
        baseline,
        "together" * together,
    )  # fmt: skip


def _width(precision: str | None) -> float | None:
    return None if precision is None else typed.share(precision, "--precision")
