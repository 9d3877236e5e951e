"""The pulse of some rules: what a few rounds of random play show of money, of seals, and of what each pile can do."""

from typing import Annotated

from intrigo_balance.bots.expert.sight import Sight, on_money_scale
from intrigo_balance.native.bits import each, has, only
from intrigo_balance.native.jit import kernel, rare
from intrigo_balance.native.record import Ints, copy_into
from intrigo_balance.native.streams import Stream, below, start
from intrigo_balance.rules.chance import Deal, play_by_itself
from intrigo_balance.rules.game import list_choices, make_choice, set_up
from intrigo_balance.rules.moves import (
    ALL_PILES,
    ALL_PURCHASES,
    BOOST,
    MAX_MOVES,
    is_hire,
    list_moves,
    make_move,
    parts,
)
from intrigo_balance.rules.points import total
from intrigo_balance.rules.rooms import room_takers
from intrigo_balance.rules.state import AREA_COUNT, NOBODY, OVER, PLACING, Rules, State

_GAMES, _ROUNDS, _MOST_CHOICES = 24, 4, 1_000
_TRIED_SHARE = 3  # the piles are tried at one move in so many
_MOST_TRIED = 1_000  # moves on one table
_RICH = 1 << 20


class Scratch:
    deal: Deal
    rich: State
    trial: State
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
    _measure_punches(rules, scratch, sight)


@kernel
def _measure_punches(rules: Rules, scratch: Scratch, sight: Sight) -> None:
    """A pile's punch is how often some hire from it would gain the hirer a seal, and how often it would cost a rival
    one. Nobody pays for anything in these first rounds, so prices and purses do not change it.
    """
    state, moves, punches = sight.scored, 0, sight.punches
    for game in range(_GAMES):
        set_up(rules, state)
        start(scratch.stream, game)
        for _ in range(_MOST_CHOICES):
            play_by_itself(rules, state, scratch.deal, scratch.stream)
            if state.phase == OVER or state.round_number > 1:
                break
            moves += state.phase == PLACING
            if state.phase == PLACING and moves % _TRIED_SHARE == 0:
                for effect, piles in enumerate(_piles_that_punch(rules, state, scratch)):
                    for pile in each(piles):
                        punches[only(pile), effect] += 1
            choice = scratch.choices[below(scratch.stream, list_choices(rules, state, 0, scratch.choices))]
            make_choice(rules, state, choice)
    for piles in range(1, only(rules.piles)):
        for effect in range(2):
            lowest = piles & -piles
            most = max(punches[lowest, effect], punches[piles - lowest, effect])
            punches[piles, effect] = most / max(1, moves // _TRIED_SHARE) if piles == lowest else most


@kernel
def _piles_that_punch(rules: Rules, state: State, scratch: Scratch) -> tuple[int, int]:
    rich, trial, gaining, harming = scratch.rich, scratch.trial, 0, 0
    copy_into(rich, state)
    rich.purses[state.turn] = _RICH
    own, theirs = _seals_in_sight(rules, rich, state.turn)
    listed = list_moves(rules, rich, ALL_PILES, scratch.choices)
    for index in range(0, listed, 1 + listed // _MOST_TRIED):
        move = scratch.choices[index]
        if is_hire(move) and not has(gaining & harming, parts(move)[0]):
            copy_into(trial, rich)
            make_move(rules, trial, move)
            own_then, theirs_then = _seals_in_sight(rules, trial, state.turn)
            gaining |= (own_then > own) << parts(move)[0]
            harming |= (theirs_then < theirs) << parts(move)[0]
    return gaining, harming


@kernel
def _seals_in_sight(rules: Rules, state: State, seat: int) -> tuple[int, int]:
    """Points and rooms that are led: the seat's, and those of all others."""
    own = everyone = 0
    for other in range(rules.players):
        everyone += total(state.points[other])
    for room in each(state.seal_rooms):
        taker = room_takers(rules, state, room)[0] if state.seals[room] < AREA_COUNT else NOBODY
        own, everyone = own + (taker == seat), everyone + (taker != NOBODY)
    own += total(state.points[seat])
    return own, everyone - own
