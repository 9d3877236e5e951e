"""The rules that the shipped weights are trained on: the standard game, the shipped variants, and random keys and
written rules.
"""

import random
from collections.abc import Iterator
from typing import Any

from intrigo_balance.bots.expert.random_rules import written_rules
from intrigo_balance.catalog.game import INFLUENCE_CARDS, POWERS
from intrigo_balance.variant import Variant, VariantError, shipped_variants

_STANDARD_SHARE, _SHIPPED_SHARE = 0.25, 0.15
_WRITTEN_SHARE = 0.35  # of the others
_CHANGES = (1, 2, 2, 3, 3, 4, 5, 6, 8)  # how many rules a random variant changes
_PRICES: list[Any] = [
    [1, 2, 3],
    [1, 1, 2],
    [2, 3, 4],
    [2, 3, 5],
    [1, 3, 5],
    [1, 1, 1],
    [2, 2],
    [1, 2, 3, 4, 5],
    [3],
    [0, 1, 2],
]
_TABLES: list[dict[str, Any]] = [
    *[{"players": 3}] * 6,
    {"players": 2, "deck.family_values": [2, 3, 3, 4], "deck.neutral_values": [2, 3, 3, 4]},
    {"players": 2, "deck.neutral_values": [2, 4]},
    {"players": 5, "deck.neutral_values": [2, 3, 3, 3, 4]},
    {"players": 5, "deck.neutral_values": [2, 2, 3, 4, 4]},
    {"players": 6, "deck.neutral_values": []},
    {"players": 6, "deck.neutral_values": [2, 2, 3, 3, 4, 4], "money.bank": 48},
    {"deck.neutral_values": []},
    {"deck.family_values": [1, 2, 3, 4], "deck.neutral_values": []},
    {"deck.family_values": [2, 3, 4, 5]},
    {"deck.family_values": [1, 3, 5], "deck.neutral_values": [2, 2, 4, 4]},
    {"deck.neutral_values": [4, 4, 5, 5]},
    {"deck.neutral_values": [1, 1, 2, 2]},
]
_VALUES: dict[str, list[Any]] = {
    "draft": ["none", "none", "right", "alternate"],
    "turn_order": ["snake"],
    "first_player": ["fixed", "trailing", "trailing_last", "trailing_chooses", "trailing_chooses"],
    "unclaimed": ["clear"],
    "seals_per_area": [2, 4, 6],
    "deck.keep_own": [[4], [2], [3, 4], [2, 3, 4]],
    "board.door_moves": [1, 2, 4],
    "board.same_seals": [1, 2],
    "scoring.ties": ["both", "first_placed", "richer", "trailing"],
    "scoring.neutrals": ["lose_ties", "lose"],
    "scoring.low_beats_high": [True],
    "money.starting_ducats": [0, 2, 3, 4, 6],
    "money.refill": ["always"],
    "money.ducats_per_room": [0, 2, 2, 3],
    "money.income": [1, 1, 2, 3],
    "money.consolation": [1, 2, 3],
    "money.trailing_bonus": [1, 2, 3],
    "money.tie_payout": [1, 2],
    "money.spent_to": ["room"],
    "money.purse_limit": [3, 4, 6],
    "money.bank": ["unlimited", "unlimited", 16, 24],
    "money.boost_price": [0, 1, 1, 2],
    "costs.all": [*_PRICES, []],
    "influence.powers": ["optional"],
    "influence.reuse": [True],
    "influence.hires_per_round": [1, 2],
    "market.point_price": [2, 3, 4, 5, 6],
    "market.trade": [1, 2, 2, 3],
    "victory.same_area": [2, 3, 3, 5, 6, None],
    "victory.different_areas": [3, 4, 4, None],
    "victory.total_points": [5, 6, 7, 9],
    "secret_plays": [1, 2],
    "victory.pattern": [[2, 2, 2], [3, 2], [2, 2], [3, 1, 1]],
    "victory.finish": ["end_of_round"],
}
_TRAITS: dict[str, list[Any]] = {
    "reach": [2, 2, 3, "anywhere"],
    "strength": [1, 2, 3, 5],
    "protects": [True],
    "needs_free_slots": [2, 3, 5],
    "paid_to": ["victim"],
    "amount": [2, 3, -1, -2],
}


def training_mix(seed: int) -> Iterator[Variant]:
    chance = random.Random(seed)
    shipped = [each for each in shipped_variants() if each.deals == "none"]  # self-play does not haggle
    while True:
        draw = chance.random()
        if draw < _STANDARD_SHARE + _SHIPPED_SHARE:
            yield shipped[0] if draw < _STANDARD_SHARE else chance.choice(shipped[1:])
            continue
        changes: dict[str, Any] = dict(chance.choice(_TABLES)) if chance.random() < 0.3 else {}
        for _ in range(chance.choice(_CHANGES)):
            changes |= _one_change(chance, changes.get("players", 4))
        if chance.random() < _WRITTEN_SHARE:
            changes = dict(list(changes.items())[:1] if chance.random() < 0.3 else []) | written_rules(chance)
        try:
            yield shipped[0].with_rules(changes)
        except VariantError:  # such as a trait that the card's power cannot use
            continue


def _one_change(chance: random.Random, players: int) -> dict[str, Any]:
    draw = chance.random()
    if draw < 0.10:
        card = chance.choice(("bishop", "doge", "spy", "jester"))
        traits = {name: chance.choice(values) for name, values in _TRAITS.items() if chance.random() < 0.15}
        traits["power"] = chance.choice([*POWERS, *POWERS[len(INFLUENCE_CARDS) :] * 2])
        return {f"cards.{card}.{name}": value for name, value in traits.items()} | {
            f"costs.{card}": chance.choice(_PRICES)
        }
    if draw < 0.17:
        trait = chance.choice(["power", *_TRAITS])
        return {f"cards.{chance.choice(INFLUENCE_CARDS)}.{trait}": chance.choice(_TRAITS.get(trait, list(POWERS)))}
    if draw < 0.23:
        return {f"costs.{chance.choice(INFLUENCE_CARDS)}": chance.choice([*_PRICES, [], [0] * 8, [1] * 8])}
    if draw < 0.26:
        return {"money.starting_ducats": [chance.choice((1, 1, 1, 2, 4, 6)) for _ in range(players)]}
    if draw < 0.29:
        return {"market.can_win": True, "market.point_price": chance.choice(_VALUES["market.point_price"])}
    if draw < 0.31:
        return {"victory.max_rounds": chance.randint(2, 6), "victory.at_max_rounds": "most_points"}
    if draw < 0.36:
        goal = chance.choice([{"total_points": chance.randint(6, 24)}, {"same_area": chance.randint(5, 8)}])
        return {f"victory.{way}": goal.get(way) for way in ("same_area", "different_areas", "total_points")}
    if draw < 0.38:
        rounds = {"victory.max_rounds": chance.randint(2, 8), "victory.at_max_rounds": "most_points"}
        return rounds | {"victory.same_area": None, "victory.different_areas": None}
    if draw < 0.41 and players in (4, 6):
        return {"teams": [list(range(first, players + 1, 2)) for first in (1, 2)]}
    key = chance.choice(list(_VALUES))
    return {key: chance.choice(_VALUES[key])}
