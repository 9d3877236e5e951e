"""The players' real names and colours. They change how a game is shown, and never what happened in it."""

from collections.abc import Mapping
from typing import Any

from intrigo_balance.catalog.game import FAMILIES
from intrigo_balance.catalog.text import LONGEST_NAME, one_line
from intrigo_balance.records import fields
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.game import Player


def read_players(game: Mapping[str, Any], seats: int) -> tuple[tuple[Player, ...], list[str]]:
    """Also says why a key was passed over. Release 1.0 ignored both keys, so neither can make a record faulty."""
    names: list[str | None] = [None] * seats
    colours, causes = list(FAMILIES[:seats]), []
    try:
        if game.get("names") is not None:
            names = [_name(name) for name in fields.by_seat(game["names"], "names", seats)]
    except Fault as fault:
        causes.append(str(fault))
    try:
        if game.get("colours") is not None:
            colours = _colours(game["colours"], seats)
    except Fault as fault:
        causes.append(str(fault))
    return tuple(map(Player, colours, names)), causes


def _name(given: object) -> str | None:
    if given is not None and not isinstance(given, str):
        raise Fault(f"each entry of 'names' must be text, not {fields.shown(given)}")
    if len(name := " ".join((given or "").split())) > LONGEST_NAME:
        raise Fault(f"each entry of 'names' may have up to {LONGEST_NAME} letters")
    return one_line(name) or None


def _colours(given: object, seats: int) -> list[str]:
    typed = fields.by_seat(given, "colours", seats)
    colours = [fields.one_of(colour, "each entry of 'colours'", FAMILIES) for colour in typed]
    if len(set(colours)) < seats:
        raise Fault("'colours' gives two seats the same one")
    return colours
