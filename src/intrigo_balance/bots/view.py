"""What a player sees, copied into plain Python values for a user's own bot."""

import copy
from dataclasses import dataclass
from typing import Any

from intrigo_balance.catalog.game import AREAS, FAMILIES, INFLUENCE_CARDS
from intrigo_balance.native.bits import each, has
from intrigo_balance.rules.draft import cards_in_pack, pack_held
from intrigo_balance.rules.setup import card_name
from intrigo_balance.rules.state import BLANK, DRAFTING, FREE, NO_LIMIT, NO_SEAL, Rules, State


@dataclass(frozen=True)
class RoomView:
    seal: str | None
    ducats: int
    face_down: bool


@dataclass(frozen=True)
class View:
    """Seats, rooms and slots are numbered from 1, as in a record, and are the keys of the mappings."""

    rules: dict[str, Any]
    seat: int
    family: str
    round_number: int
    first_player: int
    drafting: bool
    hand: tuple[str, ...]
    packs_seen: tuple[tuple[str, ...], ...]
    """This round's packs, each as it reached this seat."""
    rooms: dict[int, RoomView]
    slots: dict[int, str | None]
    """A family card's name, "blank" for an influence card or a face-down one, or None for a free slot."""
    played: dict[int, tuple[str, ...]]
    """The cards that have left each hand, those given to a courtesan included."""
    shown_to_lack: dict[int, tuple[str, ...]]
    purses: dict[int, int]
    points: dict[int, dict[str, int]]
    prices: dict[str, tuple[int, ...]]
    """What is left of each pile, from the top."""
    hires_this_round: dict[int, int]
    bank: int | None


def view_of(rules: Rules, state: State, written_rules: dict[str, Any]) -> View:
    """For the player whose turn it is."""
    seat, seats, rooms = int(state.turn), range(rules.players), range(rules.rooms)
    faces: dict[int, Any] = {card: card_name(rules, card) for card in rooms} | {FREE: None, BLANK: "blank"}

    def names(cards: int) -> tuple[str, ...]:
        return tuple(faces[card] for card in each(cards))

    sightings = range(min(state.draft_step + 1, rules.pack_size) if rules.passing else 1)
    seals, ducats, hidden = state.seals.tolist(), state.ducats.tolist(), int(state.hidden_rooms)
    return View(
        rules=copy.deepcopy(written_rules),
        seat=seat + 1,
        family=FAMILIES[seat],
        round_number=int(state.round_number),
        first_player=int(state.first_player) + 1,
        drafting=bool(state.phase == DRAFTING),
        hand=names(state.hands[seat]),
        packs_seen=tuple(names(cards_in_pack(rules, state, pack_held(rules, seat, step), step)) for step in sightings),
        rooms={
            room + 1: RoomView(None if seals[room] == NO_SEAL else AREAS[seals[room]], ducats[room], has(hidden, room))
            for room in rooms
        },
        slots={slot + 1: faces[card] for slot, card in enumerate(state.slots[: rules.rooms].tolist())},
        played={other + 1: names(state.played[other]) for other in seats},
        shown_to_lack={other + 1: names(state.shown_to_lack[other]) for other in seats},
        purses={other + 1: int(state.purses[other]) for other in seats},
        points={other + 1: dict(zip(AREAS, state.points[other].tolist(), strict=True)) for other in seats},
        prices={
            card: tuple(rules.prices[pile, state.hired[pile] : rules.pile_size[pile]].tolist())
            for pile, card in enumerate(INFLUENCE_CARDS)
        },
        hires_this_round={other + 1: int(state.hires_this_round[other]) for other in seats},
        bank=None if rules.bank == NO_LIMIT else int(state.bank),
    )
