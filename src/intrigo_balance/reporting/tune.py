"""The report of `tune`. All its figures are from the confirmation; those of the search are in trials.csv alone."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from pandas import DataFrame

from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting import compare, packing, words
from intrigo_balance.reporting.combinations import cell_values, doubts, not_played, unplayable_frame
from intrigo_balance.reporting.figures import label_of, metric_table, series
from intrigo_balance.reporting.focus import focused
from intrigo_balance.reporting.frames import comparison_tables, run_json, summary_frame
from intrigo_balance.reporting.numbers import with_interval
from intrigo_balance.reporting.render.document import (
    Block,
    Bullets,
    Cell,
    Chart,
    Code,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
    fullest,
)
from intrigo_balance.reporting.render.plots import Bars, Lines, Panels, Series
from intrigo_balance.reporting.scorecard import MOST_WORDS, first_screen, scorecard
from intrigo_balance.reporting.sheet import sheet_page
from intrigo_balance.reporting.small_print import VERDICTS_NOTE, about, subtitle, the_rules
from intrigo_balance.reporting.tuned_files import Origin, command, variant_file
from intrigo_balance.reporting.verdict import answer, goal, side_effects, verdict_on
from intrigo_balance.studies.aims import Assessment, TargetCheck
from intrigo_balance.studies.tune import Trial, Tuning
from intrigo_balance.variant import describe_changes, load_variant

_STANDING_COLUMNS = ["target", "metric", "estimate", "low", "high", "at_least", "at_most", "met", "sure", "miss"]
_RANKING = Note(
    "Rules that meet every target rank first, the smallest change at the top: the fewest rules changed, then the "
    "least distance. The others follow by how far they miss. A variant named in a target played the same deals, "
    "and the difference between the two is what is judged, which is surer than their separate intervals suggest."
)


def tune_report(tuning: Tuning, origin: Origin, ducats_needed: Interval) -> Report:
    grid, comparison, samples = tuning.grid, tuning.comparison, tuning.samples
    settings, typed = comparison.settings, command(tuning, origin)
    played, title = subtitle(settings, samples, "set of rules"), f"{grid.start.name}, tuned"
    best, box = comparison.assessments[0], load_variant("standard", box=origin.box)
    verdict, card = verdict_on(best, _outcome(tuning)), scorecard([best], settings.focus)
    bring = packing.what_to_bring(best.findings, box, ducats_needed)

    blocks = [
        verdict,
        *doubts(settings, samples, grid, brief=False),
        *_proposals(tuning, 3),
        Heading("best.yaml"),
        *card,
    ]
    blocks += [Heading("Take this to the table"), *the_rules(samples[0].matchup.variant, box), *bring]
    blocks += [
        Heading("The targets and the candidates", folded=True),
        _targets_chart(tuning),
        _figures_table(tuning),
        _RANKING,
    ]
    for findings in (each.findings for each in comparison.assessments if each.findings.changes):
        blocks += [Heading(f"All that {findings.label}.yaml changes", folded=True), *compare.changes(findings)]
        blocks += metric_table([findings.ours, tuning.references[0]], settings.headline, findings.differences)
    blocks += [Heading("The search", folded=True), _search_text(tuning), _search_chart(tuning), Code(typed)]
    blocks += not_played(grid, tuning.searched.unplayable, brief=False)
    opening = [verdict, *doubts(settings, samples, grid, brief=True)]
    fitting = fullest(([*opening, *_proposals(tuning, most)] for most in (3, 2, 1)), MOST_WORDS)
    more = {
        "start": {"variant": grid.start.label, "rules": grid.start.rules()},
        "vary": [str(axis) for axis in grid.axes],
        "targets": [target.text for target in tuning.targets],
        "keep": list(origin.kept),
        "trials": tuning.searched.most_trials,
        "search_seed": tuning.searched.settings.seed,
        "met": not tuning.candidates[0].miss,
    }
    files = {f"{each.variant.label}.yaml": _file(tuning, each, origin, typed, played) for each in tuning.candidates}
    files["sheet.html"] = sheet_page(best.findings, box, ducats_needed, title)
    report = Report(
        title,
        played,
        [*blocks, *about(samples), VERDICTS_NOTE, packing.TIME_NOTE],
        first_screen(
            fitting, _next_steps(tuning), not_played(grid, tuning.searched.unplayable, brief=True), card, bring
        ),
        {
            **comparison_tables(comparison),
            "summary.csv": summary_frame(samples),
            "candidates.csv": _candidates_frame(tuning),
            "trials.csv": _trials_frame(tuning),
            "invalid.csv": unplayable_frame(grid, tuning.searched.unplayable),
        },
        {**files, "run.json": run_json("tune", settings, samples, more)},
    )
    first = replace(comparison, variants=samples[:1], against_baseline=comparison.against_baseline[:1], aims=())
    return focused(report, first)


def _outcome(tuning: Tuning) -> str:
    best, targets = tuning.candidates[0], "the target" + "s" * (len(tuning.targets) > 1)
    meet = "meet" if all(each.is_sure for each in best.checks) else "seem to meet"
    if best.miss:
        return f"No candidate meets {targets}; the nearest is best.yaml."
    if not best.change:
        return f"The starting rules already {meet} {targets}."
    also = " So do the starting rules." * all(each.is_met for each in tuning.reference_checks[0])
    return f"The rules in best.yaml {meet} {targets}.{also}"


def _proposals(tuning: Tuning, most_effects: int) -> list[Block]:
    """Each with its rules, its figures, and what else it does. Its largest costs are told however few the words."""

    def told(trial: Trial, assessment: Assessment) -> str:
        rules = describe_changes(trial.variant, tuning.grid.start) or ["The starting rules."]
        doubtful = [answer(assessment.findings, each, False) for each in trial.checks if each.answer != "yes"]
        answers = (
            [answer(assessment.findings, e) for e in trial.checks] if most_effects > 1 else doubtful or ["On target."]
        )
        effects = side_effects(assessment, max(most_effects, min(len(assessment.costs), 3)))
        return " ".join([f"{trial.variant.label}.yaml:", *rules, *answers, effects])

    if not (tuning.candidates[0].change or tuning.candidates[0].miss):
        return []
    items = list(map(told, tuning.candidates, tuning.comparison.assessments))
    order = "nearest" if any(trial.miss for trial in tuning.candidates) else "simplest"
    legend = [Note(text) for text in [words.legend(items)] if text]
    return [
        Heading(f"Proposals, {order} first" if items[1:] else "The proposal"),
        Bullets(items, numbered=True),
        *legend,
    ]


def _next_steps(tuning: Tuning) -> list[Block]:
    """For the terminal alone, since a page may be read by those who have no such program."""
    searched, best = tuning.searched, tuning.candidates[0]
    steps = [
        (not all(each.is_sure for each in best.checks), "More --games may settle what is unclear."),
        (best.miss and searched.needing_parts, "--any-parts also tries rules that need more than the box."),
        (best.miss and not tuning.grid.axes, "--vary tries other numbers than the cookbook's."),
        (tuning.grid.axes and not searched.is_exhausted, "More --trials may find better rules."),
    ]
    return [Note(text) for text in [" ".join(step for applies, step in steps if applies)] if text]


def _word(check: TargetCheck) -> str:
    missed = "missed, as too many games have no winner" if check.lacks_winners else "missed"
    return ("met" if check.is_met else missed) + ("" if check.is_sure else ", but too close to be sure")


def _figure(check: TargetCheck) -> Cell:
    return with_interval(check.figure, check.target.metric)


def _all_checks(tuning: Tuning) -> list[Sequence[TargetCheck]]:
    """In the order of the samples."""
    return [*(each.checks for each in tuning.candidates), *tuning.reference_checks]


def _figures_table(tuning: Tuning) -> Table:
    rows: list[list[str | Cell]] = [
        [label_of(sample), target.text, _figure(check), Cell(verdict=_word(check))]
        for sample, checks in zip(tuning.samples, _all_checks(tuning), strict=True)
        for target, check in zip(tuning.targets, checks, strict=True)
    ]
    return Table(["Rules", "Target", "Figure", "Verdict"], rows, "llrl")


def _targets_chart(tuning: Tuning) -> Chart:
    labels, panels = [label_of(sample) for sample in tuning.samples], []
    line = "the bound" if all(len(each.limits) == 1 for each in tuning.targets) else "the bound nearest to the best"
    for checks in zip(*_all_checks(tuning), strict=True):
        best = checks[0]
        metric, edge = best.target.metric, min(zip((room.estimate for room in best.rooms), best.edges, strict=True))[1]
        bars = Bars(
            labels, [series("", (each.figure for each in checks))], "", metric.unit == "share",
            edge if math.isfinite(edge) else None, line, horizontal=True,
        )  # fmt: skip
        panels.append((f"{metric.label}: {goal(best)}", bars))
    return Chart("targets", "The candidates against each target, on fresh seeds", Panels(panels))


def _search_text(tuning: Tuning) -> Paragraph:
    searched, sizes = tuning.searched, [len(each.recipes) for each in tuning.searched.trials]
    if tuning.grid.axes:
        text = f"It tried {len(sizes):,} of {counted(tuning.grid.size, 'combination')}, at quick effort."
        if searched.is_exhausted or len(sizes) < searched.most_trials:
            text += " It found no other that makes a new game."
    else:
        text = f"It tried {counted(sizes.count(1), 'house rule')} of the cookbook alone, and "
        text += f"{counted(sum(size > 1 for size in sizes), 'combination')} of the best."
        text += f" Another {searched.needing_parts} need parts that the box lacks." * bool(searched.needing_parts)
    return Paragraph(
        f"{text} The best of many noisy trials flatters itself, so the figures here come from playing the candidates "
        "again, with fresh deals and fresh bots."
    )


def _search_chart(tuning: Tuning) -> Chart:
    misses = [trial.miss for trial in tuning.searched.trials]
    lines = [Series("nearest so far", list(itertools.accumulate(misses, min))), Series("trial", misses, muted=True)]
    plot = Lines(range(1, len(misses) + 1), lines, "Trial", "Miss, in margins")
    return Chart("search", "How near each trial came, by the search's own rough figures", plot)


def _file(tuning: Tuning, trial: Trial, origin: Origin, typed: str, played: str) -> str:
    targets = listed(target.text for target in tuning.targets)
    missed = listed(each.target.text for each in trial.checks if not each.is_met)
    description = f"Tuned for {targets}" + (f", but misses {missed}." if trial.miss else ".")
    comments = ["Found by:", f"  {typed}", f"Measured on fresh seeds, with 95% intervals: {played}."]
    comments += [
        f"  {e.target.text}: {_word(e)}. {e.target.metric.label}: {_figure(e)}; wanted {goal(e)}." for e in trial.checks
    ]
    return variant_file(trial.variant, tuning, origin, description, comments)


def _check_row(check: TargetCheck) -> tuple[object, ...]:
    target, figure = check.target, check.figure
    edges = {limit.side: edge for limit, edge in zip(target.limits, check.edges, strict=True)}
    return (
        target.text, target.metric.name, figure.estimate, figure.low, figure.high, edges.get(1, math.nan),
        edges.get(-1, math.nan), check.is_met, check.is_sure, check.miss,
    )  # fmt: skip


def _keys(tuning: Tuning) -> list[str]:
    return tuning.grid.keys or ["recipes"]


def _values(tuning: Tuning, trial: Trial) -> list[object]:
    return (
        cell_values(tuning.grid, trial.cell) if tuning.grid.axes else [" + ".join(each.name for each in trial.recipes)]
    )


def _candidates_frame(tuning: Tuning) -> DataFrame:
    keys = _keys(tuning)
    heads = [(rank, *_values(tuning, e), e.change) for rank, e in enumerate(tuning.candidates, 1)]
    blank = (None,) * len(heads[0])  # the starting rules and the variants in targets have no rank
    rows = [
        (label_of(sample), *(head or blank), *_check_row(check))
        for sample, checks, head in itertools.zip_longest(tuning.samples, _all_checks(tuning), heads)
        for check in checks
    ]
    frame = DataFrame(rows, columns=["variant", "rank", *keys, "change", *_STANDING_COLUMNS])
    return frame.astype({name: "Int64" for name in ("rank", *keys) if frame[name].dtype.kind == "f"})


def _trials_frame(tuning: Tuning) -> DataFrame:
    confirmed = {each.cell: each.variant.label for each in tuning.candidates}
    rows = [
        (place, *_values(tuning, trial), trial.change, *_check_row(each), confirmed.get(trial.cell))
        for place, trial in enumerate(tuning.searched.trials, 1)
        for each in trial.checks
    ]
    return DataFrame(rows, columns=["trial", *_keys(tuning), "change", *_STANDING_COLUMNS, "confirmed_as"])
