"""Keeping the best few of many moves."""

from intrigo_balance.bots.bot import Shortlist
from intrigo_balance.native.jit import kernel

WORST = -1e300


@kernel
def begin(shortlist: Shortlist, capacity: int) -> None:
    shortlist.capacity = capacity
    shortlist.length = 0
    shortlist.floor = WORST


@kernel
def offer(shortlist: Shortlist, move: int, score: float) -> None:
    if score > shortlist.floor:
        place = min(shortlist.length, shortlist.capacity - 1)
        shortlist.length = place + 1
        while place > 0 and shortlist.scores[place - 1] < score:
            shortlist.moves[place] = shortlist.moves[place - 1]
            shortlist.scores[place] = shortlist.scores[place - 1]
            place -= 1
        shortlist.moves[place] = move
        shortlist.scores[place] = score
        if shortlist.length == shortlist.capacity:
            shortlist.floor = shortlist.scores[shortlist.length - 1]
