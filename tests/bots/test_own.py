import dataclasses
import json
import os
import pickle
import re
import threading
from pathlib import Path

import pandas as pd
import pytest
from playing import matchup_of, played

import intrigo_balance
from intrigo_balance import InputError, Progress, load_variant
from intrigo_balance.bots import watchdog
from intrigo_balance.bots.view import view_of
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.records import Table
from intrigo_balance.simulation.scheduler import Scheduler

DATA = Path(__file__).parent.parent / "data"
FEW = ("run", "standard", "--effort", "quick", "--games", "8", "--out", "r")


def own(body):
    Path("mine.py").write_text(f"class Mine:\n    def choose(self, view, choices, rng):\n        {body}\n")
    return ("--bots", "random,mine.py:Mine,random,random")


def test_its_games_repeat_and_replay(cli):
    bots = own("view.purses.clear(); view.rules.clear(); return rng.choice(choices)")
    cli(*FEW, *bots, "--jobs", "1")
    first = Path("r/games.csv").read_bytes()
    cli(*FEW, *bots, "--jobs", "2")
    assert Path("r/games.csv").read_bytes() == first
    assert len(pd.read_csv("r/games.csv")) == 8
    assert "add: --bots random,mine.py:Mine" in cli("replay", "r", "--game", "5").err
    assert cli("replay", "r", "--game", "5", *bots).status == 0


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 'purple9'", "round 1, pick 1 of the draft, chose 'purple9'"),
        ("return choices[0] if view.drafting else 'pass'", "round 1, move 2, chose 'pass', which is illegal"),
        (
            "return choices[0] if view.round_number < 2 else 1 / 0",
            "ZeroDivisionError: division by zero (mine.py, line 3)",
        ),
        ("return None", "chose None"),
        ("raise SystemExit", "raised SystemExit"),
    ],
)
def test_a_fault_names_the_bot_the_game_and_the_move(cli, body, said):
    answer = cli(*FEW, "--games", "4", *own(body))
    assert answer.status == 1
    assert "The bot mine.py:Mine, in seat 2 of game 1," in answer.err
    assert said in answer.err
    assert not Path("r").exists()


@pytest.mark.parametrize(("source", "said"), [("def (", "SyntaxError"), ("class Mine: pass", "with a method choose")])
def test_a_file_that_holds_no_bot_is_refused(cli, source, said):
    Path("mine.py").write_text(source)
    answer = cli(*FEW, "--bots", "mine.py:Mine")
    assert answer.status == 2
    assert said in answer.err


def moves_of(bot, variant="standard"):
    result = intrigo_balance.run(variant, baseline=None, bots=bot, effort="quick", games=1, record=1)
    return [entry["moves"] for entry in json.loads("".join(result.report.files["games.jsonl"]()))["rounds"]]


SHORT = load_variant("standard").with_rules({"victory.max_rounds": 1})
WITH_HELPERS = """
import random
import tools.index
from helper import WAY
class Mine:
    def choose(self, view, choices, rng):
        from late import pick
        return pick(choices, WAY + tools.index.SHIFT + random.Random().randrange(1))
"""


def bot_with_helpers(folder, way):
    (folder / "tools").mkdir(parents=True, exist_ok=True)
    files = {"random": WITH_HELPERS, "helper": f"WAY = {way}", "late": "def pick(choices, at):\n    return choices[at]"}
    files |= {"tools/__init__": "", "tools/index": "from .zero import SHIFT", "tools/zero": "SHIFT = 0"}
    for name, source in files.items():
        (folder / f"{name}.py").write_text(source)
    return f"{folder / 'random.py'}:Mine"


def test_each_bot_imports_the_modules_beside_it_as_they_are_now(tmp_path):
    first, last = (moves_of(bot_with_helpers(tmp_path / str(way), way), SHORT) for way in (0, -1))
    assert first != last
    assert moves_of(bot_with_helpers(tmp_path / "0", -1), SHORT) == last
    with pytest.raises(intrigo_balance.IntrigoError, match=r"IndexError.*late.py, line 2"):
        moves_of(bot_with_helpers(tmp_path / "0", 9999), SHORT)


class First:
    at = 0

    def choose(self, view, choices, rng):
        return choices[self.at]


def test_a_class_plays_as_a_file_does_and_never_from_the_cache(tmp_path, monkeypatch):
    assert moves_of(First, SHORT) == moves_of(bot_with_helpers(tmp_path, 0), SHORT)
    monkeypatch.setattr(First, "at", -1)
    assert moves_of(First, SHORT) == moves_of(bot_with_helpers(tmp_path, -1), SHORT)


