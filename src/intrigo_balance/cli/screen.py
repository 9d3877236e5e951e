"""Standard error: messages, and the progress bar."""

import contextlib
import signal
import threading
from collections.abc import Iterator

from rich.text import Text

from intrigo_balance.progress import Progress
from intrigo_balance.reporting.render.terminal import make_console
from intrigo_balance.variant import Variant
from intrigo_balance.variant.wording import one_line


class Interrupted(Exception):
    """Ctrl-C, past Typer, which would swallow a KeyboardInterrupt."""


def tell(message: str) -> None:
    console = make_console(stderr=True)
    for line in message.splitlines():
        console.print(Text(line), soft_wrap=True)


def warn_of(*variants: Variant | None) -> None:
    for warning in dict.fromkeys(warning for variant in variants if variant for warning in variant.warnings):
        tell(f"Warning: {warning}")


class Bar(Progress):
    def __init__(self) -> None:
        from rich import progress  # not needed by the commands that must answer at once

        console = make_console(stderr=True)
        self.display = progress.Progress(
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
        self._total = 0.0

    def plan(self, work: float) -> None:
        self._total += work
        self.display.update(self._task, total=self._total or None)

    def advance(self, work: float) -> None:
        self.display.advance(self._task, work)

    def doing(self, what: str) -> None:
        self.display.update(self._task, description=one_line(what)[:36].ljust(36))

    def say(self, message: str) -> None:
        self.display.console.print(Text(message), soft_wrap=True)


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    """An extension module that is cut short while it loads turns Ctrl-C into an error of its own."""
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
            raise Interrupted("Stopped. The finished games are kept: give the same command again to go on.") from None
        raise
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextlib.contextmanager
def watching(quiet: bool) -> Iterator[Progress]:
    with _interruptible():
        if quiet:
            yield Progress()
        else:
            bar = Bar()
            with contextlib.nullcontext() if bar.display.disable else bar.display:
                yield bar
