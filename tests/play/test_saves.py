"""Nothing is lost: not by a restart, a new game, a second server or a damaged file."""

import json
from pathlib import Path

import pytest

from intrigo_balance import InputError, replay
from intrigo_balance.play.saves import games_folder

NO_WISHES = {"seat": None, "bots": None, "seed": None}


def position(view):
    return view["table"], view["clicks"], view["log"]


def only_save(folder):
    (save,) = folder.glob("*/*.save")
    return save


def test_a_restart_goes_on_after_any_move(open_page):
    page = open_page("market")
    while page.view["table"]["round"] < 2:
        view = page.do("move", move=page.any_move())
        page = open_page("market", **NO_WISHES)
        assert position(page.view) == position(view)
        assert not page.view["opensWithMenu"]


def test_a_game_that_is_left_for_a_new_one_can_be_taken_up_again(open_page):
    page = open_page()
    left = page.play_to(1)
    page.do("new", seat=1, bots="random")
    page.do("new", seat=3, bots="random")
    (listed,) = page.get("menu")["unfinished"]  # a game without a move is not worth keeping
    assert listed["text"].endswith("seat 2 against random")
    assert position(page.do("resume", name=listed["name"])) == position(left)


def test_other_options_or_a_second_server_start_another_game(open_page):
    first = open_page().play_to(1)
    assert not open_page(seed=2).view["canUndo"]
    assert position(open_page().view) == position(first)
    assert not open_page(beside=True).view["canUndo"]


def test_the_same_command_goes_on_with_a_game_that_was_chosen_on_the_page(open_page):
    page = open_page()
    page.do("new", seat=4, bots="random")
    left = page.play_to(1)
    assert position(open_page().view) == position(left)


def test_a_save_is_found_under_another_releases_key_but_not_under_other_rules(open_page, tmp_path):
    left = open_page().play_to(1)
    only_save(tmp_path).parent.rename(tmp_path / "unfinished-standard-abcdef")
    assert not open_page(rules={"money.income": 1}).view["notices"]
    assert position(open_page().view) == position(left)


def test_a_later_releases_save_is_left_alone(open_page, tmp_path):
    open_page().play_to(1)
    save = only_save(tmp_path)
    save.write_text(later := save.read_text().replace('{"format":1', '{"format":2', 1))
    assert "a later release" in open_page().view["notices"][0]
    assert save.read_text() == later


@pytest.mark.parametrize("damage", [lambda text: text[:200], lambda text: text.replace('"rounds":[', '"rounds":[7,')])
def test_a_real_game_with_a_damaged_save_goes_on_from_its_record(real_table, open_page, tmp_path, damage):
    left = real_table().play_to(1)
    only_save(tmp_path).write_text(damage(only_save(tmp_path).read_text()))
    view = open_page(**NO_WISHES).view
    assert position(view) == position(left)
    assert "goes on from its record" in view["notices"][0]


def test_a_record_that_was_edited_by_hand_is_not_written_over(real_table, open_page):
    record = Path(real_table().play_to(1)["recordPath"])
    record.write_text(record.read_text("utf-8").replace("Ann", "Anna"), "utf-8")
    assert open_page(**NO_WISHES).view["box"]["seats"][0]["name"] == "Anna"
    record.write_text("my notes")
    view = open_page(**NO_WISHES).view
    assert view["box"]["seats"][0]["name"] == "Anna"
    assert Path(view["notices"][0].partition("kept as ")[2]).read_text() == "my notes"


def test_a_finished_game_leaves_its_record(open_page, tmp_path):
    record = Path(open_page(rules={"victory.same_area": 1}).play()["recordPath"])
    assert not open_page(rules={"victory.same_area": 1}).view["over"]
    assert record.parent == tmp_path
    assert replay(record).condition == "same_area"


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:200],
        lambda text: "",
        lambda text: "[]",
        lambda text: text.replace('"seat":2', '"seat":9'),
        lambda text: text.replace('"bots":"random"', '"bots":"nobody"'),
        lambda text: text.replace('"rounds":[', '"rounds":[7,'),
        lambda text: text.replace('"income":0', '"income":"lots"'),
    ],
)
def test_a_damaged_save_is_reported_and_kept(open_page, tmp_path, damage):
    open_page().play_to(1)
    save = only_save(tmp_path)
    damaged = damage(save.read_text())
    assert damaged != save.read_text()
    save.write_text(damaged)
    (notice,) = open_page(seat=None, seed=None, bots=None if "nobody" in damaged else "random").view["notices"]
    assert "damaged" in notice
    assert Path(notice.partition("kept as ")[2]).read_text() == damaged


def test_the_sound_rounds_of_a_damaged_save_are_played_on(open_page, tmp_path):
    page = open_page()
    start = page.play_to(2, "Draft")
    page.play_to(2)
    save = json.loads(only_save(tmp_path).read_text())
    save["record"]["rounds"][1]["moves"] = ["pass"]
    only_save(tmp_path).write_text(json.dumps(save))
    view = open_page().view
    assert position(view) == position(start)
    assert "goes on from the start of round 2" in view["notices"][0]


def test_a_save_that_cannot_be_written_is_said_and_the_game_goes_on(open_page, tmp_path):
    page = open_page()
    save = only_save(tmp_path)
    save.with_name(f".{save.name}.new").mkdir()
    view = page.do("move", move=page.any_move())
    assert (view["canUndo"], view["isSaved"]) == (True, False)
    assert "could not be saved" in view["notices"][0]
    save.with_name(f".{save.name}.new").rmdir()
    again = open_page().view  # the first server tries once more as it stops
    assert (position(again), again["isSaved"]) == (position(view), True)


def test_games_go_to_the_working_folder_where_there_is_no_data_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "file")
    monkeypatch.chdir(tmp_path)
    assert games_folder(None) == tmp_path / "games"
    with pytest.raises(InputError, match="Name another folder with --out"):
        games_folder(tmp_path / "file")
