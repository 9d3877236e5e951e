"""Sequential halving: after each stage the worse half of the moves is dropped, so most rollouts go to the close calls.

Only moves on the board are searched. From the draft, the end of the round is too far off for a few rollouts to see.
"""

from typing import Annotated

from intrigo_balance.bots.greedy import state as greedy
from intrigo_balance.bots.greedy.choice import PLAUSIBLE, compare_moves, rank_choices, slip
from intrigo_balance.bots.greedy.standing import prospects
from intrigo_balance.bots.hidden import Knowledge, recall, resample
from intrigo_balance.bots.seat import Seat, Signal
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, Shortlist, begin, offer
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.native.streams import Stream, below, fraction, start
from intrigo_balance.rules.moves import ALL_PURCHASES, make_move
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import MAX_SEATS, PLACING, Rules, State


class Mind:
    budget: int
    hunch: float
    rollouts: int  # a count for the benchmark
    rivals: Annotated[list[greedy.Outlook], MAX_SEATS]
    knowledge: Knowledge
    sample: State
    rollout: State
    stream: Stream
    candidates: Shortlist
    survivors: Shortlist
    greedy: greedy.Mind


@Entry
def choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    if seat.is_comparing:
        return compare_moves(rules, seen, seat, mind.greedy)
    outlook = mind.greedy.outlooks[seen.turn]
    slips = fraction(seat.stream) < outlook.style.slips
    width = max(2, min(MAX_SHORTLIST, mind.budget // 8)) if seen.phase == PLACING else 1
    rank_choices(
        rules, seen, outlook, seat.purchases, PLAUSIBLE if slips else width, not slips, seat.stream, mind.greedy
    )
    if slips:
        return slip(mind.greedy, seat.stream)
    copy_into(mind.candidates, mind.greedy.board.lists[0])
    if mind.candidates.length > 1:
        _halve(rules, seen, seat, signal, mind)
    return mind.candidates.moves[0]


@inlined
def _halve(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> None:
    candidates, budget = mind.candidates, mind.budget
    recall(rules, seen, seen.turn, mind.knowledge)
    for index in range(candidates.length):
        candidates.scores[index] *= mind.hunch
    while candidates.length > 1:
        samples = max(1, budget // (_stages(candidates.length) * candidates.length))
        budget -= samples * candidates.length
        for _ in range(samples):
            if signal.stop:
                return
            copy_into(mind.sample, seen)
            resample(rules, mind.sample, mind.knowledge, seat.stream)
            luck = below(seat.stream, 1 << 31)
            for index in range(candidates.length):
                start(mind.stream, luck)
                candidates.scores[index] += _roll_out(rules, seat, mind, candidates.moves[index])
        begin(mind.survivors, (candidates.length + 1) // 2, candidates.tie_noise)
        for index in range(candidates.length):
            offer(mind.survivors, candidates.moves[index], candidates.scores[index])
        copy_into(candidates, mind.survivors)


@kernel
def _stages(candidates: int) -> int:
    stages = 0
    while candidates > 1:
        candidates = (candidates + 1) // 2
        stages += 1
    return stages


@inlined
def _roll_out(rules: Rules, seat: Seat, mind: Mind, move: int) -> float:
    """All play as greedy does, but pay only in the table's last lap and a half: most hires fall there, and looking at
    them only there takes a fraction of the time. The bot keeps its own style and bans.
    """
    state, me = mind.rollout, mind.sample.turn
    copy_into(state, mind.sample)
    while True:
        make_move(rules, state, move)
        if state.phase != PLACING:
            break
        outlook = mind.greedy.outlooks[me] if state.turn == me else mind.rivals[state.turn]
        purchases = seat.purchases if state.turn == me else ALL_PURCHASES
        is_late = 2 * count(state.free_slots) <= 3 * rules.players
        rank_choices(rules, state, outlook, purchases if is_late else 0, 1, True, mind.stream, mind.greedy)
        move = mind.greedy.board.lists[0].moves[0]
    mind.rollouts += 1
    score_round(rules, state)
    return prospects(rules, state, mind.greedy.values, mind.greedy.outlooks[me], mind.greedy.scratch)
