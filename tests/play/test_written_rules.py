"""Written rules, teams and unseen cards on the page: all can be played, and no secret gets out."""

import copy
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from playing import sized

from intrigo_balance import load_variant, replay
from intrigo_balance.records import Table
from intrigo_balance.rules.state import PLACING
from intrigo_balance.variant.recipes import recipes

DICE = {
    "says": "Each round, everybody rolls for ducats, and draws a secret motto.",
    "remembers": {"motto[player]": "none"},
    "secret": ["motto"],
    "decks": {"mottos": ["alpha", "beta", "gamma", "delta"]},
    "round_start": "for p in players:\n    pay(bank, p, roll(2))\n    motto[p] = draw(mottos)",
}
HIDDEN = {"secret_plays": 2, "money.boost_price": 1, "money.income": 2, "house_rules.secret_bet": "on"}
MIXTURES = {
    "questions": {f"house_rules.{rule}": "on" for rule in ("favours", "head_start", "buy_the_tie", "second_draw")},
    "seals and hands": {
        f"house_rules.{rule}": "on" for rule in ("wild_seals", "masquerade", "no_spite", "special_offer")
    }
    | {"house_rules.masquerade.numbers.in_round": 1, "scoring.ties": "both", "market.trade": 1},
    "secrets": {**HIDDEN, "house_rules.dice": DICE, "teams": [[1, 3], [2, 4]]},
}
CASES = [pytest.param(rules, id=name) for name, rules in MIXTURES.items()]
EXAMPLES = yaml.safe_load((Path(__file__).parent.parent / "data/conformance/rule_examples.yaml").read_text("utf-8"))
EXAMPLES |= {name: yaml.safe_load(recipe.text) for name, recipe in recipes().items() if "house_rules" in recipe.text}
CASES += [pytest.param(rules, id=name, marks=pytest.mark.slow) for name, rules in EXAMPLES.items()]


def leaves(node):
    return {node} if isinstance(node, str) else set().union(*map(leaves, node["next"].values()))


@pytest.mark.parametrize("rules", CASES)
@pytest.mark.parametrize("is_real", [False, True], ids=["bots", "own table"])
def test_a_game_is_played_told_in_order_and_taken_back(open_page, real_table, rules, is_real):
    victory = {"max_rounds": sized(1, 2)}
    rules, views = {**rules, "victory": {**rules.get("victory", {}), **victory}}, []
    if is_real and "one_four" in rules.get("house_rules", ()):  # hands that are entered at random would break it
        rules["house_rules"] = {"one_four": {**rules["house_rules"]["one_four"], "may_keep": "usual"}}
    page = real_table(rules) if is_real else open_page(rules=rules)

    def check(view):
        table = page.session.game.table
        assert table.phase == "dealing" or leaves(view["clicks"]) == set(table.choices())
        if views:
            kinds = [[event["kind"] for event in each["log"]] for each in (views[-1], view)]
            assert kinds[1][: len(kinds[1]) - len(view["frames"])] == kinds[0]
        views.append(view)

    end = page.play(until=check)
    game = replay(end["recordPath"])
    assert game.over
    assert sum(event["kind"] == "rule" for event in end["log"]) == sum(len(played.events) for played in game.rounds)
    for earlier in reversed(views):
        view = page.do("undo")
        assert (view["table"], view["clicks"]) == (earlier["table"], earlier["clicks"])
    assert not view["canUndo"]


def test_a_draft_that_a_rule_forbids_is_refused_by_its_pick(real_table):
    page = real_table(EXAMPLES["one_four"])
    page.play(lambda view: "look into the hands" in view["clicks"]["prompt"])
    *cards, last = (f"{family}{value}" for value in (4, 3, 2) for family in ("pink", "green", "red", "blue"))
    for card in ["yellow4", "yellow3", "yellow3", "yellow2", *cards]:
        page.do("move", move=card)
    refusal = page.send("move", move=last).json()["error"]
    assert "pick 2 of seat 2 (green) is green 4, but one_four forbids it" in refusal
    assert "card 3 of" in page.do("undo")["clicks"]["prompt"]


def test_a_question_is_a_prompt_and_its_rule_is_at_hand(open_page):
    page = open_page(rules={"house_rules.head_start": "on"}, seat=4)
    clicks = page.view["clicks"]
    assert (clicks["prompt"], clicks["next"]["area:craft"]) == ("In which area do you start?", "craft")
    assert page.view["box"]["rules"][clicks["rule"]]["says"].startswith("Seat 4 starts with points")
    assert [event["text"] for event in page.do("move", move="craft")["log"][:2]] == [
        'Head start: you are asked "In which area do you start?", and answer craft',
        "Head start: you now have 1 in craft",
    ]


def test_dice_and_payments_are_shown_and_only_your_own_secret(open_page):
    view = open_page(rules={"house_rules.dice": DICE}, seat=1).view
    roll, payment, draw = view["log"][:3]
    ((_, pips),) = roll["pieces"]
    assert (roll["text"], roll["rule"]) == (f"Dice: the die shows {pips}", "dice")
    assert (payment["pieces"], payment["text"].endswith("to you")) == ([["ducats", pips]], True)
    assert (draw["text"], draw["pieces"]) == ("Dice: a card is drawn in secret", [])
    (own,) = (motto for motto in DICE["decks"]["mottos"] if motto in json.dumps(view))
    assert view["known"]["secrets"] == [f"Your secret motto: {own}"]


