"""`compare`, which is also the heart of `run`: variants on the same deals, held against each other."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from intrigo_balance.analysis.comparison import Difference, compare_pairs
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup, wave_games
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.precision import check_precision, times_the_games
from intrigo_balance.studies.robustness import Recheck, plan_checks, recheck
from intrigo_balance.studies.settings import MOST_GAMES, Settings
from intrigo_balance.variant import Variant

FindingKey = tuple[str, str]  # the variant's label, and the metric's name


@dataclass(frozen=True)
class Comparison:
    settings: Settings
    variants: list[Sample]
    baseline: Sample | None
    against_baseline: list[list[Difference]]  # by variant
    between_variants: list[list[Difference]]  # by pair
    precision: float | None = None
    rechecks: dict[FindingKey, list[Recheck]] = field(default_factory=dict)
    checks_left_out: dict[str, str] = field(default_factory=dict)
    robust: bool = False

    @property
    def samples(self) -> list[Sample]:
        return self.variants + ([self.baseline] if self.baseline else [])


def with_own_labels(variants: Sequence[Variant], baseline: Variant | None) -> list[Variant]:
    """The variants, then the baseline. Tables tell them apart by label, so no two may share one."""
    labelled: dict[str, Variant] = {}
    for index, variant in enumerate([*variants, *([baseline] if baseline else [])]):
        endings = ["", " (baseline)"] if index == len(variants) else [""]
        labels = (variant.label + end for end in itertools.chain(endings, (f" ({n})" for n in itertools.count(2))))
        label = next(label for label in labels if label not in labelled)
        labelled[label] = variant if label == variant.label else variant.with_rules({}, label=label)
    return list(labelled.values())


def compare(
    workshop: Workshop,
    settings: Settings,
    variants: Sequence[Variant],
    baseline: Variant | None,
    *,
    precision: float | None = None,
    robust: bool = False,
    fixed_keys: frozenset[str] = frozenset(),
    keeps_rows: bool = False,
) -> Comparison:
    """`fixed_keys` are those that `robust` must leave alone. `keeps_rows` is for the first variant."""
    everyone, count = with_own_labels(variants, baseline), len(variants)
    matchups = [settings.matchup(each, keeps_rows=keeps_rows and each is everyone[0]) for each in everyone]
    with_baseline = [(index, count) for index in range(count if baseline else 0)]
    pairs = with_baseline + [(later, earlier) for earlier, later in itertools.combinations(range(count), 2)]
    if robust and not baseline:
        raise InputError(
            "--robust checks the differences from a baseline, and there is none. Name one with --baseline."
        )
    if precision is not None:
        check_precision(precision)
        matchups = [_in_whole_waves(matchup) for matchup in matchups]
    checks, left_out = plan_checks(everyone, settings, fixed_keys) if robust else ({}, {})
    workshop.expect([*matchups, *itertools.chain(*checks.values())])

    first = samples = workshop.play(matchups)
    if precision is not None:
        samples = _second_stage(workshop, first, pairs, precision)
    differences = compare_pairs(
        [(samples[one], samples[other]) for one, other in pairs],
        [(first[one], first[other]) for one, other in pairs] if precision is not None else (),
    )
    against_baseline = differences[: len(with_baseline)]
    return Comparison(
        settings,
        samples[:count],
        samples[count] if baseline else None,
        against_baseline,
        differences[len(with_baseline) :],
        precision,
        _recheck_findings(workshop, checks, against_baseline),
        left_out,
        robust,
    )


def _in_whole_waves(matchup: Matchup) -> Matchup:
    """Stein's rule needs groups of one size."""
    wave = wave_games(matchup.bots, matchup.effort)
    return replace(matchup, games=math.ceil(matchup.games / wave) * wave)


def _second_stage(
    workshop: Workshop, first: list[Sample], pairs: list[tuple[int, int]], precision: float
) -> list[Sample]:
    times = times_the_games(first, [(first[one], first[other]) for one, other in pairs], precision)
    games = times * first[0].matchup.games
    if games > MOST_GAMES:
        raise InputError(f"--precision {precision} would take {games:,} games of each variant. Ask for less.")
    if times == 1:
        return first
    workshop.progress.say(f"That precision takes {games:,} games of each variant.")
    return workshop.play([replace(sample.matchup, games=games) for sample in first])


def _recheck_findings(
    workshop: Workshop, checks: dict[str, list[Matchup]], against_baseline: list[list[Difference]]
) -> dict[FindingKey, list[Recheck]]:
    rechecks: dict[FindingKey, list[Recheck]] = {}
    for check, matchups in checks.items():
        *samples, baseline = workshop.play(matchups)
        for sample, differences in zip(samples, against_baseline, strict=True):
            seats = min(sample.matchup.variant.players, baseline.matchup.variant.players)
            for finding in differences:
                if finding.verdict != "unclear" and finding.metric.exists_at(seats):
                    found = recheck(finding, check, sample, baseline)
                    rechecks.setdefault((finding.variant, finding.metric.name), []).append(found)
    return rechecks
