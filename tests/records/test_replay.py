"""The drawing of a game, and the example in the manual."""

import io
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from rich.console import Console
from rules.tables import games, review

from intrigo_balance.catalog.game import FAMILIES
from intrigo_balance.records import Outcome, Palace, Room, ScoredRoom, Slot, check_record, record_at
from intrigo_balance.reporting.replay import print_game
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.reporting.replay.ring import draw_ring
from intrigo_balance.reporting.replay.rounds import _Round

MANUAL = Path(__file__).parents[2] / "docs" / "records.md"


def drawn(record, title="Game", encoding="utf-8", **options):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
    console = Console(file=stream, width=80, legacy_windows=False, **({"color_system": None} | options))
    print_game(console, check_record(record, "x"), title)
    stream.seek(0)
    return stream.read()


def test_the_review_round_in_words():
    text = " ".join(drawn(review()).split())
    assert "7. blue hires the assassin for 1 ducat into slot 8: yellow2 in slot 7 is turned face down" in text
    assert "room 5 yellow4 v blue3 nobody: yellow is stronger" in text
    assert "room 7 blue2 v (yellow2) blue takes craft" in text
    assert text.endswith("The record stops after round 1. Nobody has won yet.")


@pytest.mark.parametrize("record", games("legal_games")[::12] + games("house_games")[::12])
def test_a_game_fits_80_columns_of_ascii(record):
    text = drawn(record, encoding="ascii")
    assert max(map(len, text.splitlines())) <= 80
    assert "?" not in text
    assert text.count("After round") == len(record["rounds"])
    assert (f"Seat {record['winner']} (" in text) == bool(record["winner"])


@pytest.mark.parametrize("size", range(4, 33, 2))
def test_the_ring_goes_clockwise_from_the_door(size):
    rooms = tuple(Room("agriculture", 100_000 * (room % 5 == 0)) for room in range(size))
    palace = Palace(rooms, (Slot("yellow9", face_down=True),) * size)
    lines = draw_ring(palace, [ScoredRoom(room, Outcome.TIED) for room in rooms], Cast())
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
    example, joined = re.findall(r"```json\n(.*?)```", manual, re.S)
    (ring,) = re.findall(r"```text\n( +door\n.*?)```", manual, re.S)
    (tmp_path / "friday.json").write_text(example)
    assert ring in drawn(record_at(tmp_path / "friday.json", 1)[0])
    assert drawn(json.loads(joined)).endswith("round 4: pink is to move. Nobody has won yet.\n")


_WHO = "(pink|green|blue|red|white|black)"


def _add_up(line, purses, points):
    """As a reader would, who keeps score from the words alone."""
    line = re.sub(r"(?<=\d),(?=\d)", "", line)
    if line.startswith("Income"):
        purses.update({who: int(ducats) for who, ducats in re.findall(rf"{_WHO} (\d+)", line)})
    elif actor := re.match(rf"(?:\d+\. )?{_WHO} (places|hires|buys|trades)", line):
        who, price = actor[1], int((re.search(r"for (\d+) ducat", line) or "00")[1])
        purses[who] -= price
        if found := re.search(rf"(?:(\d+) ducats? from room \d+|the price) go(?:es)? to {_WHO}", line):
            purses[found[2]] += int(found[1] or price) - int((re.search(r"hands back (\d+)", line) or "00")[1])
        if found := re.search(r"(?:buys a point|trades (\d) points? in (\w+) for one) in (\w+)", line):
            points[who, found[3]] += 1
            points[who, found[2]] -= int(found[1] or 0)
    elif line.startswith("room"):
        for who, area in re.findall(rf"{_WHO} (?:takes|gets) ([a-z]+)", line):
            points[who, area] += 1
        if found := re.search(rf"{_WHO} takes (?:\w+ and )?(\d+) ducat", line):
            purses[found[1]] += int(found[2]) - int((re.search(r"hands back (\d+)", line) or "00")[1])
        for who, ducats in re.findall(rf"{_WHO} (\d+)", line.partition("the bank pays")[2]):
            purses[who] += int(ducats)


