"""Whole games by clicking, against the real server. The one that is restarted is the command itself."""

import json
from pathlib import Path

import pytest
from serving import Server
from visitor import Toucher, Typist

from intrigo_balance import replay

REVIEW_ROUND = json.loads((Path(__file__).parent.parent / "data/conformance/review_round.jsonl").read_text())


def test_a_whole_game_by_touch_under_rules_with_questions_secrets_and_deals(sit_down):
    rules = {f"house_rules.{rule}": "on" for rule in ("secret_bet", "wild_seals", "special_offer")}
    rules |= {"secret_plays": 1, "victory.same_area": 3, "money.income": 1}
    user = sit_down("deals", rules, how=Toucher, seed=3, bots="untrained")
    page = user.page
    user.play(until="Placing")
    assert page.text_content("#prompt") == "Which room will you win?"
    assert "each player secretly writes down a room" in user.look()["court"]
    user.click("room:5")
    assert page.text_content(".secret") == "Your secret bet: room 5"
    assert page.text_content("#rules .memory") == "Bet: you room 5, Green ?, Blue ?, Red ?"
    assert page.locator("#log .rule", has_text="answers in secret").count() == 3
    card = next(iter(user.look()["lit"]))
    user.click(card, "button:Place it unseen", "slot:1")
    assert page.locator("#log .move").first.text_content().endswith(f"{card[5:-1]} {card[-1]} in slot 1, unseen")
    game = user.play_out(likes=("hand:", "button:1 ducat:"))
    assert game.rounds[0].moves[0].text == f"{card[5:]}* 1"
    deals = [(payer, move.seat) for played in game.rounds for move in played.moves for payer, _ in move.deals]
    assert any(payer == 1 for payer, _ in deals) and any(mover == 1 for _, mover in deals)
    assert user.flaws() == []


def test_a_whole_game_by_keyboard(sit_down):
    game = sit_down("market", {"victory.same_area": 2, "money.income": 2}, how=Typist).play_out()
    assert any(move.price for played in game.rounds for move in played.moves if move.seat == 1)


@pytest.mark.parametrize("rules", [{"players": 3}, {"players": 6, "deck.neutral_values": [2, 2, 3, 3, 4, 4]}], ids=str)
def test_other_tables_and_the_dialogs_fit_a_phone(sit_down, rules):
    user = sit_down("fan_cards", {**rules, "house_rules.favours": "on"}, how=Toucher)
    assert user.flaws() == []
    user.press("Rules")
    assert user.flaws() == []
    user.press("Close")
    user.press("Games")
    assert user.flaws() == []
    for label in ("Your own table", "Start from a position", "Set out the rooms and cards too"):
        user.page.get_by_label(label).check()
    user.page.get_by_label("Card in slot 1", exact=True).select_option("blue3")
    assert user.flaws() == []


@pytest.mark.slow
def test_a_standard_game_with_a_reload_and_a_second_tab(sit_down, cli):
    user = sit_down("standard")
    user.page.mouse.dblclick(*next(iter(user.look()["lit"].values())), delay=150)
    assert user.state() == "choosing"
    assert user.page.locator(".hand-piece").count() == 1
    user.play(until="Round 2 · Placing")
    seen = user.sees()
    user.page.reload()
    assert user.state() == "choosing"
    assert user.sees() == seen

    second = sit_down()
    assert second.sees() == seen
    second.play(until="Round 3")
    user.page.get_by_text("Round 3 · Draft").wait_for()
    assert user.sees() == second.sees()
    second.page.close()

    user.play_out()
    user.press("Review the game")
    assert user.page.locator(".chart .line").count() == 4
    assert user.page.locator(".boards figcaption small").all_text_contents() == ["Played", "Better"]
    assert user.page.locator(".context .points").count() == 4
    assert "every move is legal" in cli("replay", user.page.text_content("dialog .record code")).out


@pytest.mark.slow
def test_three_players_with_a_restart_of_the_server_in_mid_round(sit_down):
    user = sit_down("three_players", "--bots", "random", "--seed", 2, "--seat", 3, server=Server)
    user.play(until="Round 2 · Placing")
    seen = user.sees()
    user.server.kill()
    message = user.page.get_by_text("The server does not answer")
    message.wait_for()
    user.server.start()
    message.wait_for(state="detached")
    assert user.sees() == seen
    assert len(user.play_out().players) == 3


