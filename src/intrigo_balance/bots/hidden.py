"""Drawing hands that the others might hold, from what one player has learned and nothing else.

Every card that is dealt ends up as one pick of one seat. A player who saw a pack knows which cards were picked from
it next, up to the next time it saw that pack, but not in what order.
So the picks fall into groups with known cards: one for each sighting, and one for all that the player never
saw. A sample shuffles each group, then swaps within groups until every seat holds what it has played, and
none holds a card for which a courtesan passed it over.
"""

from typing import Annotated

from intrigo_balance.native.bits import count, each, nth, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints, clear
from intrigo_balance.native.streams import Stream, below
from intrigo_balance.rules.cards import copies_of, with_card, without_card, without_cards
from intrigo_balance.rules.draft import holder, picks_made, place_of
from intrigo_balance.rules.hands import unseen_slots
from intrigo_balance.rules.hooks import GUESS, interpret, phase_of_game
from intrigo_balance.rules.slots import UNKNOWN_CARD, card_of, family_card, played_by, with_face
from intrigo_balance.rules.state import (
    DEALING,
    DRAFTING,
    MAX_CARDS,
    MAX_PACK,
    MAX_SEATS,
    PLACING,
    SCORING,
    Rules,
    State,
)

UNSEEN = MAX_PACK
FIRST_OWN_PICK = UNSEEN + 1  # each of the player's own picks is a group of one
GROUPS = FIRST_OWN_PICK + MAX_PACK
_MOST_SWAPS = 2_000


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
def imagine(rules: Rules, world: State, seat: int, knowledge: Knowledge, stream: Stream) -> None:
    """Fills in all that `show_to` hid from `seat`: hands, packs, unseen cards, and the secrets of written rules."""
    phase = phase_of_game(world)
    if phase == DEALING or phase == DRAFTING:
        _imagine_draft(rules, world, knowledge, stream)
    elif phase == PLACING or phase == SCORING:
        if not fits_draft(rules, world, seat) or not resample(rules, world, knowledge, stream):
            _deal_unknown_cards(rules, world, seat, stream)
        for slot in each(unseen_slots(rules, world)):
            laid = world.slots[slot]
            player, is_known = played_by(laid), card_of(laid) != UNKNOWN_CARD
            card = card_of(laid) if is_known else rules.deck[_any_of(world.hands[player], stream)]
            world.slots[slot] = laid if is_known else with_face(laid, family_card(rules, card, 0))
            world.hands[player] = without_card(rules, world.hands[player], card)
    if rules.hooks != 0:
        interpret(rules, world, GUESS, below(stream, 1 << 31), 0, 0, 0)


@inlined
def fits_draft(rules: Rules, seen: State, seat: int) -> bool:
    """Whether the packs are all that there is to go by."""
    for other in range(rules.players if rules.hooks != 0 else 0):
        if seen.written.hands_are_mixed or (other != seat and seen.hands[other] & ~rules.own_cards[other] != 0):
            return False
    return True


@kernel
def _imagine_draft(rules: Rules, world: State, knowledge: Knowledge, stream: Stream) -> None:
    """A pack is all that is picked from it from then on."""
    _shuffle_groups(rules, knowledge, stream)
    for seat in range(rules.players):
        world.hands[seat] = without_cards(rules, rules.own_cards[seat], world.played[seat])
    for dealt_to in range(rules.players):
        pack = 0
        for step in range(rules.pack_size - 1, -1, -1):
            picker = holder(rules, world, dealt_to, step)
            place = place_of(rules, picker, step)
            world.packs[place] = pack = with_card(rules, pack, knowledge.cards[place])
            if step < picks_made(rules, world, picker):
                world.picks[place] = knowledge.cards[place]
                world.hands[picker] = with_card(rules, world.hands[picker], knowledge.cards[place])


@kernel
def _deal_unknown_cards(rules: Rules, world: State, seat: int, stream: Stream) -> None:
    """With no regard to the draft. Like `resample`, this leaves the cards that lie unseen in their players' hands."""
    pool = world.unplayed
    for slot in each(unseen_slots(rules, world)):
        if played_by(world.slots[slot]) == seat:
            world.hands[seat] = with_card(rules, world.hands[seat], card_of(world.slots[slot]))
    for other in range(rules.players):
        pool = without_cards(rules, pool, world.hands[other])
    for other in range(rules.players):
        while pool != 0 and count(world.hands[other]) + count(world.played[other]) < rules.rooms // rules.players:
            card = rules.deck[_any_of(pool, stream)]
            pool, world.hands[other] = without_card(rules, pool, card), with_card(rules, world.hands[other], card)


@kernel
def resample(rules: Rules, state: State, knowledge: Knowledge, stream: Stream) -> bool:
    """Fills in all hands of `state`, which is the bot's own copy of the table while cards are placed.

    False, with nothing done, where no draft seems to fit, as when a call has passed over a card that lay unseen.
    """
    _shuffle_groups(rules, knowledge, stream)
    for _ in range(_MOST_SWAPS):
        if not _mend_one_conflict(rules, state, knowledge, stream):
            for seat in range(rules.players):
                state.hands[seat] = without_cards(rules, knowledge.drafted[seat], state.played[seat])
            return True
    return False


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
