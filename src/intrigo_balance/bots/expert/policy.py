"""The policy head: a quick score for a move, by which the few that go before the network are picked.

The move is made on a copy, and only the inputs of the rooms and seats that it changed are worked out. Each picks a
narrow row, which is weighed by its seat's gate:  score = the sum of amount * row . gate, less the same before the move.
A gate is a layer on the network's h for the present table, times how much that seat's fortune matters to the mover.
"""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.appraisal import evaluate
from intrigo_balance.bots.expert.distance import distance_of, prize_of, short
from intrigo_balance.bots.expert.encoding import card_role, next_place, points_row
from intrigo_balance.bots.expert.foresight import changed_rooms, foresee
from intrigo_balance.bots.expert.inputs import WHOLE_TABLE
from intrigo_balance.bots.expert.mind import HIRING_GATE, Mind
from intrigo_balance.bots.expert.network import HIDDEN
from intrigo_balance.bots.expert.room_inputs import amount_on, concerned, fight_for, quarter_of, room_row
from intrigo_balance.bots.expert.sight import TOP_STRENGTH, as_felt, on_money_scale
from intrigo_balance.bots.expert.weighing import is_new, nothing, remember, remembered, weigh, weigh_between
from intrigo_balance.language import hooks as h
from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import clear, copy_into
from intrigo_balance.native.streams import derive
from intrigo_balance.native.vectors import Vector, differing_lanes, lane_sum, positive_lanes, row, scaled, set_row
from intrigo_balance.rules.game import resume
from intrigo_balance.rules.hooks import is_waiting
from intrigo_balance.rules.moves import BOOST, PASS, UNSEEN, is_hire, make_move, parts
from intrigo_balance.rules.order import next_first_player
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.rooms import counted_cards, takers_of
from intrigo_balance.rules.slots import FREE, owner_of, strength_of
from intrigo_balance.rules.state import AREA_COUNT, MAX_SEATS, NO_SEAL, NOBODY, SCORING, Rules, State
from intrigo_balance.rules.table import slots_beside

DECISIVE = 1e3  # the score of a move that ends the game
BEFORE, AFTER = range(2)
_POINTS, _LATER_PURSE, _PURSE, _WINS = range(4)  # a seat's fortune
_AT_THE_SCORING = sum(1 << hook for hook in (h.BOARD_FULL, h.ROOM_WON, h.ROOM_MISSED, h.ROUND_END, h.TAKER, h.WINS))
_ALL_POINTS = (1 << 60) - 1
_MOST_ANSWERS = 8  # to the questions that one move brings


@kernel
def lay_out(rules: Rules, table: State, mind: Mind) -> None:
    """Comes before any move on this table is scored. Nothing else may be encoded in between."""
    policy, mover = mind.policy, table.turn
    evaluate(rules, table, mind)
    policy.scores_in_full = rules.hooks & _AT_THE_SCORING != 0 or table.round_number == rules.max_rounds
    policy.first_next, policy.tension = next_first_player(rules, table), 3
    policy.swings = policy.winning_seals = 0
    for seat in range(rules.players):
        for area in range(AREA_COUNT):
            policy.winning_seals |= (prize_of(mind.sight.prizes[seat], area) == i.WINNING_PRIZE) << area
        policy.swings |= mind.threats.swings[seat]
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
    policy.rooms, policy.seats = changed_rooms(rules, table, trial), 0
    set_row(policy.gains, AFTER, row(policy.gains, BEFORE))
    for room in each(policy.rooms):
        _add_gains(table, room, (policy.takers[BEFORE, room, 0], policy.takers[BEFORE, room, 1]), AFTER, -1, mind)
        score += score_room(rules, trial, room, AFTER, mind) - policy.room_scores[room]
    score += _score_action(rules, table, move, mind)
    if table.free_slots & ~trial.free_slots & policy.swings != 0:
        score += _score_filling(rules, table, table.free_slots & ~trial.free_slots, mind)
    key = _outcome(rules, table, trial, mind) if policy.scores_in_full and trial.free_slots != 0 else 0
    if key != 0 and not is_new(key, mind):
        return score + remembered(key, mind)
    winners, of_seats = _tell_fortunes(rules, trial, AFTER, mind), 0.0
    for seat in range(rules.players):
        is_noticed = mind.sight.vantage != i.CASUAL_VIEW or has(rules.teams[table.turn], seat)
        if is_noticed and differing_lanes(row(policy.fortunes, seat), row(policy.fortunes, MAX_SEATS + seat)) != 0:
            policy.seats |= only(seat)
            of_seats += score_seat(rules, seat, AFTER, mind) - policy.seat_scores[seat]
    if key != 0:
        remember(key, of_seats, mind)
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
def _score_action(rules: Rules, table: State, move: int, mind: Mind) -> float:
    """What kind of move it is, and the card that it uses up."""
    policy, sight, mover = mind.policy, mind.sight, table.turn
    action, slot, card, _ = parts(move)
    kind = 2 if is_hire(move) or move == PASS else 3 if move & UNSEEN else int(action == BOOST)
    beside = count(slots_beside(rules, slot) & policy.trial.free_slots)
    key = ((0 if kind == 2 else card) << 4 | kind << 2 | beside) << 2 | 1
    if is_new(key, mind):
        score = weigh(mover, i.at(i.ACTION, sight.stage, kind, beside, policy.tension), 1.0, mind)
        if kind != 2:
            first = i.at(i.HOLDS, 1, sight.turn_classes[mover], card_role(rules, card, mover), 0)
            score = score + weigh_between(mover, first, i.RANKS, sight.ranks[card], mind)
        remember(key, lane_sum(score), mind)
    return remembered(key, mind)


