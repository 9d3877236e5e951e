"""What is counted in training games. `fitting` turns these sums into new `Values`.

Fractions are added up as whole multiples of 1 / UNIT, so the sums are exact in any order.
"""

from typing import Annotated

from intrigo_balance.bots.greedy import values as v
from intrigo_balance.bots.greedy.stakes import typical_room
from intrigo_balance.bots.greedy.standing import (
    describe_order,
    describe_points,
    describe_purse,
    going_price,
    lateness,
    odds_of,
    weigh,
)
from intrigo_balance.bots.greedy.state import ANY_WAY, Mind, Outlook
from intrigo_balance.bots.shortlist import WORST
from intrigo_balance.bots.trial.board import gain, token_of
from intrigo_balance.bots.trial.takes import BoardsSeen, TakeCounts, taker_set
from intrigo_balance.native.bits import count, each, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.draft import place_of
from intrigo_balance.rules.moves import ALL_PILES, PASS, is_hire, purchases_open_to
from intrigo_balance.rules.slots import family_card
from intrigo_balance.rules.state import MAX_CARDS, MAX_SEATS, NOBODY, Rules, State
from intrigo_balance.rules.victory import front_runner

UNIT = 1 << 16
COUNT, TOTAL = range(2)
_TRACE = 0.3  # lambda of TD(lambda): 1 would learn from the winner alone, with far more noise


class TrainingSums:
    games: int
    finished: int
    rounds: int
    hires: int
    # The standing is a softmax over the players, learned by least-squares temporal differences (LSTD): `slope` is the
    # sum of the errors times their traces, `carry` is how that sum falls as the weights rise, and `curvature` is the
    # Hessian of the log-likelihood.
    slope: Annotated[Ints, v.FEATURES]
    curvature: Annotated[Ints, v.FEATURES, v.FEATURES]
    carry: Annotated[Ints, v.FEATURES, v.FEATURES]
    takes: TakeCounts
    best_scores: Annotated[Ints, v.TURNS, v.ROLES, 2]
    patience: Annotated[Ints, MAX_CARDS + 1, 2]
    # Least squares of what a round brought a player on the cards that the player drafted.
    hand_products: Annotated[Ints, v.ROLES, v.ROLES]
    hand_results: Annotated[Ints, v.ROLES]


class GameSums:
    """What one game must remember until its result is known."""

    chances: Annotated[Floats, MAX_SEATS]
    features: Annotated[Floats, MAX_SEATS, v.FEATURES]
    traces: Annotated[Floats, MAX_SEATS, v.FEATURES]
    slope: Annotated[Floats, v.FEATURES]
    carry: Annotated[Floats, v.FEATURES, v.FEATURES]
    curvature: Annotated[Floats, v.FEATURES, v.FEATURES]
    boards: BoardsSeen
    waited: Annotated[Ints, MAX_SEATS]  # the numbers of free slots at which a seat could hire and did not


@kernel
def note_standings(rules: Rules, state: State, values: v.Values, game: GameSums) -> None:
    """Before a deal: the chances that the standing now gives are the target for the earlier ones."""
    price, late = going_price(rules, state), lateness(rules, state)
    first_standing = total = 0.0
    for seat in range(rules.players):
        features = game.features[seat]
        describe_points(rules, state.points[seat], ANY_WAY, features)
        describe_order(rules, seat, state.first_player, features)
        describe_purse(float(state.purses[seat]), price, late, features)
        standing = weigh(values, features, 0, v.FEATURES - 1)
        first_standing = standing if seat == 0 else first_standing
        game.chances[seat] = odds_of(standing - first_standing)
        total += game.chances[seat]
    for feature in range(v.FEATURES):
        mean = 0.0
        for seat in range(rules.players):
            mean += game.chances[seat] / total * game.features[seat, feature]
        for seat in range(rules.players):
            game.features[seat, feature] -= mean
    for seat in range(rules.players):
        chance = game.chances[seat] / total
        for one in range(v.FEATURES):
            earlier = game.traces[seat, one]
            game.traces[seat, one] = _TRACE * earlier + game.features[seat, one]
            own, traced = chance * game.features[seat, one], chance * (game.traces[seat, one] - earlier)
            game.slope[one] -= traced
            for other in range(v.FEATURES):
                game.curvature[one, other] += own * game.features[seat, other]
                game.carry[one, other] += traced * game.features[seat, other]


@kernel
def learn_from_game(rules: Rules, state: State, game: GameSums, sums: TrainingSums) -> None:
    """An unfinished game counts as won by whoever came nearest."""
    sums.games += 1
    sums.finished += state.winner != NOBODY
    sums.rounds += state.round_number
    winner = state.winner if state.winner != NOBODY else front_runner(rules, state)
    if winner != NOBODY:
        for one in range(v.FEATURES):
            sums.slope[one] += _units(game.slope[one] + game.traces[winner, one])
            for other in range(v.FEATURES):
                sums.curvature[one, other] += _units(game.curvature[one, other])
                sums.carry[one, other] += _units(game.carry[one, other])


@kernel
def note_turn(rules: Rules, state: State, mind: Mind, move: int, game: GameSums, sums: TrainingSums) -> None:
    """After the bot has chosen `move`, with its trial board as it left it, and before the move is made."""
    seat, turns, scale = state.turn, min(v.turns_left(rules, state), v.TURNS - 1), mind.scratch.scale
    # All unplayed cards, not only those in hand: what is still in a hand is what the bot chose to keep.
    for card in each(distinct(rules, state.unplayed)):
        best, token = WORST, token_of(family_card(rules, card, state.arrivals))
        for slot in each(state.free_slots):
            best = max(best, gain(rules, state, mind.board, slot, token))
        role = v.role_of(rules, seat, card)
        sums.best_scores[turns, role, COUNT] += 1
        sums.best_scores[turns, role, TOTAL] += _units(best / scale)

    if is_hire(move):
        sums.hires += 1
        for earlier in each(game.waited[seat]):
            sums.patience[earlier, TOTAL] += _units(mind.hire_advantage / scale)
        game.waited[seat] = 0
    elif purchases_open_to(rules, state, seat) & ALL_PILES != 0 and move != PASS:
        game.waited[seat] |= only(count(state.free_slots))
        sums.patience[count(state.free_slots), COUNT] += 1


@kernel
def learn_from_hand(rules: Rules, state: State, outlook: Outlook, sums: TrainingSums) -> None:
    """When the board is full: what the round brings this seat, against the cards that it drafted."""
    result, seat = 0.0, outlook.seat
    for room in each(state.seal_rooms | state.ducat_rooms):
        for taker in each(taker_set(rules, state, room)):
            result += outlook.seal_worth[state.seals[room], taker]
            result += outlook.ducat_worth[taker] * min(state.ducats[room], rules.purse_limit)
    result /= typical_room(rules, state, outlook)
    for one in range(rules.pack_size):
        role = v.role_of(rules, seat, state.picks[place_of(rules, seat, one)])
        sums.hand_results[role] += _units(result)
        for other in range(rules.pack_size):
            sums.hand_products[role, v.role_of(rules, seat, state.picks[place_of(rules, seat, other)])] += 1


@inlined
def _units(amount: float) -> int:
    return int(max(-1e6, min(1e6, amount)) * UNIT)
