"""The policy head: a quick score for a move, by which the few that go before the network are picked.

The move is made on a copy, and only the inputs of the rooms and seats that it changed are worked out. Each picks a
narrow row, which is weighed by its seat's gate:  score = the sum of amount * row . gate, less the same before the move.
A gate is a layer on the network's h for the present table, times how much that seat's fortune matters to the mover.
"""

import math

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.appraisal import evaluate
from intrigo_balance.bots.expert.distance import distance_of, short
from intrigo_balance.bots.expert.encoding import card_role, next_place, points_row
from intrigo_balance.bots.expert.foresight import foresee
from intrigo_balance.bots.expert.inputs import WHOLE_TABLE, forget, input_at, put, put_between
from intrigo_balance.bots.expert.mind import HIRING_GATE, MEMO_SIZE, Mind
from intrigo_balance.bots.expert.network import HIDDEN
from intrigo_balance.bots.expert.room_inputs import encode_room
from intrigo_balance.bots.expert.sight import TOP_STRENGTH, as_felt, on_money_scale
from intrigo_balance.language import hooks as h
from intrigo_balance.native.bits import all_below, count, each, has, only
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import clear, copy_into
from intrigo_balance.native.streams import derive
from intrigo_balance.native.vectors import Vector, differing_lanes, lane_sum, positive_lanes, row, scaled, set_row
from intrigo_balance.rules.game import resume
from intrigo_balance.rules.hooks import has_code, is_waiting
from intrigo_balance.rules.moves import BOOST, PASS, UNSEEN, is_hire, make_move, parts
from intrigo_balance.rules.order import everybody, next_first_player
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.rooms import counted_cards, takers_of
from intrigo_balance.rules.slots import FREE, owner_of, strength_of
from intrigo_balance.rules.state import AREA_COUNT, MAX_SEATS, NO_SEAL, NOBODY, SCORING, Rules, State
from intrigo_balance.rules.table import rooms_touching, slots_beside, steps_between

DECISIVE = 1e3  # the score of a move that ends the game
BEFORE, AFTER = range(2)
_POINTS, _LATER_PURSE, _PURSE, _WINS = range(4)  # a seat's fortune
_AT_THE_SCORING = sum(1 << hook for hook in (h.BOARD_FULL, h.ROOM_WON, h.ROOM_MISSED, h.ROUND_END, h.TAKER, h.WINS))
_ALL_POINTS = (1 << 60) - 1
_MEMORY = 0.9999
_MOST_ANSWERS = 8  # to the questions that one move brings


@kernel
def lay_out(rules: Rules, table: State, mind: Mind) -> None:
    """Comes before any move on this table is scored. Nothing else may be encoded in between."""
    policy, mover = mind.policy, table.turn
    evaluate(rules, table, mind)
    policy.scores_in_full = rules.hooks & _AT_THE_SCORING != 0 or table.round_number == rules.max_rounds
    policy.first_next, policy.tension = next_first_player(rules, table), 3
    for seat in range(rules.players):
        policy.tension = min(policy.tension, mind.threats.shorts[i.LED, seat])
        share = (mind.layers.shares[seat] + 0.01) / (1.0 + 0.01 * rules.players - mind.layers.team_shares[mover])
        policy.slopes[seat] = 1.0 if has(rules.teams[mover], seat) else -0.1 - share
        set_row(policy.gates, seat, scaled(_gate(gate_of(rules, mover, seat), seat, mind), policy.slopes[seat]))
    set_row(policy.gates, WHOLE_TABLE, row(policy.gates, mover))
    for place in range(len(policy.gains[BEFORE])):
        policy.gains[BEFORE, place] = 0
    clear(policy.memo)
    for room in range(rules.rooms):
        policy.room_scores[room] = score_room(rules, table, room, BEFORE, mind)
    _tell_fortunes(rules, table, BEFORE, mind)
    for seat in range(rules.players):
        policy.seat_scores[seat] = score_seat(rules, seat, BEFORE, mind)
    policy.hiring = lane_sum(_gate(HIRING_GATE, mover, mind))


