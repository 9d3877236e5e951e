"""`strategy`: advice on how to win, each piece priced by a player who ignores it at a table of those who don't."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from intrigo_balance.analysis.intervals import ALPHA, EQUIVALENCE_ALPHA, Interval
from intrigo_balance.bots.options import check_options
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.catalog.bots import KINDS
from intrigo_balance.catalog.game import WAYS_TO_WIN
from intrigo_balance.catalog.metrics import SHARE_MARGIN
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.habits import keeping
from intrigo_balance.studies.settings import Settings, cut, one_bot
from intrigo_balance.studies.shares import loss
from intrigo_balance.variant import Variant

PLAN = "plan"  # the topic of the simple plans
_VARIED = ("draft", "spurn", "money", "rivals", "ban", "hires", "goal")
_FIRST_PICKS, _COARSER = 2, 3


@dataclass(frozen=True)
class Advice:
    topic: str
    option: str  # of the bot that ignores it
    about: str = ""  # a card


@dataclass(frozen=True)
class Experiment:
    advice: Advice
    sample: Sample
    family: int  # how many are held to one error rate with it (Bonferroni)

    @property
    def cost(self) -> Interval:
        return loss(self.sample)

    @property
    def verdict(self) -> Literal["costs", "gains", "as good", "unclear"]:
        """Of ignoring the advice. A plan is as good if surely within the margin, and costs only if surely beyond it."""
        adjusted = loss(self.sample, ALPHA / self.family)
        is_as_good = loss(self.sample, EQUIVALENCE_ALPHA / self.family).high < SHARE_MARGIN
        if adjusted.high < 0:
            return "gains"
        if adjusted.low > 0 and (self.advice.topic != PLAN or self.cost.low >= SHARE_MARGIN):
            return "costs"
        return "as good" if is_as_good else "unclear"


@dataclass(frozen=True)
class Strategy:
    settings: Settings
    plain: Sample
    experiments: list[Experiment]


def study_strategy(scheduler: Scheduler, settings: Settings, variant: Variant) -> Strategy:
    bot = one_bot(settings.bots, variant.players, "strategy", _VARIED)
    if not set(_VARIED) <= set(KINDS[bot.kind].options):
        raise InputError(f"--bots: a {bot.kind} bot has no way of playing to learn from. Try expert or greedy.")
    settings = replace(settings, bots=bot.text)

    def sized(matchup: Matchup) -> Matchup:
        return matchup if settings.games else cut(matchup, _COARSER)

    settings.one_against_many(variant, bot.text, bot.text)  # refuses what it can't do, before any game
    (plain,) = scheduler.play([sized(settings.matchup(variant))])
    if not plain.counter("finished").any():
        raise InputError(f"Nobody ever wins under {variant.label}, so there is no advice to give.")
    matchups: dict[Advice, Matchup] = {}
    for advice in _advice(plain):
        with contextlib.suppress(InputError):  # it means nothing under these rules
            check_options([parse_bot(ignorer := f"{bot.text}:{advice.option}")], [variant])
            matchup = sized(settings.one_against_many(variant, ignorer, bot.text))
            matchups[advice] = replace(matchup, looks=2 if advice.topic == PLAN and not settings.games else 1)

    def played(some: dict[Advice, Matchup]) -> dict[Advice, Experiment]:
        sizes = {advice: sum((each.topic == PLAN) == (advice.topic == PLAN) for each in matchups) for advice in some}
        samples = zip(some, scheduler.play(list(some.values())), strict=True)
        return {advice: Experiment(advice, sample, sizes[advice]) for advice, sample in samples}

    found = played(matchups)
    open_plans = (each for each, matchup in matchups.items() if matchup.looks > 1 and found[each].verdict == "unclear")
    found |= played({each: replace(matchups[each], games=2 * matchups[each].games) for each in open_plans})
    return Strategy(settings, plain, list(found.values()))


def _advice(plain: Sample) -> Iterator[Advice]:
    variant = plain.matchup.variant
    piles = [pile.name for pile in variant.piles if pile.prices]
    yield Advice("draft", "draft=random")
    for card in (f"{each.role}{each.strength}" for each in keeping(plain)[:_FIRST_PICKS]):
        yield Advice("draft", f"spurn={card}", card)
    yield from (Advice("rooms", option) for option in ("money=0", "money=3", "rivals=even"))
    yield from (Advice("hiring", f"ban={card}", card) for card in piles)
    yield from (Advice("saving", f"hires={when}") for when in ("at_once", "after_saving", "early", "late"))
    ways = [way for way in WAYS_TO_WIN if variant.rule(f"victory.{way}")]
    yield from (Advice(PLAN, f"goal={way}") for way in ways if ways[1:] or variant.program.winning_rules)
    yield from [Advice(PLAN, "ban=all")] * bool(piles)
    for card in piles if piles[1:] else ():
        yield Advice(PLAN, ":".join(f"ban={other}" for other in piles if other != card), card)
