"""Plays a record on the engine, and holds it to all that it claims."""

import functools
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.language.hooks import GAME_START, ROUND_START
from intrigo_balance.native.bits import each
from intrigo_balance.records import fields
from intrigo_balance.records.bargains import pay, read_payments
from intrigo_balance.records.board import Board
from intrigo_balance.records.dealing import deal_and_draft, find_first_player
from intrigo_balance.records.faults import Fault, RecordError
from intrigo_balance.records.game import ReplayedGame
from intrigo_balance.records.head_starts import give_head_starts
from intrigo_balance.records.log import GameLog, RoundLog
from intrigo_balance.records.notation import IllegalMove, Notation, notation_of, seat_name
from intrigo_balance.records.objections import find_choice
from intrigo_balance.records.players import read_players
from intrigo_balance.records.position import position_in, set_position
from intrigo_balance.records.script import RuleFails, RunsOut, Script
from intrigo_balance.records.snapshots import ending_of, points_of, purses_of, winners_of
from intrigo_balance.records.watching import watch_game
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import (
    BETWEEN_ROUNDS,
    MARKET,
    NAMING,
    NOBODY,
    OVER,
    PLACING,
    SCORING,
    UNFINISHED,
    State,
)
from intrigo_balance.variant import Variant, VariantError, variant_from_rules


def check_record(record: Mapping[str, Any], where: str, *, watched: bool = True) -> ReplayedGame:
    """The game that `record` describes. Raises `RecordError`, with a message that starts with `where`.

    Telling what happened takes far longer than checking it. Unless `watched`, the game comes without its rounds.
    """
    return watch_game(play_record(record, where, watched=watched))


def play_record(record: Mapping[str, Any], where: str, *, watched: bool = True) -> GameLog:
    """As `check_record`, in the engine's terms."""
    with _located(where):
        fields.check_format(record)
        game = fields.known_keys(record, "a game", fields.GAME_KEYS)
        # No rules means the standard ones, so a slip in this key would pass in silence.
        if "rules" not in game and fields.lookalike(record, "rules"):
            raise fields.missing(record, "rules")
        variant = _variant(game.get("rules", {}), where)
        if "rounds" not in game:
            raise fields.missing(record, "rounds")
        if not fields.items(game["rounds"], "'rounds'"):
            raise Fault("'rounds' is empty; a game has at least one round")
    notation = notation_of(variant)
    referee = Referee(notation.rules)
    if notation.has_written_rules:
        referee.state.written.is_watched = watched
    if game.get("head_starts") is not None:
        with _located(f"{where}, head_starts"):
            if game.get("position"):
                raise Fault("'position' has all the ducats and points, so leave 'head_starts' out")
            give_head_starts(notation.rules, referee.state, game["head_starts"])
    with _located(f"{where}, position"):
        position = position_in(game)
        with referee.without(*[GAME_START, ROUND_START] * bool(position)):
            referee.advance()
        if position:
            set_position(notation, referee.state, position)
        board = Board(notation, referee.state, position)
    log = GameLog(notation, referee, *read_players(game, variant.players), bool(position))
    for number, entry in enumerate(game["rounds"], first := max(1, int(referee.state.round_number))):
        with _located(where, number):
            if number > first:
                _open_next_round(referee)
                board = Board(notation, referee.state, {})
            log.rounds.append(RoundLog(board, watched, refilled=number == first and "rooms" in position))
            try:
                _play_round(notation, referee, entry, log.rounds[-1])
            except RuleFails as failure:
                if not (watched and log.rounds[-1].unfinished and entry is game["rounds"][-1]):
                    raise
                log.failure = str(failure)
                return log
    with _located(where, number):
        _check_ending(notation, game, referee.state)
    return log


@contextmanager
def _located(where: str, round_number: int | None = None) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        place = where + (f", round {round_number}" if round_number else "")
        place += f", move {fault.move_number}" if fault.move_number else ""
        raise RecordError(f"{place}: {fault}", round_number, fault.move_number) from None


def _variant(rules: object, where: str) -> Variant:
    with suppress(VariantError, TypeError, ValueError):  # read again below, for a message that says where
        return _variant_from_json(json.dumps(fields.mapping(rules, "'rules'")))
    try:
        return variant_from_rules(fields.mapping(rules, "'rules'"), where=f"{where}, rules")
    except VariantError as error:
        raise RecordError(str(error)) from None


@functools.lru_cache(maxsize=32)
def _variant_from_json(rules: str) -> Variant:
    """The games of one file mostly share their rules."""
    return variant_from_rules(json.loads(rules))


