"""The game's own luck. It follows from the deal's seed and the round alone, so variants share their deals."""

from typing import Annotated

from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.native.streams import Stream, below, derive, start
from intrigo_balance.rules.draft import deal_packs
from intrigo_balance.rules.refill import fill_rooms, open_round, seals_in_bag, seals_to_draw
from intrigo_balance.rules.state import AREA_COUNT, MAX_CARDS, Rules, State


class Deal:
    """One round's luck."""

    stream: Stream
    bag: Annotated[Ints, AREA_COUNT]
    seal_count: int
    seals: Annotated[Ints, MAX_CARDS]
    cards: Annotated[Ints, MAX_CARDS]


@kernel
def begin_round(rules: Rules, state: State, deal: Deal, seed: int) -> None:
    open_round(rules, state)
    start(deal.stream, derive(seed, state.round_number))
    _shuffle(rules, deal)
    _draw_seals(rules, state, deal)
    fill_rooms(rules, state, deal.seals)
    deal_packs(rules, state, deal.cards)


@kernel
def _shuffle(rules: Rules, deal: Deal) -> None:
    for place in range(rules.rooms):
        other = below(deal.stream, place + 1)
        deal.cards[place] = deal.cards[other]
        deal.cards[other] = rules.deck[place]


@kernel
def _draw_seals(rules: Rules, state: State, deal: Deal) -> None:
    for area in range(AREA_COUNT):
        deal.bag[area] = state.bag[area]
    deal.seal_count = seals_to_draw(rules, state)
    for drawn in range(deal.seal_count):
        seal, area = below(deal.stream, seals_in_bag(state) - drawn), 0
        while seal >= deal.bag[area]:
            seal -= deal.bag[area]
            area += 1
        deal.bag[area] -= 1
        deal.seals[drawn] = area
