"""The inputs for threats: who can still turn each room, and whether they move before or after its leader."""

from typing import Annotated

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.distance import prize_of
from intrigo_balance.bots.expert.inputs import Position, put
from intrigo_balance.bots.expert.sight import Sight
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.moves import ALL_PILES
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.powers import within_power
from intrigo_balance.rules.slots import FREE, owner_of
from intrigo_balance.rules.state import AREA_COUNT, MAX_SEATS, NOBODY, Rules, State
from intrigo_balance.rules.table import before, slots_round


class Threats:
    purchases: Annotated[Ints, MAX_SEATS]  # that each seat can pay for, and has a turn for
    hirers: int  # the set of seats with any
    last_movers: int  # of those with no turn of another's after their last
    reach: Annotated[Ints, MAX_SEATS, 4]  # as `within_power` gives it, for all of a seat's piles
    safe_points: Annotated[Ints, MAX_SEATS]  # on closed rooms that no rival's hire could aim at
    shorts: Annotated[Ints, 3, MAX_SEATS]  # seals short of a win: NOW, SAFE and LED
    claims: int  # the set of seats that would reach a goal, or win without one
    swings: Annotated[Ints, MAX_SEATS]  # the free slots from which one move could make or break each seat's win
    stops: Annotated[Ints, MAX_SEATS]  # those from which each rival could break the one in question
    trial: State


@kernel
def encode_threats(rules: Rules, table: State, sight: Sight, threats: Threats, position: Position) -> None:
    """`sight.scored` has the takers."""
    scored = sight.scored
    _find_reach(rules, table, sight, threats)
    for room in each((table.seal_rooms | table.ducat_rooms) & ~table.hidden_rooms):
        leader, seal = int(scored.takers[room]), int(table.seals[room])
        if leader == NOBODY:
            continue
        near, able = _able_to_turn(rules, table, room, leader, threats)
        is_open = slots_round(rules, only(room)) & table.free_slots != 0
        worth, later = 0, 0
        if seal < AREA_COUNT:
            prize = prize_of(sight.prizes[leader], seal)
            worth = 3 if prize == i.WINNING_PRIZE else 1 + (prize & 1)
            threats.safe_points[leader] += one_point(seal) if near == 0 and not is_open else 0
        for rival in each(able):
            later |= (sight.followers[rival] < sight.followers[leader]) << rival
        lateness = int(later != 0) + (later & threats.last_movers != 0)
        number = 3 * min(count(near), 2) + min(count(able & ~near), 2)
        put(position, leader, i.at(i.THREAT, sight.stage // 2, 2 * worth + is_open, number, lateness), 1.0)


@inlined
def _find_reach(rules: Rules, table: State, sight: Sight, threats: Threats) -> None:
    piles = threats.hirers = threats.last_movers = 0
    for seat in range(rules.players):
        piles |= threats.purchases[seat] & ALL_PILES
        threats.hirers |= (threats.purchases[seat] & ALL_PILES != 0) << seat
        threats.last_movers |= (sight.followers[seat] == 0) << seat
        for part in range(4):
            threats.reach[seat, part] = 0
    for pile in each(piles):
        reach = within_power(rules, table, pile)
        for seat in each(threats.hirers):
            for part in range(4 if has(threats.purchases[seat], pile) else 0):
                threats.reach[seat, part] |= reach[part]


@inlined
def _able_to_turn(rules: Rules, table: State, room: int, leader: int, threats: Threats) -> tuple[int, int]:
    """The leader's rivals with a hire that could aim at the room, its card there or the free slot; and those with one
    that could change any of these at all.
    """
    slots = near = able = 0
    for slot in (before(rules, room), room):
        laid = table.slots[slot]
        slots |= (laid == FREE or owner_of(laid) == leader) << slot
    for seat in each(threats.hirers & ~rules.teams[leader]):
        near |= (threats.reach[seat, 0] & slots != 0 or has(threats.reach[seat, 1], room)) << seat
        able |= (threats.reach[seat, 2] & slots != 0 or has(threats.reach[seat, 3], room)) << seat
    return near, near | able
