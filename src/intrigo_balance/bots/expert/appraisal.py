"""Every seat's chance of winning at a table: from the rules where they settle it, and otherwise from the network."""

from intrigo_balance.bots.expert.beliefs import form_beliefs
from intrigo_balance.bots.expert.distance import ALL_WAYS
from intrigo_balance.bots.expert.encoding import encode, encode_changes
from intrigo_balance.bots.expert.mind import OUTCOMES, Mind
from intrigo_balance.bots.expert.network import forward, update_sums
from intrigo_balance.bots.expert.room_inputs import changed_rooms
from intrigo_balance.bots.expert.setting import ROUNDINGS
from intrigo_balance.native.bits import all_below
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats, copy_into
from intrigo_balance.native.streams import derive
from intrigo_balance.rules.game import make_choice
from intrigo_balance.rules.market import first_to_buy_win
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DRAFTING, MARKET, NOBODY, OVER, PLACING, SCORING, Rules, State
from intrigo_balance.rules.victory import front_runner

DOUBT = 1e-4  # a guess is never as sure as the rules


@inlined
def take_view(rules: Rules, seen: State, viewer: int, ways: int, mind: Mind) -> None:
    """Starts a decision. `ways` are those that count for the viewer."""
    mind.outcomes.decision += 1
    for seat in range(rules.players):
        mind.encoder.ways[seat] = ways if seat == viewer else ALL_WAYS
    if seen.phase == PLACING or seen.phase == DRAFTING:
        form_beliefs(rules, seen, viewer, mind.encoder.beliefs)


@kernel
def set_twin(rules: Rules, state: State, turns_ahead: int, mind: Mind) -> None:
    """Comes before any table with cards in play is appraised."""
    twin = mind.twin
    copy_into(twin.state, state)
    encode(rules, state, mind.encoder, turns_ahead, twin.position)
    update_sums(mind.weights, rules.players, mind.empty, mind.zeros, twin.position, twin.sums)
    if state.phase == PLACING:
        forward(mind.weights, rules.players, twin.sums, mind.layers)
        copy_chances(rules, twin.chances, mind.layers.chances)


@kernel
def appraise_choice(rules: Rules, state: State, choice: int, mind: Mind) -> None:
    """Leaves the table that it leads to in `mind.trial`."""
    copy_into(mind.trial, state)
    make_choice(rules, mind.trial, choice)
    if state.phase == DRAFTING:  # what is kept decides what is passed on
        form_beliefs(rules, mind.trial, state.turn, mind.encoder.beliefs)
        if mind.encoder.setting.shares_ranks:
            _appraise_between_ranks(rules, mind.trial, mind)
            return
    appraise(rules, mind.trial, mind)


@inlined
def _appraise_between_ranks(rules: Rules, table: State, mind: Mind) -> None:
    """The mean over several roundings of the ranks, so that a 4 and a 5 differ even where both are high."""
    setting = mind.encoder.setting
    for seat in range(rules.players):
        mind.mean_chances[seat] = 0.0
    for rounding in range(1, ROUNDINGS + 1):
        setting.rounding = rounding
        appraise(rules, table, mind)
        for seat in range(rules.players):
            mind.mean_chances[seat] += mind.chances[seat] / ROUNDINGS
    setting.rounding = 0
    copy_chances(rules, mind.chances, mind.mean_chances)


@kernel
def appraise(rules: Rules, table: State, mind: Mind) -> None:
    """Sets `mind.chances`. The rules first take `table` on to the next choice or deal."""
    if table.phase == PLACING or table.phase == DRAFTING:
        twin = mind.twin
        rooms = changed_rooms(rules, twin.state, table)
        if table.scoring_start != twin.state.scoring_start:
            rooms = all_below(rules.rooms)
        copy_into(mind.position, twin.position)
        encode_changes(rules, table, mind.encoder, 0, rooms, mind.position)
        update_sums(mind.weights, rules.players, twin.position, twin.sums, mind.position, mind.sums)
        _ask_network(rules, mind)
        return
    if table.phase == SCORING:
        score_round(rules, table)
    if settle(rules, table, mind.chances):
        return
    if table.phase == BETWEEN_ROUNDS:
        open_round(rules, table)
    outcomes, key = mind.outcomes, _outcome_key(rules, table)
    place = key % OUTCOMES
    if outcomes.decisions[place] != outcomes.decision or outcomes.keys[place] != key:
        encode(rules, table, mind.encoder, 0, mind.position)
        update_sums(mind.weights, rules.players, mind.empty, mind.zeros, mind.position, mind.sums)
        _ask_network(rules, mind)
        outcomes.decisions[place], outcomes.keys[place] = outcomes.decision, key
        copy_chances(rules, outcomes.chances[place], mind.chances)
    else:
        copy_chances(rules, mind.chances, outcomes.chances[place])


@kernel
def settle(rules: Rules, table: State, chances: Floats) -> bool:
    """Whether the game is as good as over. Where nobody has won, whoever came nearest gets half a win."""
    winner = first_to_buy_win(rules, table) if table.phase == MARKET else table.winner
    if winner == NOBODY and table.phase != OVER:
        return False
    nearest = front_runner(rules, table) if winner == NOBODY else winner
    share = 1.0 if winner != NOBODY else 0.0 if nearest == NOBODY else 0.5
    for seat in range(rules.players):
        chances[seat] = (1.0 - share) / rules.players + (share if seat == nearest else 0.0)
    return True


@inlined
def _ask_network(rules: Rules, mind: Mind) -> None:
    forward(mind.weights, rules.players, mind.sums, mind.layers)
    for seat in range(rules.players):
        mind.chances[seat] = with_doubt(rules, mind.layers.chances[seat])


@inlined
def with_doubt(rules: Rules, chance: float) -> float:
    return DOUBT + (1.0 - DOUBT * rules.players) * chance


@inlined
def _outcome_key(rules: Rules, table: State) -> int:
    """A hash of all that the inputs read between rounds."""
    key = table.phase + 8 * (table.turn + 8 * (table.first_player + 8 * table.bank))
    for pile in range(rules.piles):
        key ^= int(table.hired[pile]) << 4 * pile + 20
    for seat in range(rules.players):
        key = derive(derive(key, table.points[seat]), table.purses[seat])
    return key


@inlined
def copy_chances(rules: Rules, target: Floats, source: Floats) -> None:
    for seat in range(rules.players):
        target[seat] = source[seat]