def _open_next_round(referee: Referee) -> None:
    state = referee.state
    if referee.phase == OVER:
        ended = "max_rounds was reached" if state.condition == UNFINISHED else "a rule ended it"
        cause = ended if state.winner == NOBODY else f"{seat_name(state.winner)} won"
        raise Fault(f"the game is already over: {cause} in round {state.round_number}")
    if referee.phase != BETWEEN_ROUNDS:
        raise Fault(f"round {state.round_number} is unfinished, so no round can follow it")
    referee.advance()


def _play_round(notation: Notation, referee: Referee, entry: Any, log: RoundLog) -> None:
    state, given = referee.state, fields.known_keys(entry, "a round", fields.ROUND_KEYS)
    log.unfinished = given.get("unfinished") is not None and fields.flag(given["unfinished"], "'unfinished'")
    _check_keys(entry, given, log)
    script = Script(notation, given, log)
    try:
        _play_phases(notation, referee, script, log)
    except RunsOut:
        counts = {key: len(given.get(key) or ()) for key in ("moves", "market")} | {"seals": bool(given.get("seals"))}
        if not log.unfinished or any(log.steps.count(key) < count for key, count in counts.items()):
            raise
    script.check_used()
    if given.get("ducats") is not None:
        _check_purses(given["ducats"], purses_of(notation.rules, state))
    if given.get("points") is not None:
        _check_points(given["points"], points_of(notation.rules, state))


def _play_phases(notation: Notation, referee: Referee, script: Script, log: RoundLog) -> None:
    """An unfinished round goes as far as its keys do."""
    state, given = referee.state, script.given
    is_dealt = not log.unfinished or log.refilled or given.get("seals") is not None
    script.follow(referee)
    if referee.phase == NAMING:
        log.naming = log.snapshot(state)
        log.steps += ["first"] * (given.get("first") is not None)
    if is_dealt or given.get("first") is not None:
        find_first_player(referee, given.get("first"))
        script.follow(referee)
    if is_dealt:
        log.undealt = None if log.refilled else log.snapshot(state)
        deal_and_draft(notation, referee, script, log)
    if referee.phase in (PLACING, SCORING):
        log.opening = log.snapshot(state)
        texts = given.get("moves") or () if log.unfinished else given["moves"]
        _play_moves(notation, referee, fields.items(texts, "'moves'"), script, log)
    while referee.phase == SCORING:
        referee.advance()
        script.follow(referee)
    _play_market(notation, referee, script, log)
    if notation.has_written_rules and log.unfinished:  # a question may fail as the next choices are listed
        referee.choices()
        state.written.journal_length = 0
        script.follow(referee)


def _check_keys(entry: Mapping[Any, Any], given: Mapping[str, Any], log: RoundLog) -> None:
    if log.refilled and given.get("seals"):
        raise Fault("'position' says what lies on the rooms after this round's refill, so leave 'seals' out")
    has_begun = not log.unfinished or any(given.get(key) for key in ("packs", "picks", "moves"))
    if has_begun and not log.refilled and ("seals" not in given or (log.unfinished and given["seals"] is None)):
        raise fields.missing(entry, "seals")
    # No picks means unknown hands, so a slip in this key would pass in silence.
    if "picks" not in given and not log.unfinished:
        others = {key: None for key in entry if not fields.known_keys({key: None}, "a round", fields.ROUND_KEYS)}
        if given.get("packs") is not None or fields.lookalike(others, "picks"):
            raise fields.missing(others, "picks")
    if "moves" not in given and not log.unfinished:
        raise fields.missing(entry, "moves")


def _play(
    notation: Notation, referee: Referee, key: str, texts: Sequence[Any], script: Script, log: RoundLog
) -> tuple[list[int], str]:
    """The counts of legal choices, and what is wrong with the next text if the phase goes on."""
    phase, wanted, counts = referee.phase, [], list[int]()
    made, hands = (log.moves, log.unknown_hands) if key == "moves" else (log.orders, None)
    with suppress(IllegalMove):  # an earlier fault comes first
        for text in texts:
            wanted.append(notation.read(phase, text))
    payments = read_payments(notation.rules, script.given.get("deals"), len(texts)) if key == "moves" else {}
    while referee.phase == phase:
        try:
            pay(notation.rules, referee.state, paid := payments.get(len(made), 0))
        except IllegalMove as error:
            return counts, str(error)
        until = min((place for place in payments if place > len(made)), default=None)
        chosen, listed_then = referee.play(wanted[len(made) : until])
        made += [choice + paid for choice in chosen[:1]] + chosen[1:]
        counts += listed_then
        log.steps += [key] * len(chosen)
        script.follow(referee)
        if not chosen:
            break
    if referee.phase == phase and len(made) < len(texts):
        try:
            find_choice(notation, referee.state, texts[len(made)], hands and hands.after(len(made)))
        except IllegalMove as error:
            return counts, f"{fields.shown(texts[len(made)])}: {error}"
    return counts, ""


