"""`replay`."""

import os
from collections.abc import Sequence
from pathlib import Path

from intrigo_balance.errors import InputError
from intrigo_balance.progress import Progress
from intrigo_balance.reporting.render.tables import read_rows
from intrigo_balance.rules.records import ReplayedGame, check_record, read_records, record_at
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.replay import play_again, read_run
from intrigo_balance.studies.settings import MOST_GAMES, whole_number


def replay(
    path: str | os.PathLike[str],
    game: int = 1,
    *,
    bots: str | Sequence[str] | None = None,
    progress: Progress | None = None,
) -> ReplayedGame:
    """Game number `game` of a record file or a report folder, checked against the rules."""
    source, game = Path(path), whole_number(game, "--game", 1, MOST_GAMES)
    if not source.is_dir():
        return check_record(*record_at(source, game))
    if (kept := source / "games.jsonl").is_file():
        for line, record in read_records(kept):
            if record.get("game") == game:
                return check_record(record, f"{kept}, line {line}")
    stored = read_run(source)
    if game > (stored.settings.games or 0):
        raise InputError(f"--game {game}: {source} has games 1 to {stored.settings.games:,}.")
    rows = read_rows(source / "games.csv") if (source / "games.csv").is_file() else ()
    fingerprint = next((row.get("fingerprint") for row in rows if row.get("game") == str(game)), None)
    with Workshop(progress=progress) as workshop:
        return check_record(play_again(workshop, stored, game, fingerprint, bots), f"{source}, game {game}")
