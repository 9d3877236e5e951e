"""The charts of a sweep. Every figure in them is a row of sweep.csv or effects.csv."""

from collections.abc import Callable, Sequence

from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.catalog.words import listed
from intrigo_balance.reporting.figures import series, topic
from intrigo_balance.reporting.render.document import Block, Chart
from intrigo_balance.reporting.render.plots import HeatMap, Lines, Panels
from intrigo_balance.studies.grid import Cell, moved
from intrigo_balance.studies.sweep import Sweep

_MOST_LINES = 6


def shown_metrics(sweep: Sweep) -> list[Metric]:
    wins = topic("bots", sweep.samples[:1]) if sweep.samples[0].matchup.is_mixed else []
    return list({each.name: each for each in (*wins[:1], *sweep.settings.headline)}.values())


def grid_charts(sweep: Sweep) -> list[Block]:
    """With three keys or more, they are cuts through the playable combination nearest to the starting rules."""
    axes, home = sweep.grid.axes, sweep.grid.home()
    centre = min(sweep.points, key=lambda cell: sum(abs(a - b) for a, b in zip(cell, home, strict=True)))
    varied = [number for number, axis in enumerate(axes) if len(axis.values) > 1] or [0]
    if len(varied) == 1:
        return _lines(sweep, "lines", centre, varied[0])

    def strength(number: int) -> float:
        ours = (each for each in sweep.effects if each.key == axes[number].key and each.metric.headline)
        return max((each.difference.size for each in ours), default=0)

    strongest = sorted(varied, key=strength, reverse=True)[:2]
    across, down = sorted(strongest, key=lambda number: (-len(axes[number].values), number))
    blocks = _heat_maps(sweep, centre, across, down)
    if len(varied) == 2 and len(axes[down].values) <= _MOST_LINES:
        return blocks + _lines(sweep, "lines", centre, across, down)
    return blocks + [chart for number in varied for chart in _lines(sweep, f"lines_{number + 1}", centre, number)]


def focus_charts(sweep: Sweep) -> list[Chart]:
    """For each figure in focus, the first of its panels among the charts of the grid."""
    charts = [each for each in grid_charts(sweep) if isinstance(each, Chart)] if sweep.settings.focus else []
    panels = [(chart, *panel) for chart in charts if isinstance(chart.plot, Panels) for panel in chart.plot.panels]
    first = {label: (chart.title.partition(", ")[2], plot) for chart, label, plot in reversed(panels)}
    return [Chart("focus", f"{m.label}, {first[m.label][0]}", first[m.label][1]) for m in sweep.settings.focus]


def _at(sweep: Sweep, cell: Cell, metric: Metric) -> Interval:
    return sweep.points[cell][metric] if cell in sweep.points else UNKNOWN


def _lines(sweep: Sweep, name: str, centre: Cell, along: int, apart: int | None = None) -> list[Block]:
    axis = sweep.grid.axes[along]
    places = sorted({cell[along] for cell in sweep.points})  # a value that never makes a game would only take room
    is_numeric = all(type(axis.values[place]) is int for place in places)
    x = [value for place, value in enumerate(axis.values if is_numeric else axis.texts) if place in places]
    starts = {"": centre}
    if apart is not None:
        other = sweep.grid.axes[apart]
        starts = {f"{other.key}={text}": moved(centre, apart, place) for place, text in enumerate(other.texts)}

    def panel(metric: Metric) -> Lines:
        lines = [
            series(label, (_at(sweep, moved(start, along, place), metric) for place in places))
            for label, start in starts.items()
        ]
        return Lines(x, lines, axis.key, "", percent=metric.unit == "share")

    return _by_topic(sweep, name, centre, [along] if apart is None else [along, apart], panel)


def _heat_maps(sweep: Sweep, centre: Cell, across: int, down: int) -> list[Block]:
    x, y = sweep.grid.axes[across], sweep.grid.axes[down]

    def panel(metric: Metric) -> HeatMap:
        rows = [moved(centre, down, place) for place in range(len(y.values))]
        values = [[_at(sweep, moved(row, across, at), metric).estimate for at in range(len(x.values))] for row in rows]
        return HeatMap(x.texts, y.texts, values, x.key, y.key, percent=metric.unit == "share")

    return _by_topic(sweep, "heat", centre, [across, down], panel)


def _by_topic(
    sweep: Sweep, name: str, centre: Cell, drawn: Sequence[int], panel: Callable[[Metric], Lines | HeatMap]
) -> list[Block]:
    axes = sweep.grid.axes
    held = [f"{axis.key}={axis.texts[centre[number]]}" for number, axis in enumerate(axes) if number not in drawn]
    by = f"by {listed(axes[number].key for number in drawn)}" + (f", with {listed(held)}" if held else "")
    charts: list[Block] = []
    for ending, title in (("money", "Money"), ("game", "Length and winners")):
        metrics = [metric for metric in shown_metrics(sweep) if (metric.topic == "money") == (ending == "money")]
        charts.append(Chart(f"{name}_{ending}", f"{title}, {by}", Panels([(m.label, panel(m)) for m in metrics])))
    return charts
