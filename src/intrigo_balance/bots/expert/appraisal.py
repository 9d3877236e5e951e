"""Every seat's chance of winning at a table: from the rules where they settle it, and otherwise from the network."""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.beliefs import form_beliefs
from intrigo_balance.bots.expert.encoding import encode
from intrigo_balance.bots.expert.foresight import settle
from intrigo_balance.bots.expert.mind import DEEPEST_FORK, Mind
from intrigo_balance.bots.expert.network import find_chances, forward
from intrigo_balance.bots.expert.sight import take_view
from intrigo_balance.language.hooks import TURN_START
from intrigo_balance.native.bits import count, each
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import Floats, copy_into
from intrigo_balance.native.streams import Stream, derive
from intrigo_balance.rules.game import make_choice, resume
from intrigo_balance.rules.hooks import is_waiting
from intrigo_balance.rules.order import everybody, turns_taken
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import ASKING, BETWEEN_ROUNDS, DRAFTING, NOBODY, SCORING, Rules, State

DOUBT = 1e-4  # a guess is never as sure as the rules
_AFTER_A_MOVE, _AFTER_AN_ANSWER = 6, 16  # the most tables that are appraised for one choice
_MOST_STEPS = 2_000  # and after so many, whatever still waits is broken off


@inlined
def begin_decision(rules: Rules, seen: State, view: int, viewer: int, ways: int, stream: Stream, mind: Mind) -> None:
    mind.open_turn = turns_taken(rules, seen) if seen.phase == ASKING and seen.written.moment == TURN_START else -1
    take_view(rules, seen, view, viewer, ways, stream, mind.sight)


@kernel
def appraise_choice(rules: Rules, table: State, choice: int, mind: Mind) -> None:
    trial = mind.forks[0].table
    copy_into(trial, table)
    make_choice(rules, trial, choice)
    if table.phase == DRAFTING:  # what is kept decides what is passed on
        form_beliefs(rules, trial, table.turn, mind.sight.vantage == i.OWN_VIEW, mind.sight.beliefs)
    _appraise_trial(rules, _AFTER_AN_ANSWER if table.phase == ASKING else _AFTER_A_MOVE, mind)


@inlined
def appraise(rules: Rules, table: State, mind: Mind) -> None:
    copy_into(mind.forks[0].table, table)
    _appraise_trial(rules, _AFTER_A_MOVE, mind)


@kernel
def _appraise_trial(rules: Rules, budget: int, mind: Mind) -> None:
    """Sets `mind.chances`. The rules first take the table on to the next printed choice, or to the deal.

    Where a written rule waits on the way, this is expectimax: the mean over luck, and whoever is asked takes the best
    answer. The outcomes share the budget, and where that runs out just one is drawn.
    """
    depth, steps, mind.forks[0].budget, mind.forks[0].draws = 0, 0, budget, 0
    while True:
        fork, steps = mind.forks[depth], steps + 1
        table = fork.table
        if table.phase == SCORING:
            score_round(rules, table)
        elif table.phase == BETWEEN_ROUNDS:
            open_round(rules, table)
        elif not is_waiting(table):
            if not settle(rules, table, mind.chances):
                evaluate(rules, table, mind)
            while depth > 0 and _has_all_branches(rules, depth - 1, mind):
                depth -= 1
            if depth == 0:
                return
            _take_branch(rules, depth - 1, mind)
        elif table.written.outcomes == 0 or steps > _MOST_STEPS or _is_a_new_turn(rules, table, mind):
            table.round_number = max(1, table.round_number)
            table.phase, table.turn = table.written.paused_phase, table.written.paused_turn
        elif fork.budget < 2 or depth + 1 == DEEPEST_FORK:
            fork.draws += 1  # so all choices meet the same luck
            resume(rules, table, derive(mind.sight.luck, DEEPEST_FORK + fork.draws) % table.written.outcomes)
        else:
            fork.branches, fork.done = min(fork.budget, table.written.outcomes), 0
            _take_branch(rules, depth, mind)
            depth += 1


@inlined
def _is_a_new_turn(rules: Rules, table: State, mind: Mind) -> bool:
    """What is asked before a later move is left to the network, as that move is."""
    return table.written.moment == TURN_START and turns_taken(rules, table) != mind.open_turn


@rare
def _take_branch(rules: Rules, depth: int, mind: Mind) -> None:
    """The branches are spread evenly over the outcomes."""
    fork, branch = mind.forks[depth], mind.forks[depth + 1]
    outcomes = fork.table.written.outcomes
    copy_into(branch.table, fork.table)
    branch.budget, branch.draws = fork.budget // fork.branches, fork.draws
    resume(rules, branch.table, (fork.done * outcomes + derive(mind.sight.luck, depth) % outcomes) // fork.branches)


@rare
def _has_all_branches(rules: Rules, depth: int, mind: Mind) -> bool:
    """Takes `mind.chances` as those of one more, and leaves the fork's own there."""
    fork = mind.forks[depth]
    is_asked, fork.done = fork.table.phase == ASKING, fork.done + 1
    if fork.done == 1 or (is_asked and mind.chances[fork.table.turn] > fork.chances[fork.table.turn]):
        copy_chances(rules, fork.chances, mind.chances)
    for seat in range(0 if is_asked else rules.players):
        fork.chances[seat] += (mind.chances[seat] - fork.chances[seat]) / fork.done
    copy_chances(rules, mind.chances, fork.chances)
    return fork.done == fork.branches


@kernel
def evaluate(rules: Rules, table: State, mind: Mind) -> None:
    """By the network alone."""
    layers, viewer = mind.layers, mind.sight.viewer
    encode(rules, table, mind.sight, mind.threats, mind.position)
    forward(mind.weights.network, mind.position, layers)
    if mind.sees_no_leader and viewer != NOBODY:
        rivals, mean = everybody(rules) & ~rules.teams[viewer], 0.0
        for rival in each(rivals):
            mean += layers.log_odds[rival] / count(rivals)
        for rival in each(rivals):
            layers.log_odds[rival] = mean
        find_chances(mind.weights.network, mind.position, layers)
    for seat in range(rules.players):
        mind.chances[seat] = DOUBT + (1.0 - DOUBT * rules.players) * layers.chances[seat]


@inlined
def copy_chances(rules: Rules, target: Floats, source: Floats) -> None:
    for seat in range(rules.players):
        target[seat] = source[seat]
