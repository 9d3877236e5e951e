"""Scoring hires on the sketch. What a power may aim at comes from `rules.powers`; here is only its worth."""

from intrigo_balance.bots.bot import Bot, Desk, Outlook, Sketch
from intrigo_balance.bots.ceilings import ceiling, survey
from intrigo_balance.bots.outlook import set_stake
from intrigo_balance.bots.shortlist import WORST, offer
from intrigo_balance.bots.sketch import gain, lay, redraw, worth_between, worth_in
from intrigo_balance.bots.values import Values
from intrigo_balance.native.bits import count, each, has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.moves import IDLE, hire, top_price
from intrigo_balance.rules.powers import NO_PARTNER, partners, targets
from intrigo_balance.rules.state import (
    ASSASSIN,
    BLANK,
    COURTESAN,
    FREE,
    GONDOLIER,
    GUARD,
    MERCHANT,
    THIEF,
    Rules,
    State,
)
from intrigo_balance.rules.table import after, coin_room_beside, slots_beside

# Even a free card takes a turn and leaves the pile. Without this, free piles go in round 1 for next to nothing.
_LEAST_HASTE = 0.45


@kernel
def offer_hires(rules: Rules, state: State, values: Values, bot: Bot, desk: Desk, piles: int) -> None:
    """Offers the best use of each pile's card from each slot and at each target."""
    outlook, sketch = bot.outlook, desk.sketch
    for pile in each(piles):
        desk.hire_costs[pile] = price_cost(rules, state, bot, pile) + haste_cost(rules, state, values, bot, pile)
    if has(piles, MERCHANT):
        survey(rules, values, bot, sketch)
    for slot in each(state.free_slots):
        filling = lay(values, outlook, sketch, slot, BLANK)
        for pile in each(piles):
            score = filling - desk.hire_costs[pile]
            if rules.spends_to_room:
                score += _lay_price(rules, state, values, bot, sketch, slot, top_price(rules, state, pile))
            if rules.powers_optional:
                offer(desk.shortlist, hire(pile, slot, IDLE, NO_PARTNER), score)
            for target in each(targets(rules, state, pile, slot)):
                if score + ceiling(rules, values, bot, sketch, pile, slot, target) <= desk.shortlist.floor:
                    continue
                choices = partners(rules, state, pile, slot, target)
                effect, partner = _best_use(rules, values, outlook, sketch, pile, target, choices)
                if choices != 0:
                    offer(desk.shortlist, hire(pile, slot, target, partner), score + effect)
        if rules.spends_to_room:
            _lay_price(rules, state, values, bot, sketch, slot, 0)
        lay(values, outlook, sketch, slot, FREE)


@kernel
def price_cost(rules: Rules, state: State, bot: Bot, pile: int) -> float:
    return top_price(rules, state, pile) * bot.outlook.ducat_worth[bot.seat]


@kernel
def haste_cost(rules: Rules, state: State, values: Values, bot: Bot, pile: int) -> float:
    """A hire now uses up some of the means to make a better one later in the round."""
    of_purse = min(1.0, bot.style.money) * top_price(rules, state, pile) / max(1, state.purses[bot.seat])
    of_hires = 1.0 / (rules.hires_per_round - state.hires_this_round[bot.seat])
    share = _LEAST_HASTE + (1.0 - _LEAST_HASTE) * max(of_purse, of_hires)
    return values.patience[count(state.free_slots)] * bot.outlook.scale * share


@kernel
def _lay_price(rules: Rules, state: State, values: Values, bot: Bot, sketch: Sketch, slot: int, price: int) -> float:
    """With `spent_to: room` the hirer may win the price back. Returns the gain over the room without it."""
    room = coin_room_beside(rules, slot)
    set_stake(rules, state, bot, room, state.ducats[room])
    redraw(values, bot.outlook, sketch, room)
    set_stake(rules, state, bot, room, state.ducats[room] + price)
    return redraw(values, bot.outlook, sketch, room)


@inlined
def _best_use(
    rules: Rules, values: Values, outlook: Outlook, sketch: Sketch, pile: int, target: int, choices: int
) -> tuple[float, int]:
    """The gain from the power, and the partner among `choices` that gives it."""
    if pile == ASSASSIN:
        return gain(values, outlook, sketch, target, BLANK), NO_PARTNER
    if pile == THIEF:
        return -sketch.worth[target], NO_PARTNER
    best, chosen, card = WORST, NO_PARTNER, sketch.slots[target]
    if pile == COURTESAN:
        for called in each(choices):
            effect = gain(values, outlook, sketch, target, called) - sketch.card_costs[called]
            best, chosen = (effect, called) if effect > best else (best, chosen)
    elif pile == GUARD:
        leaving = lay(values, outlook, sketch, target, FREE)
        for slot in each(choices):
            effect = leaving + gain(values, outlook, sketch, slot, card)
            best, chosen = (effect, slot) if effect > best else (best, chosen)
        lay(values, outlook, sketch, target, card)
    elif pile == GONDOLIER:
        for slot in each(choices):
            effect = _swap_cards(rules, values, outlook, sketch, target, slot)
            best, chosen = (effect, slot) if effect > best else (best, chosen)
    else:
        for room in each(choices):
            effect = worth_in(values, outlook, sketch, room, target) - sketch.worth[target]
            effect += worth_in(values, outlook, sketch, target, room) - sketch.worth[room]
            best, chosen = (effect, room) if effect > best else (best, chosen)
    return best, chosen


@inlined
def _swap_cards(rules: Rules, values: Values, outlook: Outlook, sketch: Sketch, one: int, other: int) -> float:
    card, other_card = sketch.slots[one], sketch.slots[other]
    if not has(slots_beside(rules, one), other):
        return gain(values, outlook, sketch, one, other_card) + gain(values, outlook, sketch, other, card)
    # Neighbours share a room, which is worth the same either way round.
    first, second = (one, other) if other == after(rules, one) else (other, one)
    last = sketch.after[second]
    effect = worth_between(values, outlook, sketch, first, sketch.slots[sketch.before[first]], sketch.slots[second])
    effect += worth_between(values, outlook, sketch, last, sketch.slots[first], sketch.slots[last])
    return effect - sketch.worth[first] - sketch.worth[last]
