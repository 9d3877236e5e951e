"""Later releases must go on with the games that `play` saved in 1.1. The stored files never change."""

import json
import shutil
from pathlib import Path

import httpx
from serving import Server, ServerHere

STORED = Path(__file__).parent / "stored_by_1_1/play"
MORE = Path(__file__).parent.parent / "data/saves_of_1_1"  # `shown.json` is what that release's page last showed


def standing(view):
    assert view["notices"] == []
    return view["table"]["round"], [player["purse"] for player in view["table"]["players"]]


def move_on(page, view):
    move = view["clicks"]
    while not isinstance(move, str):
        move = next(iter(move["next"].values()))
    page.post("move", json={"revision": view["revision"], "move": move}).raise_for_status()


def test_saved_games_of_both_kinds_go_on(tmp_path, request):
    server = Server(shutil.copytree(STORED / "games", tmp_path / "games"), STORED / "friday.yaml", "--bots", "random")
    request.addfinalizer(server.kill)
    with httpx.Client(base_url=f"{server.address}api/", trust_env=False, timeout=300) as page:
        view = page.get("game").json()
        assert standing(view) == (2, [1, 0, 0, 0])
        assert (view["you"], view["table"]["hand"]) == (2, ["pink2", "blue4", "red3", "yellow3"])
        move_on(page, view)

        (real,) = page.get("menu").json()["games"][-1:]
        view = page.post("resume", json={"name": real["name"]}).json()
        assert standing(view) == (4, [1, 2, 2, 2])
        assert [(seat["name"], seat["colour"]) for seat in view["box"]["seats"]] == [
            ("Åse", "red"), ("<b>&", "pink"), ("Black", "black"), ("Dé", "blue"),
        ]  # fmt: skip
        assert view["table"]["rooms"][0]["seal"] == "church"  # of a refill that is half entered
        move_on(page, view)


def test_games_against_every_kind_of_opponent_open_as_they_stood_and_play_on(tmp_path, request):
    """One was over, one had its end taken back, and one began from a position. No bot need repeat a move."""
    server = ServerHere(shutil.copytree(MORE, tmp_path / "games"), "standard", bots="random", seed=1)
    request.addfinalizer(server.kill)
    with httpx.Client(base_url=f"{server.address}api/", trust_env=False, timeout=600) as page:
        for name, shown in json.loads((MORE / "shown.json").read_text()).items():
            view = page.post("resume", json={"name": name}).raise_for_status().json()
            assert standing(view) == (shown["round"], shown["purses"])
            assert (view["table"]["phase"], view["table"]["hand"]) == (shown["phase"], shown["hand"])
            assert sum(event["kind"] == "move" for event in view["log"]) == shown["moves"]
            move_on(page, page.post("undo", json={"revision": view["revision"]}).json() if shown["over"] else view)
        assert "Ann, Bo, Black and Dé" in [game["who"] for game in page.get("menu").json()["games"]]
    kept = {record.read_bytes() for record in server.folder.glob("*.jsonl")}
    assert all(record.read_bytes() in kept for record in MORE.glob("*.jsonl") if b"your_seat" in record.read_bytes())
