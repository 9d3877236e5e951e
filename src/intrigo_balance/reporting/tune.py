"""The report of `tune`. All its figures are from the confirmation; those of the search are in trials.csv alone."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from pandas import DataFrame

from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting import fixes
from intrigo_balance.reporting.changes import VERDICTS_NOTE, Changes
from intrigo_balance.reporting.combinations import cell_values, doubts, not_played, unplayable_frame
from intrigo_balance.reporting.compare import comparison_tables
from intrigo_balance.reporting.focus import focused
from intrigo_balance.reporting.frames import summary_frame
from intrigo_balance.reporting.numbers import number, signed, with_interval
from intrigo_balance.reporting.packing import TIME_NOTE, take_to_the_table
from intrigo_balance.reporting.parts import BOTS_NOTE, about, label_of, metric_table, run_json, series, subtitle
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
    Verdict,
)
from intrigo_balance.reporting.render.plots import Bars, Lines, Panels, Series
from intrigo_balance.reporting.sheet import sheet_page
from intrigo_balance.reporting.tuned_files import Origin, command, variant_file
from intrigo_balance.studies.grid import value_text
from intrigo_balance.studies.targets import TargetCheck
from intrigo_balance.studies.tune import Trial, Tuning
from intrigo_balance.variant import changed_keys, load_variant
from intrigo_balance.variant.keys import is_shorthand
from intrigo_balance.variant.wording import counted, listed

_STANDING_COLUMNS = ["target", "metric", "estimate", "low", "high", "at_least", "at_most", "met", "sure", "miss"]


def tune_report(tuning: Tuning, origin: Origin, ducats_needed: Interval) -> Report:
    grid, comparison, samples = tuning.grid, tuning.comparison, tuning.samples
    settings, typed = comparison.settings, command(tuning, origin)
    played = subtitle(settings, samples, "set of rules")

    best, box = samples[0], load_variant("standard", box=origin.box)
    changes = Changes(comparison, comparison.against_baseline[0])
    found = changes.findings if tuning.candidates[0].change else []
    checks = Bullets([_check_text(each) for each in tuning.candidates[0].checks])

    def opening(brief: bool) -> list[Block]:
        blocks = [
            _verdict(tuning),
            *doubts(settings, samples, grid, brief),
            *take_to_the_table(best, box, ducats_needed),
            Note("sheet.html, in the same folder, has these rules on one page to print."),
        ]
        if not grid.axes:
            blocks += [*fixes.offered(tuning), *([] if brief else fixes.side_effects(tuning))]
        elif tuning.candidates[0].change:
            heading = Heading(f"What changes from {label_of(changes.theirs)}")
            blocks += [heading, *said.top_findings(found), *changes.the_rest()]
        blocks += [Heading("The targets and the candidates", folded=True), checks]
        return blocks + (_candidates(tuning) if grid.axes else [])

    blocks = [*opening(brief=False), _targets_chart(tuning), _figures_table(tuning), _RANKING]
    if tuning.candidates[0].change:
        blocks += [Heading("The main figures", folded=True), *(said.other_findings(found) if grid.axes else [])]
        blocks += changes.charts()
        blocks += [*metric_table([best, changes.theirs], settings.headline, changes.differences), VERDICTS_NOTE]
    blocks += [Heading("The search", folded=True), _search_text(tuning), _search_chart(tuning), Code(typed)]
    blocks += not_played(grid, tuning.searched.unplayable, brief=False)
    more = {
        "start": {"variant": grid.start.label, "rules": grid.start.rules()},
        "vary": [str(axis) for axis in grid.axes],
        "targets": [target.text for target in tuning.targets],
        "trials": tuning.searched.most_trials,
        "search_seed": tuning.searched.settings.seed,
        "met": not tuning.candidates[0].miss,
    }
    files = {f"{each.variant.label}.yaml": _file(tuning, each, origin, typed, played) for each in tuning.candidates}
    files["sheet.html"] = sheet_page(
        best, box, ducats_needed, found, label_of(changes.theirs), f"{grid.start.name}, tuned"
    )
    report = Report(
        f"{grid.start.name}, tuned",
        played,
        [*blocks, *about(samples), TIME_NOTE],
        [
            *opening(brief=True),
            _search_text(tuning),
            *not_played(grid, tuning.searched.unplayable, brief=True),
            BOTS_NOTE,
        ],
        {
            **comparison_tables(comparison),
            "summary.csv": summary_frame(samples),
            "candidates.csv": _candidates_frame(tuning),
            "trials.csv": _trials_frame(tuning),
            "invalid.csv": unplayable_frame(grid, tuning.searched.unplayable),
        },
        {**files, "run.json": run_json("tune", settings, samples, more)},
    )
    return focused(report, replace(comparison, variants=[best], against_baseline=comparison.against_baseline[:1]))


_RANKING = Note(
    "Rules that meet every target rank first, the smallest change at the top: the fewest rules changed, then the "
    "least distance. The others follow by how far they miss. A variant named in a target played the same deals, "
    "and the difference between the two is what is judged, which is surer than their separate intervals suggest."
)


def _verdict(tuning: Tuning) -> Verdict:
    best = tuning.candidates[0]
    missed = [each for each in best.checks if not each.is_met]
    unsure = [each.target.text for each in best.checks if not each.is_sure]
    if missed:
        misses = listed(f"{each.target.text} {_shortfall(each)}" for each in missed)
        sentences = [f"No candidate meets the targets: the nearest, in best.yaml, misses {misses}."]
    else:
        meet = "seem to meet" if unsure else "meet"
        rules = f"These rules {meet}" if best.change else f"The starting rules already {meet}"
        sentences = [f"{rules} the target{'s' * (len(tuning.targets) > 1)}, and are in best.yaml."]
    if figures := fixes.figures(best):
        sentences.append(f"{figures}.")
    doubts = [f"for {listed(unsure)} it is too close to be sure, and more --games may settle it"] if unsure else []
    if best.change and all(each.is_met for each in tuning.reference_checks[0]):
        doubts.append("the starting rules, which are not among the combinations, meet the targets as they are")
    if text := "; ".join(doubts):
        sentences.append(f"{text[0].upper()}{text[1:]}.")
    return Verdict(" ".join(sentences))


def _shortfall(check: TargetCheck) -> str:
    metric = check.target.metric
    if check.lacks_winners:
        return f"since {check.unfinished.estimate:.1%} of its games have no winner"
    if any(math.isnan(room.estimate) for room in check.rooms):
        return "for want of a figure"
    return f"by {signed(check.miss * metric.margin, metric).removeprefix('+')}"


def _word(check: TargetCheck) -> str:
    missed = "missed, as too many games have no winner" if check.lacks_winners else "missed"
    return ("met" if check.is_met else missed) + ("" if check.is_sure else ", but too close to be sure")


def _goal(check: TargetCheck) -> str:
    """`at least 9.8, going by more_money`, or `4.00 to 5.00`."""
    limits = check.target.limits
    edges = " to ".join(number(max(edge, 0), check.target.metric) for edge in check.edges)
    if len(limits) == 1:
        words = ("above", "below") if limits[0].strict else ("at least", "at most")
        edges = f"{words[limits[0].side < 0]} {edges}"
    names = dict.fromkeys(variant.label for variant in check.target.references)
    return f"{edges}, going by {listed(names)}" if names else edges


def _check_text(check: TargetCheck) -> str:
    metric = check.target.metric
    return f"{check.target.text}: {_word(check)}. {metric.label}: {_figure(check)}; wanted {_goal(check)}."


def _figure(check: TargetCheck) -> Cell:
    """With the interval behind the verdict. Against another variant, that is as wide as the difference's."""
    figure, room, side = check.figure, check.rooms[0], check.target.limits[0].side
    if check.target.references:
        room = room.scaled(side)
        figure = Interval(figure.estimate, *(figure.estimate + end - room.estimate for end in (room.low, room.high)))
        figure = figure.within(0, 1 if check.target.metric.unit == "share" else math.inf)
    return with_interval(figure, check.target.metric)


