"""The verdict with which a report opens: whether each aim is met, what that costs, and whether to play."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from intrigo_balance.analysis.caveats import idle_rules, remedy
from intrigo_balance.analysis.findings import Findings
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting import words
from intrigo_balance.reporting.numbers import rough
from intrigo_balance.reporting.render.document import Verdict, fullest
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.aims import Assessment, TargetCheck
from intrigo_balance.variant import Variant

MOST_WORDS = 60
_ANSWERS = {"yes": "Yes", "no": "No", "unclear": "Unclear"}
_PLAIN = {"play": "Play it.", "dont": "Don't play it.", "unsure": "Too close to call on these games."}
_IDLE = "Look at its conditions first."
_GROUPS = {"play": "Play", "play_if": "Play with reservations", "dont": "Don't play", "unsure": "Too close to call"}


def verdict_on(assessment: Assessment, advice: str = "") -> Verdict:
    """`advice` takes the place of the recommendation."""
    findings, aims = assessment.findings, assessment.aims
    if sample := assessment.badly_played:
        return no_verdict(sample)
    if idle := idle_rules(findings.ours):
        never = f"{listed(idle)} never acted" if not idle[3:] else f"{len(idle)} of the written rules never acted"
        return Verdict(f"In these games, {never}: the figures say nothing of that.", _IDLE)
    if not (findings.theirs or aims):
        return Verdict(_how_it_goes(findings))

    def drafts() -> Iterator[str]:
        """No cost is left out while the aims' figures could go."""
        fewest = min(max(len(assessment.costs), 1), 3)
        for has_figures, effects in [*((True, n) for n in range(3, fewest - 1, -1)), *((False, n) for n in (3, 2, 1))]:
            yield " ".join([*(answer(findings, aim, has_figures) for aim in aims), side_effects(assessment, effects)])
        yield f"{_tally(assessment)} {side_effects(assessment, 1)}"
        yield _tally(assessment)

    return shortened(Verdict(text.strip(), advice or recommendation(assessment)) for text in drafts())


def no_verdict(sample: Sample) -> Verdict:
    """For bots that are out of their depth."""
    text = f"The bots play {sample.matchup.variant.label} too badly to say what it does among good players."
    return Verdict(text, f"No verdict: run it with {remedy(sample)}.")


def verdict_on_several(assessments: Mapping[str, Assessment]) -> Verdict:
    """`assessments` are by the names to call them."""
    groups = {lead: [k for k, e in assessments.items() if e.recommendation == kind] for kind, lead in _GROUPS.items()}

    def brief(name: str, each: Assessment) -> str:
        return " ".join([f"{name}:", *(answer(each.findings, aim, False) for aim in each.aims), recommendation(each)])

    drafts = [
        [brief(name, each) for name, each in assessments.items()],
        [f"{name}: {recommendation(each)}" for name, each in assessments.items()],
        [f"{lead}: {listed(names)}." for lead, names in groups.items() if names],
        [f"{lead}: {counted(len(names), 'variant')}." for lead, names in groups.items() if names],
    ]
    return shortened(Verdict(" ".join(draft)) for draft in drafts)


def shortened(drafts: Iterable[Verdict]) -> Verdict:
    return fullest(([each] for each in drafts), MOST_WORDS)[0]


def _how_it_goes(findings: Findings) -> str:
    length = f"A game takes about {words.figures(findings['minutes'])}."
    if findings["unfinished"].figure.estimate == 1:
        return f"Nobody ever wins under these rules. {length}"
    if findings.ours.matchup.is_mixed:
        return f"{words.players(findings)} {length}"
    return f"{words.turn_order(findings)} {words.seats(findings)} {length}"


def _tally(assessment: Assessment) -> str:
    return f"Aims met: {len(assessment.answered('yes'))} of {len(assessment.aims)}." if assessment.aims else ""


