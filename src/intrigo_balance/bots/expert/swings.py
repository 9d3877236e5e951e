"""The inputs for a win that hangs on one move: from which free slots it could be made or broken, and who gets there
first. Near the end of a round, the hires that might do so are tried on a copy of the table.
"""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.distance import distance_of, in_one_area, short
from intrigo_balance.bots.expert.foresight import changed_rooms
from intrigo_balance.bots.expert.inputs import Position, put
from intrigo_balance.bots.expert.sight import Sight, dangers_to
from intrigo_balance.bots.expert.threats import Threats
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.moves import ALL_PILES, IDLE, hire, make_move, may_be_idle
from intrigo_balance.rules.order import everybody
from intrigo_balance.rules.points import in_area, one_point
from intrigo_balance.rules.powers import NO_PARTNER, bearing_on, partners, targets, touchable_cards
from intrigo_balance.rules.rooms import counted_cards, room_takers
from intrigo_balance.rules.slots import strength_of
from intrigo_balance.rules.state import AREA_COUNT, UNFINISHED, Rules, State
from intrigo_balance.rules.table import slots_round

_LAPS_TRIED = 2  # of the table, at the end of a round. Earlier it assumes that a hire into any slot would do.


@kernel
def encode_swings(rules: Rules, table: State, winners: int, sight: Sight, threats: Threats, position: Position) -> None:
    """`sight.scored` has the takers, and `winners` are those who would win if the scoring came now."""
    scored, arrived = sight.scored, 0
    for seat in range(rules.players):
        arrived |= (scored.arrived_by[seat] != UNFINISHED) << seat
    threats.claims = arrived if arrived & winners != 0 else arrived | winners  # a partner's win is not its own claim
    for seat in range(rules.players):
        points, rooms = scored.points[seat], 0
        led = distance_of(rules, sight.distances, seat, points)
        has_claim = has(threats.claims, seat)
        for room in each(table.seal_rooms & ~table.hidden_rooms if has_claim or short(led) == 1 else 0):
            seal, leads = int(table.seals[room]), _leads(scored, seat, room)
            if seal < AREA_COUNT and not has_claim:
                rooms |= (not leads and in_one_area(led, seal) == 1) << room
            elif seal < AREA_COUNT and leads and in_area(points, seal) > 0:
                rooms |= (short(distance_of(rules, sight.distances, seat, points - one_point(seal))) > 0) << room
        if has_claim:
            _encode_claim(rules, table, seat, rooms, has(winners, seat), sight, threats, position)
        elif rooms != 0:
            _encode_opening(rules, table, seat, rooms, winners != 0, sight, threats, position)


@kernel
def _encode_claim(
    rules: Rules, table: State, seat: int, rooms: int, wins: bool, sight: Sight, threats: Threats, position: Position
) -> None:
    """For a seat that would reach a goal, but not without any one of these rooms."""
    rivals, cards, able, tried = everybody(rules) & ~rules.teams[seat], 0, 0, 0
    for room in each(rooms):
        if slots_round(rules, only(room)) & table.free_slots != 0:
            takes_it, spoils_it = _cards_that_turn(rules, table, room, sight)
            cards |= (takes_it & ~sight.families[seat] | spoils_it) & sight.live & ~sight.held[seat]
    for rival in each(rivals):
        threats.stops[rival] = 0
    for rival in each(rivals if rooms != 0 else 0):
        for pile in each(threats.purchases[rival] & ALL_PILES & ~tried):
            tried, slots = tried | only(pile), _slots_that_swing(rules, table, seat, rooms, rival, pile, sight, threats)
            for other in each(rivals):
                threats.stops[other] |= slots if has(threats.purchases[other], pile) else 0
        able |= (threats.stops[rival] != 0) << rival
        threats.swings[seat] |= threats.stops[rival]
    is_first, open_slots = True, slots_round(rules, rooms) & table.free_slots
    for rival in each(rivals if wins else 0):
        others, is_last = able & ~only(rival), True
        for other in each(others):
            is_last &= sight.followers[other] > sight.followers[rival]
        is_first &= not has(able, rival) or sight.waits[seat] < sight.waits[rival]
        means = 2 * min(count(threats.stops[rival]), 2) + (cards & sight.held[rival] != 0)
        put(
            position, rival, i.at(i.STOPPER, sight.turn_classes[rival], means, min(count(others), 3), int(is_last)), 1.0
        )
    claim = 3 * wins + (0 if sight.turns[seat] == 0 else 2 if sight.followers[seat] == 0 else 1)
    stoppers = 2 * min(count(able), 3) + (able & threats.last_movers != 0)
    by_card = (open_slots != 0) + min(count(cards), 2)
    put(position, seat, i.at(i.WOULD_WIN, sight.stage, claim, stoppers, by_card), 1.0)
    threats.swings[seat] |= open_slots if cards != 0 else 0
    exposed = min(count(threats.swings[seat]), 4)
    put(position, seat, i.at(i.EXPOSED, min(sight.turns[seat], 2), int(is_first), exposed, min(count(able), 3)), 1.0)


