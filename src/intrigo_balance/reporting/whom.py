"""Whom a finding holds for: the bots that were asked for, the casual tables beside them, or both."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from intrigo_balance.analysis.by_skill import CasualTables
from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting.findings import Finding, lower
from intrigo_balance.reporting.numbers import rough, told_apart
from intrigo_balance.reporting.parts import label_of, players_text
from intrigo_balance.reporting.phrases import phrase
from intrigo_balance.simulation.sample import Sample

CASUAL = "casual players"
CLOSE_CALLS = "The experts' figure runs high: any detail tips a close call, even a ducat that buys nothing."
MAY_BE_CLOSE = "though the two kinds of player may differ little"
_CASUAL_WEIGHT = 0.5  # of a change that only they show


@dataclass(frozen=True)
class Whom:
    """For one set of rules. Where no casual tables played, findings are left as they are."""

    sample: Sample
    casual: CasualTables | None = None

    @property
    def players(self) -> str:
        return players_text(self.sample.matchup.bots)

    def figures(self, tell: Callable[[Sample], Sequence[Finding]]) -> list[Finding]:
        """What `tell` finds in the rules' own figures, each with the casual tables' figure where that differs."""
        found = [self._with_caveat(each) for each in tell(self.sample)]
        if not self.casual:
            return found
        theirs = tell(self.casual.samples[label_of(self.sample)])
        return [self._figure(each, theirs, self.casual) for each in found]

    def figure(self, tell: Callable[[Sample], Finding]) -> Finding:
        return self.figures(lambda sample: [tell(sample)])[0]

    def _figure(self, finding: Finding, theirs: Sequence[Finding], casual: CasualTables) -> Finding:
        label = label_of(self.sample)
        rivals = [each for each in theirs if each.metric.topic == finding.metric.topic]
        is_shared = finding.claims <= {claim for each in rivals for claim in each.claims}
        # Where they draw another conclusion, it may rest on a figure that this sentence does not give.
        for metrics in (finding.quoted, [] if is_shared else [metric for each in rivals for metric in each.quoted]):
            if gaps := {m: casual.figure_gaps[label, m.name] for m in metrics if (label, m.name) in casual.figure_gaps}:
                return self._among(finding, self._theirs(finding, max(gaps, key=gaps.__getitem__), casual))
        if is_shared:
            return finding
        grounds = next((each.also[0] for each in rivals if each.also), finding.metric)
        if finding.also or math.isnan(estimate(casual.samples[label], grounds).estimate):
            return self._among(finding)
        return self._among(finding, f"{self._theirs(finding, grounds, casual)}, {MAY_BE_CLOSE}")

    def _theirs(self, finding: Finding, metric: Metric, casual: CasualTables) -> str:
        """`among casual players, 27%`, with as many more words as it needs after this finding."""
        values = [estimate(each, metric).estimate for each in (casual.samples[label_of(self.sample)], self.sample)]
        other, own = told_apart(values[0], values[1], metric)
        text = lower(phrase(metric).says.format(other)) + ("" if metric in finding.quoted else f", not {own}")
        is_plain = finding.sentence == f"{phrase(metric).says.format(own)}."
        return f"among {CASUAL}, {other if is_plain else text}"

    def _with_caveat(self, finding: Finding) -> Finding:
        has_experts = any(bot.kind == "expert" for bot in self.sample.matchup.bots)
        return finding.with_remark(CLOSE_CALLS) if has_experts and finding.metric.name == "coin_fight" else finding

    def change(self, finding: Finding, ours: Difference) -> Finding:
        """`finding` tells of `ours`, which need not be a clear change."""
        finding, theirs = self._with_caveat(finding), self.casual_change(ours)
        if not (self.casual and theirs):
            return finding
        name, is_clear = ours.metric.name, said.is_clear(ours)
        in_dispute = (ours.variant, ours.against, name) in self.casual.changes_in_dispute
        if is_clear:
            along = theirs.change.scaled(1 if ours.verdict == "higher" else -1)
            is_shared = along.low > 0 and not (in_dispute and theirs.size < ours.size / 2)
        elif ours.verdict == "same":
            is_shared = theirs.verdict == "same" or (not said.is_clear(theirs) and _reads_as_before(theirs))
        else:
            is_shared = not said.is_clear(theirs)
        finding = finding if is_shared else replace(finding, among=self.players)
        has_gap = any((label, name) in self.casual.figure_gaps for label in (ours.variant, ours.against))
        if in_dispute or has_gap or not (is_shared or is_clear):
            return self._among(finding, f"among {CASUAL}, {_both_figures(theirs)}")
        return finding if is_shared else self._among(finding, "the casual tables do not confirm that")

    def casual_change(self, ours: Difference) -> Difference | None:
        changes = self.casual.changes[ours.variant, ours.against] if self.casual else []
        return next((each for each in changes if each.metric.name == ours.metric.name), None)

    def casual_only(self, differences: Sequence[Difference], told: Sequence[Finding]) -> list[Finding]:
        """Changes that casual players would notice and the others clearly don't share, on themes not yet `told`."""
        if not self.casual:
            return []
        pair, ours = (differences[0].variant, differences[0].against), {each.metric.name: each for each in differences}
        themes, found = {phrase(each.metric).theme for each in told}, []
        for each in said.find(self.casual.changes[pair]):
            own = ours[each.metric.name]
            is_news = each.size >= 1 and not said.is_clear(own) and phrase(each.metric).theme not in themes
            if is_news and (*pair, each.metric.name) in self.casual.changes_in_dispute:
                text = f"Among {CASUAL}, {lower(each.sentence)[:-1]}; among {self.players}, {_both_figures(own)}."
                weight = each.weight * _CASUAL_WEIGHT
                found.append(replace(each, sentence=text, among=CASUAL, weight=weight, names_players=True))
        return found

    def _among(self, finding: Finding, others: str = "") -> Finding:
        text = f"Among {self.players}, {lower(finding.sentence)}"
        if others:
            text = f"{text} {others[0].upper()}{others[1:]}." if ". " in text else f"{text[:-1]}; {others}."
        return replace(finding, sentence=text, names_players=True)


def _reads_as_before(difference: Difference) -> bool:
    return rough(difference.estimate, difference.metric) == rough(difference.baseline, difference.metric)


def _both_figures(difference: Difference) -> str:
    """`26%, down from 31%`, to follow a sentence on the same metric."""
    metric, change = difference.metric, difference.change
    moved = change.low > 0 or change.high < 0
    if difference.basis:
        figure = rough(difference.estimate, metric)
        return lower(said.sentence(difference))[:-1] if moved else f"{figure}, with no clear change"
    if not moved:
        now, before = rough(difference.estimate, metric), rough(difference.baseline, metric)
        return f"{now}, as before" if _reads_as_before(difference) else f"{now}, against {before} before"
    now, before = told_apart(difference.estimate, difference.baseline, metric)
    return f"{now}, {'up' if change.estimate > 0 else 'down'} from {before}"
