"""`--robust`: the same comparison again, with one thing changed about the players or the reading of the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from intrigo_balance.analysis.comparison import Difference, change
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.bots import parse_bots
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant, changed_keys


@dataclass(frozen=True)
class Check:
    name: str
    bots: str | None = None
    rules: Mapping[str, object] = field(default_factory=dict)


def _prices(*pile: int, **others: tuple[int, ...]) -> dict[str, object]:
    return {f"costs.{card}": others.get(card, pile) for card in INFLUENCE_CARDS}


CHECKS = (
    Check("casual bots", bots="casual"),
    Check("bots that don't gang up", bots="greedy:rivals=even"),
    Check("search bots", bots="search"),
    Check("3 players", rules={"players": 3}),
    Check("prices 1/2/3", rules=_prices(1, 2, 3)),
    Check("prices 2/3/4", rules=_prices(2, 3, 4, assassin=(1, 3, 4))),
    Check("optional powers", rules={"influence.powers": "optional"}),
    Check("an unlimited bank", rules={"money.bank": "unlimited"}),
)
Standing = Literal["holds", "differs", "unclear"]


@dataclass(frozen=True)
class Recheck:
    """One finding under one check."""

    check: str
    change: Interval
    standing: Standing


def plan_checks(
    variants: Sequence[Variant], settings: Settings, fixed_keys: frozenset[str]
) -> tuple[dict[str, list[Matchup]], dict[str, str]]:
    """The matchups of each check, and why each of the other checks is left out."""
    differing = {key for variant in variants[1:] for key in changed_keys(variant, variants[0])}
    planned, left_out = {}, {}
    for check in CHECKS:
        if check.rules.keys() & differing:
            left_out[check.name] = "the variants differ in that"
        elif check.rules.keys() & fixed_keys:
            left_out[check.name] = "your box sets that"
        else:
            try:
                planned[check.name] = _matchups(check, variants, settings)
            except InputError as error:
                left_out[check.name] = str(error).splitlines()[0].rstrip(".")
    return planned, left_out


def _matchups(check: Check, variants: Sequence[Variant], settings: Settings) -> list[Matchup]:
    # A pile of another length keeps its prices: repricing it would add or remove cards too.
    rules = {
        key: value
        for key, value in check.rules.items()
        if not isinstance(value, tuple) or len(value) == len(variants[0].rule(key))
    }
    changed = [variant.with_rules(rules, where="no valid game") for variant in variants]
    players = variants[0].players
    same_bots = parse_bots(check.bots or settings.bots, players) == parse_bots(settings.bots, players)
    if same_bots and not any(map(changed_keys, changed, variants)):
        raise InputError("the comparison itself has that")
    # Search bots would need days for as many games as the others play.
    games = None if check.bots == "search" else settings.games
    return [replace(settings, games=games).matchup(variant, check.bots) for variant in changed]


def recheck(finding: Difference, check: str, variant: Sample, baseline: Sample) -> Recheck:
    """A change holds where the 95% interval shows it again. It differs where the interval rules it out."""
    interval, margin = change(variant, baseline, finding.metric), finding.metric.margin
    if finding.verdict == "same":
        holds = -margin < interval.low and interval.high < margin
        differs = interval.low > margin or interval.high < -margin
    else:
        along = interval.scaled(1 if finding.verdict == "higher" else -1)
        differs = along.high < min(margin, abs(finding.change.estimate))
        holds = along.low > 0 and not differs
    return Recheck(check, interval, "holds" if holds else "differs" if differs else "unclear")
