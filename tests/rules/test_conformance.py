"""The engine against games from a separate implementation of the rules."""

import pytest
from rules.tables import games, review

from intrigo_balance.records import Outcome, RecordError, Room, Slot, check_record


def test_the_round_from_the_review():
    game = check_record(review(), "review")
    (played,) = game.rounds
    assert (game.winner, game.condition, game.over) == (None, None, False)
    assert played.rooms[:2] == (Room("trade", 0), Room(None, 1))
    assert (played.moves[6].seat, played.moves[6].card, played.moves[6].price) == (3, "assassin", 1)
    assert played.slots[6:8] == (Slot("yellow2", face_down=True), Slot("assassin"))
    assert [(room.outcome, room.winner) for room in played.scoring[:5]] == [
        (Outcome.TIED, None),
        (Outcome.WON, 2),
        (Outcome.WON, 2),
        (Outcome.TIED, None),
        (Outcome.NEUTRAL, None),
    ]
    assert played.purses == (1, 2, 2, 1)


@pytest.mark.parametrize("record", games("legal_games") + games("house_games"))
def test_a_legal_game_replays_with_its_move_counts(record):
    assert all("legal" in entry for entry in record["rounds"])
    game = check_record(record, "legal")
    assert (game.winner, game.condition) == (record["winner"], record["condition"])
    for played, entry in zip(game.rounds, record["rounds"], strict=True):
        assert list(played.purses) == entry["ducats"]


@pytest.mark.parametrize("record", games("legal_games"))
def test_the_story_of_a_round_adds_up(record):
    for played, entry in zip(check_record(record, "legal").rounds, record["rounds"], strict=True):
        assert _purses_from_the_story(played) == entry["ducats"]


def _purses_from_the_story(played):
    """What the drawing tells must add up to what the engine did."""
    purses = list(played.opening_purses)
    for move in played.moves:
        purses[move.seat - 1] -= move.price or 0
    for scored in played.scoring:
        if scored.winner:
            purses[scored.winner - 1] += scored.room.ducats - scored.over_limit
        for seat, ducats in scored.tie_payouts:
            purses[seat - 1] += ducats
    return purses


@pytest.mark.parametrize(
    "record", games("illegal_games") + games("house_faults"), ids=lambda record: record["fault"]["what"]
)
def test_an_illegal_game_is_refused_at_its_fault(record):
    fault = record["fault"]
    with pytest.raises(RecordError) as refusal:
        check_record(record, "games.jsonl, line 7")
    assert (refusal.value.round_number, refusal.value.move_number) == (fault["round"], fault["move"])
    move = f", move {fault['move']}" if fault["move"] else ""
    assert str(refusal.value).startswith(f"games.jsonl, line 7, round {fault['round']}{move}: ")
