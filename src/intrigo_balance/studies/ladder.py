"""`ladder`: one stronger bot at a table of weaker ones, from `random` up through doubling search budgets."""

import itertools
from dataclasses import dataclass
from typing import Literal

from intrigo_balance.analysis.intervals import ALPHA, Interval
from intrigo_balance.catalog.bots import DEFAULT_BUDGET, parse_bot, parse_bots
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.shares import fair_share, share
from intrigo_balance.variant import Variant

Skill = Literal["much", "some", "little", "unclear"]

# How many times as often as each rival the default search must win at a table of greedy bots.
MUCH_SKILL, LITTLE_SKILL = 2.0, 1.25
_LOWEST_BUDGET = DEFAULT_BUDGET // 4
_DOUBLINGS = {"quick": 2, "normal": 3, "thorough": 4}


def _search(budget: int) -> str:
    return f"search:budget={budget}"


_YARDSTICK = (_search(DEFAULT_BUDGET), "greedy")


@dataclass(frozen=True)
class Match:
    one: str
    many: str
    is_step: bool  # between neighbouring rungs
    sample: Sample


@dataclass(frozen=True)
class Ladder:
    settings: Settings
    matches: list[Match]

    @property
    def steps(self) -> list[Match]:
        return [match for match in self.matches if match.is_step]

    @property
    def yardstick(self) -> Match:
        """Looking ahead against sound play: the match by which skill is judged."""
        return next(match for match in self.matches if (match.one, match.many) == _YARDSTICK)

    @property
    def skill(self) -> Skill:
        sample = self.yardstick.sample
        return judge_skill(share(sample), sample.matchup.variant.players)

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


def pairings(effort: str) -> dict[tuple[str, str], bool]:
    """The one bot and its rivals, and whether they stand on neighbouring rungs."""
    budgets = [_LOWEST_BUDGET * 2**doubling for doubling in range(_DOUBLINGS[effort] + 1)]
    rungs = ["random", "untrained", "greedy", *map(_search, budgets)]
    leaps = [("greedy", "random"), _YARDSTICK]
    if 4 * DEFAULT_BUDGET in budgets:
        leaps.append((_search(4 * DEFAULT_BUDGET), _search(DEFAULT_BUDGET)))
    return {(upper, lower): True for lower, upper in itertools.pairwise(rungs)} | dict.fromkeys(leaps, False)


def climb(workshop: Workshop, settings: Settings, variant: Variant) -> Ladder:
    if any(bot.behaviour != parse_bot("greedy").behaviour for bot in parse_bots(settings.bots, variant.players)):
        table = ",".join(["casual"] + ["greedy"] * (variant.players - 1))
        raise InputError(
            "--bots: ladder picks its own bots, from random up to search. "
            f"To try one bot against others, use run with a bot for each seat, as in --bots {table}."
        )
    pairs = pairings(settings.effort)
    samples = workshop.play([settings.one_against_many(variant, one, many) for one, many in pairs])
    return Ladder(settings, [Match(*pair, pairs[pair], sample) for pair, sample in zip(pairs, samples, strict=True)])
