"""What `--together` adds to the report of `compare`: where two house rules strengthen or cancel each other."""

from collections.abc import Sequence
from dataclasses import astuple, replace

from pandas import DataFrame

from intrigo_balance.analysis.findings import is_told, story
from intrigo_balance.catalog.words import listed
from intrigo_balance.reporting import words
from intrigo_balance.reporting.focus import lead_with
from intrigo_balance.reporting.numbers import signed, signed_with_interval
from intrigo_balance.reporting.render.document import Block, Cell, Heading, Note, Report, Table
from intrigo_balance.reporting.scorecard import first_screen
from intrigo_balance.studies.together import Interaction

_KINDS = {
    "strengthen": "strengthen each other",
    "cancel": "cancel each other",
    "overlap": "do less than their sum",
    "offset": "pull opposite ways",
}
_MOST_ROWS = 6
_COLUMNS = ["metric", "first", "second", "together", "interaction", "low", "high", "verdict"]
_KEY = Note(
    "Changes from the baseline. Beyond the sum: what both do at once, less what each does alone. To strengthen or "
    "cancel, that must be clear and large enough to notice. Overlap: less than the sum, but nothing is undone. "
    "Offset: the two pull opposite ways."
)


def with_interactions(report: Report, found: Sequence[Interaction], shared: Sequence[str]) -> Report:
    striking, headline = _striking(found), [each for each in found if each.metric.headline]
    rows = [
        (e.metric.name, *(d.change.estimate for d in (e.first, e.second, e.together)), *astuple(e.beyond), e.kind)
        for e in found
    ]
    verdict, *rest = report.blocks
    end = next(at for at, each in enumerate(rest) if isinstance(each, Heading))
    shown = list(dict.fromkeys([*striking, *headline]))
    section = [Heading("Both rules at once"), *_table(shown)]
    report = replace(
        report,
        blocks=[verdict, *rest[:end], *section, *rest[end:]],
        summary=first_screen([verdict, *_table(shown[:_MOST_ROWS] if striking else shown)], report.summary[1:]),
        tables={**report.tables, "interaction.csv": DataFrame(rows, columns=_COLUMNS)},
    )
    overlap = f"They have a rule in common: both change {listed(shared[:_MOST_ROWS])} alike, which counts once."
    return lead_with(report, [*[overlap] * bool(shared), _answer(striking, headline)], [])


def _striking(found: Sequence[Interaction]) -> list[Interaction]:
    """One for each story, the largest first, but headline figures before all and single cards last."""
    told: dict[str, Interaction] = {}
    for each in sorted(found, key=lambda each: (not each.metric.headline, bool(each.metric.card), -each.size)):
        if each.kind in _KINDS and is_told(each.metric):
            told.setdefault(story(each.metric), each)
    return list(told.values())


def _answer(striking: Sequence[Interaction], headline: Sequence[Interaction]) -> str:
    is_sure = bool(headline) and all(each.kind == "add up" for each in headline)
    if not striking:
        return "Their effects just add up." if is_sure else "Nowhere do the two clearly strengthen or cancel."
    first = {each.kind: each for each in reversed(striking)}
    told = [f"They {_KINDS[each.kind]} in {_figures(each)}." for each in striking if first[each.kind] is each][:2]
    main = "In the main figures, their effects just add up." if is_sure else "The main figures show nothing clear."
    return " ".join([main] * (not striking[0].metric.headline) + told)


def _figures(found: Interaction) -> str:
    first, second, both = (signed(e.change.estimate, found.metric) for e in (found.first, found.second, found.together))
    return f"“{words.lower(found.metric.label)}” ({first} and {second} alone, {both} together)"


def _table(found: Sequence[Interaction]) -> list[Block]:
    rows = [
        [
            Cell(each.metric.label),
            *(Cell(signed(e.change.estimate, each.metric)) for e in (each.first, each.second, each.together)),
            signed_with_interval(each.beyond, each.metric),
            Cell(verdict=each.kind),
        ]
        for each in found
    ]
    header = ["", found[0].first.variant, found[0].second.variant, "Both", "Beyond the sum", ""] if found else []
    return [Table(header, rows, "lrrrrl"), _KEY] if found else []
