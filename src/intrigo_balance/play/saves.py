"""Games on disk: a save for each, and a record too for each that is over or comes from a real table."""

import contextlib
import itertools
import json
import os
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

import platformdirs
from filelock import Timeout
from pydantic import AwareDatetime, BaseModel, ValidationError

from intrigo_balance.cache import key_of
from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.folders import new_trial_folder, take_lock, typed_path
from intrigo_balance.play.bot_game import Seating
from intrigo_balance.records import RecordError, Table, read_records
from intrigo_balance.reporting.render.folder import safe_name
from intrigo_balance.variant import Variant, changed_keys, variant_from_rules

_MAX_SAVE_BYTES = 5_000_000
_SAVES = "[!.]*.save"  # macOS leaves a ._game.save beside game.save


@dataclass(frozen=True)
class Wishes:
    """What the command line asked for. None is left to the saved game, or to the page."""

    seat: int | None = None
    bots: str | None = None
    seed: int | None = None

    def suit(self, save: "Save") -> bool:
        """A game that was chosen on the page suits the command that it was chosen under."""
        return self == save.wishes or all(
            wish is None or wish == getattr(save.seating, name, None) for name, wish in vars(self).items()
        )


class Save(BaseModel):
    format: Literal[1] = 1
    seating: Seating | None
    """None for a game from a real table."""
    wishes: Wishes | None = None
    """Of the command that had it open last."""
    drawn: list[str] = []
    """At a real table: the start of a refill, or the terms of a deal whose move is still to come."""
    over: bool = False
    saved_at: AwareDatetime | None = None
    """A file's own date does not survive copying."""
    record: dict[str, Any]


class DamagedSave(IntrigoError):
    """The message is the cause alone."""


class LaterSave(DamagedSave):
    """It must stay where the release that wrote it will look for it."""


def games_folder(wanted: Path | None) -> Path:
    """By default in the user's data folder, or else in the working one. The cache would not do: it is trimmed."""
    usual = [platformdirs.user_data_path("intrigo-balance", appauthor=False) / "games", Path("games")]
    for folder in usual if wanted is None else [typed_path(wanted)]:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            new_trial_folder(folder).rmdir()
        except OSError as error:
            cause = error.strerror
        else:
            return folder.absolute()
    raise InputError(f"Games cannot be saved in {folder}: {cause}. Name another folder with --out.")


def sound_part(record: dict[str, Any], variant: Variant) -> tuple[Table, bool]:
    """As many whole rounds as can be played again, and whether that is all. No cause is given: it could name a card."""
    rounds = record.get("rounds")
    unended = {key: value for key, value in record.items() if key not in ("winner", "condition")}
    shorter = (
        ({**unended, "rounds": rounds[:kept]} for kept in range(len(rounds) - 1, 0, -1))
        if isinstance(rounds, list)
        else ()
    )
    for attempt in itertools.chain([record], shorter):
        with contextlib.suppress(RecordError):
            table = Table(attempt)
            if changed_keys(table.variant, variant):
                raise DamagedSave("it has other rules")
            return table, attempt is record
    raise DamagedSave("its moves do not fit the rules")


