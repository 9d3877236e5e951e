"""The manual names every command and table, and `--help` explains every option that it shows or leaves out."""

import json
import re
from pathlib import Path

import typer

from intrigo_balance.cli import app

ROOT = Path(__file__).parents[2]
NAMED = set(re.findall(r"`([\w.-]+)[ `]", (ROOT / "docs/commands.md").read_text("utf-8")))
COMMANDS = typer.main.get_command(app).commands
OPTIONS = [each for command in COMMANDS.values() for each in command.params if each.opts[0].startswith("-")]


def test_every_command_is_named():
    assert not set(COMMANDS) - NAMED


def test_every_option_has_help():
    assert not [each.opts for each in OPTIONS if not each.help]


def test_the_manual_shows_no_option_that_is_gone():
    pages = " ".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    of_dask = {"--host", "--nworkers"}
    assert set(re.findall(r"`(--[a-z-]+)", pages)) <= {"--help", *of_dask, *(each.opts[0] for each in OPTIONS)}


def test_every_promised_table_is_named():
    promised = json.loads((ROOT / "tests/promises/columns.json").read_text())
    assert promised
    assert not {name.split()[-1] for name in promised} - NAMED
