"""What players want of a house rule: the aims that have a name, and the changes that nobody wants."""

from typing import Literal

Side = Literal[1, -1]  # up or down

NAMED_AIMS: dict[str, tuple[str, Side]] = {
    "shorter": ("minutes", -1),
    "longer": ("minutes", 1),
    "more_coin_fights": ("coin_fight", 1),
    "more_hiring": ("hires", 1),
    "fairer_seats": ("seat_gap", -1),
    "less_kingmaking": ("kingmaker", -1),
    "more_comebacks": ("early_trailer_wins", 1),
    "closer_finishes": ("close_finish", 1),
    "both_ways_to_win": ("ways_gap", -1),
}

# As a side effect, such a change is a cost. So is a share of the wins that moves away from a fair one.
UNWELCOME: dict[str, Side] = {
    "unfinished": 1, "won_by_tie_break": 1, "kingmaker": 1, "close_finish": -1, "early_leader_wins": 1,
    "early_trailer_wins": -1, "bank_ran_dry": 1, "minutes": 1,
}  # fmt: skip
