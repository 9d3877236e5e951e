"""Records that leave hands out. The conformance games have them all, so the truth is there to compare with."""

import copy
import itertools
import random
import re
from collections import Counter

import pytest
from playing import sized
from rules.tables import games, review

from intrigo_balance.native.record import to_bytes
from intrigo_balance.records import IllegalMove, RecordError, Table, check_record, unknown_hands
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import PLACING

GAMES = games("legal_games")[::12] + games("house_games")[::12]


def forgotten(record, share, luck):
    record = copy.deepcopy(record)
    for entry in record["rounds"]:
        entry.pop("packs", None), entry.pop("legal", None)
        entry["picks"] = [[card for card in hand if luck.random() >= share] for hand in entry["picks"]]
        if sum(map(len, entry["picks"])) == len(entry["picks"]) * max(map(len, entry["picks"])):
            del entry["picks"]
    return record


def with_round(**keys):
    record = review()
    record["rounds"] = [{"seals": record["rounds"][0]["seals"], "unfinished": True, **keys}]
    return record


@pytest.mark.parametrize("picks", ["short", "null card", "question mark", "null hand", "null", "left out"])
def test_the_reviews_round_needs_no_unplayed_card_and_no_hands(picks):
    record = review()
    entry = record["rounds"][0]
    blue = {"short": [], "null card": [None], "question mark": ["?"]}
    entry["picks"][2] = entry["picks"][2][:3] + blue[picks] if picks in blue else None
    if picks == "null":
        entry["picks"] = None
    elif picks == "left out":
        del entry["picks"]
    assert check_record(record, "x") == check_record(review(), "x")


def test_a_misspelt_picks_key_is_not_taken_for_unknown_hands():
    record = review()
    record["rounds"][0]["pikcs"] = record["rounds"][0].pop("picks")
    with pytest.raises(RecordError, match="is 'pikcs' meant for it"):
        check_record(record, "x")


@pytest.mark.parametrize("share", [0.5, 1])
def test_games_end_the_same_and_claim_only_what_is_true(share):
    luck, open_cards, open_calls = random.Random(1), 0, 0
    for record in GAMES[:: sized(4, 1)]:
        true, found = check_record(record, "x"), check_record(forgotten(record, share, luck), "x")
        assert (found.winner, found.condition) == (true.winner, true.condition)
        for real, told in zip(true.rounds, found.rounds, strict=True):
            assert (told.scoring, told.hand_sizes) == (real.scoring, real.hand_sizes)
            for hand, known in zip(real.hands, told.hands, strict=True):
                assert Counter(known) <= Counter(hand)
                open_cards += len(hand) - len(known)
            for move, said in zip(real.moves, told.moves, strict=True):
                assert said.called_from in (None, move.called_from)
                open_calls += said.called_from != move.called_from
    assert open_cards and open_calls


def test_the_choices_are_those_that_some_deal_allows():
    """Every deal of a small deck is played beside the table that knows no hand."""
    rules = {"players": 3, "draft": "none", "deck": {"family_values": [2], "neutral_values": [3, 3, 4]}}
    rules |= {"costs": {"all": [], "courtesan": [0, 0, 0], "thief": [0, 0]}}
    start = Table({"format": 1, "rules": rules, "rounds": [{"unfinished": True}]})
    seals, deck = ["trade", "craft", "church"], start.notation.cards
    deals = {tuple(tuple(sorted(cards[at : at + 2])) for at in (0, 2, 4)) for cards in itertools.permutations(deck)}
    dealt = [start.deal(seals, hands) for hands in sorted(deals)]
    for seed in range(sized(1, 6)):
        luck, blind, fitting = random.Random(seed), start.deal(seals), dealt
        while blind.phase == "placing":
            assert set(blind.choices()) == {choice for table in fitting for choice in table.choices()}
            for seat in (1, 2, 3):
                hands = [Counter(table.hand(seat).known) for table in fitting]
                assert set(blind.hand(seat).sizes) == {hand.total() for hand in hands}
                assert Counter(blind.hand(seat).known) == Counter(
                    {card: min(hand[card] for hand in hands) for card in deck}
                )
            choice = luck.choice(blind.choices())
            blind = blind.choose(choice)
            fitting = [table.choose(choice) for table in fitting if choice in table.choices()]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"moves": ["blue3 5", "blue3 6"]}, "move 2: 'blue3 6': blue3 has been played already"),
        ({"moves": ["pass"]}, "seat 1 (pink) may pass only with an empty hand, and still holds at least 4 cards"),
        ({"moves": ["blue3 5"], "picks": [[], ["blue3"], [], []]}, "seat 1 (pink) cannot hold blue3, only pink2,"),
        ({"moves": ["blue3 5", "red2 5", "red2 6"]}, "move 2: 'red2 5': slot 5 is taken"),
        ({"picks": [["blue3"], ["blue3"], [], []]}, "it has blue3 too often"),
        ({"moves": ["blue3 5"], "legal": [1]}, "'legal' cannot be checked while a hand is unknown"),
    ],
)
def test_what_no_hands_allow_is_refused(keys, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        check_record(with_round(**keys), "x")


def test_the_holder_of_a_called_card_can_be_remembered():
    table = Table(with_round(moves=["courtesan 4 5 red3"]))
    assert (table.game.rounds[0].moves[0].called_from, table.hand(2).sizes) == (None, range(3, 5))
    table = table.remember(2, ["red3"])
    assert (table.game.rounds[0].moves[0].called_from, table.hand(2).sizes) == (2, range(3, 4))
    with pytest.raises(IllegalMove, match="red3 has been played"):
        table.choose("red3 1")


def test_a_view_tells_nothing_of_the_others_real_hands():
    record, other = review(), review()
    picks, moves = other["rounds"][0]["picks"], other["rounds"][0]["moves"]
    picks[1][1], picks[3][3], moves[5], moves[15] = "pink4", "pink2", "pink4 2", "pink2 14"
    del other["rounds"][0]["ducats"], other["rounds"][0]["points"]
    views = [[to_bytes(view) for view in list(Table(one).decisions())[4].views(3)] for one in (record, other)]
    assert views[0] == views[1]
    assert len(set(views[0])) == 3  # the packs are unknown, so each view has its own


def test_a_decision_offers_only_moves_that_were_surely_open():
    for record in GAMES[::4]:
        true = [made for made in Table(record).decisions() if made.state.phase == PLACING]
        found = [
            made for made in Table(forgotten(record, 1, random.Random(1))).decisions() if made.state.phase == PLACING
        ]
        for real, made in list(zip(true, found, strict=True))[::5]:
            assert made.choice in made.choices()
            assert set(made.choices()) <= set(real.choices())
            for view in made.views(2):
                assert set(made.choices()) <= set(Referee(made.notation.rules, view).choices())


def test_too_many_calls_from_unknown_hands_are_refused_with_advice(monkeypatch):
    monkeypatch.setattr(unknown_hands, "MOST_WORLDS", 5)
    moves = ["courtesan 1 2 red2", "courtesan 3 4 red3"]
    record = with_round(moves=moves) | {"rules": {"costs.courtesan": [0, 0]}}
    with pytest.raises(RecordError, match=r"move 2: too many cards are called .* 'picks'"):
        check_record(record, "x")
    record["rounds"][0]["picks"] = [["red2"], [], [], []]
    assert check_record(record, "x").turn == 3
