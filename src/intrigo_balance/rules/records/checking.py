"""Plays a record on the engine, and holds it to all that it claims."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from intrigo_balance.catalog.game import AREAS, CONDITIONS
from intrigo_balance.native.bits import each
from intrigo_balance.native.record import new
from intrigo_balance.rules.notation import IllegalMove, find_move, legal_moves, seat_name
from intrigo_balance.rules.records import fields
from intrigo_balance.rules.records.dealing import draft_hands, lay_seals
from intrigo_balance.rules.records.faults import Fault, RecordError
from intrigo_balance.rules.records.game import PlayedMove, ReplayedGame, ReplayedRound
from intrigo_balance.rules.records.watching import (
    card_names,
    points_of,
    purses_of,
    room_of,
    slots_of,
    watch_move,
    watch_scoring,
)
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.setup import rules_of, set_up
from intrigo_balance.rules.state import NOBODY, OVER, PLACING, Rules, State
from intrigo_balance.variant import Variant, VariantError, variant_from_rules
from intrigo_balance.variant.wording import counted, listed

_GAME_KEYS = ("rules", "rounds", "winner", "condition")
_ROUND_KEYS = ("seals", "packs", "picks", "moves", "legal", "ducats", "points")


def check_record(record: Mapping[str, Any], where: str) -> ReplayedGame:
    """The game that `record` describes. Raises `RecordError`, with a message that starts with `where`."""
    with _located(where):
        fields.check_format(record)
        game = fields.known_keys(record, "a game", _GAME_KEYS)
        # No rules means the standard ones, so a slip in this key would pass in silence.
        if "rules" not in game and fields.lookalike(record, "rules"):
            raise fields.missing(record, "rules")
        variant = _variant(game.get("rules", {}), where)
        if "rounds" not in game:
            raise fields.missing(record, "rounds")
        if not fields.items(game["rounds"], "'rounds'"):
            raise Fault("'rounds' is empty; a game has at least one round")
    rules, state = rules_of(variant), new(State)
    set_up(rules, state)
    rounds = []
    for number, entry in enumerate(game["rounds"], 1):
        with _located(where, number):
            rounds.append(_play_round(rules, state, entry))
    winner = None if state.winner == NOBODY else int(state.winner) + 1
    condition = CONDITIONS[state.condition] if winner else None
    replayed = ReplayedGame(variant, tuple(rounds), winner, condition, bool(state.phase == OVER))
    with _located(where, len(rounds)):
        _check_ending(game, replayed)
    return replayed


@contextmanager
def _located(where: str, round_number: int | None = None) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        place = where + (f", round {round_number}" if round_number else "")
        place += f", move {fault.move_number}" if fault.move_number else ""
        raise RecordError(f"{place}: {fault}", round_number, fault.move_number) from None


def _variant(rules: object, where: str) -> Variant:
    try:
        return variant_from_rules(fields.mapping(rules, "'rules'"), where=f"{where}, rules")
    except VariantError as error:
        raise RecordError(str(error)) from None


def _play_round(rules: Rules, state: State, entry: Any) -> ReplayedRound:
    if state.phase == OVER:
        cause = "max_rounds was reached" if state.winner == NOBODY else f"{seat_name(state.winner)} won"
        raise Fault(f"the game is already over: {cause} in round {state.round_number}")
    given = fields.known_keys(entry, "a round", _ROUND_KEYS)
    for key in ("seals", "picks", "moves"):
        if key not in given:
            raise fields.missing(entry, key)
    open_round(rules, state)
    lay_seals(rules, state, given["seals"])
    draft_hands(rules, state, given["picks"], given.get("packs"))
    rooms = tuple(room_of(state, room) for room in range(rules.rooms))
    opening_purses = purses_of(rules, state)
    hands = tuple(card_names(rules, hand) for hand in state.hands[: rules.players])
    moves = _play_moves(rules, state, fields.items(given["moves"], "'moves'"), given.get("legal"))
    slots = slots_of(rules, state, moves)
    scoring = watch_scoring(rules, state)
    played = ReplayedRound(
        number=int(state.round_number),
        first_player=int(state.first_player) + 1,
        rooms=rooms,
        opening_purses=opening_purses,
        hands=hands,
        moves=moves,
        slots=slots,
        scoring=scoring,
        purses=purses_of(rules, state),
        points=points_of(rules, state),
    )
    if given.get("ducats") is not None:
        _check_purses(given["ducats"], played.purses)
    if given.get("points") is not None:
        _check_points(given["points"], played.points)
    return played


def _play_moves(rules: Rules, state: State, texts: Sequence[Any], legal: object) -> tuple[PlayedMove, ...]:
    moves, choices = [], []
    for number, text in enumerate(texts, 1):
        if state.phase != PLACING:
            raise Fault(f"every slot is filled after move {number - 1}, but 'moves' lists {len(texts)}")
        if legal is not None:
            choices.append(len(legal_moves(rules, state)))
        try:
            move = find_move(rules, state, text)
        except IllegalMove as error:
            raise Fault(f"{fields.shown(text)}: {error}", number) from None
        moves.append(watch_move(rules, state, move))
    if state.phase == PLACING:
        free = [slot + 1 for slot in each(state.free_slots)]
        still = f"slot {free[0]} is" if len(free) == 1 else f"slots {listed(free)} are"
        raise Fault(f"the round stops after {counted(len(moves), 'move')}, but {still} still free")
    if legal is not None:
        _check_choices(fields.items(legal, "'legal'"), choices)
    return tuple(moves)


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
    for seat, claim in enumerate(fields.by_seat(claims, "points", len(points))):
        claimed: dict[str, int] = {}
        for typed, number in fields.mapping(claim, "each entry of 'points'").items():
            if (area := fields.one_of(typed, "an area in 'points'", AREAS)) in claimed:
                raise Fault(f"'points' names {area} twice for {seat_name(seat)}; keep one")
            claimed[area] = fields.whole(number, f"{area} in 'points'")
        for area in AREAS:
            said, actual = claimed.get(area, 0), points[seat].get(area, 0)
            if said != actual:
                raise Fault(f"'points' gives {seat_name(seat)} {said} in {area}, but the play gives {actual}")


def _check_ending(claims: Mapping[str, Any], game: ReplayedGame) -> None:
    actual = f"{seat_name(game.winner - 1)} won by {game.condition}" if game.winner else "nobody has won"
    if "winner" in claims:
        winner = None if claims["winner"] is None else fields.whole(claims["winner"], "'winner'")
        if winner != game.winner:
            raise Fault(f"'winner' is {fields.shown(winner)}, but {actual}")
    if "condition" in claims:
        condition = claims["condition"]
        if condition is not None:
            condition = fields.one_of(condition, "'condition'", CONDITIONS)
        # games.csv says `unfinished` where a record says null.
        if (condition or "unfinished") != (game.condition or "unfinished"):
            raise Fault(f"'condition' is {fields.shown(condition)}, but {actual}")
