"""How a long job tells whoever waits for it what is going on."""

import sys
from collections.abc import Sequence
from typing import NamedTuple


class Provisional(NamedTuple):
    """A figure from the games so far, with its 95% interval. Shares run from 0 to 1."""

    variant: str
    games: int
    metric: str
    label: str
    unit: str
    estimate: float
    low: float
    high: float


class Progress:
    """Tells nobody. The command line's subclass draws a bar; a script may pass its own."""

    def plan(self, work: float) -> None:
        """There is this much more work to come."""

    def advance(self, work: float) -> None:
        """This much more work is done."""

    def doing(self, what: str) -> None:
        """A few words on the work in hand."""

    def say(self, message: str) -> None:
        """A sentence that should stay on the screen."""

    def provisional(self, figures: Sequence[Provisional]) -> None:
        """The headline figures of one variant so far, in place of its earlier ones. They will still move."""


def warn(progress: Progress, message: str) -> None:
    """For what must not go unseen: where `say` tells nobody, it goes to standard error."""
    if type(progress).say is Progress.say:
        print(message, file=sys.stderr)
    else:
        progress.say(message)