def test_no_response_depends_on_a_rivals_secret(open_page):
    """Pink's bet and unseen card differ between the twins. Green then aims at that card."""
    rules = {**HIDDEN, "draft": "none", "money.starting_ducats": 4}
    page = open_page("fan_cards", rules)
    page.do("move", move="room 3")
    record, answers = page.session.game.table.record, []
    for card, bet in zip(sorted(set(record["rounds"][0]["picks"][0]))[:2], ("room 1", "room 9"), strict=True):
        twin = copy.deepcopy(record)
        twin["rounds"][0]["answers"][0], twin["rounds"][0]["moves"] = bet, [f"{card}*+1 1"]
        tables = [Table(twin), *(Table(twin).choose(move) for move in ("bishop 2 1", "guard 2 1 9", "assassin 2 1"))]
        answers.append([])
        for page.session.game.table in tables:
            answers[-1] += [page.session.view(page.session.game.story.events(page.session.game.table))]
            answers[-1] += [page.client.get("/api/record").text]
    assert answers[0] == answers[1]
    view = answers[0][0]
    assert view["log"][-1]["text"] == "Pink places a card in slot 1, unseen and boosts it for 1 ducat"
    assert (view["table"]["slots"][0]["card"], view["table"]["rooms"][0]["leaders"]) == ("?", ())
    assert view["known"]["secrets"] == ["Your secret bet: room 3"]


def test_cards_that_rivals_swap_or_are_asked_about_are_not_named(open_page):
    rule = {"says": "A swap.", "drafted": 'c = pink.hand[0]\nask(pink, "Give {c}?")\nswap(c, blue.hand[0])'}
    rules = {"house_rules.swap": rule, "draft": "none"}
    asked, swapped = (event["text"] for event in open_page(rules=rules, seat=2).view["log"][1:3])
    assert asked.startswith('Swap: Pink is asked "Give …?"')
    assert swapped == "Swap: a card from Pink and a card from Blue change places"
    view = open_page(rules=rules, seat=3).view
    assert "a card" not in view["log"][2]["text"]


def test_partners_win_together_and_see_what_a_rule_shows_them(open_page):
    page = open_page(rules={"house_rules.two_families": "on", "teams": [[1, 3], [2, 4]], "victory.same_area": 1})
    view = page.play_to(1)
    assert [seat["team"] for seat in view["box"]["seats"]] == ["A", "B", "A", "B"]
    assert view["known"]["hands"] == [{"seat": 4, "cards": list(page.session.game.table.hand(4).known)}]
    assert page.play()["table"]["winners"] in ([1, 3], [2, 4])


def test_prices_and_badges_go_by_the_written_rules(real_table):
    rule = {"says": "Odd.", "price": "usual + 2", "taker": "green if room.number == 1 else usual"}
    table = real_table({"house_rules.odd": rule}, {"rooms": {"1": "trade", "2": 1}, "cards": ["pink4 1"]}).view["table"]
    assert table["prices"]["thief"] == [3, 2, 4]
    assert [room["leaders"] for room in table["rooms"][:2]] == [[2], [1]]


def test_a_position_takes_what_rules_remember(real_table):
    rules = {"house_rules.special_offer": "on"}
    page = real_table(rules, {"rooms": {}, "remembers": {"special_offer": {"on_offer": "thief"}}})
    (memory,) = page.get("menu")["memories"]
    assert (memory["start"], set(memory["words"])) == ("none", {"none", *load_variant("standard").card_names})
    assert page.view["known"]["memories"] == {"special_offer": ["On offer: thief"]}
    assert page.view["table"]["prices"]["thief"][0] == 0


def test_a_rule_that_fails_is_named_and_the_game_stays(open_page):
    rule = {"says": "Broken.", "card_placed": "pay(bank, player, 1 // (round - 1))"}
    page = open_page(rules={"house_rules.broken": rule, "draft": "none"}, seat=1)
    error = page.send("move", move=f"{page.view['table']['hand'][0]} 1").json()["error"]
    assert error.startswith("The game cannot go on this way")
    assert "broken" in error
    assert page.get("game") == page.view


def test_a_rule_that_fails_at_a_real_tables_refill_leaves_the_last_seal_to_enter(real_table):
    rule = {"says": "Broken.", "refilled": "pay(bank, pink, 1 // (2 - round))"}
    page = real_table({"house_rules.broken": rule}, {"round": 2})
    while (answer := page.send("move", move=page.any_move())).status_code == 200:
        page.view = answer.json()
    assert answer.json()["error"].startswith("The game cannot go on this way")
    assert page.get("game") == page.view


def test_a_hint_may_aim_at_a_rivals_unseen_card(open_page, monkeypatch):
    page = open_page(rules={"secret_plays": 1, "draft": "none"}, seat=2)
    game = page.session.game
    start = game.table.undo()
    game.table = start.choose(f"{start.hand(1).known[0]}* 1")
    aimed = game.notation.read(PLACING, "assassin 2 1")[0]
    adviser = SimpleNamespace(judge=lambda view, choices, look: [0.5 * (choice == aimed) for choice in choices])
    monkeypatch.setitem(vars(page.coach), "_judges", (adviser, None))
    best = page.send("hint").json()["hints"][0]
    assert "the card in slot 1" in best["text"]
    assert best["reason"] == "It is a guess at a card that lies unseen."
