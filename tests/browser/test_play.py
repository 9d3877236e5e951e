"""Whole games by clicking, against the real server. The one that is restarted is the command itself."""

import json
import queue
import random
import threading
from pathlib import Path

import pytest
import uvicorn
from serving import Server

from intrigo_balance import load_variant, replay
from intrigo_balance.play import serve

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


class ServerHere:
    """In a thread, since a new process takes seconds to load the engine."""

    def __init__(self, folder, variant, **options):
        self.folder, made = folder, queue.Queue()
        options |= {"port": 0, "browser": False, "effort": "quick", "out": folder, "announce": made.put}
        self._thread = threading.Thread(target=serve, args=(load_variant(variant),), kwargs=options, daemon=True)
        run = uvicorn.Server.run
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(uvicorn.Server, "run", lambda server, sockets: made.put(server) or run(server, sockets))
            self._thread.start()
            while made.empty() and self._thread.is_alive():
                self._thread.join(0.05)
            self.address, self._server = made.get_nowait().split()[2], made.get(timeout=60)

    def kill(self):
        self._server.should_exit = True
        self._thread.join()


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
    servers, faults = [], []
    context = browser.new_context(viewport=LAPTOP, device_scale_factor=0.5, reduced_motion="reduce")
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url.startswith(servers[0].address) or faults.append(request.url))

    def start(*arguments, pace="Instant", server=ServerHere, **options):
        if arguments:
            servers.append(server(tmp_path, *arguments, **options))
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


@pytest.mark.slow
def test_a_standard_game_with_a_reload_and_a_second_tab(sit_down, cli):
    user = sit_down("standard", bots="untrained", seed=1)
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

    play_out(user)
    user.press("Review the game")
    assert user.page.locator(".chart .line").count() == 4
    assert user.page.locator(".boards figcaption small").all_text_contents() == ["Played", "Better"]
    assert user.page.locator(".context .points").count() == 4
    assert "every move is legal" in cli("replay", user.record()).out


@pytest.mark.slow
def test_three_players_with_a_restart_of_the_server_in_mid_round(sit_down):
    user = sit_down("three_players", "--bots", "untrained", "--seed", 2, "--seat", 3, server=Server)
    user.play(until="Round 2 · Placing")
    seen = user.sees()
    user.server.kill()
    message = user.page.get_by_text("The server does not answer")
    message.wait_for()
    user.server.start()
    message.wait_for(state="detached")
    assert user.sees() == seen
    assert len(play_out(user).players) == 3


@pytest.mark.slow
def test_fan_cards(sit_down):
    game = play_out(sit_down("fan_cards", bots="untrained", seed=3), likes=("pile:b", "pile:doge", "pile:herald"))
    hired = {move.card for played in game.rounds for move in played.moves if move.seat == 1}
    assert hired & {"bishop", "bodyguard", "doge", "herald"}


@pytest.mark.slow
def test_market(sit_down):
    game = play_out(sit_down("market", bots="untrained", seed=1), likes=("hand:", "button:Buy", "button:Trade"))
    assert any(order.area for played in game.rounds for order in played.market if order.seat == 1)


def test_a_round_by_keyboard_is_shown_step_by_step_and_can_be_skipped(sit_down):
    user = sit_down("standard", bots="untrained", seed=1, seat=4, pace="Steady")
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
    while "Room 1" not in (seen := user.look())["court"]:
        page.clock.run_for(850) if seen["state"] == "showing" else keyboard.press("Enter")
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
    advice = page.locator(".hint span").first.text_content()
    keyboard.press("Enter")
    user.look()
    assert page.locator("#log .move").last.text_content().startswith(f"You {advice.lower()[:20]}")


def test_powers_and_boosts_say_what_they_do_and_are_not_wasted_by_one_key_too_many(sit_down, tmp_path):
    rules = (
        "extends: fan_cards\ndraft: none\ninfluence: {powers: optional}\nmoney: {starting_ducats: 4, boost_price: 1}"
    )
    (variant := tmp_path / "rules.yaml").write_text(rules)
    user = sit_down(variant, bots="random", seed=1)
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
    user, entry = sit_down("standard", bots="random"), REVIEW_ROUND["rounds"][0]
    page, name = user.page, "<img src=x> & Åse"
    user.press("New game")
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

    user.press("New game")
    page.get_by_label("Your own table").check()
    page.get_by_label("Start from a position").check()
    page.get_by_label("Trade points of seat 3").fill("3")
    page.get_by_label("Set out the rooms and cards too").check()
    page.get_by_label("Seal on room 5").select_option("trade")
    page.get_by_label("Card in slot 4", exact=True).select_option(label="blue 4")
    page.get_by_label("Card in slot 9", exact=True).select_option("guard")
    page.get_by_label("How the card in slot 9 lies").select_option(label="hired by 2")
    user.press("Start")
    page.get_by_role("img", name="Room 5: the trade seal. Leading: Blue").wait_for()
    assert "1 point from winning" in page.locator(".player").nth(2).text_content()
    assert page.get_by_role("button", name="guard, 2 ducats, 2 left").count() == 1
