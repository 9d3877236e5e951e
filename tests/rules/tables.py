"""The conformance games, and a small table to try single rules on."""

import json
from pathlib import Path

import numpy as np

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.native.record import new
from intrigo_balance.rules.draft import deal_packs
from intrigo_balance.rules.moves import make_move
from intrigo_balance.rules.notation import find_card, find_move
from intrigo_balance.rules.records.watching import card_names
from intrigo_balance.rules.refill import fill_rooms, open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.setup import card_name, rules_of, set_up
from intrigo_balance.rules.state import State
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
        self.rules = rules_of(variant_from_rules(dict(self.RULES) | (rules or {})))
        self.state = new(State)
        set_up(self.rules, self.state)
        self.deal()
        self.play(*moves)

    def deal(self):
        open_round(self.rules, self.state)
        fill_rooms(self.rules, self.state, np.arange(len(AREAS)))
        deal_packs(self.rules, self.state, np.array([find_card(self.rules, card) for card in self.HANDS]))

    def find(self, text):
        return find_move(self.rules, self.state, text)

    def play(self, *moves):
        for text in moves:
            make_move(self.rules, self.state, self.find(text))

    def score(self):
        score_round(self.rules, self.state)

    def card(self, slot):
        return card_name(self.rules, self.state.slots[slot - 1])

    def hand(self, seat):
        return card_names(self.rules, self.state.hands[seat - 1])

    def room(self, room):
        seal = self.state.seals[room - 1]
        return AREAS[seal] if seal < len(AREAS) else None, self.state.ducats[room - 1]
