"""The search bot: greedy's best moves, each played to the end of the round on the same sampled hands.

After each stage the worse half of the moves is dropped, so most rollouts go to the close calls.
"""

from typing import Annotated

from intrigo_balance.bots.bot import MAX_SHORTLIST, Bot, Desk, Shortlist, make_plain
from intrigo_balance.bots.greedy import quick_move, rank_picks
from intrigo_balance.bots.hidden import Knowledge, recall, resample
from intrigo_balance.bots.last_slot import score_and_judge
from intrigo_balance.bots.outlook import draw_whims, plan_round
from intrigo_balance.bots.shortlist import begin, offer
from intrigo_balance.bots.values import Values
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints, clear, copy_into
from intrigo_balance.native.streams import below, start
from intrigo_balance.rules.draft import pick
from intrigo_balance.rules.moves import make_move
from intrigo_balance.rules.state import DRAFTING, MAX_SEATS, SCORING, Rules, State

_HUNCH = 0.1  # greedy's score counts for about half a rollout


class Search:
    """Scratch space, and a count for the benchmark."""

    knowledge: Knowledge
    sample: State
    rollout: State
    sample_bots: Annotated[list[Bot], MAX_SEATS]
    rollout_bots: Annotated[list[Bot], MAX_SEATS]
    candidates: Shortlist
    survivors: Shortlist
    rollouts: int


@kernel
def search_width(budget: int) -> int:
    return max(2, min(MAX_SHORTLIST, budget // 8))


@kernel
def best_by_search(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk, search: Search, stop: Ints) -> int:
    """The best of the picks or moves on the desk's shortlist."""
    candidates = search.candidates
    copy_into(candidates, desk.shortlist)
    recall(rules, state, bot.seat, search.knowledge)
    _imagine_table(rules, state, values, bot, desk, search)
    for index in range(candidates.length):
        candidates.scores[index] *= _HUNCH
    budget = bot.style.budget
    while candidates.length > 1:
        samples = max(1, budget // (_stages(candidates.length) * candidates.length))
        budget -= samples * candidates.length
        for _ in range(samples):
            if stop[0]:
                return candidates.moves[0]
            _draw_sample(rules, state, bot, search)
            for index in range(candidates.length):
                candidates.scores[index] += _roll_out(rules, values, bot, desk, search, candidates.moves[index])
        begin(search.survivors, (candidates.length + 1) // 2)
        for index in range(candidates.length):
            offer(search.survivors, candidates.moves[index], candidates.scores[index])
        copy_into(candidates, search.survivors)
    return candidates.moves[0]


@kernel
def _stages(candidates: int) -> int:
    stages = 0
    while candidates > 1:
        candidates = (candidates + 1) // 2
        stages += 1
    return stages


@kernel
def _imagine_table(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk, search: Search) -> None:
    """The bot keeps its own style and bans. It cannot know its rivals', so it takes them for plain greedy."""
    for seat in range(rules.players):
        imagined = search.sample_bots[seat]
        if seat == bot.seat:
            copy_into(imagined, bot)
        else:
            clear(imagined)
            make_plain(imagined.style)
            imagined.seat = seat
            plan_round(rules, state, values, imagined, desk)


@kernel
def _draw_sample(rules: Rules, state: State, bot: Bot, search: Search) -> None:
    copy_into(search.sample, state)
    resample(rules, search.sample, search.knowledge, bot.stream)
    for seat in range(rules.players):
        start(search.sample_bots[seat].stream, below(bot.stream, 1 << 31))
        draw_whims(rules, search.sample_bots[seat])


@kernel
def _roll_out(rules: Rules, values: Values, bot: Bot, desk: Desk, search: Search, choice: int) -> float:
    state = search.rollout
    copy_into(state, search.sample)
    for seat in range(rules.players):
        copy_into(search.rollout_bots[seat], search.sample_bots[seat])
    while True:
        if state.phase == DRAFTING:
            pick(rules, state, choice)
        else:
            make_move(rules, state, choice)
        if state.phase == SCORING:
            search.rollouts += 1
            return score_and_judge(rules, state, values, bot, desk)
        mover = search.rollout_bots[state.turn]
        if state.phase == DRAFTING:
            rank_picks(rules, state, values, mover, desk, 1)
            choice = desk.shortlist.moves[0]
        else:
            choice = quick_move(rules, state, values, mover, desk)
