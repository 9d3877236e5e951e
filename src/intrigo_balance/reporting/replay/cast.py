"""What players and cards are called: by the real names and colours, where a record gives those."""

import re
from collections.abc import Sequence

from intrigo_balance.catalog.game import FAMILIES
from intrigo_balance.records import Player, Slot

_CARD = re.compile(rf"\b({'|'.join(FAMILIES)})(?=[0-9])")


class Cast:
    """Seats count from 1."""

    def __init__(self, players: Sequence[Player] = ()) -> None:
        self._players = list(players) or [Player(colour) for colour in FAMILIES]
        self._colours = dict(zip(FAMILIES, (player.colour for player in self._players), strict=False))
        self.has_names = any(player.name for player in self._players)
        self.is_recoloured = any(written != real for written, real in self._colours.items())

    def colour(self, seat: int) -> str:
        return self._players[seat - 1].colour

    def name(self, seat: int) -> str:
        """Two of one name are told apart by their colours."""
        name = self._players[seat - 1].name
        is_shared = sum(player.name == name for player in self._players) > 1
        return self.in_full(seat) if is_shared else name or self.colour(seat)

    def in_full(self, seat: int) -> str:
        name = self._players[seat - 1].name
        return f"{name} ({self.colour(seat)})" if name else self.colour(seat)

    def cards(self, text: str) -> str:
        """A card or a move of the record, in the real colours."""
        return _CARD.sub(lambda found: self._colours.get(found[1], found[1]), text)

    def called(self, word: str) -> str:
        """A family or a card, as a written rule's event names it."""
        return self.name(FAMILIES.index(word) + 1) if word in FAMILIES else self.cards(word)

    def card_in(self, slot: Slot) -> str:
        """`(blue3)` lies face down, `blue3=4` counts as 4, and `blue3*` is protected."""
        card = self.cards(slot.card)
        if slot.face_down:
            return f"({card})"
        printed = int(card[-1]) if card[-1].isdigit() else 0
        return card + f"={slot.strength}" * (slot.strength != printed) + "*" * slot.protected
