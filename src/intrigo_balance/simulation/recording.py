"""Playing a numbered game again, step by step, and writing it down as a record."""

from typing import Any

import numpy as np

from intrigo_balance.catalog.game import AREAS, CONDITIONS
from intrigo_balance.rules.notation import move_text
from intrigo_balance.rules.records import FORMAT
from intrigo_balance.rules.setup import card_name
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DRAFTING, NOBODY, PLACING, SCORING
from intrigo_balance.simulation.batch import Sitting, batch_of, stop_flag
from intrigo_balance.simulation.matchup import Matchup


def record_game(matchup: Matchup, game: int, learned: bytes | None) -> dict[str, Any]:
    """`game` counts from 0, and `learned` is its group's trained values."""
    sitting = Sitting(batch_of(matchup, range(1), learned), np.array([game]))
    rules, host, state = sitting.rules, sitting.host, sitting.host.state
    host.stepping = True
    names, seats = [card_name(rules, card) for card in range(rules.rooms)], range(rules.players)
    rounds: list[dict[str, Any]] = []
    phase, seat = BETWEEN_ROUNDS, 0
    for _ in sitting.steps(stop_flag()):
        if phase == BETWEEN_ROUNDS:
            packs = [[names[card] for card in state.packs[pack, : rules.pack_size]] for pack in seats]
            seals = [AREAS[area] for area in host.deal.seals[: host.deal.seal_count]]
            picks = [[] if rules.passing else pack for pack in packs]
            rounds.append({"seals": seals, "packs": packs, "picks": picks, "moves": []})
        elif phase == DRAFTING:
            rounds[-1]["picks"][seat].append(names[host.last_choice])
        elif phase == PLACING:
            rounds[-1]["moves"].append(move_text(rules, host.last_choice))
        elif phase == SCORING:
            rounds[-1]["ducats"] = state.purses[: rules.players].tolist()
            rounds[-1]["points"] = [
                {area: points for area, points in zip(AREAS, state.points[each].tolist(), strict=True) if points}
                for each in seats
            ]
        phase, seat = state.phase, state.turn
    is_won = state.winner != NOBODY
    return {
        "format": FORMAT,
        "game": game + 1,
        "bots": [matchup.bots[host.seated[each]].text for each in seats],
        "fingerprint": int(sitting.rows[0].fingerprint),
        "rules": matchup.variant.rules(),
        "rounds": rounds,
        "winner": int(state.winner) + 1 if is_won else None,
        "condition": CONDITIONS[state.condition] if is_won else None,
    }
