"""The report of `compare`."""

import itertools
from typing import Any

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.catalog.metrics import HEADLINE
from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting.frames import comparison_frame, summary_frame
from intrigo_balance.reporting.parts import (
    BOTS_NOTE,
    about,
    cautions,
    label_of,
    metric_table,
    run_json,
    subtitle,
)
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Paragraph, Report
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.variant import describe_changes
from intrigo_balance.variant.wording import listed


def comparison_tables(comparison: Comparison) -> dict[str, Any]:
    tables = {"summary.csv": summary_frame(comparison.samples)}
    if comparison.against_baseline:
        tables["comparison.csv"] = comparison_frame(itertools.chain(*comparison.against_baseline))
    if comparison.between_variants:
        tables["pairs.csv"] = comparison_frame(itertools.chain(*comparison.between_variants))
    if comparison.robust:
        tables["robustness.csv"] = said.robustness_frame(comparison)
    return tables


def comparison_json(command: str, comparison: Comparison, **more: Any) -> str:
    baseline = label_of(comparison.baseline) if comparison.baseline else None
    chosen = {"baseline": baseline, "precision": comparison.precision, "robust": comparison.robust, **more}
    return run_json(command, comparison.settings, comparison.samples, chosen)


def compare_report(comparison: Comparison) -> Report:
    samples, warnings = comparison.samples, cautions(comparison.settings, comparison.samples)
    pairs = comparison.against_baseline + comparison.between_variants
    blocks, summary = [*warnings], [*warnings]
    for differences in pairs:
        blocks += _pair(comparison, differences, brief=False)
    for differences in comparison.against_baseline or pairs:
        summary += _pair(comparison, differences, brief=True)

    headline = [each for some in comparison.against_baseline or pairs for each in some if each.metric.headline]
    blocks += [Heading("All the differences")]
    blocks += said.forest("differences", "What changes, and how sure that is", headline, by_variant=True)
    blocks += [said.VERDICTS_NOTE, *said.robustness_notes(comparison)]
    for number, differences in enumerate(comparison.against_baseline or pairs, 1):
        others = [each for each in said.ranked(differences, headline=False) if each.size >= 1]
        blocks += said.forest(f"exploratory_{number}", "Other figures that clearly change", others, by_variant=True)
    title = listed(map(label_of, comparison.variants))
    return Report(
        f"{title} against {label_of(comparison.baseline)}" if comparison.baseline else f"{title}, compared",
        subtitle(comparison.settings, samples),
        blocks + about(samples),
        [*summary, *said.robustness_notes(comparison), BOTS_NOTE],
        comparison_tables(comparison),
        {"run.json": comparison_json("compare", comparison)},
    )


def _pair(comparison: Comparison, differences: list[Difference], brief: bool) -> list[Block]:
    by_label = {label_of(sample): sample for sample in comparison.samples}
    ours, theirs = by_label[differences[0].variant], by_label[differences[0].against]
    changes = describe_changes(ours.matchup.variant, theirs.matchup.variant)
    blocks: list[Block] = [Heading(f"{label_of(ours)} against {label_of(theirs)}")]
    blocks.append(Bullets(changes) if changes else Paragraph("The rules are the same."))
    blocks += said.findings(comparison, differences, brief)
    return blocks if brief else blocks + metric_table([ours, theirs], HEADLINE, differences)
