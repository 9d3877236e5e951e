"""Which moves are worth a look, by the policy head's scores. Those are logarithms of how likely each is to be best."""

from intrigo_balance.bots.expert.inputs import CASUAL_VIEW
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.policy import lay_out, score_move
from intrigo_balance.bots.shortlist import WORST, begin, offer
from intrigo_balance.native.bits import count, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.moves import is_hire, parts
from intrigo_balance.rules.state import Rules, State

_OF_A_PILE = 3
# The first of each pair is for a table that is tense, and for a player who goes on to judge what is proposed.
_LEAST_HIRING = (-2.6, -1.5)  # with lower log-odds that the best move is a hire, none is scored
_CLIMBING_MARGINS = (6.0, 2.0)  # below the best move so far, from where a climb is hopeless


@inlined
def is_tense(mind: Mind) -> bool:
    """Whether one more room could end the game."""
    return mind.policy.tension <= 1


@kernel
def propose(rules: Rules, table: State, moves: Ints, listed: int, wanted: int, mind: Mind) -> None:
    """Fills `mind.proposed`. The rules list the placements first, and then the hires pile by pile."""
    proposed, of_pile, first = mind.proposed, mind.policy.of_pile, 0
    lay_out(rules, table, mind)
    begin(proposed, wanted, mind.sight.luck)
    while first < listed and not is_hire(moves[first]):
        offer(proposed, moves[first], score_move(rules, table, moves[first], mind))
        first += 1
    haste = int(mind.width == 1 or not is_tense(mind))
    laps = 0 if mind.sight.vantage == CASUAL_VIEW else 1 - haste
    is_thorough = count(table.free_slots) <= max(2 if is_tense(mind) else 0, laps * (rules.players - 1))
    is_likely = mind.policy.hiring > _LEAST_HIRING[haste] or rules.hooks != 0 or first == 0
    mind.has_tried_hires = first < listed and (is_thorough or is_likely or mind.is_teaching)
    while first < listed and mind.has_tried_hires:
        end, floor = first, proposed.scores[0] - _CLIMBING_MARGINS[haste] if proposed.length > 0 else WORST
        while end < listed and parts(moves[end])[0] == parts(moves[first])[0]:
            mind.policy.is_scored[end] = 0
            end += 1
        begin(of_pile, _OF_A_PILE, mind.sight.luck)
        _sample(rules, table, moves, first, end, is_thorough, mind)
        if not is_thorough and mind.sight.vantage != CASUAL_VIEW:
            _climb(rules, table, moves, first, end, floor, mind)
        for index in range(of_pile.length):
            offer(proposed, of_pile.moves[index], of_pile.scores[index])
        first = end


@inlined
def _sample(rules: Rules, table: State, moves: Ints, first: int, end: int, takes_all: bool, mind: Mind) -> None:
    """A pile has up to hundreds of hires. As in a Latin square, a few cover every slot, target and partner."""
    slots = targets = partners = 0
    index = first + mind.sight.luck % (end - first)
    for step in range(2 * (end - first)):
        index = index + 1 if index + 1 < end else first
        _, slot, target, partner = parts(moves[index])
        known = int(has(slots, slot)) + has(targets, target) + has(partners, partner)
        if takes_all or known <= (0 if step < end - first else 2):
            _score(rules, table, moves, index, mind)
            slots, targets, partners = slots | only(slot), targets | only(target), partners | only(partner)


@inlined
def _climb(rules: Rules, table: State, moves: Ints, first: int, end: int, floor: float, mind: Mind) -> None:
    """Hill climbing: all hires that share the best one's target or partner, until the best stays the same."""
    of_pile, top = mind.policy.of_pile, -1
    while of_pile.moves[0] != top and of_pile.scores[0] >= floor:
        top = of_pile.moves[0]
        for index in range(first, end):
            if parts(moves[index])[2] == parts(top)[2] or parts(moves[index])[3] == parts(top)[3]:
                _score(rules, table, moves, index, mind)


@inlined
def _score(rules: Rules, table: State, moves: Ints, index: int, mind: Mind) -> None:
    if not mind.policy.is_scored[index]:
        mind.policy.is_scored[index] = 1
        offer(mind.policy.of_pile, moves[index], score_move(rules, table, moves[index], mind))
