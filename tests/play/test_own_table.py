"""Entering a real game: seals, unknown hands, names and colours, and a start in the middle."""

import pytest

from intrigo_balance import replay

SEALS = ["trade", "trade", "trade", "craft", "craft", "church", "church", "military"]


def draw(page, seals=SEALS):
    for area in seals:
        page.do("move", move=area)
    return page.view


def test_a_whole_game_with_unknown_hands_is_entered_and_taken_back(real_table):
    page = real_table(
        {"deck.family_values": [3], "first_player": "trailing_chooses", "market.trade": 1, "victory.max_rounds": 2}
    )
    view = page.play()
    game = replay(view["recordPath"])
    assert view["over"]
    assert [(player.name, player.colour) for player in game.players] == [
        ("Ann", "red"), ("<b>Bo</b>", "pink"), (None, "black"), ("Dé", "blue"),
    ]  # fmt: skip
    while page.view["canUndo"]:
        page.do("undo")
    assert page.view["log"] == []
    assert page.view["clicks"]["prompt"] == "Which seal was drawn for room 1?"


def test_only_seals_in_the_bag_are_offered_and_half_a_refill_is_saved(real_table, open_page):
    view = draw(real_table(), SEALS[:3])
    assert "area:trade" not in view["clicks"]["next"]
    assert [room["seal"] for room in view["table"]["rooms"][:7:2]] == ["trade", "trade", "trade", None]
    page = open_page(seat=None, bots=None, seed=None)
    assert page.view["clicks"] == view["clicks"]
    assert page.send("move", move="trade").status_code == 400
    draw(page, SEALS[3:])
    assert page.do("undo")["clicks"]["prompt"] == "Which seal was drawn for room 15?"


def test_cards_go_by_the_real_colours(real_table):
    page = real_table()
    draw(page)
    view = page.do("move", move="pink3 5")
    assert view["box"]["deck"]["pink3"]["colour"] == "red"
    assert view["log"][-1]["text"] == "Ann places red 3 in slot 5"
    assert "hand:pink3" not in view["clicks"]["next"]


def test_hands_can_be_remembered_during_a_round_and_after_it(real_table):
    page = real_table({"money.starting_ducats": 0})
    draw(page)
    assert page.view["whyNoHint"] == "A hint needs every card that Ann holds. Choose “Enter hands”."
    view = page.do("hands", hands=[["red2", "red3", "red4", "yellow3"], [], [], []])
    assert view["table"]["hand"] == ["red2", "red3", "red4", "yellow3"]
    assert view["whyNoHint"] is None
    refusal = page.send("hands", hands=[["red2"], ["red2"], [], []]).json()["error"]
    assert refusal == "Those hands do not fit: they have blue 2 too often."
    page.do("move", move="yellow3 1")
    view = page.do("hands", hands=[["yellow3"], [], [], []])
    assert [each for each in view["unplayed"]["cards"] if each["seat"]] == [{"card": "yellow3", "seat": 1}]


def test_a_game_starts_from_a_position_in_mid_round(real_table):
    position = {
        "round": 4, "first": 2, "ducats": [0, 5, 1, 1], "points": [{"trade": 3}, {}, {}, {}],
        "rooms": {"1": "trade", "2": 3}, "cards": ["pink4 1", "blue2 9"],
    }  # fmt: skip
    table = real_table(position=position).view["table"]
    assert (table["round"], table["turn"], table["players"][0]["short"]) == (4, 4, 1)
    assert table["rooms"][0]["leaders"] == [1]


def test_a_position_that_cannot_be_is_refused_in_the_real_colours(open_page):
    wishes = {
        "names": [""] * 4,
        "colours": ["red", "pink", "black", "blue"],
        "position": {"points": [{"trade": 4}, {}, {}, {}]},
    }
    error = open_page().send("table", **wishes).json()["error"]
    assert error == "This game cannot start: with these points seat 1 (red) has won already."


@pytest.mark.parametrize(
    ("position", "said"),
    [
        ({"cards": ["pink4 1", "pink4 2"]}, "the board has red 4 more often than the deck does."),
        ({"cards": ["pink4 1", "guard 2"]}, "the size of each hand depends on who hired the guard in slot 2: choose"),
        ({"cards": ["pink4 1"], "held": [3, 4, 4, 0]}, "“Cards still held” adds up to 11, but there are 15 family"),
        ({"cards": ["pink4 1"], "turn": 3}, "2 turns cannot have put 1 card there: check the board, “First player”"),
        ({"turn": 2}, "“Next to move” is 2, but no card is on the board, and “First player” is 1."),
    ],
)
def test_a_refusal_names_the_forms_fields_and_not_the_records_keys(open_page, position, said):
    wishes = {"names": [""] * 4, "colours": ["red", "pink", "black", "blue"], "position": {"rooms": {}, **position}}
    assert open_page().send("table", **wishes).json()["error"].startswith(f"This game cannot start: {said}")


def test_who_gave_a_called_card_is_kept_when_hands_are_entered(real_table):
    page = real_table()
    draw(page)
    assert page.do("move", move="courtesan 1 2 red4")["unplayed"]["calls"] == [{"card": "red4", "seat": None}]
    page.do("hands", hands=[[]] * 4, givers=[4])
    view = page.do("hands", hands=[["pink2"], [], [], []])
    assert view["unplayed"]["calls"] == [{"card": "red4", "seat": 4}]
    assert view["log"][-1]["text"].endswith("blue 4 goes from Dé's hand to slot 2")


def test_a_hint_needs_no_more_cards_than_a_call_may_have_left(real_table):
    page = real_table()
    draw(page)
    page.do("move", move="courtesan 1 2 red4")
    assert page.do("hands", hands=[[], ["pink2", "pink3"], [], []])["whyNoHint"]
    assert page.do("hands", hands=[[], ["pink2", "pink3", "pink4"], [], []])["whyNoHint"] is None


def test_a_position_is_corrected_and_the_moves_since_stay(real_table):
    position = {"round": 4, "ducats": [0, 5, 1, 1], "rooms": {"1": "trade"}, "cards": ["pink4 1"]}
    page = real_table(position=position)
    start = page.do("move", move="blue2 9")["start"]
    assert start["position"] == position
    view = page.do("correct", **{**start, "names": ["Anna", "", "", ""], "position": {**position, "round": 5}})
    assert (view["table"]["round"], view["table"]["slots"][8]["card"]) == (5, "blue2")
    assert replay(view["recordPath"]).players[0].name == "Anna"
    error = page.send("correct", **{**start, "position": {**position, "cards": ["pink4 9"]}}).json()["error"]
    assert error.startswith("Undo the moves that do not fit")
    assert page.get("game")["table"] == view["table"]
