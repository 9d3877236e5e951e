"""The end of a round: rooms are scored from the door, and somebody may have won.

A written rule can stop the scoring to ask something, so it goes in stages, and `State.stage` says which is next.
"""

from intrigo_balance.language.hooks import BOARD_FULL, ROUND_END, TAKER
from intrigo_balance.native.bits import all_below, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules import hooks
from intrigo_balance.rules.bank import pocket, take_ducats, withdraw
from intrigo_balance.rules.hands import show_cards, unseen_slots
from intrigo_balance.rules.order import place_in_order, start_turns
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.rooms import counted_cards, is_tie, takers_of
from intrigo_balance.rules.slots import blank, is_hired, owner_of, put, strength_of
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BETWEEN_ROUNDS,
    MARKET,
    MOST_POINTS,
    NO_LIMIT,
    NO_SEAL,
    NOBODY,
    OVER,
    SCORING,
    UNFINISHED,
    Rules,
    State,
)
from intrigo_balance.rules.table import fill, flanking_cards, room_after, seat_after
from intrigo_balance.rules.victory import claim_on_points, claim_to_win, condition_met, condition_of, end_game

FULL, SETTLING, AWARDING, AWARDED, JUDGING, ENDING = range(6)


@kernel
def score_round(rules: Rules, state: State) -> None:
    """To the end, or until a written rule waits. A free slot counts as a card of no strength."""
    state.phase = SCORING
    while state.phase == SCORING:
        score_stage(rules, state)


@inlined
def score_as_it_lies(rules: Rules, trial: State) -> None:
    """A copy of a table, whose board need not be full. Written rules expect a full one, so they get blanks."""
    for slot in each(trial.free_slots if rules.hooks != 0 else 0):
        put(trial, slot, blank(trial.arrivals))
        trial.arrivals += 1
    score_round(rules, trial)


@inlined
def score_stage(rules: Rules, state: State) -> None:
    stage = state.stage
    if stage == AWARDING:
        _award_next_room(rules, state)
    elif stage == FULL:
        begin_scoring(rules, state)
    elif stage == SETTLING:
        _settle_rooms(rules, state)
    elif stage == AWARDED:
        state.stage = JUDGING
        hooks.room_scored(rules, state, room_reached(rules, state))
    elif stage == JUDGING:
        state.stage = AWARDING
        _ask_who_wins(rules, state)
    else:
        _end_round(rules, state)


@inlined
def room_reached(rules: Rules, state: State) -> int:
    return room_after(rules, state.scoring_start, state.rooms_scored - 1)


@kernel
def begin_scoring(rules: Rules, state: State) -> None:
    if state.unseen_cards > 0:
        show_cards(rules, state, unseen_slots(rules, state))
    state.stage, state.sharer, state.rooms_scored, state.arrived = SETTLING, NOBODY, 0, 0
    for seat in range(rules.players):
        state.arrived_by[seat] = UNFINISHED
    hooks.moment(rules, state, BOARD_FULL)


@inlined
def _settle_rooms(rules: Rules, state: State) -> None:
    """Ties go by the purses and points of this moment, so all rooms are settled before any pays out."""
    state.stage, state.tied_rooms = AWARDING, 0
    for room in each(state.seal_rooms | state.ducat_rooms if rules.hooks == 0 else all_below(rules.rooms)):
        left, right = counted_cards(rules, state, room)
        state.takers[room], state.sharers[room] = takers_of(rules, state, room, left, right)
        state.tied_rooms |= only(room) & ~state.hidden_rooms if is_tie(left, right) else 0
    for seat in range(rules.players):
        state.seals_won[seat] = 0


@inlined
def _award_next_room(rules: Rules, state: State) -> None:
    if state.sharer != NOBODY:
        state.taker, state.sharer = state.sharer, NOBODY
        _pay_from_bank(rules, state, state.taker, state.prize_ducats)
    elif _reach_next_prize(rules, state):
        _hand_over(rules, state, room_reached(rules, state))
    else:
        state.stage, state.taker = ENDING, NOBODY
        hooks.moment(rules, state, ROUND_END)
        return
    if state.taker != NOBODY and state.prize_seal != NO_SEAL:
        state.seals_won[state.taker] += 1
        state.points[state.taker] += one_point(state.prize_seal) if state.prize_seal < AREA_COUNT else 0
    if rules.hooks != 0:
        state.stage = AWARDED
    elif state.taker != NOBODY and state.prize_seal != NO_SEAL:  # nothing else can bring anybody to a goal
        _arrive_if_wins(rules, state, state.taker)