@inlined
def gate_of(rules: Rules, mover: int, seat: int) -> int:
    return 0 if has(rules.teams[mover], seat) else HIDDEN + 1


@kernel
def _gate(first: int, seat: int, mind: Mind) -> Vector:
    gate = row(mind.weights.policy.gates, first + HIDDEN)
    for unit in each(positive_lanes(row(mind.layers.second, seat))):
        gate = gate + scaled(row(mind.weights.policy.gates, first + unit), mind.layers.second[seat, unit])
    return gate


@kernel
def score_move(rules: Rules, table: State, move: int, mind: Mind) -> float:
    """Leaves the rooms and seats that it changes in `mind.policy`. A casual eye does not add up a rival's gains."""
    policy, trial, score = mind.policy, mind.policy.trial, 0.0
    copy_into(trial, table)
    make_move(rules, trial, move)
    for _ in range(_MOST_ANSWERS if is_waiting(trial) else 0):
        if is_waiting(trial) and trial.written.moment != h.TURN_START:
            resume(rules, trial, mind.sight.luck % trial.written.outcomes)
    policy.rooms, policy.seats = _changed_rooms(rules, table, trial), 0
    set_row(policy.gains, AFTER, row(policy.gains, BEFORE))
    for room in each(policy.rooms):
        _add_gains(table, room, (policy.takers[BEFORE, room, 0], policy.takers[BEFORE, room, 1]), AFTER, -1, mind)
        score += score_room(rules, trial, room, AFTER, mind) - policy.room_scores[room]
    score += _score_action(rules, table, move, mind)
    key = _outcome(rules, table, trial, mind) if policy.scores_in_full and trial.free_slots != 0 else 0
    if key != 0 and not _is_new(key, mind):
        return score + policy.memo.scores[_place_of(key)]
    winners, of_seats = _tell_fortunes(rules, trial, AFTER, mind), 0.0
    for seat in range(rules.players):
        is_noticed = mind.sight.vantage != i.CASUAL_VIEW or has(rules.teams[table.turn], seat)
        if is_noticed and differing_lanes(row(policy.fortunes, seat), row(policy.fortunes, MAX_SEATS + seat)) != 0:
            policy.seats |= only(seat)
            of_seats += score_seat(rules, seat, AFTER, mind) - policy.seat_scores[seat]
    if key != 0:
        policy.memo.keys[_place_of(key)], policy.memo.scores[_place_of(key)] = key, of_seats
    if winners != 0 and trial.free_slots == 0:
        return score + of_seats + DECISIVE if has(winners, table.turn) else -DECISIVE - is_hire(move)
    return score + of_seats


@rare
def _outcome(rules: Rules, table: State, trial: State, mind: Mind) -> int:
    """A hash of who takes what. A real scoring is slow, so moves that agree in this share one."""
    takers, key = mind.policy.takers, trial.scoring_start
    for room in each(mind.policy.rooms):
        taken = takers[AFTER, room, 0] << 3 | takers[AFTER, room, 1]
        is_same = trial.seals[room] == table.seals[room] and trial.ducats[room] == table.ducats[room]
        if not is_same or taken != takers[BEFORE, room, 0] << 3 | takers[BEFORE, room, 1]:
            key = derive(key, (int(trial.ducats[room]) << 4 | int(trial.seals[room])) << 11 | room << 6 | taken)
    for seat in range(rules.players):
        key = derive(derive(key, trial.purses[seat]), trial.points[seat] & _ALL_POINTS)
    return key >> 3 << 3 | 4


@inlined
def _changed_rooms(rules: Rules, table: State, trial: State) -> int:
    rooms = rooms_touching(rules, differing_lanes(row(table.slots, 0), row(trial.slots, 0)) & all_below(rules.rooms))
    rooms |= differing_lanes(row(table.seals, 0), row(trial.seals, 0)) | table.hidden_rooms ^ trial.hidden_rooms
    rooms |= differing_lanes(row(table.ducats, 0), row(trial.ducats, 0))
    rooms |= table.seal_rooms if trial.scoring_start != table.scoring_start else 0
    return rooms | rooms_touching(rules, rooms) | rooms >> 1 if has_code(rules, h.STRENGTH) else rooms


