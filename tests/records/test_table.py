"""A game in progress: unfinished rounds, starting positions, names and colours."""

import dataclasses
import itertools
import json
import random
import re

import pytest
from playing import sized, slow_but
from rules.tables import games, review

from intrigo_balance.native.record import to_bytes
from intrigo_balance.records import IllegalMove, Player, RecordError, Table, check_record
from intrigo_balance.records.snapshots import palace_of, piles_of, points_of, purses_of
from intrigo_balance.rules.order import turns_taken
from intrigo_balance.rules.state import PLACING
from intrigo_balance.variant import load_variant

EVERYTHING = {"first_player": "trailing_chooses", "market.point_price": 1, "deck.keep_own": [4], "board.door_moves": 3}


def tables_of(variant, knows_hands):
    luck, table = random.Random(1), Table.start(variant.with_rules({"victory.max_rounds": 2}))
    while table.phase != "over":
        yield table
        if table.phase != "dealing":
            table = table.choose(luck.choice(table.choices()))
        elif knows_hands:
            table = table.deal_from(7)
        else:
            bag = [area for area, seals in table.drawable().items() for _ in range(seals)]
            table = table.deal(luck.sample(bag, len(table.rooms_to_fill())))
    yield table


@pytest.mark.parametrize("knows_hands", [True, False])
@pytest.mark.parametrize("rules", slow_but([{}, {"draft": "none", "players": 3}, EVERYTHING], EVERYTHING))
def test_every_step_is_a_record_and_can_be_taken_back(rules, knows_hands):
    tables = list(tables_of(load_variant("standard").with_rules(rules), knows_hands))
    assert tables[0].undo() is None
    for before, table in itertools.pairwise(tables):
        assert to_bytes(Table(json.loads(json.dumps(table.record))).state) == to_bytes(table.state)
        assert to_bytes(table.undo().state) == to_bytes(before.state)
    last = tables[-1]
    assert "unfinished" not in json.dumps(last.record["rounds"])
    assert check_record(last.record, "x").over
    assert [made.seat + 1 for made in last.decisions()] == [table.seat for table in tables if table.seat]
    if rules == EVERYTHING:
        assert {table.phase for table in tables} >= {"naming", "dealing", "placing", "market", "over"}


def test_an_illegal_choice_says_why():
    table = Table.start(load_variant("standard"))
    with pytest.raises(IllegalMove, match="nobody has a choice"):
        table.choose("pass")
    with pytest.raises(IllegalMove, match="the pack then holds"):
        dealt = table.deal_from(1)
        dealt.choose(next(card for card in dealt.notation.cards if card not in dealt.choices()))
    with pytest.raises(RecordError, match="this refill draws 8"):
        table.deal(["trade"])


def test_only_the_last_round_may_be_unfinished():
    record = review()
    entry = {"seals": record["rounds"][0]["seals"], "moves": ["blue3 5"]}
    with pytest.raises(RecordError, match='give the round "unfinished": true'):
        check_record(record | {"rounds": [entry]}, "x")
    game = check_record(record | {"rounds": [entry | {"unfinished": True}]}, "x")
    assert (game.waiting_for, game.turn, game.rounds[0].finished) == ("placing", 2, False)
    with pytest.raises(RecordError, match="round 2: round 1 is unfinished"):
        check_record(record | {"rounds": [entry | {"unfinished": True}, entry]}, "x")


def position_at(decision):
    notation, state = decision.notation, decision.state
    palace, seats = palace_of(notation, state), range(notation.variant.players)
    laid = sorted((card.arrival, slot, card) for slot, card in enumerate(palace.slots, 1) if card)
    return {
        "round": int(state.round_number),
        "first": int(state.first_player) + 1,
        "door": palace.door,
        "scoring_start": palace.scoring_start,
        "ducats": purses_of(notation.rules, state),
        "points": points_of(notation.rules, state),
        "piles": {name: len(prices) for name, prices in piles_of(notation, state).items()},
        "rooms": [dataclasses.asdict(room) for room in palace.rooms],
        "cards": [
            {"slot": slot, "card": card.card, "by": card.owner, "face_down": card.face_down, "strength": card.strength}
            for _, slot, card in laid
        ],
        "turns_taken": int(turns_taken(notation.rules, state)),
        "held": [int(state.hands[seat]).bit_count() for seat in seats],
        "boosted": [seat + 1 for seat in seats if state.boosters >> seat & 1],
    }


