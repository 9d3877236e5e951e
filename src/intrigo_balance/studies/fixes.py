"""`tune` without `--vary`: each house rule of the cookbook alone, then the best in combination."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies import tune
from intrigo_balance.studies.aims import UNMEASURED_MISS
from intrigo_balance.studies.grid import Cell, Grid, game_key, overlaps
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.targets import Target
from intrigo_balance.studies.tune import FINALISTS, Trial, Tuning
from intrigo_balance.variant import Variant, changed_keys, missing_parts, recipe_layer, recipes

FIXES = 3
MOST_RECIPES = 3  # in one fix
_SHORTLIST = 12  # of the house rules, which get a closer look and may be combined
_BATCH = 10  # combinations tried at a time
_GLANCE, _CLOSER_LOOK = 0.2, 0.6  # of the games of quick effort


class Cookbook:
    """The house rules that apply to the starting rules. A `Cell` is some of them, by their places."""

    def __init__(self, start: Variant, box: Variant | None, kept: Sequence[str] = ()) -> None:
        """With a `box`, nothing is offered that needs more parts than it has, or than the starting rules do."""
        self._start, self._box, self._kept, self._recipes = start, box, kept, list(recipes().values())
        self._games = {game_key(start)}
        self._seen: set[Cell] = set()
        self.needing_parts = 0

    def alone(self) -> list[Trial]:
        return [trial for place in range(len(self._recipes)) if (trial := self.take((place,)))]

    def take(self, cell: Cell) -> Trial | None:
        """Unjudged as yet. None if the house rules clash, don't apply, change a kept key or make no new game."""
        chosen = tuple(self._recipes[place] for place in cell)
        changes = {key: value for recipe in chosen for key, value in recipe_layer(recipe.name).settings.items()}
        if cell in self._seen or len(changes) < sum(len(recipe_layer(recipe.name).settings) for recipe in chosen):
            return None
        self._seen.add(cell)
        if changes.keys() & {"players", "teams"}:  # who turns up, and who plays with whom, is no house rule
            return None
        try:
            variant = self._start.with_rules(changes, label=" + ".join(recipe.name for recipe in chosen))
        except InputError:
            return None
        is_barred = any(overlaps(key, kept) for key in changed_keys(variant, self._start) for kept in self._kept)
        if is_barred or game_key(variant) in self._games:
            return None
        if self._box and self._needs_parts(variant, self._box):
            self.needing_parts += len(cell) == 1
            return None
        self._games.add(game_key(variant))
        return Trial(cell, variant, tune.size_of_change(variant, self._start), (), chosen)

    def _needs_parts(self, variant: Variant, box: Variant) -> bool:
        lacking = set(missing_parts(variant, box)) - set(missing_parts(self._start, box))
        return bool(lacking) or _bank(variant) > max(_bank(self._start), _bank(box))


def _bank(variant: Variant) -> float:
    return math.inf if variant.money.bank == "unlimited" else variant.money.bank


