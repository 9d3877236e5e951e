"""Findings as data: what the games show of each metric, and which changes are worth telling. No words are here."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from intrigo_balance.analysis import fairness
from intrigo_balance.analysis.by_skill import CasualTables
from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.estimates import estimate, is_fixed
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.aims import UNWELCOME
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.simulation.sample import Sample

Support = Literal["holds", "differs", "unclear"]
FindingKey = tuple[str, str, str]  # the labels of the variant and of what it is held against, and the metric's name
FAIR_SHARE, OWN_FIGURE = "a fair share", "its own figure"  # what a variant with no baseline is held against
LARGE = 2  # margins

# Metrics, by name or else by topic, that tell one story and so make one finding. Any other is a story of its own.
_STORIES = {
    "length": "length",
    "fairness": "seats order places seat_gap",
    "ways": "conditions ways_gap",
    "unfinished": "unfinished",
    "closeness": "close_finish crowded_finish runner_up_short",
    "lead": "lead_changes early_leader_wins early_trailer_wins",
    "deciding": "last_move deciding last_mover",
    "hiring": "hires ducats_spent broke_turns sold_out_turns",
    "earning": "ducats_won ducats_at_start ducats_refilled largest_pile",
    "coins": "coin_fight powers_at_coin_rooms",
    "boosting": "boosts ducats_spent_on_boosts decided_by_boost last_mover_won_by_boost",
    "buying": "points_bought ducats_spent_on_points decided_by_market",
    "rooms": "rooms ducats_cleared ducats_left_on_rooms",
}
_STORY_OF = {member: story for story, members in _STORIES.items() for member in members.split()}
# These speak for their stories, as headline metrics and a card's hires do. The rest are details.
_PLAIN = "minutes early_trailer_wins decided_by_last_move ducats_never_spent rooms_unpaid conditions seats order extras"
_SPEAKERS = ("minutes", "hires", "last_mover_wins")  # where several plain ones change
# Other metrics tell these, or they are the rule itself.
_UNTOLD = (
    "written deals deal_ducats areas players winners gaps rates ducats_from_bank ducats_to_bank decided_by_placement"
)
_OF_WINNERS = "conditions areas seats order places bots endings winners gaps last_move deciding last_mover"
# Players care more for a fair game of the right length than for any sum of ducats.
_WEIGHTS = {"unfinished": 1000, "fairness": 3, "length": 2, "hiring": 2}
_CHANGED_CARD_WEIGHT, _COST_WEIGHT, _DETAIL_WEIGHT = 5, 2, 0.5
_FEW_CARDS = 4  # a rule that changes more of them is about hiring, and not about any one card


@dataclass(frozen=True)
class Recheck:
    """One finding under one check of `--robust`."""

    check: str
    change: Interval
    support: Support


@dataclass(frozen=True)
class Finding:
    metric: Metric
    figure: Interval
    change: Difference | None = None  # from the baseline, with the verdict on how certain it is
    before: float = math.nan  # the baseline's figure, restated for this table where the change is
    is_cost: bool = False  # nobody would want this change
    casual_figure_differs: bool = False  # clearly, and by enough to notice
    casual_change_differs: bool = False
    checks: Sequence[Recheck] = ()

    @property
    def verdict(self) -> str:
        return self.change.verdict if self.change else ""

    @property
    def direction(self) -> int:
        """0 unless the change is clear."""
        return {"higher": 1, "lower": -1}.get(self.verdict, 0)

    @property
    def size(self) -> float:
        """Of a clear change, in margins: at 1 a table would just notice it."""
        return self.change.size if self.change and self.direction else 0.0

    @property
    def is_new(self) -> bool:
        return bool(self.change and self.change.is_new)

    @property
    def shown_as(self) -> str:
        return self.change.shown_as if self.change else ""

    @property
    def occurs(self) -> bool:
        return self.figure.estimate > 0 or self.before > 0

    @property
    def is_disputed(self) -> bool:
        """By casual players: the change, or where there is none the figure."""
        return self.casual_change_differs if self.change else self.casual_figure_differs

    @property
    def as_figure(self) -> "Finding":
        """For a claim about the figure itself, which is disputed even where its change is not."""
        return replace(self, casual_change_differs=self.casual_change_differs or self.casual_figure_differs)

    @property
    def fails(self) -> bool:
        return any(each.support == "differs" for each in self.checks)


@dataclass(frozen=True)
class Findings:
    """All that is known of one set of rules, by metric."""

    ours: Sample
    theirs: Sample | None = None
    differences: Sequence[Difference] = ()
    casual: CasualTables | None = None
    rechecks: Mapping[FindingKey, Sequence[Recheck]] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return self.ours.matchup.variant.label

    @property
    def against(self) -> str:
        return self.theirs.matchup.variant.label if self.theirs else ""

    def __getitem__(self, metric: Metric | str) -> Finding:
        metric = METRICS[metric] if isinstance(metric, str) else metric
        change = next((each for each in self.differences if each.metric.name == metric.name), None)
        if change and math.isnan(change.change.estimate):
            change = None
        keys = [(self.label, other, metric.name) for other in (self.against, FAIR_SHARE, OWN_FIGURE)]
        checks = next((self.rechecks[key] for key in keys if key in self.rechecks), ())
        before = change.baseline if change else estimate(self.theirs, metric).estimate if self.theirs else math.nan
        found = Finding(metric, estimate(self.ours, metric), change, before, checks=checks)
        if self.casual:
            found = replace(found, casual_figure_differs=(self.label, metric.name) in self.casual.figures_in_dispute)
            if keys[0] in self.casual.changes_in_dispute:  # unless no way of playing alters the outcome
                tables = (self.ours, self.casual.samples[self.label])
                is_certain = all(is_fixed(each, metric) for each in tables) and not found.casual_figure_differs
                found = replace(found, casual_change_differs=not is_certain)
        return replace(found, is_cost=self._is_cost(found))

    @property
    def among_casual(self) -> "Findings | None":
        if not self.casual:
            return None
        samples, changes = self.casual.samples, self.casual.changes.get((self.label, self.against), ())
        return Findings(samples[self.label], samples.get(self.against), changes)

    def _is_cost(self, found: Finding) -> bool:
        if found.size < 1:
            return False
        if found.metric.name == "bank_ran_dry" and not self.spends_ducats:
            return False
        if found.metric.topic not in fairness.TOPICS:
            return UNWELCOME.get(found.metric.name) == found.direction
        if found.metric.topic != "seats" and fairness.score_sets_order(self.ours):
            return False
        fair = fairness.fair_share(self.ours)
        return abs(found.figure.estimate - fair) - abs(found.before - fair) >= found.metric.margin

    @property
    def spends_ducats(self) -> bool:
        return any(self.ours.counter(name).any() for name in ("spent", "spent_on_boosts", "spent_on_points"))

    def shown(self, metrics: Iterable[Metric]) -> list[Finding]:
        """Without what happens under neither set of rules, and without the winners where there seldom are any."""
        unfinished = self["unfinished"]
        return [each for metric in metrics if (each := self[metric]).occurs and not _is_moot(each, unfinished)]

    @cached_property
    def headline_verdicts(self) -> list[str]:
        return [each.verdict for each in self.shown(each.metric for each in self.differences if each.metric.headline)]

    @property
    def is_mostly_unclear(self) -> bool:
        """Then the lack of a clear change says little."""
        return 2 * self.headline_verdicts.count("unclear") > len(self.headline_verdicts)

    @cached_property
    def changed_cards(self) -> list[str]:
        piles = set(self.ours.matchup.variant.piles) ^ set((self.theirs or self.ours).matchup.variant.piles)
        cards = sorted({pile.name for pile in piles})
        return cards if len(cards) <= _FEW_CARDS else []

    @cached_property
    def changes(self) -> list[Finding]:
        clear = (each.metric for each in self.differences if each.verdict in ("higher", "lower"))
        return worth_telling(self.shown(clear), self.changed_cards)


def story(metric: Metric) -> str:
    return (
        f"card {metric.card}" if metric.card else _STORY_OF.get(metric.name) or _STORY_OF.get(metric.topic, metric.name)
    )


def is_told(metric: Metric) -> bool:
    return not _is_among(metric, _UNTOLD)


def _is_among(metric: Metric, names_and_topics: str) -> bool:
    return not {metric.name, metric.topic}.isdisjoint(names_and_topics.split())


def _is_moot(found: Finding, unfinished: Finding | None) -> bool:
    """Where most games have no winner, every seat and every way wins less, which says nothing of them."""
    lacks_winners = unfinished is not None and (unfinished.figure.estimate > 0.5 or unfinished.before > 0.5)
    return lacks_winners and _is_among(found.metric, _OF_WINNERS) and found.metric.name != "unfinished"


def _is_plain(found: Finding) -> bool:
    return (
        found.is_cost or found.metric.headline or found.metric.family == "CARD_hires" or _is_among(found.metric, _PLAIN)
    )


def worth_telling(findings: Sequence[Finding], changed_cards: Collection[str] = ()) -> list[Finding]:
    """One for each story with a clear change, the weightiest first."""
    by_story: dict[str, list[Finding]] = {}
    unfinished = next((each for each in findings if each.metric.name == "unfinished"), None)
    for each in findings:
        if each.direction and is_told(each.metric) and not _is_moot(each, unfinished):
            by_story.setdefault(story(each.metric), []).append(each)
    hiring = next((each.change for each in by_story.get("hiring", ()) if each.metric.name == "hires"), None)
    weighed = []
    for name, some in by_story.items():
        told = max(some, key=lambda e: (e.is_cost, e.size >= 1 and _is_plain(e), e.metric.name in _SPEAKERS, e.size))
        card, size = told.metric.card, told.size
        weight = _WEIGHTS.get(name, 1) * (_COST_WEIGHT if told.is_cost else 1 if _is_plain(told) else _DETAIL_WEIGHT)
        if card in changed_cards:
            weight = _CHANGED_CARD_WEIGHT
        elif card and hiring:
            size = _beyond_the_rest(told, hiring)
        is_rules_doing = card in changed_cards or told.is_new
        if size >= (1 if _is_plain(told) else LARGE) or told.metric.headline or is_rules_doing:
            # The root keeps a sum that has doubled from crowding out all else.
            weighed.append((told.size >= 1, math.sqrt(size) * weight, told))
    return [each[-1] for each in sorted(weighed, key=lambda each: each[:2], reverse=True)]


def _beyond_the_rest(card: Finding, hiring: Difference) -> float:
    """When the table hires more of everything, a card is news only as far as it outruns the rest. In margins."""
    if not (hiring.baseline > 0 and card.metric.family == "CARD_hires"):
        return 0.0
    beyond = card.figure.estimate - card.before * hiring.estimate / hiring.baseline
    return min(card.size, max(0.0, beyond * card.direction) / card.metric.margin)
