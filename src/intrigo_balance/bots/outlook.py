"""What each room is worth to one bot, by who takes it."""

from intrigo_balance.bots import values as v
from intrigo_balance.bots.bot import ANY_WAY, Bot, Desk
from intrigo_balance.bots.standing import (
    describe_order,
    describe_points,
    going_price,
    lateness,
    odds_of,
    purse_standing,
    weigh,
)
from intrigo_balance.native.bits import has, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.streams import fraction
from intrigo_balance.rules.scoring import seals_short
from intrigo_balance.rules.state import AREA_COUNT, NO_SEAL, Rules, State

_LEAST_SEAL = 0.02  # no seal is worthless, whatever a noisy fit says
_WHIM = 1e-4
STALE = -1


@kernel
def plan_round(rules: Rules, state: State, values: v.Values, bot: Bot, desk: Desk) -> None:
    """Works out what holds for the whole round: who is a threat, and what each seal does for each player."""
    bot.outlook.lateness = lateness(rules, state)
    _size_up_players(rules, state, values, bot, desk)
    own_chance = bot.outlook.own_chance = desk.chances[bot.seat]
    bot.outlook.near_seats = 0
    for seat in range(rules.players):
        chance = desk.chances[seat]
        goal = bot.style.goal if seat == bot.seat else ANY_WAY
        bot.outlook.threat[seat] = 1.0 if seat == bot.seat else -chance / (1.0 - own_chance)
        if min(seals_short(rules, state, seat)) <= 2:
            bot.outlook.near_seats |= only(seat)
        describe_points(rules, state, seat, NO_SEAL, goal, desk.features)
        now = weigh(values, desk.features, v.POINTS, v.NEAR_BOTH_WAYS)
        for area in range(AREA_COUNT):
            twin = _first_with_as_many(state, seat, area)
            if twin < area:
                bot.outlook.seal_worth[seat, area] = bot.outlook.seal_worth[seat, twin]
                continue
            wins = describe_points(rules, state, seat, area, goal, desk.features)
            rise = odds_of(max(_LEAST_SEAL, weigh(values, desk.features, v.POINTS, v.NEAR_BOTH_WAYS) - now)) - 1.0
            # The change in the bot's own chance, over the slope of that chance against log-odds.
            # A winning seal gets its real worth from `endings`, move by move.
            gain = 1.0 if wins else rise / (1.0 + chance * rise)
            bot.outlook.seal_worth[seat, area] = bot.outlook.threat[seat] * gain
    draw_whims(rules, bot)


@kernel
def _first_with_as_many(state: State, seat: int, area: int) -> int:
    twin = 0
    while state.points[seat, twin] != state.points[seat, area]:
        twin += 1
    return twin


@kernel
def _size_up_players(rules: Rules, state: State, values: v.Values, bot: Bot, desk: Desk) -> None:
    """Each player's chance of winning. Purses are left out: a table that gangs up on the rich wastes money."""
    for seat in range(rules.players):
        describe_points(rules, state, seat, NO_SEAL, ANY_WAY, desk.features)
        describe_order(rules, seat, state.first_player, desk.features)
        desk.chances[seat] = weigh(values, desk.features, v.POINTS, v.MOVES_LAST)
    own, total = desk.chances[bot.seat], 0.0
    for seat in range(rules.players):
        desk.chances[seat] = odds_of(max(-6.0, min(6.0, desk.chances[seat] - own)))
        total += desk.chances[seat]
    for seat in range(rules.players):
        if bot.style.even_rivals and seat != bot.seat:
            desk.chances[seat] = (total - 1.0) / (rules.players - 1)
        desk.chances[seat] /= total


@kernel
def draw_whims(rules: Rules, bot: Bot) -> None:
    """Without these, equal moves would always favour the first room and the first seat."""
    for room in range(rules.rooms):
        bot.outlook.room_whims[room] = 1.0 + _WHIM * fraction(bot.stream)
    for seat in range(rules.players):
        bot.outlook.seat_whims[seat] = 1.0 + _WHIM * fraction(bot.stream)
    bot.outlook.hires_seen = STALE


@kernel
def keep_up(rules: Rules, state: State, values: v.Values, bot: Bot, desk: Desk) -> None:
    hires = 0
    for seat in range(rules.players):
        hires += state.hires_this_round[seat]
    if hires != bot.outlook.hires_seen:
        bot.outlook.hires_seen = hires
        _value_ducats(rules, state, values, bot, desk)
        set_stakes(rules, state, bot)


@kernel
def _value_ducats(rules: Rules, state: State, values: v.Values, bot: Bot, desk: Desk) -> None:
    """The slope of the standing, from one hire poorer to one hire richer."""
    price, late = going_price(rules, state), bot.outlook.lateness
    for seat in range(rules.players):
        poorer, richer = max(0.0, state.purses[seat] - price), state.purses[seat] + price
        rise = purse_standing(values, min(richer, rules.purse_limit), price, late, desk.features)
        rise -= purse_standing(values, poorer, price, late, desk.features)
        slope = rise / (richer - poorer) if price > 0 else 0.0
        bot.outlook.ducat_worth[seat] = bot.outlook.threat[seat] * bot.style.money * slope


@kernel
def set_stakes(rules: Rules, state: State, bot: Bot) -> None:
    swing = 0.0
    for room in range(rules.rooms):
        set_stake(rules, state, bot, room, state.ducats[room])
        swing += 2.0 * bot.outlook.stake[room, bot.seat] - bot.outlook.all_stakes[room]
    bot.outlook.scale = bot.outlook.plain_scale = _LEAST_SEAL + 2.0 * swing / rules.rooms
    bot.outlook.deciding_rooms = 0


@kernel
def set_stake(rules: Rules, state: State, bot: Bot, room: int, ducats: int) -> None:
    outlook = bot.outlook
    ducats = 0 if bot.style.ignores_board_ducats else min(ducats, rules.purse_limit)
    whim = 0.0 if has(state.hidden_rooms, room) else outlook.room_whims[room]
    total = 0.0
    for seat in range(rules.players):
        worth = outlook.seal_worth[seat, state.seals[room]] + ducats * outlook.ducat_worth[seat]
        outlook.stake[room, seat] = worth * whim * outlook.seat_whims[seat]
        total += outlook.stake[room, seat]
    outlook.all_stakes[room] = total
