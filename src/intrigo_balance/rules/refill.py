"""The start of a round: the first player, the income, and new seals and ducats on the rooms."""

from intrigo_balance.native.bits import all_below, has
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.bank import pocket, withdraw
from intrigo_balance.rules.state import AREA_COUNT, FIXED, FREE, NO_SEAL, ROTATE, Rules, State
from intrigo_balance.rules.table import has_coin_mark, is_empty, note_contents, seat_after, total_points


@kernel
def open_round(rules: Rules, state: State) -> None:
    """All that comes before the seals are drawn. `fill_rooms` and `draft.deal_packs` follow."""
    _clean_up(rules, state)
    state.first_player = next_first_player(rules, state)
    state.round_number += 1
    if state.round_number > 1:
        if rules.clears_unclaimed:
            _clear_rooms(rules, state)
        _pay_income(rules, state)


@kernel
def _clean_up(rules: Rules, state: State) -> None:
    """Family cards return to the deck, and what nobody took stays where it lies, face up again [A9]."""
    for slot in range(rules.rooms):
        state.slots[slot] = FREE
    state.free_slots = all_below(rules.rooms)
    state.family_slots = 0
    state.hidden_rooms = 0
    state.unplayed = all_below(rules.rooms)
    for seat in range(rules.players):
        state.hands[seat] = 0
        state.played[seat] = 0
        state.shown_to_lack[seat] = 0
        state.hires_this_round[seat] = 0
    if rules.reuses_cards:
        for pile in range(len(state.hired)):
            state.hired[pile] = 0


@kernel
def next_first_player(rules: Rules, state: State) -> int:
    if state.round_number == 0 or rules.first_player == FIXED:
        return 0
    first = seat_after(rules, state.first_player, 1)
    if rules.first_player == ROTATE:
        return first
    for steps in range(2, rules.players + 1):
        seat = seat_after(rules, state.first_player, steps)
        if total_points(state, seat) < total_points(state, first):
            first = seat
    return first


@kernel
def _clear_rooms(rules: Rules, state: State) -> None:
    for room in range(rules.rooms):
        if state.seals[room] != NO_SEAL:
            state.bag[state.seals[room]] += 1
        state.bank += state.ducats[room]
        state.ledger.cleared += state.ducats[room]
        state.seals[room] = NO_SEAL
        state.ducats[room] = 0


@kernel
def _pay_income(rules: Rules, state: State) -> None:
    for steps in range(rules.players):
        seat = seat_after(rules, state.first_player, steps)
        consolation = 0 if has(state.seal_winners, seat) else rules.consolation
        paid = withdraw(state, rules.income + consolation)
        state.ledger.income += min(paid, rules.income)
        state.ledger.consolation += max(0, paid - rules.income)
        pocket(rules, state, seat, paid)


@kernel
def _wants_seal(state: State, room: int) -> bool:
    return not has_coin_mark(room) and is_empty(state, room)


@kernel
def seals_in_bag(state: State) -> int:
    total = 0
    for area in range(AREA_COUNT):
        total += state.bag[area]
    return total


@kernel
def seals_to_draw(rules: Rules, state: State) -> int:
    wanted = 0
    for room in range(rules.rooms):
        wanted += 1 if _wants_seal(state, room) else 0
    return min(wanted, seals_in_bag(state))


@kernel
def fill_rooms(rules: Rules, state: State, drawn: Ints) -> None:
    """From the door. `drawn` holds the areas of the seals, in the order in which they leave the bag."""
    seals, laid = seals_to_draw(rules, state), 0
    for room in range(rules.rooms):
        if _wants_seal(state, room) and laid < seals:
            state.seals[room] = drawn[laid]
            state.bag[drawn[laid]] -= 1
            laid += 1
        elif has_coin_mark(room) and (rules.always_refills or is_empty(state, room)):
            paid = withdraw(state, rules.ducats_per_room)
            state.ducats[room] += paid
            state.ledger.refilled += paid
        note_contents(state, room)