def _changes(tuning: Tuning, trial: Trial) -> str:
    """Only those of its settings that differ from the starting rules."""
    start = tuning.grid.start
    changed = changed_keys(trial.variant, start)
    sections = {key.partition(".")[0] for key in changed}
    changed += [key for key in tuning.grid.keys if is_shorthand(key) and key.partition(".")[0] in sections]
    settings = tuning.grid.changes(trial.cell).items()
    texts = [f"{key}={value_text(value)}" for key, value in settings if key in changed]
    return ", ".join(texts) or "nothing changed"


def _candidates(tuning: Tuning) -> list[Block]:
    def told(trial: Trial) -> str:
        missed = [each.target.text for each in trial.checks if not each.is_met]
        unsure = [each.target.text for each in trial.checks if not each.is_sure]
        text = f"Misses {listed(missed)}." if missed else "Meets the targets."
        text += f" Too close to be sure: {listed(unsure)}." if unsure else ""
        return f"{trial.variant.label}.yaml: {_changes(tuning, trial)}. {text}"

    return [Bullets([told(each) for each in tuning.candidates], numbered=True)]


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
        panels.append((f"{metric.label}: {_goal(best)}", bars))
    return Chart("targets", "The candidates against each target, on fresh seeds", Panels(panels))


def _search_text(tuning: Tuning) -> Paragraph:
    return Paragraph(
        f"{_grid_text(tuning) if tuning.grid.axes else fixes.search_text(tuning)} The best of many noisy trials "
        "flatters itself, so the figures here come from playing the candidates again, with fresh deals and fresh bots.",
        "The search.",
    )


def _grid_text(tuning: Tuning) -> str:
    tried, size = len(tuning.searched.trials), tuning.grid.size
    text = f"It tried {counted(tried, 'set')} of rules at quick effort, "
    if tuning.searched.is_exhausted:
        text += f"which is every different game in the {counted(size, 'combination')}."
    elif tried < tuning.searched.most_trials:
        text += f"of {size:,} combinations, and gave up since thousands of others made no new game."
    else:
        text += f"of {size:,} combinations. More --trials may find better ones."
    return text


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
    comments += [f"  {_check_text(each)}" for each in trial.checks]
    return variant_file(trial.variant, tuning.grid.start, origin, description, comments)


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
    return cell_values(tuning.grid, trial.cell) if tuning.grid.axes else [fixes.recipe_names(trial)]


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
