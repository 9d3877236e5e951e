"""Offering a deal, and being offered one."""

import copy

import pytest
from playing import changed

from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.play.bargaining import Intention, nameable
from intrigo_balance.play.clicks import offer_tree
from intrigo_balance.play.narration import Narrator
from intrigo_balance.play.story import Story
from intrigo_balance.records import Table
from intrigo_balance.records.objections import find_choice
from intrigo_balance.rules.bargains import payment
from intrigo_balance.rules.state import PLACING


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


def test_the_bot_takes_an_offer_only_if_it_gains(asked, monkeypatch):
    table, done, clicks = asked.session.game.table, len(moves_of(asked)), asked.view["clicks"]
    offer = next(leaf for leaf in leaves(clicks) if leaf not in clicks["next"].values())
    monkeypatch.setattr(BuiltInBot, "gains", lambda *given: [-0.1] * len(given[-1]))
    assert asked.send("move", move=offer).json()["error"].endswith("turns that offer down.")
    assert asked.session.game.table is table
    monkeypatch.setattr(BuiltInBot, "gains", lambda *given: [0.1] * len(given[-1]))
    asked.do("move", move=offer)
    assert 2 in dict(moves_of(asked)[done].deals)


def test_nothing_else_can_be_done_or_learned_on_a_bots_turn(asked):
    table = asked.session.game.table
    assert asked.send("hint").status_code == 400
    answers = {asked.send("move", move=move, tutor=True, listens=True).json()["error"] for move in table.choices()[:3]}
    assert {answer.partition(" is not allowed")[2] for answer in answers} == {
        ": that is no deal that you can offer now."
    }
    cards = {click for click in asked.view["clicks"]["next"] if click.startswith(("card:", "hand:"))}
    assert len(cards) <= 1  # the one that was announced
    piles = {f"pile:{pile}" for pile in asked.view["box"]["piles"]}
    assert piles - asked.view["clicks"]["next"].keys() <= asked.view["clicks"]["closed"].keys()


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


def test_a_deal_at_a_real_table_is_entered_before_its_move(real_table, open_page):
    page = real_table({"deals": "ducats"})
    page.play_to(1)
    terms = page.view["clicks"]["next"]["button:Enter a deal"]["next"]["seat:2"]["next"]["button:1 ducat"]
    assert page.do("move", move=terms)["clicks"]["prompt"].startswith("<b>Bo</b> pays 1 ducat.")
    assert "pays" not in page.do("undo")["clicks"]["prompt"]
    page.do("move", move=terms)
    page = open_page(rules={"deals": "ducats"})  # a restart keeps the terms
    page.do("move", move=page.view["clicks"]["next"]["hand:pink4"]["next"]["slot:1"])
    assert [player["purse"] for player in page.view["table"]["players"]] == [2, 0, 1, 1]
    assert page.session.game.table.record["rounds"][0]["deals"] == [{"move": 1, "payer": 2, "ducats": 1}]


def dealt(rules):
    return Table.start(changed({"deals": "ducats", "draft": "none", "money.starting_ducats": 4, **rules})).deal_from(1)


def askable(table, announced):
    return nameable(table, 1, find_choice(table.notation, table.state, announced))


def test_the_offers_that_can_be_made_do_not_depend_on_the_movers_unseen_card():
    start, found = dealt({"secret_plays": 1}), []
    *unseen, announced = sorted(set(start.hand(1).known))[:3]
    for card in unseen:
        table = start.choose(f"{card}* 1")
        for seat in (2, 3, 4):
            table = table.choose(f"{table.hand(seat).known[0]} {seat}")
        found.append(askable(table, f"{announced} 9"))
    assert found[0] == found[1] != []


def test_the_offers_that_can_be_made_do_not_depend_on_a_hand_that_a_rule_reads():
    table = dealt({"house_rules.odd": {"says": "Odd.", "may_hire": "sum(c.value for c in player.hand) % 2 == 0"}})
    announced, *others = table.hand(1).known
    ours, theirs = next((a, b) for a in others for b in table.hand(3).known if (int(a[-1]) + int(b[-1])) % 2)
    twin = copy.deepcopy(table.record)
    for hands in (twin["rounds"][0]["packs"], twin["rounds"][0]["picks"]):
        hands[0][hands[0].index(ours)], hands[2][hands[2].index(theirs)] = theirs, ours
    assert askable(table, f"{announced} 9") == askable(Table(twin), f"{announced} 9") != []


def test_a_call_that_is_only_meant_does_not_tell_whether_the_card_lies_unseen():
    start, told, narrator = dealt({"secret_plays": 1}), [], Narrator(dealt({}).players, 4)
    cards = sorted(set(start.hand(1).known) - {"yellow3"})[:2]
    call = start.notation.read(PLACING, f"courtesan 5 6 {cards[0]}")[0]
    for card in cards:
        table, story = start.choose(f"{card}* 1"), Story(start.notation, narrator)
        told.append(offer_tree(table, story, narrator, Intention(call, True, (call + payment(3, 1),)), []))
    assert told[0] == told[1]


def test_a_secret_and_a_written_price_do_not_silence_the_table():
    table = dealt({"house_rules.odd": {"says": "Odd.", "remembers": {"x": 0}, "secret": ["x"], "price": "usual + x"}})
    assert askable(table, f"{table.hand(1).known[0]} 9")


def test_a_restart_stops_where_the_user_was_haggling(dealing):
    page = dealing()
    while not (clicks := page.view["clicks"]).get("intention") or any("ducat" in click for click in clicks["next"]):
        page.do("move", move="No deal" if clicks.get("intention") else good_move(page), haggles=True)
    page = dealing()
    assert page.view["clicks"] == clicks
