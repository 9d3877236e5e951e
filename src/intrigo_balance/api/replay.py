"""`replay`."""

import contextlib
import csv
import os
from pathlib import Path
from typing import Any

from intrigo_balance.api.bar import following
from intrigo_balance.catalog.bots import Bots
from intrigo_balance.errors import InputError
from intrigo_balance.folders import typed_path
from intrigo_balance.progress import Progress
from intrigo_balance.records import ReplayedGame, read_records, record_at
from intrigo_balance.records.files import Checker
from intrigo_balance.records.watching import watch_game
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.replay import play_again, read_run
from intrigo_balance.studies.settings import MOST_GAMES, whole_number


def replay(
    path: str | os.PathLike[str],
    game: int = 1,
    *,
    bots: Bots | None = None,
    progress: Progress | bool | None = None,
) -> ReplayedGame:
    """Game number `game` of a record file or a report folder, checked against the rules."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"replay needs the path of a record file or a report folder, not {type(path).__name__}.")
    source, game = typed_path(path), whole_number(game, "--game", 1, MOST_GAMES)
    with following(progress) as follower:
        record, where = find_game(source, game, bots, follower)
        return watch_game(Checker(follower).play(record, where))


def find_game(source: Path, game: int, bots: Bots | None, progress: Progress) -> tuple[dict[str, Any], str]:
    """Its record, and its place for messages."""
    if not source.is_dir():
        return record_at(source, game)
    if (kept := source / "games.jsonl").is_file():
        for line, record in read_records(kept):
            if record.get("game") == game:
                return record, f"{kept}, line {line}"
    stored = read_run(source)
    if game > (stored.settings.games or 0):
        raise InputError(f"--game {game}: {source} has games 1 to {stored.settings.games:,}.")
    fingerprint = _fingerprint(source / "games.csv", game)
    with Scheduler(progress=progress) as scheduler:
        return play_again(scheduler, stored, game, fingerprint, bots), f"{source}, game {game}"


def _fingerprint(table: Path, game: int) -> str | None:
    """In either style of CSV. None where the table is gone or damaged."""
    with contextlib.suppress(OSError, ValueError, csv.Error), table.open(encoding="utf-8-sig") as file:
        rows = csv.DictReader(line.replace(";", ",") for line in file)  # no cell has either sign
        return next((row.get("fingerprint") for row in rows if row.get("game") == str(game)), None)
    return None
