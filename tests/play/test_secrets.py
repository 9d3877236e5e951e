"""No response holds a hidden card: games that differ only in hidden cards get the same answer to every request."""

import copy
import itertools
import json

import pytest

from intrigo_balance.records import Table, check_record

YOU = 2


def with_other_secrets(record, unseen):
    """In every round, two rivals exchange a card that has not been played. You never saw the `unseen` picks."""
    twin = copy.deepcopy(record)
    for entry in (entry for entry in twin["rounds"] if "picks" in entry):
        played = {word for move in entry.get("moves", ()) for word in move.split()}
        hidden = [
            (seat, card)
            for seat, picks in enumerate(entry["picks"])
            for card in picks[unseen]
            if seat != YOU - 1 and card not in played and card != "yellow3"  # the deck has two of those
        ]
        pairs = ((one, other) for (seat, one), (rival, other) in itertools.combinations(hidden, 2) if seat != rival)
        for one, other in itertools.islice(pairs, 1):
            for key in ("packs", "picks"):
                entry[key] = [[{one: other, other: one}.get(card, card) for card in cards] for cards in entry[key]]
    return twin


def all_answers(page, table):
    session, game = page.session, page.session.game
    game.table = table
    answers = [page.client.get(f"/api/{path}") for path in ("game", "menu", "record", "review", "revision")]
    answers.append(page.send("hint"))
    answers += [page.send("move", move=f"{card} 99") for card in ("pink4", "courtesan 1 2")]
    answers += [page.send("move", move=card + " 1" * (table.phase == "placing")) for card in not_offered(page)]
    frames = session.view(game.story.events(table)[-6:])["frames"]
    warnings = [page.coach.warning(game, move) for move in table.choices()[-3:]]
    return [answer.text for answer in answers], frames, warnings


def not_offered(page):
    offered = {click.partition(":")[2] for click in page.view["clicks"]["next"]}
    return sorted(page.view["box"]["deck"].keys() - offered)[::3]


@pytest.mark.parametrize(("draft", "unseen"), [("left", slice(1)), ("none", slice(None))])
def test_no_response_depends_on_a_hidden_card(open_page, draft, unseen):
    page, compared = open_page(rules={"draft": draft, "money.income": 2}, seat=YOU), []

    def compare(view):
        real = page.session.game.table
        if (twin := with_other_secrets(real.record, unseen)) != real.record:
            assert all_answers(page, Table(twin)) == all_answers(page, real)
            compared.append(view["table"]["phase"])
        return compared.count("Placing") == 4

    page.play(until=compare)
    assert compared.count("Placing") >= 4
    assert draft == "none" or "Draft" in compared


def test_the_download_is_a_record_with_only_your_hand_and_no_seed(open_page):
    page = open_page(seat=YOU, seed=987654321)

    def check(view):
        record = page.get("record")
        check_record(record, "the download")
        assert all([bool(hand) for hand in entry["picks"]].count(True) <= 1 for entry in record["rounds"])
        assert "packs" not in json.dumps(record)
        assert "987654321" not in json.dumps([record, view, page.get("menu")])
        return view["table"]["round"] == 3

    page.play(until=check)
