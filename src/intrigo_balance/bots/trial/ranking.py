"""Ranking all legal moves, each by the quickest path that covers it."""

from intrigo_balance.bots.shortlist import begin, offer
from intrigo_balance.bots.trial.board import TrialBoard, reweigh_all, set_stakes
from intrigo_balance.bots.trial.ceilings import slot_ceiling
from intrigo_balance.bots.trial.fast import offer_placements, offer_purchases
from intrigo_balance.bots.trial.judged import judge_move, judge_table
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.cards import distinct
from intrigo_balance.rules.moves import ALL_PILES, BOOST, PASS, PLACE, list_moves, parts, price_of, purchases_open_to
from intrigo_balance.rules.state import Rules, State

ONE_LIST = 0


@kernel
def rank_moves(
    rules: Rules, state: State, board: TrialBoard, purchases: int, keep: int, of_a_pile: int, tie_noise: int
) -> None:
    """Puts the best `keep` moves that pay for none but `purchases` on `board.lists`.

    That is one list where `of_a_pile` is ONE_LIST. Otherwise there is one for each card in hand, each boosted card and
    the pass, and one with the best `of_a_pile` for each pile.
    """
    purchases &= purchases_open_to(rules, state, state.turn)
    _open_lists(rules, state, board, purchases, keep, of_a_pile, tie_noise)
    for room in range(rules.rooms):
        set_stakes(rules, state, board, room, int(state.ducats[room]))
    reweigh_all(rules, state, board)
    board.most_from_ties = 4 * rules.tie_payout * board.ducat_stakes[state.turn]  # both cards of each may be its own
    if board.has_fast_placements and state.hands[state.turn] != 0:
        offer_placements(rules, state, board, state.free_slots, 0, 0.0)
    else:
        _offer_judged(rules, state, board, 0)
    board.best_placement = board.lists[0].scores[0]
    if purchases & board.prunable_piles != 0 and of_a_pile == ONE_LIST:
        purchases &= ~_too_dear(rules, state, board, purchases & board.prunable_piles)
    if purchases & board.fast_purchases != 0:
        offer_purchases(rules, state, board, purchases & board.fast_purchases)
    if purchases & ~board.fast_purchases != 0:
        _offer_judged(rules, state, board, purchases & ~board.fast_purchases)


@inlined
def _too_dear(rules: Rules, state: State, board: TrialBoard, piles: int) -> int:
    """Forward pruning: the piles that would not make the list even if they won both rooms of any slot outright.

    Unlike a ceiling this is no proof, since a hire touches up to six rooms. Under the printed rules it halves the work
    on hires, and loses about one in a hundred.
    """
    most, dear = 0.0, 0
    for slot in range(rules.rooms):
        most = max(most, slot_ceiling(state, board, slot))
    for pile in each(piles):
        cost = price_of(rules, state, pile) * board.ducat_stakes[state.turn] + board.purchase_costs[pile]
        dear |= only(pile) if most - cost < board.lists[0].floor else 0
    return dear


@inlined
def _open_lists(
    rules: Rules, state: State, board: TrialBoard, purchases: int, keep: int, of_a_pile: int, tie_noise: int
) -> None:
    hand, step = distinct(rules, state.hands[state.turn]), 0 if of_a_pile == ONE_LIST else 1
    board.list_of_action[PASS], opened = 0, step if hand == 0 else 0
    for boosted in range(2 if has(purchases, BOOST) else 1):
        for card in each(hand):
            board.list_of_card[boosted, card] = opened
            opened += step
    first_pile = max(opened, 1 - step)
    for pile in each(purchases & ALL_PILES):
        board.list_of_action[pile] = opened
        opened += step
    board.list_count = max(1, opened)
    for index in range(board.list_count):
        begin(board.lists[index], keep if index < first_pile else of_a_pile, tie_noise)


@kernel
def _offer_judged(rules: Rules, state: State, board: TrialBoard, purchases: int) -> None:
    """The moves that pay for one of `purchases`; or, where that set is empty, those that cost nothing."""
    now = judge_table(rules, state, board, state)
    for index in range(list_moves(rules, state, purchases, board.moves)):
        move = board.moves[index]
        action, _, card, _ = parts(move)
        if purchases == 0 or action <= BOOST:
            if action == PLACE or action == BOOST:
                shortlist = board.lists[board.list_of_card[1 if action == BOOST else 0, card]]
            else:
                shortlist = board.lists[board.list_of_action[action]]
            offer(shortlist, move, judge_move(rules, state, board, move) - now)
