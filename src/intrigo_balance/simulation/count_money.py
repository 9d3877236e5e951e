"""Counters for where the money goes."""

from intrigo_balance.catalog.game import ROUNDS_TRACKED
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.rules.moves import PLACE, affordable_piles, is_sold_out, parts, top_price
from intrigo_balance.rules.scoring import is_tied, room_winner, rooms_scored
from intrigo_balance.rules.state import NO_SEAL, NOBODY, Rules, State
from intrigo_balance.rules.table import flanking_cards, is_empty
from intrigo_balance.simulation.tally import Row, Story, Tally, ducat_bin


@kernel
def count_refill(rules: Rules, state: State, tally: Tally) -> None:
    if state.round_number <= ROUNDS_TRACKED:
        index = state.round_number - 1
        tally.round_games[index] += 1
        tally.round_players[index] += rules.players
        tally.round_purses[index] += _in_purses(rules, state)
        tally.round_on_rooms[index] += _on_rooms(rules, state)


@kernel
def count_turn(rules: Rules, state: State, move: int, story: Story, tally: Tally) -> None:
    """Before the move is made."""
    tally.turns += 1
    if affordable_piles(rules, state) == 0:
        cards_left = 0
        for pile in range(len(state.hired)):
            cards_left += rules.pile_size[pile] - state.hired[pile]
        tally.broke_turns += cards_left > 0
        tally.sold_out_turns += cards_left == 0
    pile = parts(move)[0]
    if pile < PLACE:
        price = top_price(rules, state, pile)
        story.hires[state.turn] += 1
        tally.card_hires[pile] += 1
        tally.card_spent[pile] += price
        tally.card_rounds[pile] += state.round_number
        if state.round_number <= ROUNDS_TRACKED:
            tally.round_spent[state.round_number - 1] += price


@kernel
def ground_held(rules: Rules, state: State, seat: int) -> tuple[int, int]:
    """The seals and the ducats that `seat` would take as the cards lie, less those that its rivals would."""
    seals = ducats = 0
    for room in range(rules.rooms):
        leader = room_winner(rules, state, room)
        side = 0 if leader == NOBODY else 1 if leader == seat else -1
        seals += side if state.seals[room] != NO_SEAL else 0
        ducats += side * state.ducats[room]
    return seals, ducats


@kernel
def count_scoring(rules: Rules, state: State, story: Story, tally: Tally) -> None:
    board = story.before_scoring
    for room in range(rooms_scored(rules, state)):
        if not is_empty(board, room):
            tally.rooms_scored += 1
            story.largest_pile = max(story.largest_pile, board.ducats[room])
            if room_winner(rules, board, room) == NOBODY:
                _count_unpaid_room(rules, board, room, tally)
    for pile in range(len(state.hired)):
        if rules.pile_size[pile] > 0 and is_sold_out(rules, state, pile):
            story.sold_out |= only(pile)
    if state.round_number <= ROUNDS_TRACKED:
        tally.round_won[state.round_number - 1] += _on_rooms(rules, board) - _on_rooms(rules, state)


@kernel
def _count_unpaid_room(rules: Rules, board: State, room: int, tally: Tally) -> None:
    left, right = flanking_cards(rules, board, room)
    tally.rooms_unpaid += 1
    tally.piles_left += board.ducats[room] + (board.seals[room] != NO_SEAL) > 1
    if has(board.hidden_rooms, room):
        tally.rooms_hidden += 1
    elif is_tied(rules, board, room):
        tally.rooms_tied += 1
    elif rules.strength[left] + rules.strength[right] == 0:
        tally.rooms_blank += 1
    else:
        tally.rooms_neutral += 1


@kernel
def count_ledger(rules: Rules, state: State, story: Story, tally: Tally, row: Row) -> None:
    """At the end of a game."""
    ledger = state.ledger
    row.hires = row.ducats_won = row.ducats_spent = 0
    for seat in range(rules.players):
        row.hires += story.hires[seat]
        row.ducats_won += ledger.won[seat]
        row.ducats_spent += ledger.spent[seat]
        _count_player(state, seat, story, tally)
    row.bank_ran_dry = ledger.unpaid > 0
    in_purses, on_rooms = _in_purses(rules, state), _on_rooms(rules, state)
    paid_to_players = ledger.at_start + ledger.income + ledger.consolation + ledger.tie_payouts
    to_bank = row.ducats_spent - ledger.laid_on_rooms + ledger.cleared + ledger.over_limit
    supply = rules.bank + ledger.head_starts
    tally.unbalanced += (
        in_purses != paid_to_players + row.ducats_won - row.ducats_spent - ledger.over_limit
        or on_rooms != ledger.refilled + ledger.laid_on_rooms - row.ducats_won - ledger.cleared
        or state.bank != supply - paid_to_players - ledger.refilled + to_bank
    )

    tally.at_start += ledger.at_start
    tally.income += ledger.income
    tally.consolation += ledger.consolation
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
    tally.largest_pile += story.largest_pile
    for pile in each(story.sold_out):
        tally.sold_out[pile] += 1


@kernel
def _count_player(state: State, seat: int, story: Story, tally: Tally) -> None:
    won, spent = state.ledger.won[seat], state.ledger.spent[seat]
    tally.seat_won[seat] += won
    tally.seat_spent[seat] += spent
    tally.seat_kept[seat] += state.purses[seat]
    if seat == state.winner:
        tally.winner_won += won
        tally.winner_spent += spent
        tally.winner_hires += story.hires[seat]
    elif state.winner != NOBODY:
        tally.losers += 1
        tally.loser_won += won
        tally.loser_spent += spent
        tally.loser_hires += story.hires[seat]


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
