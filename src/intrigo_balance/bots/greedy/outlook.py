"""What each seal and each ducat is worth to one bot, by who takes it."""

from intrigo_balance.bots.greedy.standing import (
    going_price,
    lateness,
    odds_of,
    order_standing,
    points_standing,
    purse_standing,
)
from intrigo_balance.bots.greedy.state import ANY_WAY, Outlook, Scratch
from intrigo_balance.bots.greedy.values import Values
from intrigo_balance.native.bits import has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.state import AREA_COUNT, PILE_COUNT, Rules, State
from intrigo_balance.rules.victory import points_short, winning_areas

LEAST_SEAL = 0.02  # no seal is worthless, whatever a noisy fit says


@kernel
def update_outlook(rules: Rules, state: State, values: Values, outlook: Outlook, scratch: Scratch) -> None:
    is_new = outlook.round_number != state.round_number or outlook.first_player != state.first_player
    for seat in range(rules.players):
        is_new |= outlook.points[seat] != state.points[seat]
        outlook.points[seat] = state.points[seat]
    if is_new:
        outlook.round_number, outlook.first_player = state.round_number, state.first_player
        outlook.lateness = lateness(rules, state)
        _size_up_players(rules, state, values, outlook, scratch)
        _value_seals(rules, state, values, outlook, scratch)
    hired = 0
    for pile in range(PILE_COUNT):
        hired |= int(state.hired[pile]) << 4 * pile
    price = going_price(rules, state) if is_new or hired != outlook.hired else outlook.going_price
    for seat in range(rules.players):
        if is_new or price != outlook.going_price or state.purses[seat] != outlook.purses[seat]:
            outlook.purses[seat] = state.purses[seat]
            slope = _ducat_slope(rules, values, state.purses[seat], price, outlook.lateness, scratch)
            outlook.ducat_worth[seat] = outlook.threat[seat] * outlook.style.money * slope
    outlook.hired, outlook.going_price = hired, price


@inlined
def _size_up_players(rules: Rules, state: State, values: Values, outlook: Outlook, scratch: Scratch) -> None:
    """Each player's chance of winning. Purses are left out: a table that gangs up on the rich wastes money."""
    chances = scratch.chances
    for seat in range(rules.players):
        chances[seat] = points_standing(rules, values, state.points[seat], ANY_WAY, scratch)
        chances[seat] += order_standing(rules, values, seat, state.first_player, scratch)
    own, total = chances[outlook.seat], 0.0
    for seat in range(rules.players):
        chances[seat] = odds_of(max(-6.0, min(6.0, chances[seat] - own)))
        total += chances[seat]
    for seat in range(rules.players):
        if outlook.style.even_rivals and seat != outlook.seat:
            chances[seat] = (total - 1.0) / (rules.players - 1)
        chances[seat] /= total


@inlined
def _value_seals(rules: Rules, state: State, values: Values, outlook: Outlook, scratch: Scratch) -> None:
    """A seal that multiplies a seat's odds by 1 + r moves the bot's log-odds by about threat * r / (1 + chance * r)."""
    outlook.own_chance, outlook.near_seats = scratch.chances[outlook.seat], 0
    for area in range(AREA_COUNT):
        outlook.seal_swing[area] = 0.0
    for seat in range(rules.players):
        chance, points, is_own = scratch.chances[seat], state.points[seat], seat == outlook.seat
        goal = outlook.style.goal if is_own else ANY_WAY
        outlook.threat[seat] = 1.0 if is_own else -chance / (1.0 - outlook.own_chance)
        if points_short(rules, points) <= 2 + rules.market_can_win:
            outlook.near_seats |= only(seat)
        now, winning = points_standing(rules, values, points, goal, scratch), winning_areas(rules, points)
        outlook.winning_areas[seat] = winning
        for area in range(AREA_COUNT):
            then = points_standing(rules, values, points + one_point(area), goal, scratch)
            rise = odds_of(max(LEAST_SEAL, then - now)) - 1.0
            # A winning seal gets its real worth from `endings`, move by move.
            worth = outlook.threat[seat] * (1.0 if has(winning, area) else rise / (1.0 + chance * rise))
            outlook.seal_worth[area, seat] = worth
            outlook.seal_swing[area] += worth if is_own else -worth


@inlined
def _ducat_slope(rules: Rules, values: Values, purse: int, price: float, late: float, scratch: Scratch) -> float:
    """Of the standing, from one hire poorer to one hire richer."""
    if price == 0:
        return 0.0
    poorer, richer = max(0.0, purse - price), purse + price
    rise = purse_standing(values, min(richer, rules.purse_limit), price, late, scratch)
    return (rise - purse_standing(values, poorer, price, late, scratch)) / (richer - poorer)
