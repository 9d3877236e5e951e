"""The palace as a ring: rooms as boxes, clockwise from the door at the top left, with the slots between."""

import string
from collections.abc import Sequence

from intrigo_balance.records import Outcome, Palace, Room, ScoredRoom
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.reporting.replay.words import pieces

_BOX = 17
_GAP = 13
_MOST_ACROSS = 3  # as many boxes and gaps as fit in 80 columns
_STEM = _BOX // 2
_LONGEST_CARD = 10
_NOBODY = {
    Outcome.OVERRULED: "by a rule",
    Outcome.TIED: "tie",
    Outcome.NEUTRAL: "nobody",
    Outcome.UNCONTESTED: "nobody",
    Outcome.FACE_DOWN: "face down",
    Outcome.NOT_SCORED: "not scored",
}


class _Sheet:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def write(self, top: int, left: int, *texts: str) -> None:
        for row, text in enumerate(texts, top):
            self.lines += [""] * (row + 1 - len(self.lines))
            line = self.lines[row].ljust(left)
            self.lines[row] = (line[:left] + text + line[left + len(text) :]).rstrip()


def draw_ring(palace: Palace, scoring: Sequence[ScoredRoom], cast: Cast) -> list[str]:
    """Plain lines, in characters that each have one ASCII stand-in. `scoring` is empty before the round's end."""
    size = len(palace.rooms)
    cells, rooms = _cells(size), [(palace.scoring_start - 1 + steps) % size for steps in range(size)]
    # A seal and ducats on one room need a line each, and its whole row grows with it.
    heights = [3] * (max(row for row, _ in cells) + 1)
    for (row, _), room in zip(cells, rooms, strict=True):
        heights[row] = max(heights[row], 2 + len(pieces(palace.rooms[room])))
    tops = [2 + sum(heights[:row]) + row for row in range(len(heights))]

    sheet = _Sheet()
    start = "door" if palace.scoring_start == palace.door else "scoring starts"
    sheet.write(0, 0, start.center(_BOX), "▼".center(_BOX))
    for (row, column), room in zip(cells, rooms, strict=True):
        fate = _fate(palace.rooms[room], scoring[room] if scoring else None, cast)
        sheet.write(tops[row], column * (_BOX + _GAP), *_box(room + 1, palace.rooms[room], fate, heights[row]))
    for place, slot in enumerate(rooms):
        (row, column), (next_row, _) = sorted([cells[place], cells[(place + 1) % size]])
        left, laid = column * (_BOX + _GAP), palace.slots[slot]
        card = shortened(cast.card_in(laid), _LONGEST_CARD) if laid else "free"
        if row == next_row:
            sheet.write(tops[row], left + _BOX, f"slot {slot + 1}".center(_GAP))
            sheet.write(tops[row] + 1, left + _BOX - 1, f"├{f' {card} '.center(_GAP, '─')}┤")
        else:
            label = f"slot {slot + 1}".rjust(_STEM - 1)
            sheet.write(tops[next_row] - 1, left, f"{label} │ {card}")
    return sheet.lines


def shortened(card: str, letters: int) -> str:
    """Only the name is cut, and the strength and marks after it stay."""
    marks = card.lstrip(string.ascii_lowercase)
    return card if len(card) <= letters else f"{card[: letters - len(marks) - 1]}.{marks}"


def _cells(rooms: int) -> list[tuple[int, int]]:
    """The row and column of each room, round the edge of a grid."""
    right = min(_MOST_ACROSS, rooms // 2) - 1
    bottom = rooms // 2 - right
    return [
        *((0, column) for column in range(right)),
        *((row, right) for row in range(bottom)),
        *((bottom, column) for column in range(right, 0, -1)),
        *((row, 0) for row in range(bottom, 0, -1)),
    ]


def _fate(room: Room, scored: ScoredRoom | None, cast: Cast) -> str:
    if scored is None:
        return f"{cast.colour(room.claimed_by)} claims" if room.claimed_by else ""
    if scored.winner and scored.shared_with:
        return f"{cast.colour(scored.winner)} + {cast.colour(scored.shared_with)}"
    return f"to {cast.colour(scored.winner)}" if scored.winner else _NOBODY[scored.outcome]


def _box(number: int, room: Room, fate: str, height: int) -> list[str]:
    inside = _BOX - 2
    held = [f"({piece})" if room.face_down else piece for piece in pieces(room)]
    return [
        f"┌{f' room {number} '.center(inside, '─')}┐",
        *(f"│{line.center(inside)}│" for line in [*(held or ["empty"]), ""][: height - 2]),
        f"└{(f' {fate} ' if held and fate else '').center(inside, '─')}┘",
    ]
