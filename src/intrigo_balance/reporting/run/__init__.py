"""The report of `run`: a verdict, the scorecard and the rules; and folded away, how games are won and the money."""

from collections.abc import Iterator

from intrigo_balance.reporting import compare, packing, people
from intrigo_balance.reporting.focus import focused
from intrigo_balance.reporting.frames import by_skill_frame, comparison_tables, game_frames
from intrigo_balance.reporting.render.document import Heading, Paragraph, Report
from intrigo_balance.reporting.run import deciding, money, winning
from intrigo_balance.reporting.run.builder import ReportBuilder
from intrigo_balance.reporting.scorecard import first_screen, scorecard
from intrigo_balance.reporting.sheet import sheet_page
from intrigo_balance.reporting.small_print import VERDICTS_NOTE, subtitle, the_rules
from intrigo_balance.reporting.typical import typical_pages
from intrigo_balance.reporting.verdict import verdict_on
from intrigo_balance.studies.run import Run


def run_report(run: Run) -> Report:
    comparison, settings, variant = run.comparison, run.comparison.settings, run.sample.matchup.variant
    (assessment,) = comparison.assessments
    findings = assessment.findings
    builder = ReportBuilder(findings, {**comparison_tables(comparison), "by_skill.csv": by_skill_frame(comparison)})
    opening = [verdict_on(assessment), *people.on_neighbours(run.neighbours), *people.on_holding_out(run.holdout)]
    opening += [*compare.all_cautions(comparison), *scorecard([assessment], settings.focus)]
    rules, (ducats, *others) = (
        the_rules(variant, run.box, people.head_starts(run.sample.matchup.bots)),
        packing.what_to_bring(findings, run.box, run.ducats_needed),
    )

    builder.add(*opening, Heading("Take this to the table"))
    builder.add(*([Paragraph(variant.description)] if variant.description else []), *rules, ducats, *others)
    if findings.changes:
        builder.add(Heading(f"What changes from {findings.against}"), *compare.changes(findings, comparison))
    builder.add(Heading("The main figures", folded=True))
    builder.table([*settings.headline, *builder.topic("written")])
    builder.add(VERDICTS_NOTE)
    winning.write(builder)
    deciding.write(builder, run.outlook)
    money.write(builder)
    builder.add(*compare.closing(comparison))

    def records() -> Iterator[str]:
        return (chapter.decode() for chapter in run.records.chapters()) if run.records else iter(())

    report = Report(
        variant.name,
        subtitle(settings, comparison.samples),
        builder.blocks,
        first_screen(
            opening, compare.failed_checks(comparison), [ducats], rules, packing.lacking_parts(variant, run.box)
        ),
        {**builder.tables, "games.csv": lambda: game_frames(run.sample)},
        {
            "run.json": compare.comparison_json("run", comparison),
            "sheet.html": sheet_page(findings, run.box, run.ducats_needed),
            **typical_pages(comparison),
            **({"games.jsonl": records} if run.records else {}),
        },
    )
    return focused(report, comparison)
