"""The user in one seat, and bots in the others."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from intrigo_balance.bots.player import Player
from intrigo_balance.errors import InputError
from intrigo_balance.language.instructions import HAND
from intrigo_balance.play.game import Game
from intrigo_balance.records import Decision, Table
from intrigo_balance.rules.moves import PASS
from intrigo_balance.rules.state import PLACING

MAX_SEED = 2**63 - 1


class Seating(BaseModel):
    seat: int
    bots: str
    seed: int = Field(ge=0, le=MAX_SEED)
    """It gives every deal, and so never goes to the page."""


class BotGame(Game):
    def __init__(self, table: Table, seating: Seating, bots: Mapping[int, Player]) -> None:
        """`bots` are by seat, from 1."""
        super().__init__(table, seating.seat)
        self.seating, self._bots = seating, bots
        self.table = self._played_on(table)

    @property
    def can_undo(self) -> bool:
        return any(self._is_up_to_user(decision) for decision in self.table.decisions())

    @property
    def why_no_record(self) -> str | None:
        program = self.notation.program
        if not self.is_over and (program.secrets or program.uses(HAND) or self.notation.variant.secret_plays):
            return "Under these rules the record gives away the others' secrets, so it waits until the game is over."
        return None

    def take(self, text: str) -> None:
        self.table = self._played_on(self._chosen(text))

    def undo(self) -> None:
        table = self.table.undo()
        while table and not (table.seat and self._is_up_to_user(table.next_decision())):
            table = table.undo()
        self.table = table or self.table

    def public_record(self) -> dict[str, Any]:
        """Until the game is over, the others' hands are unknown in it."""
        if self.why_no_record:
            raise InputError(self.why_no_record)
        if self.is_over:
            return self.table.record
        rounds = [dict(entry) for entry in self.table.record["rounds"]]
        for entry in rounds:
            if entry.pop("packs", None) is not None:
                entry["picks"] = [
                    hand if seat == self.seating.seat else None for seat, hand in enumerate(entry["picks"], 1)
                ]
        return {**self.table.record, "rounds": rounds}

    def _is_up_to_user(self, decision: Decision) -> bool:
        """The last card of a pack is no choice, and nor is a forced pass."""
        if decision.seat + 1 != self.seating.seat:
            return False
        choices = decision.choices()
        return len(choices) > 1 or (decision.state.phase == PLACING and choices != [PASS])

    def _played_on(self, table: Table) -> Table:
        while table.phase != "over":
            if table.seat is None:
                table = table.deal_from(self.seating.seed)
            elif table.seat != self.seating.seat:
                table = table.choose(table.next_decision().text(self._bots[table.seat].choose(table.state)))
            elif self._is_up_to_user(table.next_decision()):
                break
            else:
                table = table.choose(table.choices()[0])
        return table
