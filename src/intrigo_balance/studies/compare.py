"""`compare`, which is also the heart of `run`: variants on the same deals, held against each other."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from intrigo_balance.analysis.by_skill import CasualTables, hold_against
from intrigo_balance.analysis.comparison import Difference, compare_pairs
from intrigo_balance.analysis.findings import FindingKey, Findings, Recheck
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.catalog.bots import OWN
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup, wave_games
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.aims import Assessment, TargetCheck, judge
from intrigo_balance.studies.grid import game_key
from intrigo_balance.studies.precision import check_precision, times_the_games
from intrigo_balance.studies.provisional import Watcher
from intrigo_balance.studies.robustness import plan_checks, recheck, recheck_figures
from intrigo_balance.studies.settings import Settings, beside, most_games
from intrigo_balance.studies.targets import Target
from intrigo_balance.studies.typical import Examples, examples
from intrigo_balance.variant import Variant, changed_keys

_MOST_UNCLEAR = 2  # headline rows, at the first look
_CASUAL_SHARE = 0.5  # of the games. They only have to show where casual players clearly differ.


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
    casual: CasualTables | None = None
    checks: dict[str, list[Sample]] = field(default_factory=dict)  # by name, each in the order of `samples`
    aims: Sequence[Sequence[TargetCheck]] = ()  # by variant
    aims_left_out: Sequence[str] = ()  # the labels of variants with aims that need a baseline, where there is none
    examples: Sequence[Examples] = ()  # by variant

    @property
    def samples(self) -> list[Sample]:
        return self.variants + ([self.baseline] if self.baseline else [])

    @cached_property
    def assessments(self) -> list[Assessment]:
        """By variant, against the baseline if there is one."""
        return [
            Assessment(Findings(sample, self.baseline, differences or (), self.casual, self.rechecks), aims or ())
            for sample, differences, aims in itertools.zip_longest(self.variants, self.against_baseline, self.aims)
        ]

    @cached_property
    def pairs(self) -> list[Findings]:
        """Of the variants against each other."""
        samples = {sample.matchup.variant.label: sample for sample in self.variants}
        return [
            Findings(samples[some[0].variant], samples[some[0].against], some, self.casual, self.rechecks)
            for some in self.between_variants
        ]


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
    scheduler: Scheduler,
    settings: Settings,
    variants: Sequence[Variant],
    baseline: Variant | None,
    *,
    aims: Sequence[Sequence[Target]] = (),
    precision: float | None = None,
    robust: bool = False,
    fixed_keys: frozenset[str] = frozenset(),
    keeps_rows: bool = False,
) -> Comparison:
    """`aims` are by variant. `robust` must leave `fixed_keys` alone. `keeps_rows` is for the first variant."""
    settings = replace(settings, aimed_at=tuple(aim.metric for aim in itertools.chain(*aims)))
    everyone, count = with_own_labels(variants, baseline), len(variants)
    matchups = [settings.matchup(each, keeps_rows=keeps_rows and each is everyone[0]) for each in everyone]
    with_baseline = [(index, count) for index in range(count if baseline else 0)]
    pairs = with_baseline + [(later, earlier) for earlier, later in itertools.combinations(range(count), 2)]
    for metric in settings.focus:
        if not any(metric.exists_at(each.players) for each in everyone):
            raise InputError(f"--focus: there is no {metric.name} with {max(e.players for e in everyone)} players.")
    named = {game_key(rules): rules for aim in itertools.chain(*aims) for rules in aim.references}
    others = [settings.matchup(rules) for key, rules in named.items() if key not in map(game_key, everyone)]
    if precision is not None:
        check_precision(precision)
        matchups = [_in_whole_waves(matchup) for matchup in matchups]
    elif settings.games is None and (pairs or any(aims)):
        matchups = [replace(matchup, looks=matchup.effort.looks) for matchup in matchups]
    checks, left_out = plan_checks(everyone, settings, fixed_keys) if robust else ({}, {})
    scheduler.expect(
        [
            *matchups,
            *([*others, *_casual_tables(matchups, settings)] if precision is None else ()),
            *itertools.chain(*checks.values()),
        ]
    )

    def weigh(samples: list[Sample], first: list[Sample]) -> tuple[list[list[Difference]], list[list[TargetCheck]]]:
        differences = compare_pairs(
            [(samples[one], samples[other]) for one, other in pairs],
            [(first[one], first[other]) for one, other in pairs] if first else (),
            settings.focus,
            settings.aimed_at,
        )
        size = samples[0].matchup
        more = scheduler.play([replace(each, games=size.games, looks=size.looks) for each in others])
        references = {game_key(each.matchup.variant): each for each in (*more, *samples)}
        return differences, [
            [judge(aim, samples[at], references, differences[at] if baseline else ()) for aim in some]
            for at, some in enumerate(aims)
        ]

    watcher = Watcher(scheduler.progress, settings.headline)
    first = samples = scheduler.play(matchups, watcher)
    if precision is not None:
        samples = _second_stage(scheduler, settings, first, pairs, precision)
    differences, judged = weigh(samples, first if precision is not None else [])
    if matchups[0].looks > 1 and not _is_settled(differences[: len(with_baseline) or None], judged, samples):
        scheduler.progress.say("That leaves too much unclear, so as many games again are played.")
        samples = scheduler.play([replace(each, games=2 * each.games) for each in matchups], watcher)
        differences, judged = weigh(samples, [])
    casual = scheduler.play(_casual_tables([sample.matchup for sample in samples], settings))
    checked = {check: scheduler.play(planned) for check, planned in checks.items()}
    against_baseline = differences[: len(with_baseline)]
    return Comparison(
        settings,
        samples[:count],
        samples[count] if baseline else None,
        against_baseline,
        differences[len(with_baseline) :],
        precision,
        _recheck_findings(settings, checked, samples, dict(zip(with_baseline or pairs, differences, strict=False))),
        left_out,
        robust,
        hold_against(samples, casual, pairs, settings.focus, settings.aimed_at) if casual else None,
        checked,
        judged,
    )


def with_examples(scheduler: Scheduler, comparison: Comparison) -> Comparison:
    return replace(comparison, examples=[examples(scheduler, each.findings) for each in comparison.assessments])


def _is_settled(differences: list[list[Difference]], aims: list[list[TargetCheck]], samples: list[Sample]) -> bool:
    """More games can't help where the bots are out of their depth."""
    rows = ([each.verdict for each in some if each.metric.headline] for some in differences)
    is_clear = all(some.count("unclear") <= _MOST_UNCLEAR for some in rows)
    return any(each.upset for each in samples) or (is_clear and all(aim.is_sure for some in aims for aim in some))


