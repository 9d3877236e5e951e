"""The drawing of a game, and the example in the manual."""

import io
import re
from pathlib import Path

import pytest
from rich.console import Console
from rules.tables import games, review

from intrigo_balance.reporting.replay import print_game
from intrigo_balance.reporting.replay.ring import draw_ring
from intrigo_balance.rules.records import Outcome, Room, ScoredRoom, Slot, check_record, record_at

MANUAL = Path(__file__).parents[2] / "docs" / "records.md"


def drawn(record, title="Game", encoding="utf-8", **options):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
    console = Console(file=stream, width=120, legacy_windows=False, **({"color_system": None} | options))
    print_game(console, check_record(record, "x"), title)
    stream.seek(0)
    return stream.read()


def test_the_review_round_in_words():
    text = " ".join(drawn(review()).split())
    assert "7. blue hires the assassin for 1 ducat into slot 8: yellow2 in slot 7 is turned face down" in text
    assert "room 5 yellow4 v blue3 nobody: yellow is stronger" in text
    assert "room 7 blue2 v (yellow2) blue takes craft" in text
    assert text.endswith("The record stops after round 1. Nobody has won yet.")


@pytest.mark.parametrize("record", games("legal_games")[::6])
def test_a_game_fits_80_columns_of_ascii(record):
    text = drawn(record, encoding="ascii")
    assert max(map(len, text.splitlines())) <= 80
    assert "?" not in text
    assert text.count("After round") == len(record["rounds"])
    assert (f"Seat {record['winner']} (" in text) == bool(record["winner"])


@pytest.mark.parametrize("size", range(4, 33, 2))
def test_the_ring_goes_clockwise_from_the_door(size):
    rooms = [ScoredRoom(Room("agriculture", 100_000 * (room % 5 == 0)), Outcome.TIED) for room in range(size)]
    lines = draw_ring(rooms, [Slot("yellow9", face_down=True)] * size)
    assert max(map(len, lines)) <= 80
    assert "\n".join(lines).count("(yellow9)") == size
    at = {
        (found[1], int(found[2])): (row, found.start())
        for row, line in enumerate(lines)
        for found in re.finditer(r"(room|slot) (\d+)", line)
    }
    assert min(at, key=at.get) == ("room", 1)
    assert at["room", 2][0] == at["room", 1][0]
    for slot in range(1, size + 1):
        first, last = sorted([at["room", slot], at["room", slot % size + 1]])
        assert first < at["slot", slot] < last


def test_colour_adds_nothing_but_colour():
    coloured = drawn(review(), color_system="256", force_terminal=True, no_color=False)
    assert re.search(r"\x1b\[[0-9;]+mblue3", coloured)
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == drawn(review())


def test_a_title_is_only_text():
    assert drawn(review(), "[red]Friday\x1b[2J").startswith("[red]Friday\n")


def test_the_example_in_the_manual_replays_as_shown(tmp_path):
    manual = MANUAL.read_text("utf-8")
    (example,) = re.findall(r"```json\n(.*?)```", manual, re.S)
    (ring,) = re.findall(r"```text\n( +door\n.*?)```", manual, re.S)
    (tmp_path / "friday.json").write_text(example)
    assert ring in drawn(record_at(tmp_path / "friday.json", 1)[0])
