"""Nothing is lost: not by a restart, a new game, a second server or a damaged file."""

import errno
import json
import os
import time
from pathlib import Path

import pytest

from intrigo_balance import InputError, replay
from intrigo_balance.play.saves import games_folder

NO_WISHES = {"seat": None, "bots": None, "seed": None}
SHORT = {"victory.same_area": 1}


def position(view):
    return view["table"], view["clicks"], view["log"]


def kept_file(view):
    return Path(view["notices"][0].partition("kept as ")[2])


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
    (listed,) = page.get("menu")["games"]  # a game without a move is not worth keeping
    assert (listed["who"], listed["standing"]) == ("You, as green, against Beginner", "In round 1")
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


@pytest.mark.parametrize("age", [-3600, 3600])
def test_a_record_that_was_edited_by_hand_counts_whatever_its_date(real_table, open_page, age):
    record = Path(real_table().play_to(1)["recordPath"])
    record.write_text(record.read_text("utf-8").replace("Ann", "Anna"), "utf-8")
    os.utime(record, (time.time() + age,) * 2)
    page = open_page(**NO_WISHES)
    page.do("move", move=page.any_move())
    assert replay(record).players[0].name == "Anna"
    record.write_text("my notes")
    view = open_page(**NO_WISHES).view
    assert view["box"]["seats"][0]["name"] == "Anna"
    assert kept_file(view).read_text() == "my notes"


def test_a_record_that_is_edited_during_the_game_is_kept(real_table):
    page = real_table()
    record = Path(page.play_to(1)["recordPath"])
    record.write_text(edited := record.read_text("utf-8").replace("Ann", "Anna"), "utf-8")
    assert kept_file(page.do("move", move=page.any_move())).read_text("utf-8") == edited


def test_a_finished_game_is_listed_after_a_restart_and_opens(open_page, tmp_path):
    end = open_page(rules=SHORT).play()
    record = Path(end["recordPath"])
    record.write_text(edited := json.dumps({**json.loads(record.read_text()), "note": "what a game"}, indent=1))
    page = open_page(rules=SHORT)
    assert not page.view["over"]
    (listed,) = page.get("menu")["games"]
    winner = end["box"]["seats"][end["table"]["winner"] - 1]["name"]
    assert (listed["standing"], listed["over"]) == (f"{winner} won in round 1", True)
    assert position(page.do("resume", name=listed["name"])) == position(end)
    assert (record.parent, record.read_text()) == (tmp_path, edited)


def test_undo_after_the_end_keeps_both_lines_of_play(open_page):
    page = open_page(rules=SHORT)
    first = Path(page.play()["recordPath"])
    played = first.read_text()
    while page.view["canUndo"]:
        page.do("undo")
    second = Path(page.play()["recordPath"])
    assert first.read_text() == played != second.read_text()
    assert [game["over"] for game in open_page(rules=SHORT).get("menu")["games"]] == [True, True]


def test_the_latest_game_goes_on_whatever_the_files_dates(open_page, tmp_path):
    page = open_page()
    page.play_to(1)
    older = only_save(tmp_path)
    page.do("new", seat=4, bots="random")
    left = page.play_to(1)
    os.utime(older, (time.time() + 3600,) * 2)
    assert position(open_page().view) == position(left)


def test_the_systems_own_files_are_no_saves(open_page, tmp_path):
    open_page().play_to(1)
    save = only_save(tmp_path)
    strays = [save.with_name(name) for name in (f"._{save.name}", ".DS_Store", "Thumbs.db")]
    for stray in strays:
        stray.write_bytes(b"\0\5\26\7")
    page = open_page()
    assert (page.view["notices"], page.get("menu")["games"]) == ([], [])
    assert all(stray.exists() for stray in strays)


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK])
def test_a_game_goes_on_where_the_file_system_has_no_locks(open_page, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    page = open_page()
    left = page.play_to(1)
    page.session.close()
    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    assert position(open_page().view) == position(left)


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
