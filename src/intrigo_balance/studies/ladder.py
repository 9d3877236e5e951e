"""`ladder`: a round robin, in which each bot in turn sits at a table of each of the others."""

import itertools
import math
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from intrigo_balance.analysis.intervals import ALPHA, Interval
from intrigo_balance.catalog.bot_names import parse_bots
from intrigo_balance.catalog.bots import DEFAULT_BOTS, DEFAULT_BUDGET
from intrigo_balance.catalog.effort import Effort
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup, wave_games
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.shares import fair_share, share
from intrigo_balance.variant import Variant

Skill = Literal["much", "some", "little", "unclear"]

# How many times as often as each rival an expert must win at a table of casual bots.
MUCH_SKILL, LITTLE_SKILL = 2.0, 1.25
RUNGS = ("random", "casual", "untrained", "greedy", "expert", f"search:budget={DEFAULT_BUDGET}")
# A round robin has 30 matches, so each is smaller than a study of one variant.
EFFORTS = {
    each.name: each
    for each in (Effort("quick", 10, 600, 3), Effort("normal", 20, 2_400, 5), Effort("thorough", 50, 12_000, 8))
}


@dataclass(frozen=True)
class Match:
    one: str
    many: str
    rise: int  # how many rungs the one bot stands above the others
    sample: Sample


@dataclass(frozen=True)
class Ladder:
    settings: Settings
    matches: list[Match]

    @property
    def steps(self) -> list[Match]:
        return [match for match in self.matches if match.rise == 1]

    def match(self, one: str, many: str) -> Match:
        return next(match for match in self.matches if (match.one, match.many) == (one, many))

    @property
    def yardstick(self) -> Match:
        """Skill is judged by this. An expert does not imitate its rivals, as search does."""
        return self.match("expert", "casual")

    @property
    def skill(self) -> Skill:
        sample = self.yardstick.sample
        return "unclear" if sample.upset else judge_skill(share(sample), sample.matchup.variant.players)

    @property
    def scores(self) -> dict[str, float]:
        """Each bot's mean share of the wins, over those of the others' tables at which any game had a winner."""
        shares: dict[str, list[float]] = {}
        for match in self.matches:
            if not math.isnan(wins := share(match.sample).estimate):
                shares.setdefault(match.one, []).append(wins)
        return {bot: fmean(some) for bot, some in shares.items()}

    def verdict(self, match: Match) -> Literal["stronger", "weaker", "unclear"]:
        found, fair = share(match.sample, alpha=ALPHA / len(self.matches)), fair_share(match.sample)
        return "stronger" if found.low > fair else "weaker" if found.high < fair else "unclear"


def judge_skill(wins: Interval, players: int) -> Skill:
    def share_at(times: float) -> float:
        return times / (times + players - 1)

    if wins.low > share_at(MUCH_SKILL):
        return "much"
    if wins.high < share_at(LITTLE_SKILL):
        return "little"
    return "some" if wins.low > share_at(1) else "unclear"


def pairings() -> dict[tuple[str, str], int]:
    """The one bot and its rivals, and how many rungs it stands above them."""
    places = itertools.permutations(enumerate(RUNGS), 2)
    return {(one, many): ours - theirs for (ours, one), (theirs, many) in places}


def climb(scheduler: Scheduler, settings: Settings, variant: Variant) -> Ladder:
    if any(bot.text not in (DEFAULT_BOTS, "greedy") for bot in parse_bots(settings.bots, variant.players)):
        table = ",".join(["casual"] + ["expert"] * (variant.players - 1))
        raise InputError(
            "--bots: ladder picks its own bots, from random up to search. "
            f"To try one bot against others, use run with a bot for each seat, as in --bots {table}."
        )
    pairs = pairings()
    samples = scheduler.play([_matchup(settings, variant, one, many) for one, many in pairs])
    return Ladder(settings, [Match(*pair, pairs[pair], sample) for pair, sample in zip(pairs, samples, strict=True)])


def _matchup(settings: Settings, variant: Variant, one: str, many: str) -> Matchup:
    matchup, effort = settings.one_against_many(variant, one, many), EFFORTS[settings.effort]
    return replace(matchup, effort=effort, games=matchup.games if settings.games else wave_games(matchup.bots, effort))
