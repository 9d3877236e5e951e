"""What is counted as games are played. Every counter is a whole number, summed over the games of a batch."""

from typing import Annotated

from intrigo_balance.catalog.game import CONDITIONS, MAX_ROUNDS, ROUNDS_TRACKED
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.state import AREA_COUNT, MAX_SEATS, PILE_COUNT, State

_EXACT_DUCATS = 128
_BINS_PER_DOUBLING = 16
DUCAT_BINS = _EXACT_DUCATS + 17 * _BINS_PER_DOUBLING  # the largest variants put under 2**24 ducats in play


class Tally:
    games: int
    finished: int
    rounds: int
    rounds_squared: int
    player_rounds: int
    length: Annotated[Ints, MAX_ROUNDS + 1]
    conditions: Annotated[Ints, len(CONDITIONS)]
    winning_seals: Annotated[Ints, AREA_COUNT]
    seat_wins: Annotated[Ints, MAX_SEATS]
    place_wins: Annotated[Ints, MAX_SEATS]
    bot_wins: Annotated[Ints, MAX_SEATS]
    door_decided: int
    kingmaker: int
    runner_up_short: int
    close_finish: int
    crowded_finish: int
    lead_changes: int
    early_leaders: int
    early_leader_wins: int

    at_start: int
    income: int
    consolation: int
    tie_payouts: int
    refilled: int
    laid_on_rooms: int
    cleared: int
    over_limit: int
    won: int
    spent: int
    never_spent: int
    left_on_rooms: int
    from_bank: int
    to_bank: int
    unbalanced: int
    ran_dry: int
    most_in_play: Annotated[Ints, DUCAT_BINS]

    seat_won: Annotated[Ints, MAX_SEATS]
    seat_spent: Annotated[Ints, MAX_SEATS]
    seat_kept: Annotated[Ints, MAX_SEATS]
    losers: int
    winner_won: int
    winner_spent: int
    winner_hires: int
    loser_won: int
    loser_spent: int
    loser_hires: int

    round_games: Annotated[Ints, ROUNDS_TRACKED]
    round_players: Annotated[Ints, ROUNDS_TRACKED]
    round_purses: Annotated[Ints, ROUNDS_TRACKED]
    round_on_rooms: Annotated[Ints, ROUNDS_TRACKED]
    round_won: Annotated[Ints, ROUNDS_TRACKED]
    round_spent: Annotated[Ints, ROUNDS_TRACKED]

    turns: int
    broke_turns: int
    sold_out_turns: int
    hires: int
    hires_for_coins: int
    card_hires: Annotated[Ints, PILE_COUNT]
    card_spent: Annotated[Ints, PILE_COUNT]
    card_rounds: Annotated[Ints, PILE_COUNT]
    sold_out: Annotated[Ints, PILE_COUNT]
    asked_turns: int  # turns on which the bot was also asked what it would do with worthless ducats
    coin_turns: int

    rooms_scored: int
    rooms_unpaid: int
    rooms_tied: int
    rooms_neutral: int
    rooms_hidden: int
    rooms_blank: int
    piles_left: int
    largest_pile: int

    rollouts: int


class Story:
    """What one game's counters must remember until it ends."""

    hires: Annotated[Ints, MAX_SEATS]
    sold_out: int
    largest_pile: int
    leader: int
    early_leader: int
    fingerprint: int
    before_last_move: State
    before_scoring: State


class Row:
    """A line of games.csv, counted from 0."""

    game: int
    winner: int
    condition: int
    rounds: int
    hires: int
    ducats_won: int
    ducats_spent: int
    bank_ran_dry: int
    fingerprint: int


@kernel
def ducat_bin(ducats: int) -> int:
    """Exact for any sum that a table could hold, and within 7% beyond."""
    doublings, width = 0, _EXACT_DUCATS // _BINS_PER_DOUBLING
    if ducats < _EXACT_DUCATS:
        return ducats
    while ducats >= 2 * _EXACT_DUCATS:
        ducats //= 2
        doublings += 1
    return min(DUCAT_BINS - 1, _EXACT_DUCATS + doublings * _BINS_PER_DOUBLING + (ducats - _EXACT_DUCATS) // width)


def most_ducats_in(bin_number: int) -> int:
    if bin_number < _EXACT_DUCATS:
        return bin_number
    doublings, step = divmod(bin_number - _EXACT_DUCATS, _BINS_PER_DOUBLING)
    return ((_EXACT_DUCATS + (step + 1) * _EXACT_DUCATS // _BINS_PER_DOUBLING) << doublings) - 1
