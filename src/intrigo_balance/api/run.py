"""`run` and `compare`."""

import os
from collections.abc import Sequence
from typing import Unpack

from intrigo_balance.api.common import (
    Default,
    Options,
    Result,
    VariantSource,
    as_baseline,
    as_variant,
    working,
)
from intrigo_balance.errors import InputError
from intrigo_balance.reporting.compare import compare_report
from intrigo_balance.reporting.run import run_report
from intrigo_balance.studies import compare as study
from intrigo_balance.studies.run import complete_run
from intrigo_balance.studies.settings import MOST_GAMES, whole_number
from intrigo_balance.variant import Variant, box_keys, load_variant


def run(
    variant: VariantSource,
    *,
    baseline: VariantSource | Default | None = Default.PARENT,
    box: str | os.PathLike[str] | None = None,
    record: int = 0,
    precision: float | None = None,
    robust: bool = False,
    **options: Unpack[Options],
) -> Result:
    """How the game goes under these rules, and how that differs from the baseline.

    `box` lies under the variants that are given by name or path. Load a `Variant` with the same box.
    """
    rules, record = as_variant(variant, box), whole_number(record, "--record", 0, MOST_GAMES)
    against, standard = as_baseline(baseline, rules, box), load_variant("standard", box=box)
    with working(options) as (workshop, settings):
        comparison = study.compare(
            workshop, settings, [rules], against,
            precision=precision, robust=robust, fixed_keys=_set_by(box), keeps_rows=True,
        )  # fmt: skip
        return Result(run_report(complete_run(workshop, comparison, standard, record)), workshop)


def compare(
    *variants: VariantSource | Sequence[VariantSource],
    baseline: VariantSource | Default | None = Default.PARENT,
    box: str | os.PathLike[str] | None = None,
    precision: float | None = None,
    robust: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Which of these rules change what. The variants may be given one by one or as a list."""
    sources = [
        each for given in variants for each in ([given] if isinstance(given, Variant | str | os.PathLike) else given)
    ]
    rules = [as_variant(source, box) for source in sources]
    against = as_baseline(baseline, rules[0], box) if rules else None
    if against is not None and len(rules) > 1:
        rules = [each for each in rules if each != against] or rules[:1]  # the baseline plays anyway
    elif baseline is Default.PARENT and len(rules) > 1:
        against, *rules = rules  # `standard` was named first
    if len(rules) + (against is not None) < 2:
        raise InputError("compare needs two sets of rules: name another variant, or a --baseline.")
    with working(options) as (workshop, settings):
        comparison = study.compare(
            workshop, settings, rules, against, precision=precision, robust=robust, fixed_keys=_set_by(box)
        )
        return Result(compare_report(comparison), workshop)


def _set_by(box: str | os.PathLike[str] | None) -> frozenset[str]:
    return frozenset() if box is None else box_keys(box)
