"""One record, typed loosely or wrongly."""

import contextlib
import copy
import json
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import Counted, sized
from rules.tables import games, review

from intrigo_balance.records import RecordError, check_file, check_record


def changed(record, path, value):
    """A copy with `value` at `path`, or with nothing there for `...`."""
    if not path:
        return value
    record = copy.copy(record)
    if len(path) == 1 and value is ...:
        del record[path[0]]
    else:
        record[path[0]] = changed(record[path[0]] if path[1:] else None, path[1:], value)
    return record


def test_keys_and_names_in_any_letter_case():
    shouted = json.loads(json.dumps(review()).upper().replace("NULL", "null"))
    assert check_record(shouted, "x") == check_record(review(), "x")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["format"], "1"),
        (["rules"], ...),
        (["winner"], ...),
        (["condition"], "unfinished"),
        (["played on"], {"day": "Friday"}),
        (["rounds", 0, "note"], [1, None]),
        (["rounds", 0, "ducats"], ["1", 2.0, 2, 1]),
        (["rounds", 0, "packs"], None),
        (["rounds", 0, "points", 0, "craft"], 0),
        (["rounds", 0, "picks", 0, 0], " Blue 3"),
    ],
)
def test_what_changes_nothing(path, value):
    assert check_record(changed(review(), path, value), "x") == check_record(review(), "x")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ([], [], "x: a game must be an object"),
        (["format"], 2, "x: this record is in format 2"),
        (["format"], True, "'format' must be a whole number, not true"),
        (["format"], ..., "the key 'format' is missing"),
        (["rules"], {"player": 3}, "x, rules: player: unknown key"),
        (["rules"], {"extends": "more_money"}, "x, rules: extends"),
        (["Rules"], {}, "the key 'rules' is given twice"),
        (["rounds"], [], "'rounds' is empty"),
        (["rounds", 0], "pass", "x, round 1: a round must be an object"),
        (["rounds", 0, "picks", 3], ..., "'picks' has 3 entries"),
        (["rounds", 0, "picks", 3], ["red2"] * 5, "'picks' gives seat 4 (red) 5 cards, not 4"),
        (["rounds", 0, "picks", 0, 0], 3, "a card is text"),
        (["rounds", 0, "seals", 0], "trede", "did you mean 'trade'?"),
        (["rounds", 0, "moves"], "blue3 5", "'moves' must be a list"),
        (["rounds", 0, "moves", 1], None, "x, round 1, move 2: null: a move is text"),
        (["rounds", 0, "legal"], [1], "'legal' has 1 number for 16 moves"),
        (["rounds", 0, "ducats", 0], True, "must be a whole number, not true"),
        (["rounds", 0, "points", 0, "Trade"], 1, "names trade twice"),
        (["winner"], 1, "'winner' is 1, but nobody has won"),
        (["condition"], "same area", "'condition' is 'same_area', but nobody has won"),
    ],
)
def test_what_is_refused(path, value, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        check_record(changed(review(), path, value), "x")


def test_a_misspelt_rules_key_is_not_taken_for_the_standard_game():
    with pytest.raises(RecordError, match="is 'rule' meant for it"):
        check_record(changed(review(), ["rules"], ...) | {"rule": {"money.income": 1}}, "x")


def test_without_a_draft_the_picks_are_the_packs_in_any_order():
    record = review() | {"rules": {"draft": "none"}}
    picks = record["rounds"][0]["picks"]
    check_record(changed(record, ["rounds", 0, "packs"], [hand[::-1] for hand in picks]), "x")
    with pytest.raises(RecordError, match="must keep the pack"):
        check_record(changed(record, ["rounds", 0, "packs"], picks[::-1]), "x")


def test_an_error_keeps_its_place_between_processes():
    error = pickle.loads(pickle.dumps(RecordError("x", 2, 3)))
    assert (str(error), error.round_number, error.move_number) == ("x", 2, 3)


def _paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _paths(value[key], (*path, key))


_SHORT_GAMES = sorted(games("legal_games"), key=lambda record: len(str(record)))[:20]
_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["pink2", "trade", "pass", "guard 1 2 3", "\ud800", 0, 1, 2, 10**60]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=sized(100, 500))
@given(st.data())
def test_a_mutated_record_replays_or_is_refused(data):
    record = _SHORT_GAMES[data.draw(st.integers(0, len(_SHORT_GAMES) - 1))]
    path = data.draw(st.sampled_from(list(_paths(record))))
    with contextlib.suppress(RecordError):
        check_record(changed(record, path, data.draw(_JSON | st.just(...))), "x")


