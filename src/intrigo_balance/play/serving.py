"""Starting the server, and stopping it."""

import contextlib
import os
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from intrigo_balance.bots.watchdog import watching
from intrigo_balance.catalog.words import listed
from intrigo_balance.play.addresses import LOOPBACK, Link, hosts_to_share_on, listening, new_secret
from intrigo_balance.play.app import make_app
from intrigo_balance.play.bot_game import MAX_SEED
from intrigo_balance.play.coach import Coach
from intrigo_balance.play.opponents import Opponents
from intrigo_balance.play.saves import Saves, Wishes, games_folder
from intrigo_balance.play.session import Session
from intrigo_balance.progress import Progress, warn
from intrigo_balance.studies.settings import Settings, whole_number
from intrigo_balance.variant import Variant


def serve(
    variant: Variant,
    *,
    bots: str | None = None,
    seat: int | None = None,
    seed: int | None = None,
    port: int | None = None,
    share: bool = False,
    share_on: str | None = None,
    browser: bool = True,
    effort: str = "normal",
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    announce: Callable[[str], None] = print,
) -> None:
    """Serves the page until Ctrl-C, or a notebook's stop button. The arguments are the options of `play`."""
    progress = progress or Progress()
    wishes = Wishes(
        None if seat is None else whole_number(seat, "--seat", 1, variant.players),
        bots,
        None if seed is None else whole_number(seed, "--seed", 0, MAX_SEED),
    )
    settings, secret = Settings(effort=effort), new_secret() if share or share_on is not None else None
    host, *other_hosts = hosts_to_share_on(share_on) if secret else [LOOPBACK]
    with watching(lambda message: warn(progress, message)) as job, listening(port, host) as listeners:
        opponents, coach = Opponents(variant, bots, settings, progress, job), Coach(variant, settings, progress)
        folder, port = games_folder(None if out is None else Path(out)), listeners[0].getsockname()[1]
        here, shared = Link(LOOPBACK, port, secret), Link(host, port, secret) if secret else None
        progress.say("Setting the table. The first time under new rules, the bots may need a minute to get ready.")
        with contextlib.closing(Session(variant, Saves(folder, variant), opponents, wishes, progress)) as session:
            lines = [f"Play at {here}"]
            if shared:
                lines += [f"On a phone in the same network, scan this, or open {shared}", shared.as_text()]
                lines += [f"If it does not load, try --share-on {listed(other_hosts, 'or')}."] * bool(other_hosts)
            announce("\n".join([*lines, f"Games are saved in {folder}, move by move. Ctrl-C stops the server."]))
            if browser:  # a browser in the terminal would not return until it is closed
                threading.Thread(target=webbrowser.open, args=(str(here),), daemon=True).start()
            _run(make_app(session, coach, shared), listeners, session)
        if session.is_saved:
            progress.say("Stopped. The game is saved: give the same command again to go on.")
        else:
            warn(progress, f"Stopped. The last moves could not be saved in {folder}, and are lost.")


def _run(app: ASGIApp, listeners: list[socket.socket], session: Session) -> None:
    """In a thread, since the caller's may have an event loop already."""
    config = uvicorn.Config(
        app, log_config=None, log_level="error", lifespan="off", ws="none", proxy_headers=False, server_header=False,
        timeout_graceful_shutdown=2,
    )  # fmt: skip
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=(listeners,), daemon=True)
    with contextlib.suppress(KeyboardInterrupt):
        thread.start()
        while thread.is_alive():
            time.sleep(0.1)  # Ctrl-C does not end a `join` on Windows
    session.is_stopping = server.should_exit = True
    thread.join()
