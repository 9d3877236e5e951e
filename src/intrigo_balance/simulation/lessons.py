"""What is counted in training games. `fitting` turns these sums into new `Values`.

Fractions are added up as whole multiples of 1 / UNIT, so the sums are exact in any order.
"""

from typing import Annotated

from intrigo_balance.bots import values as v
from intrigo_balance.bots.bot import ANY_WAY, Bot, Desk
from intrigo_balance.bots.greedy import rank_moves
from intrigo_balance.bots.hires import haste_cost
from intrigo_balance.bots.outlook import set_stakes
from intrigo_balance.bots.shortlist import WORST
from intrigo_balance.bots.sketch import draw, gain
from intrigo_balance.bots.standing import (
    describe_order,
    describe_points,
    describe_purse,
    going_price,
    lateness,
    odds_of,
    weigh,
)
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.rules.cards import distinct, with_card
from intrigo_balance.rules.moves import PASS, PLACE, parts, piles_for_hire
from intrigo_balance.rules.refill import next_first_player
from intrigo_balance.rules.scoring import room_winner
from intrigo_balance.rules.state import MAX_CARDS, MAX_SEATS, NO_SEAL, NOBODY, Rules, State
from intrigo_balance.rules.table import flanking_cards
from intrigo_balance.simulation.count_wins import front_runner

UNIT = 1 << 16
SEEN, TO_LEADER, TO_OTHERS = range(3)
COUNT, TOTAL = range(2)
_TRACE = 0.3  # lambda of TD(lambda): 1 would learn from the winner alone, with far more noise


class Lessons:
    rounds: int
    # The standing is a softmax over the players, learned by temporal differences: `slope` is the sum of the
    # errors, `carry` is how that sum falls as the weights rise, and `curvature` is the likelihood's.
    slope: Annotated[Ints, v.FEATURES]
    curvature: Annotated[Ints, v.FEATURES, v.FEATURES]
    carry: Annotated[Ints, v.FEATURES, v.FEATURES]
    takes: Annotated[Ints, v.STAGES, 2, v.LOOKS, v.LOOKS, 3]
    best_scores: Annotated[Ints, v.TURNS, v.ROLES, 2]
    patience: Annotated[Ints, MAX_CARDS + 1, 2]
    # Least squares of what a round brought a player on the cards that the player drafted.
    hand_products: Annotated[Ints, v.ROLES, v.ROLES]
    hand_results: Annotated[Ints, v.ROLES]


class Notes:
    """What one game's lessons must remember until they can be drawn."""

    features: Annotated[Floats, MAX_SEATS, v.FEATURES]
    traces: Annotated[Floats, MAX_SEATS, v.FEATURES]
    slope: Annotated[Floats, v.FEATURES]
    carry: Annotated[Floats, v.FEATURES, v.FEATURES]
    curvature: Annotated[Floats, v.FEATURES, v.FEATURES]
    boards: int
    stages: Annotated[Ints, MAX_CARDS]
    prizes: Annotated[Ints, MAX_CARDS]  # the set of rooms with something to take
    with_seal: Annotated[Ints, MAX_CARDS]
    lefts: Annotated[Ints, MAX_CARDS, MAX_CARDS]
    rights: Annotated[Ints, MAX_CARDS, MAX_CARDS]
    waited: Annotated[Ints, MAX_SEATS]  # the numbers of free slots at which a seat could hire and did not


@kernel
def note_standings(rules: Rules, state: State, values: v.Values, desk: Desk, notes: Notes) -> None:
    """Between two rounds: the chances that the standing now gives are the target for the earlier ones."""
    price, late, first = going_price(rules, state), lateness(rules, state), next_first_player(rules, state)
    first_standing = total = 0.0
    for seat in range(rules.players):
        features = notes.features[seat]
        describe_points(rules, state, seat, NO_SEAL, ANY_WAY, features)
        describe_order(rules, seat, first, features)
        describe_purse(state.purses[seat], price, late, features)
        standing = weigh(values, features, 0, v.FEATURES - 1)
        first_standing = standing if seat == 0 else first_standing
        desk.chances[seat] = odds_of(standing - first_standing)
        total += desk.chances[seat]
    for seat in range(rules.players):
        desk.chances[seat] /= total
    for feature in range(v.FEATURES):
        mean = 0.0
        for seat in range(rules.players):
            mean += desk.chances[seat] * notes.features[seat, feature]
        for seat in range(rules.players):
            notes.features[seat, feature] -= mean
    for seat in range(rules.players):
        chance = desk.chances[seat]
        for one in range(v.FEATURES):
            earlier = notes.traces[seat, one]
            notes.traces[seat, one] = _TRACE * earlier + notes.features[seat, one]
            notes.slope[one] += chance * (earlier - notes.traces[seat, one])
            for other in range(v.FEATURES):
                notes.curvature[one, other] += chance * notes.features[seat, one] * notes.features[seat, other]
                notes.carry[one, other] += chance * (notes.traces[seat, one] - earlier) * notes.features[seat, other]


