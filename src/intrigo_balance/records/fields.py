"""The keys and values of a record, read as a person may have typed them."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from intrigo_balance import numerals
from intrigo_balance.catalog.game import AREAS
from intrigo_balance.catalog.hints import bare, closest, did_you_mean
from intrigo_balance.catalog.words import counted, listed, quoted
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.notation import seat_name
from intrigo_balance.variant.kinds import scalar_text

FORMAT = 1
GAME_KEYS = ("rules", "names", "colours", "head_starts", "position", "rounds", "winner", "winners", "condition")
ROUND_KEYS = (
    "first",
    "seals",
    "packs",
    "picks",
    "moves",
    "deals",
    "market",
    "answers",
    "luck",
    "unfinished",
    "legal",
    "ducats",
    "points",
)
POSITION_KEYS = (
    "round", "first", "door", "ducats", "points", "piles", "rooms",
    "cards", "turn", "turns_taken", "held", "boosted", "scoring_start", "remembers",
)  # fmt: skip


def known_keys(value: object, what: str, keys: Sequence[str]) -> dict[str, Any]:
    """The entries of an object under `keys`, in any letter case. Other keys are left for other readers."""
    found = {}
    for typed, entry in mapping(value, what).items():
        if isinstance(typed, str) and (key := typed if typed in keys else _spelled(typed, tuple(keys))):
            if key in found:
                raise Fault(f"the key '{key}' is given twice; keep one")
            found[key] = entry
    return found


@functools.lru_cache(maxsize=1024)
def _spelled(typed: str, keys: tuple[str, ...]) -> str | None:
    return next((key for key in keys if bare(key) == bare(typed)), None)


def given_keys(value: object, what: str, keys: Sequence[str]) -> dict[str, Any]:
    """As `known_keys`, where null means the same as leaving the key out."""
    return {key: entry for key, entry in known_keys(value, what, keys).items() if entry is not None}


def lookalike(value: Mapping[Any, Any], key: str) -> str | None:
    """A key of `value` that may be a slip for the absent `key`."""
    return closest(key, (typed for typed in value if isinstance(typed, str)))


def missing(value: Mapping[Any, Any], key: str) -> Fault:
    slip = lookalike(value, key)
    return Fault(f"the key '{key}' is missing" + (f"; is {quoted(slip)} meant for it?" if slip else ""))


def check_format(record: object) -> None:
    found = known_keys(record, "a game", ["format"])
    if "format" not in found:
        raise Fault(f"the key 'format' is missing; a game starts with {{\"format\": {FORMAT}, ...")
    number = whole(found["format"], "'format'")
    if number != FORMAT:
        advice = "; a newer intrigo-balance may read it" if number > FORMAT else ""
        raise Fault(f"this record is in format {number}, and this release reads format {FORMAT}{advice}")


def mapping(value: object, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise Fault(f"{what} must be an object in {{ }}, not {shown(value)}")
    return value


def items(value: object, what: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise Fault(f"{what} must be a list in [ ], not {shown(value)}")
    return value


def by_seat(value: object, key: str, players: int) -> Sequence[Any]:
    entries = items(value, f"'{key}'")
    if len(entries) != players:
        found = counted(len(entries), "entry", "entries")
        raise Fault(f"'{key}' has {found}, but needs one for each of the {players} seats")
    return entries


def whole(value: object, what: str) -> int:
    if type(value) is int and 0 <= value < 10**15:
        return value
    if (number := numerals.whole(scalar_text(value) or "")) is None or not 0 <= number < 10**15:
        raise Fault(f"{what} must be a whole number, not {shown(value)}")
    return number


def between(value: object, what: str, least: int, most: int) -> int:
    if not least <= (number := whole(value, what)) <= most:
        raise Fault(f"{what} must be from {least} to {most:,}, not {number:,}")
    return number


def flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        return one_of(value, what, ("true", "false")) == "true"
    return value


def points_by_seat(value: object, players: int) -> Iterator[dict[str, int]]:
    for seat, entry in enumerate(by_seat(value, "points", players)):
        points: dict[str, int] = {}
        for typed, number in mapping(entry, "each entry of 'points'").items():
            if (area := one_of(typed, "an area in 'points'", AREAS)) in points:
                raise Fault(f"'points' names {area} twice for {seat_name(seat)}; keep one")
            points[area] = whole(number, f"{area} in 'points'")
        yield points


def one_of(value: object, what: str, names: Sequence[str]) -> str:
    if isinstance(value, str) and value in names:
        return value
    typed = bare(value) if isinstance(value, str) else ""
    for name in names:
        if bare(name) == typed:
            return name
    hint = did_you_mean(closest(typed, names))
    raise Fault(f"{what} must be {listed(names, 'or')}, not {shown(value)}{hint}")


def shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return quoted(value)
    return scalar_text(value) or ("an object" if isinstance(value, Mapping) else "a list")
