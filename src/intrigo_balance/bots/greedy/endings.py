"""Rooms that would win the game. Their worth depends on whose win would count first, and changes with every move."""

from intrigo_balance.bots.greedy.state import Endings, Outlook
from intrigo_balance.bots.trial.board import TrialBoard, chances_in, leaders_of
from intrigo_balance.native.bits import all_below, each, has, only
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.market import could_buy_win
from intrigo_balance.rules.points import one_point
from intrigo_balance.rules.state import AREA_COUNT, NO_LIMIT, NOBODY, Rules, State
from intrigo_balance.rules.table import rooms_touching, steps_between
from intrigo_balance.rules.victory import claim_to_win, winning_areas

_LEAST_CHANCE_TO_GO_ON = 0.05


@kernel
def weigh_endings(
    rules: Rules, state: State, outlook: Outlook, urgency: float, weighs_door: bool, endings: Endings, board: TrialBoard
) -> float:
    """Sets the stakes of winning rooms, and returns how much that adds to the swing of all rooms.

    A stake is the change in the bot's chance of winning. Dividing by chance * (1 - chance) makes that log-odds, and by
    the chance that the game goes on puts it on the scale of the other stakes, which count only then.
    """
    deciding = _find_deciders(rules, state, outlook, endings, board)
    if deciding == 0:
        return 0.0
    for room in each(deciding):
        for_leader, for_anyone = chances_in(board, 1, room)
        taker, sharer = leaders_of(rules, state, board, room)
        endings.ends[room] = endings.wins[room] = 0.0
        for seat in each(endings.deciders[room]):
            chance = for_anyone + (for_leader if seat == taker or seat == sharer else 0.0)
            endings.ends[room] += chance
            endings.wins[room] += chance if seat == outlook.seat else 0.0

    for start in range(rules.rooms if weighs_door else 0):
        board.start_stakes[start] = _chance_of_winning(rules, state, outlook, deciding, start, endings)
    wins = _chance_of_winning(rules, state, outlook, deciding, state.scoring_start, endings)
    goes_on = endings.passed[endings.rooms[endings.length - 1]]
    unit = outlook.own_chance * (1.0 - outlook.own_chance) * max(_LEAST_CHANCE_TO_GO_ON, goes_on) / urgency
    for start in range(rules.rooms if weighs_door else 0):
        board.start_stakes[start] /= unit
    swing = 0.0
    for room in each(deciding):
        otherwise = (wins - endings.won_by_then[room]) / endings.passed[room]
        for seat in each(endings.deciders[room]):
            stake = endings.reached[room] * ((1.0 if seat == outlook.seat else 0.0) - otherwise) / unit
            swing += (stake - board.seal_stakes[room, seat]) * (1.0 if seat == outlook.seat else -1.0)
            board.seal_stakes[room, seat] = stake
    return swing


@kernel
def _chance_of_winning(
    rules: Rules, state: State, outlook: Outlook, deciding: int, start: int, endings: Endings
) -> float:
    """If the scoring began at the room `start`. The rules say whose claim to the win is the highest."""
    endings.length = 0
    for room in each(deciding):
        holding, claim = endings.deciders[room] & endings.holders[room], -NO_LIMIT
        for seat in each(holding if holding != 0 else endings.deciders[room]):
            points = endings.points[seat] + (0 if holding != 0 else one_point(state.seals[room]))
            claim = max(claim, claim_to_win(rules, points, state.purses[seat], steps_between(rules, start, room)))
        place = endings.length
        while place > 0 and endings.claims[place - 1] < claim:
            endings.rooms[place], endings.claims[place] = endings.rooms[place - 1], endings.claims[place - 1]
            place -= 1
        endings.rooms[place], endings.claims[place] = room, claim
        endings.length += 1
    goes_on, wins = 1.0, 0.0
    for place in range(endings.length):
        room = endings.rooms[place]
        endings.reached[room] = goes_on
        wins += goes_on * endings.wins[room]
        goes_on *= max(0.01, 1.0 - endings.ends[room])
        endings.passed[room], endings.won_by_then[room] = goes_on, wins
    return wins + goes_on * outlook.own_chance


@inlined
def _find_deciders(rules: Rules, state: State, outlook: Outlook, endings: Endings, board: TrialBoard) -> int:
    """Writes, by room, the seats that would win by taking it, on top of the rooms that they hold already."""
    rooms, open_rooms = 0, rooms_touching(rules, state.free_slots)
    for room in each(state.seal_rooms):
        taker, sharer = NOBODY, NOBODY
        if has(state.hidden_rooms, room):
            taker = int(state.claimed_by[room])
        elif not has(open_rooms, room):
            taker, sharer = leaders_of(rules, state, board, room)
        endings.deciders[room], endings.holders[room] = 0, only(taker) | only(sharer)
    passed_over = all_below(state.scoring_start)  # these rooms are scored last
    for seat in each(outlook.near_seats):
        points, deciding, is_home = state.points[seat], 0, False
        winning, endings.points[seat] = outlook.winning_areas[seat], points
        if rules.market_can_win:
            winning = _areas_that_win(rules, points, state.purses[seat])
        for rooms_in_order in (state.seal_rooms & ~passed_over, state.seal_rooms & passed_over):
            for room in each(rooms_in_order):
                area, holds = state.seals[room], has(endings.holders[room], seat)
                endings.points[seat] += one_point(area) if holds else 0
                if has(winning, area):
                    deciding |= only(room)
                    is_home |= holds
                elif holds:
                    points += one_point(area)
                    winning = _areas_that_win(rules, points, state.purses[seat])
        for room in each(0 if is_home else state.seal_rooms):  # a room nearer the door can complete them too
            if has(winning, state.seals[room]) and not has(endings.holders[room], seat):
                deciding |= only(room)
        for room in each(deciding & ~state.hidden_rooms):
            endings.deciders[room] |= only(seat)
            rooms |= only(room)
    return rooms


@kernel
def _areas_that_win(rules: Rules, points: int, purse: int) -> int:
    """At the scoring, or in the market straight after it."""
    areas = winning_areas(rules, points)
    for area in range(AREA_COUNT if rules.market_can_win else 0):
        areas |= only(area) if could_buy_win(rules, points + one_point(area), purse) else 0
    return areas
