"""`run` and `compare`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from intrigo_balance.api.common import Options, conduct
from intrigo_balance.api.result import Result, Sources
from intrigo_balance.api.variants import (
    Baseline,
    Box,
    Default,
    VariantSource,
    as_baseline,
    as_variant,
    loader,
    with_labels,
)
from intrigo_balance.errors import InputError
from intrigo_balance.reporting.compare import compare_report
from intrigo_balance.reporting.render.document import Report
from intrigo_balance.reporting.run import run_report
from intrigo_balance.reporting.together import with_interactions
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies import compare as study
from intrigo_balance.studies.run import complete_run, entries_for
from intrigo_balance.studies.settings import MOST_GAMES, Settings, whole_number
from intrigo_balance.studies.targets import Goals, Loader, Target, read_aims
from intrigo_balance.studies.together import interactions, joined, shared_keys
from intrigo_balance.variant import Variant, box_keys


def run(
    variant: VariantSource,
    *,
    baseline: Baseline = Default.PARENT,
    box: Box = None,
    aim: Goals | None = None,
    load: Loader | None = None,
    record: int = 0,
    precision: float | None = None,
    robust: bool = False,
    **options: Unpack[Options],
) -> Result:
    """How the game goes under these rules, and how that differs from the baseline.

    `box` lies under the variants that are given by name or path. Load a `Variant` with the same box.
    `aim` takes the place of the variant's own aims: texts such as `"shorter"` and `"rounds=4..5"`, or a mapping as
    for `tune`. `load` finds the variants that aims name.
    """
    rules, record = as_variant(variant, box), whole_number(record, "--record", 0, MOST_GAMES)
    (rules,), against = with_labels([rules], as_baseline(baseline, rules, box))
    standard, aims = as_variant("standard", box), [read_aims(rules, aim, against, loader(load, box))]

    def play(scheduler: Scheduler, settings: Settings) -> Report:
        scheduler.will_need(*entries_for(settings.matchup(rules), has_baseline=against is not None))
        comparison = study.compare(
            scheduler, settings, [rules], against,
            aims=aims, precision=precision, robust=robust, fixed_keys=_set_by(box), keeps_rows=True,
        )  # fmt: skip
        return run_report(complete_run(scheduler, _finished(scheduler, comparison, aim), standard, record))

    return conduct(play, options, Sources.of([rules], against, standard, *_named_in(aims)))


def compare(
    *variants: VariantSource | Sequence[VariantSource],
    baseline: Baseline = Default.PARENT,
    box: Box = None,
    aim: Goals | None = None,
    load: Loader | None = None,
    precision: float | None = None,
    robust: bool = False,
    together: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Which of these rules change what. The variants may be given one by one or as a list. `aim` is for them all.

    With `together`, two variants are also played both at once. See the table "interaction".
    """
    named = [as_variant(each, box) for given in variants for each in _one_or_several(given)]
    rules, against = named, as_baseline(baseline, named[0], box) if named else None
    if against is not None and len(rules) > 1:
        rules = [each for each in rules if each != against] or rules[:1]  # the baseline plays anyway
    elif (baseline is Default.PARENT or baseline is True) and len(rules) > 1:
        against, *rules = rules  # `standard` was named first
    if len(rules) + (against is not None) < 2:
        raise InputError("compare needs two sets of rules: name another variant, or a --baseline.")
    rules, against = with_labels(rules, against)
    rules = [*rules, joined(rules, against)] if together else rules
    aims = [read_aims(each, aim, against, loader(load, box)) for each in rules]
    standard = as_variant("standard", box)

    def play(scheduler: Scheduler, settings: Settings) -> Report:
        comparison = study.compare(
            scheduler, settings, rules, against, aims=aims, precision=precision, robust=robust, fixed_keys=_set_by(box)
        )
        report = compare_report(_finished(scheduler, comparison, aim), standard)
        return with_interactions(report, interactions(comparison), shared_keys(comparison)) if together else report

    return conduct(
        play, options, Sources.of(named, against, standard, *_named_in(aims)), ["interaction.csv"] * together
    )


def _finished(scheduler: Scheduler, comparison: study.Comparison, given: Goals | None) -> study.Comparison:
    own = zip((each.matchup.variant for each in comparison.variants), comparison.aims, strict=True)
    left_out = [rules.label for rules, aims in own if given is None and rules.aims[len(aims) :]]
    return study.with_examples(scheduler, replace(comparison, aims_left_out=left_out))


def _named_in(aims: Sequence[Sequence[Target]]) -> list[Variant]:
    return [rules for some in aims for each in some for rules in each.references]


def _one_or_several(given: Any) -> Iterable[VariantSource]:
    return given if isinstance(given, Iterable) and not isinstance(given, Variant | str | Mapping) else [given]


def _set_by(box: Box) -> frozenset[str]:
    return frozenset() if box is None else box_keys(box)