@kernel
def learn_from_game(rules: Rules, state: State, notes: Notes, lessons: Lessons) -> None:
    """An unfinished game counts as won by whoever came nearest."""
    lessons.rounds += state.round_number
    winner = state.winner if state.winner != NOBODY else front_runner(rules, state)
    if winner != NOBODY:
        for one in range(v.FEATURES):
            lessons.slope[one] += _units(notes.slope[one] + notes.traces[winner, one])
            for other in range(v.FEATURES):
                lessons.curvature[one, other] += _units(notes.curvature[one, other])
                lessons.carry[one, other] += _units(notes.carry[one, other])


@kernel
def note_turn(
    rules: Rules,
    state: State,
    values: v.Values,
    bot: Bot,
    desk: Desk,
    move: int,
    notes: Notes,
    lessons: Lessons,
) -> None:
    """Before the move is made."""
    turns = min(v.turns_left(rules, count(state.free_slots)), v.TURNS - 1)
    draw(rules, state, values, bot, desk)
    # All unplayed cards, not only those in hand: what is still in a hand is what the bot chose to keep.
    for card in each(distinct(rules, state.unplayed)):
        best = WORST
        for slot in each(state.free_slots):
            best = max(best, gain(values, bot.outlook, desk.sketch, slot, card))
        role = v.role_of(rules, bot.seat, card)
        lessons.best_scores[turns, role, COUNT] += 1
        lessons.best_scores[turns, role, TOTAL] += _units(best / bot.outlook.scale)

    if parts(move)[0] < PLACE:
        advantage = hire_advantage(rules, state, values, bot, desk)
        for earlier in each(notes.waited[bot.seat]):
            lessons.patience[earlier, TOTAL] += _units(advantage / bot.outlook.scale)
        notes.waited[bot.seat] = 0
    elif piles_for_hire(rules, state) != 0 and move != PASS:
        notes.waited[bot.seat] |= only(count(state.free_slots))
        lessons.patience[count(state.free_slots), COUNT] += 1


@kernel
def hire_advantage(rules: Rules, state: State, values: v.Values, bot: Bot, desk: Desk) -> float:
    """How much better the best hire is than the best placement, net of its price."""
    rank_moves(rules, state, values, bot, desk, bot.style.piles, 1)
    pile = parts(desk.shortlist.moves[0])[0]
    if pile >= PLACE:
        return 0.0
    return desk.shortlist.scores[0] + haste_cost(rules, state, values, bot, pile) - desk.best_placement


@kernel
def note_board(rules: Rules, state: State, notes: Notes) -> None:
    """After each move but a pass."""
    board = notes.boards
    notes.boards += 1
    notes.stages[board] = v.stage_of(rules, count(state.free_slots))
    notes.prizes[board] = (state.seal_rooms | state.ducat_rooms) & ~state.hidden_rooms
    notes.with_seal[board] = state.seal_rooms
    for room in range(rules.rooms):
        notes.lefts[board, room], notes.rights[board, room] = flanking_cards(rules, state, room)


@kernel
def learn_from_rooms(rules: Rules, state: State, desk: Desk, notes: Notes, lessons: Lessons) -> None:
    """When the board is full: who got each room, against how it lay after each earlier move."""
    looks = desk.sketch.looks
    for room in range(rules.rooms):
        winner = room_winner(rules, state, room)
        for board in range(notes.boards):
            if has(notes.prizes[board], room):
                left, right = notes.lefts[board, room], notes.rights[board, room]
                seal = 1 if has(notes.with_seal[board], room) else 0
                cell = lessons.takes[notes.stages[board], seal, looks[left], looks[right]]
                cell[SEEN] += 1
                if winner != NOBODY:
                    cell[TO_LEADER if winner == desk.sketch.leaders[left, right] else TO_OTHERS] += 1
    notes.boards = 0
    for seat in range(rules.players):
        notes.waited[seat] = 0


@kernel
def learn_from_hand(rules: Rules, state: State, bot: Bot, lessons: Lessons) -> None:
    """When the board is full: what the round brings this seat, against the cards that it drafted."""
    set_stakes(rules, state, bot)
    result = 0.0
    for room in range(rules.rooms):
        result += bot.outlook.stake[room, room_winner(rules, state, room)]
    drafted = 0
    for copy in each(state.hands[bot.seat]):
        drafted = with_card(rules, drafted, rules.deck[copy])
    for copy in each(state.played[bot.seat]):
        drafted = with_card(rules, drafted, rules.deck[copy])
    for one in each(drafted):
        role = v.role_of(rules, bot.seat, one)
        lessons.hand_results[role] += _units(result / bot.outlook.scale)
        for other in each(drafted):
            lessons.hand_products[role, v.role_of(rules, bot.seat, other)] += 1


@kernel
def _units(amount: float) -> int:
    return int(max(-1e6, min(1e6, amount)) * UNIT)
