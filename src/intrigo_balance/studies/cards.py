"""`cards`: worth by experiment. One player is restricted or favoured, and the rest of the table plays as usual."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import ALPHA, UNKNOWN, Interval
from intrigo_balance.bots.options import has_draft
from intrigo_balance.catalog.bot_names import BOT_OPTIONS
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.hints import hint
from intrigo_balance.catalog.metrics import card_metric
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.compare import with_own_labels
from intrigo_balance.studies.deciding import Outlook, look_ahead
from intrigo_balance.studies.even_prices import RARE_HIRES, EvenPrices, find_even_prices
from intrigo_balance.studies.settings import Settings, cut, one_bot
from intrigo_balance.studies.shares import SHARE, fair_share, gain, gain_jackknife, gap, loss, loss_jackknife, ratio
from intrigo_balance.variant import Variant

Verdict = Literal["compulsory", "useful", "optional", "unclear", "trap", "dead", "rare", "out"]

COMPULSORY_LOSS = 0.4  # of a fair share
TRAP_GAIN = 0.04  # of a fair share
DEAD_HIRES = 0.1  # a game
EXTRA_DUCATS = (1, 3, 5)
ONE_DUCAT, ONE_SEAL = "extra=1", "seals=1"
GOALS = ("goal=same_area", "goal=different_areas")
_VARIED = ("ban", "extra", "seals", "draft", "goal", "careless")
_SLOW_BOT = 2  # in games of greedy bots
_COARSER = 3  # times fewer games


@dataclass(frozen=True)
class Trials:
    """All the experiments under one set of rules, each under the bot option that its one player had."""

    plain: Sample
    played: dict[str, Sample]
    left_out: dict[str, str]  # with the reason

    @property
    def variant(self) -> Variant:
        return self.plain.matchup.variant

    @property
    def cards(self) -> list[str]:
        return [card for card in self.variant.card_names if f"ban={card}" in {*self.played, *self.left_out}]

    @property
    def bans(self) -> dict[str, Sample]:
        """By card, for the piles in the game, the most missed first."""
        found = {card: self.played[f"ban={card}"] for card in self.variant.card_names if f"ban={card}" in self.played}
        return dict(sorted(found.items(), key=lambda ban: -loss_jackknife(ban[1]).value))

    @property
    def pile_alpha(self) -> float:
        """Bonferroni's rule, over the piles that were asked about."""
        return ALPHA / max(1, len(self.cards))

    def gain(self, option: str, alpha: float = ALPHA) -> Interval:
        return gain(self.played[option], alpha=alpha) if option in self.played else UNKNOWN

    def loss(self, card: str, alpha: float = ALPHA) -> Interval:
        return loss(self.played[f"ban={card}"], alpha) if f"ban={card}" in self.played else UNKNOWN

    def lead(self, option: str, other: str, alpha: float = ALPHA) -> Interval:
        """How much more a player wins with `option` than with `other`."""
        if not {option, other} <= self.played.keys():
            return UNKNOWN
        return gap(gain_jackknife(self.played[option]), gain_jackknife(self.played[other]), alpha)

    def verdict(self, card: str) -> Verdict:
        if f"ban={card}" not in self.played:
            return "out"
        if self.plain.upset:
            return "unclear"
        return judge(self.loss(card, self.pile_alpha), self.hires(card), fair_share(self.plain))

    def hires(self, card: str) -> Interval:
        """A game, by the whole table, with the interval that verdicts rest on."""
        return estimate(self.plain, card_metric(card, "hires"), self.pile_alpha)

    def is_rare(self, card: str) -> bool:
        return self.hires(card).high < RARE_HIRES

    @property
    def ducat_in_seals(self) -> Interval:
        if ONE_DUCAT not in self.played or not self.gain(ONE_SEAL).low > 0:
            return UNKNOWN
        return ratio(gain_jackknife(self.played[ONE_DUCAT]), gain_jackknife(self.played[ONE_SEAL]))


@dataclass(frozen=True)
class Cards:
    settings: Settings
    ours: Trials
    baseline: Trials | None
    even_prices: EvenPrices | None
    outlook: Outlook | None  # under our rules, where experts played
    only: tuple[str, ...] = ()

    @property
    def both(self) -> list[Trials]:
        return [self.ours, self.baseline] if self.baseline else [self.ours]

    def loss_change(self, card: str, alpha: float = ALPHA) -> Interval:
        """From the baseline. Unknown where either lacks the pile, or their fair shares differ."""
        bans = [each.played.get(f"ban={card}") for each in self.both]
        if len(bans) < 2 or not bans[0] or not bans[1] or fair_share(bans[0]) != fair_share(bans[1]):
            return UNKNOWN
        return gap(loss_jackknife(bans[0]), loss_jackknife(bans[1]), alpha)


