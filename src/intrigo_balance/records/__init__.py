"""Game records: from a file to games that the engine has played again, move by move.

`files` reads records with `lines` and `parsing`. `fields` reads the keys of one, `checking` plays it on the
engine, and `watching` notes what a drawing needs, as the plain data of `game`. A game may start from a `position`,
with cards on the `board` and with `unknown_hands`. A `table` is a game in progress, and `decisions` walks through one.
"""

from intrigo_balance.records.checking import check_record
from intrigo_balance.records.decisions import Decision
from intrigo_balance.records.faults import RecordError
from intrigo_balance.records.fields import FORMAT
from intrigo_balance.records.files import check_file, read_records, record_at
from intrigo_balance.records.game import (
    MarketChoice,
    Outcome,
    Palace,
    PlayedMove,
    Player,
    ReplayedGame,
    ReplayedRound,
    Room,
    ScoredRoom,
    Slot,
)
from intrigo_balance.records.notation import IllegalMove
from intrigo_balance.records.table import Hand, Table

__all__ = [
    "FORMAT",
    "Decision",
    "Hand",
    "IllegalMove",
    "MarketChoice",
    "Outcome",
    "Palace",
    "PlayedMove",
    "Player",
    "RecordError",
    "ReplayedGame",
    "ReplayedRound",
    "Room",
    "ScoredRoom",
    "Slot",
    "Table",
    "check_file",
    "check_record",
    "read_records",
    "record_at",
]
