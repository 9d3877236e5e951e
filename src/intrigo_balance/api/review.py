"""`review`."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

from intrigo_balance.api.common import Options, conduct
from intrigo_balance.api.result import Result, Sources
from intrigo_balance.errors import InputError
from intrigo_balance.folders import typed_path
from intrigo_balance.progress import Progress
from intrigo_balance.records import Table, check_file, read_records, record_at
from intrigo_balance.records.files import Checker
from intrigo_balance.records.lines import place_in
from intrigo_balance.reporting.render.document import Report
from intrigo_balance.reporting.review import review_report
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.review import advisers_for, review_game
from intrigo_balance.studies.settings import MOST_GAMES, Settings, whole_number

_GAME_COST = 1_200  # of one review, roughly, in games of greedy bots


def review(path: str | os.PathLike[str], game: int | None = None, **options: Unpack[Options]) -> Result:
    """Where each player went wrong, in all games of a record file or in one. See the table "review".

    `path` may also be a report folder with records. It plays no games, so it refuses `games` and `bots`.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"review needs the path of a record file, not {type(path).__name__}.")
    for option in ("games", "bots", "seating"):
        if option in options:
            raise InputError(
                f"review has no option {option!r}: the expert judges the games in the file, or one `game`."
            )
    file, game = (
        _record_file(typed_path(path)),
        None if game is None else whole_number(game, "--game", 1, MOST_GAMES),
    )

    def study(scheduler: Scheduler, settings: Settings) -> Report:
        progress, reviews = scheduler.progress, {}
        progress.plan(_GAME_COST * _check(file, game, progress))
        advisers = functools.lru_cache(4)(functools.partial(advisers_for, scheduler, settings))
        for number, record in _records(file, game):
            table = Table(record, place_in(file))
            adviser, yardsticks = advisers(table.variant)
            progress.doing(f"Reviewing game {number:,}")
            reviews[number] = review_game(table, adviser, yardsticks)
            progress.advance(_GAME_COST)
        return review_report(file.name if game is None else f"game {game:,} of {file.name}", reviews, settings)

    real = os.path.realpath(file)
    return conduct(study, options, Sources((real,), (real,)))


def _record_file(source: Path) -> Path:
    if source.is_dir() and not (source / "games.jsonl").is_file():
        raise InputError(f"{source} holds no records. To keep games, give `run` the option --record N.")
    return source / "games.jsonl" if source.is_dir() else source


def _check(file: Path, game: int | None, progress: Progress) -> int:
    """So that a fault is found before any wait. Returns the number of games."""
    if game is None:
        return check_file(file, progress, to_judge=True)
    Checker(progress, to_judge=True).play(*record_at(file, game), watched=False)
    return 1


def _records(file: Path, game: int | None) -> Iterator[tuple[int, dict[str, Any]]]:
    if game is None:
        yield from enumerate((record for _, record in read_records(file)), 1)
    else:
        yield game, record_at(file, game)[0]
