"""Whole games by clicking, against the real command in a process of its own."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from serving import Server

from intrigo_balance import replay

LAPTOP = {"width": 1366, "height": 680}
# Waits for the server's answer, and sums up the page in one round trip.
LOOK = """async () => {
    const change = () => new Promise(go => new MutationObserver(go).observe(document.body, {attributes: true}));
    while ([undefined, "waiting"].includes(document.body.dataset.state)) await change();
    const middle = box => [box.x + box.width / 2, box.y + box.height / 2];
    const outline = thing => thing.querySelector(".halo") ?? thing;
    const place = thing => [thing.dataset.click, middle(outline(thing).getBoundingClientRect())];
    return {
        state: document.body.dataset.state,
        phase: document.getElementById("phase").textContent,
        court: document.getElementById("court").textContent,
        lit: Object.fromEntries([...document.querySelectorAll("main .lit")].map(place)),
    };
}"""
REVIEW_ROUND = json.loads((Path(__file__).parent.parent / "data/conformance/review_round.jsonl").read_text())


class User:
    def __init__(self, page, server):
        self.page, self.server, self._luck = page, server, random.Random(0)
        page.goto(server.address)
        self.look()

    def look(self):
        return self.page.evaluate(LOOK)

    def state(self):
        return self.look()["state"]

    def click(self, *things):
        """With the mouse, in the middle of the thing, so that one which is covered cannot be clicked."""
        for thing in things:
            self.page.mouse.click(*self.look()["lit"][thing])
        self.look()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()
        self.look()

    def play(self, until="Game over", likes=()):
        """At random, but among the clicks that start with one of `likes` where there are any."""
        seen = self.look()
        while until not in seen["phase"]:
            things = [thing for thing in seen["lit"] if thing.startswith(likes)] or list(seen["lit"])
            self.page.mouse.click(*seen["lit"][self._luck.choice(things)])
            before, seen = seen, self.look()
            assert seen != before, "a click did nothing"

    def sees(self):
        return [self.page.text_content(part) for part in ("#ring", "#court", "#players", "#piles", "#log")]

    def record(self):
        return self.page.text_content(".record code")


@pytest.fixture
def sit_down(browser, tmp_path):
    """Any error in the page, and any request to another address, fails the test."""
    servers, faults, context = (
        [],
        [],
        browser.new_context(viewport=LAPTOP, device_scale_factor=0.5, reduced_motion="reduce"),
    )
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url.startswith(servers[0].address) or faults.append(request.url))

    def start(*arguments, pace="Instant"):
        if arguments:
            servers.append(Server(tmp_path, *arguments))
        user = User(context.new_page(), servers[0])
        user.page.select_option("#pace", label=pace)
        return user

    yield start
    context.close()
    for server in servers:
        server.kill()
    assert faults == []


def play_out(user, likes=()):
    user.play(likes=likes)
    game = replay(user.record())
    assert game.over
    assert user.page.locator(".player").nth(game.winner - 1).locator(".standing").text_content().startswith("Winner")
    return game


def test_a_standard_game_with_a_reload_and_a_second_tab(sit_down):
    user = sit_down("standard", "--bots", "untrained", "--seed", 1)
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

    play_out(user)
    user.press("Review the game")
    assert user.page.locator(".chart .line").count() == 4
    assert user.page.locator(".boards figcaption small").all_text_contents() == ["Played", "Better"]
    command = [sys.executable, "-m", "intrigo_balance", "replay", user.record()]
    assert "every move is legal" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_three_players_with_a_restart_of_the_server_in_mid_round(sit_down):
    user = sit_down("three_players", "--bots", "untrained", "--seed", 2, "--seat", 3)
    user.play(until="Round 2 · Placing")
    seen = user.sees()
    user.server.kill()
    message = user.page.get_by_text("The server does not answer")
    message.wait_for()
    user.server.start()
    message.wait_for(state="detached")
    assert user.sees() == seen
    assert len(play_out(user).players) == 3


def test_fan_cards(sit_down):
    game = play_out(
        sit_down("fan_cards", "--bots", "untrained", "--seed", 3), likes=("pile:b", "pile:doge", "pile:herald")
    )
    hired = {move.card for played in game.rounds for move in played.moves if move.seat == 1}
    assert hired & {"bishop", "bodyguard", "doge", "herald"}


def test_market(sit_down):
    game = play_out(sit_down("market", "--bots", "random", "--seed", 1), likes=("hand:", "button:Buy", "button:Trade"))
    assert any(order.area for played in game.rounds for order in played.market if order.seat == 1)


def test_a_round_by_keyboard_is_shown_step_by_step_and_can_be_skipped(sit_down):
    user = sit_down("standard", "--bots", "untrained", "--seed", 1, "--seat", 4, pace="Steady")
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
    assert (user.state(), page.locator("#log .move").count()) == ("choosing", 3)

    keyboard.press("Enter")
    assert page.locator("#ring .lit").count() == page.locator("#ring .free").count()
    keyboard.press("Escape")
    assert page.locator("#ring .lit").count() == 0
    while user.state() and "Round 1 is scored" not in page.text_content("#prompt"):
        keyboard.press("Enter")
    assert page.locator("#ring .card").count() == 16
    keyboard.press("u")
    assert user.state() == "choosing"
    assert page.text_content("#phase") == "Round 1 · Placing"

    assert not page.is_checked("#tutor")
    keyboard.press("h")
    user.look()
    advice = page.locator(".hint span").first.text_content()
    keyboard.press("Enter")
    user.look()
    assert page.locator("#log .move").last.text_content().startswith(f"You {advice.lower()[:20]}")


def test_the_reviews_round_is_entered_without_the_unplayed_card(sit_down):
    user, entry = sit_down("standard", "--bots", "random"), REVIEW_ROUND["rounds"][0]
    page, name = user.page, "<img src=x> & Åse"
    user.press("New game")
    page.get_by_label("Your own table").check()
    page.get_by_label("Name in seat 1").fill(name)
    page.get_by_label("Colour of seat 2").select_option("black")
    user.press("Start")
    page.get_by_text("Which seal was drawn for room 1?").wait_for()
    user.click(*(f"area:{area}" for area in entry["seals"]))
    for card, *slots in (move.split() for move in entry["moves"]):
        user.click(f"pile:{card}" if card == "assassin" else f"hand:{card}", *(f"slot:{slot}" for slot in slots))

    assert page.locator(".player .name").all_text_contents() == [name, "Black", "Blue", "Red"]
    assert page.locator("img").count() == 0
    assert page.locator(".purse .coin").all_text_contents() == [str(purse) for purse in entry["ducats"]]
    (path,) = user.server.folder.glob("*.jsonl")
    assert "red3" not in path.read_text("utf-8")
    (played,) = replay(path).rounds
    assert [move.text for move in played.moves] == entry["moves"]
    assert list(played.points) == entry["points"]

    user.press("New game")
    page.get_by_label("Your own table").check()
    page.get_by_label("Start from a position").check()
    page.get_by_label("Trade points of seat 3").fill("3")
    page.get_by_label("Set out the rooms and cards too").check()
    page.get_by_label("Seal on room 5").select_option("trade")
    page.get_by_label("Card in slot 4", exact=True).select_option(label="blue 4")
    user.press("Start")
    page.get_by_role("img", name="Room 5: the trade seal. Leading: Blue").wait_for()
    assert "1 point from winning" in page.locator(".player").nth(2).text_content()
