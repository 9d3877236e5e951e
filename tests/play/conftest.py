"""The server's app without a socket, and a user who makes random moves through it."""

import random

import pytest
from starlette.testclient import TestClient

from intrigo_balance.bots.player import stop_flag
from intrigo_balance.play.app import make_app
from intrigo_balance.play.coach import Coach
from intrigo_balance.play.opponents import Opponents
from intrigo_balance.play.saves import Saves, Wishes
from intrigo_balance.play.session import Session
from intrigo_balance.progress import Progress
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant

PORT = 8421


class Page:
    def __init__(self, folder, variant, wishes):
        settings = Settings(effort="quick")
        opponents = Opponents(variant, wishes.bots, settings, Progress(), stop_flag())
        self.coach = Coach(variant, settings, Progress())
        self.session = Session(variant, Saves(folder, variant), opponents, wishes, Progress())
        self.client = TestClient(make_app(self.session, self.coach), base_url=f"http://127.0.0.1:{PORT}")
        self.view, self._luck = self.get("game"), random.Random(0)

    def get(self, path):
        return self.client.get(f"/api/{path}").raise_for_status().json()

    def send(self, path, **body):
        return self.client.post(f"/api/{path}", json={"revision": self.view["revision"], **body})

    def do(self, path, **body):
        response = self.send(path, **body)
        assert response.status_code == 200, response.text
        self.view = response.json()
        return self.view

    def any_move(self):
        node = self.view["clicks"]
        while not isinstance(node, str):
            node = self._luck.choice(list(node["next"].values()))
        return node

    def play(self, until=lambda view: False):
        while not self.view["over"] and not until(self.view):
            self.do("move", move=self.any_move())
        return self.view

    def play_to(self, round_number, phase="Placing"):
        return self.play(lambda view: (view["table"]["round"], view["table"]["phase"]) == (round_number, phase))


@pytest.fixture
def open_page(tmp_path):
    """Each call is a new run of the server, on the same folder. It stops the one before, unless `beside` it."""
    pages = []

    def start(variant="standard", rules=None, *, beside=False, seat=2, bots="random", seed=1):
        if pages and not beside:
            pages[-1].session.close()
        loaded = load_variant(variant)
        pages.append(Page(tmp_path, loaded.with_rules(rules) if rules else loaded, Wishes(seat, bots, seed)))
        return pages[-1]

    yield start
    for page in pages:
        page.session.close()


@pytest.fixture
def real_table(open_page):
    def start(rules=None, position=None):
        page = open_page(rules=rules)
        page.do(
            "table", names=["Ann", "<b>Bo</b>", "", "Dé"], colours=["red", "pink", "black", "blue"], position=position
        )
        return page

    return start
