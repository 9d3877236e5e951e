"""The table as plain data for the page. All of it is read from `show_to`'s copy, which has no secrets."""

from dataclasses import asdict
from typing import Any

from intrigo_balance.catalog.game import AREAS, FAMILIES, NEUTRAL_FAMILY, WAYS_TO_WIN
from intrigo_balance.native.record import new
from intrigo_balance.play.narration import Narrator, ways_to_win
from intrigo_balance.records.notation import Notation, notation_of
from intrigo_balance.records.watching import room_of, seat_number, slot_of
from intrigo_balance.rules import state as s
from intrigo_balance.rules.draft import place_of
from intrigo_balance.rules.game import awaits_choice
from intrigo_balance.rules.points import in_area
from intrigo_balance.rules.rooms import room_takers
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import NO_LIMIT, NOBODY, State
from intrigo_balance.rules.table import has_coin_mark, is_empty
from intrigo_balance.rules.victory import points_short, short_by_way
from intrigo_balance.variant import Variant, describe_changes, describe_power, load_variant

Json = dict[str, Any]

_PHASES = {
    s.BETWEEN_ROUNDS: "Between rounds", s.NAMING: "First player", s.DEALING: "Refill", s.DRAFTING: "Draft",
    s.PLACING: "Placing", s.SCORING: "Scoring", s.MARKET: "Market", s.OVER: "Game over",
}  # fmt: skip


def box_view(variant: Variant, narrator: Narrator) -> Json:
    """What stays the same all game."""
    cards = notation_of(variant).cards
    seats = [(narrator.sentence(narrator.name(seat)), colour) for seat, colour in enumerate(narrator.colours, 1)]
    return {
        "name": variant.name,
        "description": variant.description,
        "changes": describe_changes(variant, load_variant("standard")),
        "goal": ", or ".join(ways_to_win(variant).values()),
        "areas": AREAS,
        "hasBoosts": variant.money.boost_price is not None,
        "seats": [{"name": name, "colour": colour} for name, colour in seats],
        "deck": {card: _card(narrator, card) for card in cards},
        "piles": {
            pile.name: {"power": pile.power, "text": describe_power(pile), "prices": pile.prices}
            for pile in variant.piles
            if pile.prices
        },
    }


def _card(narrator: Narrator, card: str) -> Json:
    owner = FAMILIES.index(card[:-1]) + 1 if card[:-1] in FAMILIES else None
    return {"owner": owner, "colour": narrator.colour(owner) if owner else NEUTRAL_FAMILY, "value": int(card[-1])}


def table_view(notation: Notation, state: State, seat: int | None = None) -> Json:
    """As `seat` sees it, or else an onlooker. Seats, rooms and slots count from 1."""
    rules, variant, seen = notation.rules, notation.variant, new(State)
    show_to(rules, state, NOBODY if seat is None else seat - 1, seen)
    slots = (slot_of(notation, seen, slot) for slot in range(rules.rooms))
    is_draft = seen.phase == s.DRAFTING
    return {
        "round": int(seen.round_number),
        "phase": _PHASES[seen.phase],
        "first": None if seen.phase == s.NAMING else int(seen.first_player) + 1,
        "turn": int(seen.turn) + 1 if awaits_choice(seen) and not is_draft else None,
        "winner": seat_number(seen.winner),
        "door": int(seen.door) + 1,
        "scoringStart": int(seen.scoring_start) + 1,
        "bank": None if rules.bank == NO_LIMIT else int(seen.bank),
        "rooms": [_room(notation, seen, room) for room in range(rules.rooms)],
        "slots": [laid and asdict(laid) for laid in slots],
        "players": [_player(notation, seen, other) for other in range(variant.players)],
        "hired": {pile.name: int(seen.hired[number]) for number, pile in enumerate(variant.piles)},
        "hand": notation.card_names(seen.hands[seat - 1]) if seat and seen.phase in (s.DRAFTING, s.PLACING) else (),
        "pack": notation.card_names(seen.packs[place_of(rules, seat - 1, seen.lap)]) if seat and is_draft else (),
    }


def _room(notation: Notation, seen: State, room: int) -> Json:
    rules = notation.rules
    is_open = seen.phase in (s.PLACING, s.SCORING) and not is_empty(seen, room)
    leaders = [number for seat in room_takers(rules, seen, room) if (number := seat_number(seat))] if is_open else []
    return {
        **asdict(room_of(notation, seen, room)),
        "mark": "coin" if has_coin_mark(room) else "seal",
        "leaders": leaders,
    }


def _player(notation: Notation, seen: State, seat: int) -> Json:
    rules, points, ways = notation.rules, int(seen.points[seat]), ways_to_win(notation.variant)
    short = {way: int(short_by_way(rules, points, WAYS_TO_WIN.index(way))) for way in ways}
    return {
        "purse": int(seen.purses[seat]),
        "points": [in_area(points, area) for area in range(len(AREAS))],
        "short": int(points_short(rules, points)),
        "ways": [f"{short[way]} short of {words}" for way, words in ways.items()],
    }
