"""The report of `sweep`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pandas import DataFrame

from intrigo_balance.catalog.metrics import HEADLINE, METRICS, metrics_for
from intrigo_balance.reporting.combinations import cell_texts, cell_values, doubts, not_played, unplayable_frame
from intrigo_balance.reporting.findings import RESTATES_OTHERS, sentence
from intrigo_balance.reporting.numbers import with_interval
from intrigo_balance.reporting.parts import BOTS_NOTE, about, label_of, run_json, subtitle
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Paragraph, Report, Table
from intrigo_balance.reporting.sweep_charts import effects_chart, grid_charts
from intrigo_balance.studies.effects import Effect
from intrigo_balance.studies.sweep import Sweep
from intrigo_balance.variant.wording import counted, listed

_TABLED = ("rounds", "hires", "bank_ran_dry")
_ROWS_IN_TERMINAL, _ROWS_IN_REPORT = 16, 200
_EXPLORATORY_SHOWN = 5


def sweep_report(sweep: Sweep) -> Report:
    grid, settings, samples = sweep.grid, sweep.settings, sweep.samples
    varied = [str(axis) for axis in grid.axes]
    opening = Paragraph(f"{counted(len(samples), 'combination')} of {listed(varied)}.", "Played:")

    def findings(brief: bool) -> list[Block]:
        told = [opening, *doubts(settings, samples, grid, brief), Heading("What moves what"), *_findings(sweep, brief)]
        return told + _effects_table(sweep) + not_played(grid, sweep.unplayable, brief)

    blocks = [*findings(brief=False), Heading("Across the settings"), *grid_charts(sweep)]
    blocks.append(Note("Each panel has a scale of its own, so a steep line or a dark cell may be a small change."))
    if "players" in grid.keys:
        blocks.append(Note("These charts show plain figures, which also differ just because the tables do."))
    blocks += _combinations_table(sweep, _ROWS_IN_REPORT)
    if chart := effects_chart(sweep):
        blocks += [Heading("How sure the effects are"), *chart, _METHOD]
    more = {"start": {"variant": grid.start.label, "rules": grid.start.rules()}, "vary": varied}
    return Report(
        f"{grid.start.name}: a sweep of {listed(grid.keys)}",
        subtitle(settings, samples, "combination"),
        blocks + about(samples),
        [*findings(brief=True), *_combinations_table(sweep, _ROWS_IN_TERMINAL), BOTS_NOTE],
        {
            "sweep.csv": _figures(sweep, by_key=True),
            "summary.csv": _figures(sweep, by_key=False),
            "effects.csv": _effects_frame(sweep.effects),
            "invalid.csv": unplayable_frame(grid, sweep.unplayable),
        },
        {"run.json": run_json("sweep", settings, samples, more)},
    )


_METHOD = Note(
    "Each effect is the difference between the two values of a key that differ most, on the same deals, averaged "
    "over the settings of the other keys. Its interval is widened for every key, metric and pair of values looked "
    "at. Same: the whole interval is too small for a table to notice. Higher or lower: it leaves out zero."
)


def _findings(sweep: Sweep, brief: bool) -> list[Block]:
    by_metric: dict[str, list[Effect]] = {}
    for effect in sorted(sweep.effects, key=lambda each: (not each.is_clear, -each.difference.size)):
        by_metric.setdefault(effect.metric.name, []).append(effect)
    if not by_metric:
        return [Paragraph("No two playable combinations differ in just one key, so no key can be weighed.")]
    headline = [effects for effects in by_metric.values() if effects[0].metric.headline]
    moved = [_told(effects) for effects in headline if effects[0].is_clear]
    blocks: list[Block] = [
        Bullets(moved, numbered=True)
        if moved
        else Paragraph("These games show no clear change in any headline figure.")
    ]
    for lead, is_same in (("No change that a table would notice:", True), ("Can't tell yet:", False)):
        labels = [
            effects[0].metric.label
            for effects in headline
            if not effects[0].is_clear and all(each.verdict == "same" for each in effects) == is_same
        ]
        if labels:
            blocks.append(Paragraph("; ".join(label[0].lower() + label[1:] for label in labels) + ".", lead))
    others = [
        effects
        for effects in by_metric.values()
        if effects[0].is_clear and not effects[0].metric.headline and effects[0].metric.topic not in RESTATES_OTHERS
    ]
    if others and not brief:
        blocks.append(Paragraph("The largest changes among the other figures, as leads to follow up:", "Exploratory."))
        blocks.append(Bullets([_told(effects) for effects in others[:_EXPLORATORY_SHOWN]]))
    return blocks


def _told(effects: Sequence[Effect]) -> str:
    """The effects of all keys on one metric, the largest clear one first."""
    top, *others = effects
    found, margin = top.difference, top.metric.margin
    said = sentence(found).replace("the baseline scaled", "the latter scaled")
    text = f"With {top.key} at {found.variant} rather than {found.against}, {said[0].lower()}{said[1:]}"
    if found.size < 1:
        text += " That may be too little to notice."
    if top.least <= -margin and top.most >= margin:
        text += " At some settings of the other keys it seems to go the other way."
    if rivals := [each.key for each in others if not top.surely_exceeds(each)]:
        return f"{text} {listed(rivals, 'or')} may matter as much."
    return f"{text} No other key moves this as much." if others else text


def _effects_table(sweep: Sweep) -> list[Block]:
    effects = {(each.key, each.metric.name): each for each in sweep.effects}
    keys = list(dict.fromkeys(key for key, _ in effects))

    def cell(effect: Effect | None) -> str:
        if effect is None:
            return "n/a"
        text = f"{effect.difference.size:.1f}" if effect.is_clear else effect.verdict
        return text + "*" * bool(effect.difference.basis)

    rows = [[metric.label, *(cell(effects.get((key, metric.name))) for key in keys)] for metric in HEADLINE]
    note = "How far each key moves each figure, in margins: 1 is the smallest change that a table would notice."
    if len(keys) > 1:
        note += " A key's figures, here and above, are averages over the settings of the other keys."
    if "players" in keys:
        note += " * The tables differ in size: wins are judged by the fair share, money per player and round."
    return [Table(["", *keys], rows), Note(note)] if keys else []


def _combinations_table(sweep: Sweep, most: int) -> list[Block]:
    if len(sweep.points) > most:
        return [Note("sweep.csv has every figure of every combination.")]
    metrics, keys = [METRICS[name] for name in _TABLED], sweep.grid.keys
    rows = [
        [", ".join(cell_texts(sweep.grid, cell)), *(with_interval(point[metric], metric) for metric in metrics)]
        for cell, point in sweep.points.items()
    ]
    return [Table([", ".join(key.rpartition(".")[2] for key in keys), *(metric.label for metric in metrics)], rows)]


def _figures(sweep: Sweep, by_key: bool) -> Callable[[], Iterator[DataFrame]]:
    """A combination at a time, since a large grid has hundreds of thousands of rows."""

    def frames() -> Iterator[DataFrame]:
        for cell, point in sweep.points.items():
            metrics = metrics_for(point.sample.matchup.variant.players)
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
        "margins", "least", "most", "family", "basis",
    ]  # fmt: skip
    rows = [
        (
            each.key, each.metric.name, found.against, found.variant, found.change.estimate, found.change.low,
            found.change.high, found.adjusted.low, found.adjusted.high, each.verdict, found.size, each.least,
            each.most, "headline" if each.metric.headline else "exploratory", found.basis,
        )
        for each in effects
        for found in [each.difference]
    ]  # fmt: skip
    return DataFrame(rows, columns=columns)
