"""The `judge` bot: flat Monte Carlo. It tries its choices, and plays each game out at random on tables that fit what
it has seen. It knows nothing but the rules, so it is weak, and no rule can surprise it.
"""

from typing import Annotated

from intrigo_balance.bots.hidden import Knowledge, imagine, recall
from intrigo_balance.bots.kind import Kind
from intrigo_balance.bots.seat import Seat, Signal, list_legal
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.native.bits import has
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import Ints, copy_into, new
from intrigo_balance.native.streams import Stream, below, start
from intrigo_balance.rules.chance import Deal, play_by_itself
from intrigo_balance.rules.game import list_choices, make_choice
from intrigo_balance.rules.moves import MAX_MOVES
from intrigo_balance.rules.state import OVER, Rules, State
from intrigo_balance.variant import Variant

_MOST_TRIED = 1_000
_ROLLOUTS_A_CHOICE = 4  # at the least, which limits how many are tried
_ROUNDS_AHEAD = 12  # a game that is not over by then counts as lost


class Mind:
    budget: int
    tried: Annotated[Ints, _MOST_TRIED]
    wins: Annotated[Ints, _MOST_TRIED]
    knowledge: Knowledge
    deal: Deal
    stream: Stream
    world: State
    rollout: State
    choices: Annotated[Ints, MAX_MOVES]


@Entry
def choose(rules: Rules, seen: State, seat: Seat, signal: Signal, mind: Mind) -> int:
    """Sequential halving: after each stage the worse half is dropped. All choices of a stage meet the same luck."""
    if seat.is_comparing:
        return 0
    listed = list_legal(rules, seen, seat)
    left = min(listed, max(2, mind.budget // _ROLLOUTS_A_CHOICE), _MOST_TRIED)
    for index in range(left):  # a random few, in random order
        other = index + below(seat.stream, listed - index)
        mind.tried[index], mind.wins[index], seat.choices[other] = seat.choices[other], 0, seat.choices[index]
    recall(rules, seen, seen.turn, mind.knowledge)
    while left > 1 and not signal.stop:
        for _ in range(max(1, mind.budget // (2 * left))):
            copy_into(mind.world, seen)
            imagine(rules, mind.world, seen.turn, mind.knowledge, seat.stream)
            luck = below(seat.stream, 1 << 31)
            for index in range(left):
                mind.wins[index] += has(_winners_after(rules, mind, mind.tried[index], luck), seen.turn)
        _sort(mind, left)
        left = (left + 1) // 2
    return mind.tried[0]


@inlined
def _sort(mind: Mind, length: int) -> None:
    for index in range(1, length):
        place = index
        while place > 0 and mind.wins[place] > mind.wins[place - 1]:
            mind.wins[place], mind.wins[place - 1] = mind.wins[place - 1], mind.wins[place]
            mind.tried[place], mind.tried[place - 1] = mind.tried[place - 1], mind.tried[place]
            place -= 1


@kernel
def _winners_after(rules: Rules, mind: Mind, choice: int, luck: int) -> int:
    """Nobody hires in a rollout, since listing the hires would take most of its time."""
    state = mind.rollout
    copy_into(state, mind.world)
    start(mind.stream, luck)
    while True:
        make_choice(rules, state, choice)
        play_by_itself(rules, state, mind.deal, mind.stream)
        if state.phase == OVER or state.round_number > mind.world.round_number + _ROUNDS_AHEAD:
            return state.winners
        choice = mind.choices[below(mind.stream, list_choices(rules, state, 0, mind.choices))]


def new_mind(variant: Variant, spec: BotSpec, learned: bytes | None) -> Mind:
    mind = new(Mind)
    mind.budget = spec.budget
    return mind


KIND = Kind(choose, new_mind)
