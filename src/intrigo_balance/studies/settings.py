"""The options that all studies share, checked before any game is played."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from numbers import Integral

from intrigo_balance.catalog.bots import DEFAULT_BOTS, Bots, BotSpec, bot_names, effort_for, parse_bots
from intrigo_balance.catalog.effort import Effort, effort_named
from intrigo_balance.catalog.metrics import HEADLINE, Metric, metric_named
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup, rotations_of, wave_games
from intrigo_balance.variant import Variant

MOST_GAMES = 10**7
MOST_GROUPS = 20_000  # the counters of each take some 10 kB
MOST_JOBS = 1_024
LARGEST_SEED = 2**62


def whole_number(number: object, option: str, low: int, high: int) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not low <= int(number) <= high:
        raise InputError(f"{option} must be a whole number from {low:,} to {high:,}, not {number!r}.")
    return int(number)


def most_games(bots: tuple[BotSpec, ...], effort: Effort) -> int:
    """Slow bots play in small groups, and the counters of all groups stay in memory."""
    return min(MOST_GAMES, MOST_GROUPS // effort.groups * wave_games(bots, effort))


def read_focus(names: object, variants: Sequence[Variant]) -> tuple[Metric, ...]:
    """One name or several, each of which may be a list with commas. New cards and written rules have metrics too."""
    given = [] if names is None else [names] if isinstance(names, str) else names
    if not isinstance(given, Collection) or not all(isinstance(name, str) for name in given):
        raise InputError(f"focus takes the name of a metric, or a list of names, not {names!r}.")
    texts = [text.strip() for name in given for text in name.split(",")]
    return tuple(dict.fromkeys(metric_named(text, "--focus", variants) for text in texts))


@dataclass(frozen=True)
class Settings:
    effort: str = "normal"
    games: int | None = None
    seed: int = 0
    bots: str | Sequence[str] = DEFAULT_BOTS
    focus: tuple[Metric, ...] = ()
    aimed_at: tuple[Metric, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "effort", effort_named(self.effort).name)
        object.__setattr__(self, "bots", bot_names(self.bots))
        object.__setattr__(self, "seed", whole_number(self.seed, "--seed", 0, LARGEST_SEED))
        if self.games is not None:
            object.__setattr__(self, "games", whole_number(self.games, "--games", 1, MOST_GAMES))

    @property
    def headline(self) -> list[Metric]:
        """The figures that were asked about, and then the usual ones."""
        return list(dict.fromkeys([*self.focus, *self.aimed_at, *HEADLINE]))

    def matchup(self, variant: Variant, bots: Bots | None = None, keeps_rows: bool = False) -> Matchup:
        """The games for `variant`, with these settings' bots unless others are named."""
        specs = parse_bots(self.bots if bots is None else bots, variant.players, variant.label)
        effort = effort_for(specs, self.effort)
        rotations = rotations_of(specs)
        games = math.ceil(self.games / rotations) * rotations if self.games else wave_games(specs, effort)
        if self.games and self.games > (most := most_games(specs, effort)):
            raise InputError(f"--games can be at most {most:,} with these bots and this effort, not {self.games:,}.")
        return Matchup(variant, specs, games, effort, self.seed, self.seed, keeps_rows)

    def one_against_many(self, variant: Variant, one: str, many: str) -> Matchup:
        """One bot at a table of another kind, in every seat rotation. Its wins are `bot_1_wins`."""
        return self.matchup(variant, [one] + [many] * (variant.players - 1))


def beside(matchup: Matchup, bot: str) -> Matchup:
    """The same deals in the same groups, for a table of `bot`."""
    bots = parse_bots(bot, matchup.variant.players)
    sizes = replace(matchup.effort, games=matchup.wave_deals, patience=math.ceil(bots[0].cost))
    return replace(matchup, bots=bots, games=matchup.games // matchup.rotations, effort=sizes, keeps_rows=False)
