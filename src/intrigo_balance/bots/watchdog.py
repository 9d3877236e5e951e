"""Notices a user's bot that takes very long over one choice, as one that loops for ever does."""

import contextlib
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from intrigo_balance.bots.own_code import load_class, place_in
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.native.record import Ints

PATIENCE_SECONDS = 10
_LOOKS_A_SECOND = 4


@dataclass
class _Choice:
    job: Ints  # its stop flag, which tells one job from another
    spec: BotSpec
    where: str
    since: float
    is_told: bool = False


_in_hand: dict[int, _Choice] = {}  # by thread
_LOCK = threading.Lock()


@contextlib.contextmanager
def choosing(job: Ints, spec: BotSpec, where: str) -> Iterator[None]:
    with _LOCK:
        _in_hand[threading.get_ident()] = _Choice(job, spec, where, time.monotonic())
    try:
        yield
    finally:
        with _LOCK:
            _in_hand.pop(threading.get_ident(), None)


def overdue(job: Ints) -> list[tuple[str, str]]:
    """The bots that have newly run out of time, each with a message. A slow bot may be sound, so it goes on."""
    found = []
    with _LOCK:
        for thread, choice in _in_hand.items():
            if choice.job is job and not choice.is_told and time.monotonic() - choice.since > PATIENCE_SECONDS:
                choice.is_told = True
                frames = list(traceback.walk_stack(sys._current_frames()[thread]))
                late = f"has not chosen after {PATIENCE_SECONDS} s{place_in(reversed(frames), choice.spec)}"
                found.append((choice.spec.text, f"{choice.where} {late}. If it loops, stop the run with Ctrl-C."))
    return found


def interrupt(job: Ints) -> None:
    """For a job that has been stopped. Python would not exit while a bot loops, nor would a worker free its thread."""
    with _LOCK:
        for thread in [thread for thread, choice in _in_hand.items() if choice.job is job]:
            del _in_hand[thread]
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Interruption))


@contextlib.contextmanager
def watching(say: Callable[[str], None]) -> Iterator[Ints]:
    """Gives a job whose slow bots are named from a thread, for a caller that has no loop to ask `overdue` in."""
    job, has_ended = stop_flag(), threading.Event()

    def watch() -> None:
        while not has_ended.wait(1 / _LOOKS_A_SECOND):
            for _, message in overdue(job):
                say(message)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield job
    finally:
        has_ended.set()
        interrupt(job)


def load_watched(spec: BotSpec, say: Callable[[str], None]) -> None:
    """A bot's file can loop while it is imported, too."""
    with watching(say) as job, choosing(job, spec, f"The bot {spec.text} is still loading, and"):
        load_class(spec)


class Interruption(BaseException):
    """No `Exception`, which a bot's own code might catch."""
