"""From a table, as one seat sees it, to the network's inputs."""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.distance import (
    NO_GOAL,
    by_piling,
    by_second_area,
    by_spreading,
    distance_of,
    prizes_of,
    short,
)
from intrigo_balance.bots.expert.foresight import foresee
from intrigo_balance.bots.expert.inputs import WHOLE_TABLE, Position, forget, put, put_between
from intrigo_balance.bots.expert.particulars import encode_particulars
from intrigo_balance.bots.expert.room_inputs import encode_room
from intrigo_balance.bots.expert.sight import Sight, as_felt, on_money_scale
from intrigo_balance.bots.expert.swings import encode_swings
from intrigo_balance.bots.expert.threats import Threats, encode_threats
from intrigo_balance.native.bits import count, each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.draft import picks_made
from intrigo_balance.rules.hands import unseen_slots
from intrigo_balance.rules.market import affordable_orders
from intrigo_balance.rules.moves import ALL_PILES, BOOST, affordable_piles, is_sold_out, purchases_open_to
from intrigo_balance.rules.order import next_first_player, place_in_order, turns_taken, turns_to_come
from intrigo_balance.rules.points import total
from intrigo_balance.rules.slots import card_of, played_by
from intrigo_balance.rules.state import AREA_COUNT, DEALING, DRAFTING, MARKET, NO_LIMIT, NOBODY, PLACING, Rules, State


@inlined
def stage_of(table: State) -> int:
    if table.phase == PLACING:
        free = count(table.free_slots)
        return max(0, free - 1) if free <= 4 else 4 if free <= 6 else 5 if free <= 8 else 6 if free <= 12 else 7
    if table.phase == DRAFTING or table.phase == DEALING:
        return i.DRAFT_STAGE if table.phase == DRAFTING else i.DEAL_STAGE
    return i.MARKET_STAGE if table.phase == MARKET else i.NAMING_STAGE


@inlined
def short_class(seals: int) -> int:
    return seals if seals <= 5 else 6 if seals <= 7 else 7 if seals <= 11 else 8


@inlined
def _piles_class(piles: int) -> int:
    number = count(piles & ALL_PILES)
    return number if number <= 2 else 3 if number <= 4 else 4


@kernel
def encode(rules: Rules, table: State, sight: Sight, threats: Threats, position: Position) -> None:
    """`table` awaits a choice of the printed kinds, or a deal."""
    forget(position)
    position.players, position.is_open_ended = rules.players, rules.hooks != 0
    sight.stage, is_placing = stage_of(table), table.phase == PLACING
    _find_turns(rules, table, sight)
    winners = foresee(rules, table, sight.luck, sight.scored) if is_placing else 0
    later = sight.scored if is_placing else table
    for seat in range(rules.players):
        position.teams[seat], threats.safe_points[seat], threats.swings[seat] = rules.teams[seat], 0, 0
        sight.prizes[seat] = prizes_of(rules, sight.distances, seat, table.points[seat])
        _encode_money(rules, table, later, seat, sight, threats, position)
    _encode_cards(rules, table, sight, position)
    for room in each(table.seal_rooms | table.ducat_rooms if sight.stage <= i.DEAL_STAGE else 0):
        takers = (int(later.takers[room]), int(later.sharers[room])) if is_placing else (NOBODY, NOBODY)
        encode_room(rules, table, room, takers, sight, position)
    if is_placing and sight.vantage != i.CASUAL_VIEW:
        encode_threats(rules, table, sight, threats, position)
        encode_swings(rules, table, winners, sight, threats, position)
    _encode_points(rules, table, later, sight, threats, position)
    _encode_table(rules, table, sight, position)
    if sight.is_adapted:
        encode_particulars(rules, table, sight, position)


@inlined
def _find_turns(rules: Rules, table: State, sight: Sight) -> None:
    """After a scoring, they are those of the round to come."""
    first = next_first_player(rules, table) if table.phase == MARKET else table.first_player
    taken, free = (turns_taken(rules, table), count(table.free_slots)) if table.phase == PLACING else (0, rules.rooms)
    clock = (taken << 8 | free) << 8 | first
    for seat in range(rules.players if clock != sight.clock else 0):
        waits, turns, followers = turns_to_come(rules, first, seat, taken, free)
        sight.waits[seat], sight.turns[seat], sight.followers[seat] = waits, turns, followers
        sight.turn_classes[seat] = 1 + 4 * (min(turns, 3) - 1) + min(followers, 3) if turns > 0 else 0
    sight.clock = clock


@inlined
def next_place(rules: Rules, first_player: int, seat: int) -> int:
    """How many follow the seat in a lap, up to 3."""
    return min(3, rules.players - 1 - place_in_order(rules, first_player, seat))


