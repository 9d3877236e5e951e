"""`--focus`: the answer on the figures that were asked about, and their charts, before all else in a report."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from intrigo_balance.analysis import fairness
from intrigo_balance.analysis.card_use import hires_by_pile
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.findings import Finding, Findings
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.catalog.words import listed
from intrigo_balance.reporting import words
from intrigo_balance.reporting.figures import label_of, occurs, series, series_by_sample, topic
from intrigo_balance.reporting.numbers import rough
from intrigo_balance.reporting.render.document import Block, Chart, Heading, Paragraph, Report, Verdict
from intrigo_balance.reporting.render.plots import Bars, Panels
from intrigo_balance.reporting.small_print import players_text
from intrigo_balance.studies.compare import Comparison

_WAYS_NAMED = 3
_LAST_PLAYER = "The last player wins by "


def lead_with(report: Report, answers: Sequence[str], charts: Sequence[Chart]) -> Report:
    """The first answer becomes the verdict, and the old one follows. The charts close the opening."""
    if not answers:
        return report
    charts = [replace(chart, name=f"focus_{number}") for number, chart in enumerate(charts, 1)]

    def led(blocks: Sequence[Block]) -> list[Block]:
        verdict, *rest = blocks
        assert isinstance(verdict, Verdict)
        end = next((at for at, each in enumerate(rest) if isinstance(each, Heading)), len(rest))
        besides = Paragraph(f"{verdict.text} {verdict.advice}", "Besides:")
        return [Verdict(answers[0]), *map(Paragraph, answers[1:]), besides, *rest[:end], *charts, *rest[end:]]

    return replace(report, blocks=led(report.blocks), summary=led(report.summary))


def focused(report: Report, comparison: Comparison) -> Report:
    """For a report on some variants, with or without a baseline."""
    focus, every = comparison.settings.focus, [each.findings for each in comparison.assessments]
    answers = [f"{each.label}: " * bool(every[1:]) + _answer(metric, each) for metric in focus for each in every]
    return lead_with(report, answers, [_chart(metric, comparison) for metric in focus])


def span(metric: Metric, figures: Mapping[str, Interval]) -> str:
    """The answer for a report on many settings or matches. `figures` are by their names."""
    known = {name: each.estimate for name, each in figures.items() if not math.isnan(each.estimate)}
    if not known:
        return f"{words.statement(Finding(metric, UNKNOWN))}."
    least, most = (pick(known, key=known.__getitem__) for pick in (min, max))
    text = words.statement(Finding(metric, figures[most]))
    if known[least] == known[most]:
        return f"{text} throughout."
    return f"{text} at most ({most}), and {rough(known[least], metric)} at least ({least})."


def bars(metric: Metric, figures: Mapping[str, Interval]) -> Chart:
    plot = Bars(list(figures), [series("", figures.values())], "", metric.unit == "share", horizontal=True)
    return Chart("focus", metric.label, plot)


def _answer(metric: Metric, findings: Findings) -> str:
    finding = findings[metric]
    told = [words.sentence(finding)]
    if metric.topic in fairness.TOPICS and finding.occurs:
        told.append(f"A fair share is {fairness.fair_share(findings.ours):.0%}.")
    if metric.name == "last_mover_wins" and (
        ways := Findings(findings.ours).shown(topic("last_mover", [findings.ours]))
    ):
        ways = sorted(ways, key=lambda each: -each.figure.estimate)[:_WAYS_NAMED]
        named = listed(f"{each.metric.label.removeprefix(_LAST_PLAYER)} ({words.both(each)[0]})" for each in ways)
        told.append(f"Their own winning move is most often {named}, out of all games.")
    if metric.family == "CARD_hires" and any(each.card == metric.card for each in hires_by_pile(findings.ours)):
        told.append(words.card_use(findings, metric.card))
    return " ".join(told)


def _chart(metric: Metric, comparison: Comparison) -> Chart:
    samples, casual, is_share = comparison.samples, comparison.casual, metric.unit == "share"
    tables = [samples, *([list(casual.samples.values())] if casual else [])]
    kinds = [series(players_text(some[0].matchup.bots), (estimate(each, metric) for each in some)) for some in tables]
    is_one_size = len({each.matchup.variant.players for each in samples}) == 1
    fair = fairness.fair_share(samples[0]) if metric.topic in fairness.TOPICS and is_one_size else None
    plot = Bars([*map(label_of, samples)], kinds, "", is_share, fair, "fair share", horizontal=True)
    if metric.name == "last_mover_wins":
        title, parts = "Their winning move", topic("last_mover", samples)
    else:
        title, parts = "Each card", [e for e in topic(metric.topic, samples) if e.card and e.family == metric.family]
    if not (parts := [each for each in parts if occurs(each, samples)]):
        return Chart("focus", metric.label, plot)
    names = [each.card or each.label.removeprefix(_LAST_PLAYER) for each in parts]
    beside = Bars(names, series_by_sample(samples, parts, comparison.baseline), "", is_share, horizontal=True)
    title += f": {kinds[0].label}" if casual else ""
    return Chart("focus", metric.label, Panels([("By who plays", plot), (title, beside)]))
