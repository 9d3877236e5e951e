"""Starting the server, on this machine's loopback address only."""

import contextlib
import errno
import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

import uvicorn

from intrigo_balance.bots.watchdog import watching
from intrigo_balance.errors import InputError
from intrigo_balance.play.app import make_app
from intrigo_balance.play.bot_game import MAX_SEED
from intrigo_balance.play.coach import Coach
from intrigo_balance.play.opponents import Opponents
from intrigo_balance.play.saves import Saves, Wishes, games_folder
from intrigo_balance.play.session import Session
from intrigo_balance.progress import Progress, warn
from intrigo_balance.studies.settings import Settings, whole_number
from intrigo_balance.variant import Variant

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8421  # the same every time, so that an open page finds the server again after a restart
_SPARE_PORTS = 20


def serve(
    variant: Variant,
    *,
    bots: str | None = None,
    seat: int | None = None,
    seed: int | None = None,
    port: int | None = None,
    browser: bool = True,
    effort: str = "normal",
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    announce: Callable[[str], None] = print,
) -> None:
    """Serves the page until Ctrl-C. The arguments are the options of the command `play`."""
    progress = progress or Progress()
    if variant.house_rules or variant.secret_plays or variant.teams:
        raise InputError("The page cannot show written rules, teams or cards that are played unseen.")
    wishes = Wishes(
        None if seat is None else whole_number(seat, "--seat", 1, variant.players),
        bots,
        None if seed is None else whole_number(seed, "--seed", 0, MAX_SEED),
    )
    settings = Settings(effort=effort)
    with watching(lambda message: warn(progress, message)) as job, listen(port) as listener:
        opponents, coach = Opponents(variant, bots, settings, progress, job), Coach(variant, settings, progress)
        folder, port = games_folder(None if out is None else Path(out)), listener.getsockname()[1]
        progress.say("Setting the table. The first time under new rules, the bots need a minute or two to learn them.")
        with contextlib.closing(Session(variant, Saves(folder, variant), opponents, wishes, progress)) as session:
            config = uvicorn.Config(
                make_app(session, coach, port), log_config=None, log_level="error", lifespan="off", ws="none",
                proxy_headers=False, server_header=False, timeout_graceful_shutdown=2,
            )  # fmt: skip
            address = f"http://{LOOPBACK}:{port}/"
            announce(f"Play at {address}\nGames are saved in {folder}, move by move. Ctrl-C stops the server.")
            if browser:  # a browser in the terminal would not return until it is closed
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            with contextlib.suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([listener])
        if session.is_saved:
            progress.say("Stopped. The game is saved: give the same command again to go on.")
        else:
            warn(progress, f"Stopped. The last moves could not be saved in {folder}, and are lost.")


def listen(port: int | None) -> socket.socket:
    """Without a port, on the first free one from the usual. Port 0 is any."""
    wanted = range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [whole_number(port, "--port", 0, 65535)]
    for number in wanted:
        try:
            return socket.create_server((LOOPBACK, number))
        except OSError as error:
            cause = (
                "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
            )
    raise InputError(f"Port {number} {cause}. Name another with --port, or take any free one with --port 0.")
