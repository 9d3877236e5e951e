"""`play`."""

import os
from typing import Annotated

from typer import Argument, Option, echo

from intrigo_balance.cli import typed
from intrigo_balance.cli.common import Box, Changes
from intrigo_balance.cli.screen import Interrupted, tell, warn_of
from intrigo_balance.progress import Progress


class _Lines(Progress):
    """No bar: the terminal stays open for the whole game."""

    def say(self, message: str) -> None:
        tell(message)


def play(
    variant: Annotated[str, Argument(metavar="VARIANT", help="A YAML file, or a shipped variant's name.")] = "standard",
    bots: Annotated[
        str | None, Option(metavar="SPEC[,SPEC...]", help="One bot for all your opponents, or one for each.")
    ] = None,
    seat: Annotated[str | None, Option(metavar="N", help="Your seat. Seat 1 starts.")] = None,
    seed: Annotated[str | None, Option(metavar="N", help="Drives the deals. Default: new ones every game.")] = None,
    port: Annotated[str | None, Option(metavar="N", help="Default: 8421. 0 takes any free one.")] = None,
    share: Annotated[bool, Option("--share", help="Also serve the local network, behind a secret link.")] = False,
    share_on: Annotated[str | None, Option(metavar="ADDRESS", help="As --share, on this address of yours.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the page's address.")] = False,
    changes: Changes = None,
    box: Box = None,
    effort: Annotated[str, Option(metavar="quick|normal|thorough", help="How long the bots may practise.")] = "normal",
    out: Annotated[str | None, Option(metavar="DIR", help="For saves and records. Default: your data folder.")] = None,
) -> None:
    """How does it feel to play? Take a seat in the browser, or enter a real game."""
    from intrigo_balance.variant import load_variant, parse_settings

    rules = load_variant(variant, box=box)
    if changes:
        changed = rules.with_rules(parse_settings(changes, "--set"), where="--set")
        rules = changed.model_copy(update={"name": f"{rules.name} (changed)"})
    warn_of(rules)
    try:
        from intrigo_balance.play import serve

        serve(
            rules,
            bots=bots,
            seat=None if seat is None else typed.count(seat, "--seat"),
            seed=None if seed is None else typed.count(seed, "--seed"),
            port=None if port is None else typed.count(port, "--port"),
            share=share,
            share_on=share_on,
            browser=not no_browser,
            effort=effort,
            out=out,
            progress=_Lines(),
            announce=echo,
        )
    except KeyboardInterrupt:
        raise Interrupted("Stopped. Give the same command again to go on.") from None
    os._exit(0)  # the files are written, and a thread that is compiling would hold up an ordinary exit for a minute
