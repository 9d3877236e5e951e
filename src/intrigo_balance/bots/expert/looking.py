"""Search: each close call is played on for a lap of the table, in worlds that fit what the seat has seen.

In such a world all hands are open, and every seat takes the best of the policy head's first few moves. In the last lap
that reaches the scoring, so it shows forced wins and who can block them.
"""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.appraisal import DOUBT, appraise, begin_decision
from intrigo_balance.bots.expert.distance import ALL_WAYS
from intrigo_balance.bots.expert.judging import judge
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.hidden import imagine, recall
from intrigo_balance.bots.seat import Signal
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, begin, offer
from intrigo_balance.catalog.bots import MOST_CLOSE_CALLS
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import derive, start
from intrigo_balance.rules.chance import roll
from intrigo_balance.rules.game import list_choices, make_choice
from intrigo_balance.rules.moves import ALL_PURCHASES
from intrigo_balance.rules.state import ASKING, PLACING, ROLLING, Rules

_MARGIN = 0.3  # in log-odds
_FIRST_SIGHT = 1.5  # the network's own figure counts for so many worlds, each of which is one noisy draw
_WIDTH = 3
_MOST_STEPS = 40


@inlined
def is_settled(chance: float) -> bool:
    """By the rules, and not by the network."""
    return not DOUBT / 2 < chance < 1.0 - DOUBT / 2


@inlined
def close_calls(mind: Mind) -> int:
    """How many of `mind.ranked` lie within the margin of the best. The slope of log-odds is 1 / (p * (1 - p))."""
    ranked, close, best = mind.ranked, 1, mind.ranked.scores[0]
    while close < min(ranked.length, MOST_CLOSE_CALLS) and ranked.scores[close] >= best - _MARGIN * best * (1.0 - best):
        close += 1
    return close


@kernel
def look_further(rules: Rules, close: int, worlds: int, purchases: int, luck: int, signal: Signal, mind: Mind) -> None:
    """Judges the first so many of `mind.ranked` again, all in the same worlds, and drops the others.

    `mind.lookahead.seen` is the table as the seat was shown it.
    """
    ahead, seat, done = mind.lookahead, mind.lookahead.seen.turn, 0
    candidates = ahead.candidates
    copy_into(candidates, mind.ranked)
    recall(rules, ahead.seen, seat, ahead.knowledge)
    for index in range(close):
        ahead.sums[index] = _FIRST_SIGHT * candidates.scores[index]
    while done < worlds and not signal.stop:
        done += 1
        start(ahead.stream, derive(luck, done))
        copy_into(ahead.world, ahead.seen)
        imagine(rules, ahead.world, seat, ahead.knowledge, ahead.stream)
        for index in range(close):
            start(ahead.stream, derive(luck + 1, done))
            ahead.sums[index] += _play_on(rules, candidates.moves[index], purchases, mind)
    begin(mind.ranked, MAX_SHORTLIST, candidates.tie_noise)
    for index in range(close):
        chance = candidates.scores[index]
        chance = chance if is_settled(chance) else ahead.sums[index] / (_FIRST_SIGHT + done)
        offer(mind.ranked, candidates.moves[index], chance)


@kernel
def _play_on(rules: Rules, move: int, purchases: int, mind: Mind) -> float:
    """Up to the seat's next move, or the end of the round. It takes its rivals for players with no restrictions."""
    ahead, table, choices, me = mind.lookahead, mind.lookahead.rollout, mind.scratch.choices, mind.lookahead.world.turn
    copy_into(table, ahead.world)
    make_choice(rules, table, move)
    for _ in range(_MOST_STEPS):
        if table.phase == ROLLING:
            roll(rules, table, ahead.stream)
            continue
        if table.phase != PLACING and table.phase != ASKING:
            break
        is_own = table.turn == me
        begin_decision(rules, table, i.ALL_HANDS, table.turn, mind.ways if is_own else ALL_WAYS, ahead.stream, mind)
        judge(
            rules,
            table,
            choices,
            list_choices(rules, table, purchases if is_own else ALL_PURCHASES, choices),
            _WIDTH,
            mind,
        )
        if is_own and table.phase == PLACING:
            return mind.best_chances[me]
        make_choice(rules, table, mind.ranked.moves[0])
    begin_decision(rules, table, i.ALL_HANDS, me, mind.ways, ahead.stream, mind)
    appraise(rules, table, mind)
    return mind.chances[me]