def judge(lost: Interval, hires: Interval, fair: float) -> Verdict:
    """A word is earned only when the whole interval lies beyond its threshold."""
    if lost.low > COMPULSORY_LOSS * fair:
        return "compulsory"
    if lost.high < -TRAP_GAIN * fair:
        return "trap"
    if hires.high < RARE_HIRES and (lost.low <= 0 or math.isnan(lost.low)):
        return "dead" if hires.high < DEAD_HIRES else "rare"
    if -SHARE.margin < lost.low and lost.high < SHARE.margin:
        return "optional"
    return "useful" if lost.low > 0 else "unclear"


def careless_options(variant: Variant) -> list[str]:
    return [f"careless={turn}" for turn in range(1, variant.room_count // variant.players + 1)]


def study_cards(
    scheduler: Scheduler,
    settings: Settings,
    variant: Variant,
    baseline: Variant | None,
    even_prices: bool = False,
    only: Sequence[str] = (),
) -> Cards:
    """With `only`, no experiment is made but to go without those cards."""
    if only and even_prices:
        raise InputError("--even-prices holds each pile against all the others, so it can't go with --only.")
    bot = one_bot(settings.bots, variant.players, "cards", _VARIED)
    settings = replace(settings, bots=bot.text)
    plans = {rules: dict(_experiments(rules, bot)) for rules in with_own_labels([variant], baseline)}
    if only:
        plans = {r: {o: why for o, why in plan.items() if o.removeprefix("ban=") in only} for r, plan in plans.items()}
    matchups = []
    for rules, plan in plans.items():
        plain = settings.matchup(rules)
        matchups.append(cut(plain, _COARSER) if only and not settings.games else plain)
        matchups += [experiment(settings, rules, bot, option) for option in plan if not plan[option]]
    samples = iter(scheduler.play(matchups))
    ours, *theirs = (
        Trials(
            next(samples),
            {option: next(samples) for option, obstacle in plan.items() if not obstacle},
            {option: obstacle for option, obstacle in plan.items() if obstacle},
        )
        for plan in plans.values()
    )
    evened = find_even_prices(scheduler, ours.bans, list(filter(ours.is_rare, ours.bans))) if even_prices else None
    outlook = None if only else look_ahead(scheduler, ours.plain.matchup)
    return Cards(settings, ours, theirs[0] if theirs else None, evened, outlook, tuple(only))


def read_cards(names: str | Sequence[str], variant: Variant) -> list[str]:
    """`--only`: one name or several, each of which may be a list with commas."""
    given = [names] if isinstance(names, str) or not isinstance(names, Iterable) else names
    cards = list(dict.fromkeys(card.strip().lower() for each in given for card in str(each).split(",")))
    piles = [pile.name for pile in variant.piles if pile.prices]
    for card in (card for card in cards if card not in piles):
        raise InputError(f"--only: {variant.label} has no {card!r} for hire.{hint(card, piles)}")
    return cards


def experiment(settings: Settings, variant: Variant, bot: BotSpec, option: str) -> Matchup:
    """Slow bots save their games for the small effects: those of one pile, one ducat, and the seal that prices it."""
    matchup = settings.one_against_many(variant, f"{bot.text}:{option}", bot.text)
    is_fine = option in (ONE_DUCAT, ONE_SEAL) or option.removeprefix("ban=") in variant.card_names
    return matchup if is_fine or settings.games or bot.cost < _SLOW_BOT else cut(matchup, _COARSER)


def _experiments(variant: Variant, bot: BotSpec) -> Iterator[tuple[str, str]]:
    """Each bot option, with the reason why it can't be tried, or an empty one."""
    for option, obstacle in _under_rules(variant):
        is_able = bot.kind in BOT_OPTIONS[option.partition("=")[0]].kinds
        yield option, obstacle or ("" if is_able else f"a {bot.kind} bot has no judgement to take away")


def _under_rules(variant: Variant) -> Iterator[tuple[str, str]]:
    piles = [pile.name for pile in variant.piles if pile.prices]
    for card in variant.card_names:
        yield f"ban={card}", "" if card in piles else "the pile is out of the game"
    yield "ban=all", "" if piles else "there are no influence cards"
    limit = variant.money.purse_limit or math.inf
    for ducats in EXTRA_DUCATS:
        yield f"extra={ducats}", "a purse can't hold them" if max(variant.starting_purses) + ducats > limit else ""
    goals = (variant.victory.same_area, variant.victory.different_areas)
    at_once = 1 in (*goals, variant.victory.total_points) or variant.victory.pattern == (1,)
    yield ONE_SEAL, "one seal wins the game" if at_once else ""
    yield "draft=random", "" if has_draft(variant) else "there is no draft"
    for goal in GOALS:
        yield goal, "one of the two printed ways to win is off" if None in goals else ""
    for option in careless_options(variant):
        yield option, ""
