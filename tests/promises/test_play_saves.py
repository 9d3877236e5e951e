"""Later releases must go on with the games that `play` saved in 1.1. The stored files never change."""

import shutil
from pathlib import Path

import httpx
from serving import Server

STORED = Path(__file__).parent / "stored_by_1_1/play"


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
