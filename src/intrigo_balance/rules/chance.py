"""The game's own luck. It follows from the deal's seed and the round alone, so variants share their deals."""

from typing import Annotated

from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.native.streams import Stream, below, derive, start
from intrigo_balance.rules.draft import deal_packs
from intrigo_balance.rules.game import awaits_choice, resume
from intrigo_balance.rules.refill import drawable, fill_rooms, open_round, seals_to_draw
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DEALING, MAX_CARDS, OVER, SCORING, SEAL_KINDS, Rules, State


class Deal:
    """One round's luck."""

    stream: Stream
    bag: Annotated[Ints, SEAL_KINDS]
    drawable: Annotated[Ints, SEAL_KINDS]
    seal_count: int
    seals: Annotated[Ints, MAX_CARDS]
    cards: Annotated[Ints, MAX_CARDS]  # the first pack, then the second, and so on


@kernel
def deal_round(rules: Rules, state: State, deal: Deal, seed: int) -> None:
    start(deal.stream, derive(seed, state.round_number))
    _shuffle(rules, deal)
    _draw_seals(rules, state, deal)
    fill_rooms(rules, state, deal.seals)
    deal_packs(rules, state, deal.cards)


@inlined
def roll(rules: Rules, state: State, stream: Stream) -> None:
    """A written rule's die, deck or draw from the bag."""
    resume(rules, state, below(stream, state.written.outcomes))


@kernel
def play_by_itself(rules: Rules, state: State, deal: Deal, stream: Stream) -> None:
    """Takes every step that needs no choice, with luck from `stream`."""
    while state.phase != OVER and not awaits_choice(state):
        if state.phase == BETWEEN_ROUNDS:
            open_round(rules, state)
        elif state.phase == DEALING:
            deal_round(rules, state, deal, below(stream, 1 << 31))
        elif state.phase == SCORING:
            score_round(rules, state)
        else:
            roll(rules, state, stream)


@inlined
def _shuffle(rules: Rules, deal: Deal) -> None:
    """Fisher and Yates's shuffle, inside out."""
    place = 0
    for copy in each(rules.dealt_cards):
        other = below(deal.stream, place + 1)
        deal.cards[place] = deal.cards[other]
        deal.cards[other] = rules.deck[copy]
        place += 1  # noqa: SIM113


@inlined
def _draw_seals(rules: Rules, state: State, deal: Deal) -> None:
    """Each seal in the bag is as likely as another, but an area that has all it may have on the board is out."""
    in_bag = 0
    for area in range(rules.seal_kinds):
        deal.drawable[area] = drawable(rules, state, area)
        deal.bag[area] = state.bag[area] if deal.drawable[area] > 0 else 0
        in_bag += deal.bag[area]
    deal.seal_count = seals_to_draw(rules, state)
    for drawn in range(deal.seal_count):
        seal, area = below(deal.stream, in_bag), 0
        while seal >= deal.bag[area]:
            seal -= deal.bag[area]
            area += 1
        deal.seals[drawn] = area
        deal.drawable[area] -= 1
        gone = 1 if deal.drawable[area] > 0 else deal.bag[area]
        deal.bag[area] -= gone
        in_bag -= gone
