"""Making a mind from a variant, a bot's options and its weights."""

import statistics

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.expert.distance import ALL_WAYS
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.game import WAYS_TO_WIN
from intrigo_balance.language.program import INDEXES
from intrigo_balance.native.record import clear, new
from intrigo_balance.records.notation import notation_of
from intrigo_balance.rules.bank import are_ducats_worthless
from intrigo_balance.variant import Variant

_WIDTH = 6


def new_mind(variant: Variant, spec: BotSpec, learned: bytes | None) -> Mind:
    mind = new(Mind)
    weights.numbers_of(mind.weights)[:] = weights.with_change(learned)
    set_rules(mind, variant, is_adapted=bool(learned))
    set_options(mind, spec)
    mind.ignores_ducats = are_ducats_worthless(notation_of(variant).rules)
    return mind


def set_options(mind: Mind, spec: BotSpec) -> None:
    mind.ways = ALL_WAYS if spec.goal == "any" else 1 << WAYS_TO_WIN.index(spec.goal)
    mind.slips, mind.greed, mind.sees_no_leader = spec.slips, spec.money, spec.rivals == "even"
    mind.vantage = i.CASUAL_VIEW if spec.overlooks else i.OWN_VIEW
    mind.width, mind.worlds = _WIDTH if spec.kind in ("expert", "search") else 1, spec.worlds


def set_rules(mind: Mind, variant: Variant, is_adapted: bool) -> None:
    sight, rules = mind.sight, notation_of(variant).rules
    clear(sight)
    sight.unit, sight.is_adapted, mind.has_pulse = money_unit(variant), is_adapted, False
    sight.tells_seats = bool(variant.house_rules)
    for card in range(rules.rooms):
        sight.families[rules.owner[card]] |= 1 << card
    sight.families[i.WHOLE_TABLE] = 0  # a yellow card is nobody's ally
    memories = variant.program.memories[: i.MEMORIES]
    sight.memory_count = len(memories)
    for number, memory in enumerate(memories):
        sight.memories[number] = memory.cell, memory.size, min(INDEXES[memory.index].kinds) if memory.index else 0


def money_unit(variant: Variant) -> int:
    """What a hire typically costs, or failing that some other usual sum."""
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
