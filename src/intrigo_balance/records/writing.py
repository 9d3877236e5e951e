"""Writing a game down as a record, step by step as it is played."""

from collections.abc import Sequence
from typing import Any

from intrigo_balance.catalog.game import FAMILIES
from intrigo_balance.records.bargains import entries_of
from intrigo_balance.records.fields import FORMAT
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.records.snapshots import ending_of, points_of, purses_of, winners_of
from intrigo_balance.rules.bargains import is_paid
from intrigo_balance.rules.draft import passing
from intrigo_balance.rules.state import ASKING, DRAFTING, MARKET, NAMING, PLACING, ROLLING, State

LISTS = {PLACING: "moves", MARKET: "market", ASKING: "answers", ROLLING: "luck"}


class RecordWriter:
    """Each step is told to it before it is taken, but for the deal."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self.rounds: list[dict[str, Any]] = []

    def open_round(self) -> None:
        self.rounds.append({"unfinished": True})

    def deal(self, state: State, seals: Sequence[int], cards: Sequence[int]) -> None:
        """After these seals were drawn and these cards dealt, pack by pack."""
        self.rounds[-1] = {**dealt_keys(self._notation, state, seals, cards), "moves": [], **self.rounds[-1]}

    def choice(self, state: State, choice: int) -> None:
        """Or the outcome of a written rule's luck."""
        phase, entry = int(state.phase), self.rounds[-1]
        if phase == NAMING:
            entry["first"] = int(choice) + 1
        elif phase == DRAFTING:
            entry["picks"][state.turn].append(self._notation.text(phase, choice))
        else:
            is_waiting = phase in (ASKING, ROLLING)
            text = Prompt(self._notation, state).word(choice) if is_waiting else self._notation.text(phase, choice)
            entry.setdefault(LISTS[phase], []).append(text)
            if is_paid(choice):
                entry.setdefault("deals", []).extend(entries_of(choice, len(entry["moves"])))

    def end_round(self, state: State) -> None:
        """After the scoring and any market."""
        close_round(self._notation, state, self.rounds[-1])

    def record(self, state: State, **extra: object) -> dict[str, Any]:
        rules = self._notation.variant.rules()
        return {"format": FORMAT, **extra, "rules": rules, "rounds": self.rounds, **ending_keys(self._notation, state)}


def dealt_keys(notation: Notation, state: State, seals: Sequence[int], cards: Sequence[int]) -> dict[str, Any]:
    rules, variant = notation.rules, notation.variant
    size, seats = int(rules.pack_size), range(variant.players)
    packs = [[notation.cards[card] for card in cards[seat * size : (seat + 1) * size]] for seat in seats]
    own = [[f"{FAMILIES[seat]}{value}" for value in variant.deck.keep_own] for seat in seats]
    return {
        "first": int(state.usual_first) + 1,
        "seals": [notation.program.seal_names[seal] for seal in seals],
        "packs": packs,
        "picks": [own[seat] + ([] if passing(rules, state) else packs[seat]) for seat in seats],
    }


def close_round(notation: Notation, state: State, entry: dict[str, Any]) -> None:
    """It loses its mark, and gets the checks that any written record has."""
    del entry["unfinished"]
    entry.update(ducats=list(purses_of(notation.rules, state)), points=list(points_of(notation.rules, state)))


def ending_keys(notation: Notation, state: State) -> dict[str, Any]:
    winner, condition = ending_of(notation, state)
    can_share = notation.has_written_rules or notation.variant.teams
    return {"winner": winner, **({"winners": list(winners_of(state))} if can_share else {}), "condition": condition}
