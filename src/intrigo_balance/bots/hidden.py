"""Drawing hands that the others might hold, from what one player has learned and nothing else.

Every card that is dealt ends up as one pick of one seat. A player who saw a pack knows which cards were picked from
it next, up to the next time it saw that pack, but not in what order.
So the picks fall into groups with known cards: one for each sighting, and one for all that the player never
saw. A sample shuffles each group, then swaps within groups until every seat holds what it has played, and
none holds a card for which a courtesan passed it over.
"""

from typing import Annotated

from intrigo_balance.native.bits import count, each, nth, only
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints, clear
from intrigo_balance.native.streams import Stream, below
from intrigo_balance.rules.cards import copies_of, with_card, without_card, without_cards
from intrigo_balance.rules.draft import holder, picks_made, place_of
from intrigo_balance.rules.state import MAX_CARDS, MAX_PACK, MAX_SEATS, Rules, State

UNSEEN = MAX_PACK
FIRST_OWN_PICK = UNSEEN + 1  # each of the player's own picks is a group of one
GROUPS = FIRST_OWN_PICK + MAX_PACK


class Knowledge:
    """A place is one pick of one seat, as `draft.place_of` numbers them."""

    group_cards: Annotated[Ints, GROUPS]
    group_places: Annotated[Ints, GROUPS]
    group_of: Annotated[Ints, MAX_CARDS]
    seat_of: Annotated[Ints, MAX_CARDS]
    seat_places: Annotated[Ints, MAX_SEATS]
    cards: Annotated[Ints, MAX_CARDS]  # the sample, by place
    drafted: Annotated[Ints, MAX_SEATS]  # the sample, by seat


@kernel
def recall(rules: Rules, seen: State, seat: int, knowledge: Knowledge) -> None:
    """Sorts the picks of this round into groups, by the packs that `seat` has seen so far."""
    clear(knowledge)
    unseen, picked = rules.dealt_cards, picks_made(rules, seen, seat)
    for dealt_to in range(rules.players):
        group = UNSEEN
        for step in range(rules.pack_size):
            picker = holder(rules, seen, dealt_to, step)
            place = place_of(rules, picker, step)
            pack = int(seen.packs[place]) if picker == seat else 0
            if pack != 0:  # these cards were not taken since the last sighting
                if group == UNSEEN:
                    unseen = without_cards(rules, unseen, pack)
                else:
                    knowledge.group_cards[group] = without_cards(rules, knowledge.group_cards[group], pack)
                group = step
                knowledge.group_cards[group] = pack
            knowledge.group_of[place] = group
            if picker == seat and step < picked:
                knowledge.group_of[place] = FIRST_OWN_PICK + step
                knowledge.group_cards[FIRST_OWN_PICK + step] = only(seen.picks[place])
                knowledge.group_cards[group] = without_card(rules, pack, seen.picks[place])
            knowledge.seat_of[place] = picker
            knowledge.seat_places[picker] |= only(place)
            knowledge.group_places[knowledge.group_of[place]] |= only(place)
    knowledge.group_cards[UNSEEN] = unseen


@kernel
def resample(rules: Rules, state: State, knowledge: Knowledge, stream: Stream) -> None:
    """Fills in all hands of `state`, which is the bot's own copy of the table while cards are placed."""
    _shuffle_groups(rules, knowledge, stream)
    while _mend_one_conflict(rules, state, knowledge, stream):
        pass
    for seat in range(rules.players):
        state.hands[seat] = without_cards(rules, knowledge.drafted[seat], state.played[seat])


@kernel
def _shuffle_groups(rules: Rules, knowledge: Knowledge, stream: Stream) -> None:
    for seat in range(rules.players):
        knowledge.drafted[seat] = rules.own_cards[seat]
    for group in range(GROUPS):
        places = knowledge.group_places[group]
        for copy in each(knowledge.group_cards[group]):
            place = _any_of(places, stream)
            places &= ~only(place)
            seat = knowledge.seat_of[place]
            knowledge.cards[place] = rules.deck[copy]
            knowledge.drafted[seat] = with_card(rules, knowledge.drafted[seat], rules.deck[copy])


@kernel
def _mend_one_conflict(rules: Rules, state: State, knowledge: Knowledge, stream: Stream) -> bool:
    """Makes one swap towards what the table has seen. Returns False when there is nothing left to mend."""
    for seat in range(rules.players):
        for copy in each(state.played[seat] & ~knowledge.drafted[seat]):
            _fetch(rules, state, knowledge, seat, rules.deck[copy], stream)
            return True
        for card in each(state.shown_to_lack[seat]):
            if _is_spare(rules, state, knowledge, seat, card):
                place = _any_of(_places_with(rules, knowledge, card) & knowledge.seat_places[seat], stream)
                _swap(
                    rules,
                    knowledge,
                    place,
                    _any_of(knowledge.group_places[knowledge.group_of[place]], stream),
                )
                return True
    return False


@kernel
def _fetch(rules: Rules, state: State, knowledge: Knowledge, seat: int, card: int, stream: Stream) -> None:
    """Moves a copy of `card` to `seat`, in exchange for a card that it was not seen to play, if it has one."""
    sources = _places_with(rules, knowledge, card) & ~knowledge.seat_places[seat]
    source = _any_of(sources, stream)
    group = knowledge.group_places[knowledge.group_of[source]]
    places = spare = group & knowledge.seat_places[seat]
    for place in each(places):
        if not _is_spare(rules, state, knowledge, seat, knowledge.cards[place]):
            spare &= ~only(place)
    # With equal cards in several groups, the way out can lead through a swap that mends nothing.
    if count(rules.copies[card]) > 1 and below(stream, 8) == 0:
        source = below(stream, rules.players * rules.pack_size)
        spare = knowledge.group_places[knowledge.group_of[source]]
    if spare | places != 0:
        _swap(rules, knowledge, source, _any_of(spare if spare != 0 else places, stream))


@kernel
def _is_spare(rules: Rules, state: State, knowledge: Knowledge, seat: int, card: int) -> bool:
    return copies_of(rules, knowledge.drafted[seat], card) > copies_of(rules, state.played[seat], card)


@kernel
def _places_with(rules: Rules, knowledge: Knowledge, card: int) -> int:
    places = 0
    for place in range(rules.players * rules.pack_size):
        places |= only(place) if knowledge.cards[place] == card else 0
    return places


@kernel
def _any_of(members: int, stream: Stream) -> int:
    return nth(members, below(stream, count(members)))


@kernel
def _swap(rules: Rules, knowledge: Knowledge, one: int, other: int) -> None:
    if one == other:
        return
    for place in (one, other):
        seat = knowledge.seat_of[place]
        knowledge.drafted[seat] = without_card(rules, knowledge.drafted[seat], knowledge.cards[place])
    knowledge.cards[one], knowledge.cards[other] = knowledge.cards[other], knowledge.cards[one]
    for place in (one, other):
        seat = knowledge.seat_of[place]
        knowledge.drafted[seat] = with_card(rules, knowledge.drafted[seat], knowledge.cards[place])