def find_fixes(
    scheduler: Scheduler,
    settings: Settings,
    start: Variant,
    targets: Sequence[Target],
    most_trials: int,
    box: Variant | None,
    kept: Sequence[str] = (),
) -> Tuning:
    """`most_trials` limits the combinations. Successive halving: a glance at all, and more games for the best."""
    quick, book = tune.search_settings(settings), Cookbook(start, box, kept)
    named = tune.distinct(variant for target in targets for variant in target.references)
    unchanged, alone = Trial((), start, 0.0, ()), book.alone()

    def matchup(variant: Variant, part: float) -> Matchup:
        games = math.ceil(part * quick.matchup(variant).games)
        found = replace(quick, games=min(games, settings.games or games)).matchup(variant)
        return replace(found, trained_on=start)  # the player of the starting rules will do for a first look

    def cost(part: float) -> float:
        return tune.cost_of(matchup(start, part))

    # Stand-ins for the time to expect, since the rules to be played are not known yet.
    search_cost = len(alone) * cost(_GLANCE) + (_SHORTLIST + min(most_trials, 2 * _BATCH)) * cost(_CLOSER_LOOK)
    confirmed, final = FINALISTS + 1 + len(named), settings.matchup(start)
    to_come = search_cost + confirmed * tune.cost_of(final)
    scheduler.expect([matchup(start, _CLOSER_LOOK)])
    scheduler.announce(to_come)
    scheduler.progress.plan(to_come)

    def played(variants: Sequence[Variant], part: float) -> tune.Played:
        return dict(zip(map(game_key, variants), scheduler.play([matchup(v, part) for v in variants]), strict=True))

    references = {_CLOSER_LOOK: played(tune.distinct([start, *named]), _CLOSER_LOOK)}

    def judged(trials: Sequence[Trial], part: float) -> list[Trial]:
        nonlocal to_come
        if part not in references:
            references[part] = played(named, part)
        new = [each.variant for each in trials if game_key(each.variant) not in references[part]]
        scheduler.progress.plan(-(now := min(to_come, len(new) * cost(part))))
        to_come -= now
        samples = references[part] | played(new, part)
        return [replace(each, checks=tune.judged(targets, samples[game_key(each.variant)], samples)) for each in trials]

    (unchanged,) = judged([unchanged], _CLOSER_LOOK)
    is_fine = not unchanged.miss and all(each.is_sure for each in unchanged.checks)
    glanced = [] if is_fine else judged(alone, _GLANCE)
    shortlist = judged(sorted(glanced, key=lambda trial: trial.rank)[:_SHORTLIST], _CLOSER_LOOK)
    combined: list[Trial] = []
    while sum(not each.miss for each in different(shortlist + combined)) < FIXES and len(combined) < most_trials:
        taken = filter(None, map(book.take, _promising(unchanged, shortlist, combined)))
        if not (batch := list(itertools.islice(taken, min(_BATCH, most_trials - len(combined))))):
            break
        combined += judged(batch, _CLOSER_LOOK)
    scheduler.progress.plan(-to_come)

    finalists = [*different(shortlist + combined)[:FINALISTS], unchanged]
    trials = list({each.cell: each for each in [unchanged, *glanced, *shortlist, *combined]}.values())
    searched = tune.Searched(most_trials, quick, trials, needing_parts=book.needing_parts)
    return tune.confirm(scheduler, settings, Grid(start, ()), targets, searched, finalists, FIXES)


def different(trials: Iterable[Trial]) -> list[Trial]:
    """Best first, with none that is part of another. Among equals in success, those with no rule in common lead."""
    left, chosen = sorted(trials, key=lambda trial: trial.rank), list[Trial]()
    while left:
        used = {place for each in chosen for place in each.cell}
        best = min(left, key=lambda trial: (bool(trial.miss), not trial.miss and not used.isdisjoint(trial.cell)))
        chosen.append(best)
        left = [each for each in left if not (set(each.cell) <= set(best.cell) or set(best.cell) <= set(each.cell))]
    return chosen


def _promising(unchanged: Trial, shortlist: Sequence[Trial], combined: Sequence[Trial]) -> Iterator[Cell]:
    """Rules that miss, with one more house rule: the likeliest to meet the targets first, if effects add up."""
    enough = [set(each.cell) for each in (*shortlist, *combined) if not each.miss]
    guesses = []
    for base in (*shortlist, *combined):
        for added in shortlist:
            cell = tuple(sorted({*base.cell, *added.cell}))
            if len(base.cell) < len(cell) <= MOST_RECIPES and not any(each <= set(cell) for each in enough):
                rooms = list(_rooms_if_added(base, added, unchanged))
                miss = sum(max(0.0, -room) for room in rooms)
                guesses.append((base.lacks_winners or added.lacks_winners, miss, len(cell), -min(rooms), cell))
    return (guess[-1] for guess in sorted(guesses))


def _rooms_if_added(base: Trial, added: Trial, unchanged: Trial) -> Iterator[float]:
    """For each target, how far inside its nearest limit the two together would be, in margins."""
    for checks in zip(base.checks, added.checks, unchanged.checks, strict=True):
        limits = zip(*(each.rooms for each in checks), strict=True)
        room = min(one.estimate + other.estimate - neither.estimate for one, other, neither in limits)
        yield -UNMEASURED_MISS if math.isnan(room) else room / checks[0].target.metric.margin