@inlined
def _encode_money(
    rules: Rules, table: State, later: State, seat: int, sight: Sight, threats: Threats, position: Position
) -> None:
    stage, turns = sight.stage, sight.turn_classes[seat]
    part = 2 if stage > i.DRAFT_STAGE else int(stage < 4)
    now, then = as_felt(sight, seat, table.purses[seat]), as_felt(sight, seat, later.purses[seat])
    put_between(position, seat, i.at(i.PURSE, part, turns, 0, 0), i.MONEY, on_money_scale(sight, now))
    purchases = (
        affordable_piles(rules, table, seat) if stage >= i.MARKET_STAGE else purchases_open_to(rules, table, seat)
    )
    threats.purchases[seat] = purchases = purchases if turns > 0 else 0
    put(position, seat, i.at(i.CAN_HIRE, turns, _piles_class(purchases), int(has(purchases, BOOST)), 0), 1.0)
    for effect in range(2 if purchases & ALL_PILES != 0 else 0):
        put(position, seat, i.at(i.PUNCH, turns, effect, 0, 0), sight.punches[purchases & ALL_PILES, effect])
    if stage < i.BOARD_STAGES:
        first = later.first_player if later.phase == DEALING else next_first_player(rules, table)
        place = next_place(rules, first, seat)
        put_between(position, seat, i.at(i.NEXT_PURSE, part, place, 0, 0), i.MONEY, on_money_scale(sight, then))
        piles = affordable_piles(rules, later, seat)
        put(position, seat, i.at(i.WILL_HIRE, place, _piles_class(piles), 0, 0), 1.0)
        put(position, seat, i.at(i.PUNCH, i.TURNS + place, 0, 0, 0), sight.punches[piles, 0])
    if sight.winning_purses[seat] < NO_LIMIT:
        lacking = on_money_scale(sight, sight.winning_purses[seat] - then)
        put_between(position, seat, i.at(i.DUCATS_SHORT, part // 2, 0, 0, 0), i.MONEY, lacking)


@inlined
def card_role(rules: Rules, card: int, seat: int) -> int:
    return i.OWN if rules.owner[card] == seat else i.YELLOW if rules.owner[card] == NOBODY else i.RIVAL


@inlined
def _encode_cards(rules: Rules, table: State, sight: Sight, position: Position) -> None:
    stage, unplaced = sight.stage, table.unplayed if sight.stage <= i.DRAFT_STAGE else 0
    for slot in each(unseen_slots(rules, table) if table.unseen_cards > 0 else 0):
        card, seat = min(card_of(table.slots[slot]), rules.rooms - 1), played_by(table.slots[slot])
        put_between(position, seat, i.at(i.UNSEEN, card_role(rules, card, seat), 0, 0, 0), i.RANKS, sight.ranks[card])
    sight.live = unplaced
    for seat in range(rules.players):
        is_known, turns = seat == sight.viewer or sight.vantage == i.ALL_HANDS, sight.turn_classes[seat]
        held = table.hands[seat] if is_known else sight.beliefs.held[seat] & table.unplayed
        held = sight.held[seat] = held if stage <= i.DRAFT_STAGE else 0
        whereabouts = i.HOLDER_IS_DONE if turns == 0 else i.VIEWER_HOLDS if is_known else i.ANOTHER_HOLDS
        unplaced, sight.live = unplaced & ~held, sight.live & ~(held if turns == 0 else 0)
        sight.ready[seat], sight.maybe[seat] = held & sight.families[seat] if turns > 0 else 0, 0
        for card in each(held):
            role, rank = card_role(rules, card, seat), sight.ranks[card]
            if turns > 0 or role == i.OWN:
                put_between(position, seat, i.at(i.HOLDS, int(is_known), turns, role, 0), i.RANKS, rank)
            if role == i.RIVAL:
                put_between(position, rules.owner[card], i.at(i.FAMILY_CARD, stage, whereabouts, 0, 0), i.RANKS, rank)
    for card in each(unplaced):
        owner, odds = rules.owner[card], int(sight.beliefs.owner_odds[rules.deck[card]])
        row = i.at(i.YELLOW_CARD, stage, 0, 0, 0) if owner == NOBODY else i.at(i.FAMILY_CARD, stage, odds, 0, 0)
        put_between(position, owner, row, i.RANKS, sight.ranks[card])
        if sight.turns[owner] > 0:
            sight.ready[owner] |= (odds == i.OWNER_LIKELY) << card
            sight.maybe[owner] |= (odds == i.OWNER_MIGHT) << card


@inlined
def _race_goal(rules: Rules, table: State, sight: Sight) -> int:
    """About how many points will do, where the most will win or no number does. Otherwise NO_LIMIT."""
    if not rules.most_points_wins and short(distance_of(rules, sight.distances, 0, table.points[0])) < NO_GOAL // 2:
        return NO_LIMIT
    most = 0
    for seat in range(rules.players):
        most = max(most, total(table.points[seat]))
    return most + (2 * (rules.max_rounds - table.round_number + 1) if rules.most_points_wins else i.FAR)


@inlined
def points_row(level: int, stage: int, distance: int) -> int:
    when = int(stage > i.DRAFT_STAGE) if level == i.NOW else 2 + (stage < 4) if level == i.SAFE else 4 + stage
    return i.at(i.POINTS, when, by_piling(distance), by_spreading(distance), 0)


@inlined
def _encode_points(
    rules: Rules, table: State, later: State, sight: Sight, threats: Threats, position: Position
) -> None:
    stage, goal, shorts = sight.stage, _race_goal(rules, table, sight), threats.shorts
    part = 2 if stage > i.DRAFT_STAGE else int(stage < 4)
    for level in range(3 if stage < i.BOARD_STAGES else 1):
        nearest, summed = NO_LIMIT, 0
        for seat in range(rules.players):
            points = later.points[seat] if level == i.LED else table.points[seat] + level * threats.safe_points[seat]
            distance = distance_of(rules, sight.distances, seat, points)
            seals = shorts[level, seat] = min(short(distance), max(1, goal - total(points)))
            nearest, summed = min(nearest, seals), summed + seals
            put(position, seat, points_row(level, stage, distance), 1.0)
            if level != i.SAFE:
                second = max(1, by_second_area(distance)) - 1
                put(position, seat, i.at(i.SHORT, level, part, short_class(seals), second), 1.0)
        for seat in range(rules.players if level != i.SAFE else 0):
            lead = summed / rules.players - shorts[level, seat]
            put(position, seat, i.at(i.LEAD, 1 if part == 2 else level, short_class(nearest), 0, 0), lead / 2)
    for seat in range(rules.players):
        now, led = min(shorts[i.NOW, seat], 3), min(shorts[i.LED if stage < i.BOARD_STAGES else i.NOW, seat], 3)
        if stage < i.BOARD_STAGES:
            put(position, seat, i.at(i.URGENCY, sight.turn_classes[seat], now, min(shorts[i.SAFE, seat], 3), led), 1.0)
        if rules.has_market:
            orders = count(affordable_orders(rules, later.points[seat], later.purses[seat]))
            is_over = place_in_order(rules, table.first_player, seat) < table.turns_in_lap
            when = 1 + is_over if stage == i.MARKET_STAGE else 0
            put(position, seat, i.at(i.CAN_ORDER, when, int(orders > 0) + (orders > AREA_COUNT), led, 0), 1.0)
        if count(rules.teams[seat]) > 1:
            put(position, seat, i.at(i.ROLE, 1, 0, 0, 0), 1.0)


@inlined
def _encode_table(rules: Rules, table: State, sight: Sight, position: Position) -> None:
    stage, viewer, free = sight.stage, sight.viewer, table.free_slots
    put(position, WHOLE_TABLE, i.at(i.TABLE, rules.players, stage, 0, 0), 1.0)
    view = sight.vantage if stage <= i.DRAFT_STAGE else i.ONLOOKER  # nothing is secret between rounds
    put(position, WHOLE_TABLE, i.at(i.VIEW, view, int(rules.hooks != 0), 0, 0), 1.0)
    if view <= i.CASUAL_VIEW:
        picks = max(1, min(4, rules.pack_size - picks_made(rules, table, viewer)))
        put(position, viewer, i.at(i.VIEWER, i.STAGES + picks - 1 if stage == i.DRAFT_STAGE else stage, 0, 0, 0), 1.0)
    if stage == i.NAMING_STAGE:
        put(position, table.turn, i.at(i.ROLE, 0, 0, 0, 0), 1.0)
    for pile in range(rules.piles):
        if not is_sold_out(rules, table, pile):
            row = i.at(i.ON_SALE, int(table.hired[pile] + 1 == rules.pile_size[pile]), 0, 0, 0)
            price = on_money_scale(sight, rules.prices[pile, table.hired[pile]])
            put_between(position, WHOLE_TABLE, row, i.MONEY, price)
            row = i.at(i.PUNCH_ON_SALE, min(int(price + 0.5), i.MONEY - 1), 0, 0, 0)
            put(position, WHOLE_TABLE, row, sight.punches[1 << pile, 0])
    bank = int(table.bank < rules.rooms * sight.unit) + (2 * table.bank < rules.rooms * sight.unit)
    put(position, WHOLE_TABLE, i.at(i.CLOCK, max(0, min(4, rules.max_rounds - table.round_number)), bank, 0, 0), 1.0)
    for part in range(len(sight.pulse)):
        put(position, WHOLE_TABLE, i.at(i.PULSE, part, 0, 0, 0), sight.pulse[part])
    if stage < i.BOARD_STAGES:
        pairs = count(free & (free >> 1 | (free & 1) << rules.rooms - 1))
        put(position, WHOLE_TABLE, i.at(i.FREE_PAIRS, stage, min(3, pairs), 0, 0), 1.0)
