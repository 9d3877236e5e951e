"""The pruner: the trial board ranks each kind of move, and only the best few of a kind go before the network.

Its stakes come from a small linear model of the log-odds, which is trained beside the network. Within a kind the price
and the card are the same, so the pruner need not weigh those.
"""

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.breadth import FOR_A_CARD, FOR_A_PILE
from intrigo_balance.bots.expert.distance import details, distance_of, printed_ways
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.setting import money_class
from intrigo_balance.bots.trial.board import lay_out
from intrigo_balance.bots.trial.ranking import rank_moves
from intrigo_balance.native.bits import has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.state import NO_SEAL, Rules, State
from intrigo_balance.rules.table import steps_between

_STAGE = 1  # the model is read for a board that is nearly full, since the trial board discounts by itself
_LEAST_SEAL, _LEAST_HIRE = 0.05, 0.02  # in log-odds: nothing is worthless, whatever a noisy fit says


@inlined
def points_worth(rules: Rules, mind: Mind, seat: int, points: int) -> float:
    distance = distance_of(rules, mind.encoder.memo, points, mind.encoder.ways[seat])
    model = mind.weights.pruner
    by_printed_ways = float(model[i.at(i.POINTS_LED, _STAGE, printed_ways(distance), 0, 0)])
    return by_printed_ways + float(model[i.at(i.DETAILS_LED, 1, details(distance), 0, 0)])


@inlined
def purse_worth(mind: Mind, seat: int, ducats: int) -> float:
    place = mind.twin.position.next_places[seat]
    return float(mind.weights.pruner[i.at(i.PURSE_NEXT, 1, place, money_class(mind.encoder.setting, ducats), 0)])


@inlined
def weigh_threats(rules: Rules, seat: int, mind: Mind) -> None:
    """The slope of a seat's log-odds against each other's: 1 for its own, and minus each rival's share of the rest."""
    chances = mind.twin.chances
    for other in range(rules.players):
        mind.threats[other] = (
            1.0 if other == seat else -(chances[other] + 0.01) / (1.0 + 0.01 * (rules.players - 1) - chances[seat])
        )


@kernel
def prune(rules: Rules, state: State, purchases: int, tie_noise: int, mind: Mind) -> None:
    """Fills `mind.board.lists`, one for each kind of move. It reads `mind.twin`, so `begin_decision` comes first."""
    board, position, unit = mind.board, mind.twin.position, mind.encoder.setting.unit
    weigh_threats(rules, state.turn, mind)
    lay_out(rules, state, board)
    for seat in range(rules.players):
        threat, points, purse = mind.threats[seat], state.points[seat], state.purses[seat]
        rise = purse_worth(mind, seat, purse + 2 * unit) - purse_worth(mind, seat, purse)
        board.ducat_stakes[seat] = threat * max(_LEAST_HIRE, rise / 2) / unit
        led = points + position.led_points[seat]
        now, with_led = points_worth(rules, mind, seat, points), points_worth(rules, mind, seat, led)
        for room in range(rules.rooms):
            stake = 0.0
            if state.seals[room] != NO_SEAL:
                # The mean of what the seal adds by itself, and what it adds to the other rooms that the seat leads.
                point = one_point(state.seals[room])
                is_led = has(position.counted_rooms, room) and (
                    seat == position.takers[room] or seat == position.sharers[room]
                )
                other = points_worth(rules, mind, seat, led - point if is_led else led + point)
                stake = points_worth(rules, mind, seat, points + point) - now + abs(other - with_led)
            board.seal_stakes[room, seat] = threat * max(_LEAST_SEAL, stake / 2) if stake != 0.0 else 0.0
    for start in range(rules.rooms):
        board.start_stakes[start] = 0.0
    if position.counted_rooms != 0 and mind.moves_door:
        _weigh_starts(rules, state, mind)
    rank_moves(rules, state, board, purchases, FOR_A_CARD[mind.tension], FOR_A_PILE[mind.tension], tie_noise)


@kernel
def _weigh_starts(rules: Rules, state: State, mind: Mind) -> None:
    """The scoring had better come to the seat's own seals early, and to its rivals' late."""
    board, position = mind.board, mind.twin.position
    for start in range(rules.rooms):
        for room in range(rules.rooms):
            if has(position.counted_rooms, room):
                earliness = 1.0 - steps_between(rules, start, room) / rules.rooms
                board.start_stakes[start] += earliness * board.seal_stakes[room, position.takers[room]]