def wish(aim: TargetCheck) -> str:
    """`a shorter game`, or `from 4 to 5 rounds a game`, to follow "you want"."""
    target, first = aim.target, aim.target.limits[0]
    if target.is_relative and first.strict:
        return words.gist(target.metric, first.side)
    if target.is_relative and not target.limits[1:]:
        feared = words.gist(target.metric, -first.side)
        found = re.fullmatch(r"a (\w+er) (.*)", feared)
        return (f"a {found[2]} no {found[1]}" if found else f"no {re.sub('^(a|the) ', '', feared)}") + " than before"
    label = words.lower(target.metric.label)
    if target.is_relative:
        return f"{label} as before"
    is_count = target.metric.unit != "share" and re.fullmatch(words.PLURAL, label)
    if is_count and goal(aim) == "at most 0":
        return f"no {label.removesuffix(' a game')}"
    return f"{goal(aim)} {label}" if is_count else f"{label} {goal(aim)}"


def goal(aim: TargetCheck) -> str:
    metric, limits = aim.target.metric, aim.target.limits
    bounds = []
    for limit, edge in zip(limits, aim.edges, strict=True):
        if isinstance(limit.bound, Variant):
            known = "figure" if math.isnan(edge) else rough(edge + limit.side * limit.allowance, metric)
            bounds.append(f"{limit.bound.label}'s {known}")
        else:
            bounds.append(f"{100 * limit.bound:g}%" if metric.unit == "share" else f"{limit.bound:g}")
    if limits[1:]:
        return f"about {bounds[0]}" if limits[0].allowance else f"from {bounds[0]} to {bounds[1]}"
    sides = ("above", "below") if limits[0].strict else ("at least", "at most")
    return f"{sides[limits[0].side < 0]} {bounds[0]}"


def answer(findings: Findings, aim: TargetCheck, has_figures: bool = True) -> str:
    """`More hiring? Yes: 14.6 a game, up from 11.8.`"""
    finding, text = findings[aim.target.metric], f"{words.upper(wish(aim))}? {_ANSWERS[aim.answer]}"
    if aim.lacks_winners:
        return f"{text}: too many games have no winner."
    if math.isnan(finding.figure.estimate):
        return f"{text}: these games give no figure."
    finding = finding if aim.target.is_relative else finding.as_figure
    if aim.answer == "yes" and aim.row and aim.target.limits[0].strict and finding.size < 1:
        text += ", but only just"
    if aim.answer == "no" and aim.row and not (has_figures or aim.target.limits[1:]):
        text += ", the reverse" * (aim.target.limits[0].strict and finding.direction == -aim.target.limits[0].side)
    return f"{text}: {words.figures(finding)}." if has_figures else f"{text}."


def side_effects(assessment: Assessment, most: int) -> str:
    findings, found = assessment.findings, assessment.side_effects
    if not findings.theirs:
        return ""
    if found:
        lead = "Side effects" if assessment.aims else f"Compared with {findings.against}"
        return f"{lead}: {words.in_brief(found[:most])}."
    if assessment.may_hide_effects:
        return f"Too few games to show {'side effects' if assessment.aims else 'what changes'}."
    if assessment.aims:
        return "No clear side effect."
    if findings.changes:
        return f"Compared with {findings.against}, only slight changes: {words.in_brief(findings.changes[:most])}."
    if all(each == "same" for each in findings.headline_verdicts):
        return f"Compared with {findings.against}, no headline figure changes enough to notice."
    return f"Compared with {findings.against}, these games show no large change for certain."


def recommendation(assessment: Assessment) -> str:
    if sample := assessment.badly_played:
        return no_verdict(sample).advice
    if assessment.lacks_winners:
        return "Don't play it: too many games have no winner."
    if idle_rules(assessment.findings.ours):
        return f"A written rule never acted. {_IDLE}"
    if plain := _PLAIN.get(assessment.recommendation):
        return plain
    met = [wish(aim) for aim in assessment.answered("yes")]
    gains = [words.gist_of(each) for each in assessment.side_effects if not (each.is_cost or assessment.aims)]
    costs = [words.gist_of(each) for each in assessment.costs]
    conditions = [f"want {gains[0]}"] if gains else []
    conditions += [f"only want {_few(met, 'the aims that it meets')}"] if len(met) < len(assessment.aims) else []
    conditions += ["all play well"] if assessment.needs_skill else []
    conditions += [f"can live with {_few(costs, 'its side effects')}"] if costs else []
    conditions += ["can risk a side effect"] if assessment.may_hide_effects else []
    return f"Play it if you {', and '.join(conditions) or 'like the feel of it'}."


def _few(items: Sequence[str], otherwise: str) -> str:
    return otherwise if items[2:] else listed(items)
