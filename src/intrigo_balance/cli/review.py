"""`review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import intrigo_balance as api
from intrigo_balance.cli import typed
from intrigo_balance.cli.screen import report_on


def review(
    file: Annotated[str, Argument(metavar="FILE", help="A record file, or the folder of a report with records.")],
    game: Annotated[str | None, Option(metavar="N", help="The game to review. Default: all.")] = None,
    effort: Annotated[str, Option(metavar="quick|normal|thorough", help="How long it may practise.")] = "normal",
    out: Annotated[str | None, Option(metavar="DIR", help="The report's folder. Default: under reports/.")] = None,
    csv: Annotated[str, Option(metavar="standard|excel", help="excel: semicolons and decimal commas.")] = "standard",
    quiet: Annotated[bool, Option("--quiet", help="No progress bar and no summary.")] = False,
) -> None:
    """Where did each player go wrong, and who was lucky?"""
    from intrigo_balance.reporting.render.folder import safe_name

    number = None if game is None else typed.count(game, "--game")
    name = safe_name(f"review-{Path(file).stem}") + ("" if number is None else f"-game-{number}")
    report_on(lambda options: api.review(file, number, **options | {"effort": effort}), name, out, csv, quiet)
