"""`tune`: search for rules that meet targets, then measure the best few again on fresh seeds."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from intrigo_balance.analysis.comparison import Difference, compare_pairs
from intrigo_balance.simulation.matchup import Matchup, game_cost
from intrigo_balance.simulation.preparing import usual_cost
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.aims import UNMEASURED_MISS, TargetCheck, judge
from intrigo_balance.studies.compare import Comparison, with_own_labels
from intrigo_balance.studies.grid import Cell, Grid, Unplayable, distance, game_key, moved
from intrigo_balance.studies.search import Search
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.sweep import as_sample_of
from intrigo_balance.studies.targets import Target
from intrigo_balance.variant import Recipe, Variant, changed_keys
from intrigo_balance.variant.keys import card_of, trait_of
from intrigo_balance.variant.written import HOUSE_RULES, parts_of

MOST_COMBINATIONS = 10**12
MOST_TRIALS = 2_000
FINALISTS = 4
CANDIDATE_LABELS = ("best", *(f"candidate_{rank}" for rank in range(2, FINALISTS + 2)))  # the start may be one more
# The search has the odd seed, so that `run` with the user's own seed repeats the figures reported.
_SEARCH_SEED_SHIFT = 1_000_003
_NEW_CARD = 0.5  # how far the rules move

Played = dict[bytes, Sample]  # by `game_key`


@dataclass(frozen=True)
class Trial:
    """One set of rules, held against every target."""

    cell: Cell
    variant: Variant
    change: float
    checks: tuple[TargetCheck, ...]
    recipes: tuple[Recipe, ...] = ()  # where it came from the cookbook

    @property
    def miss(self) -> float:
        """In margins, over all targets."""
        return sum(each.miss for each in self.checks)

    @property
    def room(self) -> float:
        return min(each.room for each in self.checks)

    @property
    def lacks_winners(self) -> bool:
        return any(each.lacks_winners for each in self.checks)

    @property
    def rank(self) -> tuple[bool, float, float, float, Cell]:
        return (
            self.lacks_winners or any(each.is_in_doubt for each in self.checks),
            self.miss,
            self.change,
            -self.room,
            self.cell,
        )

    @property
    def score(self) -> float:
        """The rank as one number for Optuna: below 1 for all rules that meet the targets."""
        return 1 + self.miss + UNMEASURED_MISS * self.lacks_winners if self.miss else self.change / (1 + self.change)


@dataclass(frozen=True)
class Searched:
    most_trials: int
    settings: Settings
    trials: list[Trial]  # in the order of the search, with its figures
    unplayable: Sequence[Unplayable] = ()
    is_exhausted: bool = False
    needing_parts: int = 0  # house rules that were left out for want of them


@dataclass(frozen=True)
class Tuning:
    grid: Grid  # with no axes where the cookbook was searched
    targets: Sequence[Target]
    searched: Searched
    candidates: list[Trial]  # best first, with the figures of the confirmation
    comparison: Comparison  # of the candidates with the starting rules
    references: list[Sample]  # the starting rules, then the other variants that targets name
    reference_checks: list[tuple[TargetCheck, ...]]

    @property
    def samples(self) -> list[Sample]:
        return self.comparison.variants + self.references


def size_of_change(variant: Variant, start: Variant) -> float:
    """The number of rules changed, plus a fraction for how far they move.

    Cards or piles that change alike are one rule, and so are a new card with its prices, and a written rule.
    """
    moves: dict[object, float] = {}
    for key in changed_keys(variant, start):
        card, before, after = card_of(key), start.rule(key), variant.rule(key)
        if (rule := parts_of(key)[0]) and (rule in variant.house_rules) != (rule in start.house_rules):
            moves[HOUSE_RULES, rule] = _NEW_CARD
        elif card and card not in start.card_names:
            moves[card] = _NEW_CARD
        elif before != after:  # automatic neutral cards only follow the players
            alike = (trait_of(key), after) if trait_of(key) else ("costs" if card else key, before, after)
            moves[alike] = distance(before, after)
    return len(moves) + fmean(moves.values() or [0.0])


def search_settings(settings: Settings) -> Settings:
    return replace(settings, effort="quick", games=None, seed=(settings.seed + _SEARCH_SEED_SHIFT) % 2**32)


def tune(scheduler: Scheduler, settings: Settings, grid: Grid, targets: Sequence[Target], most_trials: int) -> Tuning:
    grid = replace(grid, axes=tuple(axis.in_order() if axis.is_ordered else axis for axis in grid.axes))
    quick = search_settings(settings)
    named = distinct(variant for target in targets for variant in target.references)
    references = distinct([grid.start, *named])
    known = [*map(quick.matchup, named), *map(settings.matchup, references)]
    search = Search(grid, quick)
    if (first := search.take_near(grid.home())) is None:
        raise grid.nothing_to_play(search.unplayable[0])

    # Which rules will be played is not known yet, so the first stand in for them in the expected time.
    trial_cost, finalist_cost = cost_of(quick.matchup(first[1])), cost_of(settings.matchup(first[1]))
    trials_to_come = min(most_trials, grid.size)
    unknown = (trials_to_come - 1) * trial_cost + min(FINALISTS, trials_to_come) * finalist_cost
    is_named = game_key(first[1]) in map(game_key, named)
    opening = [known.pop(0)] if is_named else [quick.matchup(first[1])]
    scheduler.expect(opening)
    scheduler.announce(trial_cost + sum(map(cost_of, known)) + unknown)
    scheduler.expect(known)
    scheduler.progress.plan(unknown)

    played, home = _play(scheduler, quick, named), grid.home()
    trials: list[Trial] = []
    taken: tuple[Cell, Variant] | None = first
    while taken:
        cell, variant = taken
        sample = played.get(game_key(variant)) or scheduler.play([quick.matchup(variant)])[0]
        trials.append(Trial(cell, variant, size_of_change(variant, grid.start), judged(targets, sample, played)))
        search.tell(cell, trials[-1].score)
        if len(trials) == trials_to_come:
            break
        scheduler.progress.plan(-trial_cost)
        unknown -= trial_cost
        taken = _step_back(search, min(trials, key=lambda trial: trial.rank), home) or search.propose()
    scheduler.progress.plan(-unknown)
    searched = Searched(most_trials, quick, trials, search.unplayable, search.is_exhausted)
    return confirm(scheduler, settings, grid, targets, searched, _finalists(trials))


def confirm(
    scheduler: Scheduler,
    settings: Settings,
    grid: Grid,
    targets: Sequence[Target],
    searched: Searched,
    finalists: Sequence[Trial],
    most: int = len(CANDIDATE_LABELS),
) -> Tuning:
    """Plays the finalists on the user's own seed, and ranks the best so many by that alone."""
    references = distinct([grid.start, *(variant for target in targets for variant in target.references)])
    played = _play(scheduler, settings, distinct([*references, *(each.variant for each in finalists)]))
    settings, start = replace(settings, aimed_at=tuple(each.metric for each in targets)), played[game_key(grid.start)]

    def differences(sample: Sample, against: Sample) -> list[Difference]:
        """A family for each candidate, so that the best's findings do not depend on the number of others."""
        return compare_pairs([(sample, against)], (), settings.focus, settings.aimed_at)[0]

    def checks(sample: Sample) -> tuple[TargetCheck, ...]:
        return judged(
            targets, sample, played, differences(sample, start) if any(e.is_relative for e in targets) else ()
        )

    confirmed = [replace(each, checks=checks(played[game_key(each.variant)])) for each in finalists]
    confirmed.sort(key=lambda trial: trial.rank)
    confirmed[1:] = [each for each in confirmed[1:] if each.change][: most - 1]  # the starting rules are shown anyway
    labels = CANDIDATE_LABELS[: len(confirmed)]
    renamed = [each.variant.with_rules({}, label=label) for each, label in zip(confirmed, labels, strict=True)]
    samples = [as_sample_of(each, played[game_key(each)]) for each in with_own_labels([*renamed, *references], None)]
    found, others = samples[: len(confirmed)], samples[len(confirmed) :]
    changes = [differences(sample, others[0]) for sample in found]
    return Tuning(
        grid, targets, searched,
        [replace(each, variant=variant) for each, variant in zip(confirmed, renamed, strict=True)],
        Comparison(settings, found, others[0], changes, [], aims=[each.checks for each in confirmed]),
        others, [checks(sample) for sample in others],
    )  # fmt: skip


