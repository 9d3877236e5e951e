"""The command line. Commands are thin, and import the engine only when they are about to play."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from intrigo_balance.cli import advice, cache, cards, files, play, replay, review, run, sweep
from intrigo_balance.cli.screen import Interrupted, tell
from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.shell import unquoted
from intrigo_balance.version import __version__


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Here, and not in `main`: on Windows, Typer expands *.yaml only if it reads the arguments itself.
        return super().parse_args(ctx, [unquoted(argument) for argument in args])


app = typer.Typer(
    cls=_Commands,
    name="intrigo-balance",
    help="Find out what a house rule does to the card game Intrigo.",
    epilog="Try: intrigo-balance run more_money",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"intrigo-balance {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    pass


app.command()(run.run)
app.command()(run.compare)
app.command()(cards.cards)
app.command()(sweep.sweep)
app.command()(sweep.tune)
app.command()(cards.ladder)
app.command()(advice.handicap)
app.command()(advice.strategy)
app.command()(play.play)
app.command()(replay.replay)
app.command()(review.review)
app.command()(files.check)
app.command()(files.new)
app.command("list")(files.list_names)
app.command()(cache.cache)


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # usage messages repeat the user's text
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="intrigo-balance")
    except Interrupted as stopped:
        tell(str(stopped))
        os._exit(130)  # a thread that is compiling would hold up an ordinary exit for a minute
    except IntrigoError as error:
        tell(error.for_terminal())
        sys.exit(2 if isinstance(error, InputError) else 1)
    except MemoryError:
        tell("Out of memory. Ask for fewer games or combinations, or close other programs.")
        sys.exit(1)
    except OSError as error:
        tell(f"{error.filename or 'Failed'}: {error.strerror or error}")
        sys.exit(1)
