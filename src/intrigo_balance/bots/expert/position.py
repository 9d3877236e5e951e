"""A position as the rows of weights that its inputs pick, and the records that are needed to find them."""

from typing import Annotated

from intrigo_balance.bots.expert.beliefs import Beliefs
from intrigo_balance.bots.expert.distance import DistanceMemo
from intrigo_balance.bots.expert.setting import Setting
from intrigo_balance.native.record import Ints, Ints8, Ints16, Ints32
from intrigo_balance.rules.state import MAX_CARDS, MAX_SEATS, NOBODY, State

WHOLE_TABLE = NOBODY  # its rows count for every seat
# Each seat's inputs stand in four lists, each in a place of its own, so that two positions are quickly compared.
BY_ROOM_CARDS, BY_ROOM_LEAD, OF_SEAT, BY_CARD = range(LISTS := 4)
# The places in OF_SEAT. The pruner's small model reads the first three.
AT_POINTS_LED, AT_DETAILS_LED, AT_PURSE_NEXT = range(PRUNER_INPUTS := 3)
(
    AT_POINTS_NOW, AT_DETAILS_NOW, AT_POINTS_CLOSED, AT_URGENCY, AT_WOULD_WIN,
    AT_PURSE_NOW, AT_MARKET, AT_VIEWER, AT_PURCHASES,
) = range(PRUNER_INPUTS, PRUNER_INPUTS + 9)  # fmt: skip


class Position:
    rows: Annotated[Ints16, MAX_SEATS + 1, LISTS, MAX_CARDS]
    # The rest lets the next position be found from this one, by working out only what differs.
    stage: int
    turns_taken: int
    free_slots: int
    offers: int
    turn_classes: Annotated[Ints, MAX_SEATS]
    next_places: Annotated[Ints, MAX_SEATS]
    distances: Annotated[Ints, MAX_SEATS]
    led_points: Annotated[Ints, MAX_SEATS + 1]
    closed_points: Annotated[Ints, MAX_SEATS + 1]
    led_ducats: Annotated[Ints, MAX_SEATS + 1]
    counted_rooms: int  # those that are in these sums
    closed_rooms: int
    tied_rooms: int  # those that can change hands while their cards stay
    takers: Annotated[Ints8, MAX_CARDS]
    sharers: Annotated[Ints8, MAX_CARDS]
    seals: Annotated[Ints8, MAX_CARDS]
    ducats: Annotated[Ints32, MAX_CARDS]


class Encoder:
    setting: Setting
    ways: Annotated[Ints, MAX_SEATS]  # the set of ways to win that counts for each seat
    beliefs: Beliefs
    memo: DistanceMemo
    scored: State
