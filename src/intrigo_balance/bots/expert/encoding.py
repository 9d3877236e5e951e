"""From a table, as one seat sees it, to the network's inputs."""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert import position as p
from intrigo_balance.bots.expert.distance import details, distance_of, fewest, printed_ways
from intrigo_balance.bots.expert.position import BY_CARD, LISTS, OF_SEAT, WHOLE_TABLE, Encoder, Position
from intrigo_balance.bots.expert.room_inputs import encode_rooms
from intrigo_balance.bots.expert.setting import money_class, rank_of
from intrigo_balance.native.bits import all_below, count, each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import clear, copy_into
from intrigo_balance.native.vectors import row, set_row
from intrigo_balance.rules.draft import picks_made
from intrigo_balance.rules.market import could_buy_win
from intrigo_balance.rules.moves import BOOST, affordable_piles, is_sold_out, price_of, purchases_open_to
from intrigo_balance.rules.order import next_first_player, place_in_order, turns_taken, turns_to_come
from intrigo_balance.rules.points import in_best_area
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import (
    DEALING,
    DRAFTING,
    MARKET,
    MAX_CARDS,
    MAX_SEATS,
    NAMING,
    NO_LIMIT,
    NOBODY,
    PILE_COUNT,
    PLACING,
    UNFINISHED,
    Rules,
    State,
)

_BEATEN, _IN_MARKET = 4, 5  # in WOULD_WIN, after the four quarters


@inlined
def stage_of(encoder: Encoder, state: State, free_slots: int) -> int:
    if state.phase == PLACING:
        return int(encoder.setting.stages[free_slots])
    if state.phase == DRAFTING:
        return i.DRAFT_STAGE
    if state.phase == DEALING:
        return i.DEAL_STAGE
    if state.phase == MARKET:
        return i.MARKET_STAGE
    if state.phase == NAMING:
        return i.NAMING_STAGE
    raise ValueError("the network judges no such phase")


@kernel
def encode(rules: Rules, state: State, encoder: Encoder, turns_ahead: int, position: Position) -> None:
    """Afresh. With `turns_ahead` 1 the clock is that of one move later, which makes it a twin of all successors."""
    clear(position)
    for place in range(2):
        set_row(position.rows, WHOLE_TABLE * LISTS + place, row(encoder.setting.constant_rows, place))
    for seat in range(rules.players):
        position.distances[seat] = distance_of(rules, encoder.memo, state.points[seat], encoder.ways[seat])
    position.stage = position.turns_taken = -1
    encode_changes(rules, state, encoder, turns_ahead, 0, position)


@kernel
def encode_changes(
    rules: Rules, state: State, encoder: Encoder, turns_ahead: int, rooms: int, position: Position
) -> None:
    """`position` is of a table in the same round and phase, from which `state` differs in no rooms but these."""
    has_board = state.phase == PLACING or state.phase == DRAFTING
    free = count(state.free_slots) - turns_ahead if state.phase == PLACING else rules.rooms
    taken = turns_taken(rules, state) + turns_ahead if state.phase == PLACING else 0
    stage = stage_of(encoder, state, free)
    rooms = all_below(rules.rooms) if stage != position.stage else rooms | position.tied_rooms
    position.stage = stage
    if taken != position.turns_taken or free != position.free_slots:
        position.turns_taken, position.free_slots = taken, free
        _find_turns(rules, state, position)
        position.offers = -1
    offers = _offers_key(rules, state, encoder)
    if offers != position.offers:
        position.offers = offers
        _encode_piles(rules, state, encoder, position)
        for seat in range(rules.players):
            _encode_purchases(rules, state, encoder, seat, position)
    if has_board:
        encode_rooms(rules, state, encoder.setting, rooms, position)
        _encode_cards(rules, state, encoder, position)
    _encode_seats(rules, state, encoder, position)
    _encode_table(rules, state, position)


@inlined
def _offers_key(rules: Rules, state: State, encoder: Encoder) -> int:
    """Within a round, what can be bought changes only with this: no purse changes but by a hire or a boost."""
    key = min(count(state.free_slots), encoder.setting.most_slots_needed) << MAX_SEATS | state.boosters
    for pile in range(rules.piles):
        key = key << 4 | int(state.hired[pile])
    return key


@inlined
def _find_turns(rules: Rules, state: State, position: Position) -> None:
    """After a scoring, "this round" is the one to come."""
    upcoming = next_first_player(rules, state)
    first = upcoming if state.phase == MARKET else state.first_player
    for seat in range(rules.players):
        turns, followers = turns_to_come(rules, first, seat, position.turns_taken, position.free_slots)
        is_known = turns > 0 and state.phase != NAMING
        position.turn_classes[seat] = 1 + 4 * (min(turns, 3) - 1) + min(followers, 3) if is_known else 0
        position.next_places[seat] = min(3, turns_to_come(rules, upcoming, seat, 0, rules.rooms)[1])


