"""Finding a game of a report folder again: among its records, or by playing it once more."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from intrigo_balance.catalog.bots import Bots
from intrigo_balance.catalog.own_bots import CLASS_PREFIX
from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.native.sources import code_fingerprint
from intrigo_balance.shell import command_line
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant, variant_from_rules

REPORT_FORMAT = 1


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    variant: Variant
    settings: Settings
    engine: str


def read_run(folder: Path) -> StoredRun:
    path = folder / "run.json"
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != REPORT_FORMAT:
            raise InputError(
                f"{path} has format {stored['format']!r}, and this release reads {REPORT_FORMAT}. Upgrade."
            )
        if stored["command"] != "run":
            raise InputError(f"{folder} is a report of `{stored['command']}`. Only those of `run` number their games.")
        variant = variant_from_rules(stored["rules"], where=str(path), label=str(stored["variant"]))
        bots, seating = tuple(map(str, stored["bots"])), stored.get("seating", "rotate")
        settings = Settings(stored["effort"], stored["games"], stored["seed"], bots, seating)
        return StoredRun(folder, variant, settings, str(stored["engine"]))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{folder} is no report folder: cannot read run.json ({error.strerror}).") from None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{path} is damaged ({type(error).__name__}: {error}).") from None


def play_again(
    scheduler: Scheduler,
    stored: StoredRun,
    game: int,
    fingerprint: str | None,
    bots: Bots | None,
) -> dict[str, Any]:
    """The record of game number `game`. `fingerprint` is from its row of games.csv, where that was kept."""
    if bots is None and any(bot.startswith(CLASS_PREFIX) for bot in stored.settings.bots):
        raise InputError(
            f"A class from a script played in these games. In Python, give replay the same bots: "
            f"{', '.join(stored.settings.bots)}."
        )
    if bots is None and any(".py:" in bot.lower() for bot in stored.settings.bots):
        raise InputError(
            "Your own bot played in these games, and a report folder alone never makes this tool run a file. "
            f"To run it, add: {command_line(['--bots', ','.join(stored.settings.bots)])}"
        )
    matchup = stored.settings.matchup(stored.variant, bots)
    if fingerprint is not None or (stored.engine == code_fingerprint() and bots is None):
        record = record_game(matchup, game - 1, scheduler.prepared(matchup).learned)
        if fingerprint in (None, str(record["fingerprint"])):
            return record
    raise IntrigoError(
        f"Game {game} was not recorded, and can't be played again: this release, with these bots, would not play it as "
        f"{stored.folder} reports it. To keep games for good, give `run` the option --record N."
    )
