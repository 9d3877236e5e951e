"""The report of `run`: a verdict, the rules and the findings; and folded away, how games are won and the money."""

from collections.abc import Iterator

from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting import overview
from intrigo_balance.reporting.changes import VERDICTS_NOTE, Changes
from intrigo_balance.reporting.compare import (
    all_cautions,
    by_skill_section,
    by_skill_table,
    comparison_json,
    comparison_tables,
    verdict_on,
    who_played,
)
from intrigo_balance.reporting.focus import focused
from intrigo_balance.reporting.frames import game_frames
from intrigo_balance.reporting.packing import TIME_NOTE, take_to_the_table
from intrigo_balance.reporting.parts import BOTS_NOTE, label_of, metric_table, subtitle
from intrigo_balance.reporting.render.document import Block, Heading, Note, Paragraph, Report, Verdict
from intrigo_balance.reporting.robustness import own_figures, robustness_notes
from intrigo_balance.reporting.run import deciding, money, winning
from intrigo_balance.reporting.run.builder import ReportBuilder
from intrigo_balance.reporting.sheet import sheet_page
from intrigo_balance.studies.run import Run


def run_report(run: Run) -> Report:
    comparison, sample, variant = run.comparison, run.sample, run.sample.matchup.variant
    builder = ReportBuilder(comparison, {**comparison_tables(comparison), "by_skill.csv": by_skill_table(comparison)})
    whom, headline = builder.whom, comparison.settings.headline
    changes = Changes(comparison, builder.differences) if comparison.baseline else None
    verdict = verdict_on(changes) if changes else Verdict(" ".join(map(str, whom.figures(overview.verdict))))
    opening = [verdict, *all_cautions(comparison)]
    heading, *rules = take_to_the_table(sample, run.box, run.ducats_needed, comparison.casual)
    findings: list[Block] = [Heading("How the game goes"), *said.top_findings(whom.figures(overview.findings))]
    if changes:
        findings = [Heading(f"What changes from {label_of(changes.theirs)}"), *said.top_findings(changes.findings)]
        findings += changes.the_rest()
    findings += [said.PLAYERS_NOTE, *own_figures(comparison)]

    builder.add(*opening, heading, *([Paragraph(variant.description)] if variant.description else []), *rules)
    builder.add(Note("sheet.html, in the same folder, has all of this on one page to print."), *findings)
    builder.add(Heading("The main figures", folded=True))
    if changes:
        builder.add(*said.other_findings(changes.findings), *changes.charts())
    builder.table(headline)
    builder.add(VERDICTS_NOTE if changes else Note("Sums of ducats and hires are for the whole table."))
    builder.add(overview.ORDER_NOTE, *robustness_notes(comparison))
    winning.write(builder)
    deciding.write(builder, run.outlook)
    money.write(builder)
    builder.add(*by_skill_section(comparison), *who_played(comparison), TIME_NOTE)

    def records() -> Iterator[str]:
        return (chapter.decode() for chapter in run.records.chapters()) if run.records else iter(())

    table = metric_table(comparison.samples, [*winning.wins_by_bot(builder), *headline], builder.differences, True)
    told, against = (changes.findings, label_of(changes.theirs)) if changes else ((), "")
    report = Report(
        variant.name,
        subtitle(comparison.settings, comparison.samples),
        builder.blocks,
        [*opening, heading, *rules, *findings, *table, *robustness_notes(comparison), BOTS_NOTE],
        {**builder.tables, "games.csv": lambda: game_frames(sample)},
        {
            "run.json": comparison_json("run", comparison),
            "sheet.html": sheet_page(sample, run.box, run.ducats_needed, told, against, casual=comparison.casual),
            **({"games.jsonl": records} if run.records else {}),
        },
    )
    return focused(report, comparison)
