"""A game from a real table. The user enters the seals that were drawn, and every seat's moves."""

import copy
from collections.abc import Sequence
from typing import Any

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.errors import InputError
from intrigo_balance.native.record import copy_of
from intrigo_balance.play.game import Game
from intrigo_balance.play.story import after_moves
from intrigo_balance.play.table_view import Json, table_view
from intrigo_balance.records import Table
from intrigo_balance.rules.table import fill


class RealGame(Game):
    def __init__(self, table: Table, drawn: Sequence[str] = ()) -> None:
        super().__init__(table, None)
        self.drawn: list[str] = []
        """The seals of a refill that is half entered."""
        self._deal_if_drawn()
        for area in drawn:
            self.take(area)

    @property
    def can_undo(self) -> bool:
        return bool(self.drawn) or self._earlier() is not None

    @property
    def can_hint(self) -> bool:
        """A move on the board can be judged only where the mover's hand is known."""
        if self.table.seat is None:
            return False
        hand = self.table.hand(self.table.seat)
        return self.table.phase != "placing" or len(hand.known) == hand.sizes[-1]

    def take(self, text: str) -> None:
        """While seals are drawn, `text` is the area of the next."""
        if self.table.phase != "dealing":
            self.table = self._chosen(text)
        elif text in self._drawable():
            self.drawn.append(text)
        else:
            raise InputError(f"the next seal can only be {' or '.join(self._drawable())}")
        self._deal_if_drawn()

    def undo(self) -> None:
        if self.drawn:
            self.drawn.pop()
        elif earlier := self._earlier():
            if earlier.phase == "dealing":
                self.drawn = list(self.table.record["rounds"][-1]["seals"][:-1])
            self.table = earlier

    def public_record(self) -> dict[str, Any]:
        return self.table.record

    def remember(self, holdings: Sequence[Sequence[str]]) -> None:
        """By seat, cards that it still holds, or was left with, in the last round that was dealt."""
        number = self._last_dealt()
        if number is None or len(holdings) != len(self.table.players):
            raise InputError("There are no such hands to remember.")
        log, record = self.table.log.rounds[number], copy.deepcopy(self.table.record)
        picks = [list(cards) for cards in holdings]
        if unknown := log.unknown_hands:  # picks are hands as the round began, so an equal card that was played counts
            for seat, (then, now) in enumerate(zip(unknown.known(0), unknown.known(len(log.moves)), strict=True)):
                picks[seat] += [card for card in self.notation.card_names(then & ~now) if card in holdings[seat]]
        record["rounds"][number]["picks"] = picks
        self.table = Table(record)

    def view(self) -> Json:
        table, view = self.table, super().view()
        if table.phase == "dealing":
            state, rooms = copy_of(table.state), table.rooms_to_fill()
            for room, area in zip(rooms, self.drawn, strict=False):
                fill(state, room - 1, AREAS.index(area), 0)
            room = rooms[len(self.drawn)]
            seals = {f"area:{area}": area for area in self._drawable()}
            clicks = {"prompt": f"Which seal was drawn for room {room}?", "next": seals, "marks": [f"room:{room}"]}
            view = {"table": table_view(self.notation, state), "clicks": clicks}
        elif table.phase == "placing":
            view["table"]["hand"] = [click[5:] for click in view["clicks"]["next"] if click.startswith("hand:")]
        return {**view, "unplayed": self._unplayed()}

    def _unplayed(self) -> Json | None:
        """The cards of the last round that was dealt which are still in a hand, each with its holder if known."""
        if (number := self._last_dealt()) is None:
            return None
        log = self.table.log.rounds[number]
        state = after_moves(self.notation, log)
        hands = log.unknown_hands.known(len(log.moves)) if log.unknown_hands else state.hands.tolist()
        held = [(card, seat) for seat, hand in enumerate(hands, 1) for card in self.notation.card_names(hand)]
        cards = []
        for card in self.notation.card_names(state.unplayed):
            holding = next((each for each in held if each[0] == card), None)
            cards.append({"card": card, "seat": held.pop(held.index(holding))[1] if holding else None})
        return {"round": int(state.round_number), "cards": cards} if cards else None

    def _last_dealt(self) -> int | None:
        return max(
            (number for number, log in enumerate(self.table.log.rounds) if log.opening is not None), default=None
        )

    def _drawable(self) -> list[str]:
        return [area for area, most in self.table.drawable().items() if self.drawn.count(area) < most]

    def _deal_if_drawn(self) -> None:
        if self.table.phase == "dealing" and len(self.drawn) == len(self.table.rooms_to_fill()):
            self.table, self.drawn = self.table.deal(self.drawn), []

    def _earlier(self) -> Table | None:
        """A refill with no seal to draw was never the user's step."""
        table = self.table.undo()
        return table.undo() if table and table.phase == "dealing" and not table.rooms_to_fill() else table
