"""The charts of `review`: the chances through a game, and a mistake beside the better move."""

from intrigo_balance.catalog.game import NEUTRAL_FAMILY
from intrigo_balance.records import Palace, Room, Slot
from intrigo_balance.records.aftermath import AfterMove
from intrigo_balance.reporting.render.game_plots import Board, Chances, Course, Tile
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.reporting.replay.ring import shortened
from intrigo_balance.reporting.replay.words import pieces
from intrigo_balance.studies.review import GameReview

_SHORT_AREAS = {"agriculture": "agri.", "military": "milit."}


def chances_of(game: GameReview, cast: Cast) -> Chances:
    times = {(moment.round_number, moment.move): moment.time for moment in game.moments}
    courses = [
        Course(
            cast.name(player.seat),
            cast.colour(player.seat),
            [moment.chances[player.seat - 1] for moment in game.moments],
            [times[mistake.judgement.round_number, mistake.judgement.number] for mistake in player.worst],
        )
        for player in game.seats
    ]
    return Chances([moment.time for moment in game.moments], courses, "mistake")


def board_of(before: Palace, after: AfterMove, cast: Cast) -> Board:
    palace = after.palace
    rooms = zip(before.rooms, palace.rooms, after.leaders, strict=True)
    return Board(
        [_room(room, leaders, room != was, cast) for was, room, leaders in rooms],
        [_slot(slot, _face(slot) != _face(was), cast) for was, slot in zip(before.slots, palace.slots, strict=True)],
        palace.scoring_start,
        "door" if palace.scoring_start == palace.door else "scored first",
    )


def _face(slot: Slot | None) -> object:
    return slot and (slot.arrival, slot.face_down, slot.strength)


def _room(room: Room, leaders: tuple[int, ...], changed: bool, cast: Cast) -> Tile:
    if not pieces(room):
        return Tile("empty", changed=changed)
    text = f"{_SHORT_AREAS.get(room.seal, room.seal)} + {room.ducats}" if room.seal and room.ducats else pieces(room)[0]
    note = "shared" if leaders[1:] else "".join(map(cast.colour, leaders))
    return Tile(f"({text})" if room.face_down else text, cast.colour(leaders[0]) if leaders else "", note, changed)


def _slot(slot: Slot | None, changed: bool, cast: Cast) -> Tile:
    if slot is None:
        return Tile("", changed=changed)
    counts = not slot.face_down and (slot.strength or slot.card[-1].isdigit())
    family = cast.colour(slot.owner) if slot.owner else NEUTRAL_FAMILY
    return Tile(shortened(cast.card_in(slot), 12), family if counts else "", changed=changed)
