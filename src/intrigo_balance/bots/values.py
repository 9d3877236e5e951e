"""What a bot believes. `guess` makes these numbers up, and training by self-play replaces them."""

from typing import Annotated

from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Floats
from intrigo_balance.rules.state import BLANK, FREE, MAX_CARDS, NOBODY, Rules

# What a player's standing is made of. `standing` says how each is measured.
(
    POINTS,
    BEST_AREA,
    AREAS_HELD,
    AREA_ONE_SHORT,
    AREA_TWO_SHORT,
    AREA_THREE_SHORT,
    SPARE_AREA_ONE_SHORT,
    SPARE_AREA_TWO_SHORT,
    SPREAD_ONE_SHORT,
    SPREAD_TWO_SHORT,
    SPREAD_THREE_SHORT,
    NEAR_BOTH_WAYS,
    PLACE_IN_ORDER,
    MOVES_LAST,
    FIRST_HIRE_EARLY,
    FIRST_HIRE_LATE,
    WEALTH_EARLY,
    WEALTH_LATE,
) = range(FEATURES := 18)
MAY_BE_NEGATIVE = (NEAR_BOTH_WAYS, PLACE_IN_ORDER, MOVES_LAST)

STRENGTHS = 10
STAGES = 8  # of how full the board is
TURNS = 8  # that a player has left in the round; more count as the last of these

# What lies in a slot, whatever the family: free, blank, or an owned or a neutral card of some strength.
FREE_LOOK, BLANK_LOOK, NEUTRAL_LOOKS = STRENGTHS, 0, STRENGTHS
LOOKS = 2 * STRENGTHS

# A card to the player who holds it: an own, a rival's or a neutral card of some strength.
OWN, RIVAL, NEUTRAL = range(3)
ROLES = 3 * STRENGTHS

LEADER, ANYONE = range(2)


class Values:
    standing: Annotated[Floats, FEATURES]  # log-odds of winning, for one unit of each feature
    # By stage, whether the room holds a seal, and the looks of its flanking slots: the chance that each
    # player takes the room (ANYONE), and how much better the chance of the stronger family is (LEADER).
    takes: Annotated[Floats, STAGES, 2, LOOKS, LOOKS, 2]
    # These three are shares of the round's `Outlook.scale`.
    later: Annotated[Floats, TURNS, ROLES]  # what a card earns if it is kept for a later turn
    patience: Annotated[Floats, MAX_CARDS + 1]  # by free slots: the worth of being able to hire later
    picks: Annotated[Floats, ROLES]  # what a card adds to a hand


@kernel
def look_of(rules: Rules, face: int) -> int:
    if face in (FREE, BLANK):
        return FREE_LOOK if face == FREE else BLANK_LOOK
    return rules.strength[face] + (NEUTRAL_LOOKS if rules.owner[face] == NOBODY else 0)


@kernel
def role_of(rules: Rules, seat: int, card: int) -> int:
    owner = rules.owner[card]
    return (OWN if owner == seat else NEUTRAL if owner == NOBODY else RIVAL) * STRENGTHS + rules.strength[card]


@kernel
def stage_of(rules: Rules, free_slots: int) -> int:
    return free_slots * STAGES // rules.rooms


@kernel
def turns_left(rules: Rules, free_slots: int) -> int:
    """For the player to move, this turn included, if every turn fills one slot."""
    return (free_slots + rules.players - 1) // rules.players
