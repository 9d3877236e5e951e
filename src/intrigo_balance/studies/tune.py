"""`tune`: search for rules that meet targets, then measure the best few again on fresh seeds."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.simulation.matchup import Matchup, game_cost
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.training import training_cost
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.compare import Comparison, with_own_labels
from intrigo_balance.studies.grid import Cell, Grid, Unplayable, distance, game_key, moved
from intrigo_balance.studies.search import Search
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.sweep import as_sample_of
from intrigo_balance.studies.targets import Standing, Target, judge
from intrigo_balance.variant import Variant, changed_keys

MOST_COMBINATIONS = 10**12
MOST_TRIALS = 2_000
FINALISTS = 4
# The search has the odd seed, so that `run` with the user's own seed repeats the figures reported.
_SEARCH_SEED_SHIFT = 1_000_003


@dataclass(frozen=True)
class Trial:
    """One set of rules, held against every target."""

    cell: Cell
    variant: Variant
    change: float
    standings: tuple[Standing, ...]

    @property
    def miss(self) -> float:
        """In margins, over all targets."""
        return sum(each.miss for each in self.standings)

    @property
    def room(self) -> float:
        return min(each.room for each in self.standings)

    @property
    def rank(self) -> tuple[float, float, float, Cell]:
        return self.miss, self.change, -self.room, self.cell

    @property
    def score(self) -> float:
        """The rank as one number for Optuna: below 1 for all rules that meet the targets."""
        return 1 + self.miss if self.miss else self.change / (1 + self.change)


@dataclass(frozen=True)
class Tuning:
    grid: Grid
    targets: Sequence[Target]
    most_trials: int
    search_settings: Settings
    trials: list[Trial]  # in the order of the search, with its figures
    unplayable: list[Unplayable]
    is_exhausted: bool
    candidates: list[Trial]  # best first, with the figures of the confirmation
    comparison: Comparison  # of the candidates with the starting rules
    references: list[Sample]  # the starting rules, then the other variants that targets name
    reference_standings: list[tuple[Standing, ...]]

    @property
    def samples(self) -> list[Sample]:
        return self.comparison.variants + self.references


def size_of_change(variant: Variant, start: Variant) -> float:
    """The number of rules changed, plus a fraction for how far they move. Piles that change alike are one rule."""
    moves = {
        (key.partition(".")[0] if key.startswith("costs.") else key, start.rule(key), variant.rule(key)): None
        for key in changed_keys(variant, start)
        if start.rule(key) != variant.rule(key)  # automatic neutral cards only follow the players
    }
    return len(moves) + fmean([distance(before, after) for _, before, after in moves] or [0.0])


def tune(workshop: Workshop, settings: Settings, grid: Grid, targets: Sequence[Target], most_trials: int) -> Tuning:
    grid = replace(grid, axes=tuple(axis.in_order() if axis.is_ordered else axis for axis in grid.axes))
    quick = replace(settings, effort="quick", games=None, seed=(settings.seed + _SEARCH_SEED_SHIFT) % 2**32)
    named = _distinct(variant for target in targets for variant in target.references)
    references = _distinct([grid.start, *named])
    known = [*map(quick.matchup, named), *map(settings.matchup, references)]
    search = Search(grid, quick)
    if (first := search.take_near(grid.home())) is None:
        raise grid.nothing_to_play(search.unplayable[0])

    # Which rules will be played is not known yet, so the first stand in for them in the expected time.
    trial_cost, finalist_cost = _cost(quick.matchup(first[1])), _cost(settings.matchup(first[1]))
    trials_to_come = min(most_trials, grid.size)
    unknown = (trials_to_come - 1) * trial_cost + min(FINALISTS, trials_to_come) * finalist_cost
    is_named = game_key(first[1]) in map(game_key, named)
    opening = [known.pop(0)] if is_named else [quick.matchup(first[1])]
    workshop.expect(opening)
    workshop.announce(trial_cost + sum(map(_cost, known)) + unknown)
    workshop.expect(known)
    workshop.progress.plan(unknown)

    played, home = _play(workshop, quick, named), grid.home()
    trials: list[Trial] = []
    taken: tuple[Cell, Variant] | None = first
    while taken:
        cell, variant = taken
        sample = played.get(game_key(variant)) or workshop.play([quick.matchup(variant)])[0]
        trials.append(Trial(cell, variant, size_of_change(variant, grid.start), _judged(targets, sample, played)))
        search.tell(cell, trials[-1].score)
        if len(trials) == trials_to_come:
            break
        workshop.progress.plan(-trial_cost)
        unknown -= trial_cost
        taken = _step_back(search, min(trials, key=lambda trial: trial.rank), home) or search.propose()
    workshop.progress.plan(-unknown)

    finalists = _finalists(trials)
    played = _play(workshop, settings, _distinct([*references, *(each.variant for each in finalists)]))
    confirmed = sorted(
        (replace(each, standings=_judged(targets, played[game_key(each.variant)], played)) for each in finalists),
        key=lambda trial: trial.rank,
    )
    confirmed[1:] = [each for each in confirmed[1:] if each.change]  # the starting rules are shown anyway
    labels = ["best", *(f"candidate_{rank}" for rank in range(2, len(confirmed) + 1))]
    renamed = [each.variant.with_rules({}, label=label) for each, label in zip(confirmed, labels, strict=True)]
    samples = [as_sample_of(each, played[game_key(each)]) for each in with_own_labels([*renamed, *references], None)]
    found, others = samples[: len(confirmed)], samples[len(confirmed) :]
    # A family for each candidate, so that the findings about the best do not depend on how many others there are.
    differences = [compare_pairs([(sample, others[0])])[0] for sample in found]
    return Tuning(
        grid, targets, most_trials, quick, trials, search.unplayable, search.is_exhausted,
        [replace(each, variant=variant) for each, variant in zip(confirmed, renamed, strict=True)],
        Comparison(settings, found, others[0], differences, []),
        others, [_judged(targets, sample, played) for sample in others],
    )  # fmt: skip


def _distinct(variants: Iterable[Variant]) -> list[Variant]:
    found: dict[bytes, Variant] = {}
    for variant in variants:
        found.setdefault(game_key(variant), variant)
    return list(found.values())


def _cost(matchup: Matchup) -> float:
    return matchup.games * game_cost(matchup.bots) + matchup.learns * matchup.group_count * training_cost(matchup)


def _play(workshop: Workshop, settings: Settings, variants: Sequence[Variant]) -> dict[bytes, Sample]:
    return dict(zip(map(game_key, variants), workshop.play([*map(settings.matchup, variants)]), strict=True))


def _judged(targets: Sequence[Target], sample: Sample, references: Mapping[bytes, Sample]) -> tuple[Standing, ...]:
    return tuple(judge(target, sample, references) for target in targets)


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
    hopeful = [trial for trial in changed if all(each.may_be_met for each in trial.standings)]
    smallest = sorted(hopeful, key=lambda trial: trial.change)
    safest = sorted(hopeful, key=lambda trial: -trial.room)
    by_turns = itertools.chain.from_iterable(itertools.zip_longest(changed, smallest, safest))
    chosen = {trial.cell: trial for trial in by_turns if trial}
    return [*list(chosen.values())[:FINALISTS], *(trial for trial in trials if not trial.change)]
