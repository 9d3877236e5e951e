"""Payments. A bank that runs short pays what it has [A2], and a purse hands back what it may not hold."""

from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.state import NO_LIMIT, TO_RICHER, Rules, State
from intrigo_balance.rules.table import coin_room_beside, fill


def are_ducats_worthless(rules: Rules) -> bool:
    """They buy nothing and settle no tie, and no written rule could give them a use."""
    buy = rules.prices.any() or min(rules.boost_price, rules.point_price) < NO_LIMIT
    settle = rules.ties == TO_RICHER or not rules.door_order or rules.most_points_wins
    return not (buy or settle or rules.hooks)


@kernel
def withdraw(state: State, owed: int) -> int:
    paid = min(owed, state.bank)
    state.bank -= paid
    state.ledger.unpaid += owed - paid
    state.ledger.lowest_bank = min(state.ledger.lowest_bank, state.bank)
    return paid


@kernel
def pocket(rules: Rules, state: State, seat: int, ducats: int) -> None:
    too_many = max(0, state.purses[seat] + ducats - rules.purse_limit)
    state.purses[seat] += ducats - too_many
    state.bank += too_many
    state.ledger.over_limit += too_many


@kernel
def give_head_start(rules: Rules, state: State, seat: int, ducats: int) -> None:
    """Extra ducats for an experiment. They come from outside the box, so the bank is as deep as before."""
    state.ledger.at_start += ducats
    state.ledger.head_starts += ducats
    pocket(rules, state, seat, ducats)


@inlined
def take_ducats(rules: Rules, state: State, seat: int, room: int) -> None:
    state.ledger.won[seat] += state.ducats[room]
    pocket(rules, state, seat, int(state.ducats[room]))
    fill(state, room, state.seals[room], 0)


@inlined
def hand_in(rules: Rules, state: State, price: int, slot: int) -> None:
    """Where the price of a card in `slot` usually goes."""
    if rules.spends_to_room:
        room = coin_room_beside(rules, slot)
        fill(state, room, state.seals[room], state.ducats[room] + price)
        state.ledger.laid_on_rooms += price
    else:
        state.bank += price
