"""Whether rules meet their aims, what that costs, and whether to play them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from intrigo_balance.analysis.caveats import idle_rules
from intrigo_balance.analysis.comparison import Difference, change
from intrigo_balance.analysis.estimates import estimate, is_in_doubt
from intrigo_balance.analysis.findings import Finding, Findings, story
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.catalog.metrics import SHARE_MARGIN, Metric
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.grid import game_key
from intrigo_balance.studies.targets import ROUNDING, Target
from intrigo_balance.variant import Variant

Answer = Literal["yes", "no", "unclear"]

UNMEASURED_MISS = 100.0  # in margins, for a metric of which the games say nothing
MOST_UNFINISHED = 0.05  # of games; rules that leave more without a winner are not worth playing
_NEVER = Interval(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class TargetCheck:
    """One target, held against one sample."""

    target: Target
    figure: Interval
    edges: tuple[float, ...]  # where each limit lies
    rooms: tuple[Interval, ...]  # how far inside each limit the figure is
    unfinished: Interval = _NEVER  # the share of games without a winner, where that counts against the rules
    row: Difference | None = None  # of the report's table, for a target that is held against the baseline
    is_in_doubt: bool = False  # the bots are out of their depth

    def _holds(self, rooms: Iterable[float], unfinished: float) -> bool:
        limits = zip(self.target.limits, rooms, strict=True)
        is_inside = all(room > (ROUNDING if limit.strict else -ROUNDING) for limit, room in limits)
        return is_inside and unfinished <= MOST_UNFINISHED

    @property
    def lacks_winners(self) -> bool:
        return self.unfinished.estimate > MOST_UNFINISHED

    @property
    def answer(self) -> Answer:
        """It follows the table's row where there is one: what is `same` there is no more and no less."""
        verdict, first = self.row and self.row.verdict, self.target.limits[0]
        if self.is_in_doubt:
            return "unclear"
        if verdict and self.target.is_named and not self.lacks_winners:
            return (
                "unclear" if verdict == "unclear" else "yes" if verdict == ("lower", "higher")[first.side > 0] else "no"
            )
        if self.row and self.row.is_new and not (self.lacks_winners or self.target.limits[1:]):
            return "yes" if first.side > 0 else "no"
        if verdict == "same":
            return "no" if first.strict or self.lacks_winners else "yes"
        if self._holds((room.low for room in self.rooms), self.unfinished.high):
            return "yes"
        return "unclear" if self.may_be_met else "no"

    @property
    def is_met(self) -> bool:
        """Where the answer is unclear, the estimate decides."""
        if self.is_sure:
            return self.answer == "yes"
        return self._holds((room.estimate for room in self.rooms), self.unfinished.estimate)

    @property
    def may_be_met(self) -> bool:
        return self._holds((room.high for room in self.rooms), self.unfinished.low)

    @property
    def is_sure(self) -> bool:
        return self.answer != "unclear"

    @property
    def room(self) -> float:
        """To the nearest limit, in margins. Below zero outside."""
        rooms = [room.estimate / self.target.metric.margin for room in self.rooms]
        return -UNMEASURED_MISS if any(map(math.isnan, rooms)) else min(rooms)

    @property
    def miss(self) -> float:
        """In margins. Above zero even for a figure that sits right on a strict bound."""
        unfinished = (self.unfinished.estimate - MOST_UNFINISHED) / SHARE_MARGIN
        return 0.0 if self.is_met else max(-self.room, unfinished, ROUNDING)


def judge(
    target: Target, sample: Sample, references: Mapping[bytes, Sample], differences: Sequence[Difference] = ()
) -> TargetCheck:
    """`references` holds, by `game_key`, the games of the variants that the target names, on the same seeds.

    `differences` are the sample's from the baseline, where a report shows them.
    """
    metric = target.metric
    figure = estimate(sample, metric)
    row = next((each for each in differences if target.is_relative and each.metric.name == metric.name), None)
    edges, rooms = [], []
    for limit in target.limits:
        if not isinstance(limit.bound, Variant):
            bound, above = limit.bound, _shifted(figure, -limit.bound)
        else:
            above = _above(sample, references[game_key(limit.bound)], metric, figure, row)
            bound = figure.estimate - above.estimate
        edges.append(bound - limit.side * limit.allowance)
        rooms.append(_shifted(above.scaled(limit.side), limit.allowance))
    unfinished = estimate(sample, "unfinished") if target.needs_winners else _NEVER
    if not unfinished.estimate:  # or a short run could be sure of no target at all
        unfinished = _NEVER
    played = [sample, *(references[game_key(rules)] for rules in target.references)]
    in_doubt = any(is_in_doubt(each, metric) for each in played)
    return TargetCheck(target, figure, tuple(edges), tuple(rooms), unfinished, row, in_doubt)