class Listener(Counted):
    def __init__(self):
        super().__init__()
        self.said = []

    def say(self, message):
        self.said += [message] * message.startswith("Warning")


def warnings_of(tmp_path, *records):
    (tmp_path / "g.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    listener = Listener()
    with contextlib.suppress(RecordError):
        check_file(tmp_path / "g.jsonl", listener)
    assert listener.done == sum(listener.plans) == len(records)
    return listener.said


@pytest.mark.parametrize(
    ("path", "value", "advice"),
    [
        (["rounds", 0, "ducat"], [9, 9, 9], "'ducat' of a round is passed over; did you mean 'ducats'?"),
        (["rounds", 0, "hands"], [], "did you mean 'picks'?"),
        (["rounds", 0, "unfinshed"], True, "did you mean 'unfinished'?"),
        (["rounds", 0, "winner"], 1, "it belongs to the game"),
        (["rounds", 0, "income"], 1, "rules count only within 'rules'"),
        (["points"], [], "it belongs to a round"),
        (["costs"], {"thief": [9]}, "'costs' of the game is passed over; rules count only within 'rules'"),
        (["money.income"], 1, "rules count only within 'rules'"),
        (["starting ducats"], 1, "rules count only within 'rules'"),
        (["variant"], "more_money", "did you mean 'rules'?"),
        (["colors"], [], "did you mean 'colours'?"),
        (["winer"], 1, "did you mean 'winner'?"),
        (["names"], ["Ann"], "needs one for each of the 4 seats, so that key is passed over"),
        (["position"], {"purse": [1, 1, 1, 1]}, "'purse' of 'position' is passed over"),
        (["position"], {"rooms": {"1": {"seals": "craft"}}}, "did you mean 'seal'?"),
    ],
)
def test_a_slip_is_told_once_a_file(tmp_path, path, value, advice):
    slip = changed(review(), path, value)
    (warning,) = warnings_of(tmp_path, review(), slip, slip)
    assert "g.jsonl, line 2: " in warning
    assert advice in warning


def test_notes_are_no_slips(tmp_path):
    notes = dict.fromkeys(["name", "date", "note", "notes", "comment", "place", "Winner ", "game", "bots", "id"])
    record = changed(review(), ["winner"], ...) | notes
    record["rounds"][0] |= dict.fromkeys(["note", "comment", "minutes", "round", "number"])
    assert warnings_of(tmp_path, record, *games("house_games")[:5], *games("illegal_games")[:5]) == []


@pytest.mark.parametrize(
    "slip", [{"costs": {"thief": [9]}}, {"position": {"purse": [1, 1, 1, 1]}}, {"variant": "ours"}]
)
def test_a_slip_that_changes_the_game_can_be_replayed_but_not_judged(tmp_path, slip):
    record = changed(review(), ["rules"], ...) | slip
    (file := tmp_path / "g.jsonl").write_text(json.dumps(record))
    assert check_file(file) == 1
    with pytest.raises(RecordError, match="would judge another game than this, since the key"):
        check_file(file, to_judge=True)
    file.write_text(json.dumps(review() | {"rules": {}, "variant": "ours", "players": ["Ann"]}))
    assert check_file(file, to_judge=True) == 1