@inlined
def _encode_seats(rules: Rules, state: State, encoder: Encoder, position: Position) -> None:
    stage, setting, arrivals = position.stage, encoder.setting, 0
    on_board, is_late = stage < i.BOARD_STAGES, 1 if stage < i.BOARD_STAGES // 2 else 0
    between = 1 if stage > i.DRAFT_STAGE else 0
    for seat in range(rules.players):
        rows, turns, now = position.rows[seat, OF_SEAT], position.turn_classes[seat], position.distances[seat]
        points, purse, led = state.points[seat], state.purses[seat], now
        rows[p.AT_POINTS_NOW] = i.at(i.POINTS_NOW, between, printed_ways(now), 0, 0)
        rows[p.AT_DETAILS_NOW] = i.at(i.DETAILS_NOW, between, details(now), 0, 0)
        rows[p.AT_PURSE_NOW] = i.at(i.PURSE_NOW, 2 * between + is_late, turns, money_class(setting, purse), 0)
        rows[p.AT_WOULD_WIN] = 0
        if on_board:
            closed = distance_of(rules, encoder.memo, points + position.closed_points[seat], encoder.ways[seat])
            points += position.led_points[seat]
            purse = min(purse + position.led_ducats[seat], rules.purse_limit)
            led = distance_of(rules, encoder.memo, points, encoder.ways[seat])
            rows[p.AT_POINTS_LED] = i.at(i.POINTS_LED, stage, printed_ways(led), 0, 0)
            rows[p.AT_DETAILS_LED] = i.at(i.DETAILS_LED, is_late, details(led), 0, 0)
            rows[p.AT_POINTS_CLOSED] = i.at(i.POINTS_CLOSED, is_late, printed_ways(closed), 0, 0)
            rows[p.AT_URGENCY] = i.at(
                i.URGENCY, turns, min(3, fewest(now)), min(3, fewest(led)), min(3, fewest(closed))
            )
            if fewest(led) == 0:
                arrivals |= 1 << seat
                rows[p.AT_WOULD_WIN] = i.at(i.WOULD_WIN, stage, _BEATEN, 1 if fewest(closed) == 0 else 0, 0)
            elif rules.market_can_win and could_buy_win(rules, points, purse):
                rows[p.AT_WOULD_WIN] = i.at(i.WOULD_WIN, stage, _IN_MARKET, 0, 0)
        if not between:
            rows[p.AT_PURSE_NEXT] = i.at(
                i.PURSE_NEXT, is_late, position.next_places[seat], money_class(setting, purse), 0
            )
        if rules.has_market:
            rows[p.AT_MARKET] = _market_row(rules, state, seat, points, purse, fewest(led))
        rows[p.AT_VIEWER] = _viewer_row(rules, state, encoder, seat, stage)
    if on_board and (arrivals != 0 or state.round_number == rules.max_rounds):
        _mark_winner(rules, state, encoder, position)


@kernel
def _mark_winner(rules: Rules, state: State, encoder: Encoder, position: Position) -> None:
    """The rules say who would win if the scoring came now."""
    scored = encoder.scored
    copy_into(scored, state)
    score_round(rules, scored)
    if scored.winner != NOBODY:
        seat = scored.winner
        steps = 0 if scored.arrived_by[seat] == UNFINISHED else int(scored.arrived_at[seat]) - 1
        closed = distance_of(rules, encoder.memo, state.points[seat] + position.closed_points[seat], encoder.ways[seat])
        is_closed = 1 if fewest(closed) == 0 else 0
        position.rows[seat, OF_SEAT, p.AT_WOULD_WIN] = i.at(
            i.WOULD_WIN, position.stage, 4 * steps // rules.rooms, is_closed, 0
        )


@kernel
def _market_row(rules: Rules, state: State, seat: int, points: int, purse: int, short: int) -> int:
    when = 0
    if state.phase == MARKET:
        when = 1 if place_in_order(rules, state.first_player, seat) >= state.turns_in_lap else 2
    halves = 2 * purse // rules.point_price
    trades = 0 if rules.trade == NO_LIMIT else max(1, min(3, in_best_area(points) - rules.trade + 2))
    return i.at(i.MARKET_MEANS, when, min(halves, 2) + (halves >= 4), trades, min(3, short))