@kernel
def _encode_opening(
    rules: Rules, table: State, seat: int, rooms: int, is_late: bool, sight: Sight, threats: Threats, position: Position
) -> None:
    """For a seat that any one of these rooms would bring to a goal. A rival may have to play the card that does it."""
    by_hire = by_card = by_luck = by_others = 0
    for pile in each(threats.purchases[seat] & ALL_PILES):
        by_hire |= _slots_that_swing(rules, table, seat, rooms, seat, pile, sight, threats)
    for room in each(rooms):
        slots = slots_round(rules, only(room)) & table.free_slots
        cards = _cards_that_turn(rules, table, room, sight)[0] & sight.families[seat] & sight.live if slots != 0 else 0
        by_card |= slots if cards & sight.ready[seat] != 0 else 0
        by_luck |= slots if cards & sight.maybe[seat] != 0 else 0
        by_others |= slots if cards & ~sight.ready[seat] != 0 else 0
    walls = sight.live & ~sight.families[seat]  # the cards that none of its own could beat
    for card in each(sight.ready[seat] | sight.maybe[seat]):
        beats_it, ties_it = dangers_to(rules, table, sight.counted[card], sight)
        walls &= beats_it | ties_it
    sure, later = by_hire | by_card, 0
    threats.swings[seat] = sure | by_luck
    for rival in each(everybody(rules) & ~rules.teams[seat]):
        is_later, can_hire = sight.followers[rival] < sight.followers[seat], has(threats.hirers, rival)
        later += is_later and can_hire
        if threats.swings[seat] != 0 and sight.turns[rival] > 0:
            ahead = min(sight.waits[seat] - sight.waits[rival], 3)
            when, means = 1 + ahead if ahead > 0 else int(is_later), 2 * can_hire + (walls & sight.held[rival] != 0)
            put(position, rival, i.at(i.BLOCKER, when, min(count(sure or by_luck), 4) - 1, means, int(sure != 0)), 1.0)
    turns, waits = sight.turn_classes[seat], min(sight.waits[seat], 3)
    put(position, seat, i.at(i.OPENING, turns, waits, min(count(by_hire), 3), min(count(by_card), 3)), 1.0)
    hopes = 3 * min(count(by_luck), 2) + min(count(by_others), 2)
    put(position, seat, i.at(i.HOPE, sight.stage // 2, hopes, min(later, 2), int(is_late)), 1.0)


@inlined
def _leads(scored: State, seat: int, room: int) -> bool:
    return bool(scored.takers[room] == seat or scored.sharers[room] == seat)


@inlined
def _cards_that_turn(rules: Rules, table: State, room: int, sight: Sight) -> tuple[int, int]:
    """Those that would take an open room, and spoil it, if they were placed there."""
    left, right = counted_cards(rules, table, room)
    return dangers_to(rules, table, max(strength_of(left), strength_of(right)), sight)


@kernel
def _slots_that_swing(
    rules: Rules, table: State, seat: int, rooms: int, hirer: int, pile: int, sight: Sight, threats: Threats
) -> int:
    """From which a hire would gain `seat` the goal, if it is the hirer, or else cost it that."""
    if count(table.free_slots) > _LAPS_TRIED * rules.players:
        return table.free_slots
    touchable, found = touchable_cards(rules, table, pile), 0
    key_targets, key_partners = bearing_on(rules, pile, rooms)
    for slot in each(table.free_slots):
        is_near = rules.hired_strength[pile] > 0 and has(slots_round(rules, rooms), slot)
        if is_near and may_be_idle(rules, pile):
            move = hire(pile, slot, IDLE, NO_PARTNER)
            found |= (_is_at_goal_after(rules, table, seat, hirer, move, sight, threats) == (hirer == seat)) << slot
        for target in each(targets(rules, table, pile, slot, touchable)):
            wanted = -1 if is_near or has(key_targets, target) else key_partners
            for partner in each(partners(rules, table, pile, slot, target, touchable) & wanted if wanted != 0 else 0):
                if has(found, slot):
                    break
                move = hire(pile, slot, target, partner)
                found |= (_is_at_goal_after(rules, table, seat, hirer, move, sight, threats) == (hirer == seat)) << slot
    return found


@kernel
def _is_at_goal_after(
    rules: Rules, table: State, seat: int, hirer: int, move: int, sight: Sight, threats: Threats
) -> bool:
    trial, scored, points = threats.trial, sight.scored, sight.scored.points[seat]
    copy_into(trial, table)
    trial.turn = hirer
    make_move(rules, trial, move)
    changed = changed_rooms(rules, table, trial)
    for room in each(changed & trial.seal_rooms):
        taker, sharer = room_takers(rules, trial, room)
        points += (
            one_point(trial.seals[room]) if (taker == seat or sharer == seat) and trial.seals[room] < AREA_COUNT else 0
        )
    for room in each(changed & table.seal_rooms):
        seal, led = int(table.seals[room]), _leads(scored, seat, room)
        points -= one_point(seal) if led and seal < AREA_COUNT and in_area(points, seal) > 0 else 0
    return short(distance_of(rules, sight.distances, seat, points)) == 0
