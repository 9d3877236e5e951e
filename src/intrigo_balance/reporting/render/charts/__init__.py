"""Charts as PNG pictures. Matplotlib is loaded with the first chart."""

import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ....cores import core_count, meanwhile
from ....folders import cache_folder
from ..document import Chart, Picture
from ..plots import Panels

MOST_HELPERS = 2  # processes beside this one
_WORTH_A_HELPER = 6  # panels: each takes a quarter as long as loading Matplotlib does


def draw_charts(charts: Sequence[Chart]) -> dict[str, Picture]:
    """By name. The largest goes first, to the process that has the least to draw."""
    sizes = {chart.name: len(chart.plot.panels) if isinstance(chart.plot, Panels) else 1 for chart in charts}
    helpers = min(MOST_HELPERS, core_count() - 1, sum(sizes.values()) // _WORTH_A_HELPER)
    ours, *theirs = shares = [list[Chart]() for _ in range(1 + helpers)]
    for chart in sorted(charts, key=lambda chart: -sizes[chart.name]):
        min(shares, key=lambda share: sum(sizes[each.name] for each in share)).append(chart)
    with contextlib.ExitStack() as stack:
        results = [stack.enter_context(meanwhile(_draw_share, share)) for share in theirs if share]
        pictures = _draw_share(ours)
        for result in results:
            pictures |= result()
    return {chart.name: pictures[chart.name] for chart in charts}


def _draw_share(charts: Sequence[Chart]) -> dict[str, Picture]:
    return {chart.name: draw_chart(chart) for chart in charts}


def draw_chart(chart: Chart) -> Picture:
    """The same chart gives the same bytes."""
    if "matplotlib" not in sys.modules and not os.environ.get("MPLCONFIGDIR") and not _home_is_writable():
        # Or Matplotlib would complain, and list the fonts anew in every run.
        os.environ["MPLCONFIGDIR"] = str(cache_folder() / "matplotlib")
    from .picture import to_picture

    return to_picture(chart)


def _home_is_writable() -> bool:
    """Can Matplotlib make its usual folders?"""
    usual = ["~/.matplotlib"]
    if sys.platform.startswith(("linux", "freebsd")):
        bases = (os.environ.get(f"XDG_{kind.upper()}_HOME") or f"~/.{kind}" for kind in ("config", "cache"))
        usual = [f"{base}/matplotlib" for base in bases]
    try:
        folders = [Path(folder).expanduser().absolute() for folder in usual]
        nearest = [next(path for path in (folder, *folder.parents) if path.exists()) for folder in folders]
        return all(path.is_dir() and os.access(path, os.W_OK) for path in nearest)
    except (OSError, RuntimeError):
        return False
