"""The report of `sweep`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pandas import DataFrame

from intrigo_balance.analysis.findings import Finding, worth_telling
from intrigo_balance.catalog.metrics import METRICS, Metric, metrics_for
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting import words
from intrigo_balance.reporting.combinations import cell_texts, cell_values, doubts, not_played, unplayable_frame
from intrigo_balance.reporting.figures import label_of
from intrigo_balance.reporting.focus import lead_with, span
from intrigo_balance.reporting.frames import run_json
from intrigo_balance.reporting.numbers import with_interval
from intrigo_balance.reporting.render.document import (
    Block,
    Bullets,
    Cell,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
    Verdict,
)
from intrigo_balance.reporting.scorecard import change_table, first_screen
from intrigo_balance.reporting.small_print import about, subtitle, the_rules
from intrigo_balance.reporting.sweep_charts import focus_charts, grid_charts
from intrigo_balance.reporting.verdict import shortened
from intrigo_balance.studies.effects import Effect
from intrigo_balance.studies.sweep import Sweep
from intrigo_balance.variant import load_variant

_TABLED = ("minutes", "hires", "last_mover_wins")
_ROWS_IN_TERMINAL, _ROWS_IN_REPORT = 16, 200
_MOST_EFFECTS = 5  # of one key, on the first screen


def sweep_report(sweep: Sweep) -> Report:
    grid, settings, samples = sweep.grid, sweep.settings, sweep.samples
    varied = [str(axis) for axis in grid.axes]
    played = Paragraph(f"{counted(len(samples), 'combination')} of {listed(varied)}.", "Tried:")
    start = the_rules(grid.start, load_variant("standard"))
    verdict, found = _verdict(sweep), [_told(sweep, each) for each in _strongest(sweep)]
    blocks = [verdict, *doubts(settings, samples, grid, brief=False), *_effects_table(sweep, brief=True)]
    blocks += [Heading("The rules"), *(start if isinstance(start[0], Bullets) else []), played]
    blocks += [Heading("What moves what"), Bullets(found, numbered=True)] if found else []
    blocks += not_played(grid, sweep.unplayable, brief=False)
    blocks += [Heading("Across the settings", folded=True), *grid_charts(sweep)]
    blocks.append(Note("Each panel has a scale of its own, so a steep line or a dark cell may be a small change."))
    if "players" in grid.keys:
        blocks.append(Note("These charts show plain figures, which also differ just because the tables do."))
    blocks += _combinations_table(sweep, _ROWS_IN_REPORT)
    blocks += [Heading("Key by key", folded=True), *_effects_table(sweep, brief=False), _METHOD]
    more = {"start": {"variant": grid.start.label, "rules": grid.start.rules()}, "vary": varied}
    report = Report(
        f"{grid.start.name}: a sweep of {listed(grid.keys)}",
        subtitle(settings, samples, "combination"),
        blocks + about(samples),
        first_screen(
            [verdict, *doubts(settings, samples, grid, brief=True), *not_played(grid, sweep.unplayable, brief=True)],
            _effects_table(sweep, brief=True),
            _combinations_table(sweep, _ROWS_IN_TERMINAL),
        ),
        {
            "sweep.csv": _figures(sweep, by_key=True),
            "summary.csv": _figures(sweep, by_key=False),
            "effects.csv": _effects_frame(sweep.effects),
            "invalid.csv": unplayable_frame(grid, sweep.unplayable),
        },
        {"run.json": run_json("sweep", settings, samples, more)},
    )
    return lead_with(report, [_answer(sweep, metric) for metric in settings.focus], focus_charts(sweep))


def _answer(sweep: Sweep, metric: Metric) -> str:
    """How far a figure in focus ranges, and which key surely moves it most."""
    text = span(metric, {sweep.grid.label(cell): point[metric] for cell, point in sweep.points.items()})
    if not (effects := _on(sweep, metric)):
        return text
    return f"{text} {_told(sweep, effects[0].finding) if effects[0].is_clear else 'No key clearly moves it.'}"


_METHOD = Note(
    "Each effect is the difference between the two values of a key that differ most, on the same deals, averaged "
    "over the settings of the other keys. Higher or lower: its interval leaves out zero, though it is widened for "
    "every key, metric and pair of values looked at. Same: its 90% interval is all too small to notice, and so is "
    "each single difference behind the average."
)


def _ends(finding: Finding) -> str:
    return f"{finding.change.against} to {finding.change.variant}" if finding.change else ""


def _of_key(sweep: Sweep, key: str) -> list[Finding]:
    return [each.finding for each in sweep.effects if each.key == key]


def _on(sweep: Sweep, metric: Metric) -> list[Effect]:
    """Those of all keys, the largest clear one first."""
    effects = (each for each in sweep.effects if each.metric.name == metric.name)
    return sorted(effects, key=lambda each: (not each.is_clear, -each.difference.size))


def _strongest(sweep: Sweep) -> list[Finding]:
    return worth_telling([_on(sweep, metric)[0].finding for metric in dict.fromkeys(e.metric for e in sweep.effects)])


def _noticed(sweep: Sweep, key: str) -> list[Finding]:
    return [each for each in worth_telling(_of_key(sweep, key)) if each.size >= 1]


def _verdict(sweep: Sweep) -> Verdict:
    """A sentence for each of the two keys that do most, and one for the others."""
    if not (noticed := {key: _noticed(sweep, key) for key in sweep.grid.keys if _of_key(sweep, key)}):
        return Verdict("No two playable combinations differ in just one key. So no key can be weighed.")
    ranked = sorted(filter(noticed.get, noticed), key=lambda key: -sum(each.size**0.5 for each in noticed[key]))
    rest = [f"{listed(ranked[2:])} {'do' if ranked[3:] else 'does'} less."] if ranked[2:] else []
    if idle := [key for key in noticed if key not in ranked]:
        rest.append(f"These games show no large change for certain from {listed(idle, 'or')}.")

    def told(key: str, most: int) -> str:
        """Each metric has its own two values that differ most, and a sentence can speak of only one such pair."""
        ends = _ends(noticed[key][0])
        return f"Taking {key} from {ends} means {words.in_brief([e for e in noticed[key] if _ends(e) == ends][:most])}."

    drafts = [[*(told(key, most) for key in ranked[:2]), *rest] for most in (3, 2, 1)]
    return shortened(Verdict(" ".join(draft)) for draft in [*drafts, drafts[-1][:2]])


def _told(sweep: Sweep, finding: Finding) -> str:
    top, *others = _on(sweep, finding.metric)
    margin, rivals = top.metric.margin, [each.key for each in others if not top.surely_exceeds(each)]
    text = f"{top.key} from {_ends(finding)}. {words.sentence(finding)}"
    if top.least <= -margin and top.most >= margin:
        text += " At some settings of the other keys it seems to go the other way."
    if rivals:
        return f"{text} {listed(rivals, 'or')} may matter as much."
    return text + " No other key moves this as much." * bool(others)


def _effects_table(sweep: Sweep, brief: bool) -> list[Block]:
    """In the figures' own units: if `brief`, what each key changes most, and otherwise every headline figure."""
    groups: dict[str, list[Finding]] = {}
    for key in sweep.grid.keys:
        found = _noticed(sweep, key)[:_MOST_EFFECTS] if brief else [e for e in _of_key(sweep, key) if e.metric.headline]
        for each in (each for each in found if each.occurs):
            groups.setdefault(f"{key}, {_ends(each)}", []).append(each)
    return change_table(groups, "Averaged over the settings of the other keys. " * (len(sweep.grid.keys) > 1))


