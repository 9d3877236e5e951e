"""Games against bots: every choice can be clicked, and what the page is told is what happened."""

import json

import pytest

from intrigo_balance import replay

EVERYTHING = {
    "first_player": "trailing_chooses", "turn_order": "snake", "draft": "alternate", "deck.keep_own": [4],
    "board.door_moves": 3, "scoring.ties": "both", "influence.powers": "optional", "influence.reuse": True,
    "money.income": 3, "money.boost_price": 1, "money.bank": "unlimited", "market.point_price": 3, "market.trade": 1,
    "cards.thief.power": "steal_ducats", "cards.gondolier.reach": 3, "victory.max_rounds": 3,
}  # fmt: skip
LARGEST = {
    "players": 4, "deck.family_values": [1, 2, 3, 4, 5, 6, 7], "deck.neutral_values": [2, 3, 3, 4],
    "victory.max_rounds": 1,
}  # fmt: skip
SIX = {"players": 6, "deck.neutral_values": [2, 2, 3, 3, 4, 4], "draft": "none", "victory.max_rounds": 2}


def leaves(node):
    return {node} if isinstance(node, str) else set().union(*map(leaves, node["next"].values()))


@pytest.mark.parametrize("rules", [EVERYTHING, LARGEST, SIX], ids=["everything", "32 rooms", "6 players"])
def test_the_clicks_are_exactly_the_legal_choices(open_page, rules):
    page, phases = open_page("fan_cards", rules), set()

    def check(view):
        assert leaves(view["clicks"]) == set(page.session.game.table.choices())
        phases.add(view["table"]["phase"])

    view = page.play(until=check)
    game = replay(view["recordPath"])
    assert game.over
    assert game.winner == view["table"]["winner"]
    assert list(game.rounds[-1].purses) == [player["purse"] for player in view["table"]["players"]]
    assert [event["seat"] for event in view["log"] if event["kind"] == "move"] == [
        move.seat for played in game.rounds for move in played.moves
    ]
    assert phases >= ({"Draft", "Placing", "Market"} if rules is EVERYTHING else {"Placing"})


def test_the_scoring_is_shown_room_by_room_from_the_door(open_page):
    page = open_page(rules={"board.door_moves": 5})
    view = page.play_to(3, "Draft")
    told = zip(view["log"][-len(view["frames"]) :], view["frames"], strict=True)
    rooms = [(int(event["marks"][0][5:]), frame) for event, frame in told if event["kind"] == "room"]
    assert [room for room, _ in rooms] == [*range(6, 17), *range(1, 6)]
    points = [sum(sum(player["points"]) for player in frame["players"]) for _, frame in rooms]
    assert points == sorted(points)
    assert points[0] < points[-1] == sum(sum(player["points"]) for player in view["table"]["players"])


def test_undo_goes_back_choice_by_choice_to_the_start(open_page):
    page, seen = open_page("market"), []
    page.play(until=lambda view: seen.append(view) or view["table"]["round"] == 2)
    for earlier in reversed(seen[:-1]):
        view = page.do("undo")
        assert [view[key] for key in ("table", "clicks", "log")] == [earlier[key] for key in ("table", "clicks", "log")]
    assert not page.view["canUndo"]
    assert page.send("undo").json() == {"error": "There is no move to take back."}


def test_an_illegal_move_is_explained_and_changes_nothing(open_page):
    page = open_page()
    view = page.play_to(1)
    taken = next(number for number, laid in enumerate(view["table"]["slots"], 1) if laid)
    move = f"{view['table']['hand'][0]} {taken}"
    answer = page.send("move", move=move)
    assert (answer.status_code, answer.json()["error"]) == (400, f"'{move}' is not allowed: slot {taken} is taken.")
    assert page.get("game") == {**view, "frames": []}


def test_a_move_from_a_tab_that_is_behind_is_refused(open_page):
    page = open_page()
    old, move = page.view["revision"], page.any_move()
    page.do("move", move=move)
    page.do("undo")
    answer = page.send("move", move=move, revision=old)
    assert answer.status_code == 409
    assert "another tab" in answer.json()["error"]
    assert not page.get("game")["canUndo"]


def test_the_seat_and_the_opponents_can_be_chosen(open_page):
    page = open_page(bots="untrained")
    view = page.do("new", seat=4, bots="random")
    assert [seat["name"] for seat in view["box"]["seats"]] == ["Pink", "Green", "Blue", "You"]
    assert page.get("menu")["bots"] == "random"
    assert "from 1 to 4" in page.send("new", seat=5, bots="random").json()["error"]


def test_a_request_cannot_name_a_file_to_run(open_page, tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert open_page().send("new", seat=1, bots=f"{bot}:Bot").status_code == 400
    assert not (tmp_path / "ran").exists()


def test_an_own_bot_that_fails_leaves_the_game_as_it_was(open_page, tmp_path):
    source = "class Bot:\n def choose(self, view, choices, rng):\n  return choices[0] if view.drafting else 'dance'"
    (bot := tmp_path / "bot.py").write_text(source)
    page = open_page(seat=1, bots=f"{bot}:Bot")
    view = page.play_to(1)
    assert "chose 'dance'" in page.send("move", move=page.any_move()).json()["error"]
    assert page.get("game")["table"] == view["table"]


def test_the_changed_rules_and_new_cards_are_described(open_page):
    box = open_page("fan_cards").view["box"]
    assert box["piles"]["bishop"] == {
        "power": "change_strength", "text": "Adds 2 to the strength of a family card beside it.",
    }  # fmt: skip
    assert "A new card, the bishop, adds 2" in json.dumps(box["changes"])


def test_a_closed_pile_says_why(open_page):
    rules = {"draft": "none", "costs.thief": [2], "house_rules.closed_pile": "on"}
    closed = open_page(rules=rules, seat=1).view["clicks"]["closed"]
    assert closed["pile:thief"] == "The thief is too dear at 2 ducats: you have 1."
    assert closed["pile:guard"] == "The guard has no free slot from which its power could be used."
    page = open_page(rules=rules, seat=2)
    assert page.view["clicks"]["closed"]["pile:assassin"].startswith("“Closed pile” forbids it: One pile is closed")
    assert "pile:guard" not in page.view["clicks"]["closed"]
