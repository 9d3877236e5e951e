"""The report of `compare`."""

import itertools
from dataclasses import replace
from functools import partial
from typing import Any

from pandas import DataFrame

from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting import overview
from intrigo_balance.reporting.changes import VERDICTS_NOTE, Changes
from intrigo_balance.reporting.findings import Finding
from intrigo_balance.reporting.focus import focused
from intrigo_balance.reporting.frames import by_skill_frame, comparison_frame, summary_frame
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.parts import (
    BOTS_NOTE,
    about,
    cautions,
    label_of,
    measured,
    metric_table,
    occurs,
    players_text,
    run_json,
    subtitle,
    the_rules,
    unsettled,
)
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Heading, Paragraph, Report, Table, Verdict
from intrigo_balance.reporting.robustness import robustness_frame, robustness_notes
from intrigo_balance.reporting.whom import CASUAL
from intrigo_balance.studies.compare import Comparison, by_other_bots
from intrigo_balance.variant.wording import listed

_SENTENCES = 3


def comparison_tables(comparison: Comparison) -> dict[str, Any]:
    tables = {"summary.csv": summary_frame(comparison.samples)}
    if comparison.against_baseline:
        tables["comparison.csv"] = comparison_frame(itertools.chain(*comparison.against_baseline))
    if comparison.between_variants:
        tables["pairs.csv"] = comparison_frame(itertools.chain(*comparison.between_variants))
    if comparison.robust:
        tables["robustness.csv"] = robustness_frame(comparison)
    return tables


def by_skill_table(comparison: Comparison) -> DataFrame:
    casual, baseline = comparison.casual, label_of(comparison.baseline) if comparison.baseline else ""
    ours = {(some[0].variant, baseline): some for some in comparison.against_baseline}
    others = by_other_bots(comparison)
    tables = []
    for place, sample in enumerate(comparison.samples):
        label, kinds, in_dispute = label_of(sample), [(sample, ours)], set()
        if casual:
            kinds.append((casual.samples[label], casual.changes))
            in_dispute |= {name for whose, name in casual.figure_gaps if whose == label}
            in_dispute |= {name for *pair, name in casual.changes_in_dispute if pair == [label, baseline]}
        kinds += [(again[place], changes) for again, changes in others]
        for played, changes in kinds:
            tables.append((played, {each.metric.name: each for each in changes.get((label, baseline), ())}, in_dispute))
    return by_skill_frame(tables)


def by_skill_section(comparison: Comparison) -> list[Block]:
    """The headline figures of both kinds of player, side by side."""
    if not (casual := comparison.casual):
        return []
    players = players_text(comparison.samples[0].matchup.bots)
    method = (
        "Casual players slip on one move in five, and care little for coins. They played the same deals. The two "
        "differ where the gap between them is clear, allowing for the number of figures, and large enough to notice."
    )
    blocks: list[Block] = [Heading("Who it holds for", folded=True), Paragraph(method)]
    for sample in comparison.samples:
        label = label_of(sample)
        both = sample, casual.samples[label]
        rows = [
            [
                Cell(metric.label),
                *(with_interval(measured(each, metric), metric) for each in both),
                Cell(verdict="they differ" * ((label, metric.name) in casual.figure_gaps)),
            ]
            for metric in comparison.settings.headline
            if occurs(metric, both)
        ]
        blocks += [Heading(label, 3), Table(["", players.capitalize(), CASUAL.capitalize(), "Verdict"], rows, "lrrl")]
    return blocks


def all_cautions(comparison: Comparison) -> list[Block]:
    casual = comparison.casual.samples.values() if comparison.casual else ()
    notes = [unsettled(sample, f"the casual tables of {label_of(sample)}") for sample in casual]
    return [*cautions(comparison.settings, comparison.samples), *(Paragraph(each, "Note.") for each in notes if each)]


def who_played(comparison: Comparison) -> list[Block]:
    return about([*comparison.samples, *(comparison.casual.samples.values() if comparison.casual else ())])


def comparison_json(command: str, comparison: Comparison, **more: Any) -> str:
    baseline = label_of(comparison.baseline) if comparison.baseline else None
    chosen = {"baseline": baseline, "precision": comparison.precision, "robust": comparison.robust, **more}
    chosen["casual_tables"] = comparison.casual is not None
    return run_json(command, comparison.settings, comparison.samples, chosen)


