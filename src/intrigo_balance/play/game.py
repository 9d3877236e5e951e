"""A game in progress, of either kind. `records.Table` holds the moves, and says what is legal."""

from abc import ABC, abstractmethod
from typing import Any

from intrigo_balance.errors import InputError
from intrigo_balance.play.clicks import click_tree
from intrigo_balance.play.narration import Narrator
from intrigo_balance.play.story import Story
from intrigo_balance.play.table_view import Json, known_view, table_view
from intrigo_balance.records import Table


class Game(ABC):
    haggles = False
    """Whether the user wants to be able to make an offer before every move of a bot."""

    def __init__(self, table: Table, you: int | None) -> None:
        """`you` is the seat, from 1, whose hand the page shows."""
        self.table, self.notation = table, table.notation
        self.narrator = Narrator(table.players, you)
        self.story = Story(self.notation, self.narrator)

    @property
    def is_over(self) -> bool:
        return self.table.phase == "over"

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @property
    def why_no_hint(self) -> str | None:
        if self.is_over:
            return "The game is over. The review says what would have been better."
        return None if self.table.seat else "Luck comes next, so there is no choice to give a hint for."

    @property
    def why_no_record(self) -> str | None:
        return None

    def offer_against(self, text: str) -> Json | None:
        """What a rival would pay the user for, in place of this choice."""
        return None

    @abstractmethod
    def take(self, text: str) -> None:
        """The user's choice, and all that follows until the next. Raises `InputError`, with nothing done."""

    @abstractmethod
    def undo(self) -> None:
        """Goes back to before the user's last choice."""

    @abstractmethod
    def public_record(self) -> dict[str, Any]:
        """The record, with no card that the user may not see."""

    def view(self) -> Json:
        """The table, and what the user may do at it."""
        return {
            "table": table_view(self.notation, self.table.state, self.narrator.you),
            "known": known_view(self.notation, self.table.state, self.narrator),
            "clicks": self.clicks(),
        }

    def clicks(self) -> Json | None:
        return click_tree(self.table, self.narrator)

    def _chosen(self, text: str) -> Table:
        if self.is_over:
            raise InputError("the game is over")
        return self.table.choose(text)
