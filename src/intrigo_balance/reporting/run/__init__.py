"""The report of `run`: what to take to the table, what changes, how games are won and where the money goes."""

from collections.abc import Iterator

from intrigo_balance.catalog.metrics import HEADLINE
from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting.compare import comparison_json, comparison_tables
from intrigo_balance.reporting.frames import game_frames
from intrigo_balance.reporting.parts import BOTS_NOTE, about, cautions, label_of, metric_table, subtitle
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Paragraph, Report
from intrigo_balance.reporting.run import money, winning
from intrigo_balance.reporting.run.draft import Draft
from intrigo_balance.reporting.run.opening import take_to_the_table
from intrigo_balance.studies.run import Run


def run_report(run: Run) -> Report:
    comparison, variant = run.comparison, run.sample.matchup.variant
    draft = Draft(comparison, comparison_tables(comparison))
    opening = [*take_to_the_table(run), *cautions(comparison.settings, comparison.samples)]
    draft.add(*([Paragraph(variant.description)] if variant.description else []), *opening)
    summary: list[Block] = [*opening]

    if comparison.baseline:
        heading, differences = (
            Heading(f"What changes from {label_of(comparison.baseline)}"),
            draft.differences,
        )
        summary += [heading, *said.findings(comparison, differences, brief=True)]
        draft.add(heading, *said.findings(comparison, differences))
        headline = [each for each in differences if each.metric.headline]
        others = [each for each in said.ranked(differences, headline=False) if each.size >= 1]
        draft.add(*said.forest("differences", "What changes, and how sure that is", headline))
        draft.table(HEADLINE)
        draft.add(said.VERDICTS_NOTE, *said.robustness_notes(comparison))
    else:
        others = []
        in_short: list[Block] = [
            Heading("How the game goes"),
            Bullets([*winning.in_short(draft), *money.in_short(draft)]),
        ]
        summary += in_short
        draft.add(*in_short)
        draft.table(HEADLINE)
    summary += metric_table(comparison.samples, [*winning.wins_by_bot(draft), *HEADLINE], draft.differences, wide=False)

    winning.write(draft)
    money.write(draft)
    if others:
        draft.add(Heading("Every other clear change"))
        draft.add(*said.forest("exploratory", "Other figures that clearly change", others))
    draft.add(*about(comparison.samples))

    def records() -> Iterator[str]:
        return (chapter.decode() for chapter in run.records.chapters()) if run.records else iter(())

    return Report(
        variant.name,
        subtitle(comparison.settings, comparison.samples),
        draft.blocks,
        [*summary, *said.robustness_notes(comparison), BOTS_NOTE],
        {**draft.tables, "games.csv": lambda: game_frames(run.sample)},
        {"run.json": comparison_json("run", comparison), **({"games.jsonl": records} if run.records else {})},
    )
