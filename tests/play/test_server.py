"""The server answers its own page and nobody else, and the command says what is wrong."""

import os
import re
import socket
from importlib import resources

import pytest

from intrigo_balance import Progress, load_variant
from intrigo_balance.bots import watchdog
from intrigo_balance.play import serving
from intrigo_balance.play.guard import MAX_REQUEST_BYTES

PAGE = resources.files("intrigo_balance.play") / "page"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example:8421"},
        {"Host": "127.0.0.1:8422"},
        {"Host": "127.0.0.1.other.example:8421"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:8422"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(open_page, headers):
    page = open_page()
    move = {"revision": page.view["revision"], "move": page.any_move()}
    assert page.client.get("/api/game", headers=headers).status_code == 403
    assert page.client.post("/api/move", json=move, headers=headers).status_code == 403
    assert page.client.post("/api/move", json=move, headers={"Origin": "http://127.0.0.1:8421"}).status_code == 200


def test_a_request_must_be_small_json(open_page):
    page, as_json = open_page(), {"Content-Type": "application/json"}
    assert page.send("move", move="x" * MAX_REQUEST_BYTES).status_code == 413
    assert page.client.post("/api/move", content=iter([b"{}"]), headers=as_json).status_code == 411
    assert page.client.post("/api/move", content="{}", headers={"Content-Type": "text/plain"}).status_code == 415
    for content in (b"{", b"[]", b"\xff", b"[" * 5000, b'{"revision": "a", "move": 7}'):
        answer = page.client.post("/api/move", content=content, headers=as_json)
        assert (answer.status_code, "is wrong" in answer.json()["error"]) == (400, True)


def test_it_serves_its_own_files_and_no_others(open_page):
    client = open_page().client
    for file in PAGE.iterdir():
        answer = client.get("/" + file.name.removesuffix("index.html"))
        assert answer.content == file.read_bytes()
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'self';")
    for path in ("/app.py", "/%2e%2e/app.py", "/..%2fapp.py", "/page/main.js"):
        assert client.get(path).status_code == 404


def test_the_page_names_no_other_site_and_writes_no_markup():
    for file in PAGE.iterdir():
        text = file.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?:|innerHTML|outerHTML|insertAdjacentHTML", text), file.name


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        answer = cli("play", "standard", "--port", port, "--no-browser")
    assert answer.status == 2
    assert f"Port {port} is in use" in answer.err


def test_without_a_port_it_takes_the_next_free_one_on_loopback(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(serving, "USUAL_PORT", taken.getsockname()[1])
        with serving.listen(None) as listener:
            assert listener.getsockname()[0] == "127.0.0.1"
            assert listener.getsockname()[1] > taken.getsockname()[1]


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--seat", "5", "--seat must be a whole number from 1 to 4"),
        ("--port", "70000", "--port must be a whole number from 0 to 65,535"),
        ("--bots", "gredy", "there is no bot 'gredy'"),
        ("--bots", "random,random", "one for all your opponents"),
    ],
)
def test_a_wrong_option_is_explained(cli, option, value, said):
    answer = cli("play", "standard", option, value, "--no-browser")
    assert answer.status == 2
    assert said in answer.err


def test_an_opponent_that_hangs_is_named_in_the_terminal(tmp_path, monkeypatch):
    class Listener(Progress):
        def say(self, message):
            if "has not chosen" in message and "seat" in message:
                monkeypatch.setenv("NAMED", message)

    (tmp_path / "slow.py").write_text(
        "import os, time\nclass Bot:\n    def choose(self, view, choices, rng):\n"
        "        while not os.getenv('NAMED'): time.sleep(0.01)\n        return choices[0]\n"
    )
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(serving.uvicorn.Server, "run", lambda server, sockets: None)
    options = {"seat": 4, "port": 0, "browser": False, "out": tmp_path, "progress": Listener()}
    serving.serve(load_variant("standard"), bots=f"{tmp_path}/slow.py:Bot", **options)
    assert "slow.py:Bot, in seat 1" in os.environ["NAMED"]
