"""The page does what was meant, says why it cannot, and loses nothing that was typed."""

import pytest
from visitor import Toucher, Typist

from intrigo_balance import replay

NO_DRAFT = {"draft": "none", "money.starting_ducats": 4}


def test_a_late_enter_does_not_pass_in_the_market_and_a_double_click_does_not_skip_the_summary(sit_down):
    user = sit_down("market", {**NO_DRAFT, "deck.family_values": [3], "market.point_price": 1}, pace="Steady")
    page = user.page
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    while "Room" not in (seen := user.look())["court"]:
        page.clock.run_for(850)
        if seen["state"] == "choosing":
            Typist.choose(user, *next(iter(seen["lit"].items())))
    page.dblclick("#skip")
    page.keyboard.press("Enter")
    assert page.text_content("#prompt") == "Round 1 is scored"
    page.clock.run_for(500)
    for _ in range(4):
        page.keyboard.press("Enter")
        page.clock.run_for(500)
    assert (user.state(), page.text_content("#prompt")) == ("choosing", "The market is open")
    assert page.locator("#log .choice").count() == 0


def test_a_click_on_the_hand_does_not_break_off_a_hire(sit_down):
    user = sit_down("standard", NO_DRAFT)
    user.click("pile:thief", "slot:1")
    user.page.locator(".hand-piece").first.click(force=True)
    assert user.page.text_content("#why") == "You are hiring the thief. Go back first to place a card."
    assert set(user.look()["lit"]) == {"room:1", "room:2"}


def test_what_is_disabled_says_why_and_no_description_is_cut_off(sit_down):
    page = sit_down("fan_cards", {"draft": "none", "secret_plays": 1}).page
    for thing, said in [("[data-click='pile:doge']", "The doge is too dear"), ("#undo", "no choice to take back")]:
        page.click(thing, force=True)
        assert said in page.text_content("#why")
        assert said in page.get_attribute(thing, "title")
    page.click("#download", force=True)
    assert "waits until the game is over" in page.text_content("#messages")
    assert page.locator(".pile small").evaluate_all("all => all.every(text => text.scrollWidth <= text.clientWidth)")


@pytest.mark.parametrize(("key", "code"), [("г", "KeyU"), ("u", "KeyF")], ids=["Russian", "Dvorak"])
def test_the_keys_work_on_other_layouts(sit_down, key, code):
    user = sit_down("standard")
    user.click(next(iter(user.look()["lit"])))
    user.page.dispatch_event("#prompt", "keydown", {"key": key, "code": code})
    user.look()
    assert user.page.locator(".hand-piece").count() == 0


def test_the_page_works_where_the_browser_blocks_storage(sit_down):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
    user = sit_down("standard", script=block)
    user.play(until="Placing")
    assert user.page.locator(".hand-piece").count() == 4


def test_a_position_survives_esc_and_a_reload_takes_memories_and_can_be_corrected(sit_down):
    user = sit_down("standard", {"house_rules.special_offer": "on", "deck.family_values": [3]})
    page, field = user.page, lambda label: user.page.get_by_label(label, exact=True)
    user.press("Games")
    for label in ("Your own table", "Start from a position", "Set out the rooms and cards too"):
        page.get_by_label(label).check()
    field("Trade points of seat 3").fill("3")
    field("Special offer: on offer").select_option("thief")
    field("Card in slot 4").select_option(label="blue 3")
    field("Card in slot 6").select_option("guard")
    field("Who hired the card in slot 6").select_option("2")
    page.keyboard.press("Escape")
    page.reload()
    user.look()
    user.press("Games")
    page.get_by_label("Your own table").check()
    assert field("Card in slot 6").input_value() == "guard"

    def refused():
        user.press("Start")
        return page.locator("dialog :is(input, select):invalid").evaluate_all("all => all.map(one => one.ariaLabel)")

    assert field("Ducats on room 2").input_value() == "1"
    field("Ducats on room 2").fill("")
    field("Cards held by seat 1").fill("1")
    assert refused()[:2] == ["Seal on room 1", "Ducats on room 2"]
    assert refused()[-1] == "Cards held by seat 4"
    field("Ducats on room 2").fill("2")
    field("Cards held by seat 1").fill("")
    for room in (1, 3, 5, 7):
        field(f"Seal on room {room}").select_option("trade" if room == 5 else "no seal")
    user.press("Start")
    page.get_by_role("img", name="Room 5: the trade seal. Leading: Blue").wait_for()
    assert page.locator(".standing").nth(2).text_content() == "1 point to win"
    assert page.get_by_role("button", name="thief, 0 ducats, 3 left").count() == 1

    user.click("hand:red3", "slot:1")
    user.press("Correct the position")
    field("Seal on room 5").select_option("craft")
    user.press("Correct it")
    page.get_by_role("img", name="Room 5: the craft seal").wait_for()
    (path,) = user.server.folder.glob("*.jsonl")
    assert [move.text for move in replay(path).rounds[0].moves] == ["red3 1"]


def test_a_shared_game_is_played_behind_its_link_and_a_finished_one_is_found_again(sit_down):
    user = sit_down("standard", {**NO_DRAFT, "victory.same_area": 1}, share_on="127.0.0.1")
    page = user.page
    user.play_out()
    ending = page.text_content("#prompt")
    user.press("New game")
    page.get_by_label("On a phone").check()
    page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
    page.get_by_label("Against bots").check()
    user.press("Start")
    page.locator("#phase", has_text="Placing").wait_for()
    user.press("Games")
    page.get_by_label("Saved games").check()
    page.get_by_role("button", name="won in round 1").click()
    page.get_by_role("button", name="Review the game").wait_for()
    assert page.text_content("#prompt") == ending


def test_the_way_back_from_long_hints_is_in_sight_on_a_phone(sit_down):
    user = sit_down("standard", NO_DRAFT, how=Toucher)
    hints = [{"text": "A move. " * 15, "reason": "A reason. " * 8, "marks": [], "chance": 0.3, "alike": 0}] * 4
    user.page.route("**/api/hint", lambda route: route.fulfill(json={"hints": hints}))
    user.press("Hint")
    back, court = (user.page.locator(part).bounding_box() for part in ("#court .buttons button", "#court"))
    assert back["y"] + back["height"] <= court["y"] + court["height"]


def test_who_haggles_sees_their_hand_and_whose_move_it_is(sit_down):
    user = sit_down("deals", NO_DRAFT, how=Toucher, bots="untrained")
    user.page.check("#haggle")
    user.page.evaluate("scrollTo(0, 0)")
    while "button:No deal" not in (seen := user.look())["lit"]:
        user.press("Keep my move") if "offers you" in seen["court"] else user.click(next(iter(seen["lit"])))
    assert "You hold" in seen["court"]
    user.click("pile:thief")
    assert "Green is about to" in user.look()["court"]
