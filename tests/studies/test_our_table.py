"""Named players, their seats and head starts, and `handicap`."""

import json

import pytest

from intrigo_balance import InputError, handicap, replay, run, sweep
from intrigo_balance.catalog.bot_names import parse_bots

FEW = {"effort": "quick", "games": 8, "baseline": None}
BY_SEAT = {"money.starting_ducats": [1, 5, 1, 1]}
TABLE = "Anna=untrained,<b>Ben</b>=random:extra=3:seals=1,Cara=untrained,Dan=untrained"


def told(result):
    return repr(result.report.summary)


def test_names_go_through_the_report_the_sheet_and_the_records(tmp_path, one_chart):
    result = run("standard", bots=TABLE, record=2, out=tmp_path, **FEW)
    assert "Anna wins" in told(result) and "bot_2_wins" in set(result.summary.metric)
    sheet = (tmp_path / "sheet.html").read_text()
    assert "&lt;b&gt;Ben&lt;/b&gt; starts with 3 more ducats and 1 seal." in sheet and "None: play" not in sheet
    for game in (2, 6):  # recorded, and played again
        found = replay(tmp_path, game)
        assert [player.name for player in found.players] == ["Dan", "Anna", "<b>Ben</b>", "Cara"]
        assert found.rounds[0].opening_purses == (1, 1, 4, 1)
        assert [sum(points.values()) for points in found.rounds[0].opening_points] == [0, 0, 1, 0]


@pytest.mark.parametrize("bots", ["Anna=expert", "Anna=expert,anna=casual,expert,expert", "=expert", "A=B=expert"])
def test_a_name_is_for_one_seat(bots):
    with pytest.raises(InputError, match="--bots"):
        parse_bots(bots, 4)


@pytest.mark.parametrize(
    ("rules", "seating", "is_fixed"),
    [({}, None, False), ({}, "fixed", True), (BY_SEAT, None, True), (BY_SEAT, "rotate", False)],
)
def test_ducats_by_seat_stay_with_their_player_unless_seats_are_told_to_rotate(rules, seating, is_fixed):
    result = run(rules, bots="A=untrained,B=random,random,random", seating=seating, **FEW | {"baseline": "standard"})
    games = result.table("games")
    assert (games.winner == games.winning_bot).all() == is_fixed
    played = json.loads(result.report.files["run.json"])["played"]
    assert {each["seating"] for each in played} == {"fixed" if is_fixed else "rotate"}
    notes = [each.text for each in result.report.summary if getattr(each, "lead", "") == "Note."]
    assert any("starting ducats" in note.lower() for note in notes) == bool(rules)


def test_sitting_after_a_weak_player_is_reported():
    said = told(run("standard", bots="Anna=untrained,Ben=random,Cara=untrained,Dan=untrained", **FEW | {"games": 600}))
    assert "Where one sits matters." in said and "% just after Ben, but" in said


def test_sitting_does_not_matter_among_equals():
    assert "sits" not in told(run("standard", bots="A=random,B=random,random,random:ban=thief", **FEW | {"games": 400}))


def test_a_sweep_varies_one_bots_option():
    result = sweep("standard", "ben.seals=0,3", bots="random,Ben=random,random,random", effort="quick", games=800)
    wins = result.table("sweep").query("metric == 'bot_2_wins'").set_index("Ben.seals")
    assert wins.estimate[0] == 0.25 and wins.low[3] > 0.35
    assert result.report.summary[0].text.startswith("Ben wins")
    with pytest.raises(InputError, match=r"has no option 'extar'. Did you mean"):
        sweep("standard", "bot_1.extar=0..1", bots="random")


def test_a_table_of_equals_needs_no_handicap():
    result = handicap("standard", bots="A=random,B=random,C=random,D=random", effort="quick")
    assert result.report.summary[0].text.startswith("Nobody needs a head start.")
    table = result.table("handicap")
    assert list(table.columns) == ["bot", "name", "extra", "seals", "wins", "low", "high"]
    assert not table[["extra", "seals"]].any(axis=None)


@pytest.mark.parametrize("seed", range(3))
def test_too_few_games_give_no_head_start_for_luck_and_no_promise(seed):
    result = handicap("standard", bots="random", seating="fixed", effort="quick", games=40, seed=seed)
    assert result.report.summary[0].text.startswith("These games show no need for a head start.")
    assert not result.table("handicap")[["extra", "seals"]].any(axis=None)


BOON = {"says": "Pink starts with a point.", "game_start": "pink.points[areas[roll(5) - 1]] += 1"}


def test_a_worse_check_does_not_push_out_a_better_one(monkeypatch):
    fair, unfair = ([(seals, 0) for seals in table] for table in ([0, 1, 1, 1], [0, 3, 0, 0]))
    proposals = iter([fair, fair, unfair, unfair, unfair])
    monkeypatch.setattr("intrigo_balance.studies.handicap._smallest", lambda *_: next(proposals))
    result = handicap({"house_rules.boon": BOON}, bots="random", seating="fixed", effort="quick", games=600)
    assert result.table("handicap").seals.tolist() == [0, 1, 1, 1]
    assert "3 seals" in str(result.report.blocks), "the worse one was tried"


def test_no_head_start_is_advised_that_is_worse_than_none(monkeypatch):
    monkeypatch.setattr("intrigo_balance.studies.handicap._smallest", lambda *_: [(0, 0), (3, 0), (0, 0), (0, 0)])
    result = handicap({"house_rules.boon": BOON}, bots="random", seating="fixed", effort="quick", games=600)
    assert "The best guess is to play without." in result.report.summary[0].text


def test_a_planted_edge_in_seals_is_evened_out_in_seals_and_holds_on_a_new_seed():
    rules = {"house_rules.boon": BOON, "costs.all": []}
    options = {"seating": "fixed", "effort": "quick", "games": 4_000}
    table = (result := handicap(rules, bots="random", **options)).table("handicap")
    assert "Bot 2 plays as well as Bot 1, and gets more only for" in told(result)
    assert table.seals.tolist() == [0, 1, 1, 1] and not table.extra.any()
    bots = [f"random:seals={seals}" for seals in table.seals]
    again = run(rules, baseline=None, bots=bots, seed=9, **options).summary.set_index("metric").estimate
    assert all(abs(again[f"bot_{number}_wins"] - 0.25) < 0.03 for number in range(1, 5))


def test_it_says_where_no_head_start_is_enough():
    curse = {"says": "Green can't win.", "wins": "usual and player != green"}
    result = handicap({"house_rules.curse": curse}, bots="random", seating="fixed", effort="quick", games=400)
    assert result.report.summary[0].text.startswith("No head start is enough.")
    assert "which is not fair" in told(result) and "worse place" not in told(result)


@pytest.mark.slow
def test_a_casual_player_among_experts_gets_a_handicap_that_holds_on_a_new_seed():
    kinds = ["casual", "expert", "expert", "expert"]
    table = handicap("standard", bots=kinds).table("handicap")
    bots = [f"{kind}:extra={row.extra}:seals={row.seals}" for kind, row in zip(kinds, table.itertuples(), strict=True)]
    again = run("standard", bots=bots, seed=9).summary.set_index("metric").estimate
    assert all(abs(again[f"bot_{number}_wins"] - 0.25) < 0.03 for number in range(1, 5))
