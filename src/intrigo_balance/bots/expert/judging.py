"""Judging a seat's choices: the policy head proposes some moves, and each is made on a copy and appraised."""

from intrigo_balance.bots.expert.appraisal import DOUBT, appraise_choice, copy_chances
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.proposing import is_tense, propose
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, WORST, begin, offer
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.moves import BOOST, parts
from intrigo_balance.rules.state import PLACING, Rules, State

_MARGIN = 3.5  # below the policy head's best score, beyond which no move is judged unless a rule is written
_SAME_SCORE = 1e-4  # such moves differ only in where on the board they do the same
_MOST_OPTIONS = 48  # of a written rule's question
_THRIFT = 1e-5  # a player who has lost anyway does not pay to choose the winner


@kernel
def judge(rules: Rules, table: State, choices: Ints, listed: int, width: int, mind: Mind) -> None:
    """Puts the best of the listed choices in `mind.ranked`, each with the mover's chance of winning after it.

    Of moves it judges `width` at a tense table, a third as many at a calm one, and twice as many under written rules.
    """
    proposed, luck = mind.proposed, mind.sight.luck
    begin(mind.ranked, MAX_SHORTLIST, luck)
    if table.phase != PLACING:
        tried = min(listed, _MOST_OPTIONS)
        for index in range(tried):
            judge_one(rules, table, choices[(index * listed + luck % listed) // tried], mind)
        return
    width *= 2 if rules.hooks != 0 else 1
    propose(rules, table, choices, listed, min(2 * width, MAX_SHORTLIST), mind)
    width = width if is_tense(mind) or mind.is_teaching else max(2, width // 3)
    floor, last = proposed.scores[0] - _MARGIN if rules.hooks == 0 else WORST, -WORST
    for index in range(proposed.length):
        score = proposed.scores[index]
        if score >= floor and (score < last - _SAME_SCORE or rules.hooks != 0) and mind.ranked.length < width:
            judge_one(rules, table, proposed.moves[index], mind)
            last = score


@kernel
def judge_one(rules: Rules, table: State, choice: int, mind: Mind) -> None:
    appraise_choice(rules, table, choice, mind)
    chance = mind.chances[table.turn]
    is_wasted = chance < DOUBT and table.phase == PLACING and parts(choice)[0] <= BOOST
    offer(mind.ranked, choice, -_THRIFT if is_wasted else chance)
    if mind.ranked.moves[0] == choice:
        copy_chances(rules, mind.best_chances, mind.chances)