@inlined
def _score_action(rules: Rules, table: State, move: int, mind: Mind) -> float:
    """What kind of move it is, and the card that it uses up."""
    policy, sight, mover = mind.policy, mind.sight, table.turn
    action, slot, card, _ = parts(move)
    kind = 2 if is_hire(move) or move == PASS else 3 if move & UNSEEN else int(action == BOOST)
    beside = count(slots_beside(rules, slot) & policy.trial.free_slots)
    key = ((0 if kind == 2 else card) << 4 | kind << 2 | beside) << 2 | 1
    if _is_new(key, mind):
        put(policy.position, mover, i.at(i.ACTION, sight.stage, kind, beside, policy.tension), 1.0)
        if kind != 2:
            first = i.at(i.HOLDS, 1, sight.turn_classes[mover], card_role(rules, card, mover), 0)
            put_between(policy.position, mover, first, i.RANKS, sight.ranks[card])
        _use_inputs(rules, key, mind)
    return policy.memo.scores[_place_of(key)]


@inlined
def _face(laid: int) -> int:
    return 0 if laid == FREE else 1 + (min(strength_of(laid), TOP_STRENGTH) << 3 | owner_of(laid))


@kernel
def score_room(rules: Rules, table: State, room: int, when: int, mind: Mind) -> float:
    """Adds its prize to the gains of its takers too. Rooms that hold the same and stand alike are worked out once."""
    policy, takers, score = mind.policy, (NOBODY, NOBODY), 0.0
    if has(table.seal_rooms | table.ducat_rooms, room):
        left, right = counted_cards(rules, table, room)
        takers = takers_of(rules, table, room, left, right)
        _add_gains(table, room, takers, when, 1, mind)
        seal = int(table.seals[room])
        prize = (
            min(int(table.ducats[room]), 1_000) if seal == NO_SEAL else steps_between(rules, table.scoring_start, room)
        )
        key = (prize << 4 | seal) << 7 | (table.hidden_rooms >> room & 1) << 6 | takers[0] << 3 | takers[1]
        key = ((key << 10 | max(_face(left), _face(right))) << 10 | min(_face(left), _face(right))) << 2 | 2
        if _is_new(key, mind):
            encode_room(rules, table, room, (left, right), takers, mind.sight, policy.position)
            _use_inputs(rules, key, mind)
        score = policy.memo.scores[_place_of(key)]
    policy.takers[when, room, 0], policy.takers[when, room, 1] = takers
    return score


@inlined
def _add_gains(table: State, room: int, takers: tuple[int, int], when: int, sign: int, mind: Mind) -> None:
    for seat in takers:
        mind.policy.gains[when, 2 * seat] += (
            sign * one_point(table.seals[room]) if table.seals[room] < AREA_COUNT else 0
        )
        mind.policy.gains[when, 2 * seat + 1] += sign * int(table.ducats[room])


@kernel
def _tell_fortunes(rules: Rules, table: State, when: int, mind: Mind) -> int:
    """Mostly each taker just gets the prize, and whoever reaches a goal wins. Else the rules score a copy."""
    policy, sight, winners = mind.policy, mind.sight, 0
    fortunes = policy.fortunes
    for seat in range(rules.players):
        points = fortunes[when, seat, _POINTS] = table.points[seat] + policy.gains[when, 2 * seat]
        fortunes[when, seat, _LATER_PURSE] = table.purses[seat] + policy.gains[when, 2 * seat + 1]
        fortunes[when, seat, _PURSE] = table.purses[seat]
        if policy.tension < 3 or table.phase == SCORING:
            winners |= rules.teams[seat] if short(distance_of(rules, sight.distances, seat, points)) == 0 else 0
    if policy.scores_in_full or count(winners) > 1 or (table.phase == SCORING and rules.has_market):
        winners = foresee(rules, table, sight.luck, sight.scored)
    for seat in range(rules.players):
        fortunes[when, seat, _WINS] = winners >> seat & 1
        if policy.scores_in_full:
            fortunes[when, seat, _POINTS] = sight.scored.points[seat]
            fortunes[when, seat, _LATER_PURSE] = sight.scored.purses[seat]
    return winners


