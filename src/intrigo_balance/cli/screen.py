"""What the terminal shows of a job: messages, the bar and the verdict, and what Ctrl-C does."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from intrigo_balance.api.bar import following
from intrigo_balance.progress import Progress
from intrigo_balance.reporting.render.terminal import make_console, print_summary

if TYPE_CHECKING:
    from intrigo_balance.api.common import Options
    from intrigo_balance.api.result import Result
    from intrigo_balance.cli.watch import Watch
    from intrigo_balance.variant import Variant


class Interrupted(Exception):
    """Ctrl-C, past Typer, which would swallow a KeyboardInterrupt."""


def tell(message: str) -> None:
    console = make_console(stderr=True)
    for line in message.splitlines():
        console.print(Text(line), soft_wrap=True)


def warn_of(*variants: "Variant | None") -> None:
    for warning in dict.fromkeys(warning for variant in variants if variant for warning in variant.warnings):
        tell(f"Warning: {warning}")


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    """An extension module that is cut short while it loads turns Ctrl-C into an error of its own."""
    from intrigo_balance.cache import how_to_go_on

    pressed = False

    def press(number: int, frame: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    is_ours = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )
    if is_ours:
        signal.signal(signal.SIGINT, press)
    try:
        yield
    except BaseException as error:
        if pressed or isinstance(error, KeyboardInterrupt):
            raise Interrupted(f"Stopped. {how_to_go_on()}") from None
        raise
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextlib.contextmanager
def watching(quiet: bool) -> Iterator[Progress]:
    with _interruptible(), following(not quiet) as progress:
        yield progress


def report_on(
    study: Callable[["Options"], "Result"],
    name: str,
    out: str | None,
    csv: str,
    quiet: bool,
    watch: "Watch | None" = None,
) -> None:
    """The verdict comes first, so that it is read while the charts are drawn. `name` is of the usual folder."""
    with watching(quiet) as progress:
        from intrigo_balance.api.common import Later
        from intrigo_balance.api.result import UsualFolder

        if watch:
            watch.heed(progress)
        folder = UsualFolder(Path("reports", name)) if out is None else out
        result, console = study({"out": Later(folder), "csv": csv, "progress": progress}), make_console()
    if watch:
        watch.give_up_if_saved()
    with _interruptible():
        try:
            if not quiet:
                print_summary(console, result.report)
        finally:  # a closed pipe must not cost the report
            written = result.write(folder, csv, _live=watch.live if watch else None)
    if not quiet:
        console.print(Text(f"\nThe full report: {written / 'report.html'}"), soft_wrap=True)
