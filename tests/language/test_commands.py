"""Every command understands written rules. The figures are checked against the records of the same games."""

import csv
import json
from pathlib import Path

import pytest

from intrigo_balance.records import Table

QUICK = ["--bots", "random", "--effort", "quick", "--quiet", "--out", "out"]
DOOR_PRIZE = """
money: {bank: unlimited}
house_rules:
  prize:
    says: Whoever wins the first room takes {bonus} more ducats.
    needs: a <small> purse
    numbers: {bonus: 2}
    room_won: |
      if room == rooms[0]:
          pay(bank, player, bonus)
"""
HOARD = """
  hoard:
    says: Seven ducats win.
    wins: usual or player.ducats >= 7
"""
NEVER = """
house_rules:
  sleeper:
    says: In round 500 the first player takes a ducat.
    round_start: |
      if round == 500:
          pay(bank, first_player, 1)
"""
GAMBLE = """
house_rules:
  gamble:
    says: After the draft the first player may roll a die, and takes a ducat for a 5 or 6.
    drafted: |
      if ask(first_player, "Roll the die?") and roll(6) > 4:
          pay(bank, first_player, 1)
"""


@pytest.fixture
def mine(cli):
    def write(text):
        Path("mine.yaml").write_text(text)
        return "mine.yaml"

    return write


def rows_of(name):
    with Path("out", name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def words(text):
    return " ".join(text.split())


def test_a_rules_own_figures_are_those_of_its_records(cli, mine):
    answer = cli("run", mine(DOOR_PRIZE + HOARD), "--games", 60, "--record", 60, *QUICK)
    assert answer.status == 0, answer.err
    figures = {
        row["metric"]: float(row["estimate"] or "nan") for row in rows_of("summary.csv") if row["variant"] == "mine"
    }
    lines = Path("out/games.jsonl").read_text().splitlines()
    games = [game for game in map(json.loads, lines) if game["rules"].get("house_rules")]
    assert len(games) == 60

    rounds = [played for game in games for played in Table(game).game.rounds]
    prizes = sum(played.scoring[0].winner is not None for played in rounds)
    assert figures["prize_acts"] == pytest.approx(prizes / 60, abs=1e-3)
    assert figures["prize_ducats"] == pytest.approx(2 * prizes / 60, abs=1e-3)
    hoards = sum(game["condition"] == "hoard" for game in games)
    assert 0 < hoards < 60
    assert figures["won_by_hoard"] == pytest.approx(hoards / 60, abs=1e-3)


def test_the_sheet_has_what_a_rule_says_and_needs(cli, mine):
    assert cli("run", mine(DOOR_PRIZE), "--games", 20, *QUICK).status == 0
    sheet = Path("out/sheet.html")
    assert "Whoever wins the first room takes 2 more ducats." in sheet.read_text()
    assert "a &lt;small&gt; purse" in sheet.read_text()


def test_a_rule_that_never_acts_is_the_first_thing_said(cli, mine):
    assert cli("run", mine(NEVER), "--games", 20, *QUICK).status == 0
    opening = Path("out/report.md").read_text().split("\n\n")[1:4]
    assert any("sleeper" in paragraph and "never" in paragraph for paragraph in opening)
    assert "Play it" not in "".join(opening)


@pytest.mark.slow
def test_set_sweep_and_tune_reach_a_rules_numbers(cli, mine):
    key = "house_rules.prize.numbers.bonus"
    assert "takes 5 more ducats" in words(cli("check", mine(DOOR_PRIZE), "--set", f"{key}=5").out)

    assert cli("sweep", "mine.yaml", "--vary", f"{key}=0,1,3", "--games", 40, *QUICK).status == 0
    paid = [float(row["estimate"]) for row in rows_of("summary.csv") if row["metric"] == "prize_ducats"]
    assert paid[-3] == 0
    assert 2 * paid[-2] < paid[-1]

    answer = cli("tune", "mine.yaml", "--vary", f"{key}=0,1,9", "--target", "prize_ducats>=20", "--games", 40, *QUICK)
    assert answer.status == 0, answer.err
    assert any("bonus: 9" in file.read_text() for file in Path("out").rglob("*.yaml"))


def test_replay_shows_answers_and_luck(cli, mine):
    assert cli("run", mine(GAMBLE), "--games", 20, *QUICK).status == 0
    shown = words(cli("replay", "out", "--game", 1).out)
    assert 'is asked "Roll the die?", and answers yes gamble: the die shows' in shown


def test_check_shows_a_turn_in_which_each_rule_acted(cli, mine):
    answer = cli("check", mine(DOOR_PRIZE + NEVER.partition("house_rules:")[2]))
    assert answer.status == 0
    assert "prize acted" in words(answer.out)
    assert "room_won at room 1" in words(answer.out)
    assert "sleeper never acted" in words(answer.out)


def test_check_refuses_a_game_that_nobody_can_win(cli, mine):
    answer = cli("check", mine("victory: {same_area: none, different_areas: none, total_points: 100}"))
    assert answer.status == 2
    assert "nobody won any of 200 games" in answer.err


def test_check_names_a_setting_without_effect(cli, mine):
    answer = cli("check", mine("money: {purse_limit: 90, income: 1}"))
    assert "money.purse_limit made no difference" in words(answer.out)
    assert "money.income made no difference" not in words(answer.out)


@pytest.mark.parametrize(
    ("line", "marked"),
    [("money: {incme: 1}", "incme"), ("money: {income: lots}  # why", "lots"), ("victory.same_area: 400", "400")],
)
def test_a_fault_in_a_key_has_carets_too(cli, mine, line, marked):
    said, shown, carets = cli("check", mine(f"name: Mine\n{line}\n")).err.splitlines()
    assert said.startswith("mine.yaml, line 2: ")
    assert shown[carets.index("^") : carets.rindex("^") + 1] == marked


def test_a_key_that_sounds_like_a_wish_points_to_the_cookbook(cli, mine):
    assert "head_start: on" in cli("check", mine("starting_points: 1")).err


def test_list_shows_a_rule_that_can_be_copied(cli, mine):
    assert "wealth_tax" in cli("list", "rules").out
    copied = json.loads(cli("check", mine(cli("list", "wealth_tax").out), "--json").out)
    named = json.loads(cli("check", mine("house_rules: {wealth_tax: on}"), "--json").out)
    assert copied["house_rules"] == named["house_rules"] != {}


def ending_rule(lines):
    return f"house_rules:\n  end:\n    says: The game ends.\n    round_end: {lines}\n"


def test_check_refuses_a_rule_that_always_ends_the_game_with_no_winner(cli, mine):
    answer = cli("check", mine("victory: {same_area: 9, different_areas: none}\n" + ending_rule("win([])")))
    assert answer.status == 2
    assert "names no winner" in words(answer.err)


@pytest.mark.parametrize(("winners", "is_lost"), [("[]", True), ("players", False)])
def test_no_place_is_said_to_gain_or_lose_where_all_share_one_fate(cli, mine, winners, is_lost):
    assert cli("run", mine(ending_rule(f"win({winners})")), "--games", 200, *QUICK).status == 0
    report = Path("out/report.md").read_text()
    assert "wins for" not in report
    assert ("ends the game with no winner" in report) == is_lost


def test_partners_who_are_level_still_lead_their_rivals(cli, mine):
    assert cli("run", mine("house_rules: {partners: on}"), "--games", 40, *QUICK).status == 0
    (row,) = (row for row in rows_of("summary.csv") if (row["variant"], row["metric"]) == ("mine", "lead_changes"))
    assert float(row["estimate"]) > 0.2
