"""The metrics under every way in which a game can end, against a plain reading of the games' records."""

import copy
from collections import defaultdict
from itertools import groupby
from statistics import fmean

import pytest
from playing import changed, matchup_of, played, slow_but

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.game import CONDITIONS, INFLUENCE_CARDS
from intrigo_balance.records import Table, check_record
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import MARKET, NOBODY, PLACING, SCORING
from intrigo_balance.simulation.recording import record_game

GAMES = 32
SHORT = {"victory.same_area": 3, "victory.different_areas": 4, "money.income": 1, "influence.reuse": True}
OTHER_WAYS = {"victory.total_points": 5, "victory.pattern": [2, 2], "victory.different_areas": None}
ALL_ROOMS = {"victory.finish": "end_of_round"}
ON_POINTS = {"victory.same_area": 4, "victory.max_rounds": 3, "victory.at_max_rounds": "most_points"}
NO_MONEY = {"money.starting_ducats": 0, "money.income": 0, "money.ducats_per_room": 0}
# The rules, and the metrics that must occur under them for the case to be worth its name.
ENDINGS = {
    "door order": ({}, ["won_by_same_area", "won_by_different_areas", "door_decided"]),
    "other ways": (OTHER_WAYS, ["won_by_total_points", "won_by_pattern"]),
    "end of round": (ALL_ROOMS | NO_MONEY, ["won_by_tie_break", "door_decided"]),
    "end of round, other ways": (ALL_ROOMS | OTHER_WAYS, ["won_by_tie_break", "won_by_total_points"]),
    "shared rooms": ({"scoring.ties": "both"}, ["door_decided"]),
    "market": ({"market.point_price": 2, "market.can_win": True}, ["decided_by_market", "door_decided"]),
    "most points, then ducats": (ON_POINTS, ["won_by_tie_break", "won_by_most_points", "decided_before_last_round"]),
    "most points, then turn order": (ON_POINTS | NO_MONEY, ["won_by_tie_break", "won_by_different_areas"]),
    "unfinished": ({"victory.max_rounds": 3}, ["unfinished", "close_finish"]),
}


def total(points):
    return sum(points.values())


def short_of_winning(victory, points):
    best_first = sorted([*points.values(), 0, 0, 0, 0, 0], reverse=True)
    ways = {
        "same_area": lambda goal: goal - best_first[0],
        "different_areas": lambda goal: goal - sum(map(bool, best_first)),
        "total_points": lambda goal: goal - sum(best_first),
        "pattern": lambda goal: sum(max(0, need - has) for need, has in zip(goal, best_first, strict=False)),
    }
    return max(0, min(short(victory[way]) for way, short in ways.items() if victory[way]))


def the_lead(record):
    """Yields a metric's name with each value that it is a mean of, as do the functions below."""
    victory, rounds, winner = record["rules"]["victory"], record["rounds"], record["winner"]

    def leader(table):
        on_points = record["condition"] == "most_points"
        standings = [(0 if on_points else -short_of_winning(victory, each), total(each)) for each in table]
        return standings.index(max(standings)) + 1 if standings.count(max(standings)) == 1 else None

    leaders = [leader(each["points"]) for each in rounds]
    leaders[-1] = winner or leaders[-1]
    yield "lead_changes", max(0, len(list(groupby(filter(None, leaders)))) - 1)
    if len(rounds) > 2:
        totals = [total(each) for each in rounds[1]["points"]]
        if leaders[1]:
            yield "early_leader_wins", leaders[1] == winner
        for seat, points in enumerate(totals, 1):
            if points == min(totals) < max(totals):
                yield "early_trailer_wins", seat == winner


