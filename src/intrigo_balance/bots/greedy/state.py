"""What a greedy bot keeps while it thinks."""

from typing import Annotated

from intrigo_balance.bots.greedy.values import FEATURES, Values
from intrigo_balance.bots.trial.board import TrialBoard
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.rules.state import AREA_COUNT, MAX_CARDS, MAX_PACK, MAX_SEATS, State

ANY_WAY = -1  # a goal is this, or one way to win
_MEMO_SIZE = 1021  # a prime, so that all parts of a key count


class Style:
    goal: int
    money: float
    slips: float
    even_rivals: bool


class Outlook:
    """What things are worth to one seat, in log-odds of its own win. A rival's gain counts against it."""

    seat: int
    style: Style
    # All below follows from these, so it is worked out again only when they change.
    round_number: int
    first_player: int
    points: Annotated[Ints, MAX_SEATS]

    threat: Annotated[Floats, MAX_SEATS]  # 1 for itself, and minus each rival's share of the danger
    seal_worth: Annotated[Floats, AREA_COUNT + 1, MAX_SEATS + 1]
    seal_swing: Annotated[Floats, AREA_COUNT + 1]  # its own stake, less the rivals'
    own_chance: float
    lateness: float
    winning_areas: Annotated[Ints, MAX_SEATS]
    near_seats: int  # those that could well win in this round

    # And the worth of a ducat follows from those and these.
    purses: Annotated[Ints, MAX_SEATS]
    hired: int  # the cards gone from the piles, four bits for each
    going_price: float
    ducat_worth: Annotated[Floats, MAX_SEATS + 1]


class Endings:
    """The rooms that would win the game, in the order in which their wins would count."""

    length: int
    rooms: Annotated[Ints, MAX_CARDS]
    claims: Annotated[Ints, MAX_CARDS]
    # By room.
    holders: Annotated[Ints, MAX_CARDS]  # the set of seats that take it as the cards lie, where both are down
    deciders: Annotated[Ints, MAX_CARDS]  # the set of seats that would win by taking it
    ends: Annotated[Floats, MAX_CARDS]  # the chance that one of those does
    wins: Annotated[Floats, MAX_CARDS]  # and that the bot does
    reached: Annotated[Floats, MAX_CARDS]  # the chance that no earlier room has ended the game
    passed: Annotated[Floats, MAX_CARDS]
    won_by_then: Annotated[Floats, MAX_CARDS]
    points: Annotated[Ints, MAX_SEATS]  # with the rooms that each seat holds


class Scratch:
    """No choice depends on what an earlier one left here."""

    endings: Endings
    hand_worths: Annotated[Floats, MAX_PACK]
    features: Annotated[Floats, FEATURES]
    chances: Annotated[Floats, MAX_SEATS]
    scale: float  # what a typical room is worth in this round
    memo_keys: Annotated[Ints, _MEMO_SIZE]
    memo_standings: Annotated[Floats, _MEMO_SIZE]
    trial: State


class Mind:
    values: Values
    outlooks: Annotated[list[Outlook], MAX_SEATS]
    studies: bool  # in training it ranks the moves even where the last slot settles its choice
    hire_advantage: float  # for training: by how much the best hire beat the best placement, net of its price
    scratch: Scratch
    board: TrialBoard
