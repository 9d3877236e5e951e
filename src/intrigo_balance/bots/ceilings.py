"""The most that a power could gain at a target. Most hires cannot repay their price, and need no closer look.

A room is never worth more than the bot's own stake in it, since all others' stakes count against the bot.
"""

from intrigo_balance.bots.bot import Bot, Sketch
from intrigo_balance.bots.values import ANYONE, LEADER, Values
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.state import COURTESAN, MERCHANT, Rules
from intrigo_balance.rules.table import after

_UNBOUNDED = 1e300


@kernel
def survey(rules: Rules, values: Values, bot: Bot, sketch: Sketch) -> None:
    """Finds the extremes of the board that `ceiling` needs, apart for rooms with and without a seal."""
    for seal in range(2):
        sketch.best_own[seal] = sketch.worst_worth[seal] = sketch.best_hold[seal] = 0.0
    for room in range(rules.rooms):
        seal = 1 if sketch.has_seal[room] else 0
        sketch.best_own[seal] = max(sketch.best_own[seal], bot.outlook.stake[room, bot.seat])
        sketch.worst_worth[seal] = min(sketch.worst_worth[seal], sketch.worth[room])
        sketch.best_hold[seal] = max(sketch.best_hold[seal], _own_chance(values, bot, sketch, room, 1 - seal))


@inlined
def _own_chance(values: Values, bot: Bot, sketch: Sketch, room: int, seal: int) -> float:
    left, right = sketch.slots[sketch.before[room]], sketch.slots[room]
    takes = values.takes[sketch.stage, seal, sketch.looks[left], sketch.looks[right]]
    return takes[ANYONE] + (takes[LEADER] if sketch.leaders[left, right] == bot.seat else 0.0)


@inlined
def _headroom(bot: Bot, sketch: Sketch, room: int) -> float:
    return bot.outlook.stake[room, bot.seat] - sketch.worth[room]


@inlined
def ceiling(rules: Rules, values: Values, bot: Bot, sketch: Sketch, pile: int, slot: int, target: int) -> float:
    """With the hired card already on the sketch, in `slot`."""
    if pile == COURTESAN:
        return _headroom(bot, sketch, target) + _headroom(bot, sketch, sketch.after[target])
    if pile != MERCHANT or rules.spends_to_room:
        return _UNBOUNDED
    # The other room beside the merchant has changed since the survey, so it counts by itself.
    seal, beside = 1 if sketch.has_seal[target] else 0, after(rules, slot) if target == slot else slot
    other = 1 - seal
    hold = max(sketch.best_hold[other], _own_chance(values, bot, sketch, beside, seal))
    coming = _own_chance(values, bot, sketch, target, other) * sketch.best_own[other]
    going = hold * bot.outlook.stake[target, bot.seat]
    return coming + going - sketch.worth[target] - min(sketch.worst_worth[other], sketch.worth[beside])
