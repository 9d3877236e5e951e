"""The report of `tune`. All its figures are from the confirmation; those of the search are in trials.csv alone."""

import itertools
import math
from collections.abc import Sequence

from pandas import DataFrame

from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting.combinations import cell_values, doubts, not_played, unplayable_frame
from intrigo_balance.reporting.compare import comparison_tables
from intrigo_balance.reporting.frames import summary_frame
from intrigo_balance.reporting.numbers import number, signed, with_interval
from intrigo_balance.reporting.parts import BOTS_NOTE, about, label_of, run_json, series, subtitle
from intrigo_balance.reporting.render.document import (
    Bars,
    Block,
    Bullets,
    Chart,
    Code,
    Heading,
    Lines,
    Note,
    Panels,
    Paragraph,
    Report,
    Series,
    Table,
)
from intrigo_balance.reporting.tuned_files import Origin, command, variant_file
from intrigo_balance.studies.grid import value_text
from intrigo_balance.studies.targets import Standing
from intrigo_balance.studies.tune import Trial, Tuning
from intrigo_balance.variant import changed_keys, describe_changes
from intrigo_balance.variant.keys import PILE_KEYS, SHORTHANDS
from intrigo_balance.variant.wording import counted, listed

_STANDING_COLUMNS = ["target", "metric", "estimate", "low", "high", "at_least", "at_most", "met", "sure", "miss"]


def tune_report(tuning: Tuning, origin: Origin) -> Report:
    grid, comparison, samples = tuning.grid, tuning.comparison, tuning.samples
    settings, typed = comparison.settings, command(tuning, origin)
    played = subtitle(settings, samples, "set of rules")

    def findings(brief: bool) -> list[Block]:
        blocks = [*_verdict(tuning), *doubts(settings, samples, grid, brief)]
        if tuning.candidates[0].change:
            blocks.append(Heading(f"What changes from {label_of(tuning.references[0])}"))
            blocks += said.findings(comparison, comparison.against_baseline[0], brief)
        return [*blocks, Heading("The candidates"), *_candidates(tuning)]

    blocks = [*findings(brief=False), _targets_chart(tuning), _figures_table(tuning), _RANKING]
    blocks += [Heading("The search"), _search_text(tuning), _search_chart(tuning), Code(typed)]
    blocks += not_played(grid, tuning.unplayable, brief=False)
    more = {
        "start": {"variant": grid.start.label, "rules": grid.start.rules()},
        "vary": [str(axis) for axis in grid.axes],
        "targets": [target.text for target in tuning.targets],
        "trials": tuning.most_trials,
        "search_seed": tuning.search_settings.seed,
        "met": not tuning.candidates[0].miss,
    }
    files = {f"{each.variant.label}.yaml": _file(tuning, each, origin, typed, played) for each in tuning.candidates}
    return Report(
        f"{grid.start.name}, tuned",
        played,
        blocks + about(samples),
        [*findings(brief=True), _search_text(tuning), *not_played(grid, tuning.unplayable, brief=True), BOTS_NOTE],
        {
            **comparison_tables(comparison),
            "summary.csv": summary_frame(samples),
            "candidates.csv": _candidates_frame(tuning),
            "trials.csv": _trials_frame(tuning),
            "invalid.csv": unplayable_frame(grid, tuning.unplayable),
        },
        {**files, "run.json": run_json("tune", settings, samples, more)},
    )


_RANKING = Note(
    "Rules that meet every target rank first, the smallest change at the top: the fewest rules changed, then the "
    "least distance. The others follow by how far they miss. A variant named in a target played the same deals, "
    "and the difference between the two is what is judged, which is surer than their separate intervals suggest."
)


