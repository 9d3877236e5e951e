"""Hints and the tutor, where the rules alone say which move is best."""

from types import SimpleNamespace

import pytest

from intrigo_balance import load_variant
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.play.narration import Narrator, as_advice
from intrigo_balance.records import Player, Table
from intrigo_balance.rules.state import PLACING

CARDS = ["green2", "green3", "green4", "blue2", "blue3", "blue4", "red2", "red3", "red4", "yellow2", "yellow3"]


@pytest.fixture
def last_move(open_page):
    """You hold pink 4 and yellow 4. Pink 4 in the one free slot wins the game, and yellow 4 hands it to green."""
    page = open_page(seat=1)
    laid = ["pink2", "pink3", "yellow3", *CARDS]
    position = {
        "round": 5, "ducats": [0, 0, 0, 0], "points": [{"trade": 3}, {"craft": 3}, {}, {}], "turn": 1,
        "rooms": {"1": "trade", "7": "craft"}, "held": [2, 0, 0, 0], "piles": {"thief": 2},
        "cards": [f"{card} {slot}" for slot, card in enumerate([*laid[:11], "thief", *laid[11:]], 2)],
    }  # fmt: skip
    page.session.game.table = Table.start(load_variant("standard"), position=position)
    return page


def test_the_hint_finds_the_win(last_move):
    hints = last_move.send("hint").json()["hints"]
    assert [(hint["move"], hint["text"], hint["marks"], hint["chance"]) for hint in hints] == [
        ("pink4 1", "Place pink 4 in slot 1", ["slot:1"], 1),
        ("yellow4 1", "Place yellow 4 in slot 1", ["slot:1"], 0),
    ]


def test_equal_moves_are_one_hint_and_near_ones_are_level_with_the_best(open_page):
    page = open_page(seat=1)
    page.play_to(1)
    chances = dict(zip(page.session.game.table.next_decision().choices(), [0.3] * 4 + [0.29, 0.2], strict=False))
    page.coach._judges = [SimpleNamespace(judge=lambda _, choices, look: [chances.get(one, 0) for one in choices])]
    hints = page.send("hint").json()["hints"]
    assert [(hint["alike"], hint["isLevel"]) for hint in hints[:3]] == [(3, True), (0, True), (0, False)]


def test_the_tutor_warns_before_a_blunder_and_makes_no_move(last_move):
    warning = last_move.send("move", move="yellow4 1", tutor=True).json()
    assert warning == {"warning": {"text": "Place yellow 4 in slot 1", "marks": ["slot:1"], "chance": 0, "best": 1}}
    view = last_move.do("move", move="pink4 1", tutor=True)
    assert view["log"][-1]["text"] == "You win in round 5, with 4 points in trade"
    assert last_move.send("hint").status_code == 400


def test_the_tutor_is_off_unless_asked(last_move):
    assert last_move.do("move", move="yellow4 1")["table"]["winner"] == 2


def test_the_review_waits_for_the_end_and_shows_the_win_that_was_thrown_away(last_move):
    assert last_move.client.get("/api/review").status_code == 400
    last_move.do("move", move="yellow4 1")
    review = last_move.get("review")
    assert review["moments"][-1]["chances"] == [0, 1, 0, 0]
    assert [player["losses"]["own"] for player in review["players"]] == [1, None, None, None]
    (mistake,) = review["players"][0]["worst"]
    assert (mistake["throwsWin"], mistake["hand"]) == (True, ["pink4", "yellow4"])
    assert [player["short"] for player in mistake["before"]] == [1, 1, 4, 4]
    assert [mistake[move]["table"]["rooms"][0]["leaders"] for move in ("played", "better")] == [[], [1]]


def test_advice_says_whose_card_is_called_only_if_it_is_yours(open_page):
    page = open_page(seat=1)
    hand, game = page.play_to(1)["table"]["hand"], page.session.game
    for move in (move for move in game.table.choices() if move.startswith("courtesan 1 2 ")):
        text = game.story.advice(game.table.state, game.notation.read(PLACING, move)[0]).text
        assert ("from your hand" if move.split()[-1] in hand else "from somebody's hand") in text


def test_the_review_tells_of_a_win_that_was_passed_up_in_the_market(real_table):
    cards = [f"{card} {slot}" for slot, card in enumerate(["pink3", "pink4", *CARDS, "yellow3", "yellow4"], 2)]
    position = {"points": [{"craft": 3}, {}, {}, {}], "rooms": {}, "cards": cards, "turn": 4}
    page = real_table({"market.point_price": 1, "market.can_win": True}, position)
    page.do("move", move="pink2 1")
    page.do("move", move="pass")
    page.coach._judges = Adviser(page.session.game.table.variant), {}  # these rules need not be learned
    (said,) = page.get("review")["players"][0]["others"]
    assert said.startswith("round 1, in the market: pass")
    assert said.endswith("buy craft would have won.")


def test_there_are_hints_in_every_phase(open_page):
    page = open_page(
        rules={"market.point_price": 1, "money.income": 2, "first_player": "trailing_chooses"}, seat=2, bots="expert"
    )
    phases = set()

    def check(view):
        hints = page.send("hint").json()["hints"]
        chances = [hint["chance"] for hint in hints]
        assert {hint["move"] for hint in hints} <= set(page.session.game.table.choices())
        assert 1 >= chances[0] == max(chances) >= min(chances) >= 0
        assert (view["table"]["first"] is None) == (view["table"]["phase"] == "First player")
        phases.add(view["table"]["phase"])
        return len(phases) == 4

    page.play(until=check)
    assert phases == {"Draft", "Placing", "Market", "First player"}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("you passes", "You pass"),
        ("you places blue 3 in slot 5 and boosts it to 4", "You place blue 3 in slot 5 and boost it to 4"),
        ("Room 3: Red takes trade; you gets trade too", "Room 3: Red takes trade; you get trade too"),
        ("Red hires: blue 3 goes from you's hand", "Red hires: blue 3 goes from your hand"),
        ("Red names you to start", "Red names you to start"),
    ],
)
def test_verbs_agree_with_you(words, said):
    assert Narrator([Player("pink"), Player("red")], you=1).sentence(words) == said
    assert as_advice("trades 2 points in trade for one in craft") == "trade 2 points in trade for one in craft"
