"""Differences as findings: what to say of each, and which of them a report opens with."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.catalog import players
from intrigo_balance.catalog.metrics import Metric, card_metric
from intrigo_balance.reporting import phrases
from intrigo_balance.reporting.numbers import rough, told_apart
from intrigo_balance.reporting.phrases import phrase
from intrigo_balance.reporting.render.document import Block, Bullets, Note, Paragraph
from intrigo_balance.variant.wording import listed

MOST_FINDINGS = 5
LARGE = 2  # margins: a clear change of this size is always named in the opening
SLIGHT = "That may be too little to notice."
PLAYERS_NOTE = Note(players.IN_WORDS)
_HAVE_RATES = ("hires", "ducats_won")
_OF_WINNERS = ("conditions", "areas", "seats", "order", "places", "bots", "endings", "winners")
# Players care more for a fair game of the right length than for any sum of ducats.
_WEIGHTS = {phrases.UNFINISHED: 1000, phrases.ORDER: 3, phrases.SEATS: 2, phrases.LENGTH: 2, phrases.HIRING: 2}
_CHANGED_CARD_WEIGHT, _DETAIL_WEIGHT = 5, 0.5


@dataclass(frozen=True)
class Finding:
    """One thing that the games show of one metric."""

    metric: Metric
    sentence: str  # with its figures
    gist: str = ""  # a few words, which complete "These rules mean ..."
    size: float = 0  # in margins
    weight: float = 0  # the heaviest is told first
    remarks: tuple[str, ...] = ()  # further sentences, such as for whom it does not hold
    among: str = ""  # the one kind of player that shows it, or "" if no other is known to differ
    also: tuple[Metric, ...] = ()  # the others whose figures the sentence gives
    claims: frozenset[str] = frozenset()  # what it concludes from them, to be held against other players' findings
    names_players: bool = False  # the sentence says whose figures it gives
    is_by_rule: bool = False  # no player could make it otherwise

    @property
    def quoted(self) -> tuple[Metric, ...]:
        return (self.metric, *self.also)

    @property
    def depends_on_the_players(self) -> bool:
        return not self.is_by_rule and any(metric.name in players.DEPEND_ON_THE_PLAYERS for metric in self.quoted)

    @property
    def text(self) -> str:
        """The sentence, with what may never be left out of it."""
        if self.names_players or not self.depends_on_the_players:
            return self.sentence
        opened = f"{self.sentence[:-2]}; " if self.sentence.endswith(").") else f"{self.sentence[:-1]} ("
        return f"{opened}this depends on the players)."

    def with_remark(self, *remarks: str) -> "Finding":
        return replace(self, remarks=(*self.remarks, *filter(None, remarks)))

    def __str__(self) -> str:
        return " ".join((self.text, *self.remarks))


def lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def says(metric: Metric, value: float) -> str:
    """`The last player wins 36% of games`."""
    return phrase(metric).says.format(rough(value, metric))


def sentence(difference: Difference) -> str:
    """`The last player wins 36% of games, down from 52%.`"""
    metric, ours, theirs = difference.metric, difference.estimate, difference.baseline
    way = "up" if difference.change.estimate > 0 else "down"
    if difference.basis == "fair share":
        times = f"{ours * difference.players:.2f} times a fair share, {way} from {theirs * difference.players:.2f}"
        return f"{says(metric, ours)}: {times} times."
    now, before = told_apart(ours, theirs, metric)
    if difference.basis:
        return f"{phrase(metric).says.format(now)}, {way} from {before} at the old rate {difference.basis}."
    return f"{phrase(metric).says.format(now)}, {way} from {before}."


def is_clear(difference: Difference) -> bool:
    return difference.verdict in ("higher", "lower")


def worth_telling(differences: Sequence[Difference]) -> list[Difference]:
    """Without what happens under neither set of rules, and without the winners if one set seldom has any."""
    no_winners = any(
        each.metric.name == "unfinished" and max(each.estimate, each.baseline) > 0.5 for each in differences
    )
    return [
        each
        for each in differences
        if (each.estimate > 0 or each.baseline > 0)
        and not (no_winners and each.metric.topic in _OF_WINNERS and each.metric.name != "unfinished")
    ]


def find(differences: Sequence[Difference], changed_cards: Collection[str] = ()) -> list[Finding]:
    """One finding for each theme with a clear change, the weightiest first."""
    by_theme: dict[str, list[Difference]] = {}
    for each in filter(is_clear, worth_telling(differences)):
        if not (each.metric.name == "decided_by_placement" and each.estimate == 1):  # there is no other move
            by_theme.setdefault(phrase(each.metric).theme, []).append(each)
    tables_differ = any(each.basis for each in differences)

    def leads(difference: Difference) -> bool:
        """Between tables of different sizes, rates are plainer than sums that had to be restated."""
        if difference.metric.topic == "rates":
            return tables_differ
        return phrase(difference.metric).leads and not (tables_differ and difference.metric.name in _HAVE_RATES)

    found = []
    for theme, changes in by_theme.items():
        told = max(changes, key=lambda each: (leads(each) and each.size >= 1, each.size))
        metric, size = told.metric, told.size
        is_main = leads(told) or metric.topic in ("conditions", "seats", "order")
        weight = _WEIGHTS.get(theme, 1) * (1 if is_main else _DETAIL_WEIGHT)
        is_new_flow = metric.topic == "ledger" and told.baseline == 0
        is_asked_about = metric.card in changed_cards or metric.topic == "extras" or is_new_flow  # the rules' own doing
        if metric.card in changed_cards:
            weight = _CHANGED_CARD_WEIGHT
        elif metric.card:
            size = min(size, _beyond_the_rest(metric.card, differences))
        if size >= (1 if is_main else LARGE) or metric.headline or is_asked_about:
            gist = phrase(metric).towards(told.change.estimate > 0)
            gist = re.sub("^(less|fewer) ", "no ", gist) if told.estimate == 0 else gist
            gist += f" {told.basis}" if told.basis.startswith("per ") else ""
            # The root keeps a sum that has doubled from crowding out all else.
            finding = Finding(metric, sentence(told), gist, size, math.sqrt(size) * weight)
            found.append(finding.with_remark(SLIGHT if told.size < 1 else ""))
    return ranked(found)


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: (each.size < 1, -each.weight))


def _beyond_the_rest(card: str, differences: Sequence[Difference]) -> float:
    """When the table hires more of everything, a card is news only as far as it outruns the rest. In margins."""
    by_name = {each.metric.name: each for each in differences}
    hires, use = by_name.get("hires"), by_name.get(card_metric(card, "hires").name)
    if not (hires and use and hires.baseline > 0):
        return math.inf
    beyond = use.estimate - use.baseline * hires.estimate / hires.baseline
    return max(0, beyond if use.change.estimate > 0 else -beyond) / use.metric.margin


def gists(findings: Iterable[Finding]) -> str:
    """`more hiring, and among experts fewer rounds`. What holds for all comes first."""
    by_players: dict[str, list[Finding]] = {"": []}
    for each in findings:
        by_players.setdefault(each.among, []).append(each)
    (among, first), *others = [(among, _gists(some)) for among, some in by_players.items() if some] or [("", "")]
    return ", and ".join([f"{first} among {among}" if among else first, *(f"among {a} {text}" for a, text in others)])


def _gists(findings: Iterable[Finding]) -> str:
    """`more hiring and fewer rounds`, or `more hires of the bishop and the doge`."""
    words = list(dict.fromkeys(each.gist for each in findings))
    if len({each.partition(" of the ")[0] for each in words}) == 1:
        words[1:] = [f"the {each.partition(' of the ')[2]}" for each in words[1:]]
    return listed(words)


def top_findings(findings: Sequence[Finding]) -> list[Block]:
    """At most five in full, and a few words on any other that is large."""
    if not findings:
        return []
    blocks: list[Block] = [Bullets([str(each) for each in findings[:MOST_FINDINGS]], numbered=True)]
    if more := [each for each in findings[MOST_FINDINGS:] if each.size >= LARGE]:
        blocks.append(Paragraph(f"{gists(more)}.", "Also:"))
    return blocks


def other_findings(findings: Sequence[Finding]) -> list[Block]:
    rest = [str(each) for each in findings[MOST_FINDINGS:]]
    return [Paragraph("The other clear changes:"), Bullets(rest)] if rest else []


def unchanged(
    same: Iterable[str], unclear: Iterable[str], advice: str = "", same_for: Iterable[str] = (), whom: str = ""
) -> list[Block]:
    """All are themes. Those in `same_for` are known to be the same only for the players `whom`."""
    said = [f"A table would notice no change in {text}." for text in [listed(same, "or")] if text]
    said += [f"A table of {whom} would notice no change in {text}." for text in [listed(same_for, "or")] if text]
    said += [f"These games can't tell whether there is a change in {text}." for text in [listed(unclear, "or")] if text]
    return [Paragraph(" ".join([*said, advice]).strip())] if said else []
