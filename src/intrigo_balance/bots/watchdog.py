"""Notices a user's bot that takes very long over one choice, as one that loops for ever does."""

import contextlib
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass

from intrigo_balance.bots.own_code import place_in
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.native.record import Ints

PATIENCE_SECONDS = 10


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


class Interruption(BaseException):
    """No `Exception`, which a bot's own code might catch."""
