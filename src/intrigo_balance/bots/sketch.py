"""Trying cards on the board, by working out only the rooms that they touch."""

import numpy as np

from intrigo_balance.bots.bot import Bot, Desk, Outlook, Sketch
from intrigo_balance.bots.endings import weigh_endings
from intrigo_balance.bots.outlook import keep_up
from intrigo_balance.bots.values import ANYONE, LEADER, Values, stage_of
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.state import NO_SEAL, Rules, State


@kernel
def draw(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk) -> None:
    """Brings the bot's stakes up to date, and sketches the board as it lies."""
    outlook, sketch = bot.outlook, desk.sketch
    sketch.stage = np.uint64(stage_of(rules, count(state.free_slots) - 1))
    keep_up(rules, state, values, bot, desk)
    if outlook.near_seats != 0:
        weigh_endings(rules, state, values, bot, sketch)
    for room in range(rules.rooms):
        sketch.slots[room] = state.slots[room]
        sketch.has_seal[room] = 0 if state.seals[room] == NO_SEAL else 1
    for room in range(rules.rooms):
        sketch.worth[room] = worth_in(values, outlook, sketch, room, room)


@inlined
def worth_between(values: Values, outlook: Outlook, sketch: Sketch, prize: int, left: int, right: int) -> float:
    """Chance times stake, for what lies on the room `prize`, between these two cards."""
    seal, first, second = sketch.has_seal[prize], sketch.looks[left], sketch.looks[right]
    for_leader = values.takes[sketch.stage, seal, first, second, LEADER]
    for_anyone = values.takes[sketch.stage, seal, first, second, ANYONE]
    return for_leader * outlook.stake[prize, sketch.leaders[left, right]] + for_anyone * outlook.all_stakes[prize]


@inlined
def worth_in(values: Values, outlook: Outlook, sketch: Sketch, prize: int, room: int) -> float:
    """The same, if it lay on `room`."""
    return worth_between(values, outlook, sketch, prize, sketch.slots[sketch.before[room]], sketch.slots[room])


@inlined
def gain(values: Values, outlook: Outlook, sketch: Sketch, slot: int, card: int) -> float:
    """How much better the board would be with `card` in `slot`."""
    onward = sketch.after[slot]
    near = worth_between(values, outlook, sketch, slot, sketch.slots[sketch.before[slot]], card)
    far = worth_between(values, outlook, sketch, onward, card, sketch.slots[onward])
    return near + far - sketch.worth[slot] - sketch.worth[onward]


@inlined
def lay(values: Values, outlook: Outlook, sketch: Sketch, slot: int, card: int) -> float:
    """Puts `card` in `slot` and returns the gain. Laying the old card again undoes it."""
    sketch.slots[slot] = card
    return redraw(values, outlook, sketch, slot) + redraw(values, outlook, sketch, sketch.after[slot])


@inlined
def redraw(values: Values, outlook: Outlook, sketch: Sketch, room: int) -> float:
    was = sketch.worth[room]
    sketch.worth[room] = worth_in(values, outlook, sketch, room, room)
    return sketch.worth[room] - was
