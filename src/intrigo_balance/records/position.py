"""A record's starting position: the purses, points, piles and rooms, as a person reads them off the table."""

from collections.abc import Mapping
from typing import Any

from intrigo_balance.catalog.game import AREAS, CONDITIONS
from intrigo_balance.catalog.words import counted
from intrigo_balance.language.hooks import WINS
from intrigo_balance.records import fields
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.memories import set_memories
from intrigo_balance.records.notation import Notation, seat_name
from intrigo_balance.rules.hooks import has_code
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.state import NO_SEAL, NOBODY, UNFINISHED, State
from intrigo_balance.rules.table import fill
from intrigo_balance.rules.victory import condition_met

ROOM_KEYS = ("seal", "ducats", "face_down", "claimed_by")
_MOST_DUCATS = 1_000_000
_MOST_POINTS = 1_000


def position_in(game: Mapping[str, Any]) -> dict[str, Any]:
    """Empty where the game starts as usual. Release 1.0 had no such key, so what is no object here is a note."""
    given = game.get("position")
    return fields.given_keys(given, "'position'", fields.POSITION_KEYS) if isinstance(given, Mapping) else {}


def set_position(notation: Notation, state: State, position: Mapping[str, Any]) -> None:
    """`state` awaits the first deal. The cards on the board come after that, with `board.Board`."""
    rules, players = notation.rules, notation.variant.players
    state.round_number = fields.between(position.get("round", 1), "'round'", 1, rules.max_rounds)
    state.first_player = fields.between(position.get("first", 1), "'first'", 1, players) - 1
    state.usual_first = state.first_player
    set_memories(notation, state, position.get("remembers", {}))
    usual_door = (state.round_number - 1) * rules.door_moves % rules.rooms + 1
    state.door = fields.between(position.get("door", int(usual_door)), "'door'", 1, rules.rooms) - 1
    start = position.get("scoring_start", int(state.door) + 1)
    state.scoring_start = fields.between(start, "'scoring_start'", 1, rules.rooms) - 1
    if "ducats" in position:
        for seat, purse in enumerate(fields.by_seat(position["ducats"], "ducats", players)):
            most = max(min(rules.purse_limit, _MOST_DUCATS), rules.starting_ducats[seat])
            state.purses[seat] = fields.between(purse, f"the purse of {seat_name(seat)}", 0, most)
    if "points" in position:
        _set_points(notation, state, position["points"])
    for typed, left in fields.mapping(position.get("piles", {}), "'piles'").items():
        pile = notation.piles.index(fields.one_of(typed, "a pile in 'piles'", notation.piles))
        what = f"what is left of the {notation.piles[pile]} pile"
        state.hired[pile] = rules.pile_size[pile] - fields.between(left, what, 0, rules.pile_size[pile])
    for room, held in _by_room(position.get("rooms", {}), int(rules.rooms)).items():
        _set_room(notation, state, room, held)
    in_play = int(state.purses.sum() + state.ducats.sum())
    if in_play > rules.bank:
        raise Fault(f"purses and rooms hold {in_play} ducats, but these rules have only {rules.bank}")
    state.ledger.at_start, state.ledger.refilled = state.purses.sum(), state.ducats.sum()
    state.bank = state.ledger.lowest_bank = rules.bank - in_play


def read_seal(notation: Notation, typed: object, what: str) -> int:
    names = notation.program.seal_names
    return names.index(fields.one_of(typed, what, [*filter(None, names)]))


def _set_points(notation: Notation, state: State, given: object) -> None:
    for seat, points in enumerate(fields.points_by_seat(given, notation.variant.players)):
        for area, held in points.items():
            what = f"{area} in 'points'"
            state.points[seat] += fields.between(held, what, 0, _MOST_POINTS) * one_point(AREAS.index(area))
        condition = condition_met(notation.rules, int(state.points[seat]))
        if condition != UNFINISHED and not has_code(notation.rules, WINS):
            raise Fault(f"with these points {seat_name(seat)} has won already, by {CONDITIONS[condition]}")


def _by_room(given: object, rooms: int) -> dict[int, object]:
    if isinstance(given, list | tuple):
        if len(given) != rooms:
            raise Fault(f"'rooms' lists {counted(len(given), 'room')}, but the palace has {rooms}")
        return dict(enumerate(given))
    numbered = fields.mapping(given, "'rooms'")
    found = {fields.between(number, "a room's number", 1, rooms) - 1: held for number, held in numbered.items()}
    if len(found) < len(numbered):
        raise Fault("'rooms' names a room twice; keep one")
    return found


def _set_room(notation: Notation, state: State, room: int, held: object) -> None:
    what = f"room {room + 1}"
    if not isinstance(held, Mapping):
        held = {"seal": held} if isinstance(held, str) and not held.strip().isdigit() else {"ducats": held}
    given = fields.given_keys(held, what, ROOM_KEYS)
    seal = read_seal(notation, given["seal"], f"the seal on {what}") if "seal" in given else NO_SEAL
    fill(state, room, seal, fields.between(given.get("ducats", 0), f"the ducats on {what}", 0, _MOST_DUCATS))
    if seal != NO_SEAL:
        if not state.bag[seal]:
            name, count = notation.program.seal_names[seal], notation.rules.seals[seal]
            raise Fault(f"the rooms hold more {name} seals than the {count} there are")
        state.bag[seal] -= 1
    if fields.flag(given.get("face_down", False), f"'face_down' of {what}") or "claimed_by" in given:
        state.hidden_rooms |= 1 << room
        state.claimed_by[room] = NOBODY
    if "claimed_by" in given:
        seats = notation.variant.players
        state.claimed_by[room] = fields.between(given["claimed_by"], f"'claimed_by' of {what}", 1, seats) - 1