def _combinations_table(sweep: Sweep, most: int) -> list[Block]:
    if len(sweep.points) > most:
        return [Note("sweep.csv has every figure of every combination.")]
    metrics, keys = list(dict.fromkeys([*sweep.settings.focus, *(METRICS[name] for name in _TABLED)])), sweep.grid.keys
    rows: list[list[str | Cell]] = [
        [", ".join(cell_texts(sweep.grid, cell)), *(with_interval(point[metric], metric) for metric in metrics)]
        for cell, point in sweep.points.items()
    ]
    return [Table([", ".join(key.rpartition(".")[2] for key in keys), *(metric.label for metric in metrics)], rows)]


def _figures(sweep: Sweep, by_key: bool) -> Callable[[], Iterator[DataFrame]]:
    """A combination at a time, since a large grid has hundreds of thousands of rows."""

    def frames() -> Iterator[DataFrame]:
        for cell, point in sweep.points.items():
            metrics = metrics_for(point.sample.matchup.variant.players, [point.sample.matchup.variant])
            found = [point[metric] for metric in metrics]
            figures: dict[str, Any] = {"metric": [metric.name for metric in metrics]}
            figures |= {part: [getattr(each, part) for each in found] for part in ("estimate", "low", "high")}
            if by_key:
                yield DataFrame(dict(zip(sweep.grid.keys, cell_values(sweep.grid, cell), strict=True)) | figures)
            else:
                more = {"unit": [metric.unit for metric in metrics], "games": point.sample.matchup.games}
                yield DataFrame({"variant": label_of(point.sample), **figures, **more})

    return frames


def _effects_frame(effects: Sequence[Effect]) -> DataFrame:
    columns = [
        "key", "metric", "from", "to", "difference", "low", "high", "low_adjusted", "high_adjusted", "verdict",
        "margins", "least", "most", "family", "basis", "low_90", "high_90",
    ]  # fmt: skip
    rows = [
        (
            each.key, each.metric.name, found.against, found.variant, found.change.estimate, found.change.low,
            found.change.high, found.adjusted.low, found.adjusted.high, each.verdict, found.size, each.least,
            each.most, "headline" if each.metric.headline else "exploratory", found.basis, found.narrow.low,
            found.narrow.high,
        )
        for each in effects
        for found in [each.difference]
    ]  # fmt: skip
    return DataFrame(rows, columns=columns)