@pytest.mark.parametrize("name", ["legal_games", "house_games"])
def test_a_game_goes_on_from_any_position_as_it_did(name):
    """The records' own checks hold the counts of legal moves, the ducats, the points and the winner."""
    luck = random.Random(1)
    for record in games(name)[:: sized(18, 3)]:
        made = luck.choice([made for made in Table(record).decisions() if made.state.phase == PLACING])
        entry, *later = record["rounds"][made.state.round_number - 1 :]
        rest = {key: entry[key] for key in ("market", "ducats", "points") if key in entry}
        rest |= {key: entry[key][made.number - 1 :] for key in ("moves", "legal")}
        rest["picks"] = [made.notation.card_names(hand) for hand in made.state.hands[: len(entry["picks"])]]
        game = check_record(record | {"position": position_at(made), "rounds": [rest, *later]}, "x")
        assert (game.rounds[0].number, game.rounds[-1].number) == (made.state.round_number, len(record["rounds"]))


def test_a_short_position_is_filled_in():
    cards = ["blue3 5", "yellow4 4", {"card": "thief", "slot": 9, "by": 4}]
    position = {"round": 3, "first": 2, "rooms": {"1": "trade", "2": 3}, "cards": cards}
    table = Table.start(load_variant("standard"), position=position)
    assert (table.phase, table.seat, table.round_number) == ("placing", 1, 3)
    assert [table.hand(seat).sizes[0] for seat in (1, 2, 3, 4)] == [4, 3, 3, 4]
    assert [(room.seal, room.ducats) for room in table.palace.rooms[:3]] == [("trade", 0), (None, 3), (None, 0)]
    assert len(table.piles["thief"]) == len(table.variant.piles[4].prices) - 1


def test_a_position_without_rooms_awaits_the_refill():
    table = Table.start(load_variant("standard"), position={"round": 2, "door": 4, "ducats": [5, 0, 0, 0]})
    assert (table.phase, table.purses, table.rooms_to_fill()[:2]) == ("dealing", (5, 0, 0, 0), (5, 7))


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"round": 0}, "this game, position: 'round' must be from 1 to"),
        ({"points": [{"craft": 9}, {}, {}, {}]}, "seat 1 (pink) has won already"),
        ({"piles": {"theif": 1}}, "did you mean 'thief'"),
        ({"piles": {"thief": 9}}, "what is left of the thief pile must be from 0 to"),
        ({"rooms": ["craft"] * 16}, "more craft seals than"),
        ({"cards": ["blue3 5"]}, "'rooms' must say what lies on the rooms"),
        ({"rooms": {}, "cards": ["blue3 5", "red3 5"]}, "puts 2 cards in slot 5"),
        ({"rooms": {}, "cards": ["blue3 5", "blue3 6"]}, "blue3 more often than the deck"),
        ({"rooms": {}, "cards": ["thief 5"]}, "who hired the thief in slot 5: add 'by'"),
        ({"rooms": {}, "cards": ["red4 5"], "held": [4, 4, 4, 4]}, "adds up to 16, but there are 15 family cards"),
        ({"rooms": {}, "cards": ["red4 5"], "turn": 3}, "2 turns cannot have put 1 card there"),
        ({"rooms": {}, "cards": ["blue3"]}, "each entry of 'cards' is like"),
        ({"turn": 2}, "no card is on the board, and 'first' is 1"),
    ],
)
def test_a_position_that_cannot_be_is_refused(position, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        Table.start(load_variant("standard"), position=position)


def test_names_and_colours():
    people = {"names": ["Ann\x1b[2J", None, " José ", ""], "colours": ["Red", "blue", "green", "white"]}
    assert check_record(review() | people, "x").players[1:3] == (Player("blue"), Player("green", "José"))
    assert check_record(review() | people, "x").players[0].name.isprintable()
    notes = {"names": "Ann and Bo", "colours": ["red"] * 4, "position": "by the window"}
    assert check_record(review() | notes, "x") == check_record(review(), "x")
    with pytest.raises(RecordError, match="two seats the same"):
        Table.start(load_variant("standard"), colours=["red"] * 4)