@inlined
def _reach_next_prize(rules: Rules, state: State) -> bool:
    while state.rooms_scored < rules.rooms:
        state.rooms_scored += 1
        if has(state.seal_rooms | state.ducat_rooms, room_reached(rules, state)):
            return True
    return False


@inlined
def _hand_over(rules: Rules, state: State, room: int) -> None:
    if hooks.has_code(rules, TAKER):
        taker = hooks.taker(rules, state, room, int(state.takers[room]))
        if taker != state.takers[room]:
            state.takers[room], state.sharers[room] = taker, NOBODY
    state.taker, state.sharer = state.takers[room], state.sharers[room]
    state.prize_seal, state.prize_ducats = state.seals[room], state.ducats[room]
    if state.taker != NOBODY:
        take_ducats(rules, state, state.taker, room)
        state.bag[state.prize_seal] += 1 if state.prize_seal != NO_SEAL else 0
        fill(state, room, NO_SEAL, 0)
    elif rules.tie_payout > 0 and state.prize_ducats > 0 and has(state.tied_rooms, room):
        _pay_for_tie(rules, state, room)


@kernel
def _pay_for_tie(rules: Rules, state: State, room: int) -> None:
    for laid in flanking_cards(rules, state, room):
        if owner_of(laid) != NOBODY and (strength_of(laid) > 0 or not is_hired(laid)):
            _pay_from_bank(rules, state, owner_of(laid), rules.tie_payout)


@inlined
def _pay_from_bank(rules: Rules, state: State, seat: int, owed: int) -> None:
    paid = withdraw(state, owed)
    state.ledger.tie_payouts += paid
    pocket(rules, state, seat, paid)


@kernel
def _ask_who_wins(rules: Rules, state: State) -> None:
    """The taker first, and then all in turn order."""
    if state.taker != NOBODY:
        _arrive_if_wins(rules, state, state.taker)
    for place in range(rules.players):
        seat = seat_after(rules, state.first_player, place)
        if seat != state.taker and state.phase == SCORING:
            _arrive_if_wins(rules, state, seat)


@kernel
def _arrive_if_wins(rules: Rules, state: State, seat: int) -> None:
    """A yes holds for the rest of the scoring."""
    condition = condition_of(rules, state, seat) if state.arrived_by[seat] == UNFINISHED else UNFINISHED
    if condition != UNFINISHED:
        state.arrived_by[seat], state.arrived_at[seat], state.arrived_after[seat] = (
            condition,
            state.rooms_scored,
            state.arrived,
        )
        state.arrived_with[seat] = min(state.prize_seal, NO_SEAL) if seat == state.taker else NO_SEAL
        state.arrived += 1
        if rules.door_order:
            end_game(rules, state, seat, condition)


@inlined
def _end_round(rules: Rules, state: State) -> None:
    state.stage = FULL
    if rules.hooks != 0:
        _ask_who_wins(rules, state)
    if state.arrived > 0 or (state.round_number == rules.max_rounds and rules.most_points_wins):
        _name_winner(rules, state)
    elif state.round_number == rules.max_rounds:
        state.phase = OVER
    else:
        state.phase = MARKET if rules.has_market else BETWEEN_ROUNDS
        start_turns(state, state.first_player)


@kernel
def _name_winner(rules: Rules, state: State) -> None:
    best = -NO_LIMIT
    for seat in range(rules.players):
        points, purse, condition = state.points[seat], state.purses[seat], int(state.arrived_by[seat])
        if state.arrived == 0:
            claim, condition = (
                claim_on_points(points, purse, place_in_order(rules, state.first_player, seat)),
                MOST_POINTS,
            )
        else:
            claim = claim_to_win(rules, points, purse, int(state.arrived_after[seat]))
        if condition != UNFINISHED and claim > best:
            best = claim
            end_game(rules, state, seat, condition)


@kernel
def give_free_point(rules: Rules, state: State, seat: int, area: int) -> None:
    """A head start for an experiment. A point that would win is not given."""
    if condition_met(rules, state.points[seat] + one_point(area)) == UNFINISHED:
        state.points[seat] += one_point(area)
