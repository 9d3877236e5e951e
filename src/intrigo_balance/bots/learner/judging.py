"""Judging a seat's choices: the policy head proposes some moves, and each is made on a copy and appraised."""

from intrigo_balance.bots.learner.appraisal import DOUBT, appraise_choice, copy_chances
from intrigo_balance.bots.learner.mind import Mind
from intrigo_balance.bots.learner.policy import lay_out, score_move
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, WORST, begin, offer
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.moves import BOOST, is_hire, parts
from intrigo_balance.rules.state import PLACING, Rules, State

# Margins are in the policy head's scores, which are logarithms of how likely a move is to be the best.
_MARGIN, _TENSE_MARGIN = 3.0, 6.0  # below the best, beyond which no move goes before the network
_SAMPLE, _SAMPLE_MARGIN = 5, 4.0  # of a pile's hires at a time; more follow while these come ever nearer the best
_OF_A_PILE = 4
_LEAST_HIRING = -2.5  # with lower log-odds that the best move is a hire, none is scored
_MOST_OPTIONS = 48  # of a written rule's question
_THRIFT = 1e-5  # a player who has lost anyway does not pay to choose the winner


@kernel
def judge(rules: Rules, table: State, choices: Ints, listed: int, width: int, mind: Mind) -> None:
    """Puts the best of the listed choices in `mind.ranked`, each with the mover's chance of winning after it."""
    proposed, luck = mind.proposed, mind.sight.luck
    begin(mind.ranked, MAX_SHORTLIST, luck)
    if table.phase != PLACING:
        tried = min(listed, _MOST_OPTIONS)
        for index in range(tried):
            judge_one(rules, table, choices[(index * listed + luck % listed) // tried], mind)
        return
    propose(rules, table, choices, listed, width, mind)
    floor = proposed.scores[0] - (_TENSE_MARGIN if is_tense(mind) or mind.policy.scores_in_full else _MARGIN)
    for index in range(proposed.length):
        if proposed.scores[index] >= floor:
            judge_one(rules, table, proposed.moves[index], mind)


@inlined
def is_tense(mind: Mind) -> bool:
    """Whether one more room could end the game."""
    return mind.policy.tension <= 1


@kernel
def judge_one(rules: Rules, table: State, choice: int, mind: Mind) -> None:
    appraise_choice(rules, table, choice, mind)
    chance = mind.chances[table.turn]
    is_wasted = chance < DOUBT and table.phase == PLACING and parts(choice)[0] <= BOOST
    offer(mind.ranked, choice, -_THRIFT if is_wasted else chance)
    if mind.ranked.moves[0] == choice:
        copy_chances(rules, mind.best_chances, mind.chances)


@kernel
def propose(rules: Rules, table: State, moves: Ints, listed: int, width: int, mind: Mind) -> None:
    """Fills `mind.proposed`. The rules list the placements first, and then the hires pile by pile.

    A pile has hundreds of hires while the board is empty, when few are worth their price. So but for the last lap of a
    tense round a sample is scored first.
    """
    proposed, of_pile, luck, first = mind.proposed, mind.policy.of_pile, mind.sight.luck, 0
    lay_out(rules, table, mind)
    begin(proposed, width, luck)
    is_thorough = count(table.free_slots) <= (rules.players if is_tense(mind) else 1)
    while first < listed and not is_hire(moves[first]):
        offer(proposed, moves[first], score_move(rules, table, moves[first], mind))
        first += 1
    is_worth_a_look = is_thorough or rules.hooks != 0 or mind.policy.hiring > _LEAST_HIRING or proposed.length == 0
    mind.has_tried_hires = first < listed and (is_worth_a_look or (mind.policy_step > 0 and luck % 4 == 0))
    while first < listed and mind.has_tried_hires:
        end, best = first, proposed.scores[0] if proposed.length > 0 else WORST
        while end < listed and parts(moves[end])[0] == parts(moves[first])[0]:
            end += 1
        begin(of_pile, _OF_A_PILE, luck)
        stride = 1 if is_thorough else (end - first + _SAMPLE - 1) // _SAMPLE
        for offset in range(stride):
            for index in range(first + (luck + offset) % stride, end, stride):
                offer(of_pile, moves[index], score_move(rules, table, moves[index], mind))
            if of_pile.scores[0] < best - _SAMPLE_MARGIN / (1 + offset):
                break
        for index in range(of_pile.length):
            offer(proposed, of_pile.moves[index], of_pile.scores[index])
        first = end