class SaveFile:
    """One game's files. Whoever plays it holds its lock, so that two servers never write to one save."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self.record_path = path.parent.parent / f"{self.name}.jsonl"
        self.known_record: dict[str, Any] | None = None
        """What the record may hold and yet be written over. Anything else is the user's work."""
        self._lock = contextlib.ExitStack()

    def claim(self) -> bool:
        try:
            self._lock = take_lock(self.path.with_suffix(".lock"), wait=False)
        except Timeout:
            return False
        return True

    def release(self) -> None:
        self._lock.close()

    def read(self) -> Save:
        """A record stands in for a save that is gone, as release 1.1 left those of finished games."""
        if not self.path.exists() and (record := self.record()):
            with contextlib.suppress(ValidationError):
                seating = None
                if "your_seat" in record:
                    seating = Seating(seat=record["your_seat"], bots=record.get("opponents", ""), seed=0)
                return Save(seating=seating, over=bool(seating or record.get("condition")), record=record)
        try:
            if self.path.stat().st_size > _MAX_SAVE_BYTES:
                raise DamagedSave("it is far too large")
            return Save.model_validate_json(self.path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        except OSError as error:
            raise DamagedSave(f"it cannot be read: {error.strerror}") from None
        except ValidationError as error:
            key, given = (fault := error.errors()[0])["loc"], fault["input"]
            if key == ("format",) and isinstance(given, int) and given > 1:
                raise LaterSave("a later release has written it") from None
            raise DamagedSave(f"its '{key[0]}' is missing or wrong" if key else "it is cut short or garbled") from None

    def saved_at(self) -> datetime:
        with contextlib.suppress(DamagedSave):
            if stated := self.read().saved_at:
                return stated
        dates = (path.stat().st_mtime for path in (self.path, self.record_path) if path.exists())
        return datetime.fromtimestamp(next(dates, 0), UTC)

    def record(self) -> dict[str, Any] | None:
        """None unless the record's file holds just one game."""
        try:
            records = [record for _, record in itertools.islice(read_records(self.record_path), 2)]
        except InputError:
            return None
        return records[0] if len(records) == 1 else None

    def recorded_table(self, variant: Variant) -> Table | None:
        """The game in the record, if that is sound. From then on it may be written over."""
        with contextlib.suppress(InputError):
            if (record := self.record()) and not changed_keys((table := Table(record)).variant, variant):
                self.known_record = record
                return table
        return None

    def write(self, save: Save) -> None:
        _write_whole(self.path, save.model_dump_json())

    def write_record(self, record: dict[str, Any]) -> Path | None:
        """Gives the new name of a file that stood in the way."""
        text, found, kept = json.dumps(record, ensure_ascii=False), self.record(), None
        if found != json.loads(text):
            if self.record_path.exists() and (found is None or found != self.known_record):
                kept = self.set_record_aside()
            _write_whole(self.record_path, text)
        self.known_record = json.loads(text)
        return kept

    def set_aside(self) -> Path:
        """Moves the save to where nothing will write over it."""
        return _rename(self.path, f"{self.name}.kept-{{}}") if self.path.exists() else self.record_path

    def set_record_aside(self) -> Path:
        """If it is sound, it is then listed as a game of its own."""
        return _rename(self.record_path, f"{self.name}-kept-{{}}.jsonl")

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self.release()
        with contextlib.suppress(OSError):
            self.path.with_suffix(".lock").unlink()


class Saves:
    """Those under one set of rules. A variant file that is edited starts afresh, and its old games are kept."""

    def __init__(self, folder: Path, variant: Variant) -> None:
        self._label, self._variant = safe_name(variant.label)[:60], variant
        usual = folder / f"unfinished-{self._label}-{key_of(json.dumps(variant.rules()))[:6]}"
        # The key changes when a release adds a rule, so an earlier release's folder is known by what it holds.
        saves = map(SaveFile, folder.glob(f"unfinished-{self._label}-??????/{_SAVES}"))
        earlier = (file.path.parent for file in saves if self._has_our_rules(file))
        self._folder = usual if usual.exists() else next(earlier, usual)
        self._folder.mkdir(exist_ok=True)

    def latest_first(self) -> list[SaveFile]:
        files = [SaveFile(path) for path in self._folder.glob(_SAVES)]
        records = self._folder.parent.glob(f"{self._label}-????-??-??-*.jsonl")
        unsaved = (SaveFile(self._folder / f"{path.stem}.save") for path in records)
        files += [file for file in unsaved if not file.path.exists() and self._has_our_rules(file)]
        return sorted(files, key=SaveFile.saved_at, reverse=True)

    def new(self) -> SaveFile:
        """Claimed, and named after the variant and the time."""
        stem = f"{self._label}-{datetime.now():%Y-%m-%d-%H%M%S}"
        names = (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1))
        files = (SaveFile(self._folder / f"{name}.save") for name in names)
        return next(file for file in files if not (file.path.exists() or file.record_path.exists()) and file.claim())

    def _has_our_rules(self, file: SaveFile) -> bool:
        try:
            return not changed_keys(variant_from_rules(file.read().record.get("rules", {})), self._variant)
        except (DamagedSave, InputError):
            return False


def _rename(path: Path, pattern: str) -> Path:
    """To the first free name that a number in the `pattern` gives."""
    names = (path.with_name(str(number).join(pattern.rsplit("{}", 1))) for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _write_whole(path: Path, text: str) -> None:
    """A crash leaves the old file or the new one."""
    draft = path.with_name(f".{path.name}.new")
    with draft.open("w", encoding="utf-8", newline="\n") as stream:
        stream.write(text + "\n")
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(path)
