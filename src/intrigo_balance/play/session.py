"""The game that the server has open, and all that the page can do to it."""

import contextlib
import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from intrigo_balance.catalog.bots import DEFAULT_BOTS
from intrigo_balance.catalog.words import quoted
from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.play.bargaining import Declined
from intrigo_balance.play.bot_game import BotGame, Seating
from intrigo_balance.play.game import Game
from intrigo_balance.play.menu import menu_view
from intrigo_balance.play.narration import in_page_words
from intrigo_balance.play.opponents import Opponents
from intrigo_balance.play.real_game import RealGame
from intrigo_balance.play.saves import DamagedSave, LaterSave, Save, SaveFile, Saves, Wishes, sound_part
from intrigo_balance.play.story import Event
from intrigo_balance.play.table_view import Json, box_view, table_view
from intrigo_balance.progress import Progress
from intrigo_balance.records import RecordError, Table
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
    is_stopping = False

    def __init__(
        self, variant: Variant, saves: Saves, opponents: Opponents, wishes: Wishes, progress: Progress
    ) -> None:
        self._variant, self._saves, self._opponents, self._progress = variant, saves, opponents, progress
        self._wishes, self._writing = wishes, threading.Lock()  # `close` comes from another thread
        self._file: SaveFile | None = None
        self._notices: list[str] = []
        if not any(self._try_to_resume(file, wishes) for file in saves.latest_first() if file.path.exists()):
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

    def correct(self, names: Sequence[str], colours: Sequence[str], position: Mapping[str, Any] | None) -> None:
        """Another start for the open game, whose moves stay."""
        game = self._real_game()
        with _refusing("This position cannot be", colours):
            Table.start(self._variant, names, colours, position)
        with _refusing("Undo the moves that do not fit this position, or start a new game from it", colours):
            table = game.table.restarted(names, colours, position)
        self.game = RealGame(table)
        with contextlib.suppress(InputError):
            self.game = RealGame(table, game.drawn if table.phase == "dealing" else ())
        self._save()

    def resume(self, name: str) -> None:
        self._notices.clear()
        if not any(self._try_to_resume(file, None) for file in self._saves.latest_first() if file.name == name):
            raise InputError(" ".join(self._notices) or "That game is gone, or another run of play has it open.")

    def check(self, revision: str) -> None:
        if revision != self.revision:
            raise Stale("That came too late: the game had moved on, perhaps in another tab. This is how it stands.")

    def move(self, text: str) -> list[Event]:
        """Returns what happened, up to the user's next choice."""
        game = self.game
        told = len(game.story.events(game.table))
        try:
            game.take(text)
        except RecordError as error:  # a written rule has failed after a legal choice, or forbids the hands entered
            raise InputError(f"The game cannot go on this way: {in_page_words(str(error), ())}") from None
        except Declined:
            raise
        except InputError as error:
            cause = in_page_words(str(error), game.narrator.colours)
            raise InputError(f"{quoted(text)} is not allowed: {cause}.") from None
        self._notices.clear()
        self._save()
        return game.story.events(game.table)[told:]

    def undo(self) -> None:
        if not self.game.can_undo:
            raise InputError("There is no move to take back.")
        if self.game.is_over:
            self.close()
            self._file = self._saves.new()
            self._tell("The finished game is kept among your games. From here on, this is another.")
        self.game.undo()
        self._save()

    def remember(self, hands: Sequence[Sequence[str]], givers: Sequence[int | None] | None) -> None:
        game = self._real_game()
        with _refusing("Those hands do not fit", game.narrator.colours):
            game.remember(hands, givers)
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
            "whyNoHint": game.why_no_hint,
            "whyNoRecord": game.why_no_record,
            "recordName": self._file.record_path.name,
            "recordPath": str(self._file.record_path) if self.is_saved and _has_record(game) else None,
            "isSaved": self.is_saved,
            "notices": self._notices,
            "opensWithMenu": self._opens_with_menu,
        }

    def menu(self) -> Json:
        self._opens_with_menu = False
        others = (file for file in self._saves.latest_first() if not self._file or file.name != self._file.name)
        bots = self.game.seating.bots if isinstance(self.game, BotGame) else DEFAULT_BOTS
        return menu_view(self._variant, self._opponents, bots, others)

    def _real_game(self) -> RealGame:
        if not isinstance(self.game, RealGame):
            raise InputError("That can be done only for a game from your own table.")
        return self.game

    def _start(self, seat: int, bots: str, seed: int | None) -> None:
        seating = Seating(seat=seat, bots=bots, seed=secrets.randbits(63) if seed is None else seed)
        table = Table.start(self._variant, your_seat=seat, opponents=bots)
        self._open(BotGame(table, seating, self._opponents.seated(seating)), self._saves.new())

    def _try_to_resume(self, file: SaveFile, wishes: Wishes | None) -> bool:
        """Without `wishes`, the user has asked for this very game, and it may be over."""
        if not file.claim():
            return False
        game, when = None, file.saved_at()
        try:
            save = file.read()
            is_wanted = wishes is None or (not save.over and wishes.suit(save))
            if is_wanted and (not save.seating or self._opponents.allows(save.seating.bots)):
                game = self._restored(file, save)
        except LaterSave as cause:
            self._tell(f"The saved game {file.path} is left alone: {cause}.")
        except DamagedSave as cause:
            if (table := file.recorded_table(self._variant)) and "your_seat" not in table.record:
                game = RealGame(table)
            outcome = " It goes on from its record." if game else ""
            self._tell(f"A saved game is damaged: {cause}.{outcome} The file is kept as {file.set_aside()}")
        if game:
            self._open(game, file, when if game.is_over else None)
        else:
            file.release()
        return game is not None

    def _restored(self, file: SaveFile, save: Save) -> Game:
        """The record is written before the save, so one that differs from it is later, or the user's work."""
        table, is_whole = sound_part(save.record, self._variant)
        lost = f"The saved game is damaged, so it goes on from the start of round {table.round_number}"
        change = None if is_whole else lost
        if save.over or not save.seating:
            file.known_record = save.record if is_whole else None
            if file.record() != save.record and (recorded := file.recorded_table(self._variant)):
                table, change = recorded, "The game goes on from its record, which differs from the save"
        elif file.record_path.exists():  # release 1.1 took back the end of a game, and left its record
            file.set_record_aside()
        try:
            if save.seating:
                game: Game = BotGame(table, save.seating, self._opponents.seated(save.seating))
            else:
                game = RealGame(table, save.drawn if table.record["rounds"] == save.record["rounds"] else ())
        except InputError as error:
            raise DamagedSave(str(error).rstrip(".")) from None
        if change:
            self._tell(f"{change}. The save is kept as {file.set_aside()}" if file.path.exists() else f"{change}.")
        return game

    def _open(self, game: Game, file: SaveFile, saved_at: datetime | None = None) -> None:
        if self._file and isinstance(self.game, BotGame) and not (self.game.can_undo or self.game.is_over):
            self._file.remove()  # nothing in it would be missed
        else:
            self.close()
        self.game, self._file = game, file
        self._save(saved_at)

    def _save(self, saved_at: datetime | None = None) -> None:
        game, file, self.revision, self._opens_with_menu = self.game, self._file, secrets.token_hex(8), False
        assert file
        save = Save(
            seating=game.seating if isinstance(game, BotGame) else None,
            wishes=self._wishes,
            drawn=game.half_entered if isinstance(game, RealGame) else [],
            over=game.is_over,
            saved_at=saved_at or datetime.now(UTC),
            record=game.table.record,
        )
        with self._writing:
            self.is_saved = False
            try:
                if _has_record(game) and (kept := file.write_record(save.record)):
                    self._tell(f"This game's record held something else. That file is kept as {kept}")
                file.write(save)
                self.is_saved = True
            except OSError as error:
                self._tell(f"The game could not be saved in {file.path.parent}: {error.strerror}. You can play on.")
        if self.is_saved and game.is_over:
            self._progress.say(f"The game is over. Its record: {file.record_path}")

    def _tell(self, notice: str) -> None:
        if notice not in self._notices:
            self._notices.append(notice)
            self._progress.say(notice)


def _has_record(game: Game) -> bool:
    """A real game may be entered only in part."""
    return game.is_over or isinstance(game, RealGame)


@contextlib.contextmanager
def _refusing(what: str, colours: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{what}: {in_page_words(str(error), colours)}.") from None


def _told(event: Event) -> Json:
    told = {"kind": event.kind, "text": event.text, "seat": event.seat, "marks": event.marks, **event.shows}
    return {**told, "round": max(1, int(event.state.round_number))}