def by_other_bots(comparison: Comparison) -> list[tuple[list[Sample], dict[tuple[str, str], list[Difference]]]]:
    """The checks of `robust` that changed the players and not the rules, each with its changes by the pair's labels.

    Bots that have played already are left out: the study's own, and the casual tables.
    """
    first, found = comparison.samples[0].matchup, []
    known = {first.bots[0].text, *(["casual"] if comparison.casual else [])} if not first.is_mixed else set()
    for again in comparison.checks.values():
        if not changed_keys(again[0].matchup.variant, first.variant) and again[0].matchup.bots[0].text not in known:
            pairs = [(each, again[-1]) for each in again[:-1]] if comparison.baseline else []
            changes = compare_pairs(pairs, (), comparison.settings.focus, comparison.settings.aimed_at)
            found.append((again, {(some[0].variant, some[0].against): some for some in changes}))
    return found


def _casual_tables(matchups: Sequence[Matchup], settings: Settings) -> list[Matchup]:
    """None beside mixed bots, whose study is of the bots, nor beside bots that learn nothing or are casual already.

    Those that learn nothing are no better than casual ones, and are chosen for their speed.
    """
    bot = matchups[0].bots[0]
    is_skilled = (bot.learns or bot.kind == OWN) and bot.behaviour != parse_bot("casual").behaviour
    share = 1.0 if settings.games else _CASUAL_SHARE
    return [beside(each, "casual", share) for each in matchups] if is_skilled and not matchups[0].is_mixed else []


def _in_whole_waves(matchup: Matchup) -> Matchup:
    """Stein's rule needs groups of one size."""
    wave = wave_games(matchup.bots, matchup.effort)
    return replace(matchup, games=math.ceil(matchup.games / wave) * wave)


def _second_stage(
    scheduler: Scheduler, settings: Settings, first: list[Sample], pairs: list[tuple[int, int]], precision: float
) -> list[Sample]:
    times = times_the_games(first, [(first[one], first[other]) for one, other in pairs], settings.headline, precision)
    games = times * first[0].matchup.games
    if games > most_games(first[0].matchup.bots, first[0].matchup.effort):
        raise InputError(f"--precision {precision} would take {games:,} games of each variant. Ask for less.")
    if times == 1:
        return first
    scheduler.progress.say(f"That precision takes {games:,} games of each variant.")
    longer = [replace(sample.matchup, games=games) for sample in first]
    return scheduler.play(longer, Watcher(scheduler.progress, settings.headline))


def _recheck_findings(
    settings: Settings,
    checks: dict[str, list[Sample]],
    samples: list[Sample],
    by_pair: dict[tuple[int, int], list[Difference]],
) -> dict[FindingKey, list[Recheck]]:
    """The differences of these pairs, or with no pair the one variant's own figures."""
    rechecks: dict[FindingKey, list[Recheck]] = {}
    for check, again in checks.items():
        found = {} if by_pair else recheck_figures(samples[0], settings.headline, check, again[0])
        for (one, other), differences in by_pair.items():
            seats = min(again[one].matchup.variant.players, again[other].matchup.variant.players)
            for each in differences:
                if each.verdict != "unclear" and each.metric.exists_at(seats):
                    found[each.variant, each.against, each.metric.name] = recheck(each, check, again[one], again[other])
        for key, each_again in found.items():
            rechecks.setdefault(key, []).append(each_again)
    return rechecks
