"""Keeping the best few of many choices."""

from typing import Annotated

from intrigo_balance.native.jit import inlined, rare
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.native.streams import derive

MAX_SHORTLIST = 16
WORST = -1e300
_MOST_NOISE = 1e-6  # far below any difference that matters, and far above rounding


class Shortlist:
    """The best choices offered so far, best first."""

    capacity: int
    length: int
    floor: float  # what a choice must beat
    tie_noise: int  # without it, equal choices would always favour the first slot, the first seat and the first area
    moves: Annotated[Ints, MAX_SHORTLIST]
    scores: Annotated[Floats, MAX_SHORTLIST]


@inlined
def noise_for(tie_noise: int, choice: int) -> float:
    """A hash: a fraction that looks random, and is the same whenever the choice is scored."""
    return (derive(tie_noise, choice) & 0xFFFFF) / 0x100000


@inlined
def begin(shortlist: Shortlist, capacity: int, tie_noise: int) -> None:
    shortlist.capacity, shortlist.tie_noise = capacity, tie_noise
    shortlist.length = 0
    shortlist.floor = WORST


@inlined
def offer(shortlist: Shortlist, move: int, score: float) -> None:
    if score > shortlist.floor:
        _insert(shortlist, move, score)


@rare
def _insert(shortlist: Shortlist, move: int, score: float) -> None:
    score += _MOST_NOISE * noise_for(shortlist.tie_noise, move)
    place = min(shortlist.length, shortlist.capacity - 1)
    if place < shortlist.length and score <= shortlist.scores[place]:
        return
    shortlist.length = place + 1
    while place > 0 and shortlist.scores[place - 1] < score:
        shortlist.moves[place] = shortlist.moves[place - 1]
        shortlist.scores[place] = shortlist.scores[place - 1]
        place -= 1
    shortlist.moves[place] = move
    shortlist.scores[place] = score
    if shortlist.length == shortlist.capacity:
        shortlist.floor = shortlist.scores[shortlist.length - 1] - _MOST_NOISE
