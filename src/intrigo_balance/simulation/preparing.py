"""Before the player's games count, it is checked under those rules, and adapts to them where that makes it win more.

All of this follows from the rules and the effort, so every seed meets the same player.
"""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass

from intrigo_balance.bots import judge
from intrigo_balance.bots.expert.adapting import Pass, unpack
from intrigo_balance.bots.expert.learning import learn
from intrigo_balance.bots.expert.self_play import self_play
from intrigo_balance.bots.kind import Work
from intrigo_balance.bots.written import write_rules
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.native.streams import derive
from intrigo_balance.simulation.batch import Batch, BatchResult
from intrigo_balance.simulation.loop import play
from intrigo_balance.simulation.matchup import deals_a_batch
from intrigo_balance.variant import Variant


@dataclass(frozen=True)
class Plan:
    check_deals: int  # in the first stage of each check
    passes: tuple[int, ...]  # the batches of self-play in each
    trial_deals: int


PLANS = {
    "quick": Plan(6, (8, 64, 192), 100),
    "normal": Plan(12, (24, 128, 512), 400),
    "thorough": Plan(48, (128, 512, 2_048, 4_096), 1_600),
}
CHALLENGERS = ("judge", "search:budget=16")
# Some search always helps, and more so against fewer rivals. Under rules that the player knows well, it has about
# 9 / players times a fair share's odds. Its limit is a little above that, and the judge's is a fair share.
_SEARCH_LIMIT = 10.0  # over the number of players
# Each stage's games so far, in first stages, and the standard errors above that limit with which a challenger plays on
# unless it is clearly above. The first is so short that a far better challenger often falls a little below.
_STAGES = ((1, -1.0), (3, 0.0), (12, 0.0))
_NOTICEABLE = 1.25  # times the odds of a limit, which a challenger must reach too
_LEAST_GAIN = 0.03  # of the network's squared error. With less, a pass is not worth a trial.
_SURE, _LIKELY = 3.0, 1.3  # standard errors: to fail a check, and to win a trial
_SEED = 1_000_000_007
_EXPERT = parse_bot("expert")
ENTRIES = (play, self_play, judge.choose, learn)  # that it needs beside the player

Steps = Generator[list[Work], list[bytes], "Preparation"]  # it yields work, and is sent the results


@dataclass(frozen=True)
class Match:
    """One bot at a table of experts, in every seat rotation."""

    bot: str
    finished: int = 0
    wins: int = 0
    fair_wins: float = 0.0  # the mean of all at the table, since a win may be shared
    players: int = 4

    @property
    def limit(self) -> float:
        """Of a challenger's odds of winning, as a multiple of a fair share's."""
        return 1.0 if self.bot == "judge" else _SEARCH_LIMIT / self.players

    def share_with(self, odds: float) -> tuple[float, float]:
        """What it would win with so many times a fair share's odds, and the standard error of that."""
        fair, games = self.fair_wins / max(1, self.finished), max(1, self.finished)
        share = odds * fair / (odds * fair + 1 - fair)
        return share, math.sqrt(share * (1 - share) / games)

    def excess(self, odds: float) -> float:
        """In standard errors, by how much it won more than that."""
        share, error = self.share_with(odds)
        return (self.wins / self.finished - share) / error if error else 0.0

    @property
    def pass_mark(self) -> float:
        """To win more is to be clearly above the limit, and by enough to matter: a long match would show any excess."""
        share, error = self.share_with(self.limit)
        return min(1.0, max(share + _SURE * error, self.share_with(_NOTICEABLE * self.limit)[0]))

    @property
    def is_upset(self) -> bool:
        return self.wins > self.pass_mark * self.finished

    def after(self, batches: Sequence[Batch], results: Sequence[bytes]) -> "Match":
        tallies = [BatchResult.unpack(result).tally for result in results]
        return Match(
            self.bot,
            self.finished + sum(int(tally.finished) for tally in tallies),
            self.wins + sum(int(tally.bot_wins[0]) for tally in tallies),
            self.fair_wins + sum(int(tally.bot_wins.sum()) for tally in tallies) / len(batches[0].bots),
            len(batches[0].bots),
        )


