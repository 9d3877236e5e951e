"""A program that follows the manual of 1.1 keeps working, and what any release stored still opens.

A name may go where users gain by it, with its upgrade step in the changelog. The stored files never change.
"""

import inspect
import json
import shutil
from pathlib import Path

import pytest
import typer

import intrigo_balance
from intrigo_balance.catalog.bot_names import BOT_OPTIONS
from intrigo_balance.catalog.bots import BOTS
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.cli import app
from intrigo_balance.variant import shipped_variants

HERE = Path(__file__).parent
each_release = pytest.mark.parametrize("stored", sorted(HERE.glob("stored_by_*")), ids=lambda folder: folder.name)
FEW = {"effort": "quick", "games": 4, "bots": "random"}


def arguments_of(function):
    """A script may pass the leading ones by position, so those are given with their places."""
    parameters = inspect.signature(function).parameters.values()
    return [each.name if each.kind >= each.KEYWORD_ONLY else f"{at}:{each.name}" for at, each in enumerate(parameters)]


def names():
    from intrigo_balance.api.common import Options

    commands = typer.main.get_command(app).commands
    exported = {name: getattr(intrigo_balance, name) for name in intrigo_balance.__all__}
    return {
        "exports": list(exported),
        **{f"{name}()": arguments_of(each) for name, each in exported.items() if inspect.isfunction(each)},
        "options of the functions": list(Options.__annotations__),
        **{name: [each for each in vars(exported[name]) if each[0] != "_"] for name in ("Result", "Progress")},
        "Variant": [
            each
            for each in ("label", "name", "rules", "rule", "with_rules", "parent", "warnings")
            if hasattr(intrigo_balance.load_variant("standard"), each)
        ],
        "View": list(exported["View"].__annotations__),
        **{
            f"command {name}": [flag for each in command.params for flag in each.opts]
            for name, command in commands.items()
        },
        "variants": [each.label for each in shipped_variants()],
        "bots": [*BOTS, *BOT_OPTIONS],
        "metrics": list(METRICS),
    }


def columns(folder):
    expert = intrigo_balance.run("standard", effort="quick", games=1, record=1)
    (folder / "games.jsonl").write_text("".join(expert.report.files["games.jsonl"]()), "utf-8")
    results = {
        "run with experts": expert,
        "cards with experts": intrigo_balance.cards("standard", effort="quick", games=4),
        "review": intrigo_balance.review(folder / "games.jsonl", effort="quick"),
        "run": intrigo_balance.run("more_money", **FEW),
        "compare": intrigo_balance.compare("two_ducats", "always_refill", robust=True, **FEW),
        "cards": intrigo_balance.cards("standard", even_prices=True, **FEW | {"bots": "untrained"}),
        "sweep": intrigo_balance.sweep("standard", ["players=4,5"], **FEW),
        "tune": intrigo_balance.tune("standard", ["money.income=0,1"], ["hires>=baseline"], trials=2, **FEW),
        "ladder": intrigo_balance.ladder("standard", effort="quick", games=4),
    }
    return {
        f"{command}: {name}.csv": list(result.table(name).columns)
        for command, result in results.items()
        for name in result.table_names
    }


def promises(kind):
    return json.loads((HERE / f"{kind}.json").read_text()).items()


def test_no_name_is_dropped():
    today = names()
    for kind, promised in promises("names"):
        assert set(promised) <= set(today[kind]), kind


@pytest.mark.slow
def test_csv_columns_keep_their_names_and_places(tmp_path):
    today = columns(tmp_path)
    for table, promised in promises("columns"):
        assert today[table][: len(promised)] == promised, table


def flat(rules, prefix=""):
    for key, value in rules.items():
        yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, json.dumps(value))]


@each_release
def test_a_stored_variant_means_the_same(cli, stored):
    today = json.loads(cli("check", stored / "house_rule.yaml", "--json").out)
    assert set(flat(json.loads((stored / "house_rule.json").read_text()))) <= set(flat(today))


def test_stored_records_with_the_house_rules_of_1_1_replay(cli):
    assert "2 games, and every move is legal" in cli("replay", HERE / "stored_by_1_1/games.jsonl").out


@each_release
def test_stored_records_replay(cli, stored):
    assert "2 games, and every move is legal" in cli("replay", stored / "report/games.jsonl").out
    assert "Round 1" in cli("replay", stored / "report", "--game", "2").out


@each_release
def test_a_stored_report_shows_its_own_game_or_says_that_it_cannot(stored):
    game, winner, _, rounds, *_ = (stored / "report/games.csv").read_text().splitlines()[5].split(",")
    try:
        replayed = intrigo_balance.replay(stored / "report", int(game))
    except intrigo_balance.InputError as error:
        pytest.fail(f"The folder no longer opens: {error}")
    except intrigo_balance.IntrigoError as error:
        assert "--record" in str(error)
    else:
        assert (replayed.winner, len(replayed.rounds)) == (int(winner), int(rounds))


@each_release
def test_a_stored_report_can_be_replaced(cli, stored):
    shutil.copytree(stored / "report", "r")
    assert cli("run", "standard", "--effort", "quick", "--games", "4", "--bots", "random", "--out", "r").status == 0
    assert not Path("r/games.jsonl").exists()
