"""How a greedy bot chooses, in each phase."""

from intrigo_balance.bots.greedy.last_slot import NO_MOVE, best_last_move
from intrigo_balance.bots.greedy.outlook import update_outlook
from intrigo_balance.bots.greedy.stakes import set_board
from intrigo_balance.bots.greedy.standing import LOST, WON, prospects
from intrigo_balance.bots.greedy.state import Mind, Outlook
from intrigo_balance.bots.greedy.values import role_of
from intrigo_balance.bots.seat import Seat, Signal
from intrigo_balance.bots.shortlist import begin, draw_tie_noise, offer
from intrigo_balance.bots.trial.judged import judge_move
from intrigo_balance.bots.trial.ranking import ONE_LIST, rank_moves
from intrigo_balance.native.bits import count, each
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import Stream, below, fraction
from intrigo_balance.rules.draft import legal_picks
from intrigo_balance.rules.game import list_choices, make_choice
from intrigo_balance.rules.moves import BOOST, fills_last_slot, parts, purchases_open_to
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import DRAFTING, NOBODY, PLACING, Rules, State

PLAUSIBLE = 4  # a slip takes one of the next three after the best


@Entry
def choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    if seat.is_comparing:
        return compare_moves(rules, seen, seat, mind)
    outlook = mind.outlooks[seen.turn]
    slips = fraction(seat.stream) < outlook.style.slips
    rank_choices(rules, seen, outlook, seat.purchases, PLAUSIBLE if slips else 1, not slips, seat.stream, mind)
    return slip(mind, seat.stream) if slips else mind.board.lists[0].moves[0]


@kernel
def compare_moves(rules: Rules, seen: State, seat: Seat, mind: Mind) -> int:
    """A score is in log-odds, whose slope is 1 / (p * (1 - p)). Two moves that both end the round are played out."""
    outlook, trial = mind.outlooks[seen.turn], mind.scratch.trial
    update_outlook(rules, seen, mind.values, outlook, mind.scratch)
    set_board(rules, seen, outlook, purchases_open_to(rules, seen, seen.turn), mind)
    both_end = fills_last_slot(rules, seen, seat.compared[0]) and fills_last_slot(rules, seen, seat.compared[1])
    for index in range(len(seat.compared)):
        if both_end:
            copy_into(trial, seen)
            make_choice(rules, trial, seat.compared[index])
            score_round(rules, trial)
            seat.chances[index] = prospects(rules, trial, mind.values, outlook, mind.scratch)
        else:
            score, chance = judge_move(rules, seen, mind.board, seat.compared[index]), outlook.own_chance
            seat.chances[index] = chance + score * chance * (1.0 - chance)
    return NO_MOVE


@inlined
def slip(mind: Mind, stream: Stream) -> int:
    shortlist = mind.board.lists[0]
    return shortlist.moves[1 + below(stream, shortlist.length - 1) if shortlist.length > 1 else 0]


@kernel
def rank_choices(
    rules: Rules,
    state: State,
    outlook: Outlook,
    purchases: int,
    keep: int,
    is_careful: bool,
    stream: Stream,
    mind: Mind,
) -> None:
    """Puts the best `keep` choices on `mind.board.lists[0]`. A careful bot plays out what ends the round."""
    tie_noise, shortlist = draw_tie_noise(stream), mind.board.lists[0]
    if state.phase == PLACING or state.phase == DRAFTING:
        update_outlook(rules, state, mind.values, outlook, mind.scratch)
    if state.phase == PLACING:
        _rank_moves(rules, state, outlook, purchases, keep, is_careful, tie_noise, mind)
        return
    begin(shortlist, keep, tie_noise)
    if state.phase == DRAFTING:
        for card in each(legal_picks(rules, state)):  # of equal rivals' cards, the leader's is best
            threat = 0.0 if rules.owner[card] == NOBODY else outlook.threat[rules.owner[card]]
            offer(shortlist, card, mind.values.picks[role_of(rules, state.turn, card)] - 1e-4 * threat)
        return
    for index in range(list_choices(rules, state, purchases, mind.board.moves)):  # between rounds, each is tried
        copy_into(mind.scratch.trial, state)
        make_choice(rules, mind.scratch.trial, mind.board.moves[index])
        chance = prospects(rules, mind.scratch.trial, mind.values, outlook, mind.scratch)
        offer(shortlist, mind.board.moves[index], chance + (chance == WON))  # no noise may outweigh a win


@inlined
def _rank_moves(
    rules: Rules,
    state: State,
    outlook: Outlook,
    purchases: int,
    keep: int,
    is_careful: bool,
    tie_noise: int,
    mind: Mind,
) -> None:
    shortlist, last_move, is_settled = mind.board.lists[0], NO_MOVE, False
    purchases &= purchases_open_to(rules, state, state.turn)
    if is_careful and count(state.free_slots) <= 2:
        last_move, chance, actions = best_last_move(rules, state, outlook, purchases, tie_noise, mind)
        must_end = count(state.free_slots) == 1 and state.hands[state.turn] != 0
        is_settled = last_move != NO_MOVE and (must_end or chance == WON)
        if chance == LOST and not is_settled:
            purchases &= ~actions
    if not is_settled or mind.studies:
        set_board(rules, state, outlook, purchases, mind)
        rank_moves(rules, state, mind.board, purchases, keep, ONE_LIST, tie_noise)
        action, mind.hire_advantage = parts(shortlist.moves[0])[0], 0.0
        if action <= BOOST:
            mind.hire_advantage = shortlist.scores[0] + mind.board.purchase_costs[action] - mind.board.best_placement
    if is_settled:
        shortlist.length = 1
    for index in range(shortlist.length if last_move != NO_MOVE else 0):
        if is_settled or fills_last_slot(rules, state, shortlist.moves[index]):
            shortlist.moves[index] = last_move
