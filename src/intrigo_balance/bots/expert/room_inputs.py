"""The inputs for a room: what its prize is to each seat, and how the fight for it stands."""

import math

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.distance import prize_of
from intrigo_balance.bots.expert.inputs import WHOLE_TABLE, Position, put
from intrigo_balance.bots.expert.sight import Sight, dangers_to
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.order import everybody
from intrigo_balance.rules.rooms import counted_cards
from intrigo_balance.rules.slots import FREE, owner_of, strength_of
from intrigo_balance.rules.state import AREA_COUNT, NO_SEAL, NOBODY, Rules, State
from intrigo_balance.rules.table import steps_between

# How a room stands, its free slots, the cards that would take it, and the sets of seats that flank it and lead it.
Fight = tuple[int, int, int, int, int]


@inlined
def encode_room(
    rules: Rules, table: State, room: int, takers: tuple[int, int], sight: Sight, position: Position
) -> None:
    fight = fight_for(rules, table, room, counted_cards(rules, table, room), takers, sight)
    amount = amount_on(table, room, sight)
    for seat in each(concerned(rules, table, room, fight)):
        put(position, seat, room_row(rules, table, room, fight, seat, sight), amount)


@inlined
def fight_for(
    rules: Rules, table: State, room: int, cards: tuple[int, int], takers: tuple[int, int], sight: Sight
) -> Fight:
    """`cards` are as they count there."""
    (left, right), (taker, sharer) = cards, takers
    free, strength, takes_it = int(left == FREE) + (right == FREE), max(strength_of(left), strength_of(right)), 0
    standing = i.CLOSED if free == 0 or has(table.hidden_rooms, room) else i.EMPTY if free == 2 else i.BESIDE_BLANK
    if standing == i.BESIDE_BLANK and strength > 0:
        takes_it, spoils_it = dangers_to(rules, table, strength, sight)
        others = sight.live & ~sight.held[taker]
        takes, spoils = count(takes_it & others & ~sight.families[taker]), count(spoils_it & others)
        danger = int(takes > 0) + (9 * takes > 2 * count(others)) + (2 * takes > count(others))
        standing = i.CONTESTED + 3 * danger + (spoils > 0) + (3 * spoils > count(others))
    flankers = (strength_of(left) > 0) << owner_of(left) | (strength_of(right) > 0) << owner_of(right)
    return standing, free, takes_it, flankers, (only(taker) | only(sharer)) & ~only(NOBODY)


@inlined
def concerned(rules: Rules, table: State, room: int, fight: Fight) -> int:
    """A seal matters to every seat. Ducats matter to those who flank them, and to the table while nobody leads."""
    _, _, _, flankers, takers = fight
    if has(table.hidden_rooms, room) and takers == 0:
        return 0
    if table.seals[room] != NO_SEAL:
        return everybody(rules)
    return (flankers & everybody(rules)) | takers | (takers == 0) << WHOLE_TABLE


@inlined
def amount_on(table: State, room: int, sight: Sight) -> float:
    return 1.0 if table.seals[room] != NO_SEAL else sight.greed * math.sqrt(table.ducats[room] / sight.unit)


@inlined
def room_row(rules: Rules, table: State, room: int, fight: Fight, seat: int, sight: Sight) -> int:
    (standing, free, takes_it, flankers, takers), seal = fight, int(table.seals[room])
    if seat == WHOLE_TABLE:
        return i.at(i.LOOSE_DUCATS, min(sight.stage // 2, 3), free, 0, 0)
    prize = prize_of(sight.prizes[seat], seal) if seal < AREA_COUNT else i.ODD_SEAL + (seal == NO_SEAL)
    prize += quarter_of(rules, table, room) if prize == i.WINNING_PRIZE else 0
    if standing == i.CLOSED:
        as_taker = 3 if has(table.hidden_rooms, room) else 2 if count(takers) > 1 else int(flankers == 1 << seat)
        standing += as_taker if has(takers, seat) else 4 + 2 * (takers == 0) + has(flankers, seat)
    elif standing >= i.CONTESTED:
        standing += 12 * (1 + 2 * (takers == 0) + (takes_it & sight.ready[seat] != 0)) * (not has(takers, seat))
    return i.at(i.ROOM, min(sight.turns[seat], 3), prize, standing, 0)


@inlined
def quarter_of(rules: Rules, table: State, room: int) -> int:
    """Of the way round from where the scoring starts."""
    way = 4 * steps_between(rules, table.scoring_start, room)
    return int(way >= rules.rooms) + (way >= 2 * rules.rooms) + (way >= 3 * rules.rooms)