@pytest.mark.parametrize("name", ["legal_games", "house_games"])
def test_what_is_told_adds_up_to_the_records_own_ducats_and_points(name):
    for record in games(name):
        game, text = check_record(record, "x"), []
        for before, played in zip((None, *game.rounds), game.rounds, strict=False):
            text.append("\n".join(line for lines, _ in _Round(game, played, Cast()).parts(before) for line in lines))
        families = FAMILIES[: game.variant.players]
        purses, points = Counter(dict(zip(families, game.variant.starting_purses, strict=True))), Counter()
        for told, entry in zip(text, record["rounds"], strict=True):
            assert max(map(len, told.splitlines())) <= 80
            for line in re.sub(r"\n {7,}", " ", told).splitlines():
                _add_up(" ".join(line.split()), purses, points)
            assert [purses[who] for who in families] == entry["ducats"]
            held = zip(families, entry["points"], strict=True)
            assert points == Counter({(who, area): number for who, areas in held for area, number in areas.items()})


def told(rules, moves, **keys):
    entry = {"seals": review()["rounds"][0]["seals"], "moves": moves, "unfinished": True}
    return " ".join(drawn({"format": 1, "rules": rules, "rounds": [entry], **keys}).split())


@pytest.mark.parametrize(
    ("card", "move", "words"),
    [
        ({"power": "steal_ducats"}, "6 6", "1 ducat from room 6 goes to green"),
        ({"power": "steal_ducats"}, "6 7", "room 7 (craft) is turned face down"),
        ({"power": "claim_room"}, "6 7", "green claims"),
        ({"power": "change_strength", "amount": -2}, "6 5", "blue3 in slot 5 now counts as 1"),
        ({"power": "turn_down", "paid_to": "victim"}, "6 5", "face down; the price goes to blue"),
        ({"power": "move_door"}, "6 7", "scoring starts ▼ ┌──── room 7"),
        ({"power": "move_card"}, "6 5 9", "blue3 moves from slot 5 to slot 9"),
        ({"power": "call"}, "6 7 red2", "red2 goes from somebody's hand to slot 7"),
        ({"protects": True}, "6", "blue3*"),
        ({"strength": 2}, "6", "slot 6 │ grandin.=2"),
    ],
)
def test_a_new_card_is_told_by_its_power(card, move, words):
    rules = {"cards": {"grandinquisitor": card}, "costs": {"grandinquisitor": [1]}}
    assert words in told(rules, ["blue3 5", f"grandinquisitor {move}"])


def test_real_names_and_colours_with_unknown_hands_in_an_unfinished_round():
    people = {"names": ["Ann", "[red]Bo", "Ann", None], "colours": ["red", "white", "pink", "blue"]}
    text = told({"money": {"boost_price": 1}}, ["pink3+1 5"], **people)
    assert "Ann (red) places red3 in slot 5 and boosts it to 4 for 1 ducat" in text
    assert "holds red3 ? ? ?" in text
    assert text.endswith("The record stops in round 1: [red]Bo is to move. Nobody has won yet.")


def test_a_starting_position_is_shown():
    position = {"round": 4, "door": 3, "points": [{"craft": 2}, {}, {}, {}], "rooms": {"3": 5}, "cards": ["red4 2"]}
    text = " ".join(drawn({"format": 1, "position": position, "rounds": [{"unfinished": True}]}).split())
    assert "At the start ducats trade military church agriculture craft points seat 1 pink 1 - - - - 2 2" in text
    assert "Door is at room 3" in text
    assert "The record stops in round 4: green is to move." in text


def test_the_new_ways_to_win_and_the_named_first_player():
    chosen = [
        next(record for record in games("house_games") if wanted in json.dumps(record))
        for wanted in ('"condition": "total_points"', '"condition": "pattern"', "trailing_chooses")
    ]
    for record, words in zip(
        chosen, (r"points? in all\.", r"the pattern [0-9-]+: \d+ in", "First .* names"), strict=True
    ):
        assert re.search(words, " ".join(drawn(record).split()))
