"""The game that the server has open, and all that the page can do to it."""

import contextlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from intrigo_balance.catalog.bots import DEFAULT_BOTS
from intrigo_balance.catalog.game import FAMILIES
from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.play.bot_game import BotGame, Seating
from intrigo_balance.play.game import Game
from intrigo_balance.play.narration import in_page_words
from intrigo_balance.play.opponents import Opponents
from intrigo_balance.play.real_game import RealGame
from intrigo_balance.play.saves import DamagedSave, LaterSave, Save, SaveFile, Saves, Wishes, sound_part
from intrigo_balance.play.story import Event
from intrigo_balance.play.table_view import Json, box_view, table_view
from intrigo_balance.progress import Progress
from intrigo_balance.records import Table
from intrigo_balance.variant import Variant


class Stale(IntrigoError):
    """The page acted on a position that is no longer the game's."""


class Session:
    """It opens the latest unfinished game that suits the wishes, or else a new one. It is not thread-safe."""

    game: Game
    revision: str
    """Names the position. It is new after every change and every restart."""
    is_saved = False
    """Whether the game is on disk as it stands."""

    def __init__(
        self, variant: Variant, saves: Saves, opponents: Opponents, wishes: Wishes, progress: Progress
    ) -> None:
        self._variant, self._saves, self._opponents, self._progress = variant, saves, opponents, progress
        self._wishes = wishes
        self._file: SaveFile | None = None
        self._notices: list[str] = []
        if not any(self._try_to_resume(file, wishes) for file in saves.latest_first()):
            self._start(wishes.seat or 1, wishes.bots or DEFAULT_BOTS, wishes.seed)
        self._opens_with_menu = wishes == Wishes() and isinstance(self.game, BotGame) and not self.game.can_undo

    def start_against(self, bots: str, seat: int) -> None:
        if bots not in self._opponents.strengths:
            raise InputError(f"There are no opponents called {quoted(bots)}.")
        self._notices.clear()
        self._start(seat, bots, None)

    def start_real(self, names: Sequence[str], colours: Sequence[str], position: Mapping[str, Any] | None) -> None:
        with _refusing("This game cannot start", colours):
            game = RealGame(Table.start(self._variant, names, colours, position))
        self._notices.clear()
        self._open(game, self._saves.new())

    def resume(self, name: str) -> None:
        self._notices.clear()
        if not any(self._try_to_resume(file, Wishes()) for file in self._saves.latest_first() if file.name == name):
            raise InputError(" ".join(self._notices) or "That game is gone, or another run of play has it open.")

    def check(self, revision: str) -> None:
        if revision != self.revision:
            raise Stale("That came too late: the game had moved on, perhaps in another tab. This is how it stands.")

    def move(self, text: str) -> list[Event]:
        """Returns what happened, up to the user's next choice."""
        game = self.game
        told = len(game.story.events(game.table))
        with _refusing(f"{quoted(text)} is not allowed", game.narrator.colours):
            game.take(text)
        self._notices.clear()
        self._save()
        return game.story.events(game.table)[told:]

    def undo(self) -> None:
        if not self.game.can_undo:
            raise InputError("There is no move to take back.")
        self.game.undo()
        self._save()

    def remember(self, hands: Sequence[Sequence[str]]) -> None:
        if not isinstance(self.game, RealGame):
            raise InputError("Hands can be entered only for a game from your own table.")
        with _refusing("Those hands do not fit", self.game.narrator.colours):
            self.game.remember(hands)
        self._save()

    def close(self) -> None:
        if self._file:
            if not self.is_saved:  # the disk may have room by now
                self._save()
            self._file.release()

    def view(self, fresh: Sequence[Event] = ()) -> Json:
        """All that the page shows. It plays the `fresh` events first, one by one."""
        game, you = self.game, self.game.narrator.you
        assert self._file
        return {
            **game.view(),
            "revision": self.revision,
            "you": you,
            "box": box_view(self._variant, game.narrator),
            "log": [_told(event) for event in game.story.events(game.table)],
            "frames": [table_view(game.notation, event.state, you) for event in fresh],
            "over": game.is_over,
            "canUndo": game.can_undo,
            "canHint": game.can_hint,
            "recordName": self._file.record_path.name,
            "recordPath": str(self._file.record_path) if self.is_saved and self._has_record() else None,
            "isSaved": self.is_saved,
            "notices": self._notices,
            "opensWithMenu": self._opens_with_menu,
        }

    def menu(self) -> Json:
        """What the dialog for a new game offers."""
        self._opens_with_menu = False
        strengths = self._opponents.strengths.items()
        others = (file for file in self._saves.latest_first() if not self._file or file.name != self._file.name)
        return {
            "strengths": [{"bots": bots, "label": label, "about": about} for bots, (label, about) in strengths],
            "bots": self.game.seating.bots if isinstance(self.game, BotGame) else DEFAULT_BOTS,
            "colours": FAMILIES,
            "purses": self._variant.starting_purses,
            "unfinished": [{"name": file.name, "text": text} for file in others if (text := self._listing(file))],
        }

    def _listing(self, file: SaveFile) -> str | None:
        try:
            save, when = file.read(), datetime.fromtimestamp(file.path.stat().st_mtime)
        except LaterSave:
            return None
        except (DamagedSave, OSError):
            return f"{file.name}, which is damaged"
        if save.over or (save.seating and not self._opponents.allows(save.seating.bots)):
            return None
        names = save.record.get("names")
        who = listed(filter(None, names)) if isinstance(names, list) else ""
        who = f"seat {save.seating.seat} against {save.seating.bots}" if save.seating else who or "your own table"
        return f"{when:%d %b, %H:%M}: {who}"

    def _start(self, seat: int, bots: str, seed: int | None) -> None:
        seating = Seating(seat=seat, bots=bots, seed=secrets.randbits(63) if seed is None else seed)
        table = Table.start(self._variant, your_seat=seat, opponents=bots)
        self._open(BotGame(table, seating, self._opponents.seated(seating)), self._saves.new())

    def _try_to_resume(self, file: SaveFile, wishes: Wishes) -> bool:
        if not file.claim():
            return False
        game: Game | None = None
        try:
            save = file.read()
            if save.over and file.record_path.exists():
                file.remove()
            elif wishes.suit(save) and (not save.seating or self._opponents.allows(save.seating.bots)):
                game = self._restored(file, save)
        except LaterSave as cause:
            self._tell(f"The saved game {file.path} is left alone: {cause}.")
        except DamagedSave as cause:
            if table := file.real_table(self._variant):
                game = RealGame(table)
            outcome = " It goes on from its record." if game else ""
            self._tell(f"A saved game is damaged: {cause}.{outcome} The file is kept as {file.set_aside()}")
        if game:
            self._open(game, file)
        else:
            file.release()
        return game is not None

    def _restored(self, file: SaveFile, save: Save) -> Game:
        table, is_whole = sound_part(save.record, self._variant)
        if not save.seating and (not is_whole or file.is_record_edited(save)):
            if copy := file.real_table(self._variant):
                if not is_whole:
                    raise DamagedSave("its moves do not fit the rules")
                return RealGame(copy)
            if file.record_path.exists():
                kept = file.set_aside(file.record_path)
                self._tell(f"This game's record was changed, and no longer fits. The changed file is kept as {kept}")
        try:
            if save.seating:
                game: Game = BotGame(table, save.seating, self._opponents.seated(save.seating))
            else:
                game = RealGame(table, save.drawn if is_whole else ())
        except InputError as error:
            raise DamagedSave(str(error).rstrip(".")) from None
        if not is_whole:
            lost = f"The saved game is damaged, so it goes on from the start of round {table.round_number}"
            self._tell(f"{lost}. The file is kept as {file.set_aside()}")
        return game

    def _has_record(self) -> bool:
        return self._file is not None and self._file.record_path.exists()

    def _open(self, game: Game, file: SaveFile) -> None:
        if self._file:
            is_untouched = isinstance(self.game, BotGame) and not self.game.can_undo
            if is_untouched or (self.game.is_over and self._has_record()):
                self._file.remove()  # nothing in it would be missed
            else:
                self.close()
        self.game, self._file = game, file
        self._save()

    def _save(self) -> None:
        game, self.revision, self._opens_with_menu = self.game, secrets.token_hex(8), False
        seating = game.seating if isinstance(game, BotGame) else None
        drawn = game.drawn if isinstance(game, RealGame) else []
        assert self._file
        self.is_saved = False
        try:
            save = Save(seating=seating, wishes=self._wishes, drawn=drawn, over=game.is_over, record=game.table.record)
            self._file.write(save)
            if game.is_over or not seating:  # a real game may be entered only in part
                self._file.write_record(game.table.record)
            self.is_saved = True
            if game.is_over:
                self._progress.say(f"The game is over. Its record: {self._file.record_path}")
        except OSError as error:
            self._tell(f"The game could not be saved in {self._file.path.parent}: {error.strerror}. You can play on.")

    def _tell(self, notice: str) -> None:
        if notice not in self._notices:
            self._notices.append(notice)
            self._progress.say(notice)


@contextlib.contextmanager
def _refusing(what: str, colours: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{what}: {in_page_words(str(error), colours)}.") from None


def _told(event: Event) -> Json:
    number = int(event.state.round_number)
    return {"kind": event.kind, "text": event.text, "seat": event.seat, "marks": event.marks, "round": number}