@kernel
def score_seat(rules: Rules, seat: int, when: int, mind: Mind) -> float:
    policy, sight, position, fortunes = mind.policy, mind.sight, mind.policy.position, mind.policy.fortunes
    purses = (fortunes[when, seat, _PURSE] & 0xFFFFF) << 20 | fortunes[when, seat, _LATER_PURSE] & 0xFFFFF
    key = (
        derive(fortunes[when, seat, _POINTS] & _ALL_POINTS, (purses << 3 | seat) << 1 | fortunes[when, seat, _WINS]) | 3
    )
    if _is_new(key, mind):
        distance = distance_of(rules, sight.distances, seat, fortunes[when, seat, _POINTS])
        then = on_money_scale(sight, as_felt(sight, seat, fortunes[when, seat, _LATER_PURSE]))
        now = on_money_scale(sight, as_felt(sight, seat, fortunes[when, seat, _PURSE]))
        gained = short(distance_of(rules, sight.distances, seat, fortunes[BEFORE, seat, _POINTS])) - short(distance)
        put(position, seat, points_row(i.LED, sight.stage, distance), 1.0)
        put(position, seat, i.at(i.SEALS_SHORT, 0, 0, 0, 0), max(-4.0, min(gained, 4.0)))
        put_between(position, seat, i.at(i.PURSE, int(sight.stage < 4), sight.turn_classes[seat], 0, 0), i.MONEY, now)
        first = i.at(i.NEXT_PURSE, int(sight.stage < 4), next_place(rules, policy.first_next, seat), 0, 0)
        put_between(position, seat, first, i.MONEY, then)
        if fortunes[when, seat, _WINS]:
            put(position, seat, i.at(i.WINS_NOW, sight.stage, min(sight.turns[seat], 3), 0, 0), 1.0)
        _use_inputs(rules, key, mind)
    return policy.memo.scores[_place_of(key)]


@inlined
def _place_of(key: int) -> int:
    return ((key ^ key >> 22) & 0x7FFFFFFF) * 0x9E3779B1 >> 23 & MEMO_SIZE - 1


@inlined
def _is_new(key: int, mind: Mind) -> bool:
    """If so, its inputs are to be put in `policy.position`, and used. In learning, all are."""
    return mind.policy.memo.keys[_place_of(key)] != key or mind.policy.error != 0


@kernel
def _use_inputs(rules: Rules, key: int, mind: Mind) -> None:
    """Keeps their score. Where there is a `policy.error`, their rows take a step against it."""
    policy, position, rows = mind.policy, mind.policy.position, mind.weights.policy.rows
    score = scaled(row(rows, 0), 0.0)
    for seat in each(everybody(rules) | only(WHOLE_TABLE)):
        gate = row(policy.gates, seat)
        for place in range(position.counts[seat]):
            picked, amount = input_at(position, seat, place)
            score = score + scaled(row(rows, picked), amount) * gate
            if policy.error != 0:
                size = policy.error * amount
                set_row(policy.errors, seat, row(policy.errors, seat) + scaled(row(rows, picked), size))
                step = size * pace(mind, picked, size * size * lane_sum(gate * gate))
                set_row(rows, picked, row(rows, picked) - scaled(gate, step))
    forget(position)
    policy.memo.keys[_place_of(key)], policy.memo.scores[_place_of(key)] = key, lane_sum(score)


@inlined
def pace(mind: Mind, index: int, square: float) -> float:
    """AdaGrad's step size for one row, with a slow forgetting."""
    mind.policy_squares[index] = _MEMORY * mind.policy_squares[index] + square
    return mind.policy_step / math.sqrt(1.0 + mind.policy_squares[index])
