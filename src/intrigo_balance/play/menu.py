"""What the dialog of games offers: opponents, the usual start for the form of a position, and the saved games."""

from collections.abc import Iterable
from typing import Any

from intrigo_balance.catalog.game import FAMILIES
from intrigo_balance.catalog.words import listed
from intrigo_balance.language.values import NUMBER
from intrigo_balance.play.narration import Narrator
from intrigo_balance.play.opponents import STRENGTHS, Opponents
from intrigo_balance.play.saves import DamagedSave, LaterSave, Save, SaveFile
from intrigo_balance.play.table_view import Json
from intrigo_balance.records.memories import possible_words
from intrigo_balance.records.notation import Notation, notation_of
from intrigo_balance.records.players import read_players
from intrigo_balance.records.prompts import word_for
from intrigo_balance.variant import Variant


def menu_view(variant: Variant, opponents: Opponents, bots: str, files: Iterable[SaveFile]) -> Json:
    """`bots` are the opponents that are chosen at first."""
    strengths = opponents.strengths.items()
    return {
        "strengths": [{"bots": bots, "label": label, "about": about} for bots, (label, about) in strengths],
        "bots": bots,
        "colours": FAMILIES,
        "purses": variant.starting_purses,
        "ducatsPerRoom": variant.money.ducats_per_room,
        "memories": _memories(notation_of(variant)),
        "games": [{"name": file.name, **listing} for file in files if (listing := _listing(file, variant, opponents))],
    }


def _memories(notation: Notation) -> list[Json]:
    return [
        {
            "rule": memory.rule,
            "name": memory.name,
            "index": memory.index,
            "keys": [word for key in memory.keys if (word := word_for(notation, key))],
            "words": list(possible_words(notation, memory)),
            "takesNumbers": NUMBER in memory.type,
            "start": word_for(notation, memory.start, memory.is_yes_or_no),
        }
        for memory in notation.program.memories
    ]


def _listing(file: SaveFile, variant: Variant, opponents: Opponents) -> Json | None:
    try:
        save = file.read()
        if save.seating and not opponents.allows(save.seating.bots):
            return None
        return {"when": f"{file.saved_at().astimezone():%d %b, %H:%M}", "over": save.over, **_told(save, variant)}
    except LaterSave:
        return None
    except (DamagedSave, LookupError, TypeError, AttributeError):  # the record has not been checked
        return {"when": file.name, "over": False, "who": "A damaged save", "standing": "Open it to keep what is sound"}


def _told(save: Save, variant: Variant) -> Json:
    record, seating = save.record, save.seating
    narrator = Narrator(read_players(record, variant.players)[0], seating.seat if seating else None)
    if seating:
        labels = dict.fromkeys(STRENGTHS.get(bots, ("other bots",))[0] for bots in seating.bots.split(","))
        who = f"You, as {narrator.colour(seating.seat)}, against {listed(labels)}"
    else:
        who = listed(map(narrator.name, range(1, variant.players + 1)))
    position: Any = record.get("position") or {}
    number = len(record["rounds"]) + position.get("round", 1) - 1
    winners = listed(map(narrator.name, record.get("winners") or filter(None, [record.get("winner")])))
    standing = f"{winners or 'Nobody'} won in round {number}" if save.over else f"In round {number}"
    return {"who": who, "standing": narrator.sentence(standing)}