@dataclass(frozen=True)
class Preparation:
    learned: bytes | None = None
    checks: tuple[Match, ...] = ()
    is_still_gaining: bool = False  # when the effort allowed no further pass

    def upset_for(self, bots: Sequence[BotSpec]) -> Match | None:
        """The check that shows these bots to be out of their depth. A search can't show up one that is as deep."""
        depths = [bot.worlds for bot in bots if bot.learns]
        upsets = (each for each in self.checks if each.is_upset and depths)
        return next((each for each in upsets if each.bot == "judge" or min(depths) < parse_bot(each.bot).worlds), None)


def prepare(variant: Variant, effort: str) -> Steps:
    """Each pass must first make the network err less, and then win a trial against the player so far."""
    plan, learned, tried, gains = PLANS[effort], None, None, False
    checks: tuple[Match, ...] = ()
    for number, batches in enumerate(plan.passes):
        practice = Pass(write_rules(variant), tried, int(derive(_SEED, number)), batches)
        if checks:
            (result,) = yield [practice]
        else:
            checks, (result,) = yield from _check(variant, learned, plan.check_deals, [practice])
        gain, tried = unpack(result)
        falls_short = any(each.is_upset for each in checks)
        if gain < _LEAST_GAIN and not falls_short:
            return Preparation(learned, checks)
        if number == 0:  # too short to show in a trial
            continue
        trial = _batches(variant, _EXPERT, tried, learned, range(plan.trial_deals), number)
        if gains := Match("expert").after(trial, (yield [*trial])).excess(1.0) > _LIKELY:
            learned, checks = tried, ()
        elif not falls_short:
            break
    if not checks:
        checks, _ = yield from _check(variant, learned, plan.check_deals, [])
    return Preparation(learned, checks, gains)


def usual_cost(effort: str, players: int) -> float:
    """Where the player passes its checks at once, and has nothing to learn. In games of greedy bots."""
    plan, a_deal = PLANS[effort], sum(parse_bot(bot).cost + (players - 1) * _EXPERT.cost for bot in CHALLENGERS)
    return plan.check_deals * a_deal + Pass("", None, 0, plan.passes[0]).cost


def _check(
    variant: Variant, learned: bytes | None, deals: int, beside: list[Work]
) -> Generator[list[Work], list[bytes], tuple[tuple[Match, ...], list[bytes]]]:
    """A match against each challenger. The work `beside` goes along, and its results are returned too."""
    matches, played, others = {bot: Match(bot) for bot in CHALLENGERS}, 0, list[bytes]()
    unsettled = list(CHALLENGERS)
    for stage, least in _STAGES:
        asked = {
            bot: _batches(variant, parse_bot(bot), learned, learned, range(played, stage * deals)) for bot in unsettled
        }
        results = iter((yield [*beside, *(batch for some in asked.values() for batch in some)]))
        others, beside, played = others + [next(results) for _ in beside], [], stage * deals
        for bot, some in asked.items():
            matches[bot] = matches[bot].after(some, [next(results) for _ in some])
        excesses = {bot: matches[bot].excess(matches[bot].limit) for bot in asked if matches[bot].finished}
        if not (unsettled := [bot for bot, excess in excesses.items() if least < excess <= _SURE]):
            break
    return tuple(matches.values()), others


def _batches(
    variant: Variant, one: BotSpec, own: bytes | None, theirs: bytes | None, deals: range, occasion: int = 0
) -> list[Batch]:
    others, seed = variant.players - 1, int(derive(_SEED + 1, occasion))
    bots, learned = (one, *[_EXPERT] * others), (own if one.learns else None, *[theirs] * others)
    size = deals_a_batch(bots, variant.players)
    pieces = (deals[start : start + size] for start in range(0, len(deals), size))
    return [Batch(write_rules(variant), bots, learned, seed, seed, piece, variant.players) for piece in pieces]
