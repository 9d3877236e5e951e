"""Who holds which card, as far as one seat can tell from the packs that it saw and the cards that have been played."""

from typing import Annotated

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.hidden import FIRST_OWN_PICK, UNSEEN, Knowledge, recall
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Indexes, Ints
from intrigo_balance.rules.cards import with_card, without_card, without_cards
from intrigo_balance.rules.state import MAX_CARDS, MAX_SEATS, NOBODY, Rules, State


class Beliefs:
    held: Annotated[Ints, MAX_SEATS]  # for certain
    owner_odds: Annotated[Indexes, MAX_CARDS]  # for each other card: OWNER_LACKS, OWNER_MIGHT or OWNER_LIKELY
    knowledge: Knowledge


@kernel
def form_beliefs(rules: Rules, seen: State, viewer: int, remembers_packs: bool, beliefs: Beliefs) -> None:
    """Within a group of picks (see `hidden`), each card that is left is as likely to be one pick as another."""
    knowledge, groups = beliefs.knowledge, 0
    for seat in range(rules.players):
        beliefs.held[seat] = seen.hands[seat]
    for card in range(rules.rooms):
        beliefs.owner_odds[card] = i.OWNER_LACKS if remembers_packs else i.OWNER_MIGHT
    if not remembers_packs:
        return
    recall(rules, seen, viewer, knowledge)
    for group in range(FIRST_OWN_PICK):
        if (group < rules.pack_size or group == UNSEEN) and knowledge.group_places[group] != 0:
            groups |= only(group)
    for seat in range(rules.players):
        for copy in each(without_cards(rules, seen.played[seat], rules.own_cards[seat]) if seat != viewer else 0):
            _strike_out(rules, knowledge, groups, seat, rules.deck[copy])
    for group in each(groups):
        places = knowledge.group_places[group]
        holder = _sole_picker(rules, knowledge, places)
        for copy in each(knowledge.group_cards[group]):
            card, owner = rules.deck[copy], rules.owner[copy]
            if holder != NOBODY:
                beliefs.held[holder] = with_card(rules, beliefs.held[holder], card)
            elif owner != NOBODY and places & knowledge.seat_places[owner] != 0:
                is_likely = 2 * count(places & knowledge.seat_places[owner]) >= count(places)
                beliefs.owner_odds[card] = i.OWNER_LIKELY if is_likely else i.OWNER_MIGHT


@inlined
def _strike_out(rules: Rules, knowledge: Knowledge, groups: int, seat: int, card: int) -> None:
    for group in each(groups):
        places = knowledge.group_places[group] & knowledge.seat_places[seat]
        if places != 0 and has(knowledge.group_cards[group], card):
            knowledge.group_cards[group] = without_card(rules, knowledge.group_cards[group], card)
            knowledge.group_places[group] &= ~(places & -places)
            return


@inlined
def _sole_picker(rules: Rules, knowledge: Knowledge, places: int) -> int:
    for seat in range(rules.players):
        if places & ~knowledge.seat_places[seat] == 0:
            return seat
    return NOBODY