@pytest.mark.slow
def test_fan_cards(sit_down):
    game = sit_down("fan_cards", seed=3).play_out(likes=("pile:b", "pile:doge", "pile:herald"))
    hired = {move.card for played in game.rounds for move in played.moves if move.seat == 1}
    assert hired & {"bishop", "bodyguard", "doge", "herald"}


@pytest.mark.slow
def test_market(sit_down):
    game = sit_down("market").play_out(likes=("hand:", "button:Buy", "button:Trade"))
    assert any(order.area for played in game.rounds for order in played.market if order.seat == 1)


def test_a_round_by_keyboard_is_shown_step_by_step_and_can_be_skipped(sit_down):
    user = sit_down("standard", seat=4, pace="Steady")
    page, keyboard = user.page, user.page.keyboard
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    while user.state() == "choosing":
        keyboard.press("ArrowRight")
        keyboard.press("Enter")
    assert page.locator("#ring .card").count() in (1, 2)
    assert "Pink" in page.text_content("#prompt")
    page.clock.run_for(1000)
    assert page.text_content("#prompt").strip().startswith("Green")
    user.press("Skip")
    page.clock.run_for(500)
    assert (user.state(), page.locator("#log .move").count()) == ("choosing", 3)

    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    assert page.locator("#ring .lit").count() == page.locator("#ring .free").count()
    keyboard.press("Escape")
    assert page.locator("#ring .lit").count() == 0
    while "Room 1" not in (seen := user.look())["court"]:
        page.clock.run_for(850)
        if seen["state"] == "choosing":
            Typist.choose(user, *next(iter(seen["lit"].items())))
    assert page.locator(".duel .loose-seal").count() == 1
    keyboard.press("Enter")
    assert page.text_content("#prompt") == "Round 1 is scored"
    assert page.locator("#ring .card").count() == 16
    keyboard.press("u")
    assert user.state() == "choosing"
    assert page.text_content("#phase") == "Round 1 · Placing"

    assert not page.is_checked("#tutor")
    keyboard.press("h")
    user.look()
    advice = page.locator(".hint span span").first.text_content()
    keyboard.press("Enter")
    user.look()
    assert page.locator("#log .move").last.text_content().startswith(f"You {advice.lower()[:20]}")


def test_powers_and_boosts_say_what_they_do_and_are_not_wasted_by_one_key_too_many(sit_down, tmp_path):
    rules = (
        "extends: fan_cards\ndraft: none\ninfluence: {powers: optional}\nmoney: {starting_ducats: 4, boost_price: 1}"
    )
    (variant := tmp_path / "rules.yaml").write_text(rules)
    user = sit_down(variant)
    page, focused = user.page, "document.activeElement.dataset.click"
    cards = [card.get_attribute("aria-label") for card in page.locator(".hand-piece").all()]
    page.keyboard.press("Enter")
    assert page.evaluate(focused) == "slot:1"
    page.keyboard.press("Escape")
    user.click("pile:courtesan", "slot:1", "slot:2")
    assert f"You hold {', '.join(cards)}." in user.look()["court"]
    page.click("[data-click='pile:doge']")
    user.click("slot:1")
    assert page.evaluate(focused) == "room:1"
    user.click("room:1")
    crown = page.get_attribute("[data-click='pile:doge'] .icon path", "d")
    assert page.get_attribute("[data-click='room:1'] .shut", "d") == crown


def test_the_reviews_round_is_entered_without_the_unplayed_card(sit_down):
    user, entry = sit_down("standard"), REVIEW_ROUND["rounds"][0]
    page, name = user.page, "<img src=x> & Åse"
    user.press("Games")
    page.get_by_label("Your own table").check()
    page.get_by_label("Name in seat 1").fill(name)
    page.get_by_label("Colour of seat 2").select_option("black")
    page.get_by_label("Colour of seat 3").select_option("red")
    user.press("Start")
    page.get_by_text("Which seal was drawn for room 1?").wait_for()
    user.click(*(f"area:{area}" for area in entry["seals"]))
    for card, *slots in (move.split() for move in entry["moves"]):
        user.click(f"pile:{card}" if card == "assassin" else f"hand:{card}", *(f"slot:{slot}" for slot in slots))

    assert page.locator(".player .name").all_text_contents() == [name, "Black", "Red", "Blue"]
    assert page.locator("img").count() == 0
    assert page.locator(".purse .coin").all_text_contents() == [str(purse) for purse in entry["ducats"]]
    (path,) = user.server.folder.glob("*.jsonl")
    assert "red3" not in path.read_text("utf-8")
    (played,) = replay(path).rounds
    assert [move.text for move in played.moves] == entry["moves"]
    assert list(played.points) == entry["points"]
