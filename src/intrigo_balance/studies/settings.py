"""The options that all studies share, checked before any game is played."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from intrigo_balance.catalog.bots import parse_bots
from intrigo_balance.catalog.effort import effort_named
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup, rotations_of, wave_games
from intrigo_balance.variant import Variant

MOST_GAMES = 10**9
MOST_JOBS = 1_024
LARGEST_SEED = 2**62


def whole_number(number: object, option: str, low: int, high: int) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not low <= int(number) <= high:
        raise InputError(f"{option} must be a whole number from {low:,} to {high:,}, not {number!r}.")
    return int(number)


@dataclass(frozen=True)
class Settings:
    effort: str = "normal"
    games: int | None = None
    seed: int = 0
    bots: str | Sequence[str] = "greedy"

    def __post_init__(self) -> None:
        object.__setattr__(self, "effort", effort_named(self.effort).name)
        object.__setattr__(self, "seed", whole_number(self.seed, "--seed", 0, LARGEST_SEED))
        if self.games is not None:
            object.__setattr__(self, "games", whole_number(self.games, "--games", 1, MOST_GAMES))

    def matchup(self, variant: Variant, bots: str | Sequence[str] | None = None, keeps_rows: bool = False) -> Matchup:
        """The games for `variant`, with these settings' bots unless others are named."""
        specs, effort = (
            parse_bots(self.bots if bots is None else bots, variant.players, variant.label),
            effort_named(self.effort),
        )
        rotations = rotations_of(specs)
        games = math.ceil(self.games / rotations) * rotations if self.games else wave_games(specs, effort)
        return Matchup(variant, specs, games, effort, self.seed, self.seed, keeps_rows)

    def one_against_many(self, variant: Variant, one: str, many: str) -> Matchup:
        """One bot at a table of another kind, in every seat rotation. Its wins are `bot_1_wins`."""
        return self.matchup(variant, [one] + [many] * (variant.players - 1))
