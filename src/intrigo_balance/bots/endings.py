"""Rooms that would win the game. Their worth depends on the door order, and changes with every move."""

from intrigo_balance.bots.bot import Bot, Sketch
from intrigo_balance.bots.outlook import set_stake
from intrigo_balance.bots.values import ANYONE, LEADER, Values
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.state import AREA_COUNT, FREE, NOBODY, Rules, State
from intrigo_balance.rules.table import flanking_cards

_LEAST_CHANCE_TO_GO_ON = 0.05
# The whole table fights over a winning room, so one move sways it far less than the chances for rooms in
# general suggest. Head to head, bots play best when they count about a seventh of it.
_URGENCY = 0.15


@kernel
def weigh_endings(rules: Rules, state: State, values: Values, bot: Bot, sketch: Sketch) -> None:
    """Sets the stakes of winning rooms, on the scale of the other stakes, which count only if the game goes on."""
    outlook = bot.outlook
    for room in each(outlook.deciding_rooms):
        set_stake(rules, state, bot, room, state.ducats[room])
    outlook.deciding_rooms = _find_deciders(rules, state, outlook.near_seats, sketch)
    outlook.scale = outlook.plain_scale
    if outlook.deciding_rooms == 0:
        return

    goes_on, wins = 1.0, 0.0  # as far as the scoring has got: that nobody has won, and that the bot has
    for room in each(outlook.deciding_rooms):
        left, right = flanking_cards(rules, state, room)
        takes = values.takes[sketch.stage, 1, sketch.looks[left], sketch.looks[right]]
        ends = 0.0
        for seat in each(sketch.deciders[room]):
            chance = takes[ANYONE] + (takes[LEADER] if seat == sketch.leaders[left, right] else 0.0)
            ends += chance
            wins += goes_on * chance if seat == bot.seat else 0.0
        sketch.reached[room] = goes_on
        goes_on *= max(0.01, 1.0 - ends)
        sketch.passed[room], sketch.won_by_then[room] = goes_on, wins
    wins += goes_on * outlook.own_chance

    unit = outlook.own_chance * (1.0 - outlook.own_chance) * max(_LEAST_CHANCE_TO_GO_ON, goes_on) / _URGENCY
    for room in each(outlook.deciding_rooms):
        otherwise = (wins - sketch.won_by_then[room]) / sketch.passed[room]
        for seat in each(sketch.deciders[room]):
            change = (1.0 if seat == bot.seat else 0.0) - otherwise
            stake = sketch.reached[room] * change / unit * outlook.room_whims[room]
            rise = stake - outlook.stake[room, seat]
            outlook.stake[room, seat] = stake
            outlook.all_stakes[room] += rise
            outlook.scale += 2.0 * (rise if seat == bot.seat else -rise) / rules.rooms
    outlook.scale = max(outlook.scale, outlook.plain_scale)


@kernel
def _find_deciders(rules: Rules, state: State, seats: int, sketch: Sketch) -> int:
    """Writes, by room, the seats that would win by taking it, on top of the rooms that they hold already."""
    rooms, seal_rooms = 0, state.seal_rooms & ~state.hidden_rooms
    for room in each(seal_rooms):
        sketch.deciders[room] = 0
        left, right = flanking_cards(rules, state, room)
        sketch.holders[room] = NOBODY if left == FREE or right == FREE else sketch.leaders[left, right]
    for seat in each(seats):
        for area in range(AREA_COUNT):
            sketch.points[area] = state.points[seat, area]
        winning, deciding, is_home = _winning_areas(rules, sketch), 0, False
        for room in each(seal_rooms):
            area = state.seals[room]
            if has(winning, area):
                deciding |= only(room)
                is_home = is_home or sketch.holders[room] == seat
            elif sketch.holders[room] == seat:
                sketch.points[area] += 1
                winning = _winning_areas(rules, sketch)
        for room in each(0 if is_home else seal_rooms):  # a room nearer the door can complete them too
            if has(winning, state.seals[room]) and sketch.holders[room] != seat:
                deciding |= only(room)
        for room in each(deciding):
            sketch.deciders[room] |= only(seat)
        rooms |= deciding
    return rooms


@inlined
def _winning_areas(rules: Rules, sketch: Sketch) -> int:
    nearly_full = unheld = held = 0
    for area in range(AREA_COUNT):
        nearly_full |= only(area) if sketch.points[area] + 1 >= rules.same_area else 0
        unheld |= only(area) if sketch.points[area] == 0 else 0
        held += 1 if sketch.points[area] > 0 else 0
    return nearly_full | (unheld if held + 1 >= rules.different_areas else 0)
