"""Which rules the fast path covers. A rule or a value that is not listed here is judged on a copy: slow, not wrong."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

from intrigo_balance.bots.trial.board import TrialBoard
from intrigo_balance.rules.moves import BOOST
from intrigo_balance.variant import Pile, Variant

_ANY = None
# These have no part in who takes a room. They act between rounds, on who wins, or on which moves are legal.
_ELSEWHERE = (
    "players", "deck.family_values", "deck.neutral_values", "deck.keep_own", "draft", "turn_order", "first_player",
    "unclaimed", "seals_per_area", "board.door_moves", "board.same_seals", "money.starting_ducats", "money.refill",
    "money.ducats_per_room", "money.income", "money.consolation", "money.trailing_bonus", "money.bank",
    "influence.powers", "influence.reuse", "influence.hires_per_round", "market.point_price",
    "market.trade", "market.can_win", "victory.same_area", "victory.different_areas", "victory.total_points",
    "victory.pattern", "victory.finish", "victory.max_rounds", "victory.at_max_rounds", "teams", "secret_plays",
)  # fmt: skip
COVERED_RULES: dict[str, tuple[object, ...] | None] = dict.fromkeys(_ELSEWHERE, _ANY) | {
    "scoring.ties": ("nobody", "both", "first_placed", "richer", "trailing"),
    "scoring.neutrals": ("block", "lose_ties", "lose"),
    "scoring.low_beats_high": _ANY,
    "money.spent_to": ("bank", "room"),
    "money.tie_payout": _ANY,
    "money.purse_limit": _ANY,
    "money.boost_price": _ANY,
}
COVERED_CARDS: dict[str, tuple[object, ...] | None] = {
    **dict.fromkeys(("name", "prices", "amount", "reach", "strength", "needs_free_slots"), _ANY),
    "power": (
        "turn_down", "call", "swap_cards", "move_card", "hide_room", "swap_rooms",
        "steal_ducats", "claim_room", "change_strength", "move_door", "none",
    ),
    "protects": (False,),
    "paid_to": ("usual", "victim"),
}  # fmt: skip


def declare_coverage(board: TrialBoard, variant: Variant) -> None:
    rules = {key: value for key, value in variant.rules().items() if key not in ("costs", "cards", "house_rules")}
    board.has_fast_placements = _covers(COVERED_RULES, dict(_flat(rules)))
    fast = [number for number, pile in enumerate(variant.piles) if _covers_pile(variant, pile)]
    board.fast_purchases = sum(1 << purchase for purchase in (*fast, BOOST)) if board.has_fast_placements else 0
    board.purses_settle_ties = variant.scoring.ties == "richer"


def _covers(covered: Mapping[str, tuple[object, ...] | None], settings: Mapping[str, object]) -> bool:
    return all(key in covered and value in (covered[key] or (value,)) for key, value in settings.items())


def _covers_pile(variant: Variant, pile: Pile) -> bool:
    """A card that fills a purse is covered only where that changes no tie, and no price lies on a room. Nor is a swap
    of rooms, where its price could make a tie pay.
    """
    if pile.power == "swap_rooms" and variant.money.spent_to == "room" and variant.money.tie_payout:
        return False
    fills_a_purse = pile.power == "steal_ducats" or pile.paid_to == "victim"
    has_plain_money = variant.scoring.ties != "richer" and variant.money.spent_to == "bank"
    return _covers(COVERED_CARDS, dataclasses.asdict(pile)) and (has_plain_money or not fills_a_purse)


def _flat(rules: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in rules.items():
        yield from _flat(value, f"{prefix}{key}.") if isinstance(value, Mapping) else [(prefix + key, value)]
