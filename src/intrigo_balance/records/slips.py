"""Keys of a record that look like a slip. Readers pass over keys that they do not know, so a slip would go unseen."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from intrigo_balance.catalog.hints import bare, closest
from intrigo_balance.catalog.words import quoted
from intrigo_balance.records import fields
from intrigo_balance.records.board import CARD_KEYS
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.position import ROOM_KEYS
from intrigo_balance.variant import Variant

# Those that this tool writes, and harmless ones that look like a real key.
_NOTES = {"the game": ("game", "bots", "fingerprint", "seed", "seat", "name"), "a round": ("round",)}
_PLACES = {
    "the game": ("format", *fields.GAME_KEYS),
    "a round": fields.ROUND_KEYS,
    "'position'": fields.POSITION_KEYS,
    "a card of 'position'": CARD_KEYS,
    "a room of 'position'": ROOM_KEYS,
}
_ONLY_IN_RULES = "; rules count only within 'rules'"
_OTHER_WORDS = {
    "hands": "picks", "hand": "picks", "coins": "ducats", "purses": "ducats", "score": "points", "scores": "points",
    "variant": "rules", "extends": "rules", "houserules": "rules", "start": "position", "firstplayer": "first",
}  # fmt: skip


def slips_in(record: Mapping[str, Any]) -> Iterator[str]:
    """One kind of slip gives the same words wherever it is. What is plainly faulty is left to the checking."""
    with suppress(Fault):
        yield from _slips(record, "the game")
        game = fields.given_keys(record, "a game", fields.GAME_KEYS)
        for entry in fields.items(game.get("rounds", ()), "'rounds'"):
            yield from _slips(entry, "a round")
        if not isinstance(position := game.get("position", {}), Mapping):
            yield "'position' is no object in { }, so that key is passed over"
        yield from _slips(position, "'position'")
        given = fields.given_keys(position, "'position'", ("cards", "rooms"))
        for card in fields.items(given.get("cards", ()), "'cards'"):
            yield from _slips(card, "a card of 'position'")
        rooms = given.get("rooms", ())
        for room in rooms.values() if isinstance(rooms, Mapping) else fields.items(rooms, "'rooms'"):
            yield from _slips(room, "a room of 'position'")


def lost_rules(record: Mapping[str, Any]) -> Iterator[str]:
    """The slips that would have a game judged under other rules, or from another start, than those that it names."""
    has_rules = "rules" in map(bare, record)
    for key in record:
        advice = _advice(key, "the game") or ""
        names_other_rules = "'rules'" in advice and not has_rules and record[key] != "standard"
        # The moves show how many `players` there are, and people put the names there.
        if bare(key) != "players" and (names_other_rules or advice == _ONLY_IN_RULES or "'position'" in advice):
            yield f"the key {quoted(key)} of the game is passed over{advice}"
    yield from (slip for slip in slips_in(record) if "'position' is passed over" in slip)


def _slips(entries: object, place: str) -> Iterator[str]:
    for key in entries if isinstance(entries, Mapping) else ():
        if isinstance(key, str) and (advice := _advice(key, place)) is not None:
            yield f"the key {quoted(key)} of {place} is passed over{advice}"


@functools.lru_cache(maxsize=1024)
def _advice(key: str, place: str) -> str | None:
    """None for a known key, and for one that looks like a note."""
    word, known = bare(key), _PLACES[place]
    if word in map(bare, known) or word in _NOTES.get(place, ()):
        return None
    if _OTHER_WORDS.get(word) in known:
        return f"; did you mean '{_OTHER_WORDS[word]}'?"
    for home in ("the game", "a round", "'position'") if " of " not in place else ():
        if word in map(bare, _PLACES[home]) and word not in map(bare, _rule_keys()):
            return f"; it belongs to {home}"
    is_rule = bare(key.partition(".")[0]) in map(bare, _rule_keys())
    if not is_rule and (guess := closest(key, known, 0.75)):
        return f"; did you mean '{guess}'?"
    if is_rule or closest(key, _rule_keys(), 0.85):
        return _ONLY_IN_RULES
    return "" if "position" in place else None  # a position holds no notes, and every key of it changes the game


@functools.cache
def _rule_keys() -> Sequence[str]:
    """The sections of the rules, and the keys within them."""
    rules = Variant().rules()
    inner = (key for section in rules.values() if isinstance(section, Mapping) for key in section)
    return [*rules, *inner, "cards", "market", "scoring", "board"]
