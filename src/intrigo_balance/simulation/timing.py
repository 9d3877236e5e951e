"""Telling whoever waits how long a job will take. A cost is in games of greedy bots."""

import math
from collections.abc import Callable

from intrigo_balance.progress import Progress

_LONG_JOB_SECONDS = 60
_MOST_NOTICES = 6  # of longer training: a sweep may have hundreds of variants
_WORTH_A_RANGE = 0.25  # of the expected time


class Timing:
    def __init__(self, progress: Progress, threads: Callable[[], int]) -> None:
        self.seconds_a_game = 0.0  # on one thread; 0 until it has been measured
        self.keeps_work = True
        self._progress, self._threads = progress, threads
        self._notices: set[tuple[str, int]] = set()
        self._has_told_time = self._has_told_range = False

    def announce(self, cost: float, further_cost: float) -> None:
        """States the expected time, once, if it is long. Training that keeps gaining may add `further_cost`."""
        seconds, most = (each * self.seconds_a_game / self._threads() for each in (cost, cost + further_cost))
        if seconds <= _LONG_JOB_SECONDS or self._has_told_time:
            return
        self._has_told_time = True
        self._has_told_range = further_cost > _WORTH_A_RANGE * cost and _duration(most) != _duration(seconds)
        longer = f", or up to {_duration(most)} if the bots need more practice" if self._has_told_range else ""
        kept = " and keeps what is done" if self.keeps_work else ""
        self._progress.say(f"This will take about {_duration(seconds)}{longer}. Ctrl-C stops it{kept}.")

    def tell_of_more_training(self, label: str, further: int, cost: float, groups: int) -> None:
        """Before the first group starts its `further`th pass beyond the plan. The time is for all groups to need it."""
        if self._has_told_range or (label, further) in self._notices or len(self._notices) >= _MOST_NOTICES:
            return
        self._notices.add((label, further))
        seconds = cost * groups * self.seconds_a_game / min(self._threads(), groups)
        longer = f"up to about {_duration(seconds)} longer" if seconds else "longer"
        if further == 1:
            self._progress.say(
                f"The bots need more practice at {label}, so this may take {longer}, or more if they keep improving."
            )
        else:
            self._progress.say(f"The bots are still improving at {label}, so this may take {longer} again.")


def _duration(seconds: float) -> str:
    if seconds <= 50:
        return f"{10 * math.ceil(seconds / 10)} seconds"
    minutes = round(seconds / 60)
    return "a minute" if minutes <= 1 else f"{minutes} minutes" if minutes < 120 else f"{minutes / 60:.0f} hours"