@kernel
def _score_filling(rules: Rules, table: State, filled: int, mind: Mind) -> float:
    """Of slots from which somebody's win could be made or broken."""
    score = nothing(mind)
    for seat in range(rules.players):
        slots, has_claim = mind.threats.swings[seat], mind.threats.claims >> seat & 1
        if slots & filled != 0:
            left = min(count(slots & ~filled), 3)
            picked = i.at(i.FILLS, has_claim, mind.sight.turn_classes[seat], left, int(seat == table.turn))
            score = score + weigh(seat, picked, 1.0, mind)
    return lane_sum(score)


@inlined
def _face(laid: int) -> int:
    return (
        min(strength_of(laid), TOP_STRENGTH) << 3 | owner_of(laid) if strength_of(laid) > 0 else 7 | (laid == FREE) << 9
    )


@kernel
def score_room(rules: Rules, table: State, room: int, when: int, mind: Mind) -> float:
    """Adds its prize to the gains of its takers too. Rooms that hold the same and stand alike are worked out once."""
    policy, takers, score = mind.policy, (NOBODY, NOBODY), 0.0
    if has(table.seal_rooms | table.ducat_rooms, room):
        left, right = counted_cards(rules, table, room)
        takers = takers_of(rules, table, room, left, right)
        _add_gains(table, room, takers, when, 1, mind)
        seal = int(table.seals[room])
        prize = min(int(table.ducats[room]), 1_000) if seal == NO_SEAL else 0
        prize += quarter_of(rules, table, room) if has(policy.winning_seals, seal) else 0
        key = (prize << 4 | seal) << 7 | (table.hidden_rooms >> room & 1) << 6 | takers[0] << 3 | takers[1]
        kept = 7 if left != FREE and right != FREE else -1  # in a closed room, strengths no longer matter
        one, other = _face(left) & kept, _face(right) & kept
        key = (((key << 1 | (kept == 7)) << 10 | max(one, other)) << 10 | min(one, other)) << 2 | 2
        if is_new(key, mind):
            fight, scores = fight_for(rules, table, room, (left, right), takers, mind.sight), nothing(mind)
            amount = amount_on(table, room, mind.sight)
            for seat in each(concerned(rules, table, room, fight)):
                scores = scores + weigh(seat, room_row(rules, table, room, fight, seat, mind.sight), amount, mind)
            remember(key, lane_sum(scores), mind)
        score = remembered(key, mind)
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
    policy, sight, fortunes = mind.policy, mind.sight, mind.policy.fortunes
    purses = (fortunes[when, seat, _PURSE] & 0xFFFFF) << 20 | fortunes[when, seat, _LATER_PURSE] & 0xFFFFF
    key = (
        derive(fortunes[when, seat, _POINTS] & _ALL_POINTS, (purses << 3 | seat) << 1 | fortunes[when, seat, _WINS]) | 3
    )
    if is_new(key, mind):
        distance = distance_of(rules, sight.distances, seat, fortunes[when, seat, _POINTS])
        then = on_money_scale(sight, as_felt(sight, seat, fortunes[when, seat, _LATER_PURSE]))
        now = on_money_scale(sight, as_felt(sight, seat, fortunes[when, seat, _PURSE]))
        gained = short(distance_of(rules, sight.distances, seat, fortunes[BEFORE, seat, _POINTS])) - short(distance)
        score = weigh(seat, points_row(i.LED, sight.stage, distance), 1.0, mind)
        score = score + weigh(seat, i.at(i.SEALS_SHORT, 0, 0, 0, 0), max(-4.0, min(gained, 4.0)), mind)
        first = i.at(i.PURSE, int(sight.stage < 4), sight.turn_classes[seat], 0, 0)
        score = score + weigh_between(seat, first, i.MONEY, now, mind)
        first = i.at(i.NEXT_PURSE, int(sight.stage < 4), next_place(rules, policy.first_next, seat), 0, 0)
        score = score + weigh_between(seat, first, i.MONEY, then, mind)
        if fortunes[when, seat, _WINS]:
            score = score + weigh(seat, i.at(i.WINS_NOW, sight.stage, min(sight.turns[seat], 3), 0, 0), 1.0, mind)
        remember(key, lane_sum(score), mind)
    return remembered(key, mind)
