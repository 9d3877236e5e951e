"""The server answers its own page and nobody else, and the command says what is wrong."""

import _thread
import asyncio
import contextlib
import errno
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import httpx
import pytest
from serving import ServerHere

from intrigo_balance import InputError, Progress, load_variant
from intrigo_balance.bots import watchdog
from intrigo_balance.play import addresses, serving
from intrigo_balance.play.addresses import Link
from intrigo_balance.play.guard import MAX_REQUEST_BYTES

PAGE = resources.files("intrigo_balance.play") / "page"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example:8421"},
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


def test_a_forwarded_port_works_and_another_name_is_told_what_to_do(open_page):
    page, forwarded = open_page(), {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    move = {"revision": page.view["revision"], "move": page.any_move()}
    assert page.client.post("/api/move", json=move, headers=forwarded).status_code == 200
    assert page.client.get("/", headers={"Host": "my-laptop:8421"}).text.endswith("use play --share.")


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
        monkeypatch.setattr(addresses, "USUAL_PORT", taken.getsockname()[1])
        with addresses.listening(None) as (listener,):
            assert listener.getsockname()[0] == "127.0.0.1"
            assert listener.getsockname()[1] > taken.getsockname()[1]


def test_port_0_is_not_advised_where_it_has_failed(cli, monkeypatch):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(errno.EACCES, "")))
    assert cli("play", "--port", 0).err == f"No port can be opened on 127.0.0.1: {os.strerror(errno.EACCES)}.\n"


def test_a_shared_game_answers_only_behind_its_secret(tmp_path, request):
    request.addfinalizer((server := ServerHere(tmp_path, "standard", bots="random", share_on="127.0.0.1")).kill)
    root, secret = server.address.rstrip("/").rsplit("/", 1)
    assert len(secret) >= 22
    assert Link("127.0.0.1", int(root.rpartition(":")[2]), secret).as_text() in server.said
    with httpx.Client(trust_env=False) as client:
        for path in ("", "api/game", "link.svg", f"{secret[:-1]}/", f"{secret}x/api/game", "é" * 30):
            answer = client.get(f"{root}/{path}")
            assert (answer.status_code, "secret link" in answer.text, secret in answer.text) == (403, True, False)
        assert client.get(f"{server.address}api/menu", headers={"Host": "my-laptop"}).json()["link"] == server.address
        assert client.get(f"{server.address}link.svg").headers["Content-Type"] == "image/svg+xml"
        assert client.get(f"{server.address}api/game", headers={"Origin": "http://other.example"}).status_code == 403
        assert client.get(f"{root}/{secret}", follow_redirects=True).url == server.address
        for site, status in [("same-origin", 200), ("same-site", 403), ("cross-site", 403)]:
            proxied = {"Origin": "https://proxy.example", "Sec-Fetch-Site": site}
            assert client.get(f"{server.address}api/game", headers=proxied).status_code == status


def test_the_address_to_share_is_the_home_networks(monkeypatch):
    def computer_with(*hosts):
        adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=host)]) for host in hosts]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)

    computer_with("127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.56.1", "10.8.0.6", "192.168.1.20")
    assert addresses.hosts_to_share_on(None) == ["192.168.1.20", "10.8.0.6", "192.168.56.1", "172.17.0.1"]
    computer_with("127.0.0.1")
    with pytest.raises(InputError, match="finds no local network"):
        addresses.hosts_to_share_on(None)


def test_a_shared_game_listens_on_loopback_too_at_the_same_port(monkeypatch):
    monkeypatch.setattr(socket, "create_server", create := MagicMock())  # no socket is opened
    create.return_value.__enter__.return_value.getsockname.return_value = ("127.0.0.1", 5000)
    with addresses.listening(0, "the other address"):
        assert [call.args[0] for call in create.call_args_list] == [("127.0.0.1", 0), ("the other address", 5000)]


def test_it_serves_from_within_a_running_event_loop(tmp_path):
    def visit(said):
        def get():
            answers.append(httpx.get(said.split()[2], trust_env=False).status_code)
            _thread.interrupt_main()

        threading.Thread(target=get).start()

    async def cell():
        serving.serve(load_variant("standard"), bots="random", port=0, browser=False, out=tmp_path, announce=visit)

    answers = []
    with contextlib.closing(asyncio.new_event_loop()) as loop:
        loop.run_until_complete(cell())
    assert answers == [200]


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_does_not_wait_for_a_hint(tmp_path):
    program = (
        "import concurrent.futures, time\n"
        "from intrigo_balance.cli import main\n"
        "from intrigo_balance.play.coach import Coach\n"
        "def compile_for_ever(*_):\n"
        "    print('busy', flush=True)\n"
        "    concurrent.futures.ThreadPoolExecutor().submit(time.sleep, 3600).result()\n"
        "Coach.hints = compile_for_ever\n"
        "main()"
    )
    command = [
        sys.executable,
        "-c",
        program,
        "play",
        "--bots",
        "random",
        "--port",
        "0",
        "--no-browser",
        "--out",
        tmp_path,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            with httpx.Client(base_url=process.stdout.readline().split()[2], trust_env=False, timeout=60) as page:
                asked = ThreadPoolExecutor().submit(page.post, "api/hint", json=page.get("api/revision").json())
                assert "busy\n" in iter(process.stdout.readline, "")
                process.send_signal(signal.SIGINT)
                _, said = process.communicate(timeout=60)
                assert asked.result().status_code == 503
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in said, "The game is saved" in said) == (0, False, True)


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--seat", "5", "--seat must be a whole number from 1 to 4"),
        ("--port", "70000", "--port must be a whole number from 0 to 65,535"),
        ("--share-on", "my laptop", "--share-on needs this computer's local address"),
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
