"""`handicap`: the smallest head starts that give every player about a fair share of the wins.

Each trial's head starts are the smallest that a model of all earlier trials expects to do. When a trial comes near,
or the model has nothing new to propose, they are checked on fresh games.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from intrigo_balance.analysis.findings import Findings
from intrigo_balance.analysis.intervals import ALPHA, EQUIVALENCE_ALPHA, Interval
from intrigo_balance.bots.expert.making import money_unit
from intrigo_balance.catalog.bot_names import parse_bots
from intrigo_balance.catalog.bots import BotSpec, with_head_start
from intrigo_balance.errors import InputError
from intrigo_balance.language.instructions import DUCATS
from intrigo_balance.native.record import Floats
from intrigo_balance.native.streams import derive
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.bank import ducats_needed
from intrigo_balance.studies.settings import LARGEST_SEED, Settings, cut
from intrigo_balance.studies.shares import fair_share, gain
from intrigo_balance.variant import Variant

Start = tuple[int, int]  # seals and ducats, so that the smaller is the one with fewer seals

TOLERANCE = 0.03
MOST_SEALS, MOST_HIRES = 8, 12  # a head start in ducats is at most the price of so many hires
_AIM = 0.015  # so that a check can show the shares to be within the tolerance
_MOST_TRIALS, _MOST_CHECKS, _COARSER = 6, 3, 3
# What is expected of each term of `_terms` before any trial, and by how much that may be wrong for the whole table, and
# for one player. In log-odds.
_PRIOR, _SPREAD, _OWN_SPREAD = (0, 0.25, 0, 0.4, 0), (0.01, 0.25, 0.3, 0.25, 0.04), (3, 0.1, 0.1, 0.1, 0.01)
_MISFIT = 0.2  # of the log-odds. The further a trial was from fair, the less it says of a fair table.


@dataclass(frozen=True)
class Handicap:
    settings: Settings
    given: tuple[BotSpec, ...]
    before: Sample
    after: Sample  # the fairest check. It is `before` where no head start is shown to be needed, or to help.
    played: list[Sample]
    ducats_needed: Interval

    @property
    def starts(self) -> list[Start]:
        return _starts(self.after)

    @property
    def outcome(self) -> Literal["holds", "near", "not enough", "misses"]:
        if _holds(self.after):
            return "holds"
        gains = _gains(self.after, EQUIVALENCE_ALPHA / len(self.given))
        if all(each.low < TOLERANCE and each.high > -TOLERANCE for each in gains):
            return "near"
        return "not enough" if _is_hopeless(self.after) else "misses"


def find_handicap(scheduler: Scheduler, settings: Settings, variant: Variant) -> Handicap:
    given = parse_bots(settings.bots, variant.players, variant.label)
    for bot in (bot for bot in given if bot.extra or bot.seals):
        raise InputError(f"--bots: {bot.text}: handicap finds the head starts itself. Leave extra and seals out.")
    bots, played = [replace(bot, name=bot.name or f"Bot {at}") for at, bot in enumerate(given, 1)], list[Sample]()

    def play(starts: Sequence[Start], is_check: bool) -> Sample:
        seated = tuple(with_head_start(bot, ducats, seals) for bot, (seals, ducats) in zip(bots, starts, strict=True))
        seed = int(derive(settings.seed, len(played))) % LARGEST_SEED if played else settings.seed
        matchup = replace(settings, seed=seed).seated(variant, seated)
        played.extend(scheduler.play([matchup if is_check else cut(matchup, _COARSER)]))
        return played[-1]

    before = after = play([(0, 0)] * len(bots), is_check=True)
    if not before.counter("finished").any():
        raise InputError(f"Nobody ever wins under {variant.label}, so there is nothing to even out.")
    options, checks = _options(before), list[Sample]()
    is_uneven = any(each.low > 0 or each.high < 0 for each in _gains(before, ALPHA / len(bots)))  # or it is just luck
    while is_uneven and not _holds(after) and len(checks) < _MOST_CHECKS:
        starts = _starts(played[-1]) if _is_hopeless(played[-1]) else _smallest(played, options)
        if starts in map(_starts, checks):
            break
        is_check = _miss(played[-1]) < TOLERANCE or starts in map(_starts, played) or len(played) > _MOST_TRIALS
        sample = play(starts, is_check)
        if is_check:
            checks.append(sample)
            after = min([*checks, before], key=lambda each: (not _holds(each), _miss(each)))
    return Handicap(settings, given, before, after, played, ducats_needed(scheduler, after))


def _starts(sample: Sample) -> list[Start]:
    return [(bot.seals, bot.extra) for bot in sample.matchup.bots]


def _gains(sample: Sample, alpha: float = EQUIVALENCE_ALPHA) -> list[Interval]:
    return [gain(sample, f"bot_{at + 1}_wins", alpha) for at in range(len(sample.matchup.bots))]


def _miss(sample: Sample) -> float:
    return max(abs(each.estimate) for each in _gains(sample))


def _holds(sample: Sample) -> bool:
    """Two one-sided tests for each player, allowing for the number of checks that may be made (Bonferroni)."""
    return all(each.is_inside(TOLERANCE) for each in _gains(sample, EQUIVALENCE_ALPHA / _MOST_CHECKS))


def _is_hopeless(sample: Sample) -> bool:
    """Somebody with all the seals that are tried is still clearly short."""
    shares = zip(sample.matchup.bots, _gains(sample), strict=True)
    return any(bot.seals == MOST_SEALS and gained.high < -TOLERANCE for bot, gained in shares)


def _options(sample: Sample) -> list[Start]:
    """The smallest first. Ducats are no head start where nobody has a use for them."""
    variant, unit = sample.matchup.variant, money_unit(sample.matchup.variant)
    room = (variant.money.purse_limit or 10**9) - max(variant.starting_purses)
    most = min(MOST_HIRES * unit, room) if Findings(sample).spends_ducats or variant.program.uses(DUCATS) else 0
    return [(seals, ducats) for seals in range(MOST_SEALS + 1) for ducats in range(0, most + 1, max(1, unit // 2))]


def _terms(starts: Sequence[Start], unit: int) -> Floats:
    """A row for each: 1; its ducats, of which each further one counts less; its ducats; its seals; and their square."""
    seals, hires = (np.array(starts) / (1, unit)).T
    return np.column_stack([np.ones(len(seals)), np.log1p(hires / 3), hires / MOST_HIRES, seals, seals**2])


def _weights(played: Sequence[Sample], unit: int) -> Floats:
    """By player, of the terms: Bayesian linear regression of the log of the wins, with a level for each trial."""
    players, count = len(played[0].matchup.bots), len(_PRIOR)
    spreads = np.array([*_SPREAD, *_OWN_SPREAD * players, *[100] * len(played)])
    rows, targets = [np.diag(1 / spreads)], [np.pad(_PRIOR, (0, len(spreads) - count)) / spreads]
    for number, sample in enumerate(played):
        wins, terms = sample.counter("bot_wins").sum(axis=0)[:players] + 0.5, _terms(_starts(sample), unit)
        logs = np.log(wins / wins.mean())
        own = (np.eye(players)[:, :, None] * terms[:, None, :]).reshape(players, -1)
        errors = np.sqrt(1 / wins + (_MISFIT * np.abs(logs).max()) ** 2)
        rows.append(np.hstack([terms, own, np.eye(len(played))[[number] * players]]) / errors[:, None])
        targets.append(logs / errors)
    found = np.linalg.lstsq(np.vstack(rows), np.concatenate(targets), rcond=None)[0]
    return found[:count] + found[count : count * (players + 1)].reshape(players, count)


def _smallest(played: Sequence[Sample], options: list[Start]) -> list[Start]:
    """For each level of strength, every player takes the smallest head start that is about there, or else the nearest.

    Of the tables that this gives, the one with the least that is expected to be fair enough; or else the fairest.
    """
    unit, fair = money_unit(played[0].matchup.variant), fair_share(played[0])
    strengths = (_weights(played, unit) @ _terms(options, unit).T).round(6)
    tables = []
    for level in np.linspace(strengths[:, 0].min(), strengths[:, 0].max() + 0.5, 400):
        picks = np.maximum(np.abs(strengths - level), _AIM / fair).argmin(axis=1)
        odds, starts = np.exp(strengths[np.arange(len(picks)), picks]), [options[pick] for pick in picks]
        miss = np.abs(fair * odds / odds.mean() - fair).max()
        rank = miss if miss > TOLERANCE else round(max(miss, _AIM) * 200) / 200  # in steps of half a point
        tables.append((rank, np.sum(starts, axis=0).tolist(), miss, starts))
    return min(tables)[-1]
