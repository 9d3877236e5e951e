"""Who ends up with a room, by the cards beside it and how full the board is. The chances are learned by counting."""

from typing import Annotated

import numpy as np

from intrigo_balance.native.bits import count, each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats, Indexes, Ints
from intrigo_balance.rules.powers import open_prizes
from intrigo_balance.rules.rooms import room_takers
from intrigo_balance.rules.slots import FREE, owner_of, strength_of
from intrigo_balance.rules.state import MAX_CARDS, NOBODY, Rules, State
from intrigo_balance.rules.table import flanking_cards, rooms_touching

STRENGTHS = 10
STAGES = 8
ROOM_CLASSES = 4  # 1 for a seal, plus 2 for a protected slot beside it
# What lies in a slot, whatever the family: no strength (0), an owned card, a free slot, or a neutral card.
FREE_CLASS = NEUTRAL_CLASSES = STRENGTHS
SLOT_CLASSES = 2 * STRENGTHS
SHAPE = (STAGES, ROOM_CLASSES, SLOT_CLASSES, SLOT_CLASSES)
# The last index of the chances: that of each player, and how much better that of the seat which leads now is.
LEADER, ANYONE = range(2)
_LEADERS, _TO_LEADERS, _OTHERS, _TO_OTHERS = range(4)
_LEAD_HOLDS = 0.9  # a guess: against the powers, once both slots are filled


class TakeCounts:
    counts: Annotated[Ints, *SHAPE, 4]


class BoardsSeen:
    """The rooms after each move of one round, until the round shows who took them."""

    boards: int
    stages: Annotated[Ints, MAX_CARDS]
    prizes: Annotated[Ints, MAX_CARDS]
    rooms: Annotated[Indexes, MAX_CARDS, MAX_CARDS, 4]  # three classes, and the set of leaders


@inlined
def stage_of(rules: Rules, free_slots: int) -> int:
    return free_slots * STAGES // rules.rooms


@inlined
def slot_class(laid: int) -> int:
    strength = min(strength_of(laid), STRENGTHS - 1)
    if strength == 0:
        return FREE_CLASS if laid == FREE else 0
    return strength + (NEUTRAL_CLASSES if owner_of(laid) == NOBODY else 0)


@inlined
def room_class(rules: Rules, state: State, room: int) -> int:
    return (state.seal_rooms >> room & 1) + 2 * (rooms_touching(rules, state.protected_slots) >> room & 1)


@kernel
def taker_set(rules: Rules, state: State, room: int) -> int:
    taker, sharer = room_takers(rules, state, room)
    return (1 << taker | 1 << sharer) & ~(1 << NOBODY)


@kernel
def note_board(rules: Rules, state: State, seen: BoardsSeen) -> None:
    """After each move but a pass."""
    board = seen.boards
    seen.boards += 1
    seen.stages[board], seen.prizes[board] = stage_of(rules, count(state.free_slots)), open_prizes(state)
    for room in each(open_prizes(state)):
        left, right = flanking_cards(rules, state, room)
        seen.rooms[board, room, 0] = room_class(rules, state, room)
        seen.rooms[board, room, 1], seen.rooms[board, room, 2] = slot_class(left), slot_class(right)
        seen.rooms[board, room, 3] = taker_set(rules, state, room)


@kernel
def count_takes(rules: Rules, state: State, seen: BoardsSeen, counted: TakeCounts) -> None:
    """When the board is full: who got each room, against how it lay after each earlier move."""
    for room in range(rules.rooms):
        takers = taker_set(rules, state, room)
        for board in range(seen.boards):
            if has(seen.prizes[board], room):
                lay = seen.rooms[board, room]
                cell, leaders = counted.counts[seen.stages[board], lay[0], lay[1], lay[2]], int(lay[3])
                cell[_LEADERS] += count(leaders)
                cell[_TO_LEADERS] += count(takers & leaders)
                cell[_OTHERS] += rules.players - count(leaders)
                cell[_TO_OTHERS] += count(takers & ~leaders)
    seen.boards = 0


def fit_takes(counts: Floats, prior: Floats, weight: float) -> Floats:
    """Hierarchical shrinkage, so that a rare sight gets a sound share: (taken + w * parent) / (seen + w).

    The parent of a cell is the same cards pooled over all stages, with w = 5 * `weight`. The parent of that is `prior`,
    with w = `weight`.
    """
    counts = counts + counts.swapaxes(2, 3)

    def share(taken: Floats, seen: Floats, guess: Floats) -> Floats:
        pooled = (taken.sum(0) + weight * guess.mean(0)) / (seen.sum(0) + weight)
        return (taken + 5 * weight * pooled) / (seen + 5 * weight)

    anyone = share(counts[..., _TO_OTHERS], counts[..., _OTHERS], prior[..., ANYONE])
    leader = share(counts[..., _TO_LEADERS], counts[..., _LEADERS], prior.sum(-1))
    return np.stack([leader - anyone, anyone], axis=-1)


def guess_takes(rules: Rules) -> Floats:
    """As if any card of the deck were as likely as another to fill a free slot, and the stronger took the room."""
    takes = np.zeros((*SHAPE, 2))
    strengths, owned = rules.strength[: rules.rooms], rules.owner[: rules.rooms] != NOBODY
    takes[..., LEADER] = _LEAD_HOLDS
    taken_by_owned = np.mean((strengths[:, None] > strengths) & owned[:, None])
    takes[:, :, FREE_CLASS, FREE_CLASS] = 0, 2 * taken_by_owned / rules.players
    for card in set(range(SLOT_CLASSES)) - {FREE_CLASS}:
        holds, is_beaten = np.mean(strengths < card % STRENGTHS), np.mean((strengths > card % STRENGTHS) & owned)
        takes[:, :, card, FREE_CLASS] = takes[:, :, FREE_CLASS, card] = holds, is_beaten / rules.players
    return takes
