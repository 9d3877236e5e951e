"""Game records: from a file to games that the engine has played again, move by move.

`files` reads records with `lines` and `parsing`. `fields` reads the keys of one, `checking` plays it on the
engine, and `watching` notes what a drawing needs, as the plain data of `game`.
"""

from intrigo_balance.rules.records.checking import check_record
from intrigo_balance.rules.records.faults import RecordError
from intrigo_balance.rules.records.fields import FORMAT
from intrigo_balance.rules.records.files import check_file, read_records, record_at
from intrigo_balance.rules.records.game import (
    Outcome,
    PlayedMove,
    ReplayedGame,
    ReplayedRound,
    Room,
    ScoredRoom,
    Slot,
)

__all__ = [
    "FORMAT",
    "Outcome",
    "PlayedMove",
    "RecordError",
    "ReplayedGame",
    "ReplayedRound",
    "Room",
    "ScoredRoom",
    "Slot",
    "check_file",
    "check_record",
    "read_records",
    "record_at",
]
