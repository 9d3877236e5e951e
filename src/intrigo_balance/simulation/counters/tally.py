"""What is counted as games are played. Every counter is a whole number, summed over the games of a batch."""

from typing import Annotated

from intrigo_balance.catalog.game import AIMS, DRAFT_ROLES, MAX_ROUNDS, MAX_STRENGTH, ROUNDS_TRACKED
from intrigo_balance.language.program import MOST_RULES
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.moves import MAX_MOVES, PASS
from intrigo_balance.rules.state import AREA_COUNT, BY_RULE, MAX_SEATS, PILE_COUNT, State
from intrigo_balance.simulation.counters.endings import MEASURES

_EXACT_DUCATS = 128
_BINS_PER_DOUBLING = 16
DUCAT_BINS = _EXACT_DUCATS + 17 * _BINS_PER_DOUBLING  # the largest variants put under 2**24 ducats in play
MOST_STEPS = 512


class Tally:
    games: int
    finished: int  # with a winner
    winners: int
    rounds: int
    rounds_squared: int
    player_rounds: int
    length: Annotated[Ints, MAX_ROUNDS + 1]
    conditions: Annotated[Ints, BY_RULE + MOST_RULES]
    winning_seals: Annotated[Ints, AREA_COUNT + 1]
    seat_wins: Annotated[Ints, MAX_SEATS]
    place_wins: Annotated[Ints, MAX_SEATS]
    last_mover_wins: int  # the last in the last round's turn order
    bot_wins: Annotated[Ints, MAX_SEATS]
    measured: int  # games but those that a written rule ended by something other than points
    measured_wins: int
    traced: int  # games but those whose last scoring would have waited for an answer or luck
    door_decided: int
    kingmaker: int
    runner_up_short: int
    close_finish: int
    crowded_finish: int
    won_by_tie_break: int
    lead_changes: int
    early_leaders: int
    early_leader_wins: int
    early_trailers: int
    early_trailer_wins: int

    # The deciding move is the last one before which a scoring would not have given the game to its winner.
    decided_by: Annotated[Ints, PASS]  # by that move's action: a pile, BOOST or PLACE
    decided_by_last_move: int  # it filled the board
    decided_in_market: int
    decided_earlier: int  # the winner led on points all through the last round
    last_mover_won_by: Annotated[Ints, PASS]  # the same, where the last in turn order made it and won

    at_start: int
    income: int
    consolation: int
    trailing_bonus: int
    tie_payouts: int
    refilled: int
    laid_on_rooms: int
    cleared: int
    over_limit: int
    won: int
    stolen: int
    spent: int
    spent_on_boosts: int
    spent_on_points: int
    paid_to_victims: int
    bargains: int
    paid_for_moves: int
    never_spent: int
    left_on_rooms: int
    from_bank: int
    to_bank: int
    rules_to_purses: int
    rules_from_purses: int
    rules_to_rooms: int
    rules_from_rooms: int
    rule_acts: Annotated[Ints, MOST_RULES]
    rule_ducats: Annotated[Ints, MOST_RULES]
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
    card_quarters: Annotated[Ints, PILE_COUNT, 4]  # hires by how full the board was
    card_last_moves: Annotated[Ints, PILE_COUNT]  # hires that ended the round
    card_aims: Annotated[Ints, PILE_COUNT, len(AIMS)]
    boosts: int
    points_bought: int
    points_traded: int  # the points gained by trading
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

    # By `DRAFT_ROLES` and by strength, over the picks from a pack with a choice in it.
    draft_offers: Annotated[Ints, len(DRAFT_ROLES), MAX_STRENGTH + 1]
    draft_keeps: Annotated[Ints, len(DRAFT_ROLES), MAX_STRENGTH + 1]
    first_offers: Annotated[Ints, len(DRAFT_ROLES), MAX_STRENGTH + 1]  # the same for first picks alone
    first_keeps: Annotated[Ints, len(DRAFT_ROLES), MAX_STRENGTH + 1]


class Lead:
    """By one measure of `endings`. A leader is a set of one seat, or of none."""

    now: int  # the last to stand alone in front
    early: int
    changes: int


class GameCounters:
    """What one game's counters must remember until it ends."""

    hires: Annotated[Ints, MAX_SEATS]
    coin_moves: Annotated[Ints, MAX_SEATS]  # moves made for ducats in this round
    coin_moves_paid: Annotated[Ints, MAX_SEATS + 1]  # in rounds that have been scored, and not yet counted
    sold_out: int
    largest_pile: int
    leads: Annotated[list[Lead], MEASURES]
    early_trailers: int  # a set of seats
    fingerprint: int
    won_before: int  # the ducats that had been won when this round was dealt
    is_scoring: bool
    step_count: int
    steps: Annotated[Ints, MOST_STEPS]  # every choice and outcome since `Scratch.after_draft`


class Scratch:
    after_draft: State  # of this round, so that the last one can be looked at again
    before_scoring: State
    table: State
    trial: State
    moves: Annotated[Ints, MAX_MOVES]


class Row:
    """A line of games.csv, counted from 0."""

    game: int
    winner: int
    winners: int
    condition: int
    rounds: int
    hires: int
    ducats_won: int
    ducats_spent: int
    bank_ran_dry: int
    fingerprint: int
    rules_acted: int  # the set of written rules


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
