"""The report of `compare`, and the parts that `run` and `tune` share with it."""

from typing import Any

from intrigo_balance.analysis.caveats import Caveat
from intrigo_balance.analysis.findings import Findings
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.catalog.words import listed
from intrigo_balance.reporting import words
from intrigo_balance.reporting.figures import label_of, metric_table
from intrigo_balance.reporting.focus import focused
from intrigo_balance.reporting.frames import by_skill_frame, comparison_tables, run_json
from intrigo_balance.reporting.packing import TIME_NOTE, lacking_parts
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Heading, Note, Paragraph, Report, Table
from intrigo_balance.reporting.scorecard import first_screen, scorecard
from intrigo_balance.reporting.small_print import VERDICTS_NOTE, about, cautions, players_text, subtitle, the_rules
from intrigo_balance.reporting.typical import links, typical_pages
from intrigo_balance.reporting.verdict import verdict_on, verdict_on_several
from intrigo_balance.studies.aims import Assessment
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.variant import Variant


def compare_report(comparison: Comparison, box: Variant) -> Report:
    own, settings = comparison.assessments, comparison.settings
    between = [Assessment(each) for each in comparison.pairs]
    main = own if comparison.baseline or any(comparison.aims) else between
    named = {each.findings.label if main is own else _title(each.findings): each for each in main}
    opening = [verdict_on_several(named) if main[1:] else verdict_on(main[0]), *all_cautions(comparison)]
    opening += scorecard(own if main[1:] else main, settings.focus)
    blocks = [*opening]
    for each in [*own, *between] if main is own else between:
        findings, rules = each.findings, each.findings.ours.matchup.variant
        blocks += [Heading(_title(findings), folded=each not in main)]
        if main[1:] or each not in main:
            verdict = verdict_on(each)
            blocks += [Paragraph(verdict.text, verdict.advice), *scorecard([each], settings.focus)]
        blocks += the_rules(rules, findings.theirs.matchup.variant if findings.theirs else box)
        blocks += [*lacking_parts(rules, box), *changes(findings, comparison)]
    blocks += [Heading("The main figures", folded=True)]
    for findings in (each.findings for each in [*own, *between] if each.findings.theirs):
        blocks += metric_table(
            [*filter(None, (findings.ours, findings.theirs))], settings.headline, findings.differences
        )
    title = listed(map(label_of, comparison.variants))
    report = Report(
        f"{title} against {label_of(comparison.baseline)}" if comparison.baseline else f"{title}, compared",
        subtitle(settings, comparison.samples),
        [*blocks, VERDICTS_NOTE, *closing(comparison)],
        first_screen(
            opening,
            failed_checks(comparison),
            *(lacking_parts(e.matchup.variant, box, True) for e in comparison.variants),
        ),
        {**comparison_tables(comparison), "by_skill.csv": by_skill_frame(comparison)},
        {"run.json": comparison_json("compare", comparison), **typical_pages(comparison)},
    )
    return focused(report, comparison)


def _title(findings: Findings) -> str:
    return f"{findings.label} against {findings.against}" if findings.theirs else findings.label


def changes(findings: Findings, comparison: Comparison | None = None) -> list[Block]:
    """With links to the typical games of `comparison`."""
    told = [words.sentence(each) for each in findings.changes]
    return [Bullets(told, True, links(comparison, findings) if comparison else {})] if told else []


def all_cautions(comparison: Comparison) -> list[Block]:
    more = [Caveat("no_baseline", label, {}) for label in comparison.aims_left_out]
    return cautions(comparison.settings, comparison.samples, more)


def comparison_json(command: str, comparison: Comparison, **more: Any) -> str:
    baseline = label_of(comparison.baseline) if comparison.baseline else None
    chosen = {"baseline": baseline, "precision": comparison.precision, "robust": comparison.robust, **more}
    chosen["casual_tables"] = comparison.casual is not None
    chosen["aims"] = {each.findings.label: [aim.target.text for aim in each.aims] for each in comparison.assessments}
    return run_json(command, comparison.settings, comparison.samples, chosen)


def closing(comparison: Comparison) -> list[Block]:
    casual = comparison.casual.samples.values() if comparison.casual else ()
    return [*_robustness(comparison), *_by_skill(comparison), *about([*comparison.samples, *casual]), TIME_NOTE]


def _main_metrics(comparison: Comparison, findings: Findings) -> list[Metric]:
    metrics = [*comparison.settings.headline, *(each.metric for each in findings.changes)]
    return list({metric.name: metric for metric in metrics}.values())


def _checked(comparison: Comparison, failed_only: bool) -> list[str]:
    every = [each.findings for each in comparison.assessments] + ([] if comparison.baseline else comparison.pairs)
    return [
        f"{_title(findings)}: " * bool(every[1:]) + f"{words.statement(each)}. {words.standing(each)}"
        for findings in every
        for each in findings.shown(_main_metrics(comparison, findings))
        if each.fails or (each.checks and not failed_only)
    ]


def failed_checks(comparison: Comparison) -> list[Block]:
    return [Bullets(failed)] if comparison.robust and (failed := _checked(comparison, failed_only=True)) else []


def _robustness(comparison: Comparison) -> list[Block]:
    if not comparison.robust:
        return []
    games = {check: again[0].matchup.games for check, again in comparison.checks.items()}
    fewer = [f"{n:,} with {check}" for check, n in games.items() if 4 * n < comparison.samples[0].matchup.games]
    left_out = [f"{check} ({why})" for check, why in comparison.checks_left_out.items()]
    what = (
        "the change that it finds" if comparison.samples[1:] else "how far it is from a fair share, or else from ours"
    )
    notes = [
        (games, f"Findings were checked again with {listed(games)}, one at a time. After a check stands {what}."),
        (fewer, f"Slow checks had fewer games, and so confirm less: {listed(fewer)}."),
        (left_out, f"Not checked: {'; '.join(left_out)}."),
    ]
    told = Bullets(_checked(comparison, failed_only=False))
    return [Heading("Does it hold?", folded=True), told, Note(" ".join(text for some, text in notes if some))]


def _by_skill(comparison: Comparison) -> list[Block]:
    if not comparison.casual:
        return []
    method = (
        "Casual players overlook threats and clever hires, and care little for coins. "
        f"The two kinds differ ({words.CASUAL}) where the gap in a figure or in its change is clear, and large enough "
        "to notice."
    )
    blocks: list[Block] = [Heading("Who it holds for", folded=True), Paragraph(method)]
    header = ["", players_text(comparison.samples[0].matchup.bots).capitalize(), "Casual players"]
    for findings in (each.findings for each in comparison.assessments):
        casual = findings.among_casual or findings
        metrics = {each.metric.name: each.metric for each in casual.changes}
        metrics = {each.name: each for each in _main_metrics(comparison, findings)} | metrics
        rows = [
            [Cell(ours.metric.label + words.marks(ours.as_figure))]
            + [Cell(" → ".join(filter(None, words.both(e)[::-1])), verdict=e.shown_as) for e in (ours, theirs)]
            for ours, theirs in ((findings[metric], casual[metric]) for metric in metrics.values())
            if ours.occurs or theirs.occurs
        ]
        blocks += [Heading(findings.label, 3), Table(header, rows)]
    return blocks
