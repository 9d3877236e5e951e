"""A player's standing: the log-odds of winning, from points, turn order and purse, between two rounds."""

from intrigo_balance.bots import values as v
from intrigo_balance.bots.bot import ANY_WAY, ONE_AREA_ONLY, SPREAD_ONLY, Bot, Desk
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats
from intrigo_balance.rules.refill import next_first_player
from intrigo_balance.rules.scoring import seals_short
from intrigo_balance.rules.state import AREA_COUNT, NO_LIMIT, NO_SEAL, NOBODY, OVER, PILE_COUNT, Rules, State


@kernel
def odds_of(log_odds: float) -> float:
    """Close to `exp`, from operations that give the same bits on every machine."""
    odds = 1.0 + min(abs(log_odds), 20.0) / 64.0
    for _ in range(6):
        odds *= odds
    return odds if log_odds > 0 else 1.0 / odds


@inlined
def describe_points(rules: Rules, state: State, seat: int, extra_seal: int, goal: int, features: Floats) -> bool:
    """The features of a seat's points with one more seal, or NO_SEAL. Returns whether those points win."""
    total = best = areas = one_short = two_short = 0
    for area in range(AREA_COUNT):
        points = state.points[seat, area] + (1 if area == extra_seal else 0)
        total += points
        best = max(best, points)
        areas += 1 if points > 0 else 0
        one_short += 1 if points + 1 >= rules.same_area else 0
        two_short += 1 if points + 2 >= rules.same_area else 0
    by_area = 1.0 if rules.same_area != NO_LIMIT and goal != SPREAD_ONLY else 0.0
    by_spread = 1.0 if rules.different_areas != NO_LIMIT and goal != ONE_AREA_ONLY else 0.0
    area_short, spread_short = rules.same_area - best, rules.different_areas - areas
    features[v.POINTS] = total if goal == ANY_WAY else best if goal == ONE_AREA_ONLY else areas
    features[v.BEST_AREA] = by_area * best
    features[v.AREAS_HELD] = by_spread * areas
    features[v.AREA_ONE_SHORT] = by_area * (area_short <= 1)
    features[v.AREA_TWO_SHORT] = by_area * (area_short <= 2)
    features[v.AREA_THREE_SHORT] = by_area * (area_short <= 3)
    features[v.SPARE_AREA_ONE_SHORT] = by_area * max(0, one_short - 1)
    features[v.SPARE_AREA_TWO_SHORT] = by_area * max(0, two_short - 1)
    features[v.SPREAD_ONE_SHORT] = by_spread * (spread_short <= 1)
    features[v.SPREAD_TWO_SHORT] = by_spread * (spread_short <= 2)
    features[v.SPREAD_THREE_SHORT] = by_spread * (spread_short <= 3)
    features[v.NEAR_BOTH_WAYS] = by_area * by_spread / (max(1.0, area_short) * max(1.0, spread_short))
    return area_short <= 0 or spread_short <= 0


@kernel
def describe_order(rules: Rules, seat: int, first_player: int, features: Floats) -> None:
    place = seat - first_player if seat >= first_player else seat - first_player + rules.players
    features[v.PLACE_IN_ORDER] = place / (rules.players - 1)
    features[v.MOVES_LAST] = 1.0 if place == rules.players - 1 else 0.0


@kernel
def describe_purse(ducats: float, price: float, late: float, features: Floats) -> None:
    """Ducats count by the hires that they buy, so a change of currency changes nothing."""
    hires = ducats / price if price > 0 else 0.0
    first_hire, wealth = hires / (1.0 + hires), hires / (1.0 + hires / 8.0)
    features[v.FIRST_HIRE_EARLY] = first_hire * (1.0 - late)
    features[v.FIRST_HIRE_LATE] = first_hire * late
    features[v.WEALTH_EARLY] = wealth * (1.0 - late)
    features[v.WEALTH_LATE] = wealth * late


@inlined
def weigh(values: v.Values, features: Floats, first: int, last: int) -> float:
    total = 0.0
    for feature in range(first, last + 1):
        total += values.standing[feature] * features[feature]
    return total


@inlined
def purse_standing(values: v.Values, ducats: float, price: float, late: float, features: Floats) -> float:
    describe_purse(ducats, price, late, features)
    return weigh(values, features, v.FIRST_HIRE_EARLY, v.WEALTH_LATE)


@kernel
def going_price(rules: Rules, state: State) -> float:
    """What a hire will cost next round: a mean that leans to the cheap cards, or 0 if ducats buy nothing."""
    cards, cheapness = 0, 0.0
    for pile in range(PILE_COUNT):
        place = 0 if rules.reuses_cards else state.hired[pile]
        while place < rules.pile_size[pile] and rules.prices[pile, place] == 0:
            place += 1
        if place < rules.pile_size[pile]:
            cards += 1
            cheapness += 1.0 / rules.prices[pile, place]
    return cards / cheapness if cards > 0 else 0.0


@kernel
def lateness(rules: Rules, state: State) -> float:
    """0 at the start, and 1 when somebody is one seal short or the last round has come."""
    at_start = fewest = min(rules.same_area, rules.different_areas)
    for seat in range(rules.players):
        fewest = min(fewest, min(seals_short(rules, state, seat)))
    by_seals = (at_start - fewest) / max(1, at_start - 1)
    return min(1.0, max(by_seals, state.round_number / rules.max_rounds))


@kernel
def prospects(rules: Rules, state: State, values: v.Values, bot: Bot, desk: Desk) -> float:
    """The chance of winning that `bot` gives itself after a scoring."""
    if state.phase == OVER:
        return 0.5 / rules.players if state.winner == NOBODY else 1.0 if state.winner == bot.seat else 0.0
    price, late, first = going_price(rules, state), lateness(rules, state), next_first_player(rules, state)
    own = rivals = rival_odds = 0.0
    for seat in range(rules.players):
        describe_points(rules, state, seat, NO_SEAL, bot.style.goal if seat == bot.seat else ANY_WAY, desk.features)
        describe_order(rules, seat, first, desk.features)
        standing = weigh(values, desk.features, v.POINTS, v.MOVES_LAST)
        standing += bot.style.money * purse_standing(values, state.purses[seat], price, late, desk.features)
        desk.chances[seat] = standing
        if seat == bot.seat:
            own = standing
        else:
            rivals += standing / (rules.players - 1)
    for seat in range(rules.players):
        if seat != bot.seat:
            rival_odds += odds_of((rivals if bot.style.even_rivals else desk.chances[seat]) - own)
    return 1.0 / (1.0 + rival_odds)
