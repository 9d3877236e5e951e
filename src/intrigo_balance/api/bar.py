"""On standard error: the progress bar with the provisional figures under it, or a few lines in a file."""

import contextlib
import math
import time
from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from intrigo_balance.catalog.text import one_line
from intrigo_balance.errors import InputError
from intrigo_balance.progress import Progress, Provisional
from intrigo_balance.reporting.render.terminal import make_console

_MOST_VARIANTS = 3  # side by side; the latest ones
# Where there is no terminal: a line for each quarter of the work, and some between them in a long run.
_STEP, _SOONEST, _LATEST = 25, 3, 120  # in percent, and in seconds


class Bar(Progress):
    def __init__(self) -> None:
        from rich import progress  # not needed by the commands that must answer at once

        console = make_console(stderr=True)
        figures: dict[str, Sequence[Provisional]] = {}
        self._figures = figures

        class Display(progress.Progress):
            def get_renderables(self) -> Iterable[RenderableType]:
                yield from super().get_renderables()
                if shown := list(figures.values())[-_MOST_VARIANTS:]:
                    yield _table(shown)

        self.display = Display(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(compact=True),
            progress.TextColumn("left"),
            console=console,
            transient=True,
            disable=not console.is_terminal,
            redirect_stdout=False,
            refresh_per_second=5,
            speed_estimate_period=20,
        )
        self._task = self.display.add_task("Starting", total=None)
        self._total = self._done = 0.0
        self._told, self._told_at = 0, time.monotonic()

    def plan(self, work: float) -> None:
        self._total += work
        self.display.update(self._task, total=self._total or None)

    def advance(self, work: float) -> None:
        self.display.advance(self._task, work)
        self._done += work
        percent, waited = int(100 * self._done / max(self._total, self._done, 1)), time.monotonic() - self._told_at
        is_due = waited >= (_SOONEST if percent // _STEP > self._told // _STEP else _LATEST)
        if self.display.disable and is_due and self._told < percent < 100:
            self._told, self._told_at = percent, time.monotonic()
            self.say(f"{percent}% done")

    def doing(self, what: str) -> None:
        self.display.update(self._task, description=one_line(what)[:36].ljust(36))

    def say(self, message: str) -> None:
        self.display.console.print(Text(message), soft_wrap=not self.display.console.is_terminal)

    def provisional(self, figures: Sequence[Provisional]) -> None:
        self._figures[figures[0].variant] = figures


def _table(variants: Sequence[Sequence[Provisional]]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold", padding=(0, 1))
    table.add_column("\nProvisional, and still moving", no_wrap=True)
    for first, *_ in variants:
        table.add_column(Text(f"{one_line(first.variant)[:14]}\n{first.games:,} games"), justify="right", no_wrap=True)
    columns = [{each.label: _rough(each) for each in figures} for figures in variants]
    for label in dict.fromkeys(label for column in columns for label in column):
        table.add_row(Text(label), *(Text(column.get(label, "")) for column in columns), style="dim")
    return table


def _rough(figure: Provisional) -> str:
    """`41.2% ± 2.0`. One group alone gives no interval."""
    if math.isnan(figure.estimate):
        return ""
    scale, sign = (100, "%") if figure.unit == "share" else (1, " ")
    half = scale * max(figure.high - figure.estimate, figure.estimate - figure.low)
    is_known = math.isfinite(half) and not (figure.unit == "share" and figure.high - figure.low == 1)
    return f"{scale * figure.estimate:,.1f}{sign} ± " + (f"{half:4.1f}" if is_known else "   ?")


@contextlib.contextmanager
def following(progress: Progress | bool | None) -> Iterator[Progress]:
    """True stands for the bar."""
    if progress is True:
        bar = Bar()
        with contextlib.nullcontext() if bar.display.disable else bar.display:
            yield bar
    elif progress is None or progress is False:
        yield Progress()
    elif not isinstance(progress, Progress):
        raise InputError(f"progress must be True, False or an instance of Progress, not {progress!r}.")
    else:
        yield progress
