"""What changes between two sets of rules: the verdict, the findings with their checks, and the chart of them all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from statistics import median_high

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting import overview
from intrigo_balance.reporting.findings import Finding
from intrigo_balance.reporting.numbers import rough, told_apart
from intrigo_balance.reporting.parts import label_of
from intrigo_balance.reporting.phrases import phrase
from intrigo_balance.reporting.render.document import Block, Chart, Note
from intrigo_balance.reporting.render.plots import Forest, ForestRow
from intrigo_balance.reporting.robustness import standing
from intrigo_balance.reporting.whom import Whom
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.compare import Comparison

_IN_A_VERDICT = 3
_FEW_CARDS = 4  # a rule that changes more of them is about hiring, and not about any one card

VERDICTS_NOTE = Note(
    "Sums of ducats and hires are for the whole table, unless they name a player. A difference is higher or lower if "
    "its interval leaves out zero, about the same if all of the interval is too small to notice, and otherwise "
    "unclear. Those intervals are widened for the number of figures compared. From 25% to 29% is +4 in 100."
)


@dataclass(frozen=True)
class Changes:
    """One pair of a comparison."""

    comparison: Comparison
    differences: Sequence[Difference]

    @property
    def ours(self) -> Sample:
        return next(each for each in self.comparison.samples if label_of(each) == self.differences[0].variant)

    @property
    def theirs(self) -> Sample:
        return next(each for each in self.comparison.samples if label_of(each) == self.differences[0].against)

    @property
    def whom(self) -> Whom:
        return Whom(self.ours, self.comparison.casual)

    @property
    def has_shrunk(self) -> bool:
        """Of the last player's share."""
        return self.of("last_mover_wins").verdict == "lower"

    @property
    def headline(self) -> list[Difference]:
        return [each for each in said.worth_telling(self.differences) if each.metric.headline]

    def of(self, name: str) -> Difference:
        return next(each for each in self.differences if each.metric.name == name)

    @cached_property
    def findings(self) -> list[Finding]:
        piles = set(self.ours.matchup.variant.piles) ^ set(self.theirs.matchup.variant.piles)
        cards = {pile.name for pile in piles}
        found = said.find(self.differences, cards if len(cards) <= _FEW_CARDS else ())
        found = [self._qualified(each) for each in found]
        return said.ranked(self._new_cards_as_one([*found, *self.whom.casual_only(self.differences, found)]))

    def _new_cards_as_one(self, found: list[Finding]) -> list[Finding]:
        """That a new card is hired more than before is no news, and several would crowd out their effects."""
        known = self.theirs.matchup.variant.card_names
        new = [pile.name for pile in self.ours.matchup.variant.piles if pile.prices and pile.name not in known]
        of_new = [each for each in found if each.metric.card in new]
        if len(new) < 2 or not of_new:
            return found
        merged = replace(
            self.whom.figure(partial(overview.new_cards, new)),
            gist="new cards in play",
            size=max(each.size for each in of_new),
            weight=max(each.weight for each in of_new),
        )
        return [merged, *(each for each in found if each not in of_new)]

    def _qualified(self, finding: Finding) -> Finding:
        checks = self._checks(finding.metric.name)
        has_cards = any(pile.prices for pile in self.ours.matchup.variant.piles)
        if finding.metric.name in ("hires", "ducats_spent") and not has_cards:
            return replace(finding, sentence="Nobody hires, since there are no influence cards.", is_by_rule=True)
        return self.whom.change(finding, self.of(finding.metric.name)).with_remark(checks and f"It {checks}.")

    def answer(self, difference: Difference) -> Finding:
        """On a figure that was asked about, whether it changed or not."""
        metric, text = difference.metric, said.sentence(difference)
        if not said.is_clear(difference):
            before = rough(difference.baseline, metric) + (" scaled to this table" if difference.basis else "")
            end = "which is no change to notice" if difference.verdict == "same" else "which may be chance"
            text = f"{said.says(metric, difference.estimate)}, against {before} under {label_of(self.theirs)}, {end}."
        is_slight = said.is_clear(difference) and difference.size < 1
        return self._qualified(Finding(metric, text).with_remark(said.SLIGHT * is_slight))

    def _is_same_for_all(self, difference: Difference) -> bool:
        casual = self.whom.casual_change(difference)
        return difference.verdict == "same" and (not casual or casual.verdict == "same")

    def verdict(self, subject: str = "") -> str:
        """One sentence, about `subject` or else "these rules"."""
        opening = f"Compared with {label_of(self.theirs)}, {subject or 'these rules'}"
        ending = "s" if subject else ""
        if noticed := [each for each in self.findings if each.size >= 1]:
            return f"{opening} mean{ending} {said.gists(noticed[:_IN_A_VERDICT])}."
        if self.findings:
            return f"{opening} change{ending} the game only slightly: {said.gists(self.findings[:_IN_A_VERDICT])}."
        if all(each.verdict == "same" for each in self.headline):
            table = "a table" if all(map(self._is_same_for_all, self.headline)) else f"a table of {self.whom.players}"
            return f"{opening} change{ending} nothing that {table} would notice."
        casual = filter(None, map(self.whom.casual_change, self.headline))
        games = f"among {self.whom.players}" if any(map(said.is_clear, casual)) else "in these games"
        return f"{opening} show{ending} no clear change {games}."

    def the_rest(self) -> list[Block]:
        """The headline figures that no finding speaks of."""
        told = {phrase(each.metric).theme for each in self.findings}
        rest = [(phrase(each.metric).theme, each) for each in self.headline if not _hardly_happens(each)]
        rest = [(theme, each) for theme, each in rest if theme not in told]
        unclear = dict.fromkeys(theme for theme, each in rest if each.verdict != "same")
        checks = {theme: self._checks(each.metric.name) for theme, each in rest if theme not in unclear}
        # A smaller table earns less in all, even where each player earns as before.
        names = {theme: f"{theme} {each.basis}" for theme, each in rest if each.basis.startswith("per ")}
        same = {theme: names.get(theme, theme) + (f" ({text})" if text else "") for theme, text in checks.items()}
        not_for_all = dict.fromkeys(theme for theme, each in rest if theme in same and not self._is_same_for_all(each))
        same_for_some = [same.pop(theme) for theme in not_for_all]
        needed = [each.games_needed for _, each in rest if each.games_needed]
        games = median_high(needed or [0])  # the figure nearest to its margin may need a hundred times as many
        what = "much of that" if any(each > games for each in needed) else "that"
        advice = f"Adding --games {games} should settle {what}." if needed else ""
        open_themes = [names.get(theme, theme) for theme in unclear]
        return said.unchanged(same.values(), open_themes, advice, same_for_some, self.whom.players)

    def _checks(self, metric: str) -> str:
        return standing(self.comparison.rechecks.get((label_of(self.ours), label_of(self.theirs), metric), ()))

    def charts(self, ending: str = "") -> list[Block]:
        """The headline figures, and the others that speak for a finding."""
        others = [self.of(each.metric.name) for each in self.findings if not each.metric.headline]
        rows = [
            forest_row(each, each.verdict, group)
            for group, some in (("Headline figures", self.headline), ("Others that clearly change", others))
            for each in sorted(some, key=lambda each: -each.size)
        ]
        return forest(f"differences{ending}", "What changes, and how sure that is", rows)


def _hardly_happens(difference: Difference) -> bool:
    """To say that there is no change in how often the bank runs dry would suggest that it does."""
    is_rare = difference.metric.unit == "share" and max(difference.estimate, difference.baseline) < 0.01
    return is_rare and difference.verdict == "same"


def forest_row(difference: Difference, verdict: str, group: str, label: str = "") -> ForestRow:
    metric = difference.metric
    span = difference.tested.scaled(1 / metric.margin)
    text = " → ".join(told_apart(difference.baseline, difference.estimate, metric))
    label = (label or metric.label) + "*" * bool(difference.basis)
    return ForestRow(label, span.estimate, span.low, span.high, verdict, text, group)


def forest(name: str, title: str, rows: Sequence[ForestRow]) -> list[Block]:
    known = [row for row in rows if math.isfinite(row.high - row.low)]
    axis = "Size of the change: at 1, a table would just notice it. An arrow runs off the scale."
    return [Chart(name, title, Forest(known, axis))] if known else []
