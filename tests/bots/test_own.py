from pathlib import Path

import pandas as pd
import pytest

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
