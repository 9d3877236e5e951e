"""What the reports of `sweep` and `tune` both say about the combinations of `--vary`."""

from collections.abc import Sequence

from pandas import DataFrame

from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting.figures import label_of
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Paragraph
from intrigo_balance.reporting.small_print import cautions
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.grid import Cell, Grid, Unplayable, value_text
from intrigo_balance.studies.settings import Settings

_IN_TERMINAL, _IN_REPORT = 6, 100


def cell_texts(grid: Grid, cell: Cell) -> list[str]:
    return [value_text(value) for value in grid.changes(cell).values()]


def cell_values(grid: Grid, cell: Cell) -> list[object]:
    """For a table: numbers stay numbers where a key has nothing else."""
    return [
        axis.values[place] if all(type(value) is int for value in axis.values) else value_text(axis.values[place])
        for axis, place in zip(grid.axes, cell, strict=True)
    ]


def unplayable_frame(grid: Grid, unplayable: Sequence[Unplayable]) -> DataFrame:
    rows = [(*cell_values(grid, each.cell), each.reason) for each in unplayable]
    return DataFrame(rows, columns=[*grid.keys, "reason"])


def not_played(grid: Grid, unplayable: Sequence[Unplayable], brief: bool) -> list[Block]:
    if not unplayable:
        return []
    shown = unplayable[: _IN_TERMINAL if brief else _IN_REPORT]
    items = [f"{grid.label(each.cell)}: {each.reason}." for each in shown]
    if rest := len(unplayable) - len(shown):
        items.append(f"And {rest:,} more. invalid.csv has them all, with their reasons.")
    return [Heading(f"{counted(len(unplayable), 'combination')} could not be played", folded=True), Bullets(items)]


def doubts(settings: Settings, samples: Sequence[Sample], grid: Grid, brief: bool) -> list[Block]:
    """The usual cautions, and the slips that only the combinations have. A large grid may have hundreds."""
    said = cautions(settings, samples)
    slips: dict[str, str] = {}
    for sample in samples:
        for warning in sample.matchup.variant.warnings:
            if warning not in grid.start.warnings:
                slips.setdefault(warning.removeprefix("--vary: "), label_of(sample))
    said += [Paragraph(f"{warning} (first seen with {label}).", "Note.") for warning, label in slips.items()]
    shown = said[: _IN_TERMINAL // 2 if brief else _IN_REPORT // 5]
    rest = len(said) - len(shown)
    return [*shown, Paragraph(f"And {counted(rest, 'more such note')}.", "Note.")] if rest else shown
