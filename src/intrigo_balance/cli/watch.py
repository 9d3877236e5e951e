"""`run --watch`: the same command again, whenever one of its files is saved."""

import contextlib
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import watchfiles

from intrigo_balance.cli.screen import Interrupted, tell
from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.progress import Progress
from intrigo_balance.reporting.render.live import Live
from intrigo_balance.variant.loading import files_of

Stamps = dict[str, object]  # by file


class _Saved(Exception):
    """The run is of rules that the user has already left behind."""


class Watch:
    def __init__(self, sources: Sequence[str]) -> None:
        """Of these variants, and of all that they extend."""
        self.live = Live()
        self._sources, self._saved = sources, threading.Event()

    def keep_running(self, run: Callable[[], None]) -> None:
        """Until Ctrl-C."""
        if not (files := files_of(self._sources[0])):
            raise InputError("--watch needs a variant file of your own. Start one with: intrigo-balance new our_rules")
        try:
            while True:
                with self._noticing_saves():
                    with contextlib.suppress(_Saved):
                        self._try(run)
                        tell(f"Watching {Path(files[-1]).name}: save it to play again. Ctrl-C ends this.")
                    while not self._saved.wait(0.2):  # on Windows, an endless wait is deaf to Ctrl-C
                        pass
                tell("\nSaved, so playing again.")
                self.live.tell("Playing the rules that you saved. This page still shows those before.")
        except (KeyboardInterrupt, Interrupted):
            raise Interrupted("Stopped watching.") from None
        finally:
            self.live.close()

    def give_up_if_saved(self) -> None:
        if self._saved.is_set():
            raise _Saved

    def heed(self, progress: Progress) -> None:
        """Makes the run look for a save after each batch of games."""
        advance = progress.advance

        def advance_or_give_up(work: float) -> None:
            self.give_up_if_saved()
            advance(work)

        progress.advance = advance_or_give_up  # type: ignore[method-assign]

    def _try(self, run: Callable[[], None]) -> None:
        try:
            run()
        except IntrigoError as error:
            tell(error.for_terminal())
            self.live.tell(f"{error.for_terminal()}\nThis page still shows the rules before.")

    def _stamps(self) -> Stamps:
        """The files are looked for anew, since a missing one may have come."""
        stamps: Stamps = {}
        for source in self._sources:
            with contextlib.suppress(OSError, InputError):
                for file in files_of(source):
                    stamps[file] = (status := os.stat(file)).st_mtime_ns, status.st_size, status.st_ino  # noqa: PTH116
        return stamps

    @contextlib.contextmanager
    def _noticing_saves(self) -> Iterator[None]:
        """Folders are watched, since many editors save by renaming. The timeout is for drives that tell of nothing."""
        self._saved = saved = threading.Event()
        before = self._stamps()
        folders = {Path(file).parent for file in before} or {Path()}

        def notice() -> None:
            while not saved.is_set():
                with contextlib.suppress(OSError, RuntimeError):  # a folder has gone, or the system allows no more
                    for _ in watchfiles.watch(
                        *folders, watch_filter=None, recursive=False, debounce=400, rust_timeout=1000,
                        yield_on_timeout=True, stop_event=saved,
                    ):  # fmt: skip
                        if self._stamps() != before:
                            saved.set()
                if not saved.wait(1) and self._stamps() != before:
                    saved.set()

        thread = threading.Thread(target=notice, daemon=True)
        thread.start()
        try:
            yield
        finally:
            saved.set()
            thread.join()
