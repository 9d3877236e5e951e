"""Counters for where the money goes."""

from intrigo_balance.catalog.game import ROUNDS_TRACKED
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.moves import is_sold_out
from intrigo_balance.rules.rooms import FACE_DOWN, NEUTRAL_WINS, TIED, UNCONTESTED, why_nobody_takes
from intrigo_balance.rules.state import BANK, NO_SEAL, NOBODY, PURSES, ROOMS, Rules, State
from intrigo_balance.rules.table import is_empty, room_after
from intrigo_balance.simulation.counters.tally import GameCounters, Row, Tally, ducat_bin


@kernel
def count_refill(rules: Rules, state: State, tally: Tally) -> None:
    if state.round_number <= ROUNDS_TRACKED:
        index = state.round_number - 1
        tally.round_games[index] += 1
        tally.round_players[index] += rules.players
        tally.round_purses[index] += _in_purses(rules, state)
        tally.round_on_rooms[index] += _on_rooms(rules, state)


@kernel
def count_scoring(rules: Rules, state: State, board: State, game: GameCounters, tally: Tally) -> None:
    """`board` is the table as the scoring began."""
    for steps in range(state.rooms_scored):
        room = room_after(rules, state.scoring_start, steps)
        if not is_empty(board, room):
            tally.rooms_scored += 1
            game.largest_pile = max(game.largest_pile, board.ducats[room])
            if state.takers[room] == NOBODY:
                _count_unpaid_room(rules, board, room, tally)
    for pile in range(rules.piles):
        if rules.pile_size[pile] > 0 and is_sold_out(rules, state, pile):
            game.sold_out |= only(pile)
    if state.round_number <= ROUNDS_TRACKED:
        tally.round_won[state.round_number - 1] += won_by_all(rules, state) - game.won_before


@kernel
def won_by_all(rules: Rules, state: State) -> int:
    total = 0
    for seat in range(rules.players):
        total += state.ledger.won[seat]
    return total


@inlined
def _count_unpaid_room(rules: Rules, board: State, room: int, tally: Tally) -> None:
    why = why_nobody_takes(rules, board, room)
    tally.rooms_unpaid += 1
    tally.piles_left += board.ducats[room] + (board.seals[room] != NO_SEAL) > 1
    tally.rooms_hidden += why == FACE_DOWN
    tally.rooms_tied += why == TIED
    tally.rooms_blank += why == UNCONTESTED
    tally.rooms_neutral += why == NEUTRAL_WINS


@kernel
def count_ledger(rules: Rules, state: State, game: GameCounters, tally: Tally, row: Row) -> None:
    """At the end of a game."""
    ledger = state.ledger
    row.hires = row.ducats_won = row.ducats_spent = 0
    for seat in range(rules.players):
        row.hires += game.hires[seat]
        row.ducats_won += ledger.won[seat]
        row.ducats_spent += ledger.spent[seat]
        _count_player(state, seat, game, tally)
    row.bank_ran_dry = ledger.unpaid > 0
    in_purses, on_rooms = _in_purses(rules, state), _on_rooms(rules, state)
    paid_to_players = ledger.at_start + ledger.income + ledger.consolation + ledger.trailing_bonus + ledger.tie_payouts
    paid_by_players = row.ducats_spent - ledger.paid_to_victims + ledger.spent_on_boosts + ledger.spent_on_points
    to_bank = paid_by_players - ledger.laid_on_rooms + ledger.cleared + ledger.over_limit
    supply = rules.bank + ledger.head_starts
    if rules.hooks != 0:
        _count_written_rules(state, tally, row)
    tally.unbalanced += (
        in_purses - _gain(rules, state, PURSES)
        != paid_to_players + row.ducats_won - paid_by_players - ledger.over_limit
        or on_rooms - _gain(rules, state, ROOMS)
        != ledger.refilled + ledger.laid_on_rooms - row.ducats_won - ledger.cleared
        or state.bank - _gain(rules, state, BANK) != supply - paid_to_players - ledger.refilled + to_bank
    )

    tally.at_start += ledger.at_start
    tally.income += ledger.income
    tally.consolation += ledger.consolation
    tally.trailing_bonus += ledger.trailing_bonus
    tally.stolen += ledger.stolen
    tally.spent_on_boosts += ledger.spent_on_boosts
    tally.spent_on_points += ledger.spent_on_points
    tally.paid_to_victims += ledger.paid_to_victims
    tally.bargains += ledger.bargains
    tally.paid_for_moves += ledger.paid_for_moves
    tally.tie_payouts += ledger.tie_payouts
    tally.refilled += ledger.refilled
    tally.laid_on_rooms += ledger.laid_on_rooms
    tally.cleared += ledger.cleared
    tally.over_limit += ledger.over_limit
    tally.won += row.ducats_won
    tally.spent += row.ducats_spent
    tally.hires += row.hires
    tally.never_spent += in_purses
    tally.left_on_rooms += on_rooms
    tally.from_bank += paid_to_players + ledger.refilled
    tally.to_bank += to_bank
    tally.ran_dry += row.bank_ran_dry
    tally.most_in_play[ducat_bin(supply - ledger.lowest_bank)] += 1
    tally.largest_pile += game.largest_pile
    for pile in each(game.sold_out):
        tally.sold_out[pile] += 1


@kernel
def _gain(rules: Rules, state: State, place: int) -> int:
    """Of the bank, the purses or the rooms, from the payments of written rules."""
    gain = 0
    for other in range(3 if rules.hooks != 0 else 0):
        gain += state.written.payments[other, place] - state.written.payments[place, other]
    return gain


@inlined
def _count_written_rules(state: State, tally: Tally, row: Row) -> None:
    written = state.written
    for rule in range(len(tally.rule_acts)):
        row.rules_acted |= only(rule) if written.acts[rule] > 0 else 0
        tally.rule_acts[rule] += written.acts[rule]
        tally.rule_ducats[rule] += written.ducats_moved[rule]
    for other in range(3):
        tally.from_bank += written.payments[BANK, other]
        tally.to_bank += written.payments[other, BANK]
        tally.rules_to_purses += written.payments[other, PURSES]
        tally.rules_from_purses += written.payments[PURSES, other]
        tally.rules_to_rooms += written.payments[other, ROOMS]
        tally.rules_from_rooms += written.payments[ROOMS, other]


@kernel
def _count_player(state: State, seat: int, game: GameCounters, tally: Tally) -> None:
    won, spent = state.ledger.won[seat], state.ledger.spent[seat]
    tally.seat_won[seat] += won
    tally.seat_spent[seat] += spent
    tally.seat_kept[seat] += state.purses[seat]
    if has(state.winners, seat):
        tally.winner_won += won
        tally.winner_spent += spent
        tally.winner_hires += game.hires[seat]
    elif state.winner != NOBODY:
        tally.losers += 1
        tally.loser_won += won
        tally.loser_spent += spent
        tally.loser_hires += game.hires[seat]


@kernel
def _in_purses(rules: Rules, state: State) -> int:
    total = 0
    for seat in range(rules.players):
        total += state.purses[seat]
    return total


@kernel
def _on_rooms(rules: Rules, state: State) -> int:
    total = 0
    for room in range(rules.rooms):
        total += state.ducats[room]
    return total
