"""What a bot believes. `guess` makes these numbers up, and training by self-play replaces them."""

import zlib
from typing import Annotated

from intrigo_balance.bots.trial.takes import SHAPE, STRENGTHS
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import inlined
from intrigo_balance.native.record import Floats, from_bytes, to_bytes
from intrigo_balance.rules.order import turns_taken, turns_to_come
from intrigo_balance.rules.state import MAX_CARDS, NOBODY, Rules, State

# What a player's standing is made of. `standing` says how each is measured.
(
    POINTS,
    BEST_AREA,
    AREAS_HELD,
    OTHER_PROGRESS,
    AREA_ONE_SHORT,
    AREA_TWO_SHORT,
    AREA_THREE_SHORT,
    SPARE_AREA_ONE_SHORT,
    SPARE_AREA_TWO_SHORT,
    SPREAD_ONE_SHORT,
    SPREAD_TWO_SHORT,
    SPREAD_THREE_SHORT,
    OTHER_ONE_SHORT,
    OTHER_TWO_SHORT,
    NEAR_BOTH_WAYS,
    PLACE_IN_ORDER,
    MOVES_LAST,
    FIRST_HIRE_EARLY,
    FIRST_HIRE_LATE,
    WEALTH_EARLY,
    WEALTH_LATE,
) = range(FEATURES := 21)
MAY_BE_NEGATIVE = (NEAR_BOTH_WAYS, PLACE_IN_ORDER, MOVES_LAST)

TURNS = 8  # that a player has left in the round; more count as the last of these

# A card to the player who holds it: an own, a rival's or a neutral card of some strength.
OWN, RIVAL, NEUTRAL = range(3)
ROLES = 3 * STRENGTHS


class Values:
    standing: Annotated[Floats, FEATURES]  # log-odds of winning, for one unit of each feature
    takes: Annotated[Floats, *SHAPE, 2]  # see `trial.takes`
    urgency: float
    # These three are shares of what a typical room is worth in the round.
    later: Annotated[Floats, TURNS, ROLES]  # what a card earns if it is kept for a later turn
    patience: Annotated[Floats, MAX_CARDS + 1]  # by free slots: the worth of being able to hire later
    picks: Annotated[Floats, ROLES]  # what a card adds to a hand


def pack_values(values: Values) -> bytes:
    return zlib.compress(to_bytes(values), 1)


def unpack_values(packed: bytes) -> Values:
    return from_bytes(Values, zlib.decompress(packed))


@inlined
def role_of(rules: Rules, seat: int, card: int) -> int:
    owner = rules.owner[card]
    return (OWN if owner == seat else NEUTRAL if owner == NOBODY else RIVAL) * STRENGTHS + rules.strength[card]


@inlined
def turns_left(rules: Rules, state: State) -> int:
    """For the player to move, this turn included, if every turn fills one slot."""
    return turns_to_come(rules, state.first_player, state.turn, turns_taken(rules, state), count(state.free_slots))[0]
