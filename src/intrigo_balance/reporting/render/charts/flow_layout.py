"""Puts the nodes of a flow chart into columns, in an order with few crossings.

A link that skips a column gets a lane of its own there, so that it never runs behind a node.
"""

import graphlib
import itertools
import math
from dataclasses import dataclass, field

from ..document import Flow, FlowLink

_SWEEPS = 6


@dataclass(eq=False)
class Stop:
    """A node, or a link's lane through a column."""

    label: str
    lane_of: FlowLink | None = None
    ins: list["Leg"] = field(default_factory=list)
    outs: list["Leg"] = field(default_factory=list)
    rank: int = 0  # in its column, from the top

    @property
    def amount(self) -> float:
        return max(sum(leg.link.amount for leg in legs) for legs in (self.ins, self.outs))


@dataclass(eq=False)
class Leg:
    """A link's way from one column to the next."""

    link: FlowLink
    start: Stop
    end: Stop


def arrange(flow: Flow) -> list[list[Stop]]:
    """The columns from left to right; none if nothing flows. A cycle is a ValueError."""
    links = [link for link in flow.links if 0 < link.amount < math.inf]
    depths = _depths(links)
    columns: list[list[Stop]] = [[] for _ in range(max(depths.values(), default=-1) + 1)]
    nodes = {key: Stop(label) for key, label in flow.nodes if key in depths}
    if unknown := depths.keys() - nodes.keys():
        raise ValueError(f"Links name nodes that the chart lacks: {sorted(unknown)}")
    for key, node in nodes.items():
        columns[depths[key]].append(node)
    for link in links:
        way = [nodes[link.source]]
        for depth in range(depths[link.source] + 1, depths[link.target]):
            way.append(Stop("", lane_of=link))
            columns[depth].append(way[-1])
        for start, end in itertools.pairwise([*way, nodes[link.target]]):
            leg = Leg(link, start, end)
            start.outs.append(leg)
            end.ins.append(leg)
    columns = _untangled(columns)
    for stop in itertools.chain(*columns):
        stop.ins.sort(key=lambda leg: leg.start.rank)
        stop.outs.sort(key=lambda leg: leg.end.rank)
    return columns


def crossings(columns: list[list[Stop]]) -> int:
    return sum(
        (one.start.rank - other.start.rank) * (one.end.rank - other.end.rank) < 0
        for column in columns
        for one, other in itertools.combinations([leg for stop in column for leg in stop.outs], 2)
    )


def _depths(links: list[FlowLink]) -> dict[str, int]:
    """By the longest way from a source; but every dead end goes last, where there is room for its name."""
    sources: dict[str, list[str]] = {}
    for link in links:
        sources.setdefault(link.target, []).append(link.source)
    depths: dict[str, int] = {}
    for key in graphlib.TopologicalSorter(sources).static_order():
        depths[key] = max((depths[source] + 1 for source in sources.get(key, [])), default=0)
    givers = {link.source for link in links}
    return {key: depth if key in givers else max(depths.values()) for key, depth in depths.items()}


def _untangled(columns: list[list[Stop]]) -> list[list[Stop]]:
    """Sweep to and fro, sorting each column by its neighbours' mean rank, and keep the best order."""
    _rank(columns)
    tried = [(crossings(columns), [list(column) for column in columns])]
    for sweep in range(_SWEEPS):
        forward = sweep % 2 == 0
        for column in columns[1:] if forward else columns[-2::-1]:
            pulls = {}
            for stop in column:
                others = [leg.start for leg in stop.ins] if forward else [leg.end for leg in stop.outs]
                pulls[stop] = sum(other.rank for other in others) / len(others)
            column.sort(key=pulls.__getitem__)
            _rank([column])
        tried.append((crossings(columns), [list(column) for column in columns]))
    _, best = min(tried, key=lambda trial: trial[0])
    _rank(best)
    return best


def _rank(columns: list[list[Stop]]) -> None:
    for column in columns:
        for rank, stop in enumerate(column):
            stop.rank = rank
