"""`review`."""

from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Option

import intrigo_balance as api
from intrigo_balance.cli import typed
from intrigo_balance.cli.screen import watching
from intrigo_balance.reporting.render.folder import safe_name
from intrigo_balance.reporting.render.terminal import make_console, print_summary


def review(
    file: Annotated[str, Argument(metavar="FILE", help="A record file, or the folder of a report with records.")],
    game: Annotated[str | None, Option(metavar="N", help="The game to review. Default: all.")] = None,
    effort: Annotated[str, Option(metavar="quick|normal|thorough", help="How well to learn the rules.")] = "normal",
    out: Annotated[str | None, Option(metavar="DIR", help="The report's folder. Default: under reports/.")] = None,
    csv: Annotated[str, Option(metavar="standard|excel", help="excel: semicolons and decimal commas.")] = "standard",
    quiet: Annotated[bool, Option("--quiet", help="No progress bar and no summary.")] = False,
) -> None:
    """Where did each player go wrong, and who was lucky?"""
    number = None if game is None else typed.count(game, "--game")
    name = safe_name(f"review-{Path(file).stem}") + ("" if number is None else f"-game-{number}")
    with watching(quiet) as progress:
        from intrigo_balance.api.common import UsualFolder

        folder = UsualFolder(Path("reports", name)) if out is None else out
        result = api.review(file, number, effort=effort, out=folder, csv=csv, progress=progress)
    if result.folder and not quiet:
        console = make_console()
        print_summary(console, result.report)
        console.print(Text(f"\nThe full report: {result.folder / 'report.html'}"), soft_wrap=True)
