"""`--target`: what the user wants of a metric, and whether a sample of games gives it."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from intrigo_balance import numerals
from intrigo_balance.analysis.comparison import change
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.catalog.metrics import SHARE_MARGIN, Metric, metric_named
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.grid import Grid, game_key
from intrigo_balance.variant import Variant
from intrigo_balance.variant.wording import quoted

Goals = str | Sequence[str] | Mapping[str, object]
Loader = Callable[[str], Variant]

UNMEASURED_MISS = 100.0  # in margins, for a metric of which the games say nothing
MOST_UNFINISHED = 0.05  # of games; rules that leave more without a winner meet no target
_ROUNDING = 1e-9
_NEVER = Interval(0.0, 0.0, 0.0)
_TARGET = re.compile(r"([^<>=]+)(<=|>=|==|<|>|=)([^<>=].*)")
_RANGE = re.compile(r"(.*[^./\\])\.\.([^/\\].*)")  # the dots of a path stand beside a slash
_DASHED_RANGE = re.compile(r"([0-9.,]+ ?%?) ?- ?([0-9.,]+ ?%?)")


@dataclass(frozen=True)
class Limit:
    """The metric must lie above (`side` 1) or below (-1) the bound, or within `allowance` of it."""

    side: Literal[1, -1]
    bound: float | Variant
    allowance: float = 0.0
    strict: bool = False


@dataclass(frozen=True)
class Target:
    text: str
    metric: Metric
    limits: tuple[Limit, ...]
    needs_winners: bool = True  # False where some target says how many games may be unfinished

    @property
    def references(self) -> list[Variant]:
        return [limit.bound for limit in self.limits if isinstance(limit.bound, Variant)]


@dataclass(frozen=True)
class TargetCheck:
    """One target, held against one sample."""

    target: Target
    figure: Interval
    edges: tuple[float, ...]  # where each limit lies
    rooms: tuple[Interval, ...]  # how far inside each limit the figure is
    unfinished: Interval = _NEVER  # the share of games without a winner, where that counts against the rules

    def _holds(self, rooms: Iterable[float], unfinished: float) -> bool:
        limits = zip(self.target.limits, rooms, strict=True)
        is_inside = all(room > (_ROUNDING if limit.strict else -_ROUNDING) for limit, room in limits)
        return is_inside and unfinished <= MOST_UNFINISHED

    @property
    def lacks_winners(self) -> bool:
        return self.unfinished.estimate > MOST_UNFINISHED

    @property
    def is_met(self) -> bool:
        return self._holds((room.estimate for room in self.rooms), self.unfinished.estimate)

    @property
    def may_be_met(self) -> bool:
        return self._holds((room.high for room in self.rooms), self.unfinished.low)

    @property
    def is_sure(self) -> bool:
        """False where the interval straddles a bound."""
        return self._holds((room.low for room in self.rooms), self.unfinished.high) or not self.may_be_met

    @property
    def room(self) -> float:
        """To the nearest limit, in margins. Below zero outside."""
        rooms = [room.estimate / self.target.metric.margin for room in self.rooms]
        return -UNMEASURED_MISS if any(map(math.isnan, rooms)) else min(rooms)

    @property
    def miss(self) -> float:
        """In margins. Above zero even for a figure that sits right on a strict bound."""
        unfinished = (self.unfinished.estimate - MOST_UNFINISHED) / SHARE_MARGIN
        return 0.0 if self.is_met else max(-self.room, unfinished, _ROUNDING)


def judge(target: Target, sample: Sample, references: Mapping[bytes, Sample]) -> TargetCheck:
    """`references` holds, by `game_key`, the games of the variants that the target names, on the same seeds."""
    metric = target.metric
    figure = estimate(sample, metric) if metric.exists_at(sample.matchup.variant.players) else UNKNOWN
    edges, rooms = [], []
    for limit in target.limits:
        if not isinstance(limit.bound, Variant):
            bound, above = limit.bound, _shifted(figure, -limit.bound)
        else:
            above = _above(sample, references[game_key(limit.bound)], metric, figure)
            bound = figure.estimate - above.estimate
        edges.append(bound - limit.side * limit.allowance)
        rooms.append(_shifted(above.scaled(limit.side), limit.allowance))
    unfinished = estimate(sample, "unfinished") if target.needs_winners else _NEVER
    if not unfinished.estimate:  # or a short run could be sure of no target at all
        unfinished = _NEVER
    return TargetCheck(target, figure, tuple(edges), tuple(rooms), unfinished)


def _shifted(interval: Interval, by: float) -> Interval:
    return Interval(interval.estimate + by, interval.low + by, interval.high + by)


def _above(sample: Sample, reference: Sample, metric: Metric, figure: Interval) -> Interval:
    if math.isnan(figure.estimate):
        return UNKNOWN
    if game_key(sample.matchup.variant) == game_key(reference.matchup.variant):
        return Interval(0.0, 0.0, 0.0)
    if metric.is_compared:
        return change(sample, reference, metric)
    theirs = estimate(reference, metric)  # quantiles cannot be paired
    return Interval(figure.estimate - theirs.estimate, figure.low - theirs.high, figure.high - theirs.low)


def read_targets(goals: Goals, grid: Grid, load: Loader) -> list[Target]:
    """From texts such as `rounds=4..5`, or a mapping of metrics to goals: `0.5`, `(4, 5)` or `">=baseline"`."""
    if isinstance(goals, Mapping):
        goals = [_as_text(name, goal) for name, goal in goals.items()]
    texts = list(goals) if isinstance(goals, Iterable) and not isinstance(goals, str) else [goals]
    targets = [_target(str(text), grid.start, load) for text in texts]
    if not targets:
        raise InputError("--target must name a metric and its goal, such as rounds=4..5.")
    tables = next((axis.values for axis in grid.axes if axis.key == "players"), (grid.start.players,))
    for number, target in enumerate(targets):
        for players in (max(tables), *(variant.players for variant in target.references)):
            if not target.metric.exists_at(players):
                raise InputError(f"--target {target.text}: a game for {players} players has no {target.metric.name}.")
        if any((each.metric, each.limits) == (target.metric, target.limits) for each in targets[:number]):
            raise InputError(f"--target {target.text} is given twice; keep one.")
        _refuse_impossible([each for each in targets if each.metric == target.metric])
    needs_winners = all(target.metric.name != "unfinished" for target in targets)
    return [replace(target, needs_winners=needs_winners) for target in targets]


def _as_text(name: str, goal: object) -> str:
    text = "..".join(map(str, goal)) if isinstance(goal, tuple | list) else str(goal).strip()
    return f"{name}{'' if text.startswith(tuple('<>=')) else '='}{text}"


def _target(typed: str, start: Variant, load: Loader) -> Target:
    plain = typed.strip().strip("'\"")  # Windows passes single quotes on
    for spelling, sign in (("≥", ">="), ("≤", "<="), ("=>", ">="), ("=<", "<=")):
        plain = plain.replace(spelling, sign)
    if not (found := _TARGET.fullmatch(plain)):
        raise InputError(
            '--target: expected a metric and a goal, such as rounds=5, rounds=4..5 or "hires>=baseline", not '
            f"{quoted(typed)}. Put double quotes round a target with < or >, or the shell takes the rest for a file."
        )
    metric, sign, goal = (
        metric_named(found[1].strip(), "--target", start.card_names),
        found[2].replace("==", "="),
        found[3].strip(),
    )
    text, ends = (
        f"{metric.name}{sign}{goal}",
        _RANGE.fullmatch(goal) or _DASHED_RANGE.fullmatch(numerals.with_hyphens(goal)),
    )
    try:
        bounds = [_bound(end.strip(), metric, start, load) for end in (ends.groups() if ends else [goal])]
    except InputError as error:
        raise InputError(f"--target {text}: {error}") from None
    if ends and sign != "=":
        raise InputError(f"--target {text}: a range goes with =, as in {metric.name}={goal}.")
    if sign != "=":
        return Target(text, metric, (Limit(1 if ">" in sign else -1, bounds[0], strict="=" not in sign),))
    low, high, allowance = bounds[0], bounds[-1], 0.0 if ends else metric.margin
    if isinstance(low, float) and isinstance(high, float) and low > high:
        raise InputError(f"--target {text}: the range runs backwards; put the lower end first.")
    return Target(text, metric, (Limit(1, low, allowance), Limit(-1, high, allowance)))


def _bound(text: str, metric: Metric, start: Variant, load: Loader) -> float | Variant:
    if text.lower() == "baseline":
        return start
    if (value := numerals.fraction(text)) is None:
        try:
            return load(text)
        except InputError as error:
            raise InputError(f"{quoted(text)} is not a number, nor baseline, nor a usable variant: {error}") from None
    if "%" in text and metric.unit != "share":
        raise InputError(f"{metric.name} is not a share; leave out the %.")
    if metric.unit == "share" and not 0 <= value <= 1:
        raise InputError(f"{metric.name} is a share, from 0 to 1; write a half as 0.5 or 50%.")
    if value < 0:
        raise InputError(f"{metric.name} is never below 0.")
    return value


def _refuse_impossible(targets: Sequence[Target]) -> None:
    """They are all about one metric."""
    metric = targets[0].metric
    edges = {1: [0.0], -1: [1.0 if metric.unit == "share" else math.inf]}
    for limit in (limit for target in targets for limit in target.limits):
        if not isinstance(limit.bound, Variant):
            edges[limit.side].append(limit.bound + limit.side * (2 * _ROUNDING * limit.strict - limit.allowance))
    if max(edges[1]) > min(edges[-1]) + _ROUNDING:
        raise InputError(f"--target: no game can have {' and '.join(target.text for target in targets)}.")
