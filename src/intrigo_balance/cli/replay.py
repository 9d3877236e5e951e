"""`replay`."""

from typing import Annotated

from rich.text import Text
from typer import Argument, Option

import intrigo_balance as api
from intrigo_balance.catalog.words import counted
from intrigo_balance.cli import typed
from intrigo_balance.cli.screen import watching
from intrigo_balance.errors import InputError
from intrigo_balance.folders import typed_path
from intrigo_balance.reporting.render.terminal import make_console


def replay(
    path: Annotated[str, Argument(metavar="PATH", help="A record file, or the folder of a report of run.")],
    game: Annotated[
        str | None, Option(metavar="N", help="The game to draw. Without it, all records are checked.")
    ] = None,
    bots: Annotated[str | None, Option(metavar="SPEC[,SPEC...]", help="Needed only where your own bot played.")] = None,
) -> None:
    """What happened in this game?"""
    source, console = typed_path(path), make_console()
    if game is None:
        records = source / "games.jsonl" if source.is_dir() else source
        if source.is_dir() and not records.is_file():
            raise InputError(f"{source} holds no records to check. To see a row of its games.csv, add --game N.")
        with watching(quiet=False) as progress:
            from intrigo_balance.records import check_file

            checked = counted(check_file(records, progress), "game")
        console.print(
            Text(f"{records}: {checked}, and every move is legal. To draw one, add --game N."), soft_wrap=True
        )
        return
    number = typed.count(game, "--game")
    with watching(quiet=False) as progress:
        from intrigo_balance.reporting.replay import print_game

        replayed = api.replay(source, number, bots=bots, progress=progress)
    print_game(console, replayed, f"Game {number:,} of {source}")
