"""What the player makes of a table before it tries any choice: who holds what, which cards beat which, and the like."""

import math
from typing import Annotated

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.beliefs import Beliefs, form_beliefs
from intrigo_balance.bots.expert.distance import ALL_WAYS, Distances, winning_purse
from intrigo_balance.bots.hidden import Knowledge, fits_draft, imagine, recall
from intrigo_balance.language.hooks import STRENGTH, WINS
from intrigo_balance.native.bits import count, each, has, nth, only
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import Floats, Ints, copy_into
from intrigo_balance.native.streams import Stream, below
from intrigo_balance.rules.hooks import has_code, phase_of_game
from intrigo_balance.rules.rooms import counted_cards, takers_between
from intrigo_balance.rules.slots import family_card, put, strength_of, with_owner, with_strength
from intrigo_balance.rules.state import (
    DRAFTING,
    MAX_CARDS,
    MAX_SEATS,
    NO_LIMIT,
    NOBODY,
    PILE_COUNT,
    PLACING,
    Rules,
    State,
)

TOP_STRENGTH = 62  # any more counts as this
_RICHEST = 40  # in prices of a hire, the largest purse that is tried for a win


class Sight:
    # Of the rules.
    unit: float  # of money: what a hire typically costs
    is_adapted: bool
    tells_seats: bool  # under the keys alone all seats are alike, and adapting must not make them differ
    pulse: Annotated[Floats, 3]
    punches: Annotated[Floats, 1 << PILE_COUNT, 2]  # by a set of piles, the most that one has: see `pulse`
    families: Annotated[Ints, MAX_SEATS + 1]  # the set of each seat's cards
    memory_count: int
    # For each name that a written rule remembers: its first cell, its cells, and the kind of thing that each is for.
    memories: Annotated[Ints, i.MEMORIES, 3]

    # Of this decision.
    vantage: int
    viewer: int  # NOBODY for an onlooker
    greed: float  # how many times their worth ducats count for the viewer
    purse: int  # the viewer's
    luck: int  # for the dice and questions of written rules
    beliefs: Beliefs
    distances: Distances
    winning_purses: Annotated[Ints, MAX_SEATS]
    counted: Annotated[Ints, MAX_CARDS]  # the strength that each card would count
    ranks: Annotated[Floats, MAX_CARDS]  # its place on the scale of RANKS
    compared: int  # the set of strengths for which the next is known
    dangers: Annotated[Ints, TOP_STRENGTH + 1, 2]  # the cards that would take a room from one so strong, and spoil it
    knowledge: Knowledge

    # Of the table that was last encoded.
    stage: int
    clock: int  # that the next are for
    turns: Annotated[Ints, MAX_SEATS + 1]  # how many each seat has left in this round
    waits: Annotated[Ints, MAX_SEATS]  # how many turns of others come before its next
    followers: Annotated[Ints, MAX_SEATS]  # how many turns of others come after its last
    turn_classes: Annotated[Ints, MAX_SEATS]
    prizes: Annotated[Ints, MAX_SEATS]
    held: Annotated[Ints, MAX_SEATS + 1]
    ready: Annotated[Ints, MAX_SEATS]  # own cards that the seat is thought to hold, and can still play
    maybe: Annotated[Ints, MAX_SEATS]  # and those that it might
    live: int  # the cards that may yet be played
    scored: State


@kernel
def take_view(rules: Rules, seen: State, view: int, viewer: int, ways: int, stream: Stream, sight: Sight) -> None:
    """Starts a decision. Written rules cannot run on a table with gaps, so under those `seen` is filled by guessing."""
    phase, distances = phase_of_game(seen), sight.distances
    sight.vantage, sight.viewer, sight.luck = view, viewer, below(stream, 1 << 31)
    sight.purse = seen.purses[viewer] if viewer != NOBODY else 0
    knows_draft = (phase == PLACING or phase == DRAFTING) and fits_draft(rules, seen, viewer)
    form_beliefs(rules, seen, viewer, knows_draft and (view == i.OWN_VIEW or view == i.ONLOOKER), sight.beliefs)
    if view != i.ALL_HANDS and phase != DRAFTING and rules.hooks + seen.unseen_cards != 0:
        recall(rules, seen, viewer, sight.knowledge)
        imagine(rules, seen, viewer, sight.knowledge, stream)
    for seat in range(rules.players):
        distances.ways[seat], sight.winning_purses[seat] = ways if seat == viewer else ALL_WAYS, NO_LIMIT
    if has_code(rules, WINS):
        distances.decision += 1
        copy_into(distances.table, seen)
        for seat in range(rules.players):
            sight.winning_purses[seat] = winning_purse(rules, distances, seat, int(_RICHEST * sight.unit))
    if has_code(rules, STRENGTH) or sight.compared == 0:
        _rank_cards(rules, seen, sight)


@rare
def _rank_cards(rules: Rules, seen: State, sight: Sight) -> None:
    """By the share of the deck that each beats, with equal cards as half. The printed cards lie on the marks."""
    table, slot = sight.scored, max(0, nth(seen.free_slots, sight.luck % max(1, count(seen.free_slots))))
    copy_into(table, seen)
    table.arrivals += 1
    for card in range(rules.rooms):
        put(table, slot, family_card(rules, rules.deck[card], seen.arrivals))
        sight.counted[card] = min(strength_of(counted_cards(rules, table, slot)[1]), TOP_STRENGTH)
    sight.compared = 0
    for card in range(rules.rooms):
        above = 2 * count(dangers_to(rules, table, sight.counted[card], sight)[0])
        for other in range(rules.rooms):
            above += sight.counted[other] == sight.counted[card]
        sight.ranks[card] = (27 - 16 * above / rules.rooms) / 11


@inlined
def dangers_to(rules: Rules, table: State, strength: int, sight: Sight) -> tuple[int, int]:
    """The cards that would take a room from one of this strength, and those that would spoil it by a tie."""
    strength = min(strength, TOP_STRENGTH)
    if not has(sight.compared, strength):
        _compare(rules, table, strength, sight)
    return sight.dangers[strength, 0], sight.dangers[strength, 1]


@rare
def _compare(rules: Rules, table: State, strength: int, sight: Sight) -> None:
    """A tie may go by whose the cards are, so each pair is tried with the owners both ways round."""
    sight.compared |= only(strength)
    sight.dangers[strength, 0] = sight.dangers[strength, 1] = 0
    for card in range(rules.rooms):
        for owner in each(0b11):
            first = with_strength(with_owner(family_card(rules, 0, 0), owner), strength)
            second = with_strength(with_owner(family_card(rules, 0, 1), 1 - owner), sight.counted[card])
            if takers_between(rules, table, first, second)[0] != owner:
                sight.dangers[strength, int(sight.counted[card] == strength)] |= only(card)


@inlined
def on_money_scale(sight: Sight, ducats: float) -> float:
    """In prices of a hire, so that a change of currency changes nothing. From 4 on it grows as the square root."""
    hires = max(0.0, ducats / sight.unit)
    return hires if hires <= 4 else min(2 * math.sqrt(hires), i.MONEY + 1.0)


@inlined
def as_felt(sight: Sight, seat: int, purse: int) -> float:
    """To a viewer with another `greed` than 1, what it gains or pays seems more or less than it is."""
    return sight.purse + sight.greed * (purse - sight.purse) if seat == sight.viewer else purse
