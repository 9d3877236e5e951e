"""The manual's page of commands leaves nothing out."""

import json
import re
from pathlib import Path

import typer

from intrigo_balance.cli import app

ROOT = Path(__file__).parents[2]
NAMED = set(re.findall(r"`([\w.-]+)[ `]", (ROOT / "docs/commands.md").read_text("utf-8")))


def test_every_command_and_option_is_named():
    commands = typer.main.get_command(app).commands
    flags = {flag for command in commands.values() for each in command.params for flag in each.opts if flag[0] == "-"}
    assert not {*commands, *flags} - NAMED


def test_every_promised_table_is_named():
    promised = [name for file in ROOT.glob("tests/promises/columns*.json") for name in json.loads(file.read_text())]
    assert promised
    assert not {name.split()[-1] for name in promised} - NAMED


def test_workers_for_a_users_bot_get_one_thread_each():
    assert "`--nworkers=-1 --nthreads 1`" in (ROOT / "docs/clusters.md").read_text("utf-8")
