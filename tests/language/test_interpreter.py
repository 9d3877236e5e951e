"""The bytecode against its two oracles: games from a separate implementation, and a plain evaluator of the tree."""

import contextlib
import copy
import functools
import textwrap
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from language.evaluator import World
from language.random_rules import KEYS, random_code
from playing import sized
from rules.tables import games

from intrigo_balance.records import RecordError, Table, check_record
from intrigo_balance.records.memories import remembered


def test_every_game_under_written_rules_replays_with_its_move_counts():
    for number, record in enumerate(games("rule_games")):
        game = check_record(record, f"line {number + 1}", watched=False)
        assert (game.winner, list(game.winners), game.condition) == tuple(
            record[key] for key in ("winner", "winners", "condition")
        )


@pytest.mark.parametrize("record", games("rule_faults"), ids=lambda record: record["fault"]["what"])
def test_an_illegal_game_is_refused_at_its_fault(record):
    with pytest.raises(RecordError) as refusal:
        check_record(record, "game")
    assert (refusal.value.round_number, refusal.value.move_number) == (
        record["fault"]["round"],
        record["fault"]["move"],
    )


@functools.cache
def stopped_game():
    """In its third round, with points on the table, hired and face-down cards on the board, and cards in all hands."""
    for record in games("legal_games"):
        for moves in range(6, 10) if len(record["rounds"]) > 3 else ():
            last = {key: record["rounds"][2][key] for key in ("seals", "picks")} | {"unfinished": True}
            rounds = [*record["rounds"][:2], last | {"moves": record["rounds"][2]["moves"][:moves]}]
            try:
                table = Table({"format": 1, "rules": {"money": {"starting_ducats": 3}}, "rounds": unchecked(rounds)})
            except RecordError:
                break
            if any(laid and laid.face_down for laid in table.palace.slots):
                return table
    raise AssertionError("no such game")


def unchecked(rounds):
    return [
        {key: value for key, value in entry.items() if key not in ("legal", "ducats", "points")} for entry in rounds
    ]


def shown(world):
    return {
        "purses": tuple(player.ducats for player in world.seats),
        "points": tuple({area: count for area, count in player.points.items() if count} for player in world.seats),
        "hands": [sorted(card.name for card in player.held) for player in world.seats],
        "rooms": [(room.seal, room.ducats, bool(room.face_down)) for room in world.rooms],
        "board": [(c.name, c.strength, c.owner and c.owner.seat) if (c := slot.card) else None for slot in world.slots],
        "supply": (world.bank.ducats, list(world.bag.values())),
    }


def shown_by(table):
    return {
        "purses": table.purses,
        "points": table.points,
        "hands": [sorted(table.hand(seat).known) for seat in range(1, 5)],
        "rooms": [(room.seal, room.ducats, room.face_down) for room in table.palace.rooms],
        "board": [c and (c.card, c.strength, c.owner if c.card[-1].isdigit() else None) for c in table.palace.slots],
        "supply": (table.state.bank, table.state.bag[:5].tolist()),
    }


@settings(max_examples=sized(60, 400))
@given(st.integers(0, 10**9))
@example(0)
def test_the_bytecode_does_what_python_would(seed):
    start, luck = stopped_game(), Random(seed)
    code, world, names = random_code(luck), World(start, luck), None
    with contextlib.suppress(ArithmeticError, AssertionError, AttributeError, IndexError, ValueError):
        names = world.run(code, KEYS)
    record = copy.deepcopy(start.record)
    when = f"if round == 3 and len(free_slots) == {start.palace.slots.count(None)}:\n"
    record["rules"]["house_rules"] = {"any": {**KEYS, "turn_start": when + textwrap.indent(code, "    ")}}
    record["rounds"][-1] |= world.noted
    try:
        table = Table(record)
    except RecordError as error:
        # Python has no limits on numbers and lists, and finds a division by 0 only when it comes to it.
        is_ours_alone = any(cause in str(error) for cause in ("goes beyond", "more than", "divided by 0"))
        assert is_ours_alone or (names is None and "fails in play" in str(error)), code
        return
    assert names is not None, code
    assert shown_by(table) == shown(world), code
    assert remembered(table.notation, table.state)["any"] == {
        "total": str(int(names["total"])),
        "debt": {player.word: str(int(debt)) for player, debt in names["debt"].items()},
        "mood": names["mood"],
    }, code
