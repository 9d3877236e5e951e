"""A game from a real table. The user enters the seals that were drawn, the dice, and every seat's choices."""

import copy
from collections import Counter
from collections.abc import Sequence
from typing import Any

from intrigo_balance.catalog.words import listed
from intrigo_balance.errors import InputError
from intrigo_balance.language.instructions import HAND
from intrigo_balance.native.record import copy_of
from intrigo_balance.play.clicks import click_tree, with_payments
from intrigo_balance.play.game import Game
from intrigo_balance.play.table_view import Json, table_view
from intrigo_balance.records import PlayedMove, Table
from intrigo_balance.records.bargains import pay, split_terms, terms_text
from intrigo_balance.records.position import position_in
from intrigo_balance.records.watching import Rerun, watch_round
from intrigo_balance.rules.table import fill


class RealGame(Game):
    def __init__(self, table: Table, half_entered: Sequence[str] = ()) -> None:
        super().__init__(table, None)
        self.drawn: list[str] = []
        """Of a deal that is half entered: the seals, and then the hands if the rules look into them."""
        self._payments = 0  # for the move that is entered next
        self._cards = [self.notation.cards[card] for card in self.notation.dealt] * self.notation.program.uses(HAND)
        self._deal_if_drawn(table, [])
        for piece in half_entered:
            self.take(piece)

    @property
    def half_entered(self) -> list[str]:
        """What the record cannot hold yet."""
        return [terms_text(self._payments)] if self._payments else self.drawn

    @property
    def can_undo(self) -> bool:
        return bool(self.drawn or self._payments) or self._earlier() is not None

    @property
    def why_no_hint(self) -> str | None:
        """After a call from an unknown hand, the size of a hand is open. The cards that were named may then be all."""
        table = self.table
        if self._payments:
            return "The move has been paid for. Enter it, or undo the deal."
        if table.phase == "placing" and table.seat:
            hand = table.hand(table.seat)
            if len(hand.known) < hand.sizes[0] or not table.next_decision().choices():
                return f"A hint needs every card that {self.narrator.name(table.seat)} holds. Choose “Enter hands”."
        return super().why_no_hint

    def take(self, text: str) -> None:
        """While dealing, `text` is the next seal or card. Before a move, it may be a deal's terms alone."""
        if self.table.phase == "placing" and split_terms(text)[0] == "":
            payments = split_terms(terms_text(self._payments) + text)[1]
            pay(self.notation.rules, copy_of(self.table.state), payments)
            self._payments = payments
        elif self.table.phase != "dealing":
            self._deal_if_drawn(self._chosen(text), [])
            self._payments = 0
        elif text in (allowed := self._next_to_deal()["next"].values()):
            self._deal_if_drawn(self.table, [*self.drawn, text])
        else:
            raise InputError(f"only {listed(allowed, 'or')} can come next")

    def undo(self) -> None:
        if self._payments:
            self._payments = 0
        elif self.drawn:
            self.drawn.pop()
        elif earlier := self._earlier():
            if earlier.phase == "dealing":
                entry, own = self.table.record["rounds"][-1], len(self.notation.variant.deck.keep_own)
                cards = [card for hand in entry["picks"] for card in hand[own:]] if self._cards else []
                self.drawn = [*entry["seals"], *cards][:-1]
            self.table = earlier

    def public_record(self) -> dict[str, Any]:
        return self.table.record

    def remember(self, holdings: Sequence[Sequence[str]], givers: Sequence[int | None] | None) -> None:
        """Of the last round that was dealt: by seat, cards that it still holds or was left with; and by call, the seat
        that gave up the card. Without `givers`, those stay as they are known.
        """
        number = self._last_dealt()
        if number is None or len(holdings) != len(self.table.players):
            raise InputError("there are no such hands to remember")
        moves, record = self._moves(number), copy.deepcopy(self.table.record)
        calls = _calls(moves)
        givers = [call.called_from for call in calls] if givers is None else givers
        gone = [(giver, call.cards[0]) for giver, call in zip(givers, calls, strict=False)]
        gone += [(move.seat, move.card) for move in moves if move.card and move.card in holdings[move.seat - 1]]
        # Picks are the hands as the round began, the cards of keep_own first. A placed card counts beside its equal.
        picks = [[*cards, *(card for by, card in gone if by == seat)] for seat, cards in enumerate(holdings, 1)]
        for hand, own in zip(picks, self.notation.rules.own_cards, strict=False):
            hand.sort(key=self.notation.card_names(own).__contains__, reverse=True)
        record["rounds"][number]["picks"] = picks
        self.table = Table(record)

    def clicks(self) -> Json | None:
        if self.table.phase == "dealing":
            return self._next_to_deal()
        tree = click_tree(self.table, self.narrator, self._payments)
        return with_payments(tree, self.table, self._payments) if tree and self.table.phase == "placing" else tree

    def view(self) -> Json:
        table, view = self.table, super().view()
        if table.phase == "dealing":
            state = copy_of(table.state)
            for room, seal in zip(table.rooms_to_fill(), self.drawn, strict=False):
                fill(state, room - 1, self.notation.program.seal_names.index(seal), 0)
            view["table"] = table_view(self.notation, state)
        elif table.phase == "placing":
            view["table"]["hand"] = [click[5:] for click in view["clicks"]["next"] if click.startswith("hand:")]
        names, colours = [player.name or "" for player in table.players], self.narrator.colours
        start = {"names": names, "colours": colours, "position": position_in(table.record) or None}
        return {**view, "unplayed": self._unplayed(), "start": start}

    def _unplayed(self) -> Json | None:
        """Of the last round that was dealt: the cards in hands and those called, each with its seat if known."""
        if (number := self._last_dealt()) is None or self._cards:
            return None
        log, names = self.table.log.rounds[number], self.notation.card_names
        assert log.opening is not None
        rerun = Rerun(self.notation, log.opening, log.outcomes)
        for move in log.moves:
            rerun.choose(move)
        hands = rerun.state.hands[: len(self.table.players)].tolist()
        known = log.unknown_hands.known(len(log.moves)) if log.unknown_hands else hands
        held, cards = [(card, seat) for seat, hand in enumerate(known, 1) for card in names(hand)], []
        for card in sorted((card for hand in hands for card in names(hand)), key=self.notation.cards.index):
            holding = next((each for each in held if each[0] == card), None)
            cards.append({"card": card, "seat": held.pop(held.index(holding))[1] if holding else None})
        calls = [{"card": call.cards[0], "seat": call.called_from} for call in _calls(self._moves(number))]
        return {"round": int(rerun.state.round_number), "cards": cards, "calls": calls} if cards or calls else None

    def _moves(self, number: int) -> Sequence[PlayedMove]:
        log = self.table.log.rounds[number]
        assert log.opening is not None
        return watch_round(self.notation, log, log.opening).moves

    def _last_dealt(self) -> int | None:
        return max(
            (number for number, log in enumerate(self.table.log.rounds) if log.opening is not None), default=None
        )

    def _next_to_deal(self) -> Json:
        """As a tree of clicks."""
        rooms, drawn = self.table.rooms_to_fill(), Counter(self.drawn)
        if len(self.drawn) < len(rooms):
            room, seals = rooms[len(self.drawn)], Counter(self.table.drawable()) - drawn
            offers = {f"area:{seal}": seal for seal in seals}
            return {"prompt": f"Which seal was drawn for room {room}?", "next": offers, "marks": [f"room:{room}"]}
        seat, held = divmod(len(self.drawn) - len(rooms), int(self.notation.rules.pack_size))
        prompt = f"These rules look into the hands. Which is card {held + 1} of {self.narrator.name(seat + 1)}'s draft?"
        return {"prompt": prompt, "next": {f"card:{card}": card for card in Counter(self._cards) - drawn}}

    def _deal_if_drawn(self, table: Table, drawn: list[str]) -> None:
        """Goes on to this table. If a written rule fails in the deal, the game stays as it was."""
        size = int(self.notation.rules.pack_size)
        if table.phase == "dealing" and len(drawn) == (seals := len(table.rooms_to_fill())) + len(self._cards):
            hands = [
                [*self.notation.card_names(own), *drawn[seals + seat * size :][:size]]
                for seat, own in enumerate(self.notation.rules.own_cards[: len(table.players)])
            ]
            table, drawn = table.deal(drawn[:seals], hands if self._cards else None), []
        self.table, self.drawn = table, drawn

    def _earlier(self) -> Table | None:
        """A deal with nothing to enter was never the user's step."""
        table = self.table.undo()
        is_empty = table and table.phase == "dealing" and not (table.rooms_to_fill() or self._cards)
        return table.undo() if table and is_empty else table


def _calls(moves: Sequence[PlayedMove]) -> list[PlayedMove]:
    return [move for move in moves if move.power == "call" and move.cards and not move.brings_nothing]
