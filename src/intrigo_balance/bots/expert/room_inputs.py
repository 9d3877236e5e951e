"""The inputs for a room: what its prize is to each seat, and how the fight for it stands."""

import math

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.distance import prize_of
from intrigo_balance.bots.expert.inputs import WHOLE_TABLE, Position, put
from intrigo_balance.bots.expert.sight import Sight, dangers_to
from intrigo_balance.native.bits import count, has
from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.slots import FREE, owner_of, strength_of
from intrigo_balance.rules.state import AREA_COUNT, NO_SEAL, NOBODY, Rules, State
from intrigo_balance.rules.table import steps_between


@inlined
def encode_room(
    rules: Rules,
    table: State,
    room: int,
    cards: tuple[int, int],
    takers: tuple[int, int],
    sight: Sight,
    position: Position,
) -> None:
    """`cards` are as they count there. A seal matters to every seat, and ducats to those who flank them."""
    (left, right), (taker, sharer), seal = cards, takers, int(table.seals[room])
    is_hidden, free = has(table.hidden_rooms, room), (left == FREE) + (right == FREE)
    if is_hidden and taker == NOBODY:
        return
    laid, takes_it, standing = right if left == FREE else left, 0, i.EMPTY
    if free == 0 or is_hidden:
        standing = i.CLOSED
    elif strength_of(laid) > 0:
        takes_it, spoils_it = dangers_to(rules, table, strength_of(laid), sight)
        others = sight.live & ~sight.held[taker]
        takes, spoils = count(takes_it & others & ~sight.families[taker]), count(spoils_it & others)
        danger = (takes > 0) + (9 * takes > 2 * count(others)) + (2 * takes > count(others))
        standing = i.CONTESTED + 3 * danger + (spoils > 0) + (3 * spoils > count(others))
    elif free == 1:
        standing = i.BESIDE_BLANK
    flankers = (strength_of(left) > 0) << owner_of(left) | (strength_of(right) > 0) << owner_of(right)
    amount = 1.0 if seal != NO_SEAL else sight.greed * math.sqrt(table.ducats[room] / sight.unit)
    if seal == NO_SEAL and taker == NOBODY:
        put(position, WHOLE_TABLE, i.at(i.LOOSE_DUCATS, min(sight.stage // 2, 3), free, 0, 0), amount)
    for seat in range(rules.players):
        is_taker = seat == taker or seat == sharer
        if seal == NO_SEAL and not is_taker and not has(flankers, seat):
            continue
        prize = prize_of(sight.prizes[seat], seal) if seal < AREA_COUNT else i.ODD_SEAL + (seal == NO_SEAL)
        prize += 4 * steps_between(rules, table.scoring_start, room) // rules.rooms if prize == i.WINNING_PRIZE else 0
        own = standing
        if standing == i.CLOSED and is_taker:
            own += 3 if is_hidden else 2 if sharer != NOBODY else int(flankers == 1 << seat)
        elif standing == i.CLOSED:
            own += 4 + 2 * (taker == NOBODY) + has(flankers, seat)
        elif standing >= i.CONTESTED and not is_taker:
            own += 12 * (1 + 2 * (taker == NOBODY) + (takes_it & sight.ready[seat] != 0))
        put(position, seat, i.at(i.ROOM, min(sight.turns[seat], 3), prize, own, 0), amount)
