"""Telling whoever waits how long a job will take. A cost is in games of greedy bots."""

import math
from collections.abc import Callable

from intrigo_balance.progress import Progress

_LONG_JOB_SECONDS = 60
_MOST_NOTICES = 6  # of practice: a sweep may have hundreds of variants


class Timing:
    def __init__(self, progress: Progress, threads: Callable[[], int]) -> None:
        self.seconds_a_game = 0.0  # on one thread; 0 until it has been measured
        self.keeps_work = True
        self._progress, self._threads = progress, threads
        self._notices = 0
        self._has_told_time = False

    def announce(self, cost: float) -> None:
        """States the expected time, once, if it is long."""
        seconds = cost * self.seconds_a_game / self._threads()
        if seconds > _LONG_JOB_SECONDS and not self._has_told_time:
            self._has_told_time = True
            kept = " and keeps what is done" if self.keeps_work else ""
            self._progress.say(f"This will take about {_duration(seconds)}. Ctrl-C stops it{kept}.")

    def tell_of_practice(self, label: str, cost: float) -> None:
        """Before a pass that was not planned. It takes one thread."""
        self._notices += 1
        longer = f"about {_duration(cost * self.seconds_a_game)} longer" if self.seconds_a_game else "longer"
        if self._notices <= _MOST_NOTICES:
            self._progress.say(f"The bots need more practice under {label}, so this takes {longer}.")


def _duration(seconds: float) -> str:
    if seconds <= 50:
        return f"{10 * math.ceil(seconds / 10)} seconds"
    minutes = round(seconds / 60)
    return "a minute" if minutes <= 1 else f"{minutes} minutes" if minutes < 120 else f"{minutes / 60:.0f} hours"
