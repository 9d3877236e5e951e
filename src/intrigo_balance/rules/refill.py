"""The start of a round: the first player, the door, the income, and new seals and ducats on the rooms."""

from intrigo_balance.language.hooks import GAME_START, ROUND_START
from intrigo_balance.native.bits import all_below, each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.bank import pocket, withdraw
from intrigo_balance.rules.hooks import CLEAN_UP, interpret, moment
from intrigo_balance.rules.order import everybody, fewest_points, next_first_player
from intrigo_balance.rules.slots import FREE
from intrigo_balance.rules.state import (
    DEALING,
    MAX_CARDS,
    NAMING,
    NO_LIMIT,
    NO_SEAL,
    PILE_COUNT,
    TRAILING_CHOOSES,
    Rules,
    State,
)
from intrigo_balance.rules.table import fill, has_coin_mark, is_empty, room_after, seat_after


@kernel
def open_round(rules: Rules, state: State) -> None:
    """All that comes before the seals are drawn, or before the first player is named."""
    if state.round_number > 0 or moment(rules, state, GAME_START):
        begin_round(rules, state)


@kernel
def begin_round(rules: Rules, state: State) -> None:
    if state.round_number > 0 or rules.hooks == 0:  # else `game_start` had a clean table, and may have changed it
        clean_up(rules, state)
    state.turn = next_first_player(rules, state)
    state.round_number += 1
    if rules.first_player == TRAILING_CHOOSES and state.round_number > 1:
        state.phase = NAMING
    else:
        name_first_player(rules, state, state.turn)


@kernel
def clean_up(rules: Rules, state: State) -> None:
    """Family cards return to the deck, and what nobody took stays where it lies, face up again [A9]."""
    if rules.hooks != 0:
        interpret(rules, state, CLEAN_UP, 0, 0, 0, 0)
    for slot in range(MAX_CARDS):
        state.slots[slot] = FREE
    state.free_slots = state.unplayed = all_below(rules.rooms)
    state.family_slots = state.protected_slots = state.hidden_rooms = state.arrivals = state.boosters = 0
    state.unseen_cards = 0
    for seat in range(rules.players):
        state.hands[seat] = rules.own_cards[seat]
        state.played[seat] = state.shown_to_lack[seat] = state.hires_this_round[seat] = state.unseen_plays[seat] = 0
    if rules.reuses_cards:
        for pile in range(PILE_COUNT):
            state.hired[pile] = 0


@kernel
def name_first_player(rules: Rules, state: State, seat: int) -> None:
    state.first_player, state.phase = seat, DEALING
    if state.round_number > 1:
        state.usual_first = seat
        state.door = room_after(rules, state.door, rules.door_moves)
        if rules.clears_unclaimed:
            _clear_rooms(state)
        if rules.income + rules.consolation + rules.trailing_bonus > 0:
            _pay_income(rules, state)
    state.scoring_start = state.door
    moment(rules, state, ROUND_START)


@inlined
def _clear_rooms(state: State) -> None:
    for room in each(state.seal_rooms | state.ducat_rooms):
        if state.seals[room] != NO_SEAL:
            state.bag[state.seals[room]] += 1
        state.bank += state.ducats[room]
        state.ledger.cleared += state.ducats[room]
        fill(state, room, NO_SEAL, 0)


@inlined
def _pay_income(rules: Rules, state: State) -> None:
    trailing = fewest_points(rules, state)
    for steps in range(rules.players):
        seat = seat_after(rules, state.first_player, steps)
        income = withdraw(state, rules.income)
        consolation = withdraw(state, 0 if state.seals_won[seat] > 0 else rules.consolation)
        bonus = withdraw(state, rules.trailing_bonus if has(trailing, seat) and trailing != everybody(rules) else 0)
        state.ledger.income += income
        state.ledger.consolation += consolation
        state.ledger.trailing_bonus += bonus
        pocket(rules, state, seat, income + consolation + bonus)


@inlined
def _wants_seal(state: State, room: int) -> bool:
    return not has_coin_mark(room) and is_empty(state, room)


@kernel
def drawable(rules: Rules, state: State, area: int) -> int:
    """How many seals of `area` this refill can bring: those in the bag, as far as `same_seals` allows."""
    on_board = 0
    for room in each(state.seal_rooms if rules.same_seals < NO_LIMIT else 0):
        on_board += 1 if state.seals[room] == area else 0
    return max(0, min(int(state.bag[area]), rules.same_seals - on_board))


@kernel
def seals_to_draw(rules: Rules, state: State) -> int:
    wanted = on_offer = 0
    for room in range(rules.rooms):
        wanted += 1 if _wants_seal(state, room) else 0
    for area in range(rules.seal_kinds):
        on_offer += drawable(rules, state, area)
    return min(wanted, on_offer)


@kernel
def fill_rooms(rules: Rules, state: State, drawn: Ints) -> None:
    """From the door. `drawn` holds the areas of the seals, in the order in which they leave the bag."""
    seals, laid = seals_to_draw(rules, state), 0
    for steps in range(rules.rooms):
        room = room_after(rules, state.door, steps)
        if _wants_seal(state, room) and laid < seals:
            fill(state, room, drawn[laid], 0)
            state.bag[drawn[laid]] -= 1
            laid += 1
        elif has_coin_mark(room) and (rules.always_refills or is_empty(state, room)):
            paid = withdraw(state, rules.ducats_per_room)
            fill(state, room, state.seals[room], state.ducats[room] + paid)
            state.ledger.refilled += paid