def _play_moves(notation: Notation, referee: Referee, texts: Sequence[Any], script: Script, log: RoundLog) -> None:
    counts, objection = _play(notation, referee, "moves", texts, script, log)
    legal = script.given.get("legal")
    if objection:
        raise Fault(objection, len(log.moves) + 1)
    if len(log.moves) < len(texts):
        raise Fault(f"every slot is filled after move {len(log.moves)}, but 'moves' lists {len(texts)}")
    if referee.phase == PLACING and not log.unfinished:
        free = [slot + 1 for slot in each(referee.state.free_slots)]
        still = f"slot {free[0]} is" if len(free) == 1 else f"slots {listed(free)} are"
        raise Fault(
            f"the round stops after {counted(len(log.moves), 'move')}, but {still} still free; "
            'if the game stopped there, give the round "unfinished": true'
        )
    if legal is not None:
        if log.unknown_hands and not log.unknown_hands.are_known():
            raise Fault("'legal' cannot be checked while a hand is unknown; leave it out")
        _check_choices(fields.items(legal, "'legal'"), counts)


def _play_market(notation: Notation, referee: Referee, script: Script, log: RoundLog) -> None:
    market, unfinished, orders = script.given.get("market"), log.unfinished, log.orders
    texts = None if market is None else fields.items(market, "'market'")
    if referee.phase != MARKET:
        if texts:
            cause = "the game is over" if referee.phase == OVER else "the round has not been scored"
            cause = cause if notation.rules.has_market else "these rules have none"
            raise Fault(f"'market' lists choices, but no market follows: {cause}")
        return
    if texts is None:
        texts = [] if unfinished else ["pass"] * notation.variant.players
    _, objection = _play(notation, referee, "market", texts, script, log)
    if objection:
        raise Fault(f"choice {len(orders) + 1} in 'market', {objection}")
    if len(orders) < len(texts):
        raise Fault(f"the market is over after {counted(len(orders), 'choice')}, but 'market' lists {len(texts)}")
    if referee.phase == MARKET and not unfinished:
        raise Fault(f"'market' lists {counted(len(texts), 'choice')}, but {seat_name(referee.state.turn)} has one too")


def _check_choices(claims: Sequence[Any], choices: list[int]) -> None:
    if len(claims) != len(choices):
        raise Fault(f"'legal' has {counted(len(claims), 'number')} for {counted(len(choices), 'move')}")
    for number, (claim, actual) in enumerate(zip(claims, choices, strict=True), 1):
        if (claimed := fields.whole(claim, "each entry of 'legal'")) != actual:
            raise Fault(f"'legal' counts {claimed} choices before move {number}, but the rules give {actual}")


def _check_purses(claims: object, purses: tuple[int, ...]) -> None:
    for seat, claim in enumerate(fields.by_seat(claims, "ducats", len(purses))):
        if (claimed := fields.whole(claim, "each entry of 'ducats'")) != purses[seat]:
            raise Fault(f"'ducats' gives {seat_name(seat)} {claimed}, but the play leaves {purses[seat]}")


def _check_points(claims: object, points: tuple[Mapping[str, int], ...]) -> None:
    for seat, claimed in enumerate(fields.points_by_seat(claims, len(points))):
        for area in AREAS:
            said, actual = claimed.get(area, 0), points[seat].get(area, 0)
            if said != actual:
                raise Fault(f"'points' gives {seat_name(seat)} {said} in {area}, but the play gives {actual}")


def _check_ending(notation: Notation, claims: Mapping[str, Any], state: State) -> None:
    won, how = ending_of(notation, state)
    actual = f"{seat_name(won - 1)} won by {how}" if won else "nobody has won"
    if "winner" in claims:
        winner = None if claims["winner"] is None else fields.whole(claims["winner"], "'winner'")
        if winner != won:
            raise Fault(f"'winner' is {fields.shown(winner)}, but {actual}")
    if claims.get("winners") is not None:
        winners = sorted(
            fields.whole(seat, "each of 'winners'") for seat in fields.items(claims["winners"], "'winners'")
        )
        if winners != list(winners_of(state)):
            raise Fault(f"'winners' is {winners}, but the play gives {list(winners_of(state))}")
    if "condition" in claims:
        condition = claims["condition"]
        if condition is not None:
            condition = fields.one_of(condition, "'condition'", notation.conditions)
        # games.csv says `unfinished` where a record says null.
        if (condition or "unfinished") != (how or "unfinished"):
            raise Fault(f"'condition' is {fields.shown(condition)}, but {actual}")
