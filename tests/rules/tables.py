"""The conformance games, and a small table to try single rules on."""

import json
from pathlib import Path

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.records.notation import notation_of
from intrigo_balance.records.objections import find_choice
from intrigo_balance.records.snapshots import slot_of
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import SCORING
from intrigo_balance.variant import variant_from_rules

CONFORMANCE = Path(__file__).parent.parent / "data" / "conformance"


def games(name):
    return [json.loads(line) for line in (CONFORMANCE / f"{name}.jsonl").read_text("utf-8").splitlines()]


def review():
    return games("review_round")[0]


class Table:
    """Two players with 3 ducats each, and eight rooms with trade, military, church and agriculture seals."""

    RULES = (
        ("players", 2),
        ("draft", "none"),
        ("deck.family_values", [2, 2, 4]),
        ("deck.neutral_values", [3, 3]),
        ("money.starting_ducats", 3),
    )
    HANDS = ("pink2", "pink4", "green2", "yellow3", "pink2", "green2", "green4", "yellow3")

    def __init__(self, *moves, rules=None):
        self.notation = notation_of(variant_from_rules(dict(self.RULES) | (rules or {})))
        self.referee = Referee(self.notation.rules)
        self.rules, self.state = self.referee.rules, self.referee.state
        self.deal()
        self.play(*moves)

    def deal(self):
        """Empty rooms get their seals in the order of the areas."""
        self.referee.advance()
        cards = [self.notation.card(card) for card in self.HANDS]
        assert any(self.referee.deal(range(seals), cards) for seals in range(len(AREAS)))

    def find(self, text):
        return find_choice(self.notation, self.state, text)

    def play(self, *choices):
        for text in choices:
            assert self.referee.choose(self.find(text))

    def score(self):
        """With the cards as they lie, even if slots are free."""
        self.state.phase = SCORING
        self.referee.advance()

    def card(self, slot):
        return slot_of(self.notation, self.state, slot - 1).card

    def hand(self, seat):
        return self.notation.card_names(self.state.hands[seat - 1])

    def room(self, room):
        seal = self.state.seals[room - 1]
        return AREAS[seal] if seal < len(AREAS) else None, self.state.ducats[room - 1]