def test_a_class_among_names(tmp_path, one_chart):
    class Local(First):
        pass

    bots = [Local, "random", "random", First]
    result = intrigo_balance.run(SHORT, baseline=None, bots=bots, effort="quick", games=4, out=tmp_path / "r")
    assert "class Local" in (tmp_path / "r/report.md").read_text("utf-8")
    assert len(pickle.loads(pickle.dumps(result)).table("games")) == 4
    with pytest.raises(InputError, match="give replay the same bots: class Local, random"):
        intrigo_balance.replay(tmp_path / "r")
    assert intrigo_balance.replay(tmp_path / "r", 2, bots=bots).over


@pytest.mark.parametrize(
    ("bots", "said"),
    [
        (First(), "not an instance"),
        (dict, "has no method choose"),
        (None, "not None"),
        (["random", 3, "random", "random"], "not 3"),
        (b"random", "must be a bot's name"),
        ({"random": 4}, "must be a bot's name"),
        (print, "must be a bot's name"),
        ([], "names 0 bots"),
    ],
)
def test_what_is_no_bot_is_refused(bots, said):
    with pytest.raises(InputError, match=said):
        intrigo_balance.run("standard", bots=bots)


def test_a_bot_that_loops_is_named_and_ends_with_the_run(monkeypatch):
    ended = threading.Event()

    class Loops:
        def choose(self, view, choices, rng):
            try:
                while not view.drafting:
                    pass
            finally:
                if not view.drafting:
                    ended.set()
            return choices[0]

    class Impatient(Progress):
        def say(self, message):
            if "Loops" in message and "move" in message:
                raise TimeoutError(message)

    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 1)
    with pytest.raises(TimeoutError) as stop, Scheduler(1, progress=Impatient()) as scheduler:
        scheduler.play([matchup_of("standard", Loops, 1)])
    assert re.search(
        r"seat 1 of game 1, round 1, move 1, has not chosen after 1 s .*test_own.py, line", str(stop.value)
    )
    assert ended.wait(30)


def test_a_bot_that_hangs_while_it_loads_is_named(tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text(
        "import os, time\nwhile not os.getenv('NAMED'): time.sleep(0.01)\nclass Bot:\n    def choose(self): pass\n"
    )
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0)
    watchdog.load_watched(parse_bot(f"{tmp_path}/slow.py:Bot"), lambda message: monkeypatch.setenv("NAMED", message))
    assert re.search(r"slow.py:Bot is still loading.*slow.py, line 2", os.environ["NAMED"])


def test_kept_games_are_reused_only_while_the_bot_plays_the_same(cli, own_cache, capsys):
    """A job that writes no report leaves its games in the cache, as a stopped one does."""
    bots = own("open('calls', 'a').write('.'); return choices[int(open('way').read())]")[1]

    def play(way):
        Path("way").write_text(way), Path("calls").write_text("")
        (sample,) = played(matchup_of(SHORT, bots, 16))
        return sample.counter("turns").tolist(), sample.counter("hires").tolist(), len(Path("calls").read_text())

    *first, calls = play("0")
    assert capsys.readouterr().err == ""
    *again, few_calls = play("0")
    assert (again, few_calls < calls / 2) == (first, True)
    assert "cache --clear-unfinished" in capsys.readouterr().err
    changed = play("-1")
    assert "played afresh" in capsys.readouterr().err
    assert play("-1")[:2] == changed[:2] != tuple(first)
    assert cli("cache", "--clear-unfinished").status == 0
    assert play("-1") == changed
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("line", (DATA / "views_of_1_0.jsonl").read_text().splitlines(), ids=range(3))
def test_a_view_holds_what_it_did_in_release_1_0(line):
    stored = json.loads(line)
    decisions = list(Table(stored["record"]).decisions())
    for number, old in stored["views"].items():
        made = decisions[int(number)]
        view = dataclasses.asdict(dataclasses.replace(view_of(made.notation, made.state), cards={}))
        view = json.loads(json.dumps(view)) | {"choices": len(made.choices())}
        assert [room.pop("claimed_by") for room in view["rooms"].values()] == [None] * len(old["rooms"])
        assert {key: view[key] for key in old} == old


def test_the_manuals_bot_makes_every_new_kind_of_choice(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", (DATA.parents[1] / "docs/bots.md").read_text("utf-8"), re.S)
    exec(source, manual := {})
    views = {}

    class Watched(manual["Loyal"]):
        def choose(self, view, choices, rng):
            views[view.phase] = view, choices
            return super().choose(view, choices, rng)

    rules = {"first_player": "trailing_chooses", "market.point_price": 1, "money.boost_price": 1, "money.income": 2}
    moves_of(Watched, load_variant("fan_cards").with_rules(rules | {"victory.max_rounds": 2}))
    assert views["first_player"][1] == ["1", "2", "3", "4"]
    assert views["market"][1][0] == "pass"
    view = views["placing"][0]
    assert len(view.cards) == len(view.prices) > 6
    assert [slot is None for slot in view.board.values()] == [slot is None for slot in view.slots.values()]
    assert [seat for seat, cards in view.known_cards.items() if cards] in ([], [view.seat])
