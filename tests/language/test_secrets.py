"""Changing a secret that a seat can't see changes nothing that the seat is shown, and none of its moves."""

import pytest
from playing import EVERY_KIND, changed

from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.bots.view import view_of
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.native.record import new, offset_of, to_bytes
from intrigo_balance.records import Table
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import State

ASKS_PINK = 'if player == pink and ask(pink, "Do you take it?"): kept[red] = {}'


def written(code, hook="drafted", **more):
    keys = {"says": "x", "remembers": {"kept[player]": None, "sealed": None}, "secret": ["kept", "sealed"], hook: code}
    return {"house_rules": {"mine": keys | more}}


# The rules, and two ways in which the first thing that they wait for can go.
SECRETS = {
    "a card from a deck": (
        written(
            "kept[green] = draw(goals)", decks={"goals": [1, 2, 2, 3]}, turn_start=ASKS_PINK.format("kept[green] == 1")
        ),
        "1",
        "2",
    ),
    "a die that nobody sees": (written("sealed = roll(6)", turn_start=ASKS_PINK.format("sealed > 3")), "1", "6"),
    "a seal from the bag": (
        written("kept[green] = draw(bag)", "game_start", round_start="bag[trade] += 0"),
        "trade",
        "craft",
    ),
    "an answer": (written('kept[green] = ask(green, "Which?", rooms)'), "room 1", "room 9"),
    "an answer that is worked on": (written('kept[green] = room_at(ask(green, "Which?", range(9)))'), "1", "8"),
    "a copy in a name": (
        written('sealed = roll(6)\nprize = [sealed] * sealed\nif ask(pink, "Yes?"): kept[red] = prize[0]'),
        "1",
        "6",
    ),
    "a list made from it": (
        written('sealed = roll(4)\nfor p in [q for q in players if q.seat != sealed]:\n x = ask(p, "Yes?")'),
        "2",
        "3",
    ),
}


def seen_by_pink(table):
    show_to(table.notation.rules, table.state, 0, seen := new(State))
    return to_bytes(seen)[: offset_of(State, "written") + seen.tail_bytes]


def assert_alike_to_pink(one, other, turns=2):
    bots = [BuiltInBot(one.variant, parse_bot(kind), None, 0) for kind in EVERY_KIND]
    while turns:
        if one.seat == 1:
            assert seen_by_pink(one) == seen_by_pink(other)
            assert view_of(one.notation, one.state) == view_of(other.notation, other.state)
            assert [bot.choose(one.state) for bot in bots] == [bot.choose(other.state) for bot in bots]
            turns -= 1
        choice = next(choice for choice in one.choices() if choice in other.choices())
        one, other = one.choose(choice), other.choose(choice)


def dealt(table):
    """Goes on until a written rule waits, or cards are placed."""
    while table.phase in ("dealing", "drafting"):
        table = table.deal_from(1) if table.phase == "dealing" else table.choose(table.choices()[0])
    return table


@pytest.mark.parametrize("name", SECRETS)
def test_a_rules_secret_is_hidden(name):
    rules, one, other = SECRETS[name]
    table = dealt(Table.start(changed(rules)))
    tables = [table.choose(one), table.choose(other)]
    if tables[0].phase == "dealing":
        seals = ["church", "military", "agriculture"] * 3
        hands = dealt(Table.start(changed({}))).record["rounds"][0]["picks"]
        tables = [each.deal(seals[:8], hands) for each in tables]
    assert_alike_to_pink(*tables)


def test_a_card_that_was_played_unseen_is_hidden():
    table = dealt(Table.start(changed({"secret_plays": 1})))
    table = table.choose(table.choices()[0])
    one, other, *_ = dict.fromkeys(table.hand(2).known)
    assert_alike_to_pink(table.choose(f"{one}* 5"), table.choose(f"{other}* 5"), turns=1)


def test_a_player_sees_the_own_secret_and_all_see_one_that_is_revealed():
    code = "for p in players: kept[p] = roll(6)\nreveal(kept[red])"
    table = dealt(Table.start(changed(written(code))))
    for die in "3456":
        table = table.choose(die)
    kept = {"pink": "3", "green": None, "blue": None, "red": "6"}
    assert view_of(table.notation, table.state).remembered == {"mine": {"kept": kept, "sealed": None}}


def test_a_hand_that_was_looked_at_is_known_to_that_player_alone():
    table = dealt(Table.start(changed(written("look(pink, blue)"))))
    assert view_of(table.notation, table.state).known_cards[3] == table.hand(3).known
    table = table.choose(table.choices()[0])
    assert view_of(table.notation, table.state).known_cards[3] == ()


def test_a_call_of_an_unseen_card_brings_nothing_and_shows_it():
    table = dealt(Table.start(changed({"secret_plays": 1})))
    card = next(card for card in table.hand(1).known if card != "yellow3")
    table = table.choose(f"{card}* 5")
    assert view_of(table.notation, table.state).slots[5] == "?"
    table = table.choose(f"courtesan 9 10 {card}")
    assert [view_of(table.notation, table.state).slots[slot] for slot in (5, 9, 10)] == [card, "blank", None]
    for _ in range(2):
        table = table.choose(table.choices()[0])
    assert not [choice for choice in table.choices() if "*" in choice]


@pytest.mark.parametrize("kind", ["judge", "greedy", "expert"])
def test_a_bot_answers_by_what_comes_of_it(kind):
    offer = (
        "for a in areas: pink.points[a] = 1 if a != craft else 0\nif ask(pink, 'Yes?') == {}: pink.points[craft] = 1"
    )
    for wanted in ("yes", "no"):
        table = dealt(Table.start(changed(written(offer.format(wanted == "yes")))))
        assert table.prompt.word(BuiltInBot(table.variant, parse_bot(kind), None, 0).choose(table.state)) == wanted
