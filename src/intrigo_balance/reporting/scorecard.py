"""The scorecard: the main figures before and after, with their intervals drawn. And the screen that it stands on."""

import math
from collections.abc import Iterable, Mapping, Sequence

from intrigo_balance.analysis.fairness import clear_edge
from intrigo_balance.analysis.findings import Finding, Findings
from intrigo_balance.catalog.metrics import METRICS, Metric, card_metric
from intrigo_balance.reporting import ledger, words
from intrigo_balance.reporting.figures import topic
from intrigo_balance.reporting.render.document import Block, Cell, Gauge, Note, Table, count_words
from intrigo_balance.reporting.verdict import verdict_on
from intrigo_balance.studies.aims import Assessment

MOST_WORDS = 235  # in the terminal, which leaves some of 300 for the title, the progress and the report's path
_WINNING = ("won_by_tie_break", "close_finish", "kingmaker", "seat_1_wins", "last_mover_wins")
_MONEY, _LENGTH = ("hires", "coin_fight", "bank_ran_dry"), ("minutes", "rounds")
_Rows = list[list[Cell]]
_SIGNS = {"higher": "▲", "lower": "▼", "same": "=", "unclear": "?", "new": "▲"}
_FARTHEST = 10  # margins, at either end of a gauge
_MOST_WRITTEN = 4  # rows
_IN_A_VERDICT = 3  # side effects


def first_screen(blocks: Sequence[Block], *more: Sequence[Block]) -> list[Block]:
    """`blocks`, and each of `more` for which there is still room."""
    shown = list(blocks)
    for some in more:
        shown += some if count_words([*shown, *some]) <= MOST_WORDS else []
    return shown


def scorecard(assessments: Sequence[Assessment], focus: Sequence[Metric] = ()) -> list[Block]:
    """Several sets of rules get a column each, and no gauges."""
    every, rows = [each.findings for each in assessments], _rows(assessments, focus)
    first, marks = every[0], repr([verdict_on(each) for each in assessments])  # a verdict may have one that no row has
    if every[1:]:
        header = ["", *([first.against] if first.theirs else []), *(each.label for each in every)]
        cells = {title: [_side_by_side(metric, every) for metric in some] for title, some in rows.items()}
        return _table(header, cells, "▲ higher, ▼ lower, = same, ? unclear." * bool(first.theirs), marks)
    found = {title: [first[metric] for metric in some] for title, some in rows.items()}
    if first.theirs:
        return change_table(found, f"Before: {first.against}. ", marks)
    cells = {title: [_alone(each, some) for each in some] for title, some in found.items()}
    return _table(["", "", ""], cells, "Lines span the likely range.", marks, "lrl", "score alone")


def change_table(groups: Mapping[str, Sequence[Finding]], remark: str = "", marks: str = "") -> list[Block]:
    cells = {title: [_change(each) for each in some] for title, some in groups.items()}
    legend = f"{remark}Lines span the likely change; shading is too little to notice."
    return _table(["", "Before", "After", "less│more", ""], cells, legend, marks, "lrrcl", "score")


def _table(
    header: list[str], groups: Mapping[str, _Rows], legend: str, marks: str, align: str = "", style: str = ""
) -> list[Block]:
    rows: _Rows = []
    headings: dict[int, str] = {}
    for title, some in groups.items():
        headings |= {len(rows): title} if some else {}
        rows += some
    note = Note(f"{legend} {words.legend([rows, marks])}".strip())
    return [Table(header, rows, align, headings, style), note] if rows else []


def wins_by_bot(findings: Findings) -> list[Metric]:
    """Nothing where all seats had the same bot."""
    return topic("bots", [findings.ours]) if findings.ours.matchup.is_mixed else []


def _rows(assessments: Sequence[Assessment], focus: Sequence[Metric]) -> dict[str, list[Metric]]:
    """All that a verdict may speak of has a row."""
    every = [each.findings for each in assessments]
    taken: set[str] = set()

    def new(metrics: Iterable[Metric | str], is_always: bool = False) -> list[Metric]:
        named = {m.name: m for m in (METRICS[each] if isinstance(each, str) else each for each in metrics)}
        found = [
            m for name, m in named.items() if name not in taken and (is_always or any(e.shown([m]) for e in every))
        ]
        taken.update(metric.name for metric in found)
        return found

    asked = new(focus, is_always=True)
    usual = {
        "How games are won": [
            *new(wins_by_bot(every[0]), is_always=True),
            *new([*topic("conditions", [each.ours for each in every]), *_WINNING]),
        ],
        "Where the money goes": new([*ledger.PURSES, *_MONEY]),
        "How long it takes": new(_LENGTH),
    }
    asked += new((aim.target.metric for each in assessments for aim in each.aims), is_always=True)
    most = _IN_A_VERDICT if len(every) == 1 else 1
    others = [found.metric for each in assessments for found in (each.side_effects or each.findings.changes)[:most]]
    if not every[0].theirs:  # its verdict is on fairness
        shares = [*topic("seats", [every[0].ours]), *topic("places", [every[0].ours])[:-1]]
        others += [metric for metric in shares if clear_edge(every[0].ours, metric)]
    cards = [card_metric(card, "hires") for each in every for card in each.changed_cards]
    written = new(topic("written", [each.ours for each in every]))[:_MOST_WRITTEN]
    return {"Asked about": asked, "The written rules": written, **usual, "Also": new([*others, *cards])}


def _change(finding: Finding) -> list[Cell]:
    (now, before), gauge = words.both(finding), None
    if finding.change:
        # The inverse hyperbolic sine is straight near zero and then like a logarithm, so all sizes fit one scale.
        def place(margins: float) -> float:
            return 0.5 + math.asinh(margins) / math.asinh(_FARTHEST) / 2

        span = finding.change.tested.scaled(1 / finding.metric.margin)
        gauge = Gauge([place(each) for each in (span.low, span.estimate, span.high, -1, 1)], finding.verdict)
    before = "–" if finding.is_new else before
    label = finding.metric.label + words.marks(finding)
    return [Cell(label), Cell(before), Cell(now), Cell(gauge=gauge), Cell(verdict=finding.shown_as)]


def _alone(finding: Finding, group: Sequence[Finding]) -> list[Cell]:
    """Shares are drawn out of 100%, and the others against the largest of their unit."""
    metric, figure = finding.metric, finding.figure
    largest = max(each.figure.estimate for each in group if each.metric.unit == metric.unit)
    gauge, top = None, 1 if metric.unit == "share" else 1.25 * largest
    if top > 0 and not math.isnan(figure.estimate):
        gauge = Gauge([end / top for end in (figure.low, figure.estimate, figure.high, 0, figure.estimate)])
    return [Cell(metric.label + words.marks(finding)), Cell(words.both(finding)[0]), Cell(gauge=gauge)]


def _side_by_side(metric: Metric, every: Sequence[Findings]) -> list[Cell]:
    found, baseline = [each[metric] for each in every], every[0].theirs
    before = [Cell(words.both(Findings(baseline)[metric])[0])] if baseline else []
    after = [Cell(words.both(e)[0] + words.scaled(e) + words.marks(e) + _SIGNS.get(e.shown_as, "")) for e in found]
    return [Cell(metric.label), *before, *after]