def verdict_on(changes: Changes) -> Verdict:
    """What changes most, whether the turn order is fair, and how long it takes."""
    time = changes.of("minutes")
    now, before = rough(time.estimate, time.metric), rough(time.baseline, time.metric)
    end = "much as before" if time.verdict == "same" or now == before else f"against {before} before"
    length = (
        said.sentence(time) if said.is_clear(time) and time.size >= 1 else f"A game takes about {now} minutes, {end}."
    )
    found = [changes.whom.change(Finding(time.metric, length), time)]
    if overview.has_winners(changes.ours):
        found.insert(0, changes.whom.figure(partial(overview.turn_order, has_shrunk=changes.has_shrunk)))
    return Verdict(" ".join([changes.verdict(), *map(str, found)]))


def compare_report(comparison: Comparison) -> Report:
    samples = comparison.samples
    pairs = [Changes(comparison, each) for each in comparison.against_baseline + comparison.between_variants]
    main = pairs[: len(comparison.against_baseline)] or pairs
    opening = [_verdict(main), *all_cautions(comparison), Heading("The rules")]
    for pair in main:
        opening += [Heading(_title(pair), 3)] if main[1:] else []
        opening += the_rules(pair.ours.matchup.variant, pair.theirs.matchup.variant)
    blocks, summary = [*opening, Heading("What changes"), *_findings(main), said.PLAYERS_NOTE], [*opening]
    for number, pair in enumerate(pairs, 1):
        told = [str(each) for each in pair.findings]
        blocks += [Heading(_title(pair), folded=True), *([Bullets(told)] if told else []), *pair.the_rest()]
        blocks += pair.charts(f"_{number}" if number > 1 else "")
        blocks += [
            *metric_table([pair.ours, pair.theirs], comparison.settings.headline, pair.differences),
            VERDICTS_NOTE,
        ]
    for pair in main:
        summary += [Heading(f"What changes: {_title(pair)}"), *said.top_findings(pair.findings), *pair.the_rest()]
    title = listed(map(label_of, comparison.variants))
    report = Report(
        f"{title} against {label_of(comparison.baseline)}" if comparison.baseline else f"{title}, compared",
        subtitle(comparison.settings, samples),
        [
            *blocks,
            *by_skill_section(comparison),
            *who_played(comparison),
            overview.ORDER_NOTE,
            *robustness_notes(comparison),
        ],
        [*summary, said.PLAYERS_NOTE, *robustness_notes(comparison), BOTS_NOTE],
        {**comparison_tables(comparison), "by_skill.csv": by_skill_table(comparison)},
        {"run.json": comparison_json("compare", comparison)},
    )
    return focused(report, comparison)


def _title(pair: Changes) -> str:
    return f"{label_of(pair.ours)} against {label_of(pair.theirs)}"


def _verdict(pairs: list[Changes]) -> Verdict:
    """A sentence for each pair, from the one that differs most."""
    if len(pairs) == 1:
        return verdict_on(pairs[0])
    ranked = sorted(pairs, key=lambda pair: -sum(each.weight for each in pair.findings))
    told = ranked if len(ranked) <= _SENTENCES else ranked[: _SENTENCES - 1]
    sentences = [pair.verdict(label_of(pair.ours)) for pair in told]
    if pairs[0].comparison.baseline:  # which need be named only once
        sentences[1:] = [each.removeprefix(f"Compared with {label_of(pairs[0].theirs)}, ") for each in sentences[1:]]
    if len(told) < len(ranked):
        sentences.append(f"The other {len(ranked) - len(told)} comparisons show less; each has its own part below.")
    return Verdict(" ".join(sentences))


def _findings(pairs: list[Changes]) -> list[Block]:
    """Each pair's weightiest finding comes before any pair's second."""
    if len(pairs) == 1:
        return [*said.top_findings(pairs[0].findings), *pairs[0].the_rest()]
    placed = []
    for pair in pairs:
        name = label_of(pair.ours) if pair.comparison.baseline else _title(pair)
        for place, each in enumerate(pair.findings):
            named = replace(each, sentence=f"{name}: {each.sentence}", gist=f"{each.gist} ({name})")
            placed.append((place, -each.weight, named))
    found = [finding for *_, finding in sorted(placed, key=lambda each: each[:2])]
    return said.top_findings(found) or [Paragraph("These games show no clear change.")]
