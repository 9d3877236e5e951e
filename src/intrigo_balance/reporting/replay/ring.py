"""The palace as a ring: rooms as boxes, clockwise from the door at the top left, with the slots between."""

from collections.abc import Sequence

from intrigo_balance.reporting.replay.words import card_in, family, pieces
from intrigo_balance.rules.records import Outcome, ScoredRoom, Slot

_BOX = 17
_GAP = 13
_MOST_ACROSS = 3  # as many boxes and gaps as fit in 80 columns
_STEM = _BOX // 2
_NOBODY = {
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


def draw_ring(rooms: Sequence[ScoredRoom], slots: Sequence[Slot]) -> list[str]:
    """Plain lines, in characters that each have one ASCII stand-in."""
    cells = _cells(len(rooms))
    # A seal and ducats on one room need a line each, and its whole row grows with it.
    heights = [3] * (max(row for row, _ in cells) + 1)
    for (row, _), scored in zip(cells, rooms, strict=True):
        heights[row] = max(heights[row], 2 + len(pieces(scored.room)))
    tops = [2 + sum(heights[:row]) + row for row in range(len(heights))]

    sheet = _Sheet()
    sheet.write(0, 0, "door".center(_BOX), "▼".center(_BOX))
    for number, ((row, column), scored) in enumerate(zip(cells, rooms, strict=True), 1):
        sheet.write(tops[row], column * (_BOX + _GAP), *_box(number, scored, heights[row]))
    for number, slot in enumerate(slots, 1):
        (row, column), (next_row, _) = sorted([cells[number - 1], cells[number % len(cells)]])
        left = column * (_BOX + _GAP)
        if row == next_row:
            sheet.write(tops[row], left + _BOX, f"slot {number}".center(_GAP))
            sheet.write(tops[row] + 1, left + _BOX - 1, f"├{f' {card_in(slot)} '.center(_GAP, '─')}┤")
        else:
            label = f"slot {number}".rjust(_STEM - 1)
            sheet.write(tops[next_row] - 1, left, f"{label} │ {card_in(slot)}")
    return sheet.lines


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


def _box(number: int, scored: ScoredRoom, height: int) -> list[str]:
    inside = _BOX - 2
    held = [f"({piece})" if scored.room.face_down else piece for piece in pieces(scored.room)]
    result = f"to {family(scored.winner)}" if scored.winner else _NOBODY[scored.outcome]
    return [
        f"┌{f' room {number} '.center(inside, '─')}┐",
        *(f"│{line.center(inside)}│" for line in [*(held or ["empty"]), ""][: height - 2]),
        f"└{(f' {result} ' if held else '').center(inside, '─')}┘",
    ]
