"""Resuming a run of a user's bot. Its code is in the cache's keys, but not the data files or anything else it reads."""

from collections.abc import Callable, Sequence

from intrigo_balance.bots.kind import Work
from intrigo_balance.cache import Job
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.words import listed
from intrigo_balance.progress import Progress, warn


def can_keep(bots: Sequence[BotSpec]) -> bool:
    """A class from a script can change with any variable of that script, so its games are never kept."""
    return not any(bot.given for bot in bots)


class OwnGames:
    """Hands out the batches that an earlier job left, once one from the same folder has been played again."""

    def __init__(self, job: Job, progress: Progress, play: Callable[[Work], bytes]) -> None:
        self._job, self._progress, self._play = job, progress, play
        self._checked: set[str] = set()
        self._has_changed = self._has_told = False

    def load(self, folder: str, work: Work, bots: Sequence[BotSpec]) -> bytes | None:
        if not can_keep(bots):
            return None
        if self._has_changed:
            self._job.forget(folder)
        is_old = work.key in self._job.found_in(folder)
        kept = self._job.load(folder, work.key)
        if kept is None or not is_old or folder in self._checked:
            return kept
        self._checked.add(folder)
        played, names = self._play(work), listed(dict.fromkeys(bot.text for bot in bots))
        if played != kept:
            self._has_changed = True
            self._job.forget(folder)
            self._job.save(folder, work.key, played)
            warn(self._progress, f"{names} no longer plays as in an earlier run, so its games are played afresh.")
        elif not self._has_told:
            self._has_told = True
            warn(
                self._progress,
                f"Going on with games that {names} played in an earlier run. A few were played again, and went the "
                "same way. If something that it reads has changed since, start afresh: stop, and run "
                "`intrigo-balance cache --clear-unfinished`.",
            )
        return played