@inlined
def _viewer_row(rules: Rules, state: State, encoder: Encoder, seat: int, stage: int) -> int:
    if stage > i.DRAFT_STAGE:  # nothing is secret between rounds
        return i.at(i.IS_NAMER, 0, 0, 0, 0) if stage == i.NAMING_STAGE and seat == state.turn else 0
    if seat != encoder.beliefs.viewer:
        return 0
    if stage == i.DRAFT_STAGE:
        stage = i.STAGES + max(1, min(4, rules.pack_size - picks_made(rules, state, seat))) - 1
    return i.at(i.IS_VIEWER, stage, 0, 0, 0)


@inlined
def _encode_purchases(rules: Rules, state: State, encoder: Encoder, seat: int, position: Position) -> None:
    turns, purchases = position.turn_classes[seat], 0
    if turns > 0:
        is_scored = state.phase == MARKET  # so the board is full, and this round's hires no longer count
        purchases = affordable_piles(rules, state, seat) if is_scored else purchases_open_to(rules, state, seat)
    for purchase in range(BOOST + 1):
        position.rows[seat, OF_SEAT, p.AT_PURCHASES + purchase] = 0
    for purchase in each(purchases):
        position.rows[seat, OF_SEAT, p.AT_PURCHASES + purchase] = encoder.setting.purchases[purchase] + turns


@inlined
def _encode_cards(rules: Rules, state: State, encoder: Encoder, position: Position) -> None:
    beliefs, stage, unplaced = encoder.beliefs, position.stage, state.unplayed
    for seat in range(WHOLE_TABLE + 1):
        for copy in range(MAX_CARDS):
            position.rows[seat, BY_CARD, copy] = 0
    for seat in range(rules.players):
        is_viewer, turns = 1 if seat == beliefs.viewer else 0, position.turn_classes[seat]
        held = state.hands[seat] if is_viewer else beliefs.held[seat] & state.unplayed
        whereabouts = i.HOLDER_IS_DONE if turns == 0 else i.VIEWER_HOLDS if is_viewer else i.ANOTHER_HOLDS
        unplaced &= ~held
        for copy in each(held):
            owner, rank = rules.owner[copy], rank_of(encoder.setting, rules.strength[copy])
            role = i.OWN if owner == seat else i.YELLOW if owner == NOBODY else i.RIVAL
            position.rows[seat, BY_CARD, copy] = i.at(i.HOLDS_CARD, is_viewer, turns, role, rank)
            if role == i.RIVAL:
                position.rows[owner, BY_CARD, copy] = i.at(i.FAMILY_CARD, stage, whereabouts, rank, 0)
    for copy in each(unplaced):
        owner, rank = rules.owner[copy], rank_of(encoder.setting, rules.strength[copy])
        odds = int(beliefs.owner_odds[rules.deck[copy]])
        is_yellow = owner == NOBODY
        found = i.at(i.YELLOW_CARD, stage, rank, 0, 0) if is_yellow else i.at(i.FAMILY_CARD, stage, odds, rank, 0)
        position.rows[owner, BY_CARD, copy] = found


@inlined
def _encode_piles(rules: Rules, state: State, encoder: Encoder, position: Position) -> None:
    rows, setting = position.rows[WHOLE_TABLE, OF_SEAT], encoder.setting
    for pile in range(rules.piles):
        rows[pile] = 0
        if not is_sold_out(rules, state, pile):
            price, left = money_class(setting, price_of(rules, state, pile)), rules.pile_size[pile] - state.hired[pile]
            rows[pile] = i.at(i.PILE, rules.power[pile], price, min(left, 3) - 1, 0)


@inlined
def _encode_table(rules: Rules, state: State, position: Position) -> None:
    rows, stage = position.rows[WHOLE_TABLE, OF_SEAT], position.stage
    rows[PILE_COUNT] = i.at(i.TABLE, rules.players, stage, 0, 0)
    bank = (
        0
        if state.bank >= rules.rooms * rules.ducats_per_room
        else 1
        if 2 * state.bank >= rules.rooms * rules.ducats_per_room
        else 2
    )
    rows[PILE_COUNT + 1] = i.at(i.CLOCK, min(3, rules.max_rounds - state.round_number), bank, 0, 0)
    gone, part = 0, 2 if stage > i.DRAFT_STAGE else 1 if stage < i.BOARD_STAGES - 2 else 0
    for pile in range(rules.piles):
        gone += state.hired[pile]
    rows[PILE_COUNT + 3] = i.at(i.PACE, min(state.round_number, 6) - 1, min(2 * gone // rules.players, 7), part, 0)
    if stage < i.BOARD_STAGES:
        free = state.free_slots
        pairs = count(free & (free >> 1 | (free & 1) << rules.rooms - 1))
        rows[PILE_COUNT + 2] = i.at(i.FREE_PAIRS, stage, min(3, pairs), 0, 0)
