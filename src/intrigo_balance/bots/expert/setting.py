"""What the inputs need to know of a variant: its scale of strengths and of money, and its rules as inputs."""

import statistics
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.catalog.game import POWERS
from intrigo_balance.native.jit import inlined
from intrigo_balance.native.record import Indexes, Ints, Ints16, new
from intrigo_balance.rules.moves import BOOST
from intrigo_balance.rules.setup import rules_of
from intrigo_balance.rules.state import MAX_CARDS, NO_LIMIT, Rules
from intrigo_balance.variant import Variant

_STRENGTHS = 16  # any more counts as the last of these
ROUNDINGS = 4  # enough to tell nine strengths apart by three ranks
# By twice the sum over the unit. Small sums matter one by one, and large ones only roughly.
_MONEY_CLASSES = (0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, *[7] * 4, *[8] * 4, *[9] * 8, 10)
_STAGES = (0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6, *[7] * (MAX_CARDS - 12))  # by free slots


class Setting:
    unit: int  # of money: what a hire typically costs
    most_slots_needed: int  # free ones, by any pile
    money_classes: Annotated[Indexes, len(_MONEY_CLASSES)]
    ranks: Annotated[Indexes, 1 + ROUNDINGS, _STRENGTHS]  # in thirds of the deck, and then dithered in several ways
    rounding: int  # which of those is in use
    shares_ranks: bool  # some third holds two strengths
    stages: Annotated[Indexes, MAX_CARDS + 1]
    purchases: Annotated[Ints, BOOST + 1]  # the first of each one's rows in CAN_BUY
    constant_rows: Annotated[Ints16, 2, MAX_CARDS]  # for the rules, and for the cards' traits


@inlined
def money_class(setting: Setting, ducats: int) -> int:
    """In whole numbers, so that a change of currency changes nothing."""
    return int(setting.money_classes[min(2 * int(ducats) // setting.unit, len(_MONEY_CLASSES) - 1)])


@inlined
def rank_of(setting: Setting, strength: int) -> int:
    return int(setting.ranks[setting.rounding, min(strength, _STRENGTHS - 1)])


def prepare_setting(setting: Setting, variant: Variant, rules: Rules) -> None:
    setting.unit, setting.most_slots_needed = _unit(variant), rules.needs_free_slots.max()
    setting.money_classes[:], setting.stages[:] = _MONEY_CLASSES, _STAGES
    deck = rules.strength[: rules.rooms]
    for strength in range(_STRENGTHS):
        below = (2 * np.sum(deck < strength) + np.sum(deck == strength)) * 3 // (2 * len(deck))  # in thirds
        setting.ranks[:, strength] = below
    strengths, offsets = np.unique(deck), (np.arange(ROUNDINGS) + 0.5) / ROUNDINGS
    setting.shares_ranks = len(set(setting.ranks[0, strengths])) < len(strengths)
    setting.ranks[1:, strengths] = np.add.outer(offsets, np.linspace(0, 2, len(strengths))).astype(int)
    setting.purchases[BOOST] = i.at(i.CAN_BUY, len(POWERS), 0, 0, 0)
    for number, pile in enumerate(variant.piles):
        setting.purchases[number] = i.at(i.CAN_BUY, POWERS.index(pile.power), int(pile.reach != 1), 0, 0)
    rule_rows = [i.at(i.RULE, flag, value - 1, 0, 0) for flag, value in enumerate(_flags(variant, setting)) if value]
    setting.constant_rows[:] = 0
    for place, rows in enumerate((rule_rows, list(_trait_rows(variant))[:MAX_CARDS])):
        setting.constant_rows[place, : len(rows)] = rows


def count_house_rules(variant: Variant) -> int:
    """Those that have inputs of their own, so in any currency the same."""
    prepare_setting(setting := new(Setting), variant, rules_of(variant))
    return int(np.count_nonzero(setting.constant_rows))


def _unit(variant: Variant) -> int:
    money = variant.money
    firsts = [first for pile in variant.piles if (first := next(filter(None, pile.prices), 0))]
    others = (
        money.boost_price,
        variant.market.point_price,
        money.ducats_per_room,
        money.income,
        *variant.starting_purses,
    )
    return statistics.median_low(firsts) if firsts else next(filter(None, others), 1)


def _flags(variant: Variant, setting: Setting) -> list[int]:
    """One for each rule that the position does not show: 0 for the printed rule, and up to 6."""
    money, market, victory, scoring = variant.money, variant.market, variant.victory, variant.scoring

    def amount(ducats: int | None) -> int:
        return 0 if ducats is None else min(6, max(1, money_class(setting, ducats)))

    def word(setting: str, *words: str) -> int:
        return words.index(setting) + 1 if setting in words else 0

    return [
        word(variant.draft, "none"),
        word(variant.turn_order, "snake"),
        word(variant.first_player, "fixed", "trailing", "trailing_last", "trailing_chooses"),
        word(variant.unclaimed, "clear"),
        word(scoring.ties, "both", "first_placed", "richer", "trailing"),
        word(scoring.neutrals, "lose_ties", "lose"),
        int(scoring.low_beats_high),
        word(money.refill, "always"),
        0 if money.ducats_per_room == setting.unit else 1 + min(5, money_class(setting, money.ducats_per_room)),
        amount(money.income or None),
        amount(money.consolation or None),
        amount(money.trailing_bonus or None),
        amount(money.tie_payout or None),
        word(money.spent_to, "room"),
        amount(money.purse_limit if (money.purse_limit or NO_LIMIT) < 8 * setting.unit else None),
        amount(money.boost_price),
        word(variant.influence.powers, "optional"),
        int(variant.influence.reuse),
        min(3, variant.influence.hires_per_round or 0),
        amount(market.point_price),
        min(4, market.trade or 0),
        int(market.can_win),
        word(victory.finish, "end_of_round"),
        word(victory.at_max_rounds, "most_points"),
    ]


def _trait_rows(variant: Variant) -> Iterator[int]:
    for pile in variant.piles:
        traits = (
            pile.reach == 2,
            pile.reach not in (1, 2),
            pile.strength > 0,
            pile.protects,
            pile.needs_free_slots > 1,
            pile.paid_to == "victim",
            pile.amount < 0,
            abs(pile.amount) > 1,
        )
        if pile.prices:
            yield from (i.at(i.CARD_TRAIT, POWERS.index(pile.power), at, 0, 0) for at, has in enumerate(traits) if has)
