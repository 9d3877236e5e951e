"""The pulse of some rules: what a few rounds of random play show of how much money and how many seals there are."""

from typing import Annotated

from intrigo_balance.bots.expert.sight import Sight, on_money_scale
from intrigo_balance.native.jit import rare
from intrigo_balance.native.record import Ints
from intrigo_balance.native.streams import Stream, below, start
from intrigo_balance.rules.chance import Deal, play_by_itself
from intrigo_balance.rules.game import list_choices, make_choice, set_up
from intrigo_balance.rules.moves import ALL_PURCHASES, BOOST, MAX_MOVES, parts
from intrigo_balance.rules.points import total
from intrigo_balance.rules.state import OVER, PLACING, Rules

_GAMES, _ROUNDS, _MOST_CHOICES = 24, 4, 1_000


class Scratch:
    deal: Deal
    stream: Stream
    choices: Annotated[Ints, MAX_MOVES]


@rare
def take_pulse(rules: Rules, scratch: Scratch, sight: Sight) -> None:
    """The share of moves that are paid for, the purses that are left, and the points that a seat gains in a round."""
    state, moves, purchases, purses, points, rounds = sight.scored, 1, 0, 0.0, 0, 0
    start(scratch.stream, 0)
    for _ in range(_GAMES):
        set_up(rules, state)
        for _ in range(_MOST_CHOICES):
            play_by_itself(rules, state, scratch.deal, scratch.stream)
            if state.phase == OVER or state.round_number > _ROUNDS:
                break
            choice = scratch.choices[below(scratch.stream, list_choices(rules, state, ALL_PURCHASES, scratch.choices))]
            if state.phase == PLACING:
                moves, purchases = moves + 1, purchases + (parts(choice)[0] <= BOOST)
                purses += on_money_scale(sight, state.purses[state.turn])
            make_choice(rules, state, choice)
        for seat in range(rules.players):
            points, rounds = points + total(state.points[seat]), rounds + min(state.round_number, _ROUNDS)
    sight.pulse[0], sight.pulse[1], sight.pulse[2] = 4 * purchases / moves, purses / moves / 2, points / max(1, rounds)
