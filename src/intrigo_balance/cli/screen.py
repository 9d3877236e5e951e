"""Standard error: messages, and what Ctrl-C does to a job."""

import contextlib
import signal
import threading
from collections.abc import Iterator

from rich.text import Text

from intrigo_balance.api.bar import following
from intrigo_balance.cache import how_to_go_on
from intrigo_balance.progress import Progress
from intrigo_balance.reporting.render.terminal import make_console
from intrigo_balance.variant import Variant


class Interrupted(Exception):
    """Ctrl-C, past Typer, which would swallow a KeyboardInterrupt."""


def tell(message: str) -> None:
    console = make_console(stderr=True)
    for line in message.splitlines():
        console.print(Text(line), soft_wrap=True)


def warn_of(*variants: Variant | None) -> None:
    for warning in dict.fromkeys(warning for variant in variants if variant for warning in variant.warnings):
        tell(f"Warning: {warning}")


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
            raise Interrupted(f"Stopped. {how_to_go_on()}") from None
        raise
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextlib.contextmanager
def watching(quiet: bool) -> Iterator[Progress]:
    with _interruptible(), following(not quiet) as progress:
        yield progress