def _verdict(tuning: Tuning) -> list[Block]:
    best, start = tuning.candidates[0], tuning.grid.start
    missed = [each for each in best.standings if not each.is_met]
    unsure = [each.target.text for each in best.standings if not each.is_sure]
    if missed:
        heading = "No candidate meets the targets"
        text = f"The nearest, in best.yaml, misses {listed(f'{e.target.text} {_shortfall(e)}' for e in missed)}."
    else:
        heading = "These rules meet the targets" if best.change else "The starting rules already meet the targets"
        heading = heading.replace("meet", "seem to meet") if unsure else heading
        text = "They are in best.yaml, ready for run."
    if unsure:
        text += f" For {listed(unsure)} it is too close to be sure; more --games may settle it."
    if best.change and all(each.is_met for each in tuning.reference_standings[0]):
        text += " The starting rules, which are not among the combinations, meet the targets as they are."
    changes = describe_changes(best.variant, start)
    return [
        Heading(heading),
        Paragraph(text),
        Bullets(changes) if changes else Paragraph(f"They are the rules of {start.label}, with nothing changed."),
        Heading("Target by target", 3),
        Bullets([_standing_text(each) for each in best.standings]),
    ]


def _shortfall(standing: Standing) -> str:
    metric = standing.target.metric
    if any(math.isnan(room.estimate) for room in standing.rooms):
        return "for want of a figure"
    return f"by {signed(standing.miss * metric.margin, metric).removeprefix('+')}"


def _word(standing: Standing) -> str:
    return ("met" if standing.is_met else "missed") + ("" if standing.is_sure else ", but too close to be sure")


def _goal(standing: Standing) -> str:
    """`at least 9.8, going by more_money`, or `4.00 to 5.00`."""
    limits = standing.target.limits
    edges = " to ".join(number(max(edge, 0), standing.target.metric) for edge in standing.edges)
    if len(limits) == 1:
        words = ("above", "below") if limits[0].strict else ("at least", "at most")
        edges = f"{words[limits[0].side < 0]} {edges}"
    names = dict.fromkeys(variant.label for variant in standing.target.references)
    return f"{edges}, going by {listed(names)}" if names else edges


def _standing_text(standing: Standing) -> str:
    metric = standing.target.metric
    figure = with_interval(standing.figure, metric)
    return f"{standing.target.text}: {_word(standing)}. {metric.label}: {figure}; wanted {_goal(standing)}."


def _changes(tuning: Tuning, trial: Trial) -> str:
    """Only those of its settings that differ from the starting rules."""
    start = tuning.grid.start
    changed = changed_keys(trial.variant, start)
    if any(key in PILE_KEYS for key in changed):
        changed += SHORTHANDS
    settings = tuning.grid.changes(trial.cell).items()
    texts = [f"{key}={value_text(value)}" for key, value in settings if key in changed]
    return ", ".join(texts) or "nothing changed"


def _candidates(tuning: Tuning) -> list[Block]:
    def told(trial: Trial) -> str:
        missed = [each.target.text for each in trial.standings if not each.is_met]
        unsure = [each.target.text for each in trial.standings if not each.is_sure]
        text = f"Misses {listed(missed)}." if missed else "Meets the targets."
        text += f" Too close to be sure: {listed(unsure)}." if unsure else ""
        return f"{trial.variant.label}.yaml: {_changes(tuning, trial)}. {text}"

    return [Bullets([told(each) for each in tuning.candidates], numbered=True)]


def _all_standings(tuning: Tuning) -> list[Sequence[Standing]]:
    """In the order of the samples."""
    return [*(each.standings for each in tuning.candidates), *tuning.reference_standings]


def _figures_table(tuning: Tuning) -> Table:
    rows = [
        [label_of(sample), target.text, with_interval(standing.figure, target.metric), _word(standing)]
        for sample, standings in zip(tuning.samples, _all_standings(tuning), strict=True)
        for target, standing in zip(tuning.targets, standings, strict=True)
    ]
    return Table(["Rules", "Target", "Figure", "Verdict"], rows, "llrl")


