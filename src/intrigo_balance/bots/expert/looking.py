"""`look=N`: each close call is played on for a lap of the table, in worlds that fit what the seat has seen."""

from intrigo_balance.bots.expert.appraisal import appraise
from intrigo_balance.bots.expert.distance import ALL_WAYS
from intrigo_balance.bots.expert.judging import is_within, judge_choices
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.hidden import Knowledge, recall, resample
from intrigo_balance.bots.seat import Seat, Signal
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, begin, offer
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import Stream, below, start
from intrigo_balance.rules.cards import with_card
from intrigo_balance.rules.draft import holder, place_of
from intrigo_balance.rules.moves import ALL_PURCHASES, make_move
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import PLACING, Rules, State

WORLDS_A_LOOK = 2
_MOST_CANDIDATES = 4
_MARGIN = 0.15  # in log-odds
_FIRST_SIGHT = 4.0  # the network's own figure counts for so many worlds, each of which is one noisy draw


@inlined
def can_look(seen: State) -> bool:
    """Later than this, the rest of the round is worked out anyway."""
    return seen.phase == PLACING and count(seen.free_slots) > 2


@kernel
def look_further(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> None:
    """Judges the best few of `mind.verdict` again, and drops the others."""
    candidates, ranked = mind.lookahead.candidates, mind.verdict.shortlist
    copy_into(candidates, ranked)
    close = 1
    while close < min(ranked.length, _MOST_CANDIDATES) and is_within(ranked.scores[close], ranked.scores[0], _MARGIN):
        close += 1
    if close > 1:
        luck = below(seat.stream, 1 << 31)
        for index in range(close):
            move, chance = candidates.moves[index], candidates.scores[index]
            candidates.scores[index] = chance_on_a_look(rules, seen, move, chance, seat.purchases, luck, signal, mind)
        begin(ranked, MAX_SHORTLIST, candidates.tie_noise)
        for index in range(close):
            offer(ranked, candidates.moves[index], candidates.scores[index])


@kernel
def chance_on_a_look(
    rules: Rules, seen: State, move: int, at_first_sight: float, purchases: int, luck: int, signal: Signal, mind: Mind
) -> float:
    """Equal `luck` gives equal worlds, so that moves are compared on the same hands."""
    ahead, total, worlds = mind.lookahead, _FIRST_SIGHT * at_first_sight, 0
    recall(rules, seen, seen.turn, ahead.knowledge)
    while worlds < WORLDS_A_LOOK * mind.look and not signal.stop:
        start(ahead.stream, luck + (worlds << 32))
        copy_into(ahead.rollout, seen)
        _imagine_world(rules, ahead.rollout, ahead.knowledge, ahead.stream)
        total += _play_on(rules, move, purchases, mind)
        worlds += 1
    return total / (_FIRST_SIGHT + worlds)


@inlined
def _imagine_world(rules: Rules, world: State, knowledge: Knowledge, stream: Stream) -> None:
    """Hands, and a draft that gave them, so that each rival can be shown what it would have seen."""
    resample(rules, world, knowledge, stream)
    for dealt_to in range(rules.players):
        pack = 0
        for step in range(rules.pack_size - 1, -1, -1):
            place = place_of(rules, holder(rules, world, dealt_to, step), step)
            pack = with_card(rules, pack, knowledge.cards[place])
            world.picks[place], world.packs[place] = knowledge.cards[place], pack


@inlined
def _play_on(rules: Rules, move: int, purchases: int, mind: Mind) -> float:
    """Up to the seat's next move or the end of the round. It takes its rivals for experts with no restrictions."""
    ahead, me = mind.lookahead, mind.lookahead.rollout.turn
    make_move(rules, ahead.rollout, move)
    while ahead.rollout.phase == PLACING:
        is_own = ahead.rollout.turn == me
        show_to(rules, ahead.rollout, ahead.rollout.turn, ahead.seen)
        ways, allowed = (mind.ways, purchases) if is_own else (ALL_WAYS, ALL_PURCHASES)
        judge_choices(rules, ahead.seen, ways, allowed, ahead.stream, mind)
        if is_own:
            return mind.verdict.chances[me]
        make_move(rules, ahead.rollout, mind.verdict.shortlist.moves[0])
    appraise(rules, ahead.rollout, mind)
    return mind.chances[me]
