"""Writing a game down as a record, step by step as it is played."""

from collections.abc import Sequence
from typing import Any

from intrigo_balance.catalog.game import AREAS, FAMILIES
from intrigo_balance.records.fields import FORMAT
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.watching import ending_of, points_of, purses_of
from intrigo_balance.rules.draft import passing
from intrigo_balance.rules.state import DRAFTING, MARKET, NAMING, PLACING, State


class RecordWriter:
    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self.rounds: list[dict[str, Any]] = []

    def deal(self, state: State, seals: Sequence[int], cards: Sequence[int]) -> None:
        """After these seals were drawn and these cards dealt, pack by pack."""
        rules, names, variant = self._notation.rules, self._notation.cards, self._notation.variant
        size, seats = int(rules.pack_size), range(variant.players)
        packs = [[names[card] for card in cards[seat * size : (seat + 1) * size]] for seat in seats]
        own = [[f"{FAMILIES[seat]}{value}" for value in variant.deck.keep_own] for seat in seats]
        self.rounds.append(
            {
                "first": int(state.first_player) + 1,
                "seals": [AREAS[area] for area in seals],
                "packs": packs,
                "picks": [own[seat] + ([] if passing(rules, state) else packs[seat]) for seat in seats],
                "moves": [],
            }
        )

    def choice(self, phase: int, seat: int, choice: int) -> None:
        text = self._notation.text(phase, choice)
        if phase == DRAFTING:
            self.rounds[-1]["picks"][seat].append(text)
        elif phase != NAMING:  # the deal notes who starts
            self.rounds[-1].setdefault({PLACING: "moves", MARKET: "market"}[phase], []).append(text)

    def end_round(self, state: State) -> None:
        """After the scoring and any market."""
        self.rounds[-1]["ducats"] = list(purses_of(self._notation.rules, state))
        self.rounds[-1]["points"] = list(points_of(self._notation.rules, state))

    def record(self, state: State, **extra: object) -> dict[str, Any]:
        winner, condition = ending_of(state)
        return {
            "format": FORMAT,
            **extra,
            "rules": self._notation.variant.rules(),
            "rounds": self.rounds,
            "winner": winner,
            "condition": condition,
        }