def _targets_chart(tuning: Tuning) -> Chart:
    labels, panels = [label_of(sample) for sample in tuning.samples], []
    line = "the bound" if all(len(each.limits) == 1 for each in tuning.targets) else "the bound nearest to the best"
    for standings in zip(*_all_standings(tuning), strict=True):
        best = standings[0]
        metric, edge = best.target.metric, min(zip((room.estimate for room in best.rooms), best.edges, strict=True))[1]
        bars = Bars(
            labels, [series("", (each.figure for each in standings))], "", metric.unit == "share",
            edge if math.isfinite(edge) else None, line, horizontal=True,
        )  # fmt: skip
        panels.append((f"{metric.label}: {_goal(best)}", bars))
    return Chart("targets", "The candidates against each target, on fresh seeds", Panels(panels, columns=1))


def _search_text(tuning: Tuning) -> Paragraph:
    tried, size = len(tuning.trials), tuning.grid.size
    text = f"It tried {counted(tried, 'set')} of rules at quick effort, "
    if tuning.is_exhausted:
        text += f"which is every different game in the {counted(size, 'combination')}."
    elif tried < tuning.most_trials:
        text += f"of {size:,} combinations, and gave up since thousands of others made no new game."
    else:
        text += f"of {size:,} combinations. More --trials may find better ones."
    return Paragraph(
        f"{text} The best of many noisy trials flatters itself, so the figures here come from playing the "
        "candidates again, with fresh deals and fresh bots.",
        "The search.",
    )


def _search_chart(tuning: Tuning) -> Chart:
    misses = [trial.miss for trial in tuning.trials]
    lines = [Series("nearest so far", list(itertools.accumulate(misses, min))), Series("trial", misses, muted=True)]
    plot = Lines(range(1, len(misses) + 1), lines, "Trial", "Total miss, in margins")
    return Chart("search", "How near each trial came, by the search's own rough figures", plot)


def _file(tuning: Tuning, trial: Trial, origin: Origin, typed: str, played: str) -> str:
    targets = listed(target.text for target in tuning.targets)
    missed = listed(each.target.text for each in trial.standings if not each.is_met)
    description = f"Tuned for {targets}" + (f", but misses {missed}." if trial.miss else ".")
    comments = ["Found by:", f"  {typed}", f"Measured on fresh seeds, with 95% intervals: {played}."]
    comments += [f"  {_standing_text(each)}" for each in trial.standings]
    return variant_file(trial.variant, tuning.grid.start, origin, description, comments)


def _standing_row(standing: Standing) -> tuple[object, ...]:
    target, figure = standing.target, standing.figure
    edges = {limit.side: edge for limit, edge in zip(target.limits, standing.edges, strict=True)}
    return (
        target.text, target.metric.name, figure.estimate, figure.low, figure.high, edges.get(1, math.nan),
        edges.get(-1, math.nan), standing.is_met, standing.is_sure, standing.miss,
    )  # fmt: skip


def _candidates_frame(tuning: Tuning) -> DataFrame:
    keys = tuning.grid.keys
    heads = [(rank, *cell_values(tuning.grid, e.cell), e.change) for rank, e in enumerate(tuning.candidates, 1)]
    blank = (None,) * len(heads[0])  # the starting rules and the variants in targets have no rank
    rows = [
        (label_of(sample), *(head or blank), *_standing_row(standing))
        for sample, standings, head in itertools.zip_longest(tuning.samples, _all_standings(tuning), heads)
        for standing in standings
    ]
    frame = DataFrame(rows, columns=["variant", "rank", *keys, "change", *_STANDING_COLUMNS])
    return frame.astype({name: "Int64" for name in ("rank", *keys) if frame[name].dtype.kind == "f"})


def _trials_frame(tuning: Tuning) -> DataFrame:
    confirmed = {each.cell: each.variant.label for each in tuning.candidates}
    rows = [
        (place, *cell_values(tuning.grid, trial.cell), trial.change, *_standing_row(each), confirmed.get(trial.cell))
        for place, trial in enumerate(tuning.trials, 1)
        for each in trial.standings
    ]
    return DataFrame(rows, columns=["trial", *tuning.grid.keys, "change", *_STANDING_COLUMNS, "confirmed_as"])
