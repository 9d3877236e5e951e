"""The user in one seat, and bots in the others."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from intrigo_balance.bots.haggling import HIGHEST_BID
from intrigo_balance.bots.player import Player
from intrigo_balance.catalog.words import counted
from intrigo_balance.errors import InputError
from intrigo_balance.language.instructions import HAND
from intrigo_balance.play.bargaining import Bargainers, Declined, Intention, nameable
from intrigo_balance.play.clicks import NO_DEAL, offer_tree
from intrigo_balance.play.game import Game
from intrigo_balance.play.table_view import Json
from intrigo_balance.records import Decision, Table
from intrigo_balance.records.bargains import payers, split_terms
from intrigo_balance.rules.bargains import most_to_pay, paid_by, payment, unpaid
from intrigo_balance.rules.moves import PASS
from intrigo_balance.rules.state import PLACING

MAX_SEED = 2**63 - 1


class Seating(BaseModel):
    seat: int
    bots: str
    seed: int = Field(ge=0, le=MAX_SEED)
    """It gives every deal, and so never goes to the page."""


class BotGame(Game):
    _intention: Intention | None  # of the bot whose turn it is, while the user may make it an offer
    _offered: str  # the move that a bot last offered the user ducats for

    def __init__(self, table: Table, seating: Seating, bots: Mapping[int, Player]) -> None:
        """`bots` are by seat, from 1."""
        super().__init__(table, seating.seat)
        self.seating = seating
        self._bots = Bargainers({seat - 1: bot for seat, bot in bots.items()}, seating.seat - 1)
        self._play_on(table, was_heard=True)

    @property
    def can_undo(self) -> bool:
        return self._moves_bought(self.table) > 0 or any(map(self._is_up_to_user, self.table.decisions()))

    @property
    def why_no_hint(self) -> str | None:
        return "Hints are for your own turns." if self._intention else super().why_no_hint

    @property
    def why_no_record(self) -> str | None:
        program = self.notation.program
        if not self.is_over and (program.secrets or program.uses(HAND) or self.notation.variant.secret_plays):
            return "Under these rules the record gives away the others' secrets, so it waits until the game is over."
        return None

    def clicks(self) -> Json | None:
        if not (intention := self._intention):
            return super().clicks()
        return offer_tree(self.table, self.story, self.narrator, intention, self._offers(intention))

    def offer_against(self, text: str) -> Json | None:
        table = self.table
        if self._intention or table.phase != "placing" or text not in table.choices():
            return None
        if (offer := self._bots.offer(table, self.notation.read(PLACING, text)[0])) is None:
            return None
        self._offered, ((payer, ducats),) = table.next_decision().text(offer), payers(offer)
        event = self.story.advice(table.next_decision().views(1)[0], unpaid(offer))
        title = f"{self.narrator.name(payer)} offers you {counted(ducats, 'ducat')} for another move"
        return {"title": title, "text": event.text, "marks": event.marks, "move": self._offered}

    def take(self, text: str) -> None:
        if intention := self._intention:
            text = self.table.next_decision().text(self._haggled(intention, text))
        elif split_terms(text)[1] and text != self._offered:
            raise InputError("nobody has made that offer")
        self._play_on(self._chosen(text))

    def undo(self) -> None:
        """Also to where the user paid for a move."""
        table, bought = self.table.undo(), self._moves_bought(self.table)
        while table and self._moves_bought(table) == bought:
            if table.seat and self._is_up_to_user(table.next_decision()):
                break
            table = table.undo()
        self._play_on(table or self.table, was_heard=True)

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

    def _moves_bought(self, table: Table) -> int:
        return sum(paid_by(move, self.seating.seat - 1) > 0 for log in table.log.rounds for move in log.moves)

    def _offers(self, intention: Intention) -> list[int]:
        """All that the user may propose."""
        table, user = self.table, self.seating.seat - 1
        prices = range(1, min(HIGHEST_BID, most_to_pay(self.notation.rules, table.state, user)) + 1)
        return [move + payment(user, ducats) for move in nameable(table, user, intention.choice) for ducats in prices]

    def _haggled(self, intention: Intention, text: str) -> int:
        """The bot's move, once it has heard the user."""
        if text == NO_DEAL:
            return intention.choice
        decision = self.table.next_decision()
        offers = {decision.text(offer): offer for offer in (*intention.proposals, *self._offers(intention))}
        if text not in offers:
            raise InputError("that is no deal that you can offer now")
        if offers[text] not in intention.proposals and not self._bots.accepts(self.table, intention, offers[text]):
            raise Declined(f"{self.narrator.name(decision.seat + 1)} turns that offer down.")
        return offers[text]

    def _play_on(self, table: Table, was_heard: bool = False) -> None:
        """Up to the user's next choice, which may be whether to pay a bot for another move. Where the user
        `was_heard` at this very table before, they are again, even if they haggle no more.
        """
        intention, heard_at = None, table if was_heard else None
        while table.phase != "over":
            if table.seat is None:
                table = table.deal_from(self.seating.seed)
            elif table.seat != self.seating.seat:
                meant = self._bots.intention(table)
                if meant.proposals or (meant.is_open and (self.haggles or table is heard_at)):
                    intention = meant
                    break
                table = table.choose(table.next_decision().text(meant.choice))
            elif self._is_up_to_user(table.next_decision()):
                break
            else:
                table = table.choose(table.choices()[0])
        self.table, self._intention, self._offered = table, intention, ""
