"""Offering a deal, and being offered one."""

import pytest

from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.records.objections import find_choice


def leaves(node):
    return [node] if isinstance(node, str) else [leaf for each in node["next"].values() for leaf in leaves(each)]


def moves_of(page):
    return [move for played in page.session.game.table.game.rounds for move in played.moves]


@pytest.fixture
def dealing(open_page):
    return lambda: open_page("deals", {"money.starting_ducats": 3}, bots="untrained")


@pytest.fixture
def asked(dealing):
    """A bot is about to move, and has something to propose."""
    page = dealing()
    while not page.view["clicks"].get("intention"):
        page.do("move", move=good_move(page))
    return page


def good_move(page):
    table = page.session.game.table
    return table.next_decision().text(BuiltInBot(table.variant, parse_bot("untrained"), None, 0).choose(table.state))


def test_who_haggles_is_heard_before_every_move_that_they_could_pay_for(dealing):
    page = dealing()
    while page.view["table"]["phase"] == "Draft":
        page.do("move", move=good_move(page), haggles=True)
    for seat in (1, 2, 3, 4):
        assert (page.view["table"]["turn"], "intention" in page.view["clicks"]) == (seat, seat != 2)
        page.do("move", move=good_move(page) if seat == 2 else "No deal", haggles=True)


def test_a_proposal_can_be_taken_undone_and_turned_down(asked, dealing):
    before, done = asked.view, len(moves_of(asked))
    assert "is about to" in before["clicks"]["intention"]
    assert dealing().view["clicks"] == before["clicks"]  # after a restart too
    page = dealing()
    proposal = next(leaf for click, leaf in before["clicks"]["next"].items() if "ducat" in click)
    page.do("move", move=proposal)
    assert moves_of(page)[done].deals == ((2, int(proposal.split()[-4])),)
    assert "; you pay" in page.view["log"][len(before["log"])]["text"]
    while len(moves_of(page)) > done:
        page.do("undo")
    assert page.view["clicks"] == before["clicks"]
    page.do("move", move="No deal")
    assert 2 not in dict(moves_of(page)[done].deals)


def test_the_bot_turns_down_what_it_would_lose_by(asked):
    game = asked.session.game
    table, seat = game.table, game.table.seat - 1
    offers = [leaf for leaf in leaves(asked.view["clicks"]) if " for 1 " in leaf]
    moves = [find_choice(table.notation, table.state, offer) for offer in offers]
    gains = BuiltInBot(table.variant, parse_bot("untrained"), None, 0).gains(table.state, seat, seat, moves[0], moves)
    assert asked.send("move", move=offers[gains.index(min(gains))]).json()["error"].endswith("turns that offer down.")
    assert game.table is table


def test_nothing_else_can_be_done_or_learned_on_a_bots_turn(asked):
    table = asked.session.game.table
    assert asked.send("hint").status_code == 400
    answers = {asked.send("move", move=move, tutor=True, listens=True).json()["error"] for move in table.choices()[:3]}
    assert {answer.partition(" is not allowed")[2] for answer in answers} == {
        ": that is no deal that you can offer now."
    }
    cards = {click for click in asked.view["clicks"]["next"] if click.startswith(("card:", "hand:"))}
    assert len(cards) <= 1  # the one that was announced


def test_an_offer_to_the_user_can_be_taken_but_not_made_up(dealing):
    page, offer = dealing(), None
    while not offer:
        move = "No deal" if page.view["clicks"].get("intention") else good_move(page)
        answer = page.send("move", move=move, listens=True).json()
        offer, page.view = answer.get("offer"), page.view if "offer" in answer else answer
    assert "offers you" in offer["title"]
    terms, done = offer["move"][offer["move"].index(" for ") :], len(moves_of(page))
    assert "nobody has made that offer" in page.send("move", move=move + terms).json()["error"]
    page.do("move", move=offer["move"])
    assert moves_of(page)[done].seat == 2 and moves_of(page)[done].deals


def test_a_deal_at_a_real_table_is_entered_before_its_move(real_table):
    page = real_table({"deals": "ducats"})
    page.play_to(1)
    terms = page.view["clicks"]["next"]["button:Enter a deal"]["next"]["seat:2"]["next"]["button:1 ducat"]
    assert page.do("move", move=terms)["clicks"]["prompt"].startswith("<b>Bo</b> pays 1 ducat.")
    assert "pays" not in page.do("undo")["clicks"]["prompt"]
    page.do("move", move=terms)
    page.do("move", move=page.view["clicks"]["next"]["hand:pink4"]["next"]["slot:1"])
    assert [player["purse"] for player in page.view["table"]["players"]] == [2, 0, 1, 1]
    assert page.session.game.table.record["rounds"][0]["deals"] == [{"move": 1, "payer": 2, "ducats": 1}]
