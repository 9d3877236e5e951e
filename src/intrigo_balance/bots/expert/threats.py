"""The inputs for threats: who can still turn each room, and whether they move before or after its leader."""

from typing import Annotated

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.distance import distance_of, in_one_area, prize_of, short
from intrigo_balance.bots.expert.inputs import Position, put
from intrigo_balance.bots.expert.sight import Sight, dangers_to
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.moves import ALL_PILES
from intrigo_balance.rules.order import everybody
from intrigo_balance.rules.points import in_area, one_point
from intrigo_balance.rules.powers import within_power
from intrigo_balance.rules.rooms import counted_cards
from intrigo_balance.rules.slots import FREE, owner_of, strength_of
from intrigo_balance.rules.state import AREA_COUNT, MAX_SEATS, NOBODY, UNFINISHED, Rules, State
from intrigo_balance.rules.table import before


class Threats:
    purchases: Annotated[Ints, MAX_SEATS]  # that each seat can pay for, and has a turn for
    hirers: int  # the set of seats with any
    last_movers: int  # of those with no turn of another's after their last
    reach: Annotated[Ints, MAX_SEATS, 4]  # as `within_power` gives it, for all of a seat's piles
    safe_points: Annotated[Ints, MAX_SEATS]  # on closed rooms that no rival's hire could aim at
    shorts: Annotated[Ints, 3, MAX_SEATS]  # seals short of a win: NOW, SAFE and LED


@kernel
def encode_threats(
    rules: Rules, table: State, winners: int, sight: Sight, threats: Threats, position: Position
) -> None:
    """`sight.scored` has the takers, and `winners` are those who would win if the scoring came now."""
    scored = sight.scored
    _find_reach(rules, table, sight, threats)
    for room in each((table.seal_rooms | table.ducat_rooms) & ~table.hidden_rooms):
        leader, seal = int(scored.takers[room]), int(table.seals[room])
        if leader == NOBODY:
            continue
        near, able = _able_to_turn(rules, table, room, leader, ~rules.teams[leader], threats)
        is_open = (only(room) | only(before(rules, room))) & table.free_slots != 0
        worth, later = 0, 0
        if seal < AREA_COUNT:
            prize = prize_of(sight.prizes[leader], seal)
            worth = 3 if prize == i.WINNING_PRIZE else 1 + (prize & 1)
            threats.safe_points[leader] += one_point(seal) if near == 0 and not is_open else 0
        for rival in each(able):
            later |= (sight.followers[rival] < sight.followers[leader]) << rival
        lateness = (later != 0) + (later & threats.last_movers != 0)
        number = 3 * min(count(near), 2) + min(count(able & ~near), 2)
        put(position, leader, i.at(i.THREAT, sight.stage // 2, 2 * worth + is_open, number, lateness), 1.0)
    for seat in range(rules.players):
        led = distance_of(rules, sight.distances, seat, scored.points[seat])
        if has(winners, seat) or scored.arrived_by[seat] != UNFINISHED:
            _encode_claim(rules, table, seat, has(winners, seat), sight, threats, position)
        elif short(led) == 1 and sight.turns[seat] > 0:
            _encode_openings(rules, table, seat, led, winners != 0, sight, threats, position)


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
def _able_to_turn(rules: Rules, table: State, room: int, leader: int, seats: int, threats: Threats) -> tuple[int, int]:
    """Those of `seats` with a hire that could aim at the room, its leader's card or its free slot; and those with one
    that could change any of these at all.
    """
    slots = near = able = 0
    for slot in (before(rules, room), room):
        laid = table.slots[slot]
        slots |= (laid == FREE or leader == NOBODY or owner_of(laid) == leader) << slot
    for seat in each(threats.hirers & seats):
        near |= (threats.reach[seat, 0] & slots != 0 or has(threats.reach[seat, 1], room)) << seat
        able |= (threats.reach[seat, 2] & slots != 0 or has(threats.reach[seat, 3], room)) << seat
    return near, near | able


@kernel
def _cards_that_turn(rules: Rules, table: State, room: int, sight: Sight) -> tuple[int, int]:
    """Those that would take it, and spoil it, if they were placed there."""
    left, right = counted_cards(rules, table, room)
    if left != FREE and right != FREE:
        return 0, 0
    return dangers_to(rules, table, max(strength_of(left), strength_of(right)), sight)


@kernel
def _encode_claim(
    rules: Rules, table: State, seat: int, wins: bool, sight: Sight, threats: Threats, position: Position
) -> None:
    """For a seat that would reach a goal. Only the rooms without which it would not are worth turning."""
    scored, near, able, by_card = sight.scored, 0, 0, 0
    for room in each(table.seal_rooms & ~table.hidden_rooms):
        seal = int(table.seals[room])
        if scored.takers[room] != seat or seal >= AREA_COUNT or in_area(scored.points[seat], seal) == 0:
            continue
        if short(distance_of(rules, sight.distances, seat, scored.points[seat] - one_point(seal))) > 0:
            more_near, more_able = _able_to_turn(rules, table, room, seat, ~rules.teams[seat], threats)
            takes_it, spoils_it = _cards_that_turn(rules, table, room, sight)
            cards = (takes_it & ~sight.families[seat] | spoils_it) & sight.live & ~sight.held[seat]
            near, able, by_card = near | more_near, able | more_able, max(by_card, 1 + min(count(cards), 2))
    claim = 3 * wins + (0 if sight.turns[seat] == 0 else 2 if sight.followers[seat] == 0 else 1)
    stoppers = 2 * min(count(able), 3) + (able & threats.last_movers != 0)
    put(position, seat, i.at(i.WOULD_WIN, sight.stage, claim, stoppers, by_card), 1.0)
    for rival in each(everybody(rules) & ~rules.teams[seat] if wins else 0):
        how, others = has(able, rival) + has(near, rival), min(count(able & ~only(rival)), 3)
        put(position, rival, i.at(i.STOPPER, sight.turn_classes[rival], how, others, 0), 1.0)


@kernel
def _encode_openings(
    rules: Rules, table: State, seat: int, led: int, is_late: bool, sight: Sight, threats: Threats, position: Position
) -> None:
    """For a seat that is one seal short with the rooms that it leads: how it could take each room that would do."""
    for room in each(table.seal_rooms & ~table.hidden_rooms):
        seal, leader = int(table.seals[room]), int(sight.scored.takers[room])
        if seal < AREA_COUNT and leader != seat and in_one_area(led, seal) == 1:
            near, able = _able_to_turn(rules, table, room, leader, only(seat), threats)
            has_card = _cards_that_turn(rules, table, room, sight)[0] & sight.ready[seat] != 0
            how = 3 * has_card + (able != 0) + (near != 0)
            put(position, seat, i.at(i.OPENING, sight.turn_classes[seat], how, int(is_late), 0), 1.0)