def distinct(variants: Iterable[Variant]) -> list[Variant]:
    found: dict[bytes, Variant] = {}
    for variant in variants:
        found.setdefault(game_key(variant), variant)
    return list(found.values())


def cost_of(matchup: Matchup) -> float:
    prepares = matchup.learns and not matchup.trained_on
    return matchup.games * game_cost(matchup.bots) + prepares * usual_cost(matchup.effort.name, matchup.variant.players)


def _play(scheduler: Scheduler, settings: Settings, variants: Sequence[Variant]) -> Played:
    return dict(zip(map(game_key, variants), scheduler.play([*map(settings.matchup, variants)]), strict=True))


def judged(
    targets: Sequence[Target],
    sample: Sample,
    references: Mapping[bytes, Sample],
    differences: Sequence[Difference] = (),
) -> tuple[TargetCheck, ...]:
    return tuple(judge(target, sample, references, differences) for target in targets)


def _step_back(search: Search, best: Trial, home: Cell) -> tuple[Cell, Variant] | None:
    """Once rules meet the targets: the same with one key put back, or else with one a step nearer the start."""
    changed = [(axis, place) for axis, place in enumerate(best.cell) if place != home[axis] and not best.miss]
    put_back = [moved(best.cell, axis, home[axis]) for axis, _ in changed]
    nearer = [moved(best.cell, axis, place + (1 if place < home[axis] else -1)) for axis, place in changed]
    return next(((cell, rules) for cell in put_back + nearer if (rules := search.take(cell))), None)


def _finalists(trials: Sequence[Trial]) -> list[Trial]:
    """By turns the best, the smallest change that may have missed by chance, and the safest.

    The starting rules are confirmed anyway, so they are one more if they are among the combinations.
    """
    changed = sorted((trial for trial in trials if trial.change), key=lambda trial: trial.rank)
    hopeful = [trial for trial in changed if all(each.may_be_met for each in trial.checks)]
    smallest = sorted(hopeful, key=lambda trial: trial.change)
    safest = sorted(hopeful, key=lambda trial: -trial.room)
    by_turns = itertools.chain.from_iterable(itertools.zip_longest(changed, smallest, safest))
    chosen = {trial.cell: trial for trial in by_turns if trial}
    return [*list(chosen.values())[:FINALISTS], *(trial for trial in trials if not trial.change)]