def the_finish(record):
    victory, last, winner = record["rules"]["victory"], record["rounds"][-1], record["winner"]
    condition, points = record["condition"] or "unfinished", dict(enumerate(last["points"], 1))
    losers = [seat for seat in points if winner and seat != winner]
    behind = {seat: total(points[winner]) - total(points[seat]) for seat in losers}
    short = behind if condition == "most_points" else {seat: short_of_winning(victory, points[seat]) for seat in losers}
    level = [seat for seat in losers if short[seat] == 0 and (condition != "total_points" or behind[seat] == 0)]
    near = sum(each <= 1 for each in short.values())
    yield from {"close_finish": near >= 1, "crowded_finish": near >= 2, "won_by_tie_break": bool(level)}.items()
    if winner:
        yield "runner_up_short", min(short.values())
    for each in CONDITIONS:
        yield each if each == "unfinished" else f"won_by_{each}", each == condition
    for seat in points:
        yield f"seat_{seat}_wins", seat == winner
        yield f"place_{(seat - last['first']) % 4 + 1}_wins", seat == winner
        yield f"seat_{seat}_ducats_kept", last["ducats"][seat - 1]
    yield "last_mover_wins", winner == (last["first"] - 2) % 4 + 1
    if not winner or condition == "most_points" or "market" in last:
        yield "door_decided", False
    elif victory["finish"] == "end_of_round":
        as_rich = [seat for seat in losers if last["ducats"][seat - 1] == last["ducats"][winner - 1]]
        yield "door_decided", any(short[seat] == behind[seat] == 0 for seat in as_rich)
    else:
        rules = copy.deepcopy(record["rules"])
        rules["victory"]["finish"] = "end_of_round"
        bare = [{key: each[key] for key in each.keys() - {"ducats", "points"}} for each in record["rounds"]]
        scored = check_record({"format": 1, "rules": rules, "rounds": bare}, "game").rounds[-1].points
        yield "door_decided", sum(short_of_winning(victory, each) == 0 for each in scored) > 1


def scored(rules, state, move=None):
    referee = Referee(rules, state)
    if move is None:
        referee.state.phase = SCORING
    else:
        assert referee.choose(move)
    if referee.phase != SCORING:
        return None
    referee.advance()
    return referee


def winner_if_all_take_their_chance(rules, referee):
    while referee.phase == MARKET:
        for order in referee.choices():
            trial = Referee(rules, referee.state)
            if trial.choose(order) and trial.state.winner != NOBODY:
                return trial.state.winner
        referee.choose(referee.choices()[0])  # a pass
    return referee.state.winner


def the_moves(record):
    decisions = [each for each in Table(record).decisions() if each.state.phase == PLACING]
    rules, rounds, winner = decisions[0].notation.rules, record["rounds"], (record["winner"] or 0) - 1
    words = [move.split()[0] for each in rounds for move in each["moves"]]
    hirers = [each.seat for each, word in zip(decisions, words, strict=True) if word in INFLUENCE_CARDS]
    yield from {"rounds": len(rounds), "turns": len(words), "hires": len(hirers)}.items()
    yield "ducats_never_spent", sum(rounds[-1]["ducats"])
    for seat in range(4 if record["winner"] else 0):
        yield "winner_hires" if seat == winner else "loser_hires", hirers.count(seat)

    last, decided = decisions[-1], None
    endings = filter(None, (scored(rules, last.state, move) for move in last.choices()))
    winners = {winner_if_all_take_their_chance(rules, each) for each in endings} - {NOBODY}
    yield "kingmaker", bool(record["winner"]) and len(winners) > 1 and last.seat not in winners
    if record["winner"]:
        turns = range(-len(rounds[-1]["moves"]), 0)
        open_turns = [at for at in turns if scored(rules, decisions[at].state).state.winner != winner]
        decided = "market" if "market" in rounds[-1] else open_turns[-1] if open_turns else "earlier"
    yield from {"decided_by_market": decided == "market", "decided_before_last_round": decided == "earlier"}.items()
    yield "decided_by_last_move", decided == -1
    word = words[decided] if isinstance(decided, int) else ""
    yield "decided_by_placement", bool(word) and word not in INFLUENCE_CARDS
    for card in INFLUENCE_CARDS:
        yield f"decided_by_{card}", word == card


@pytest.mark.parametrize("ending", slow_but(ENDINGS, "door order", "unfinished"))
def test_the_metrics_are_what_the_records_say(ending):
    (sample,) = played(matchup_of(changed(SHORT | ENDINGS[ending][0]), "random", GAMES))
    values = defaultdict(list)
    for game in range(GAMES):
        record = record_game(sample.matchup, game)
        for name, value in (*the_lead(record), *the_finish(record), *the_moves(record)):
            values[name].append(value)
    expected = {name: fmean(each) for name, each in values.items()}
    assert {name: estimate(sample, name).estimate for name in expected} == pytest.approx(expected)
    assert [name for name in ENDINGS[ending][1] if not expected[name]] == []