def _shifted(interval: Interval, by: float) -> Interval:
    return Interval(interval.estimate + by, interval.low + by, interval.high + by)


def _above(sample: Sample, reference: Sample, metric: Metric, figure: Interval, row: Difference | None) -> Interval:
    if math.isnan(figure.estimate):
        return UNKNOWN
    if game_key(sample.matchup.variant) == game_key(reference.matchup.variant):
        return Interval(0.0, 0.0, 0.0)
    if metric.is_compared:
        return row.tested if row else change(sample, reference, metric)
    theirs = estimate(reference, metric)  # quantiles cannot be paired
    return Interval(figure.estimate - theirs.estimate, figure.low - theirs.high, figure.high - theirs.low)


@dataclass(frozen=True)
class Assessment:
    """What a report's verdict says of one set of rules."""

    findings: Findings
    aims: Sequence[TargetCheck] = ()

    def answered(self, answer: Answer) -> list[TargetCheck]:
        return [each for each in self.aims if each.answer == answer]

    @cached_property
    def side_effects(self) -> list[Finding]:
        """The changes that a table would notice and that no aim is about, wanted or not. Costs come first."""
        aimed_at = [each.target.metric for each in self.aims]
        names, stories = {each.name for each in aimed_at}, set(map(story, aimed_at))
        noticed = [each for each in self.findings.changes if each.size >= 1 and each.metric.name not in names]
        costs = [each for each in noticed if each.is_cost]
        return costs + [each for each in noticed if not each.is_cost and story(each.metric) not in stories]

    @property
    def costs(self) -> list[Finding]:
        """With those of aims that backfire."""
        missed = {each.target.metric.name: self.findings[each.target.metric] for each in self.answered("no")}
        return [each for each in (*missed.values(), *self.side_effects) if each.is_cost]

    @property
    def may_hide_effects(self) -> bool:
        """None shows, but the games are too few to show one."""
        return not self.side_effects and self.findings.is_mostly_unclear

    @property
    def lacks_winners(self) -> bool:
        is_allowed = any(each.target.metric.name == "unfinished" for each in self.answered("yes"))
        return self.findings["unfinished"].figure.low > MOST_UNFINISHED and not is_allowed

    @property
    def badly_played(self) -> Sample | None:
        return next((each for each in (self.findings.ours, self.findings.theirs) if each and each.upset), None)

    @property
    def needs_skill(self) -> bool:
        """Casual players clearly disagree on an aim that is met, and among them it is not."""
        met = [each.target for each in self.answered("yes")]
        casual = self.findings.among_casual
        if not (casual and (disputed := [each for each in met if self.findings[each.metric].as_figure.is_disputed])):
            return False
        played = {game_key(each.matchup.variant): each for each in (casual.ours, casual.theirs) if each}
        known = (each for each in disputed if all(game_key(rules) in played for rules in each.references))
        return any(judge(each, casual.ours, played, casual.differences).answer == "no" for each in known)

    @property
    def recommendation(self) -> Literal["play", "play_if", "dont", "unsure"]:
        met = self.answered("yes")
        if self.badly_played or (idle_rules(self.findings.ours) and not self.lacks_winners):
            return "unsure"
        if self.lacks_winners or (self.answered("no") and not met):
            return "dont"
        if not met and (self.aims or self.may_hide_effects):
            return "unsure"
        has_catch = self.costs or self.needs_skill or self.may_hide_effects
        return "play" if met and len(met) == len(self.aims) and not has_catch else "play_if"
