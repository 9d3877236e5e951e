"""The options that all studies share, checked before any game is played."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral

from intrigo_balance.catalog.bot_names import bot_names, parse_bots
from intrigo_balance.catalog.bots import DEFAULT_BOTS, OWN, Bots, BotSpec, effort_for
from intrigo_balance.catalog.effort import Effort, effort_named
from intrigo_balance.catalog.metrics import HEADLINE, Metric, metric_named
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup, rotations_of, wave_games
from intrigo_balance.variant import Variant

SEATINGS = ("rotate", "fixed")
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
    seating: str | None = None  # by default, as `for_rules` has it
    focus: tuple[Metric, ...] = ()
    aimed_at: tuple[Metric, ...] = ()
    keeps_seats: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "effort", effort_named(self.effort).name)
        object.__setattr__(self, "bots", bot_names(self.bots))
        object.__setattr__(self, "seed", whole_number(self.seed, "--seed", 0, LARGEST_SEED))
        if self.seating is not None:
            if str(self.seating).strip().lower() not in SEATINGS:
                raise InputError(f"--seating must be {' or '.join(SEATINGS)}, not {self.seating!r}.")
            object.__setattr__(self, "seating", str(self.seating).strip().lower())
        if self.games is not None:
            object.__setattr__(self, "games", whole_number(self.games, "--games", 1, MOST_GAMES))

    @property
    def headline(self) -> list[Metric]:
        """The figures that were asked about, and then the usual ones."""
        return list(dict.fromkeys([*self.focus, *self.aimed_at, *HEADLINE]))

    def for_rules(self, variants: Iterable[Variant]) -> "Settings":
        """Ducats that differ by seat may be one player's head start, so under those mixed bots keep their seats."""
        is_uneven = any(len(set(variant.starting_purses)) > 1 for variant in variants)
        return replace(self, keeps_seats=True) if is_uneven and self.seating is None else self

    def matchup(self, variant: Variant, bots: Bots | None = None, keeps_rows: bool = False) -> Matchup:
        """The games for `variant`, with these settings' bots unless others are named."""
        specs = parse_bots(self.bots if bots is None else bots, variant.players, variant.label)
        return self.seated(variant, specs, keeps_rows)

    def seated(self, variant: Variant, specs: tuple[BotSpec, ...], keeps_rows: bool = False) -> Matchup:
        effort = effort_for(specs, self.effort)
        is_fixed = rotations_of(specs) > 1 and (self.seating == "fixed" or self.for_rules([variant]).keeps_seats)
        rotations = 1 if is_fixed else rotations_of(specs)
        games = math.ceil(self.games / rotations) * rotations if self.games else wave_games(specs, effort)
        if self.games and self.games > (most := most_games(specs, effort)):
            raise InputError(f"--games can be at most {most:,} with these bots and this effort, not {self.games:,}.")
        return Matchup(variant, specs, games, effort, self.seed, self.seed, keeps_rows, is_fixed=is_fixed)

    def one_against_many(self, variant: Variant, one: str, many: str) -> Matchup:
        """One bot at a table of another kind, in every seat rotation. Its wins are `bot_1_wins`."""
        if self.seating == "fixed":
            raise InputError("--seating fixed: this command tries one player in every seat. Leave it out.")
        rotating = replace(self, seating="rotate", keeps_seats=False)
        return rotating.matchup(variant, [one] + [many] * (variant.players - 1))


def beside(matchup: Matchup, bot: str, share: float = 1.0) -> Matchup:
    """The same deals in the same groups, for a table of `bot`; or that share of each group's."""
    bots, groups = parse_bots(bot, matchup.variant.players), matchup.effort.groups
    wave = groups * max(2, math.ceil(matchup.wave_deals * share / groups))
    games = math.ceil(matchup.games // matchup.rotations * wave / matchup.wave_deals)
    sizes = replace(matchup.effort, games=wave, patience=math.ceil(bots[0].cost))
    return replace(matchup, bots=bots, games=games, effort=sizes, keeps_rows=False, is_fixed=False, looks=1)


def cut(matchup: Matchup, times: int) -> Matchup:
    """To so many times fewer games, but to no fewer than a deal for each group."""
    deals = matchup.games // matchup.rotations
    return replace(matchup, games=min(deals, max(matchup.effort.groups, deals // times)) * matchup.rotations)


def one_bot(bots: str | Sequence[str], players: int, command: str, varied: Collection[str]) -> BotSpec:
    """For a command that gives one player at a table of equals each of the options `varied`."""
    bot, *others = parse_bots(bots, players)
    if any(other.behaviour != bot.behaviour for other in others):
        raise InputError(f"--bots: {command} changes one player at a table of equals, so name one bot for all seats.")
    if bot.kind == OWN:
        raise InputError(
            f"--bots: {command} has to restrict a player, which it can do only to a built-in bot, such as greedy or "
            "casual."
        )
    for option in bot.text.split(":")[1:]:
        if (key := option.partition("=")[0]) in varied:
            raise InputError(
                f"--bots: {bot.text}: {command} sets {key} itself, for one player at a time. Leave it out."
            )
    return bot
