"""The report of `sweep`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pandas import DataFrame

from intrigo_balance.catalog.metrics import METRICS, Metric, metrics_for
from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting.combinations import cell_texts, cell_values, doubts, not_played, unplayable_frame
from intrigo_balance.reporting.findings import Finding
from intrigo_balance.reporting.focus import lead_with, span
from intrigo_balance.reporting.numbers import with_interval
from intrigo_balance.reporting.parts import BOTS_NOTE, about, label_of, run_json, subtitle, the_rules
from intrigo_balance.reporting.phrases import phrase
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
from intrigo_balance.reporting.sweep_charts import effects_chart, focus_charts, grid_charts
from intrigo_balance.studies.effects import Effect
from intrigo_balance.studies.sweep import Sweep
from intrigo_balance.variant import load_variant
from intrigo_balance.variant.wording import counted, listed

_TABLED = ("minutes", "hires", "last_mover_wins")
_ROWS_IN_TERMINAL, _ROWS_IN_REPORT = 16, 200


def sweep_report(sweep: Sweep) -> Report:
    grid, settings, samples = sweep.grid, sweep.settings, sweep.samples
    varied = [str(axis) for axis in grid.axes]
    played = Paragraph(f"{counted(len(samples), 'combination')} of {listed(varied)}.", "Tried:")
    start = the_rules(grid.start, load_variant("standard"))
    found, rest = _findings(sweep)

    def opening(brief: bool) -> list[Block]:
        rules = [Heading("The rules"), *(start if isinstance(start[0], Bullets) else []), played]
        told = [Heading("What moves what"), *said.top_findings(found), *rest]
        return [_verdict(sweep), *doubts(settings, samples, grid, brief), *rules, *told]

    blocks = [*opening(brief=False), *not_played(grid, sweep.unplayable, brief=False)]
    blocks += [Heading("Across the settings", folded=True), *grid_charts(sweep)]
    blocks.append(Note("Each panel has a scale of its own, so a steep line or a dark cell may be a small change."))
    if "players" in grid.keys:
        blocks.append(Note("These charts show plain figures, which also differ just because the tables do."))
    blocks += _combinations_table(sweep, _ROWS_IN_REPORT)
    blocks += [Heading("Key by key", folded=True), *said.other_findings(found), *_effects_table(sweep)]
    blocks += [*effects_chart(sweep), _METHOD]
    more = {"start": {"variant": grid.start.label, "rules": grid.start.rules()}, "vary": varied}
    report = Report(
        f"{grid.start.name}: a sweep of {listed(grid.keys)}",
        subtitle(settings, samples, "combination"),
        blocks + about(samples),
        [
            *opening(brief=True),
            *_effects_table(sweep),
            *not_played(grid, sweep.unplayable, brief=True),
            *_combinations_table(sweep, _ROWS_IN_TERMINAL),
            BOTS_NOTE,
        ],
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
    effects = [each for each in sweep.effects if each.metric.name == metric.name]
    effects.sort(key=lambda each: (not each.is_clear, -each.difference.size))
    if effects and effects[0].is_clear:
        return f"{text} {_told(Finding(metric, said.sentence(effects[0].difference)), effects)}"
    return f"{text} No key clearly moves it." if effects else text


_METHOD = Note(
    "Each effect is the difference between the two values of a key that differ most, on the same deals, averaged "
    "over the settings of the other keys. Its interval is widened for every key, metric and pair of values looked "
    "at. Same: the whole interval is too small for a table to notice. Higher or lower: it leaves out zero."
)


def _verdict(sweep: Sweep) -> Verdict:
    """A sentence for each of the two keys that do most, and one for the others."""
    by_key = {key: [each for each in sweep.effects if each.key == key] for key in sweep.grid.keys}
    found = {key: said.find([each.difference for each in effects]) for key, effects in by_key.items() if effects}
    if not found:
        return Verdict("No two playable combinations differ in just one key. So no key can be weighed.")
    noticed = {key: large for key, some in found.items() if (large := [each for each in some if each.size >= 1])}
    ranked = sorted(noticed, key=lambda key: -sum(each.weight for each in noticed[key]))
    sentences = []
    for key in ranked[:2]:
        # Each metric has its own two values that differ most, and a sentence can speak of only one such pair.
        ends = {each.metric: (each.difference.against, each.difference.variant) for each in by_key[key]}
        before, after = ends[noticed[key][0].metric]
        gists = said.gists([each for each in noticed[key] if ends[each.metric] == (before, after)][:3])
        sentences.append(f"Taking {key} from {before} to {after} means {gists}.")
    idle = [key for key in found if key not in noticed]
    if ranked[2:]:
        sentences.append(f"{listed(ranked[2:])} {'do' if ranked[3:] else 'does'} less.")
    elif idle:
        sentences.append(f"These games show no change from {listed(idle, 'or')} that a table would notice.")
    if len(sentences) < 2:
        times = [point[METRICS["minutes"]].estimate for point in sweep.points.values()]
        span = " to ".join(dict.fromkeys(f"{each:,.0f}" for each in (min(times), max(times))))
        sentences.append(f"Over all the settings, a game takes about {span} minutes.")
    return Verdict(" ".join(sentences))


def _findings(sweep: Sweep) -> tuple[list[Finding], list[Block]]:
    """What the strongest key does to each figure, and a word on the headline figures that none moves."""
    by_metric: dict[Metric, list[Effect]] = {}
    for effect in sorted(sweep.effects, key=lambda each: (not each.is_clear, -each.difference.size)):
        by_metric.setdefault(effect.metric, []).append(effect)
    strongest = [effects[0].difference for effects in by_metric.values()]
    found = [_told(each, by_metric[each.metric]) for each in said.find(strongest)]
    told = {phrase(each.metric).theme for each in found}
    headline = [each.metric for each in said.worth_telling(strongest) if each.metric.headline]
    rest = [(phrase(m).theme, each.verdict) for m in headline for each in by_metric[m] if phrase(m).theme not in told]
    unclear = dict.fromkeys(theme for theme, verdict in rest if verdict != "same")
    return found, said.unchanged(dict.fromkeys(theme for theme, _ in rest if theme not in unclear), unclear)


def _told(finding: Finding, effects: Sequence[Effect]) -> Finding:
    """`effects` are those of all keys on the finding's metric, the largest clear one first."""
    top, *others = effects
    found, margin, text = top.difference, top.metric.margin, finding.sentence
    text = f"With {top.key} at {found.variant} rather than {found.against}, {text[0].lower()}{text[1:]}"
    finding = replace(finding, sentence=text, gist=f"{finding.gist} ({top.key} at {found.variant})")
    if top.least <= -margin and top.most >= margin:
        finding = finding.with_remark("At some settings of the other keys it seems to go the other way.")
    if rivals := [each.key for each in others if not top.surely_exceeds(each)]:
        return finding.with_remark(f"{listed(rivals, 'or')} may matter as much.")
    return finding.with_remark("No other key moves this as much." if others else "")


def _effects_table(sweep: Sweep) -> list[Block]:
    effects = {(each.key, each.metric.name): each for each in sweep.effects}
    keys = list(dict.fromkeys(key for key, _ in effects))

    def cell(effect: Effect | None) -> str:
        if effect is None:
            return "n/a"
        text = f"{effect.difference.size:.1f}" if effect.is_clear else effect.verdict
        return text + "*" * bool(effect.difference.basis)

    rows = [
        [metric.label, *(cell(effects.get((key, metric.name))) for key in keys)] for metric in sweep.settings.headline
    ]
    note = "How far each key moves each figure, in margins: 1 is the smallest change that a table would notice."
    if len(keys) > 1:
        note += " A key's figures, here and above, are averages over the settings of the other keys."
    if "players" in keys:
        note += " * The tables differ in size: wins are judged by the fair share, money per player and round."
    return [Table(["", *keys], rows), Note(note)] if keys else []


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
            metrics = metrics_for(point.sample.matchup.variant.players, point.sample.matchup.variant.card_names)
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
